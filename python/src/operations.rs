//! The functions that give one result for each puzzle.

use lanedoku::{PencilMarks, Puzzle, SolveMode};
use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use crate::names::named;
use crate::piece::{Also, Piece};
use crate::rows::Batch;
use crate::schedule::{Threads, Workload, in_pieces};
use crate::sink::{Grids, Status, put};

/// Has `work` give a value for each sound row of each piece, and `write` take them from a row on.
pub fn apply<T: Send + 'static>(
    py: Python<'_>,
    (batch, also): (&Batch<'_>, Also),
    division: (Workload, Threads),
    work: impl Fn(&Piece) -> Vec<T> + Send + Sync + 'static,
    mut write: impl FnMut(usize, &Piece, &[T]) -> PyResult<()> + Send,
) -> PyResult<()> {
    let rows = batch.rows()?;
    let read = |range| Piece::read(rows, range, also);
    let work = move |piece: Piece| (work(&piece), piece);
    in_pieces(py, 0..rows.length, division, read, work, |start, (values, piece)| {
        write(start, &piece, &values)
    })
}

#[pyfunction]
pub fn solve(
    py: Python<'_>,
    batch: Batch<'_>,
    solution: &str,
    threads: Threads,
    mut status: PyReadwriteArray1<'_, u8>,
    mut out: Grids<'_>,
) -> PyResult<()> {
    let mode = named("solution", solution)?;
    let workload = if mode == SolveMode::Smallest { Workload::MODERATE } else { Workload::LIGHT };
    let (status, mut sink) = (status.as_slice_mut()?, out.sink(b'.')?);
    let work = move |piece: &Piece| {
        if piece.has_marks() {
            PencilMarks::solve_batch(&piece.marks, mode)
        } else {
            lanedoku::solve_batch_with(&piece.grids, mode)
        }
    };
    apply(py, (&batch, Also::PencilMarks), (workload, threads), work, |start, piece, outcomes| {
        let outcomes = piece.by_row(outcomes);
        put(status, start, outcomes.clone().map(|outcome| Status::of(outcome) as u8));
        sink.put(start, outcomes.map(|outcome| outcome?.solution().map(Puzzle::from)))
    })
}

#[pyfunction]
pub fn count(
    py: Python<'_>,
    batch: Batch<'_>,
    limit: u64,
    threads: Threads,
    mut out: PyReadwriteArray1<'_, i64>,
) -> PyResult<()> {
    let workload = match limit {
        ..=10 => Workload::LIGHT,
        11..=2000 => Workload { is_brief: false, ..Workload::MODERATE },
        _ => Workload::SEARCHING,
    };
    let out = out.as_slice_mut()?;
    let work = move |piece: &Piece| {
        if piece.has_marks() {
            PencilMarks::count_batch(&piece.marks, limit)
        } else {
            lanedoku::count_batch(&piece.grids, limit)
        }
    };
    apply(py, (&batch, Also::PencilMarks), (workload, threads), work, |start, piece, counts| {
        put(out, start, piece.by_row(counts).map(|count| count.map_or(-1, |&it| it as i64)));
        Ok(())
    })
}

#[pyfunction]
pub fn canon(
    py: Python<'_>,
    batch: Batch<'_>,
    threads: Threads,
    mut out: Grids<'_>,
) -> PyResult<()> {
    let mut sink = out.sink(b'.')?;
    let work = |piece: &Piece| lanedoku::canon(&piece.grids);
    apply(
        py,
        (&batch, Also::Nothing),
        (Workload::MODERATE, threads),
        work,
        |start, piece, forms| sink.put(start, piece.by_row(forms).map(|form| form.copied())),
    )
}

#[pyfunction]
pub fn minimize(
    py: Python<'_>,
    batch: Batch<'_>,
    seed: Option<u64>,
    threads: Threads,
    mut out: Grids<'_>,
) -> PyResult<()> {
    let mut sink = out.sink(b'.')?;
    let work = move |piece: &Piece| lanedoku::minimize(&piece.grids, seed);
    apply(
        py,
        (&batch, Also::Nothing),
        (Workload::MODERATE, threads),
        work,
        |start, piece, results| sink.put(start, piece.by_row(results).map(|result| result?.ok())),
    )
}
