//! Solving a board of characters in place.

use super::solving::solve;
use crate::puzzle::{Outcome, Puzzle};

/// Why [`solve_board`] left a board as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A cell holds neither a digit nor a blank.
    #[error("found {found:?} at r{}c{}, expected 1-9 or a blank (. 0 _ * -)", row + 1, column + 1)]
    #[non_exhaustive]
    Character {
        /// The cell's row, from 0.
        row: usize,
        /// The cell's column, from 0.
        column: usize,
        /// The character.
        found: char,
    },
    /// The board has two or more solutions.
    #[error("the board has more than one solution")]
    Multiple,
    /// The board has no solution.
    #[error("the board has no solution")]
    Unsolvable,
}

/// Fills a board's blanks in place with its one solution.
///
/// # Errors
///
/// If a cell is not a digit or a blank, or the board has no solution or several. The board is
/// then untouched.
///
/// ```
/// let rows = [
///     "...972.85", "..2...6.4", "......3..", ".8..9..5.", "45.2.3.76",
///     ".7..6..1.", "..6......", "9.5...2..", "82.614...",
/// ];
/// let mut board = rows.map(|row| std::array::from_fn(|column| row.as_bytes()[column] as char));
/// lanedoku::solve_board(&mut board)?;
/// assert_eq!(
///     String::from_iter(board.as_flattened()),
///     "364972185712358694598146327683791452451283976279465813136529748945837261827614539",
/// );
/// # Ok::<(), lanedoku::BoardError>(())
/// ```
pub fn solve_board(board: &mut [[char; 9]; 9]) -> Result<(), BoardError> {
    let cells = board.as_flattened_mut();
    let mut puzzle = Puzzle::BLANK;
    for (cell, &found) in cells.iter().enumerate() {
        let error = BoardError::Character { row: cell / 9, column: cell % 9, found };
        puzzle.0[cell] = u8::try_from(found).ok().and_then(crate::puzzle::digit_of).ok_or(error)?;
    }
    let solution = match solve(&puzzle) {
        Outcome::Solved(solution) => solution,
        Outcome::Multiple => return Err(BoardError::Multiple),
        Outcome::Unsolvable => return Err(BoardError::Unsolvable),
    };
    for (cell, digit) in cells.iter_mut().zip(solution.0) {
        *cell = char::from(b'0' + digit);
    }
    Ok(())
}
