//! The job of `generate`: makes runs of numbered puzzles, and solves them if the format asks.

use std::ops::Range;

use anyhow::Result;

use super::originals::Window;
use super::pipeline::{Job, Worker};
use crate::ops::climb::{Climber, Starts};
use crate::ops::parallel::aligned;
use crate::ops::series::Series;
use crate::ops::solve::SolveMode;
use crate::ops::{Operation, Puzzles};
use crate::output::value::Value;
use crate::output::{Format, Renderer, ResultRow};

pub struct Generating {
    pub series: Series,
    pub seed: u64,
    pub format: Format,
    /// The puzzles to climb from, if any were given.
    pub starts: Option<Starts>,
    /// Hears how many puzzles the climbs have just tried and found.
    pub watch: Box<dyn Fn(u64, u64) + Send + Sync>,
}

/// Puzzles' numbers, and their originals if they are derived.
pub type Order = (Range<u64>, Option<Window>);

/// Cuts `0..count` into runs that keep every thread busy, or else into hauls of this length.
pub fn runs(
    count: u64,
    threads: usize,
    haul: Option<u64>,
) -> impl Iterator<Item = Range<u64>> + Send {
    aligned(0..count, haul.unwrap_or((count / (threads as u64 * 4)).clamp(1, 1024)))
}

impl Generating {
    pub fn renderer(&self) -> Renderer {
        Renderer { format: self.format, schema: SolveMode::Unique.schema(), with_guesses: false }
    }
}

impl Job for Generating {
    type Part = Order;
    /// Output, and how many puzzles it holds.
    type Done = (Vec<u8>, u64);

    fn run(&self, (numbers, window): Order, worker: &Worker<'_, Self::Done>) -> Result<()> {
        let puzzles = match window {
            None => {
                let watch = &|tried, found| {
                    (self.watch)(tried, found);
                    true
                };
                let climber =
                    Climber { backend: worker.backend, starts: self.starts.as_ref(), watch };
                self.series.make(climber, self.seed, numbers.clone())?
            }
            Some(Window { originals, first }) => {
                self.series.derive(worker.backend, self.seed, numbers.clone(), &originals, first)
            }
        };
        let mut bytes = Vec::new();
        if matches!(self.format, Format::Csv | Format::Jsonl | Format::Case) {
            let (renderer, results) = (
                self.renderer(),
                SolveMode::Unique.apply(worker.backend, Puzzles::Grids(&puzzles)),
            );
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
