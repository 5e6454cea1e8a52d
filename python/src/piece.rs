//! Turns rows into puzzles, as the command reads a field.

use std::ops::Range;

use lanedoku::__private::{CellReader, Given, Marks, Puzzles, Spelling, from_numbers, puzzle_of};
use lanedoku::Puzzle;
use pyo3::prelude::*;

use crate::rows::{Row, Rows};

const MARKS_LENGTH: usize = 729;

/// What rows may hold besides grids.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Also {
    Nothing,
    PencilMarks,
    MissingValues,
}

/// Some consecutive rows. The sound ones lie side by side, as operations want them.
pub struct Piece {
    /// Empty if any row is pencil marks.
    pub grids: Vec<Puzzle>,
    marks: Vec<Marks>,
    is_sound: Vec<bool>,
}

impl Piece {
    pub fn read(rows: Rows<'_>, range: Range<usize>, also: Also) -> PyResult<Self> {
        let (grids, is_sound) = (Vec::with_capacity(range.len()), Vec::with_capacity(range.len()));
        let mut piece = Self { grids, marks: Vec::new(), is_sound };
        let mut reader = CellReader::new(Spelling::Common);
        rows.each(range, |index, row| {
            if let Row::Bytes(&digits) = row
                && let Some(grid) = puzzle_of(digits)
            {
                piece.grids.push(grid);
                piece.is_sound.push(true);
                return Ok(());
            }
            let is_excused = also == Also::MissingValues && matches!(row, Row::Missing);
            let given = given_in(row, &mut reader);
            piece.is_sound.push(given.is_ok());
            match given {
                Ok(Given::Grid(grid)) => piece.grids.push(grid),
                Ok(Given::Marks(marks)) if also == Also::PencilMarks => {
                    piece.turn_grids_into_marks();
                    piece.marks.push(*marks);
                }
                Ok(Given::Marks(_)) => {
                    let cause = "found 729 pencil marks (Sukaku), which only solve, count and solutions take";
                    return Err(rows.error(index, cause));
                }
                Err(_) if rows.allows_damage || is_excused => {}
                Err(cause) => return Err(rows.error(index, &cause)),
            }
            Ok(())
        })?;
        if !piece.marks.is_empty() {
            piece.turn_grids_into_marks();
        }
        Ok(piece)
    }

    fn turn_grids_into_marks(&mut self) {
        let candidates = |digit: u8| if digit == 0 { 0x1ff } else { 1 << (digit - 1) };
        self.marks.extend(self.grids.drain(..).map(|grid| grid.digits().map(candidates)));
    }

    pub fn puzzles(&self) -> Puzzles<'_> {
        if self.marks.is_empty() {
            Puzzles::Grids(&self.grids)
        } else {
            Puzzles::Marks(&self.marks)
        }
    }

    /// For each row, its place among the puzzles if it is sound.
    pub fn places(&self) -> impl Iterator<Item = Option<usize>> {
        self.is_sound.iter().scan(0, |seen, &is_sound| {
            *seen += usize::from(is_sound);
            Some(is_sound.then(|| *seen - 1))
        })
    }

    /// For each row, its grid if it is sound.
    pub fn rows(&self) -> impl Iterator<Item = Option<&Puzzle>> {
        self.places().map(|place| self.grids.get(place?))
    }
}

#[inline]
fn given_in(row: Row<'_>, reader: &mut CellReader) -> Result<Given, String> {
    match row {
        Row::Bytes(digits) => from_numbers(&digits.map(f64::from)).map(Given::Grid),
        Row::Numbers(values) => from_numbers(values).map(Given::Grid),
        Row::Text(text) if text.len() >= MARKS_LENGTH => {
            CellReader::new(Spelling::Marks).puzzle(text).or_else(|_| reader.puzzle(text))
        }
        Row::Text(text) => reader.puzzle(text),
        Row::Missing => Err("found a missing value (None or NaN), expected a puzzle".into()),
        Row::Unfit(cause) => Err(cause.into()),
    }
}
