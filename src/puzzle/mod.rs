//! Puzzles, solutions and outcomes.

pub mod check;
pub mod claim;
mod marks;
pub mod names;
mod position;
pub mod random;
pub mod symmetry;

use std::fmt;
use std::ops::Index;
use std::str::FromStr;

pub use marks::PencilMarks;
#[cfg(feature = "cli")]
pub use position::pasted;
pub use position::{Position, PositionError};

/// Cells in a grid.
pub(crate) const CELLS: usize = 81;

/// A grid in row order: 1 to 9, or 0 for a blank.
pub(crate) type Digits = [u8; CELLS];

/// The row (0 to 8), column (9 to 17) and box (18 to 26) that hold `cell`.
pub(crate) const fn units_of(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

/// The cell at `place` in a unit, numbered as in [`units_of`].
pub(crate) const fn cell_in(unit: usize, place: usize) -> usize {
    let index = unit % 9;
    match unit / 9 {
        0 => index * 9 + place,
        1 => place * 9 + index,
        _ => index / 3 * 27 + index % 3 * 3 + place / 3 * 9 + place % 3,
    }
}

/// Whether `byte` stands for an empty cell.
pub(crate) const fn is_blank(byte: u8) -> bool {
    (byte == b'.') | (byte == b'0') | (byte == b'_') | (byte == b'*') | (byte == b'-')
}

/// Whether `byte` stands for a cell, filled or empty.
pub(crate) const fn is_cell(byte: u8) -> bool {
    (byte.wrapping_sub(b'1') < 9) | is_blank(byte)
}

/// The digit that a cell character stands for, or 0 for a blank.
pub(crate) fn digit_of(byte: u8) -> Option<u8> {
    is_cell(byte).then(|| if is_blank(byte) { 0 } else { byte - b'0' })
}

/// A 9x9 grid of clues and blanks. It need not have a solution.
///
/// It parses from 81 characters in row order: `1` to `9`, and `.`, `0`, `_`, `*` or `-` for a
/// blank. It displays with dots, and is ordered as an 81-digit number.
///
/// ```
/// use lanedoku::Puzzle;
///
/// let puzzle: Puzzle = format!("12{}", "0".repeat(79)).parse()?;
/// assert_eq!(puzzle.digits()[..3], [1, 2, 0]);
/// assert!(puzzle.to_string().starts_with("12..."));
///
/// // A cell is found by its number or by its row and column, all from 0.
/// assert_eq!((puzzle[1], puzzle[(0, 1)], puzzle.clues()), (2, 2, 2));
/// assert_eq!(Puzzle::try_from(puzzle.digits())?, puzzle);
/// # Ok::<(), lanedoku::ParsePuzzleError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Puzzle(pub(crate) Digits);

impl Puzzle {
    /// The grid with no clue.
    pub const BLANK: Self = Self([0; CELLS]);

    /// The cells in row order, with 0 for a blank.
    #[inline]
    pub fn digits(&self) -> [u8; 81] {
        self.0
    }

    /// How many cells are filled.
    #[inline]
    pub fn clues(&self) -> usize {
        self.0.iter().map(|&digit| u8::from(digit != 0)).sum::<u8>().into()
    }

    /// Whether no cell is blank.
    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.0.iter().fold(true, |full, &digit| full & (digit != 0))
    }

    /// Reads exactly 81 cell characters.
    pub(crate) fn from_ascii(text: &[u8]) -> Option<Self> {
        let text: &[u8; CELLS] = text.try_into().ok()?;
        let mut puzzle = Self::BLANK;
        (puzzle.read_common(text) || text.iter().all(|&byte| is_cell(byte))).then_some(puzzle)
    }

    /// Takes the digits of `text`, and blanks for all else. Returns whether all else was dots.
    ///
    /// It works in place because moving a fresh puzzle stalls on the stores that made it. Every
    /// cell ends up from 0 to 9 even if mapped text changes meanwhile.
    #[inline(always)]
    pub(crate) fn read_common(&mut self, text: &[u8; CELLS]) -> bool {
        let read = |byte: u8| match byte.wrapping_sub(b'0') {
            digit @ 0..=9 => (digit, 0),
            _ => (0, byte ^ b'.'),
        };
        // Runs of 16 become one vector each.
        let mut unknowns = [0; 16];
        for (cells, &bytes) in
            self.0.as_chunks_mut::<16>().0.iter_mut().zip(text.as_chunks::<16>().0)
        {
            for index in 0..16 {
                let (digit, unknown) = read(bytes[index]);
                cells[index] = digit;
                unknowns[index] |= unknown;
            }
        }
        let (digit, unknown) = read(text[CELLS - 1]);
        self.0[CELLS - 1] = digit;
        unknowns == [0; 16] && unknown == 0
    }

    /// The 81 characters, with dots for blanks.
    #[inline]
    pub(crate) fn to_ascii(self) -> [u8; CELLS] {
        let mut text = [0; CELLS];
        self.write_ascii(&mut text);
        text
    }

    #[inline(always)]
    pub(crate) fn write_ascii(&self, text: &mut [u8; CELLS]) {
        let spell = |digit: u8| b'0' + digit - u8::from(digit == 0) * (b'0' - b'.');
        for (bytes, &digits) in
            text.as_chunks_mut::<16>().0.iter_mut().zip(self.0.as_chunks::<16>().0)
        {
            for index in 0..16 {
                bytes[index] = spell(digits[index]);
            }
        }
        text[CELLS - 1] = spell(self.0[CELLS - 1]);
    }
}

impl TryFrom<[u8; 81]> for Puzzle {
    type Error = ParsePuzzleError;

    /// Takes the cells in row order, with 0 for a blank.
    #[inline]
    fn try_from(digits: [u8; 81]) -> Result<Self, Self::Error> {
        // A test with no early exit becomes vector code.
        if digits.iter().fold(true, |sound, &digit| sound & (digit <= 9)) {
            return Ok(Self(digits));
        }
        let index = digits.iter().take_while(|&&digit| digit <= 9).count();
        Err(ParsePuzzleError::Value { index, found: digits[index] })
    }
}

impl From<Solution> for Puzzle {
    #[inline]
    fn from(solution: Solution) -> Self {
        Self(solution.0)
    }
}

/// Indexing by a cell's number, and by its row and column.
macro_rules! index_cells {
    ($grid:ty) => {
        impl Index<usize> for $grid {
            type Output = u8;

            #[inline]
            fn index(&self, cell: usize) -> &u8 {
                &self.0[cell]
            }
        }

        impl Index<(usize, usize)> for $grid {
            type Output = u8;

            #[inline]
            fn index(&self, (row, column): (usize, usize)) -> &u8 {
                &self.0.as_chunks::<9>().0[row][column]
            }
        }
    };
}
index_cells!(Puzzle);
index_cells!(Solution);

impl FromStr for Puzzle {
    type Err = ParsePuzzleError;

    /// Ignores white space before and after the cells.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        Self::from_ascii(text.as_bytes()).ok_or_else(|| {
            let unknown = |&(_, c): &(usize, char)| !u8::try_from(c).is_ok_and(is_cell);
            match text.chars().enumerate().find(unknown) {
                Some((index, found)) => ParsePuzzleError::Character { index, found },
                None => ParsePuzzleError::Length { found: text.len() },
            }
        })
    }
}

/// Why some text or some numbers are not a [`Puzzle`], or not [`PencilMarks`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePuzzleError {
    /// There are too few or too many cells.
    #[error("found {found} cells, expected 81")]
    #[non_exhaustive]
    Length {
        /// How many there are.
        found: usize,
    },
    /// A character is neither a digit nor a blank.
    #[error("found {found:?} at cell {}, expected 1-9 or a blank (. 0 _ * -)", index + 1)]
    #[non_exhaustive]
    Character {
        /// Its place among the cells, from 0.
        index: usize,
        /// The character.
        found: char,
    },
    /// A number is above 9.
    #[error("found {found} at {}, expected a whole number from 0 to 9", check::cell_name(*index))]
    #[non_exhaustive]
    Value {
        /// Its place among the cells, from 0.
        index: usize,
        /// The number.
        found: u8,
    },
    /// Text is not pencil marks.
    #[error(
        "expected 729 pencil marks: for each cell, 123456789 with . or 0 for a digit that is out"
    )]
    PencilMarks,
}

/// A filled grid that obeys the rules. It displays as 81 digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(pub(crate) Digits);

impl Solution {
    /// The cells in row order, each from 1 to 9.
    #[inline]
    pub fn digits(&self) -> [u8; 81] {
        self.0
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.to_ascii()))
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&Puzzle(self.0), f)
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Puzzle({self})")
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solution({self})")
    }
}

/// What solving a puzzle proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Outcome {
    /// The puzzle has this solution, and no other unless a [`SolveMode`](crate::SolveMode) allows it.
    Solved(Solution),
    /// The puzzle has two or more solutions.
    Multiple,
    /// The puzzle has no solution.
    Unsolvable,
}

impl Outcome {
    /// The solution, if the puzzle has exactly one.
    #[inline]
    pub fn solution(self) -> Option<Solution> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::Multiple | Self::Unsolvable => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_is_read_rightly_in_every_cell() {
        for (cell, byte) in (0..CELLS).flat_map(|cell| (0..=u8::MAX).map(move |byte| (cell, byte)))
        {
            let (mut text, mut digits) = ([b'7'; CELLS], [7; CELLS]);
            text[cell] = byte;
            let expected = match byte {
                b'1'..=b'9' => Some(byte - b'0'),
                b'.' | b'0' | b'_' | b'*' | b'-' => Some(0),
                _ => None,
            };
            digits[cell] = expected.unwrap_or(0);
            assert_eq!(Puzzle::from_ascii(&text), expected.map(|_| Puzzle(digits)));
        }
    }
}
