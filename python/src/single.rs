//! The functions that take one puzzle.

use lanedoku::{PencilMarks, on_this_thread};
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
    let py = allocate.py();
    let piece = Piece::read(batch.rows()?, 0..1, Also::PencilMarks)?;
    let list = move || {
        if piece.has_marks() {
            PencilMarks::solutions(&piece.marks, limit)
        } else {
            lanedoku::solutions(&piece.grids, limit)
        }
    };
    let mut lists = if limit <= QUICK_LIMIT {
        py.detach(|| on_this_thread(list))
    } else {
        aside(py, move |_| list())?
    };
    let Some(grids) = lists.pop().flatten() else {
        let message = format!("the puzzle has more than {limit} solutions; raise the limit");
        return Err(PyValueError::new_err(message));
    };
    let result = allocate.call1((grids.len(),))?;
    let mut out: Grids<'_> = result.extract()?;
    let mut sink = out.sink(b'.')?;
    for (number, grids) in grids.chunks(WRITTEN_TOGETHER).enumerate() {
        sink.put(number * WRITTEN_TOGETHER, grids.iter().map(|&grid| Some(grid.into())))?;
        py.check_signals()?;
    }
    Ok(result)
}

#[pyfunction]
pub fn solve_board(py: Python<'_>, mut board: [[char; 9]; 9]) -> PyResult<[[char; 9]; 9]> {
    let outcome = py.detach(|| lanedoku::solve_board(&mut board));
    outcome.map(|()| board).map_err(|error| PyValueError::new_err(error.to_string()))
}
