//! `generate`.

use std::ops::Range;
use std::sync::Arc;

use lanedoku::__private::{Backend, Bounds, Design, Series, Unmet};
use lanedoku::{Kind, Measure, Pattern, Puzzle};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::names::among;
use crate::piece::{Also, Piece};
use crate::rows::{Batch, Rows};
use crate::schedule::{Effort, Threads, in_pieces};
use crate::sink::Grids;

/// With fewer clues than this, a puzzle may take very many tries.
const EASY_CLUES: usize = 24;

/// How many originals are judged before asking whether there are enough.
const JUDGED_TOGETHER: usize = 1 << 14;

type Ends<T> = Option<(Option<T>, Option<T>)>;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    clues: Ends<u64>,
    se: Ends<f64>,
    depth: Ends<u64>,
    search: Ends<u64>,
    kinds: Vec<String>,
    symmetry: Option<String>,
}

fn refusal(unmet: Unmet) -> PyErr {
    PyValueError::new_err(unmet.to_string())
}

impl Options {
    fn series(&self) -> PyResult<Series> {
        let in_tenths = |end: Option<f64>| {
            let error =
                |end| PyValueError::new_err(format!("se takes ratings such as 2.3, not {end}"));
            end.map(|end| Bounds::tenths(end).ok_or_else(|| error(end))).transpose()
        };
        let se = self.se.map(|(low, high)| PyResult::Ok((in_tenths(low)?, in_tenths(high)?)));
        let bounds = |ends: Ends<u64>| ends.map(|(low, high)| Bounds { low, high });
        let measures = [
            (Measure::Se, se.transpose()?),
            (Measure::Depth, self.depth),
            (Measure::Search, self.search),
        ];
        let kinds = self.kinds.iter().map(|name| among("kind", &Kind::ALL, Kind::name, name));
        let pattern =
            self.symmetry.as_ref().map(|it| among("symmetry", &Pattern::ALL, Pattern::name, it));
        let mut series = Series {
            design: Design {
                kinds: kinds.collect::<PyResult<_>>()?,
                clues: None,
                pattern: pattern.transpose()?,
            },
            difficulty: measures
                .into_iter()
                .filter_map(|(it, ends)| Some((it, bounds(ends)?)))
                .collect(),
        };
        bounds(self.clues).into_iter().for_each(|clues| series.set_clues(clues));
        Ok(series)
    }
}

fn effort_of(series: &Series) -> Effort {
    let has_enough_clues = series.design.clues.is_none_or(|it| it.fewest >= Some(EASY_CLUES));
    match (series.difficulty.is_empty() && has_enough_clues, series.design.pattern) {
        (true, None) => Effort::MODERATE,
        (true, Some(_)) => Effort::unbounded(512),
        (false, _) => Effort::unbounded(128),
    }
}

/// The suitable ones among the rows, from the start until there are `wanted` or no more.
fn originals(
    py: Python<'_>,
    series: &Arc<Series>,
    rows: Rows<'_>,
    wanted: usize,
    threads: Threads,
) -> PyResult<Vec<Puzzle>> {
    let mut held = Vec::new();
    for start in (0..rows.length).step_by(JUDGED_TOGETHER) {
        let series = Arc::clone(series);
        let range = start..rows.length.min(start + JUDGED_TOGETHER);
        let read = |range| Piece::read(rows, range, Also::Nothing);
        let work = move |piece: Piece| series.suitable(Backend::fastest(), &piece.grids);
        in_pieces(py, range, (Effort::unbounded(256), threads), read, work, |_, suitable| {
            held.extend(suitable);
            Ok(())
        })?;
        py.check_signals()?;
        if held.len() >= wanted.max(1) {
            break;
        }
    }
    if held.is_empty() {
        let message = "from_ has no puzzle of that kind; widen the range, or try other puzzles";
        return Err(PyValueError::new_err(message));
    }
    Ok(held)
}

#[pyfunction]
pub fn generate(
    py: Python<'_>,
    count: usize,
    seed: u64,
    options: Options,
    source: Option<Batch<'_>>,
    threads: Threads,
    mut out: Grids<'_>,
) -> PyResult<()> {
    let series = Arc::new(options.series()?);
    series.check(source.is_some()).map_err(refusal)?;
    let (held, effort) = match &source {
        Some(source) => (originals(py, &series, source.rows()?, count, threads)?, Effort::MODERATE),
        None => (Vec::new(), effort_of(&series)),
    };
    let mut sink = out.sink(b'.')?;
    let read = |numbers: Range<usize>| {
        let taken = numbers.clone().map_while(|number| Some(held[number.checked_rem(held.len())?]));
        Ok((numbers.start as u64..numbers.end as u64, Vec::from_iter(taken)))
    };
    let work = move |(numbers, originals): (Range<u64>, Vec<Puzzle>)| match &originals[..] {
        [] => series.make(Backend::fastest(), seed, numbers),
        _ => Ok(series.derive(Backend::fastest(), seed, numbers.start, &originals)),
    };
    in_pieces(py, 0..count, (effort, threads), read, work, |start, made| {
        sink.put(start, made.map_err(refusal)?.iter().map(Some))
    })
}
