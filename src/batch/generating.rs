//! The job of `generate`: makes runs of numbered puzzles, and solves them if the format asks.

use std::ops::Range;

use anyhow::Result;

use super::pipeline::Job;
use crate::ops::generate::{Plan, disguise};
use crate::output::{Format, Renderer, write_puzzle};
use crate::puzzle::Puzzle;
use crate::solver::{Engine, Found, Goal, Query, Step, Tasks};

/// Where the puzzles come from.
pub enum Series {
    New(Plan),
    /// Symmetries of these, of which there is at least one.
    Disguises(Vec<Puzzle>),
}

pub struct Generating {
    pub series: Series,
    pub engine: Engine,
    pub seed: u64,
    pub renderer: Renderer,
}

pub struct Run {
    first_number: u64,
    puzzles: Vec<Puzzle>,
    /// Each finished puzzle's answer, or nothing if the format shows none.
    found: Vec<Found>,
}

pub struct Generated {
    pub bytes: Vec<u8>,
    pub puzzles: u64,
}

/// Cuts `0..count` into runs that keep every thread busy.
pub fn runs(count: u64, threads: usize) -> impl Iterator<Item = Result<Range<u64>>> + Send {
    let length = (count / (threads as u64 * 4)).clamp(1, 512);
    (0..count)
        .step_by(length as usize)
        .map(move |start| Ok(start..count.min(start.saturating_add(length))))
}

impl Tasks for Run {
    fn count(&self) -> usize {
        self.puzzles.len()
    }

    fn query(&self, task: usize) -> Option<Query<'_>> {
        (!self.found.is_empty()).then(|| Query::new(&self.puzzles[task], Goal::UNIQUE.limit()))
    }

    fn learn(&mut self, task: usize, found: &Found) -> Step {
        self.found[task] = *found;
        Step::Done
    }
}

impl Job for Generating {
    type Part = Range<u64>;
    type Tasks = Run;
    type Done = Generated;

    fn goal(&self) -> Goal {
        Goal::UNIQUE
    }

    fn open(&self, numbers: Range<u64>) -> Run {
        let shows_answers = matches!(self.renderer.format, Format::Csv | Format::Jsonl);
        let answers = if shows_answers { numbers.end - numbers.start } else { 0 };
        let first_number = numbers.start;
        let puzzles = match &self.series {
            Series::New(plan) => {
                plan.make(self.engine, self.seed, numbers, None).expect("the plan was checked")
            }
            Series::Disguises(originals) => numbers
                .map(|number| {
                    disguise(
                        &originals[(number % originals.len() as u64) as usize],
                        self.seed,
                        number,
                    )
                })
                .collect(),
        };
        Run { first_number, puzzles, found: vec![Found::NOTHING; answers as usize] }
    }

    fn close(&self, run: Run) -> Result<Generated> {
        let mut bytes = Vec::new();
        for (task, line) in (0..run.count()).zip(run.first_number + 1..) {
            match run.found.get(task) {
                Some(found) => {
                    self.renderer.write(&mut bytes, line, Ok((&run.puzzles[task], found)))
                }
                None => write_puzzle(&mut bytes, self.renderer.format, &run.puzzles[task]),
            }
        }
        Ok(Generated { bytes, puzzles: run.count() as u64 })
    }
}
