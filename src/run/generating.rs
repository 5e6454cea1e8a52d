//! The job of `generate`: makes runs of numbered puzzles, and solves them if the format asks.

use std::ops::Range;

use anyhow::Result;

use super::originals::Window;
use super::pipeline::{Job, Worker};
use crate::ops::series::Series;
use crate::ops::solve::SolveMode;
use crate::ops::{Operation, Puzzles};
use crate::output::value::Value;
use crate::output::{Format, Renderer, ResultRow};

pub struct Generating {
    pub series: Series,
    pub seed: u64,
    pub format: Format,
}

/// Puzzles' numbers, and their originals if they are derived.
pub type Order = (Range<u64>, Option<Window>);

/// Cuts `0..count` into runs that keep every thread busy.
pub fn runs(count: u64, threads: usize) -> impl Iterator<Item = Range<u64>> + Send {
    let length = (count / (threads as u64 * 4)).clamp(1, 1024);
    (0..count)
        .step_by(length as usize)
        .map(move |start| start..count.min(start.saturating_add(length)))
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
            None => self.series.make(worker.backend, self.seed, numbers.clone())?,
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
