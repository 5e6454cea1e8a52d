//! Tests of whether grids belong together.

use crate::input::syntax::text::mostly;
use crate::input::tally::Grids;
use crate::puzzle::Puzzle;
use crate::puzzle::check::keeps_clues;

/// A proper puzzle has at least this many clues. Fewer could be kept by chance.
const TELLING_CLUES: usize = 17;

/// Two attempts at one puzzle share its clues, and a ninth of the rest by chance. Unrelated grids share
/// about nine cells.
const FEWEST_SHARED: usize = 21;

/// Whether `later` is the puzzle's solution, or a step on the way there.
pub fn extends(later: &Puzzle, puzzle: &Puzzle) -> bool {
    keeps_clues(puzzle, later) && puzzle.clues() >= TELLING_CLUES
}

/// Whether a grid is a copy of the puzzle or an attempt at it, however wrong. An unrelated grid keeps
/// about one clue in nine.
pub fn is_about(grid: &Puzzle, puzzle: &Puzzle) -> bool {
    let kept = puzzle.0.iter().zip(&grid.0).filter(|&(clue, digit)| *clue != 0 && clue == digit);
    kept.count() * 4 >= (puzzle.clues() * 3).max(1)
}

/// Whether two full grids have too little in common to solve one puzzle.
pub fn are_unrelated(first: &Puzzle, second: &Puzzle) -> bool {
    first.0.iter().zip(&second.0).filter(|(a, b)| a == b).count() < FEWEST_SHARED
}

/// The grids that two fields or lists have in the same rows.
pub fn by_row<'a>(first: &'a Grids, second: &'a Grids) -> impl Iterator<Item = [&'a Puzzle; 2]> {
    first.iter().filter_map(|(row, grid)| Some([grid, &second.iter().find(|it| it.0 == *row)?.1]))
}

/// How many of a field's grids solve the puzzle in their own row, and how many solve any of them.
pub fn fit(solutions: &Grids, puzzles: &Grids) -> (usize, usize) {
    let solves_any = |grid: &Puzzle| puzzles.iter().any(|(_, it)| grid != it && extends(grid, it));
    (
        by_row(solutions, puzzles).filter(|[grid, it]| grid != it && extends(grid, it)).count(),
        solutions.iter().filter(|(_, grid)| grid.is_full() && solves_any(grid)).count(),
    )
}

/// Whether one of two lists answers the other's puzzles, or both answer the same ones.
pub fn are_side_by_side(first: &Grids, second: &Grids) -> bool {
    let full = by_row(first, second).filter(|[a, b]| a.is_full() && b.is_full());
    fit(first, second).max(fit(second, first)) > (0, 0)
        || mostly(full, |[a, b]| !are_unrelated(a, b))
}
