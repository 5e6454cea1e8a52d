//! Ratings, explanations and traces.

use lanedoku::{Explainer, Level, Measure, Technique};
use numpy::{PyReadwriteArray1, PyReadwriteArray2};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::names::named;
use crate::operations::apply;
use crate::piece::{Also, Piece};
use crate::rows::Batch;
use crate::schedule::{Threads, Workload, with_gil};
use crate::sink::{Status, put};

/// The names of the levels and of the techniques, in the order of their codes.
#[pyfunction]
pub fn difficulty_names() -> (Vec<&'static str>, Vec<&'static str>) {
    let levels = Level::ALL.iter().map(|level| level.name());
    (levels.collect(), Technique::ALL.iter().map(|technique| technique.name()).collect())
}

/// Fills an array for each measure, with -1 where it is not known.
#[pyfunction]
pub fn rate(
    py: Python<'_>,
    batch: Batch<'_>,
    se_limit: u8,
    threads: Threads,
    mut status: PyReadwriteArray1<'_, u8>,
    mut out: Vec<(String, PyReadwriteArray1<'_, i64>)>,
) -> PyResult<()> {
    let (mut measures, mut columns) = (Vec::<Measure>::new(), Vec::new());
    for (name, figures) in &mut out {
        measures.push(named("by", name)?);
        columns.push(figures.as_slice_mut()?);
    }
    let workload = Workload::of_rating(se_limit);
    let (status, asked) = (status.as_slice_mut()?, measures.clone());
    let work =
        move |piece: &Piece| Explainer::default().se_limit(se_limit).rate(&piece.grids, &asked);
    apply(py, (&batch, Also::Nothing), (workload, threads), work, |start, piece, ratings| {
        let ratings = piece.by_row(ratings);
        put(status, start, ratings.clone().map(|rating| Status::of_result(rating) as u8));
        for (column, &measure) in columns.iter_mut().zip(&measures) {
            let figures = ratings.clone().map(|rating| rating?.ok()?.get(measure));
            put(column, start, figures.map(|figure| figure.map_or(-1, |it| it as i64)));
        }
        Ok(())
    })
}

/// Calls `take` with each row's status and, if it has one solution, its explanation as JSON.
#[pyfunction]
pub fn explain(
    py: Python<'_>,
    batch: Batch<'_>,
    se_limit: u8,
    steps: usize,
    threads: Threads,
    take: Py<PyAny>,
) -> PyResult<()> {
    let explainer = Explainer::default().se_limit(se_limit).steps(steps);
    let work = move |piece: &Piece| {
        let explanations = explainer.explain(&piece.grids).into_iter();
        explanations.map(|result| result.map(|it| serde_json::to_string(&it))).collect()
    };
    apply(
        py,
        (&batch, Also::Nothing),
        (Workload::EXPLAINING, threads),
        work,
        |_, piece, results| {
            piece.by_row(results).try_for_each(|result| {
                let json = result.and_then(|it| it.as_ref().ok()).map(Result::as_ref).transpose();
                let json = json.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
                with_gil(|py| take.call1(py, (Status::of_result(result) as u8, json)).map(drop))
            })
        },
    )
}

/// Both arrays come filled with -1.
#[pyfunction]
pub fn trace(
    py: Python<'_>,
    batch: Batch<'_>,
    threads: Threads,
    mut cells: PyReadwriteArray2<'_, i8>,
    mut techniques: PyReadwriteArray2<'_, i8>,
) -> PyResult<()> {
    let cells = cells.as_slice_mut()?.as_chunks_mut::<81>().0;
    let techniques = techniques.as_slice_mut()?.as_chunks_mut::<81>().0;
    let work = |piece: &Piece| lanedoku::trace(&piece.grids);
    apply(
        py,
        (&batch, Also::Nothing),
        (Workload::SEARCHING, threads),
        work,
        |start, piece, traces| {
            for (row, trace) in (start..).zip(piece.by_row(traces)) {
                for (place, &(cell, technique)) in trace.into_iter().flatten().flatten().enumerate()
                {
                    (cells[row][place], techniques[row][place]) = (cell as i8, technique as i8);
                }
            }
            Ok(())
        },
    )
}
