//! Which grids belong together. A solution keeps its puzzle's clues, which no name or position can
//! fake, so every pairing is decided here.

use crate::puzzle::Puzzle;
use crate::puzzle::check::keeps_clues;

/// A proper puzzle has at least this many clues. Fewer could be kept by chance.
const TELLING_CLUES: usize = 17;

/// Whether `later` is the puzzle's solution, or a step on the way there.
pub fn extends(later: &Puzzle, puzzle: &Puzzle) -> bool {
    keeps_clues(puzzle, later) && puzzle.clues() >= TELLING_CLUES
}

/// Whether a grid in a puzzle's own record is a copy of it or an attempt at it, however wrong.
/// An unrelated grid keeps about one clue in nine.
pub fn is_about(grid: &Puzzle, puzzle: &Puzzle) -> bool {
    let kept = puzzle.0.iter().zip(&grid.0).filter(|&(clue, digit)| *clue != 0 && clue == digit);
    kept.count() * 4 >= puzzle.clues() * 3
}

/// Whether two full grids have too little in common to solve one puzzle.
pub fn are_unrelated(first: &Puzzle, second: &Puzzle) -> bool {
    first.0.iter().zip(&second.0).filter(|(a, b)| a == b).count() < TELLING_CLUES
}

/// Some grids of one column, each with its row.
pub type Grids = Vec<(usize, Puzzle)>;

/// How well a column of solutions fits a column of puzzles. Compared in the order of its fields.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Match {
    pub in_same_row: usize,
    pub in_any_row: usize,
}

impl Match {
    pub fn of(solutions: &Grids, puzzles: &Grids) -> Self {
        let mut found = Self::default();
        for (row, solution) in solutions {
            let mut solved = puzzles.iter().filter(|(_, puzzle)| extends(solution, puzzle));
            found.in_any_row += usize::from(solved.clone().next().is_some());
            found.in_same_row += usize::from(solved.any(|(other, _)| other == row));
        }
        found
    }
}
