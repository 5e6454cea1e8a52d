//! The statistics file, and the merging of a run's shards.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::Times;
use super::tally::{Effort, Tally};
use crate::input::Shard;

/// The format's version. Later releases must go on reading every earlier one.
pub const VERSION: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub struct Statistics<Counts = Tally> {
    pub version: u32,
    /// The release that wrote it.
    pub lanedoku: String,
    #[serde(flatten)]
    pub run: Run,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    #[serde(flatten)]
    pub tally: Counts,
    pub wall_seconds: f64,
    pub puzzles_per_second: f64,
    pub threads: usize,
    pub engine: String,
    #[serde(default)]
    pub details: Details,
}

/// What was asked for.
#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    pub command: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solution: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
    /// Every other option that shapes the results. The first release did not record them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub options: Option<BTreeMap<String, String>>,
    pub inputs: Vec<Input>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Input {
    pub name: String,
    /// `None` for a pipe.
    pub bytes: Option<u64>,
}

/// Outside the promise: any release may change it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    #[serde(flatten)]
    pub times: Times,
    #[serde(flatten)]
    pub effort: Effort,
    /// For a shard, its lines in each input, from which a merge gets whole-file line numbers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shard_lines: Vec<u64>,
}

impl Run {
    /// Folders are not compared, as each machine may have its own path to a file.
    fn matches(&self, other: &Self) -> bool {
        let file =
            |input: &Input| (input.name.rsplit(['/', '\\']).next().map(str::to_owned), input.bytes);
        (&self.command, &self.solution, self.limit)
            == (&other.command, &other.solution, other.limit)
            && self
                .options
                .as_ref()
                .zip(other.options.as_ref())
                .is_none_or(|(own, other)| own == other)
            && self.inputs.iter().map(file).eq(other.inputs.iter().map(file))
    }
}

pub fn per_second(records: u64, seconds: f64) -> f64 {
    records as f64 / seconds.max(1e-9)
}

impl Statistics {
    /// Merges named statistics, which must be every shard of one run, once each.
    pub fn merge(mut parts: Vec<(String, Self)>) -> Result<Self> {
        parts.sort_by_key(|(_, part)| part.shard.map(|shard| shard.index));
        check_complete(&parts)?;
        let mut parts = parts.into_iter().map(|(_, part)| part);
        let mut whole = parts.next().context("there are no statistics to merge")?;
        parts.for_each(|part| whole.append(part));
        whole.shard = None;
        whole.details.shard_lines.clear();
        Ok(whole)
    }

    /// Adds the next shard. Shards are taken to have run side by side.
    fn append(&mut self, mut part: Self) {
        self.tally.add(&part.tally);
        self.wall_seconds = self.wall_seconds.max(part.wall_seconds);
        self.puzzles_per_second = per_second(self.tally.records, self.wall_seconds);
        self.threads = self.threads.saturating_add(part.threads);
        if !self.engine.split(',').any(|engine| engine == part.engine) {
            self.engine = format!("{},{}", self.engine, part.engine);
        }
        let Details { times, effort, shard_lines } = &mut self.details;
        times.reading_seconds += part.details.times.reading_seconds;
        times.solving_seconds += part.details.times.solving_seconds;
        times.writing_seconds += part.details.times.writing_seconds;
        for puzzle in &mut part.details.effort.hardest {
            puzzle.line =
                puzzle.line.saturating_add(shard_lines.get(puzzle.input).copied().unwrap_or(0));
        }
        effort.add(&part.details.effort);
        for (total, lines) in shard_lines.iter_mut().zip(part.details.shard_lines) {
            *total = total.saturating_add(lines);
        }
    }
}

/// `parts` are in the order of their shards.
fn check_complete(parts: &[(String, Statistics)]) -> Result<()> {
    let shard_of = |part: &Statistics| part.shard.unwrap_or(Shard { index: 1, count: 1 });
    let Some((first_name, first)) = parts.iter().min_by_key(|(_, part)| part.run.options.is_none())
    else {
        return Ok(());
    };
    let count = shard_of(first).count;
    for (name, part) in parts {
        let shard = shard_of(part);
        ensure!((1..=shard.count).contains(&shard.index), "{name}: there is no shard {shard}");
        ensure!(
            shard.count == count && part.run.matches(&first.run),
            "{first_name} and {name} are from different runs: their shard counts, options or inputs differ"
        );
    }
    if let Some([(a, part), (b, _)]) =
        parts.array_windows().find(|[a, b]| shard_of(&a.1) == shard_of(&b.1))
    {
        bail!("shard {} is repeated: {a} and {b}", shard_of(part));
    }
    let is_missing = |&index: &u32| {
        parts.binary_search_by_key(&index, |(_, part)| shard_of(part).index).is_err()
    };
    let missing: Vec<_> =
        (1..=count).filter(is_missing).take(10).map(|index| format!("{index}/{count}")).collect();
    let number = count as usize - parts.len();
    ensure!(number == 0, "{number} of {count} shards missing: {}", missing.join(", "));
    Ok(())
}
