//! Reads the rows of a `lanedoku._batch.Batch`.

use std::ops::Range;

use lanedoku::files::Field;
use numpy::{PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};

use crate::schedule::with_gil;

/// As in the command.
const LONGEST_RECORD: usize = 1 << 20;

/// A row as it was given.
pub enum Row<'a> {
    Bytes(&'a [u8; 81]),
    Field(Field<'a>),
    Missing,
    /// Something else, and what is wrong with it.
    Unfit(&'a str),
}

/// The argument, which keeps its array borrowed.
#[derive(FromPyObject)]
pub struct Batch<'py> {
    name: String,
    length: usize,
    is_single: bool,
    allows_damage: bool,
    /// All the cells, if they are bytes that lie side by side.
    cells: Option<PyReadonlyArrayDyn<'py, u8>>,
    read_block: Py<PyAny>,
    read_item: Py<PyAny>,
}

impl Batch<'_> {
    pub fn rows(&self) -> PyResult<Rows<'_>> {
        let cells = self.cells.as_ref().map(|cells| cells.as_slice()).transpose()?;
        Ok(Rows {
            name: &self.name,
            length: self.length,
            is_single: self.is_single,
            allows_damage: self.allows_damage,
            cells: cells.map(|cells| cells.as_chunks().0),
            read_block: &self.read_block,
            read_item: &self.read_item,
        })
    }
}

/// A view of a [`Batch`] that needs no GIL.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    name: &'a str,
    pub length: usize,
    is_single: bool,
    pub allows_damage: bool,
    cells: Option<&'a [[u8; 81]]>,
    read_block: &'a Py<PyAny>,
    read_item: &'a Py<PyAny>,
}

impl Rows<'_> {
    pub fn error(&self, index: usize, cause: &str) -> PyErr {
        let place = if self.is_single { String::new() } else { format!("[{index}]") };
        PyValueError::new_err(format!("{}{place}: {cause}", self.name))
    }

    /// Calls `visit` with each row of the range, and its index.
    #[inline]
    pub fn each(
        &self,
        range: Range<usize>,
        mut visit: impl FnMut(usize, Row<'_>) -> PyResult<()>,
    ) -> PyResult<()> {
        let mut next = range.start;
        let mut visit = |row: Row<'_>| {
            next += 1;
            visit(next - 1, row)
        };
        match self.cells.and_then(|cells| cells.get(range.clone())) {
            Some(cells) => cells.iter().try_for_each(|row| visit(Row::Bytes(row)))?,
            None => with_gil(|py| {
                self.each_of_block(
                    &self.read_block.bind(py).call1((range.start, range.end))?,
                    &mut visit,
                )
            })?,
        }
        if next != range.end {
            return Err(PyRuntimeError::new_err(format!(
                "{} changed size during the call",
                self.name
            )));
        }
        Ok(())
    }

    /// A block is a list of anything, or a contiguous array of `uint8`, `int64` or `float64`.
    fn each_of_block(
        &self,
        block: &Bound<'_, PyAny>,
        visit: &mut impl FnMut(Row<'_>) -> PyResult<()>,
    ) -> PyResult<()> {
        if let Ok(items) = block.cast::<PyList>() {
            return items.iter().try_for_each(|item| self.visit_item(&item, visit));
        }
        if let Ok(bytes) = block.cast::<PyArrayDyn<u8>>() {
            return each_of_array(bytes, |row| visit(Row::Bytes(row)));
        }
        if let Ok(integers) = block.cast::<PyArrayDyn<i64>>() {
            return each_of_array(integers, |row| {
                match row.iter().fold(0, |bits, value| bits | value) {
                    0..=255 => visit(Row::Bytes(&row.map(|value| value as u8))),
                    _ => visit(Row::Field(Field::Numbers(&row.map(|value| value as f64)))),
                }
            });
        }
        each_of_array(block.cast::<PyArrayDyn<f64>>()?, |row| {
            visit(Row::Field(Field::Numbers(row)))
        })
    }

    #[inline]
    fn visit_item(
        &self,
        item: &Bound<'_, PyAny>,
        visit: &mut impl FnMut(Row<'_>) -> PyResult<()>,
    ) -> PyResult<()> {
        let mut visit_text = |text: &[u8]| match text.len() {
            ..=LONGEST_RECORD => visit(Row::Field(Field::Text(text))),
            _ => visit(Row::Unfit("found over 1 MiB of text, expected 81 cells")),
        };
        if let Ok(text) = item.cast::<PyString>() {
            return match text.to_str() {
                Ok(text) => visit_text(text.as_bytes()),
                Err(_) => visit_text(text.to_string_lossy().as_bytes()),
            };
        }
        if let Ok(bytes) = item.cast::<PyBytes>() {
            return visit_text(bytes.as_bytes());
        }
        let py = item.py();
        let read = self.read_item.bind(py).call1((item,))?;
        if read.is_none() {
            visit(Row::Missing)
        } else if let Ok(numbers) = read.cast::<PyArrayDyn<f64>>() {
            each_of_array(numbers, |row| visit(Row::Field(Field::Numbers(row))))
        } else {
            visit(Row::Unfit(read.getattr(intern!(py, "cause"))?.extract()?))
        }
    }
}

#[inline]
fn each_of_array<T: numpy::Element>(
    array: &Bound<'_, PyArrayDyn<T>>,
    visit: impl FnMut(&[T; 81]) -> PyResult<()>,
) -> PyResult<()> {
    array.try_readonly()?.as_slice()?.as_chunks().0.iter().try_for_each(visit)
}
