//! A game in progress.

#[cfg(feature = "serde")]
mod object;
pub mod pasted;

use super::check::cell_name;
use super::{CELLS, PencilMarks, Puzzle};

/// A game in progress: its givens, the player's digits, and perhaps the player's pencil marks.
///
/// It parses from what players paste: 81 cells with `+` before each of the player's digits, a line of
/// HoDoKu's library, 729 pencil marks, or a grid of candidates. With the `serde` feature it is an
/// object with `puzzle`, `board` and `marks`, as the command reads it.
///
/// ```
/// let text = "+3..972.85..2...6.4......3...8..9..5.45.2.3.76.7..6..1...6......9.5...2..82.614...";
/// let position: lanedoku::Position = text.parse()?;
/// assert_eq!((position.puzzle()[0], position.board()[0]), (0, 3));
/// # Ok::<(), lanedoku::PositionError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Position {
    pub(crate) puzzle: Puzzle,
    /// It has every given.
    pub(crate) board: Puzzle,
    pub(crate) marks: Option<PencilMarks>,
}

/// Why some text or a board does not make a [`Position`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PositionError(String);

impl From<Puzzle> for Position {
    /// The start of a game, without marks.
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, board: puzzle, marks: None }
    }
}

impl Position {
    /// The same with this board, which holds the givens and the player's digits.
    ///
    /// # Errors
    ///
    /// If the board lacks or changes a given.
    pub fn with_board(self, board: Puzzle) -> Result<Self, PositionError> {
        match (0..CELLS).find(|&cell| ![0, board[cell]].contains(&self.puzzle[cell])) {
            None => Ok(Self { board, ..self }),
            Some(cell) => {
                let (given, name) = (self.puzzle[cell], cell_name(cell));
                Err(PositionError(format!("the board lacks the given {given} at {name}")))
            }
        }
    }

    /// The same with these marks. An empty cell with none has all that its peers leave. Marks that
    /// a filled cell rules out are ignored.
    #[must_use]
    pub fn with_marks(self, marks: PencilMarks) -> Self {
        Self { marks: Some(marks), ..self }
    }

    /// The givens.
    pub fn puzzle(&self) -> Puzzle {
        self.puzzle
    }

    /// The givens and the player's digits.
    pub fn board(&self) -> Puzzle {
        self.board
    }

    /// The player's marks, if the game has any.
    pub fn marks(&self) -> Option<PencilMarks> {
        self.marks
    }
}
