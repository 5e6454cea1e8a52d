//! `split`, and the traces of a search.

use lanedoku::NoTrace;
use numpy::{IntoPyArray, PyArray1, PyReadwriteArray1};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

use crate::operations::apply;
use crate::piece::{Also, Piece};
use crate::rows::Batch;
use crate::schedule::{Threads, Workload};
use crate::sink::{Status, put};

/// Fills `out` with each row's index into `shares`. A damaged row goes to the first part.
#[pyfunction]
pub fn split(
    py: Python<'_>,
    batch: Batch<'_>,
    shares: Vec<f64>,
    seed: u64,
    threads: Threads,
    mut out: PyReadwriteArray1<'_, i64>,
) -> PyResult<()> {
    lanedoku::on_this_thread(|| lanedoku::split(&[], &shares, seed))
        .map_err(|error| PyValueError::new_err(error.to_string()))?;
    let work = move |piece: &Piece| {
        lanedoku::split(&piece.grids, &shares, seed).expect("the shares have been checked")
    };
    let out = out.as_slice_mut()?;
    apply(
        py,
        (&batch, Also::Nothing),
        (Workload::MODERATE, threads),
        work,
        |start, piece, parts| {
            put(out, start, piece.by_row(parts).map(|part| part.map_or(0, |&it| it as i64)));
            Ok(())
        },
    )
}

/// Returns the codes of all rows' events, and fills `ends` with where each row's end.
#[pyfunction]
pub fn search_trace<'py>(
    py: Python<'py>,
    batch: Batch<'_>,
    events: usize,
    threads: Threads,
    mut status: PyReadwriteArray1<'_, u8>,
    mut ends: PyReadwriteArray1<'_, i64>,
) -> PyResult<Bound<'py, PyArray1<i16>>> {
    let (status, ends, mut codes) = (status.as_slice_mut()?, ends.as_slice_mut()?, Vec::new());
    let work = move |piece: &Piece| lanedoku::search_trace(&piece.grids, events);
    let division = (Workload::SEARCHING, threads);
    apply(py, (&batch, Also::Nothing), division, work, |start, piece, traces| {
        for (row, trace) in (start..).zip(piece.by_row(traces)) {
            let (outcome, events) = match trace {
                Some(Ok(events)) => (Status::Solved, &events[..]),
                Some(Err(NoTrace::TooLong)) => (Status::TooLong, &[][..]),
                Some(Err(_)) => (Status::Unsolvable, &[][..]),
                None => (Status::Invalid, &[][..]),
            };
            codes.try_reserve(events.len()).map_err(|it| PyMemoryError::new_err(it.to_string()))?;
            codes.extend(events.iter().map(|event| event.code() as i16));
            (status[row], ends[row]) = (outcome as u8, codes.len() as i64);
        }
        Ok(())
    })?;
    Ok(codes.into_pyarray(py))
}
