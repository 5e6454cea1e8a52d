//! The job of `generate`: makes runs of numbered puzzles, and solves them if the format asks.

use std::ops::Range;

use anyhow::Result;

use super::pipeline::Job;
use crate::ops::generate::{Drafts, Recipe, disguise};
use crate::output::{Format, Renderer, write_puzzle};
use crate::puzzle::Puzzle;
use crate::solver::{Found, Goal, Query, Step, Tasks};

/// Where the puzzles come from.
pub enum Series {
    New(Recipe),
    /// Symmetries of these, of which there is at least one.
    Disguises(Vec<Puzzle>),
}

pub struct Generating {
    pub series: Series,
    pub seed: u64,
    pub renderer: Renderer,
}

enum Puzzles {
    Drafts(Drafts),
    Finished(Vec<Puzzle>),
}

pub struct Run {
    first_number: u64,
    puzzles: Puzzles,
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

impl Run {
    fn puzzle(&self, task: usize) -> &Puzzle {
        match &self.puzzles {
            Puzzles::Drafts(drafts) => drafts.puzzle(task),
            Puzzles::Finished(puzzles) => &puzzles[task],
        }
    }
}

impl Tasks for Run {
    fn count(&self) -> usize {
        match &self.puzzles {
            Puzzles::Drafts(drafts) => drafts.count(),
            Puzzles::Finished(puzzles) => puzzles.len(),
        }
    }

    fn query(&self, task: usize) -> Option<Query<'_>> {
        let solving = || {
            (!self.found.is_empty()).then(|| Query::new(self.puzzle(task), Goal::UNIQUE.limit()))
        };
        match &self.puzzles {
            Puzzles::Drafts(drafts) => drafts.query(task).or_else(solving),
            Puzzles::Finished(_) => solving(),
        }
    }

    fn learn(&mut self, task: usize, found: &Found) -> Step {
        if let Puzzles::Drafts(drafts) = &mut self.puzzles
            && drafts.query(task).is_some()
        {
            let step = drafts.learn(task, found);
            return if self.found.is_empty() { step } else { Step::AskAgain };
        }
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
            Series::New(recipe) => Puzzles::Drafts(Drafts::new(*recipe, self.seed, numbers)),
            Series::Disguises(originals) => Puzzles::Finished(
                numbers.map(|number| disguise(originals, self.seed, number)).collect(),
            ),
        };
        Run { first_number, puzzles, found: vec![Found::NOTHING; answers as usize] }
    }

    fn close(&self, run: Run) -> Result<Generated> {
        let mut bytes = Vec::new();
        for (task, line) in (0..run.count()).zip(run.first_number + 1..) {
            match run.found.get(task) {
                Some(found) => self.renderer.write(&mut bytes, line, Ok((run.puzzle(task), found))),
                None => write_puzzle(&mut bytes, self.renderer.format, run.puzzle(task)),
            }
        }
        Ok(Generated { bytes, puzzles: run.count() as u64 })
    }
}
