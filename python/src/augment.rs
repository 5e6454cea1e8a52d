//! `augment`. Its pieces are ranges of copies, so that they stay small whatever `times` is.

use std::num::NonZeroUsize;
use std::ops::Range;

use lanedoku::__private::{Backend, Symmetry, image};
use lanedoku::Puzzle;
use pyo3::prelude::*;

use crate::piece::{Also, Piece};
use crate::rows::Batch;
use crate::schedule::{Effort, Threads, in_pieces};
use crate::sink::Grids;

const EFFORT: Effort = Effort { piece: 1024, few: 4096, is_brief: true };

/// The copies of some puzzles, and of their solutions if those were given.
type Copies = [Vec<Option<Puzzle>>; 2];

fn copy(numbers: Range<usize>, originals: &[Piece], times: usize, seed: u64) -> Copies {
    let room = |part: usize| Vec::with_capacity(originals.get(part).map_or(0, |_| numbers.len()));
    let (mut puzzles, mut solutions, backend) = (room(0), room(1), Backend::fastest());
    let (mut first, mut answers) = (numbers.start % times, originals.get(1).map(Piece::rows));
    for puzzle in originals[0].rows() {
        let solution = answers.as_mut().and_then(Iterator::next);
        for number in (first..times).take(numbers.len() - puzzles.len()) {
            let symmetry = puzzle.map(|puzzle| Symmetry::for_copy(seed, puzzle, number as u64));
            let moved = |grid: Option<&Puzzle>| Some(image(backend, symmetry.as_ref()?, grid?));
            puzzles.push(moved(puzzle));
            if let Some(solution) = solution {
                solutions.push(moved(solution));
            }
        }
        first = 0;
    }
    [puzzles, solutions]
}

/// `parts` has the puzzles and perhaps their solutions, each with the place for its copies.
#[pyfunction]
pub fn augment(
    py: Python<'_>,
    parts: Vec<(Batch<'_>, Grids<'_>)>,
    times: NonZeroUsize,
    seed: u64,
    blank: char,
    threads: Threads,
) -> PyResult<()> {
    let (times, (batches, mut outs)): (_, (Vec<_>, Vec<_>)) =
        (times.get(), parts.into_iter().unzip());
    let rows: Vec<_> = batches.iter().map(Batch::rows).collect::<PyResult<_>>()?;
    let mut sinks: Vec<_> =
        outs.iter_mut().map(|it| it.sink(blank as u8)).collect::<PyResult<_>>()?;
    let read = |numbers: Range<usize>| {
        let range = numbers.start / times..numbers.end.div_ceil(times);
        let parts = rows.iter().zip([Also::Nothing, Also::MissingValues]);
        let pieces = parts.map(|(&rows, also)| Piece::read(rows, range.clone(), also));
        Ok((numbers, pieces.collect::<PyResult<Vec<_>>>()?))
    };
    let work = move |(numbers, originals): (_, Vec<_>)| copy(numbers, &originals, times, seed);
    let write = |start, copies: Copies| {
        let mut parts = sinks.iter_mut().zip(&copies);
        parts.try_for_each(|(sink, copies)| sink.put(start, copies.iter().map(Option::as_ref)))
    };
    in_pieces(py, 0..rows[0].length * times, (EFFORT, threads), read, work, write)
}
