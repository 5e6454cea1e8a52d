//! A board that is stored as numbers.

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
            let (row, column) = (cell / 9 + 1, cell % 9 + 1);
            format!("found {value} at r{row}c{column}, expected a whole number from 0 to 9")
        })?;
    }
    Ok(puzzle)
}

/// An answer may hold any values: one that is no digit fills no cell.
pub fn claim_of_numbers(values: &[f64; CELLS]) -> Claim {
    Claim::Grid(Puzzle(values.map(|value| digit(value).unwrap_or(0))))
}
