//! `lanedoku stats`.

use anyhow::Result;

use super::console::Console;
use super::options::Writing;
use super::policy::sources;
use super::summary::Wording;
use super::{count, explain, load, minimize, rate, solutions, solve, split, trace};
use crate::input::Source;
use crate::output::{Output, commit, refuse_overlap};
use crate::run::statistics::{Statistics, VERSION};

/// Merge the statistics of a run's shards
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  lanedoku stats parts/*.json -o run.json

A missing or repeated shard, or one from another run, is an error.")]
pub struct Arguments {
    /// The files that --stats wrote, one for each shard, in any order
    #[arg(value_name = "FILE")]
    files: Vec<Source>,

    #[command(flatten)]
    writing: Writing,
}

/// The commands that have words of their own for their counts.
const WORDINGS: &[Wording] = &[
    solve::WORDING,
    count::WORDING,
    solutions::WORDING,
    rate::WORDING,
    explain::WORDING,
    minimize::WORDING,
    split::WORDING,
    trace::WORDING,
];

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let sources = sources(self.files)?;
        refuse_overlap(&sources, [&*self.writing.output])?;
        let read = |source: &Source| {
            Ok((source.to_string(), load::saved(source, "a statistics file", VERSION)?))
        };
        let whole = Statistics::merge(sources.iter().map(read).collect::<Result<_>>()?)?;
        let mut output = Output::create(&self.writing.output)?;
        output.write_json(&whole)?;
        commit([output])?;
        if !self.writing.quiet {
            let own = WORDINGS.iter().copied().find(|wording| wording.command == whole.run.command);
            console.say(own.unwrap_or(Wording::plain("stats")).summary(&whole));
        }
        Ok(())
    }
}
