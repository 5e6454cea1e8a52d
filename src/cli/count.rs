//! `lanedoku count`.

use anyhow::Result;

use super::console::Console;
use super::options::format_among;
use super::run::{self, Question};
use crate::output::Format::{self, Append, Csv, Jsonl, Line};

/// Count each puzzle's solutions, exactly, up to a limit
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  lanedoku count puzzles.txt --limit 100 --format append")]
pub struct Arguments {
    /// Stop counting a puzzle at this many solutions
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,

    /// How to write each count
    #[arg(short, long, value_name = "NAME", default_value = "line", value_parser = format_among(&[Line, Append, Csv, Jsonl]))]
    format: Format,

    #[command(flatten)]
    run: run::Arguments,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<()> {
        self.run.run(Question::Count { limit: self.limit }, self.format, console)
    }
}
