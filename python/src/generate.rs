//! `generate`.

use std::ops::{Bound, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use lanedoku::__private::making::Making;
use lanedoku::{Derived, Generator, Measure, Puzzle, on_this_thread};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::duplicates::sift;
use crate::names::{all_named, named};
use crate::piece::{Also, Piece};
use crate::rows::{Batch, Rows};
use crate::schedule::{Threads, Workload, aside, in_pieces, with_gil};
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
    levels: Option<Vec<String>>,
    techniques: Option<Vec<String>>,
    climb: bool,
}

fn refusal(error: impl std::error::Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

fn range((low, high): Ends) -> (Bound<u64>, Bound<u64>) {
    (low.map_or(Bound::Unbounded, Bound::Included), high.map_or(Bound::Unbounded, Bound::Included))
}

impl Options {
    fn generator(&self) -> PyResult<Generator> {
        let mut generator = Generator::default().kinds(&all_named("kind", &self.kinds)?);
        if let Some(clues) = self.clues {
            generator = generator.clues(range(clues));
        }
        if let Some(name) = &self.symmetry {
            generator = generator.pattern(named("symmetry", name)?);
        }
        if let Some(names) = &self.levels {
            generator = generator.levels(&all_named("level", names)?);
        }
        if let Some(names) = &self.techniques {
            generator = generator.techniques(&all_named("technique", names)?);
        }
        for (name, ends) in &self.ratings {
            generator = generator.rated(named::<Measure>("a measure", name)?, range(*ends));
        }
        Ok(if self.climb { generator.climb() } else { generator })
    }

    fn workload(&self) -> Workload {
        let has_enough_clues = self.clues.is_none_or(|(fewest, _)| fewest >= Some(EASY_CLUES));
        let is_rated =
            !self.ratings.is_empty() || self.levels.is_some() || self.techniques.is_some();
        match (!is_rated && has_enough_clues, &self.symmetry) {
            (true, None) => Workload::MODERATE,
            (true, Some(_)) => Workload::unbounded(512),
            (false, _) => Workload::unbounded(128),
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
        in_pieces(py, range, (Workload::unbounded(256), threads), read, work, |_, more| {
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

/// Takes the puzzles from a row on.
type Put<'a> = &'a mut (dyn FnMut(usize, Vec<Puzzle>) -> PyResult<()> + Send);

/// Makes `count` new puzzles, in steps of `step`, so that no climb is cut in two.
fn make_new(
    py: Python<'_>,
    making: Making,
    (count, step): (usize, usize),
    division: (Workload, Threads),
    put: Put<'_>,
) -> PyResult<()> {
    let making = Arc::new(making);
    let proposer = Arc::clone(&making);
    let read =
        |steps: Range<usize>| Ok((steps.start * step) as u64..count.min(steps.end * step) as u64);
    let propose = move |numbers| proposer.propose(numbers);
    in_pieces(py, 0..count.div_ceil(step), division, read, propose, |start, proposal| {
        let proposal = proposal.map_err(refusal)?;
        let puzzles = if making.stands(&proposal) {
            making.settle(proposal)
        } else {
            // Making it again may take long, and this thread has to watch for Ctrl-C.
            let making = Arc::clone(&making);
            with_gil(|py| aside(py, move |_| making.settle(proposal)))?
        };
        put(start * step, puzzles.map_err(refusal)?)
    })
}

/// `given` is the puzzles to start from, and those to keep clear of.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    count: usize,
    seed: u64,
    options: Options,
    given: (Option<Batch<'_>>, Option<Batch<'_>>),
    threads: Threads,
    mut out: Grids<'_>,
) -> PyResult<()> {
    let (stop, (source, against)) = (Arc::new(AtomicBool::new(false)), given);
    let mut generator = options.generator()?.until(Arc::clone(&stop));
    if let Some(against) = &against {
        sift(py, generator.references(), against, (Workload::MODERATE, threads), None)?;
    }
    let mut sink = out.sink(b'.')?;
    let put: Put<'_> = &mut |start, puzzles| sink.put(start, puzzles.into_iter().map(Some));
    let making = match &source {
        None => generator.making(seed, count as u64).map_err(refusal)?,
        Some(source) => {
            let wanted = if options.climb { usize::MAX } else { count };
            let derived = derive(py, &generator, source.rows()?, wanted, threads)?;
            let Some(making) = derived.making(seed, count as u64).map_err(refusal)? else {
                let read = |rows: Range<usize>| Ok(rows.start as u64..rows.end as u64);
                let make = move |numbers| derived.make(seed, numbers);
                let write = |start, made: Result<_, _>| put(start, made.map_err(refusal)?);
                return in_pieces(py, 0..count, (Workload::MODERATE, threads), read, make, write);
            };
            making
        }
    };
    let (step, workload) = match generator.haul() {
        Some(size) => (size as usize, Workload::unbounded(1)),
        None => (1, options.workload()),
    };
    let ending = make_new(py, making, (count, step), (workload, threads), put);
    // After Ctrl-C, a climb could go on for hours.
    stop.store(true, Ordering::Relaxed);
    ending
}
