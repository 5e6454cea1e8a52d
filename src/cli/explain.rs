//! `lanedoku explain`.

use anyhow::Result;

use super::console::Console;
use super::each;
use super::options::format_among;
use super::rate::SeLimit;
use super::setup::RunSpec;
use super::summary::{Wording, by_solutions};
use crate::ops::explain::Explain;
use crate::output::Format::{self, Html, Json, Jsonl, Text};

const FORMATS: &[Format] = &[Text, Jsonl, Json, Html];

/// Show each step of a solution, with its reason
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku explain puzzle.txt
  lanedoku explain puzzle.txt -o steps.html
  lanedoku explain puzzles.csv --format jsonl -o steps.jsonl

The highest step is the se of rate. r4c7 is the cell in row 4 and column 7. For a game in progress,
use hint.")]
pub struct Arguments {
    /// Show only the first N steps
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    steps: Option<u32>,

    #[command(flatten)]
    limit: SeLimit,

    /// text is for a person, jsonl for a program, and html has pictures [default: by the output's name, or text]
    #[arg(short, long, value_name = "NAME", value_parser = format_among(FORMATS))]
    format: Option<Format>,

    #[command(flatten)]
    each: each::Arguments,
}

pub const WORDING: Wording =
    Wording { outcomes: |tally, _| by_solutions(tally, "explained"), ..Wording::plain("explain") };

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let mut options = Vec::from_iter(self.limit.option());
        options.extend(self.steps.map(|steps| ("steps", steps.to_string())));
        let format = self.each.format(self.format, FORMATS)?;
        let spec = RunSpec { options, format, ..RunSpec::default() };
        let most_steps = self.steps.map_or(usize::MAX, |steps| steps as usize);
        self.each.run(Explain { se_limit: self.limit.tenths(), most_steps }, WORDING, spec, console)
    }
}
