//! `lanedoku minimize`.

use anyhow::Result;

use super::console::Console;
use super::each;
use super::options::{GRID_FORMATS, format_among};
use super::setup::RunSpec;
use super::summary::{Wording, by_solutions};
use crate::ops::minimize::Minimize;
use crate::output::Format;

/// Drop every clue that a puzzle does not need
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  lanedoku minimize puzzles.txt --seed 1 -o minimal.txt")]
pub struct Arguments {
    /// Try the clues in a random order, from this seed [default: in row order]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// How to write each puzzle [default: by the output's name, or line]
    #[arg(short, long, value_name = "NAME", value_parser = format_among(GRID_FORMATS))]
    format: Option<Format>,

    #[command(flatten)]
    each: each::Arguments,
}

pub const WORDING: Wording =
    Wording { outcomes: |tally, _| by_solutions(tally, "minimized"), ..Wording::plain("minimize") };

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let options = Vec::from_iter(self.seed.map(|seed| ("seed", seed.to_string())));
        let format = self.each.format(self.format, GRID_FORMATS)?;
        let spec = RunSpec { options, format, ..RunSpec::default() };
        self.each.run(Minimize { seed: self.seed }, WORDING, spec, console)
    }
}
