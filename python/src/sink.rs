//! Fills the arrays and lists that the Python layer has made for the results.

use lanedoku::__private::{Status, digits_of, text_of};
use lanedoku::Puzzle;
use numpy::PyReadwriteArrayDyn;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::schedule::with_gil;

/// The value of a `lanedoku.Status`.
pub fn code_of(status: Status) -> u8 {
    match status {
        Status::Solved => 0,
        Status::Multiple | Status::TooMany => 1,
        Status::Unsolvable => 2,
        Status::Invalid => 3,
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
    pub fn put<'a>(
        &mut self,
        start: usize,
        mut grids: impl Iterator<Item = Option<&'a Puzzle>>,
    ) -> PyResult<()> {
        match self {
            Self::Array(rows) => {
                for (row, grid) in rows[start..].iter_mut().zip(grids) {
                    *row = *grid.map_or(&[0; 81], digits_of);
                }
                Ok(())
            }
            Self::List(list, blank) => with_gil(|py| {
                let list = list.bind(py);
                grids.try_for_each(|grid| list.append(grid.map(|grid| string_of(py, grid, *blank))))
            }),
        }
    }
}

fn string_of<'py>(py: Python<'py>, grid: &Puzzle, blank: u8) -> Bound<'py, PyString> {
    let text = text_of(grid).map(|byte| if byte == b'.' { blank } else { byte });
    PyString::new(py, str::from_utf8(&text).expect("cells are ASCII"))
}

/// Writes the values from row `start` on.
pub fn put<T>(column: &mut [T], start: usize, values: impl Iterator<Item = T>) {
    column[start..].iter_mut().zip(values).for_each(|(place, value)| *place = value);
}
