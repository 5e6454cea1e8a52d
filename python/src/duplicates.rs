//! `duplicates`.

use lanedoku::{DuplicateFinder, Sameness};
use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use crate::operations::apply;
use crate::piece::{Also, Piece};
use crate::rows::Batch;
use crate::schedule::{Effort, Threads};
use crate::sink::put;

#[pyfunction]
pub fn duplicates(
    py: Python<'_>,
    batch: Batch<'_>,
    against: Option<Batch<'_>>,
    exact: bool,
    threads: Threads,
    mut out: PyReadwriteArray1<'_, bool>,
) -> PyResult<()> {
    // The workers find the forms, so what is left is to compare cells.
    let mut finder = DuplicateFinder::new(Sameness::Exact);
    let forms = move |piece: &Piece| {
        if exact { piece.grids.clone() } else { lanedoku::canon(&piece.grids) }
    };
    let effort = if exact { Effort::LIGHT } else { Effort::MODERATE };
    let mut sift = |batch: &Batch<'_>, mut out: Option<&mut [bool]>| {
        apply(py, (batch, Also::Nothing), (effort, threads), forms, |start, piece, forms| {
            let twins = finder.add(forms);
            if let Some(out) = &mut out {
                put(out, start, piece.by_row(&twins).map(|twin| twin.is_some_and(Option::is_some)));
            }
            Ok(())
        })
    };
    against.iter().try_for_each(|against| sift(against, None))?;
    sift(&batch, Some(out.as_slice_mut()?))
}
