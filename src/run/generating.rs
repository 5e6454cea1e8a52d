//! The job of `generate`: makes runs of numbered puzzles, and solves them if the format asks.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::pipeline::{Job, Worker, Workers};
use super::report::refuse_marks;
use crate::input::{Inputs, Origin, ReadOptions, Source};
use crate::ops::parallel::in_pieces;
use crate::ops::series::Series;
use crate::ops::solve::Solve;
use crate::ops::{Operation, Puzzles};
use crate::output::value::Value;
use crate::output::{Format, Renderer, ResultRow};
use crate::puzzle::Puzzle;

/// A file of up to this many puzzles is held in memory. A larger one is read again for each round.
const HELD: usize = 100_000;

pub struct Generating {
    pub series: Series,
    pub seed: u64,
    pub format: Format,
}

/// Puzzles' numbers, and the original of each if they are derived.
pub type Run = (Range<u64>, Vec<Puzzle>);

/// Cuts `0..count` into runs that keep every thread busy.
pub fn runs(count: u64, threads: usize) -> impl Iterator<Item = Range<u64>> + Send {
    let length = (count / (threads as u64 * 4)).clamp(1, 1024);
    (0..count)
        .step_by(length as usize)
        .map(move |start| start..count.min(start.saturating_add(length)))
}

impl Generating {
    pub fn renderer(&self) -> Renderer {
        Renderer { format: self.format, schema: Solve::Unique.schema(), with_guesses: false }
    }
}

impl Job for Generating {
    type Part = Run;
    /// Output, and how many puzzles it holds.
    type Done = (Vec<u8>, u64);

    fn run(&self, (numbers, originals): Run, worker: &Worker<'_, Self::Done>) -> Result<()> {
        let puzzles = match &originals[..] {
            [] => self.series.make(worker.backend, self.seed, numbers.clone())?,
            _ => self.series.derive(worker.backend, self.seed, numbers.start, &originals),
        };
        let mut bytes = Vec::new();
        if matches!(self.format, Format::Csv | Format::Jsonl | Format::Case) {
            let (renderer, results) =
                (self.renderer(), Solve::Unique.apply(worker.backend, Puzzles::Grids(&puzzles)));
            for ((at, puzzle), number) in puzzles.iter().enumerate().zip(numbers) {
                renderer.write(
                    &mut bytes,
                    ResultRow {
                        line: number + 1,
                        puzzle: Value::Grid(puzzle),
                        result: Ok((&results, at, at)),
                    },
                );
            }
        } else {
            puzzles.iter().for_each(|puzzle| self.format.write_grid(&mut bytes, Ok(puzzle)));
        }
        worker.emit((bytes, puzzles.len() as u64))
    }
}

/// Goes round the suitable puzzles of a file.
pub struct Originals {
    source: Source,
    options: ReadOptions,
    series: Series,
    workers: Workers,
    pool: rayon::ThreadPool,
    /// `None` once the whole file is held.
    chunks: Option<Inputs>,
    is_pipe: bool,
    held: Vec<Puzzle>,
    /// How many of those have been given out, and whether any before them were let go.
    given: usize,
    has_let_go: bool,
    /// How many are still to be given out.
    wanted: u64,
    pub origin: Option<Arc<Origin>>,
    pub passed_over: u64,
}

impl Originals {
    /// Reads enough to refuse most bad files before anything is written.
    pub fn open(
        source: &Source,
        options: ReadOptions,
        series: Series,
        workers: Workers,
        wanted: u64,
    ) -> Result<Self> {
        let chunks = Inputs::new(vec![source.clone()], options.clone(), 1)?;
        let is_pipe = chunks.total_progress().is_none();
        let (held, given, has_let_go, origin, passed_over) = Default::default();
        let (source, pool, chunks, wanted) =
            (source.clone(), workers.pool()?, Some(chunks), wanted.max(1));
        let mut originals = Self {
            source,
            options,
            series,
            workers,
            pool,
            chunks,
            is_pipe,
            held,
            given,
            has_let_go,
            wanted,
            origin,
            passed_over,
        };
        while originals.chunks.is_some() && (originals.held.len() as u64) < wanted.min(HELD as u64)
        {
            originals.read()?;
        }
        Ok(originals)
    }

    fn read(&mut self) -> Result<()> {
        let Some(chunk) = self.chunks.as_mut().and_then(Iterator::next).transpose()? else {
            let what = if self.passed_over > 0 {
                "of that kind; widen the range, or try another file"
            } else {
                "in it"
            };
            ensure!(
                self.has_let_go || !self.held.is_empty(),
                "{}: found no puzzle {what}",
                self.source
            );
            self.chunks = self
                .has_let_go
                .then(|| Inputs::new(vec![self.source.clone()], self.options.clone(), 1))
                .transpose()?;
            return Ok(());
        };
        let (origin, batch) = chunk.parse();
        refuse_marks(&origin)?;
        if self.given > HELD && !self.is_pipe {
            self.held.drain(..std::mem::take(&mut self.given));
            self.has_let_go = true;
        }
        // An invalid record matters only if it comes before the last puzzle that is wanted.
        let sound = batch.records().take_while(|(_, puzzle)| puzzle.is_some()).count();
        let suitable = |piece: &[Puzzle]| self.series.suitable(self.workers.backend, piece);
        let found = self.pool.install(|| in_pieces(&batch.puzzles[..sound], suitable));
        self.passed_over += (sound - found.len()) as u64;
        self.held.extend(found);
        if let Some((line, cause)) =
            batch.faults().next().filter(|_| ((self.held.len() - self.given) as u64) < self.wanted)
        {
            bail!("{}: invalid: {cause}", origin.place(line)?);
        }
        self.origin = Some(origin);
        Ok(())
    }

    pub fn take(&mut self, count: usize) -> Result<Vec<Puzzle>> {
        let mut taken = Vec::with_capacity(count);
        while taken.len() < count {
            match self.held.get(self.given) {
                Some(&puzzle) => {
                    taken.push(puzzle);
                    (self.given, self.wanted) = (self.given + 1, self.wanted - 1);
                }
                None if self.chunks.is_some() => self.read()?,
                None => self.given = 0,
            }
        }
        Ok(taken)
    }
}
