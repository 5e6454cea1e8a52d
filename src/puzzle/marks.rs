//! Puzzles that are given as pencil marks.

use std::fmt;
use std::str::FromStr;

use super::{CELLS, ParsePuzzleError, Puzzle};

/// A puzzle that lists the digits that each cell may take, also known as Sukaku.
///
/// Its text has nine characters for each cell in row order: `123456789`, with `.` or `0` in place
/// of a digit that is ruled out.
///
/// ```
/// use lanedoku::{PencilMarks, Puzzle};
///
/// let mut marks = PencilMarks::from(Puzzle::BLANK);
/// marks.rule_out(0, 2);
/// assert!(marks.allows(0, 1) && !marks.allows(0, 2));
/// assert!(marks.to_string().starts_with("1.3456789123456789"));
/// assert_eq!(marks.to_string().parse(), Ok(marks));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PencilMarks(pub(crate) [u16; CELLS]);

/// The length of their text.
const LENGTH: usize = 9 * CELLS;

/// A digit's bit in a cell, or none for what is no digit.
fn bit(digit: u8) -> u16 {
    if (1..=9).contains(&digit) { 1 << (digit - 1) } else { 0 }
}

impl PencilMarks {
    /// Whether a cell, from 0 to 80, may take a digit.
    pub fn allows(&self, cell: usize, digit: u8) -> bool {
        self.0[cell] & bit(digit) != 0
    }

    /// Takes a digit from a cell's marks.
    pub fn rule_out(&mut self, cell: usize, digit: u8) {
        self.0[cell] &= !bit(digit);
    }

    pub(crate) fn from_ascii(text: &[u8]) -> Option<Self> {
        let text: &[u8; LENGTH] = text.try_into().ok()?;
        let (mut marks, mut is_sound) = ([0; CELLS], true);
        for (candidates, nine) in marks.iter_mut().zip(text.as_chunks::<9>().0) {
            for (index, &byte) in (0..).zip(nine) {
                *candidates |= u16::from(byte == b'1' + index) << index;
                is_sound &= (byte == b'1' + index) | (byte == b'.') | (byte == b'0');
            }
        }
        is_sound.then_some(Self(marks))
    }

    pub(crate) fn to_ascii(self) -> [u8; LENGTH] {
        std::array::from_fn(|at| {
            let digit = (at % 9) as u8 + 1;
            if self.allows(at / 9, digit) { b'0' + digit } else { b'.' }
        })
    }
}

impl From<Puzzle> for PencilMarks {
    /// A clue allows only itself, and a blank any digit.
    fn from(puzzle: Puzzle) -> Self {
        Self(puzzle.0.map(|digit| if digit == 0 { 0b1_1111_1111 } else { bit(digit) }))
    }
}

impl FromStr for PencilMarks {
    type Err = ParsePuzzleError;

    /// Ignores white space before and after the marks.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::from_ascii(text.trim().as_bytes()).ok_or(ParsePuzzleError::PencilMarks)
    }
}

impl fmt::Display for PencilMarks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.to_ascii()))
    }
}

impl fmt::Debug for PencilMarks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PencilMarks({self})")
    }
}
