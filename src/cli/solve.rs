//! `lanedoku solve`.

use anyhow::{Result, ensure};

use super::console::Console;
use super::each;
use super::options::{TABLE_FORMATS, format_among, which_solution};
use super::rate::{SeLimit, measure};
use super::setup::RunSpec;
use super::summary::{Wording, by_solutions};
use crate::ops::rate::{Measure, SolveAndRate};
use crate::ops::solve::SolveMode;
use crate::output::Format::{
    self, Append, Case, Csv, Grid, Json, Jsonl, Line, List, Npy, Parquet, Tsv,
};

const FORMATS: &[Format] = &[Line, Append, Csv, Tsv, Jsonl, Json, Parquet, Grid, List, Npy, Case];

/// Solve puzzles: one result for each record, in input order
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku solve puzzles.txt -o solutions.txt
  lanedoku solve sudoku.csv.gz --format append --stats run.json
  lanedoku solve puzzles.txt --rate level,se --format csv

A result is the 81 digits, or else multiple, unsolvable or invalid.")]
pub struct Arguments {
    /// unique proves that there is no other; any stops at the first; smallest is least as a number
    #[arg(long, value_name = "WHICH", default_value = "unique", value_parser = which_solution())]
    solution: SolveMode,

    /// How to write each result [default: by the output's name, or line]
    #[arg(short, long, value_name = "NAME", value_parser = format_among(FORMATS))]
    format: Option<Format>,

    /// Add these measures of difficulty, as the rate command gives them
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = measure())]
    rate: Vec<Measure>,

    #[command(flatten)]
    limit: SeLimit,

    #[command(flatten)]
    each: each::Arguments,

    #[command(flatten)]
    guessing: each::Guessing,
}

pub const WORDING: Wording = Wording {
    command: "solve",
    outcomes: |tally, _| by_solutions(tally, "solved"),
    shows_guesses: true,
};

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let format = self.each.format(self.format, FORMATS)?;
        let spec = RunSpec {
            solution: Some(self.solution),
            with_guesses: self.guessing.guesses,
            format,
            ..RunSpec::default()
        };
        if self.rate.is_empty() {
            return self.each.run(self.solution, WORDING, spec, console);
        }
        ensure!(
            self.solution == SolveMode::Unique,
            "only a puzzle with one solution has a difficulty; --rate needs --solution unique"
        );
        ensure!(
            format.is_none_or(|format| TABLE_FORMATS.contains(&format)),
            "--rate needs a format with columns, such as line, append or csv"
        );
        let (rate, options) = self.limit.rate("rate", self.rate)?;
        self.each.run(SolveAndRate(rate), WORDING, RunSpec { options, ..spec }, console)
    }
}
