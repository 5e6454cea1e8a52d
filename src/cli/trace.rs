//! `lanedoku trace`.

use anyhow::{Result, ensure};

use super::console::Console;
use super::each;
use super::options::format_among;
use super::setup::RunSpec;
use super::summary::{Wording, by_solutions};
use crate::ops::trace::{LogicTrace, SearchTrace};
use crate::output::Format::{self, Json, Jsonl, Parquet};
use crate::run::Tally;

const FORMATS: &[Format] = &[Jsonl, Json, Parquet];

/// Far more than the hardest known puzzles need.
const DEFAULT_EVENTS: u64 = 1_000_000;

/// One trace is held in memory, at up to 20 bytes an event.
const MOST_EVENTS: u64 = 100_000_000;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Order {
    /// The blanks in the order in which explain fills them, with their techniques
    Logic,
    /// Every single, guess and step back of a plain search
    Search,
}

/// Give the order in which each puzzle is solved, for a model to learn from
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  lanedoku trace train.parquet --order search -o traces.parquet

In JSON an event is [\"place\", row, column, digit], [\"guess\", row, column, digit] or [\"back\"].
In Parquet it is one number: 472 places a 2 in row 4 and column 7, 1472 guesses it, and 2000 goes back.")]
pub struct Arguments {
    /// How the puzzles are solved
    #[arg(long, value_name = "NAME", default_value = "logic")]
    order: Order,

    /// Mark a search with more events as too-long, and leave them out [default: 1000000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_EVENTS))]
    events: Option<u64>,

    /// How to write each trace [default: by the output's name, or jsonl]
    #[arg(short, long, value_name = "NAME", value_parser = format_among(FORMATS))]
    format: Option<Format>,

    #[command(flatten)]
    each: each::Arguments,
}

pub const WORDING: Wording = Wording { outcomes, ..Wording::plain("trace") };

fn outcomes(tally: &Tally, limit: u64) -> String {
    let (traced, unsolvable) = (tally.solved, tally.unsolvable);
    match tally.reached_limit {
        Some(long) => {
            format!("{traced} traced, {long} with over {limit} events, {unsolvable} unsolvable")
        }
        None => by_solutions(tally, "traced"),
    }
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let format = self.each.format(self.format, FORMATS)?;
        let spec = |order: &str, limit| RunSpec {
            options: vec![("order", order.into())],
            limit,
            format,
            ..RunSpec::default()
        };
        if self.order == Order::Logic {
            ensure!(self.events.is_none(), "--events needs --order search");
            return self.each.run(LogicTrace, WORDING, spec("logic", None), console);
        }
        let limit = self.events.unwrap_or(DEFAULT_EVENTS);
        let search = SearchTrace { most_events: limit as usize };
        self.each.run(search, WORDING, spec("search", Some(limit)), console)
    }
}
