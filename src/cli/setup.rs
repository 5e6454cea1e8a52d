//! How a command that reads records starts and ends.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use serde::Serialize;

use super::console::Console;
use super::options::{Computing, Reading, Writing};
use crate::input::{Inputs, ReadOptions, Shard, Source};
use crate::ops::Heading;
use crate::ops::solve::SolveMode;
use crate::output::{Format, Output, RowOptions, commit, refuse_overlap};
use crate::run::Workers;
use crate::run::statistics::{Details, Input, Run, Statistics, VERSION, per_second};

#[derive(Args)]
pub struct Setup {
    #[command(flatten)]
    pub writing: Writing,

    #[command(flatten)]
    computing: Computing,

    #[command(flatten)]
    pub reading: Reading,

    /// Write the run's statistics as JSON
    #[arg(long, value_name = "FILE")]
    pub stats: Option<PathBuf>,
}

/// What a command asks of its set-up.
#[derive(Default)]
pub struct RunSpec<'a> {
    pub solution: Option<SolveMode>,
    pub limit: Option<u64>,
    pub with_guesses: bool,
    /// The command's other options that shape its results, for its statistics.
    pub options: Vec<(&'static str, String)>,
    pub format: Option<Format>,
    pub columns: &'a [Heading],
    /// For an input's own rows, which decide the output's columns instead.
    pub rows: Option<&'a RowOptions>,
    /// The files that the results go to, in place of the one output.
    pub parts: &'a [PathBuf],
    /// An input that is not read as puzzles, and a further file to write.
    pub other_input: Option<&'a Source>,
    pub other_output: Option<&'a Path>,
}

/// A run that has begun.
pub struct Session {
    pub workers: Workers,
    pub output: Output,
    /// The parts after the first, which is `output`.
    later_parts: Vec<Output>,
    pub other_output: Option<Output>,
    pub details: Details,
    statistics_file: Option<Output>,
    run: Run,
    shard: Option<Shard>,
}

impl Setup {
    /// Checks all that can be checked before the work, and opens the outputs.
    pub fn start(
        &self,
        command: &str,
        sources: Vec<Source>,
        mut options: ReadOptions,
        spec: RunSpec<'_>,
        console: &mut Console,
    ) -> Result<(Session, Inputs)> {
        let RunSpec { columns, other_input, other_output, .. } = spec;
        let format = spec.format.unwrap_or(Format::Line);
        let workers = self.computing.workers()?;
        let written = spec.rows.map_or(format, |rows| rows.format.unwrap_or(Format::Line));
        ensure!(
            !(options.is_live && written.is_read_whole()),
            "--line-buffered cannot write {}, which can only be read once it is whole",
            written.name()
        );
        options.request.keeps_rows |= spec.rows.is_some_and(RowOptions::keeps_fields);
        let paths = match spec.parts {
            [] => std::slice::from_ref(&self.writing.output),
            parts => parts,
        };
        let all_inputs: Vec<_> = sources.iter().chain(other_input).cloned().collect();
        refuse_overlap(
            &all_inputs,
            self.stats
                .as_deref()
                .into_iter()
                .chain(other_output)
                .chain(paths.iter().map(PathBuf::as_path)),
        )?;

        let mut described: BTreeMap<_, _> =
            spec.options.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        described.insert("format".into(), format.name().into());
        described.extend(
            options.request.column.as_ref().map(|column| ("column".into(), column.to_string())),
        );
        described.extend(options.request.layout.clone().map(|layout| ("layout".into(), layout)));
        described.extend(spec.with_guesses.then(|| ("guesses".into(), "true".into())));
        described.extend(self.reading.tokens.then(|| ("tokens".into(), "true".into())));
        let shard = options.shard;
        let inputs = Inputs::new(sources, options, workers.threads)?;
        let run = Run {
            command: command.into(),
            solution: spec.solution.map(|mode| mode.name().into()),
            limit: spec.limit,
            options: Some(described),
            inputs: inputs
                .files()
                .map(|(source, bytes)| Input { name: source.to_string(), bytes })
                .collect(),
        };
        let open = |path: &PathBuf| {
            let mut output =
                Output::with_threads(path, workers.threads)?.with_tokens(self.reading.tokens);
            if !spec.rows.is_some_and(RowOptions::keeps_fields) {
                output.begin(format, columns)?;
            }
            Ok(output)
        };
        let session = Session {
            workers,
            output: open(&paths[0])?,
            later_parts: paths[1..].iter().map(open).collect::<Result<_>>()?,
            other_output: other_output.map(Output::create).transpose()?,
            details: Details {
                shard_lines: vec![0; shard.map_or(0, |_| run.inputs.len())],
                ..Details::default()
            },
            statistics_file: self.stats.as_deref().map(Output::create).transpose()?,
            run,
            shard,
        };
        console.begin(self.writing.quiet, Some(&self.writing.output), inputs.total_progress());
        Ok((session, inputs))
    }
}

impl Session {
    /// The output of each part.
    pub fn outputs(&mut self) -> impl Iterator<Item = &mut Output> {
        std::iter::once(&mut self.output).chain(&mut self.later_parts)
    }

    /// Puts every output in its place.
    pub fn finish<Counts: Serialize>(
        mut self,
        tally: Counts,
        records: u64,
        console: &Console,
    ) -> Result<Statistics<Counts>> {
        let wall_seconds = console.seconds();
        let statistics = Statistics {
            version: VERSION,
            lanedoku: env!("CARGO_PKG_VERSION").into(),
            run: self.run,
            shard: self.shard,
            tally,
            wall_seconds,
            puzzles_per_second: per_second(records, wall_seconds),
            threads: self.workers.threads,
            engine: self.workers.backend.name().into(),
            details: self.details,
        };
        self.statistics_file.iter_mut().try_for_each(|file| file.write_json(&statistics))?;
        // The statistics come last, so their file shows that the results are in place.
        let results = [self.output].into_iter().chain(self.later_parts);
        commit(results.chain(self.other_output).chain(self.statistics_file))?;
        Ok(statistics)
    }
}
