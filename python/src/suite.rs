//! `suite`.

use std::ops::Range;

use lanedoku::__private::making::SUITE_BLOCK;
use pyo3::prelude::*;

use crate::schedule::{Threads, Workload, in_pieces};
use crate::sink::Grids;

/// Runs of this many cases share their slowest work, so none is cut in two.
const BLOCK: usize = SUITE_BLOCK as usize;

/// Returns what each case tests.
#[pyfunction]
pub fn suite(
    py: Python<'_>,
    count: usize,
    seed: u64,
    threads: Threads,
    mut out: Grids<'_>,
) -> PyResult<Vec<&'static str>> {
    let (mut sink, mut tests) = (out.sink(b'.')?, Vec::new());
    let read = |blocks: Range<usize>| {
        Ok((blocks.start * BLOCK) as u64..count.min(blocks.end * BLOCK) as u64)
    };
    let make = move |numbers| lanedoku::suite(seed, numbers);
    let division = (Workload::unbounded(1), threads);
    in_pieces(py, 0..count.div_ceil(BLOCK), division, read, make, |block, cases| {
        tests.extend(cases.iter().map(|case| case.tests));
        sink.put(block * BLOCK, cases.iter().map(|case| Some(case.puzzle)))
    })?;
    Ok(tests)
}
