//! `duplicates`.

use lanedoku::__private::{Key, Seen};
use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use crate::piece::{Also, Piece};
use crate::rows::Batch;
use crate::schedule::{Effort, Threads, in_pieces};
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
    let mut seen = Seen::default();
    let effort = if exact { Effort::LIGHT } else { Effort::MODERATE };
    let mut sift = |batch: &Batch<'_>, mut out: Option<&mut [bool]>| {
        let rows = batch.rows()?;
        let read = |range| Piece::read(rows, range, Also::Nothing);
        let work = move |piece: Piece| (Key::of_each(&piece.grids, exact), piece);
        in_pieces(py, 0..rows.length, (effort, threads), read, work, |start, (keys, piece)| {
            let repeats = seen.repeats(&keys);
            if let Some(out) = &mut out {
                put(out, start, piece.places().map(|place| place.is_some_and(|at| repeats[at])));
            }
            Ok(())
        })
    };
    against.iter().try_for_each(|against| sift(against, None))?;
    sift(&batch, Some(out.as_slice_mut()?))
}
