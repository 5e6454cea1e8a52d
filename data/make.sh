#!/bin/sh
# Makes the samples that are missing from this folder, and all the answers. Needs `lanedoku` on the PATH.
set -eu
cd "$(dirname "$0")"

[ -e sample.txt ] || lanedoku generate 3 --seed 0 -o sample.txt
[ -e minimal.txt ] || lanedoku generate 1000 --seed 2 -o minimal.txt

# These give other puzzles than the files hold, of the same kind.
[ -e easy.txt ] || lanedoku generate 1000 --seed 1 --clues 40 -o easy.txt
[ -e ambiguous.txt ] || lanedoku generate 1000 --seed 3 --kind multiple -o ambiguous.txt
[ -e unsolvable.txt ] || lanedoku generate 1000 --seed 4 --kind unsolvable -o unsolvable.txt

# Guess counts vary with the engine and release, so this picks a slightly different set each time.
[ -e hard.txt ] || lanedoku generate 10000000 --seed 5 | lanedoku solve --format csv --guesses |
    awk -F, 'NR > 1 && $4 >= 15 { print $4, $1 }' | sort -rn | head -n 1000 | cut -d' ' -f2 >hard.txt

for name in easy minimal hard ambiguous unsolvable; do
    # Status 1 only says that some puzzle has no unique solution.
    lanedoku solve $name.txt -o $name.answers.txt 2>/dev/null || [ $? -eq 1 ]
done
lanedoku count ambiguous.txt --limit 1000000 -o ambiguous.counts.txt
