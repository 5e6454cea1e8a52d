//! `lanedoku rate`.

use anyhow::Result;

use super::console::Console;
use super::each;
use super::options::{TABLE_FORMATS, among, check_chart_name, format_among};
use super::setup::Needs;
use super::summary::{Wording, by_solutions};
use crate::ops::rate::{Measure, Rate};
use crate::output::Format;

/// Measure each puzzle's difficulty
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku rate puzzles.csv --format append -o rated.csv --plot spread.svg
  lanedoku rate puzzles.txt --by se

se is Sudoku Explainer's rating up to 4.4, and - above that. depth is the depth of trial and
error that singles need. search is the size of a plain search. Symmetries get the same figures.")]
pub struct Arguments {
    /// The measures, in this order
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', default_value = "clues,se,depth,search", value_parser = among(&Measure::ALL, Measure::name))]
    by: Vec<Measure>,

    /// Draw the spread of each measure
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<std::path::PathBuf>,

    /// How to write each rating [default: line]
    #[arg(short, long, value_name = "NAME", value_parser = format_among(TABLE_FORMATS))]
    format: Option<Format>,

    #[command(flatten)]
    each: each::Arguments,
}

pub const WORDING: Wording =
    Wording { outcomes: |tally, _| by_solutions(tally, "rated"), ..Wording::plain("rate") };

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let (names, other_output) =
            (Vec::from_iter(self.by.iter().map(|it| it.name())), self.plot.as_deref());
        anyhow::ensure!(
            (1..names.len()).all(|at| !names[..at].contains(&names[at])),
            "--by names a measure twice"
        );
        check_chart_name(other_output)?;
        let options = vec![("by", names.join(","))];
        let needs = Needs { options, format: self.format, other_output, ..Needs::default() };
        self.each.run(Rate(self.by), WORDING, needs, console)
    }
}
