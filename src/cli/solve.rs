//! `lanedoku solve`.

use anyhow::Result;

use super::console::Console;
use super::options::Which;
use super::run::{self, Question};
use crate::output::Format;

/// Solve puzzles: one result for each record, in input order
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku solve puzzles.txt -o solutions.txt
  lanedoku solve sudoku.csv.gz --format append --stats run.json

A result is the 81 digits, or else multiple, unsolvable or invalid.")]
pub struct Arguments {
    /// Which solution to give
    #[arg(long, value_name = "WHICH", default_value = "unique")]
    solution: Which,

    /// How to write each result
    #[arg(short, long, value_name = "NAME", default_value = "line")]
    format: Format,

    #[command(flatten)]
    run: run::Arguments,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<()> {
        self.run.run(Question::Solve(self.solution), self.format, console)
    }
}
