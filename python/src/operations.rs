//! The operations that give one result for each puzzle.

use lanedoku::__private::{
    Backend, Canon, Column, Count, Minimize, Operation, Rate, Results, Solve, Status,
};
use lanedoku::Measure;
use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use crate::names::among;
use crate::piece::{Also, Piece};
use crate::rows::Batch;
use crate::schedule::{Effort, Threads, in_pieces};
use crate::sink::{GridSink, Grids, code_of, put};

/// Where one of an operation's columns goes.
enum Sink<'a> {
    Grids(GridSink<'a>),
    /// With the value for an invalid row.
    Numbers(&'a mut [i64], i64),
    Tenths(&'a mut [f64]),
}

impl Sink<'_> {
    fn put(
        &mut self,
        start: usize,
        piece: &Piece,
        status: &[Status],
        column: &Column,
    ) -> PyResult<()> {
        let solved =
            || piece.places().map(|place| place.filter(|&at| status[at] == Status::Solved));
        match (self, column) {
            (Self::Grids(sink), Column::Grids(grids)) => {
                sink.put(start, solved().map(|place| Some(&grids[place?])))?;
            }
            (Self::Numbers(sink, invalid), Column::Numbers(numbers)) => {
                put(
                    sink,
                    start,
                    piece.places().map(|it| it.map_or(*invalid, |at| numbers[at] as i64)),
                );
            }
            (Self::Tenths(sink), Column::Tenths(tenths)) => {
                let value = |tenths: Option<u8>| tenths.map_or(f64::NAN, |it| f64::from(it) / 10.0);
                put(sink, start, solved().map(|place| value(place.and_then(|at| tenths[at]))));
            }
            _ => unreachable!("each sink is of its column's type"),
        }
        Ok(())
    }
}

fn apply(
    py: Python<'_>,
    operation: impl Operation + 'static,
    batch: &Batch<'_>,
    division: (Effort, Threads),
    mut status: Option<&mut [u8]>,
    sinks: &mut [Sink<'_>],
) -> PyResult<()> {
    let rows = batch.rows()?;
    let also = if operation.schema().takes_marks { Also::PencilMarks } else { Also::Nothing };
    let work = move |piece: Piece| (operation.apply(Backend::fastest(), piece.puzzles()), piece);
    let write = |start, (results, piece): (Results, Piece)| {
        if let Some(status) = &mut status {
            let each = piece.places().map(|it| it.map_or(Status::Invalid, |at| results.status[at]));
            put(status, start, each.map(code_of));
        }
        let mut pairs = sinks.iter_mut().zip(&results.columns);
        pairs.try_for_each(|(sink, column)| sink.put(start, &piece, &results.status, column))
    };
    in_pieces(py, 0..rows.length, division, |range| Piece::read(rows, range, also), work, write)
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
    let solve = among("solution", &Solve::ALL, Solve::name, solution)?;
    let effort = if solve == Solve::Smallest { Effort::MODERATE } else { Effort::LIGHT };
    let sinks = &mut [Sink::Grids(out.sink(b'.')?)];
    apply(py, solve, &batch, (effort, threads), Some(status.as_slice_mut()?), sinks)
}

#[pyfunction]
pub fn count(
    py: Python<'_>,
    batch: Batch<'_>,
    limit: u64,
    threads: Threads,
    mut out: PyReadwriteArray1<'_, i64>,
) -> PyResult<()> {
    let effort = match limit {
        ..=10 => Effort::LIGHT,
        11..=2000 => Effort { is_brief: false, ..Effort::MODERATE },
        _ => Effort::unbounded(256),
    };
    let sinks = &mut [Sink::Numbers(out.as_slice_mut()?, -1)];
    apply(py, Count { limit }, &batch, (effort, threads), None, sinks)
}

#[pyfunction]
pub fn canon(
    py: Python<'_>,
    batch: Batch<'_>,
    threads: Threads,
    mut out: Grids<'_>,
) -> PyResult<()> {
    let sinks = &mut [Sink::Grids(out.sink(b'.')?)];
    apply(py, Canon, &batch, (Effort::MODERATE, threads), None, sinks)
}

#[pyfunction]
pub fn minimize(
    py: Python<'_>,
    batch: Batch<'_>,
    seed: Option<u64>,
    threads: Threads,
    mut out: Grids<'_>,
) -> PyResult<()> {
    let sinks = &mut [Sink::Grids(out.sink(b'.')?)];
    apply(py, Minimize { seed }, &batch, (Effort::MODERATE, threads), None, sinks)
}

/// A measure's array.
#[derive(FromPyObject)]
pub enum Figures<'py> {
    Whole(PyReadwriteArray1<'py, i64>),
    Tenths(PyReadwriteArray1<'py, f64>),
}

#[pyfunction]
pub fn rate(
    py: Python<'_>,
    batch: Batch<'_>,
    threads: Threads,
    mut status: PyReadwriteArray1<'_, u8>,
    mut out: Vec<(String, Figures<'_>)>,
) -> PyResult<()> {
    let (mut measures, mut sinks) = (Vec::new(), Vec::new());
    for (name, figures) in &mut out {
        measures.push(among("by", &Measure::ALL, Measure::name, name)?);
        sinks.push(match figures {
            Figures::Whole(array) => Sink::Numbers(array.as_slice_mut()?, 0),
            Figures::Tenths(array) => Sink::Tenths(array.as_slice_mut()?),
        });
    }
    // The deepest puzzles take milliseconds each.
    let effort = Effort { piece: 256, few: 64, is_brief: false };
    apply(py, Rate(measures), &batch, (effort, threads), Some(status.as_slice_mut()?), &mut sinks)
}
