//! `load`: reads a whole file with the command's readers.

use std::path::{Path, PathBuf};

use lanedoku::Puzzle;
use lanedoku::files::{Given, ReadError, Reader, Record};
use numpy::IntoPyArray;
use pyo3::exceptions::{PyMemoryError, PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::schedule::aside;
use crate::sink::Status;

#[derive(Default)]
struct Contents {
    cells: Vec<u8>,
    /// In place of `cells`, for a file of pencil marks.
    marks: Vec<Option<String>>,
    solutions: Option<Vec<u8>>,
    status: Vec<u8>,
    notes: Vec<String>,
}

impl Contents {
    fn add(&mut self, record: Record) -> PyResult<()> {
        match &record.puzzle {
            Ok(Given::Grid(grid)) => push(&mut self.cells, grid)?,
            Ok(Given::Marks(marks)) => {
                self.marks.resize(self.status.len(), None);
                self.marks.push(Some(marks.to_string()));
            }
            _ => push(&mut self.cells, &Puzzle::BLANK)?,
        }
        self.status.push(record.puzzle.map_or(Status::Invalid, |_| Status::Solved) as u8);
        let Some(answer) = record.answer else { return Ok(()) };
        push(self.solutions.get_or_insert_default(), answer.grid().unwrap_or(&Puzzle::BLANK))
    }
}

fn push(cells: &mut Vec<u8>, grid: &Puzzle) -> PyResult<()> {
    cells.try_reserve(81).map_err(|error| PyMemoryError::new_err(error.to_string()))?;
    cells.extend_from_slice(&grid.digits());
    Ok(())
}

/// What the system refused is an `OSError`, such as `FileNotFoundError`.
fn exception(error: &ReadError, path: &Path) -> PyErr {
    let Some((cause, code)) = error.io_error().and_then(|it| Some((it, it.raw_os_error()?))) else {
        return PyValueError::new_err(error.to_string());
    };
    // The code is given as both errno and winerror. Python heeds the second only on Windows.
    PyOSError::new_err((code, cause.kind().to_string(), path.as_os_str().to_owned(), code))
}

/// Returns the puzzles, the solutions or `None`, each record's status, and what to warn of.
#[pyfunction]
pub fn load<'py>(
    py: Python<'py>,
    path: PathBuf,
    column: Option<&str>,
    answer_column: Option<&str>,
    allows_damage: bool,
) -> PyResult<Bound<'py, PyTuple>> {
    let reader = column.into_iter().fold(Reader::default(), Reader::column);
    let reader = answer_column.into_iter().fold(reader, Reader::answer_column);
    let read = move |is_wanted: &dyn Fn() -> bool| {
        let mut records = reader.read(&path).map_err(|error| exception(&error, &path))?;
        let mut contents = Contents::default();
        for record in records.by_ref().take_while(|_| is_wanted()) {
            let record = record.map_err(|error| exception(&error, &path))?;
            if let (Err(damage), false) = (&record.puzzle, allows_damage) {
                return Err(PyValueError::new_err(damage.to_string()));
            }
            contents.add(record)?;
        }
        Ok(Contents { notes: records.notes(), ..contents })
    };
    let Contents { cells, mut marks, solutions, status, notes } = aside(py, read)??;
    let puzzles = if marks.is_empty() {
        cells.into_pyarray(py).into_any()
    } else {
        marks.resize(status.len(), None);
        marks.into_pyobject(py)?
    };
    (puzzles, solutions.map(|it| it.into_pyarray(py)), status.into_pyarray(py), notes)
        .into_pyobject(py)
}
