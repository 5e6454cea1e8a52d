//! Reads whole files into memory, for the commands that need them there.

use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;

use super::console::Console;
use crate::bench::Puzzles;
use crate::input::{Inputs, Plan, ReadOptions, Role, Source};
use crate::ops::dedup::Finder;
use crate::output::FieldPicker;
use crate::puzzle::Puzzle;
use crate::record::Content;
use crate::run::deduping::{Keyed, Keying};
use crate::run::suite::TESTS;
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
    each_puzzle(source, options, most, console, |_, _, puzzle| {
        puzzles.push(*puzzle);
        Ok(())
    })?;
    Ok(puzzles)
}

/// The same, with what each one tests if the file has a suite's column for that.
pub fn cases(
    source: &Source,
    mut options: ReadOptions,
    most: u64,
    console: &mut Console,
) -> Result<Puzzles> {
    options.request.keeps_rows = may_be_suite(source, &options)?;
    let (mut file, mut picker) = (Puzzles::default(), None);
    each_puzzle(source, options, most, console, |plan, row, puzzle| {
        if file.grids.is_empty() && has_tests(plan) {
            picker = Some(FieldPicker::new(plan)?).filter(|picker| picker.has(TESTS));
        }
        if let Some(picker) = &picker {
            let text = picker.pick(row, TESTS)?.unwrap_or_default();
            file.tests.push(String::from_utf8_lossy(&text).into());
        }
        file.grids.push(*puzzle);
        Ok(())
    })?;
    Ok(file)
}

fn has_tests(plan: &Plan) -> bool {
    plan.field_names.iter().any(|name| name == TESTS)
}

/// Only a regular file can be looked at beforehand.
fn may_be_suite(source: &Source, options: &ReadOptions) -> Result<bool> {
    if !matches!(source, Source::File(path) if path.is_file()) {
        return Ok(true);
    }
    let first = Inputs::new(vec![source.clone()], options.clone(), 1)?.next().transpose()?;
    Ok(first.is_some_and(|chunk| has_tests(&chunk.origin.plan)))
}

/// Gives `take` each puzzle, with its file's plan and its row.
fn each_puzzle(
    source: &Source,
    options: ReadOptions,
    most: u64,
    console: &mut Console,
    mut take: impl FnMut(&Plan, &[u8], &Puzzle) -> Result<()>,
) -> Result<()> {
    let mut count = 0;
    for chunk in Inputs::new(vec![source.clone()], options, 1)? {
        let (origin, batch) = chunk?.parse()?;
        refuse_marks(&origin)?;
        console.report(&Report::empty(&origin))?;
        for (entry, puzzle) in batch.records() {
            if let Content::Invalid(cause) = &entry.content {
                bail!("{}: invalid: {cause}", origin.place(batch.line_of(entry))?);
            }
            puzzle.map_or(Ok(()), |puzzle| take(&origin.plan, batch.text_of(entry), puzzle))?;
            count += 1;
            if count >= most {
                return Ok(());
            }
        }
    }
    ensure!(count > 0, "{source}: found no puzzle");
    Ok(())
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
