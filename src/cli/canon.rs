//! `lanedoku canon`.

use anyhow::Result;

use super::console::Console;
use super::each;
use super::options::{GRID_FORMATS, format_among};
use super::setup::RunSpec;
use super::summary::Wording;
use crate::ops::canon::Canon;
use crate::output::Format;

/// Give each grid's canonical form, which its symmetries share
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  lanedoku canon puzzles.txt | sort -u

The form is the smallest equivalent as an 81-digit number, known as row minlex.")]
pub struct Arguments {
    /// How to write each form [default: by the output's name, or line]
    #[arg(short, long, value_name = "NAME", value_parser = format_among(GRID_FORMATS))]
    format: Option<Format>,

    #[command(flatten)]
    each: each::Arguments,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let format = self.each.format(self.format, GRID_FORMATS)?;
        let spec = RunSpec { format, ..RunSpec::default() };
        self.each.run(Canon, Wording::plain("canon"), spec, console)
    }
}
