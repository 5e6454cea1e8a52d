//! `duplicates`.

use lanedoku::{DuplicateFinder, Puzzle, Sameness};
use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use crate::operations::apply;
use crate::piece::{Also, Piece};
use crate::rows::Batch;
use crate::schedule::{Effort, Threads};
use crate::sink::put;

/// A puzzle without exactly one solution stands for itself.
fn solved(puzzles: &[Puzzle]) -> Vec<Puzzle> {
    let outcomes = lanedoku::solve_batch(puzzles).into_iter().zip(puzzles);
    outcomes.map(|(outcome, &puzzle)| outcome.solution().map_or(puzzle, Puzzle::from)).collect()
}

#[pyfunction]
pub fn duplicates(
    py: Python<'_>,
    batch: Batch<'_>,
    against: Option<Batch<'_>>,
    exact: bool,
    by_solution: bool,
    threads: Threads,
    mut out: PyReadwriteArray1<'_, bool>,
) -> PyResult<()> {
    // The workers find the forms, so what is left is to compare cells.
    let mut finder = DuplicateFinder::new(Sameness::Exact);
    let forms = move |piece: &Piece| {
        let grids = if by_solution { solved(&piece.grids) } else { piece.grids.clone() };
        if exact { grids } else { lanedoku::canon(&grids) }
    };
    // Each piece comes back as large as it went, so they are kept small.
    let effort = if exact { Effort { piece: 4096, ..Effort::LIGHT } } else { Effort::MODERATE };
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
