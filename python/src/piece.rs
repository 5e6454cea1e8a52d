//! Turns rows into puzzles, as the command reads a field.

use std::ops::Range;

use lanedoku::files::{Field, FieldReader, Given};
use lanedoku::{PencilMarks, Puzzle};
use pyo3::prelude::*;

use crate::rows::{Row, Rows};

/// What rows may hold besides grids.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Also {
    Nothing,
    PencilMarks,
    MissingValues,
}

/// Some consecutive rows. The sound ones lie side by side, as the library wants them.
pub struct Piece {
    /// Empty if any row is pencil marks.
    pub grids: Vec<Puzzle>,
    pub marks: Vec<PencilMarks>,
    is_sound: Vec<bool>,
}

impl Piece {
    pub fn read(rows: Rows<'_>, range: Range<usize>, also: Also) -> PyResult<Self> {
        let (grids, is_sound) = (Vec::with_capacity(range.len()), Vec::with_capacity(range.len()));
        let mut piece = Self { grids, marks: Vec::new(), is_sound };
        let mut reader = FieldReader::default();
        rows.each(range, |index, row| {
            if let Row::Bytes(&digits) = row
                && let Ok(grid) = Puzzle::try_from(digits)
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
                Ok(_) => {
                    let cause = "found 729 pencil marks (Sukaku), which only solve, count and solutions take";
                    return Err(rows.error(index, cause));
                }
                Err(_) if rows.allows_damage || is_excused => {}
                Err(cause) => return Err(rows.error(index, &cause)),
            }
            Ok(())
        })?;
        if piece.has_marks() {
            piece.turn_grids_into_marks();
        }
        Ok(piece)
    }

    fn turn_grids_into_marks(&mut self) {
        self.marks.extend(self.grids.drain(..).map(PencilMarks::from));
    }

    pub fn has_marks(&self) -> bool {
        !self.marks.is_empty()
    }

    /// For each row, its own among `values`, which has one for each sound row.
    pub fn by_row<'a, T>(&'a self, values: &'a [T]) -> impl Iterator<Item = Option<&'a T>> + Clone {
        let mut values = values.iter();
        self.is_sound.iter().map(move |&is_sound| if is_sound { values.next() } else { None })
    }

    /// For each row, its grid if it is sound.
    pub fn rows(&self) -> impl Iterator<Item = Option<&Puzzle>> {
        self.by_row(&self.grids)
    }
}

#[inline]
fn given_in(row: Row<'_>, reader: &mut FieldReader) -> Result<Given, String> {
    let given = match row {
        Row::Bytes(digits) => reader.puzzle(Field::Numbers(&digits.map(f64::from))),
        Row::Field(field) => reader.puzzle(field),
        Row::Missing => return Err("found a missing value (None or NaN), expected a puzzle".into()),
        Row::Unfit(cause) => return Err(cause.into()),
    };
    given.map_err(|damage| damage.to_string())
}
