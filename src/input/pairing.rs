//! Which grid goes with which puzzle.
//!
//! A solution keeps its puzzle's clues, which no name or position can fake. That one test pairs the
//! fields of a row, the lists of a document, rows that follow each other, and the lines of two files.

use super::syntax::text::mostly;
use crate::puzzle::Puzzle;
use crate::puzzle::check::keeps_clues;

/// A proper puzzle has at least this many clues. Fewer could be kept by chance.
const TELLING_CLUES: usize = 17;

/// How many of the first grids of a field or a list are enough to pair it.
pub const GRIDS_COMPARED: usize = 24;

/// Some grids of one field or list, each with its row.
pub type Grids = Vec<(usize, Puzzle)>;

/// Whether `later` is the puzzle's solution, or a step on the way there.
pub fn extends(later: &Puzzle, puzzle: &Puzzle) -> bool {
    keeps_clues(puzzle, later) && puzzle.clues() >= TELLING_CLUES
}

/// Whether a grid is a copy of the puzzle or an attempt at it, however wrong. An unrelated grid keeps
/// about one clue in nine.
pub fn is_about(grid: &Puzzle, puzzle: &Puzzle) -> bool {
    let kept = puzzle.0.iter().zip(&grid.0).filter(|&(clue, digit)| *clue != 0 && clue == digit);
    kept.count() * 4 >= puzzle.clues() * 3
}

/// Whether two full grids have too little in common to solve one puzzle.
pub fn are_unrelated(first: &Puzzle, second: &Puzzle) -> bool {
    first.0.iter().zip(&second.0).filter(|(a, b)| a == b).count() < TELLING_CLUES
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

/// Where a file's solutions stand, if they are rows of their own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// Only a title can make a row a solution.
    Unpaired,
    PuzzleFirst,
    SolutionFirst,
}

impl Order {
    /// Learns from the first rows' grids, each with whether its title calls it a solution.
    pub fn of(rows: &[(Puzzle, bool)]) -> Self {
        let (mut after, mut before) = (0, 0);
        for [(first, is_first_named), (second, is_named)] in rows.array_windows() {
            match (first.is_full(), second.is_full()) {
                (false, true) if (*is_named && !is_first_named) || extends(second, first) => {
                    after += 1
                }
                (true, false) if extends(first, second) => before += 1,
                _ => {}
            }
        }
        let puzzles = rows.iter().filter(|(grid, _)| !grid.is_full()).count();
        match before > after {
            _ if after.max(before) * 2 <= puzzles => Self::Unpaired,
            true => Self::SolutionFirst,
            false => Self::PuzzleFirst,
        }
    }
}

/// The first of some `places` among the puzzles to which an answer in another file may belong.
pub fn place_of(
    answer: &Puzzle,
    puzzles: &[Option<&Puzzle>],
    mut places: impl Iterator<Item = usize>,
) -> Option<usize> {
    places.find(|&at| puzzles.get(at).copied().flatten().is_some_and(|it| is_about(answer, it)))
}
