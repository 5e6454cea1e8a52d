//! `generate`.

use std::ops::{Bound, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use lanedoku::{Derived, GenerateError, Generator, Measure, on_this_thread};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::names::named;
use crate::piece::{Also, Piece};
use crate::rows::{Batch, Rows};
use crate::schedule::{Effort, Threads, in_pieces};
use crate::sink::Grids;

/// With fewer clues than this, a puzzle may take very many tries.
const EASY_CLUES: u64 = 24;

/// How many originals are judged before asking whether there are enough.
const JUDGED_TOGETHER: usize = 1 << 14;

/// A range with both ends included. Either may be open.
type Ends = (Option<u64>, Option<u64>);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    clues: Option<Ends>,
    /// Measures by name. `se` is in tenths.
    ratings: Vec<(String, Ends)>,
    kinds: Vec<String>,
    symmetry: Option<String>,
    level: Option<String>,
    technique: Option<String>,
    climb: bool,
}

fn refusal(error: GenerateError) -> PyErr {
    PyValueError::new_err(error.to_string())
}

fn range((low, high): Ends) -> (Bound<u64>, Bound<u64>) {
    (low.map_or(Bound::Unbounded, Bound::Included), high.map_or(Bound::Unbounded, Bound::Included))
}

impl Options {
    fn generator(&self) -> PyResult<Generator> {
        let kinds: Vec<_> =
            self.kinds.iter().map(|name| named("kind", name)).collect::<PyResult<_>>()?;
        let mut generator = Generator::default().kinds(&kinds);
        if let Some(clues) = self.clues {
            generator = generator.clues(range(clues));
        }
        if let Some(name) = &self.symmetry {
            generator = generator.pattern(named("symmetry", name)?);
        }
        if let Some(name) = &self.level {
            generator = generator.level(named("level", name)?);
        }
        if let Some(name) = &self.technique {
            generator = generator.technique(named("technique", name)?);
        }
        for (name, ends) in &self.ratings {
            generator = generator.rated(named::<Measure>("a measure", name)?, range(*ends));
        }
        Ok(if self.climb { generator.climb() } else { generator })
    }

    fn effort(&self) -> Effort {
        let has_enough_clues = self.clues.is_none_or(|(fewest, _)| fewest >= Some(EASY_CLUES));
        let is_rated = !self.ratings.is_empty() || self.level.is_some() || self.technique.is_some();
        match (!is_rated && has_enough_clues, &self.symmetry) {
            (true, None) => Effort::MODERATE,
            (true, Some(_)) => Effort::unbounded(512),
            (false, _) => Effort::unbounded(128),
        }
    }
}

/// A series from the suitable rows, which are judged until there are `wanted` or no more.
fn derive(
    py: Python<'_>,
    generator: &Generator,
    rows: Rows<'_>,
    wanted: usize,
    threads: Threads,
) -> PyResult<Derived> {
    let mut derived = on_this_thread(|| generator.derived_from(&[])).map_err(refusal)?;
    for start in (0..rows.length).step_by(JUDGED_TOGETHER) {
        let generator = generator.clone();
        let range = start..rows.length.min(start + JUDGED_TOGETHER);
        let read = |range| Piece::read(rows, range, Also::Nothing);
        let work = move |piece: Piece| generator.derived_from(&piece.grids);
        in_pieces(py, range, (Effort::unbounded(256), threads), read, work, |_, more| {
            derived.append(more.map_err(refusal)?);
            Ok(())
        })?;
        py.check_signals()?;
        if derived.originals().len() >= wanted.max(1) {
            break;
        }
    }
    Ok(derived)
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
    let stop = Arc::new(AtomicBool::new(false));
    let generator = options.generator()?.until(Arc::clone(&stop));
    let wanted = if options.climb { usize::MAX } else { count };
    let derive = |source: &Batch<'_>| derive(py, &generator, source.rows()?, wanted, threads);
    let derived = source.as_ref().map(derive).transpose()?;
    // Work is shared out in steps of so many puzzles, so that no climb is made twice.
    let (step, effort) = match generator.haul() {
        _ if derived.is_some() && !options.climb => (1, Effort::MODERATE),
        Some(haul) => (haul as usize, Effort::unbounded(1)),
        None => (1, options.effort()),
    };
    let make = move |numbers: Range<u64>| match &derived {
        Some(derived) => derived.make(seed, numbers),
        None => generator.make(seed, numbers),
    };
    // Wrong options are refused even if no puzzle is asked for.
    on_this_thread(|| make(0..0)).map_err(refusal)?;
    let mut sink = out.sink(b'.')?;
    let read =
        |steps: Range<usize>| Ok((steps.start * step) as u64..count.min(steps.end * step) as u64);
    let steps = 0..count.div_ceil(step);
    let ending = in_pieces(py, steps, (effort, threads), read, make, |start, made| {
        sink.put(start * step, made.map_err(refusal)?.into_iter().map(Some))
    });
    // After Ctrl-C, a climb could go on for hours.
    stop.store(true, Ordering::Relaxed);
    ending
}
