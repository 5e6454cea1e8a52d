#!/usr/bin/env bash
# Runs a lanedoku command as a Slurm job array, then joins the parts in a dependent job.
#
#   slurm-run.sh SHARDS OUTPUT COMMAND FILE... [OPTION]...
#
# Writes OUTPUT and OUTPUT.stats.json, with parts and logs in OUTPUT.parts. Run the same command
# again to redo only the missing shards. LANEDOKU names the executable; sbatch reads SBATCH_*.
set -euo pipefail

commands='solve|count|solutions|canon|rate|augment|minimize'
role=submit
case ${1-} in --task | --join) role=${1#--} && shift ;; esac
if [[ $# -lt 4 || ! $1 =~ ^[1-9][0-9]*$ || ! $3 =~ ^($commands)$ ]]; then
    echo "usage: ${0##*/} SHARDS OUTPUT COMMAND FILE... [OPTION]..." >&2
    echo "COMMAND is one of $commands" >&2
    exit 2
fi
shards=$1 output=$2
shift 2
lanedoku=${LANEDOKU:-lanedoku}
parts=$output.parts
# A part keeps the output's ending, so that it is compressed alike.
part=part-${output##*/}

task() {
    local shard=$SLURM_ARRAY_TASK_ID
    # Status 1 is a complete run in which some puzzle was not solved.
    "$lanedoku" "$@" --shard "$shard/$shards" -o "$parts/$shard.$part" --stats "$parts/$shard.json" ||
        [[ $? -eq 1 ]]
}

join() {
    local shard statistics=()
    for ((shard = 1; shard <= shards; shard++)); do statistics+=("$parts/$shard.json"); done
    "$lanedoku" stats "${statistics[@]}" -o "$parts/all.json"
    for ((shard = 1; shard <= shards; shard++)); do cat "$parts/$shard.$part"; done >"$parts/all"
    mv "$parts/all" "$output"
    mv "$parts/all.json" "$output.stats.json"
}

# The shard count, the arguments, and the size and age of each that is a file.
describe_run() {
    local argument
    for argument in "$shards" "$@"; do
        if [[ -f $argument ]]; then stat -L -c '%n %s %Y' "$argument"; else printf '%s\n' "$argument"; fi
    done
}

refuse() {
    echo "${0##*/}: $*" >&2
    exit 2
}

# Runs a shard too small to hold a record. So lanedoku itself refuses what would fail in every task,
# and names the format however it was spelt.
check_command() {
    local statistics
    [[ ! " $* " =~ \ --plot[\ =] ]] || refuse "--plot would draw only one shard"
    statistics=$("$lanedoku" "$@" --shard 2/4000000000 -o /dev/null --stats - 2>&1) || [[ $? -eq 1 ]] ||
        refuse "the command cannot run in shards: $statistics"
    [[ ! $statistics =~ \"format\":\ \"(npy|parquet)\" ]] ||
        refuse "${BASH_REMATCH[1]} parts cannot be joined; use another format"
}

# Writes rising numbers as ranges, such as 1-3,7, since Slurm limits the length of that text.
as_ranges() {
    local first last ranges=() IFS=,
    while (($#)); do
        first=$1 last=$1
        while shift && [[ ${1-} == $((last + 1)) ]]; do last=$1; done
        if ((first == last)); then ranges+=("$first"); else ranges+=("$first-$last"); fi
    done
    echo "${ranges[*]}"
}

submit() {
    local shard array missing=() ranges after=() largest name queued
    check_command "$@"
    largest=$(scontrol show config | awk '$1 == "MaxArraySize" { print $3 - 1 }')
    ((shards <= largest)) || refuse "this cluster's MaxArraySize allows at most $largest shards"

    mkdir -p "$parts"
    # One submission at a time, which finds the last one's jobs by their name.
    mkdir "$parts/lock" 2>/dev/null || refuse "another submission is under way; if not, remove $parts/lock"
    trap 'rmdir "$parts/lock"' EXIT
    name=lanedoku-$(realpath "$parts" | cksum | cut -d' ' -f1)
    queued=$(squeue --noheader --format=%F --name="$name,$name-join" | sort -u | xargs)
    [[ -z $queued ]] || refuse "jobs $queued are still queued or running for $output; wait, or scancel them"
    [[ -e $parts/run ]] || describe_run "$@" >"$parts/run"
    describe_run "$@" | cmp -s - "$parts/run" ||
        refuse "$parts is from another command or an older input; remove it to start again"
    # A shard's statistics are renamed into place after its results.
    for ((shard = 1; shard <= shards; shard++)); do
        [[ -e $parts/$shard.json && -e $parts/$shard.$part ]] || missing+=("$shard")
    done
    if ((${#missing[@]})); then
        ranges=$(as_ranges "${missing[@]}")
        array=$(sbatch --parsable --job-name="$name" --array="$ranges" \
            --output="$parts/%a.log" "$0" --task "$shards" "$output" "$@")
        after=(--dependency="afterok:${array%;*}" --kill-on-invalid-dep=yes)
        echo "job ${array%;*}: shards $ranges of $shards"
    fi
    sbatch --job-name="$name-join" "${after[@]}" --output="$parts/join.log" \
        "$0" --join "$shards" "$output" "$@"
}

"$role" "$@"
