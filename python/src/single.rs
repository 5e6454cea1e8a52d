//! The functions that take one puzzle.

use lanedoku::__private::{Backend, Column, Operation, Solutions, Status};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::piece::{Also, Piece};
use crate::rows::Batch;
use crate::schedule::aside;
use crate::sink::Grids;

/// Listing up to this many is too quick to need a thread that Ctrl-C can leave behind.
const QUICK_LIMIT: u64 = 100_000;

/// How many are written between looks for Ctrl-C.
const WRITTEN_TOGETHER: usize = 1 << 16;

/// `allocate` makes the result, given the number of solutions.
#[pyfunction]
pub fn solutions<'py>(
    batch: Batch<'py>,
    limit: u64,
    allocate: Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, highest) = (allocate.py(), Solutions::HIGHEST_LIMIT);
    if limit > highest {
        return Err(PyValueError::new_err(format!("limit must be at most {highest}, not {limit}")));
    }
    let piece = Piece::read(batch.rows()?, 0..1, Also::PencilMarks)?;
    let list = move || Solutions { limit }.apply(Backend::fastest(), piece.puzzles());
    let results = if limit <= QUICK_LIMIT { py.detach(list) } else { aside(py, move |_| list())? };
    let grids = match (&results.status[..], &results.columns[..]) {
        ([Status::Solved], [Column::Grids(grids)]) => &grids[..],
        ([Status::TooMany], _) => {
            let message = format!("the puzzle has more than {limit} solutions; raise the limit");
            return Err(PyValueError::new_err(message));
        }
        _ => &[],
    };
    let result = allocate.call1((grids.len(),))?;
    let mut out: Grids<'_> = result.extract()?;
    let mut sink = out.sink(b'.')?;
    for (number, grids) in grids.chunks(WRITTEN_TOGETHER).enumerate() {
        sink.put(number * WRITTEN_TOGETHER, grids.iter().map(Some))?;
        py.check_signals()?;
    }
    Ok(result)
}

#[pyfunction]
pub fn solve_board(py: Python<'_>, mut board: [[char; 9]; 9]) -> PyResult<[[char; 9]; 9]> {
    let outcome = py.detach(|| lanedoku::solve_board(&mut board));
    outcome.map(|()| board).map_err(|error| PyValueError::new_err(error.to_string()))
}
