//! Fills the arrays and lists that the Python layer has made for the results.

use lanedoku::{Outcome, Puzzle};
use numpy::PyReadwriteArrayDyn;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::schedule::with_gil;

/// The values of `lanedoku.Status`.
#[derive(Clone, Copy)]
pub enum Status {
    Solved,
    Multiple,
    Unsolvable,
    Invalid,
    TooLong = 5,
}

impl Status {
    /// For a row's outcome, which a damaged one lacks.
    pub fn of(outcome: Option<&Outcome>) -> Self {
        match outcome {
            Some(Outcome::Solved(_)) => Self::Solved,
            Some(Outcome::Multiple) => Self::Multiple,
            Some(_) => Self::Unsolvable,
            None => Self::Invalid,
        }
    }

    /// For a result that only a puzzle with one solution has.
    pub fn of_result<T>(result: Option<&Result<T, Outcome>>) -> Self {
        match result {
            Some(Ok(_)) => Self::Solved,
            other => Self::of(other.and_then(|result| result.as_ref().err())),
        }
    }
}

/// An array with room for every grid, or an empty list.
#[derive(FromPyObject)]
pub enum Grids<'py> {
    Array(PyReadwriteArrayDyn<'py, u8>),
    List(Py<PyList>),
}

impl Grids<'_> {
    /// `blank` is the character for an empty cell.
    pub fn sink(&mut self, blank: u8) -> PyResult<GridSink<'_>> {
        Ok(match self {
            Self::Array(array) => GridSink::Array(array.as_slice_mut()?.as_chunks_mut().0),
            Self::List(list) => GridSink::List(list, blank),
        })
    }
}

/// A view of [`Grids`] that needs no GIL.
pub enum GridSink<'a> {
    Array(&'a mut [[u8; 81]]),
    List(&'a Py<PyList>, u8),
}

impl GridSink<'_> {
    /// Writes the next grids, which begin at row `start`. No result is zeros, or `None`.
    pub fn put(
        &mut self,
        start: usize,
        mut grids: impl Iterator<Item = Option<Puzzle>>,
    ) -> PyResult<()> {
        match self {
            Self::Array(rows) => {
                for (row, grid) in rows[start..].iter_mut().zip(grids) {
                    *row = grid.unwrap_or(Puzzle::BLANK).digits();
                }
                Ok(())
            }
            Self::List(list, blank) => with_gil(|py| {
                let list = list.bind(py);
                grids
                    .try_for_each(|grid| list.append(grid.map(|grid| string_of(py, &grid, *blank))))
            }),
        }
    }
}

pub fn string_of<'py>(py: Python<'py>, grid: &Puzzle, blank: u8) -> Bound<'py, PyString> {
    let text = grid.digits().map(|digit| if digit == 0 { blank } else { b'0' + digit });
    PyString::new(py, str::from_utf8(&text).expect("cells are ASCII"))
}

/// Writes the values from row `start` on.
pub fn put<T>(column: &mut [T], start: usize, values: impl Iterator<Item = T>) {
    column[start..].iter_mut().zip(values).for_each(|(place, value)| *place = value);
}
