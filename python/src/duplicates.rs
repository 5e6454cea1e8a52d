//! `duplicates`.

use lanedoku::__private::dedup::{Comparison, Finder};
use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use crate::operations::apply;
use crate::piece::{Also, Piece};
use crate::rows::Batch;
use crate::schedule::{Threads, Workload};
use crate::sink::put;

/// Adds a batch to the finder, and marks its repeats in `out`. A batch with no `out` is references.
pub fn sift(
    py: Python<'_>,
    finder: &mut Finder,
    batch: &Batch<'_>,
    division: (Workload, Threads),
    mut out: Option<&mut [bool]>,
) -> PyResult<()> {
    let (comparison, are_references) = (finder.comparison(), out.is_none());
    let keys = move |piece: &Piece| comparison.keys(&piece.grids, are_references);
    apply(py, (batch, Also::Nothing), division, keys, |start, piece, keys| {
        // Python is not told where a twin is, so one place serves for all.
        let twins = finder.sift(keys, std::iter::repeat(0), are_references);
        if let Some(out) = &mut out {
            put(out, start, piece.by_row(&twins).map(|twin| twin.is_some_and(Option::is_some)));
        }
        Ok(())
    })
}

#[pyfunction]
pub fn duplicates(
    py: Python<'_>,
    batch: Batch<'_>,
    against: Option<Batch<'_>>,
    exact: bool,
    by_solution: Option<bool>,
    threads: Threads,
    mut out: PyReadwriteArray1<'_, bool>,
) -> PyResult<()> {
    let mut finder = Finder::new(Comparison::new(by_solution, exact, against.is_some()));
    // Each piece comes back with its keys, so they are kept small.
    let workload =
        if exact { Workload { piece: 4096, ..Workload::LIGHT } } else { Workload::MODERATE };
    if let Some(against) = &against {
        sift(py, &mut finder, against, (workload, threads), None)?;
    }
    sift(py, &mut finder, &batch, (workload, threads), Some(out.as_slice_mut()?))
}
