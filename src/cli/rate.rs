//! `lanedoku rate`.

use anyhow::{Result, ensure};
use clap::builder::TypedValueParser;

use super::console::Console;
use super::each;
use super::options::{TABLE_FORMATS, among, format_among};
use super::policy::check_chart_name;
use super::setup::RunSpec;
use super::summary::{Wording, by_solutions};
use crate::ops::difficulty::Bounds;
use crate::ops::rate::{Measure, NO_LIMIT, Rate};
use crate::output::Format;

/// Measure each puzzle's difficulty
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku rate puzzles.csv --format append -o rated.csv --plot spread.svg
  lanedoku rate puzzles.txt --by se,level,technique

se is the rating of Sudoku Explainer 1.2.1, level is its named range, and technique is the hardest
step's. ep is the highest rating up to the first digit, and ed the first step's. depth is the depth
of trial and error that singles need. search is the size of a plain search. Symmetries get the same
figures.")]
pub struct Arguments {
    /// The measures, in this order
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', default_value = "clues,se,depth,search", value_parser = measure())]
    by: Vec<Measure>,

    #[command(flatten)]
    limit: SeLimit,

    /// Draw the spread of each measure
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<std::path::PathBuf>,

    /// How to write each rating [default: by the output's name, or line]
    #[arg(short, long, value_name = "NAME", value_parser = format_among(TABLE_FORMATS))]
    format: Option<Format>,

    #[command(flatten)]
    each: each::Arguments,
}

pub const WORDING: Wording =
    Wording { outcomes: |tally, _| by_solutions(tally, "rated"), ..Wording::plain("rate") };

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let (rate, options) = self.limit.rate("by", self.by)?;
        let other_output = self.plot.as_deref();
        check_chart_name(other_output)?;
        let format = self.each.format(self.format, TABLE_FORMATS)?;
        let spec = RunSpec { options, format, other_output, ..RunSpec::default() };
        self.each.run(rate, WORDING, spec, console)
    }
}

pub fn measure() -> impl TypedValueParser<Value = Measure> {
    among(&Measure::ALL, Measure::name)
}

#[derive(clap::Args)]
pub struct SeLimit {
    /// The highest rating to work out, such as 9.5, which is quicker on the hardest puzzles [default: none]
    #[arg(long, value_name = "X", value_parser = parse_limit)]
    se_limit: Option<u8>,
}

fn parse_limit(text: &str) -> Result<u8, &'static str> {
    let tenths =
        text.parse().ok().and_then(Bounds::tenths).ok_or("expected a rating such as 9.5")?;
    Ok(tenths.try_into().unwrap_or(u8::MAX))
}

/// Options by name, as the statistics record them.
type Options = Vec<(&'static str, String)>;

impl SeLimit {
    pub fn tenths(&self) -> u8 {
        self.se_limit.unwrap_or(NO_LIMIT)
    }

    /// Statistics name only a limit that could hide a rating.
    pub fn option(&self) -> Option<(&'static str, String)> {
        let limit = self.se_limit.filter(|&limit| limit < NO_LIMIT)?;
        Some(("se-limit", format!("{}.{}", limit / 10, limit % 10)))
    }

    /// The rating of the measures that `option` lists.
    pub fn rate(&self, option: &'static str, measures: Vec<Measure>) -> Result<(Rate, Options)> {
        let names = Vec::from_iter(measures.iter().map(|measure| measure.name()));
        let is_repeated = |at: usize| names[..at].contains(&names[at]);
        ensure!(!(1..names.len()).any(is_repeated), "--{option} names a measure twice");
        let mut options = vec![(option, names.join(","))];
        options.extend(self.option());
        Ok((Rate { measures, se_limit: self.tenths() }, options))
    }
}
