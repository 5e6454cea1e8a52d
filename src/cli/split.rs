//! `lanedoku split`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::console::Console;
use super::options::{RARELY_NEEDED, ROW_FORMATS, format_among};
use super::policy::sources;
use super::setup::{RunSpec, Setup};
use super::summary::Wording;
use crate::input::{ReadOptions, Role, Shard, Source};
use crate::ops::split::Split;
use crate::output::{Format, Router, RowOptions, RowWriter};
use crate::run::Tally;
use crate::run::splitting::{Dealing, LeakGuard};
use crate::text::{printable, printable_path};

/// Each part is an open file with buffers of its own.
const MOST_PARTS: usize = 100;

/// Deal rows into parts, such as train and test, that share no puzzle or solution
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  lanedoku split all.parquet --into train=0.98,test=0.02 -o 'data/{}.parquet'

Each part's name takes the place of {} in the output's. A row's part depends only on its solution,
the shares and the seed, so it stays the same when the file grows.")]
pub struct Arguments {
    /// Files of puzzles, in any layout, compressed or not [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<Source>,

    /// The parts, with shares that add up to 1
    #[arg(long, value_name = "NAME=SHARE,...", value_delimiter = ',', required = true, value_parser = part)]
    into: Vec<(String, f64)>,

    /// Another seed gives another split
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Write the rows so; line, grid, list and npy hold only the puzzles [default: by the output's name, or as the input]
    #[arg(short, long, value_name = "NAME", value_parser = format_among(ROW_FORMATS))]
    format: Option<Format>,

    /// Do only shard I (from 1) of N; the shards' files of each part join to the whole
    #[arg(long, value_name = "I/N", help_heading = RARELY_NEEDED)]
    shard: Option<Shard>,

    #[command(flatten)]
    setup: Setup,
}

fn part(text: &str) -> Result<(String, f64), &'static str> {
    const EXPECTED: &str = "expected NAME=SHARE, such as test=0.1";
    let (name, share) = text.split_once('=').ok_or(EXPECTED)?;
    if name.is_empty() || !name.chars().all(|it| it.is_alphanumeric() || matches!(it, '-' | '_')) {
        return Err("a part's name must be made of letters, digits, - and _");
    }
    Ok((name.into(), share.parse().map_err(|_| EXPECTED)?))
}

pub const WORDING: Wording = Wording { outcomes, ..Wording::plain("split") };

fn outcomes(tally: &Tally, _: u64) -> String {
    let parts = tally.parts.iter().map(|(name, rows)| format!("{rows} in {}", printable(name)));
    Vec::from_iter(parts).join(", ")
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let (names, shares): (Vec<_>, Vec<_>) = self.into.iter().cloned().unzip();
        let split = Split::new(&shares, self.seed)?;
        let paths = paths(&self.setup.writing.output, &names)?;
        let rows = self.setup.writing.rows(self.format, ROW_FORMATS)?;
        let rows = RowOptions { is_partial: self.shard.is_some(), ..rows };
        let sources = sources(self.files)?;
        paths.iter().try_for_each(|path| make_folder_of(path))?;

        let mut reading = ReadOptions { shard: self.shard, ..self.setup.reading.options() };
        reading.request.role = Role::Pairs;
        let into = Vec::from_iter(self.into.iter().map(|(name, share)| format!("{name}={share}")));
        let spec = RunSpec {
            options: vec![("into", into.join(",")), ("seed", self.seed.to_string())],
            format: rows.format,
            rows: Some(&rows),
            parts: &paths,
            ..RunSpec::default()
        };
        let (mut session, inputs) =
            self.setup.start(WORDING.command, sources, reading, spec, console)?;

        let is_first = inputs.starts_at_the_start();
        let mut writers = Vec::from_iter(names.iter().map(|_| RowWriter::new(is_first)));
        let parts = names.iter().map(|name| (name.clone(), 0)).collect();
        let mut tally = Tally { parts, ..Tally::default() };
        let mut guard = LeakGuard::new(self.shard.is_some());
        let (job, workers) = (Dealing { split, router: Router::new(rows) }, session.workers);
        session.details.times = workers.run(job, inputs, |dealt| {
            guard.check(&dealt)?;
            console.has_failed_record |= dealt.report.diagnosed > 0;
            console.report(&dealt.report)?;
            tally.add(&Tally::of_rows(&dealt.report));
            for (at, ((rows, count), output)) in
                dealt.parts.into_iter().zip(session.outputs()).enumerate()
            {
                *tally.parts.entry(names[at].clone()).or_default() += count;
                writers[at].write(output, rows)?;
            }
            Ok(())
        })?;
        for (writer, output) in writers.into_iter().zip(session.outputs()) {
            writer.finish(output)?;
        }
        let records = tally.records;
        let statistics = session.finish(tally, records, console)?;
        console.summarise(WORDING.summary(&statistics));
        Ok(())
    }
}

/// The file of each part.
fn paths(output: &Path, names: &[String]) -> Result<Vec<PathBuf>> {
    ensure!(names.len() <= MOST_PARTS, "--into takes at most {MOST_PARTS} parts");
    for (at, name) in names.iter().enumerate() {
        // Some file systems ignore case.
        let is_new = names[..at].iter().all(|other| other.to_lowercase() != name.to_lowercase());
        ensure!(is_new, "--into names {name} twice");
    }
    let template = output.to_str().filter(|name| name.contains("{}")).context(
        "the output's name needs {} where each part's name goes, as in -o 'data/{}.parquet'",
    )?;
    Ok(names.iter().map(|name| template.replace("{}", name).into()).collect())
}

fn make_folder_of(path: &Path) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", printable_path(folder)))
}
