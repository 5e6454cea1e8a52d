//! `lanedoku count`.

use anyhow::Result;

use super::console::Console;
use super::each;
use super::options::{TABLE_FORMATS, format_among};
use super::setup::Needs;
use crate::ops::solve::Count;
use crate::output::Format;

/// Count each puzzle's solutions, exactly, up to a limit
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  lanedoku count puzzles.txt --limit 100 --format append")]
pub struct Arguments {
    /// Stop counting a puzzle at this many solutions
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,

    /// How to write each count [default: line]
    #[arg(short, long, value_name = "NAME", value_parser = format_among(TABLE_FORMATS))]
    format: Option<Format>,

    #[command(flatten)]
    each: each::Arguments,

    #[command(flatten)]
    guessing: each::Guessing,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let options = vec![("limit", self.limit.to_string())];
        let needs = Needs { command: "count", options, format: self.format, ..Needs::default() };
        self.each.run(Count { limit: self.limit }, self.guessing.needs(needs)?, console)
    }
}
