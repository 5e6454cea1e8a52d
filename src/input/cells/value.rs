//! One field of a record, in whichever type its file stores it.

use super::foreign::Foreign;
use super::{Fault, Fit, Look, Reader, Spelling, list, reply};
use crate::puzzle::check::cell_name;
use crate::puzzle::claim::Claim;
use crate::puzzle::{CELLS, Puzzle};
use crate::record::Given;

#[derive(Clone, Copy)]
pub enum Value<'a> {
    /// As it was written, with any quotes or brackets.
    Text(&'a [u8]),
    /// A list or an object, which is a board only as a whole and is not searched like words.
    Bracketed(&'a [u8]),
    /// Text that its layout found to be no board, and why.
    Damaged(&'a [u8], &'a str),
    Numbers(&'a [f64; CELLS]),
    /// A list of numbers that can be no board.
    Unfit(&'a Fault),
}

impl<'a> Value<'a> {
    #[inline]
    pub fn text(self) -> Option<&'a [u8]> {
        match self {
            Self::Text(text) | Self::Bracketed(text) | Self::Damaged(text, _) => Some(text),
            _ => None,
        }
    }

    /// Whether it is text with no room for a board.
    #[inline]
    pub fn is_short(self) -> bool {
        self.text().is_some_and(|text| text.len() < CELLS)
    }

    pub fn look(self, spelling: Spelling) -> Look {
        match self {
            Self::Text(text) => spelling.look(text),
            Self::Bracketed(text) if list::parse(text).is_some() => spelling.look(text),
            Self::Bracketed(_) => Look::Other,
            Self::Damaged(..) => Look::Damaged(None),
            Self::Numbers(values) => match from_numbers(values) {
                Ok(grid) => Look::of_grid(grid, Fit::Exact),
                Err(_) => Look::Damaged(Foreign::of_values(values.iter().copied().map(Some))),
            },
            Self::Unfit(fault) => fault.look(),
        }
    }

    /// What it holds under the first spelling that makes a board of it, for those who do not yet
    /// know the file's own.
    pub fn glance(self) -> (Look, Spelling) {
        let common = self.look(Spelling::Common);
        let text = self.text().filter(|text| text.len() >= CELLS && !common.is_unsolved());
        let others =
            Spelling::OTHERS.into_iter().filter(|it| text.is_some_and(|text| it.may_spell(text)));
        let mut looks = others.map(|spelling| (self.look(spelling), spelling));
        looks.find(|(look, _)| look.is_unsolved()).unwrap_or((common, Spelling::Common))
    }

    #[inline]
    pub fn puzzle(self, reader: &mut Reader) -> Result<Given, String> {
        match self {
            Self::Text(text) | Self::Bracketed(text) => reader.puzzle(text),
            Self::Damaged(_, cause) => Err(cause.into()),
            Self::Numbers(values) => from_numbers(values).map(Given::Grid),
            Self::Unfit(fault) => Err(fault.cause.clone()),
        }
    }

    /// An answer may hold any numbers: one that is no digit fills no cell.
    #[inline]
    pub fn claim(self, reader: &mut Reader, tag: Option<&str>) -> Claim {
        match self {
            Self::Text(text) | Self::Bracketed(text) | Self::Damaged(text, _) => match tag {
                Some(tag) => reply::claim(text, Some(tag)),
                None => reader.claim(text),
            },
            Self::Numbers(values) => Claim::Grid(Puzzle(values.map(|it| digit(it).unwrap_or(0)))),
            Self::Unfit(fault) => {
                Claim::Text { shown: fault.cause.as_str().into(), was_puzzle: fault.was_puzzle }
            }
        }
    }
}

#[inline]
fn digit(value: f64) -> Option<u8> {
    let digit = value as u8;
    (digit <= 9 && f64::from(digit) == value).then_some(digit)
}

fn from_numbers(values: &[f64; CELLS]) -> Result<Puzzle, String> {
    // Adding this rounds a number into the lowest bits. Unlike a cast, that vectorises.
    const ROUNDER: f64 = (1_u64 << 52) as f64;
    let (mut puzzle, mut misses) = (Puzzle::BLANK, 0);
    for (cell, &value) in puzzle.0.iter_mut().zip(values) {
        let rounded = value.clamp(0.0, 9.0) + ROUNDER;
        misses |= (rounded - ROUNDER - value).to_bits();
        *cell = rounded.to_bits() as u8;
    }
    let stray = (misses != 0).then(|| values.iter().position(|&it| digit(it).is_none())).flatten();
    stray.map_or(Ok(puzzle), |cell| {
        let (value, place) = (values[cell], cell_name(cell));
        Err(format!("found {value} at {place}, expected a whole number from 0 to 9"))
    })
}
