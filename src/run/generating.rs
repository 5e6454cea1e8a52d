//! The job of `generate`: makes runs of numbered puzzles, and solves or rates them if asked.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;

use super::originals::Window;
use super::pipeline::{Job, Worker};
use crate::ops::generate::OutOfReach;
use crate::ops::making::{Making, Proposal};
use crate::ops::parallel::aligned;
use crate::ops::rate::{Rate, SolveAndRate};
use crate::ops::series::{Series, Unmet};
use crate::ops::solve::SolveMode;
use crate::ops::{Heading, Operation};
use crate::output::value::Value;
use crate::output::{Format, Renderer, ResultRow};
use crate::puzzle::Puzzle;
use crate::solver::Backend;

pub struct Generating {
    pub series: Series,
    pub seed: u64,
    /// What makes the puzzles that are not derived from others.
    pub making: Making,
    pub format: Format,
    pub rate: Option<Rate>,
}

/// Puzzles' numbers, and their originals if they are derived.
pub type Order = (Range<u64>, Option<Window>);

/// Cuts `0..count` into runs that keep every thread busy, or else into runs of one climb each.
pub fn runs(
    count: u64,
    threads: usize,
    climb_size: Option<u64>,
) -> impl Iterator<Item = Range<u64>> + Send {
    aligned(0..count, climb_size.unwrap_or((count / (threads as u64 * 4)).clamp(1, 1024)))
}

/// Some puzzles as they are written.
pub struct Written {
    pub bytes: Vec<u8>,
    pub puzzles: u64,
    /// How many have a rating above the limit.
    pub unrated: u64,
}

/// A part as a worker wrote it, and its proposal if its puzzles are new.
pub struct Made(Written, Option<Proposal>);

/// What gives the columns beside each puzzle, if the format has any.
fn operation(format: Format, rate: &Option<Rate>) -> Option<(Box<dyn Operation>, Renderer)> {
    let has_solutions = format.has_named_columns() || format == Format::Case;
    let operation: Box<dyn Operation> = match (rate.clone(), has_solutions) {
        (Some(rate), true) => Box::new(SolveAndRate(rate)),
        (Some(rate), false) => Box::new(rate),
        (None, true) => Box::new(SolveMode::Unique),
        (None, false) => return None,
    };
    let renderer = Renderer { format, schema: operation.schema(), with_guesses: false };
    Some((operation, renderer))
}

pub fn columns(format: Format, rate: &Option<Rate>) -> Vec<Heading> {
    operation(format, rate).map(|(_, renderer)| renderer.columns()).unwrap_or_default()
}

impl Generating {
    fn write(
        &self,
        backend: Backend,
        puzzles: &[Puzzle],
        numbers: impl Iterator<Item = u64>,
    ) -> Written {
        let mut written = Written { bytes: Vec::new(), puzzles: puzzles.len() as u64, unrated: 0 };
        let out = &mut written.bytes;
        let Some((operation, renderer)) = operation(self.format, &self.rate) else {
            puzzles.iter().for_each(|puzzle| self.format.write_grid(out, Ok(puzzle)));
            return written;
        };
        let mut numbered = puzzles.iter().zip(numbers);
        for results in operation.apply(backend, puzzles) {
            for (at, (puzzle, number)) in (0..results.status.len()).zip(&mut numbered) {
                let (puzzle, result) = (Value::Grid(puzzle), Ok((&results, at, at)));
                if self.format == Format::Line {
                    puzzle.write_plain(out);
                    out.push(b'\t');
                }
                renderer.write(out, ResultRow { line: number + 1, puzzle, result });
            }
            written.unrated += results.unrated;
        }
        written
    }

    /// The final text of the next part, which is made again if it repeats an earlier one. If its
    /// climb is stopped, that is the finds so far.
    pub fn settle(&self, backend: Backend, Made(written, proposal): Made) -> Result<Written> {
        let Some(lost) = proposal.filter(|it| !self.making.stands(it)) else { return Ok(written) };
        let (numbers, finds) = (lost.numbers.clone(), self.making.finds(&lost));
        match self.making.settle(lost) {
            Err(Unmet::Design(OutOfReach::Stopped)) => {
                Ok(self.write(backend, &Vec::from_iter(finds.values().copied()), finds.into_keys()))
            }
            puzzles => Ok(self.write(backend, &puzzles?, numbers)),
        }
    }
}

impl Job for Arc<Generating> {
    type Part = Order;
    type Done = Made;

    fn run(&self, (numbers, window): Order, worker: &Worker<'_, Made>) -> Result<()> {
        let backend = worker.backend;
        worker.emit(match window {
            None => {
                let proposal = self.making.propose_until_stopped(numbers.clone())?;
                let puzzles = if proposal.is_cut_short { &[] } else { &proposal.puzzles[..] };
                Made(self.write(backend, puzzles, numbers), Some(proposal))
            }
            Some(Window { originals, first }) => {
                let puzzles =
                    self.series.derive(backend, self.seed, numbers.clone(), &originals, first);
                Made(self.write(backend, &puzzles, numbers), None)
            }
        })
    }
}
