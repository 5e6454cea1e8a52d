//! `lanedoku count`.

use anyhow::Result;

use super::console::Console;
use super::each;
use super::options::{TABLE_FORMATS, format_among};
use super::setup::RunSpec;
use super::summary::Wording;
use crate::ops::solve::Count;
use crate::output::Format;
use crate::run::Tally;

/// Count each puzzle's solutions, exactly, up to a limit
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  lanedoku count puzzles.txt --limit 100 --format append")]
pub struct Arguments {
    /// Stop counting a puzzle at this many solutions [default: write too-many above 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,

    /// How to write each count [default: by the output's name, or line]
    #[arg(short, long, value_name = "NAME", value_parser = format_among(TABLE_FORMATS))]
    format: Option<Format>,

    #[command(flatten)]
    each: each::Arguments,

    #[command(flatten)]
    guessing: each::Guessing,
}

const DEFAULT_LIMIT: u64 = 1000;

pub const WORDING: Wording = Wording { command: "count", outcomes, shows_guesses: true };

fn outcomes(tally: &Tally, limit: u64) -> String {
    let (sound, reached, unsolvable) =
        (tally.sound(), tally.reached_limit.unwrap_or(0), tally.unsolvable);
    format!("{sound} counted, {reached} reached the limit of {limit}, {unsolvable} unsolvable")
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let limit = self.limit.unwrap_or(DEFAULT_LIMIT);
        let format = self.each.format(self.format, TABLE_FORMATS)?;
        let spec = RunSpec {
            limit: Some(limit),
            with_guesses: self.guessing.guesses,
            format,
            ..RunSpec::default()
        };
        self.each.run(Count { limit, marks_excess: self.limit.is_none() }, WORDING, spec, console)
    }
}
