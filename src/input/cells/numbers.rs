//! A board that is stored as numbers.

use crate::puzzle::check::cell_name;
use crate::puzzle::claim::Claim;
use crate::puzzle::{CELLS, Puzzle};

#[inline]
fn digit(value: f64) -> Option<u8> {
    let digit = value as u8;
    (digit <= 9 && f64::from(digit) == value).then_some(digit)
}

pub fn from_numbers(values: &[f64; CELLS]) -> Result<Puzzle, String> {
    let mut puzzle = Puzzle::BLANK;
    for (cell, &value) in values.iter().enumerate() {
        puzzle.0[cell] = digit(value).ok_or_else(|| {
            format!("found {value} at {}, expected a whole number from 0 to 9", cell_name(cell))
        })?;
    }
    Ok(puzzle)
}

/// An answer may hold any values: one that is no digit fills no cell.
pub fn claim_of_numbers(values: &[f64; CELLS]) -> Claim {
    Claim::Grid(Puzzle(values.map(|value| digit(value).unwrap_or(0))))
}
