//! `lanedoku solutions`.

use anyhow::Result;

use super::console::Console;
use super::each;
use super::options::{GRID_FORMATS, format_among};
use super::setup::RunSpec;
use super::summary::Wording;
use crate::ops::solutions::Solutions;
use crate::output::Format;
use crate::run::Tally;

/// List every solution of each puzzle
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  lanedoku solutions ambiguous.txt --limit 50

Each solution gives LINE<TAB>SOLUTION, in rising order. A record that has none, or more than
the limit, gets one line with unsolvable or too-many.")]
pub struct Arguments {
    /// List none for a puzzle that has more than this many
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=Solutions::HIGHEST_LIMIT))]
    limit: u64,

    /// How to write each solution [default: by the output's name, or line]
    #[arg(short, long, value_name = "NAME", value_parser = format_among(GRID_FORMATS))]
    format: Option<Format>,

    #[command(flatten)]
    each: each::Arguments,
}

pub const WORDING: Wording = Wording { outcomes, ..Wording::plain("solutions") };

fn outcomes(tally: &Tally, limit: u64) -> String {
    let (listed, reached, unsolvable) =
        (tally.solved, tally.reached_limit.unwrap_or(0), tally.unsolvable);
    format!("{listed} listed, {reached} with more than {limit}, {unsolvable} unsolvable")
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let format = self.each.format(self.format, GRID_FORMATS)?;
        let spec = RunSpec { limit: Some(self.limit), format, ..RunSpec::default() };
        self.each.run(Solutions { limit: self.limit }, WORDING, spec, console)
    }
}
