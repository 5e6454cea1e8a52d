//! Reads whole files into memory, for the commands that need them there.

use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;

use super::console::Console;
use crate::input::{Inputs, ReadOptions, Role, Source};
use crate::ops::dedup::Finder;
use crate::puzzle::Puzzle;
use crate::record::Content;
use crate::run::deduping::{Keyed, Keying};
use crate::run::{Report, Workers, refuse_marks};

/// Far more than any that we write, and a stop to reading a puzzle file named by mistake.
const LARGEST_SAVED_FILE: usize = 256 << 20;

/// Up to `most` puzzles, and at least one. An invalid record among them is an error.
pub fn puzzles(
    source: &Source,
    options: ReadOptions,
    most: u64,
    console: &mut Console,
) -> Result<Vec<Puzzle>> {
    let mut puzzles = Vec::new();
    for chunk in Inputs::new(vec![source.clone()], options, 1)? {
        let (origin, batch) = chunk?.parse()?;
        refuse_marks(&origin)?;
        console.report(&Report::empty(&origin))?;
        for (entry, puzzle) in batch.records() {
            if let Content::Invalid(cause) = &entry.content {
                bail!("{}: invalid: {cause}", origin.place(batch.line_of(entry))?);
            }
            puzzles.extend(puzzle);
            if puzzles.len() as u64 >= most.max(1) {
                return Ok(puzzles);
            }
        }
    }
    ensure!(!puzzles.is_empty(), "{source}: found no puzzle");
    Ok(puzzles)
}

/// Adds the puzzles of these files to a finder, as references. An invalid record is an error.
pub fn references(
    finder: &mut Finder,
    sources: &[Source],
    mut options: ReadOptions,
    workers: Workers,
    console: &mut Console,
) -> Result<()> {
    options.request.role = Role::Pairs;
    let references = sources.len();
    let inputs = Inputs::new(sources.into(), options, workers.threads)?.with_references(references);
    let job = Keying { comparison: finder.comparison(), references };
    workers.run(job, inputs, |Keyed { report, keys, .. }| {
        if let Some((line, message)) = report.diagnostics.first() {
            bail!("{}: {message}", report.origin.place(*line)?);
        }
        finder.sift(&keys, std::iter::repeat(0), true);
        // They are no part of the run's progress.
        console.report(&Report { records: 0, progress: 0, ..report })
    })?;
    Ok(())
}

/// A JSON file that this release or an earlier one wrote. `what` names its kind.
pub fn saved<T: DeserializeOwned>(source: &Source, what: &str, newest_version: u32) -> Result<T> {
    let read = || {
        let mut bytes = source.open(false)?.bytes;
        let text = bytes.peek(LARGEST_SAVED_FILE)?;
        let wrong_kind = || format!("it is not {what}");
        let json: serde_json::Value = serde_json::from_slice(text).with_context(wrong_kind)?;
        let version = json["version"].as_u64().with_context(wrong_kind)?;
        ensure!(
            version <= newest_version.into(),
            "its format is version {version}, which needs a newer lanedoku"
        );
        if let Some(command @ ("verify" | "dedup")) = json["command"].as_str() {
            bail!("it is from {command}, which has no shards to merge");
        }
        serde_json::from_value(json).with_context(wrong_kind)
    };
    read().with_context(|| source.to_string())
}
