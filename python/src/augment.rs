//! `augment`. Its pieces are ranges of copies, so that they stay small whatever `times` is.

use std::num::NonZeroUsize;
use std::ops::Range;

use lanedoku::__private::keeps_clues;
use lanedoku::Puzzle;
use pyo3::prelude::*;

use crate::piece::{Also, Piece};
use crate::rows::{Batch, Rows};
use crate::schedule::{Threads, Workload, in_pieces};
use crate::sink::Grids;

const EFFORT: Workload = Workload { piece: 1024, few: 4096, is_brief: true };

/// The copies of some puzzles, and of their solutions if those were given.
type Copies = Vec<Vec<Option<Puzzle>>>;

/// The rows of some puzzles, and of their solutions if those were given.
type Originals = Vec<Vec<Option<Puzzle>>>;

/// A solution that does not keep its puzzle's clues is damaged. Zeros stand for a missing one.
fn read_originals(parts: &[Rows<'_>], range: Range<usize>) -> PyResult<Originals> {
    let mut originals = Originals::new();
    for (&rows, also) in parts.iter().zip([Also::Nothing, Also::MissingValues]) {
        let piece = Piece::read(rows, range.clone(), also)?;
        originals.push(piece.rows().map(Option::<&_>::copied).collect());
    }
    if let [puzzles, solutions] = &mut originals[..] {
        for ((index, puzzle), solution) in range.zip(puzzles).zip(solutions) {
            let fits = |(puzzle, grid)| grid == Puzzle::BLANK || keeps_clues(&puzzle, &grid);
            if puzzle.zip(*solution).is_none_or(fits) {
                continue;
            }
            if !parts[1].allows_damage {
                return Err(parts[1].error(index, "it does not keep its puzzle's clues"));
            }
            *solution = None;
        }
    }
    Ok(originals)
}

fn copy(numbers: Range<usize>, rows: &Originals, times: usize, seed: u64) -> Copies {
    let puzzles: Vec<_> = rows[0].iter().map(|row| row.unwrap_or(Puzzle::BLANK)).collect();
    let mut copies: Copies = rows.iter().map(|_| Vec::with_capacity(numbers.len())).collect();
    let symmetries = lanedoku::symmetries(&puzzles, times as u64, seed);
    for (at, symmetry) in symmetries.skip(numbers.start % times).take(numbers.len()) {
        for (copies, grids) in copies.iter_mut().zip(rows) {
            copies.push(rows[0][at].and(grids[at]).map(|grid| symmetry.apply(&grid)));
        }
    }
    copies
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
        Ok((numbers, read_originals(&rows, range)?))
    };
    let work = move |(numbers, originals): (_, Vec<_>)| copy(numbers, &originals, times, seed);
    let write = |start, copies: Copies| {
        let mut parts = sinks.iter_mut().zip(&copies);
        parts.try_for_each(|(sink, copies)| sink.put(start, copies.iter().copied()))
    };
    in_pieces(py, 0..rows[0].length * times, (EFFORT, threads), read, work, write)
}
