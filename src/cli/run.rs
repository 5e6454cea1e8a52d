//! What `solve` and `count` share: everything but the question.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use super::console::{Console, pace, plural};
use super::options::{Computing, Reading, Which, Writing, name_of, sources};
use crate::batch::Tally;
use crate::batch::solving::Solving;
use crate::batch::statistics::{Details, Input, Run, Statistics, VERSION};
use crate::input::{Inputs, ReadOptions, Shard, Source};
use crate::output::{Format, Output, Renderer, commit, refuse_overlap};
use crate::solver::Goal;

#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    /// Files of puzzles, in any layout, compressed or not [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<Source>,

    #[command(flatten)]
    writing: Writing,

    #[command(flatten)]
    computing: Computing,

    #[command(flatten)]
    reading: Reading,

    /// Do only part I (from 1) of N; the parts' outputs join to the whole
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Add each puzzle's guess count to csv and jsonl; it varies with engine, threads and release
    #[arg(long)]
    guesses: bool,

    /// Write the run's statistics as JSON
    #[arg(long, value_name = "FILE")]
    stats: Option<PathBuf>,
}

#[derive(Clone, Copy)]
pub enum Question {
    Solve(Which),
    Count { limit: u64 },
}

impl Question {
    fn describe(self, inputs: &Inputs) -> Run {
        let inputs = inputs
            .files()
            .map(|(source, bytes)| Input { name: source.to_string(), bytes })
            .collect();
        match self {
            Self::Solve(which) => Run {
                command: "solve".into(),
                solution: Some(name_of(&which)),
                limit: None,
                inputs,
            },
            Self::Count { limit } => {
                Run { command: "count".into(), solution: None, limit: Some(limit), inputs }
            }
        }
    }
}

impl Arguments {
    pub fn run(self, question: Question, format: Format, console: &mut Console) -> Result<()> {
        let has_columns = matches!(format, Format::Csv | Format::Jsonl);
        ensure!(has_columns || !self.guesses, "--guesses needs --format csv or jsonl");
        let (goal, counts) = match question {
            Question::Solve(which) => (which.goal(), false),
            Question::Count { limit } => (Goal::Count(limit), true),
        };
        let renderer = Renderer { format, counts, with_guesses: self.guesses };
        let (workers, sources) = (self.computing.workers()?, sources(self.files)?);
        refuse_overlap(&sources, self.stats.as_deref().into_iter().chain([&*self.writing.output]))?;
        let options = ReadOptions { shard: self.shard, ..self.reading.options() };
        let inputs = Inputs::new(sources, options, workers.threads)?;
        let mut output = Output::create(&self.writing.output)?;
        let mut statistics_file = self.stats.as_deref().map(Output::create).transpose()?;

        let run = question.describe(&inputs);
        let (mut tally, mut reached_limit, mut details) = (Tally::default(), 0, Details::default());
        details.shard_lines = vec![0; self.shard.map_or(0, |_| run.inputs.len())];
        // The heading goes with the input's first byte, so that empty input gives empty output.
        let mut heading = Some(renderer.heading()).filter(|_| inputs.starts_at_the_start());
        console.begin(self.writing.quiet, Some(&self.writing.output), inputs.total_progress());

        details.times = workers.run(Solving { goal, renderer }, inputs, |done| {
            let Tally { records, solved, unsolvable, invalid, .. } = done.tally;
            console.has_failed_record |= if counts { invalid > 0 } else { solved < records };
            console.report(
                &done.origin,
                &done.diagnostics,
                invalid + if counts { 0 } else { unsolvable },
            )?;
            output.write(heading.take().unwrap_or_default().as_bytes())?;
            output.write(&done.bytes)?;
            console.advance(done.progress, records);
            tally.add(&done.tally);
            details.effort.add(&done.effort);
            reached_limit += done.reached_limit;
            if let Some(lines) = details.shard_lines.get_mut(done.origin.index) {
                *lines += done.lines;
            }
            Ok(())
        })?;

        let mut statistics = Statistics {
            version: VERSION,
            lanedoku: env!("CARGO_PKG_VERSION").into(),
            run,
            shard: self.shard,
            tally,
            reached_limit: counts.then_some(reached_limit),
            wall_seconds: 0.0,
            puzzles_per_second: 0.0,
            threads: workers.threads,
            engine: workers.engine.name().into(),
            details,
        };
        statistics.set_wall_seconds(console.seconds());
        if let Some(file) = &mut statistics_file {
            file.write_json(&statistics)?;
        }
        // The statistics come last, so their file shows that the results are in place.
        commit([output].into_iter().chain(statistics_file))?;
        console.summarise(summary(&statistics));
        Ok(())
    }
}

pub fn summary(statistics: &Statistics) -> String {
    let Tally { records, solved, multiple, unsolvable, invalid, guesses } = statistics.tally;
    let counts = match statistics.reached_limit.zip(statistics.run.limit) {
        Some((reached, limit)) => format!(
            "{} counted, {reached} reached the limit of {limit}, {unsolvable} unsolvable, {invalid} invalid",
            records.saturating_sub(invalid)
        ),
        None => format!(
            "{solved} solved, {multiple} multiple, {unsolvable} unsolvable, {invalid} invalid"
        ),
    };
    let pace = pace(records, statistics.wall_seconds, statistics.threads, &statistics.engine);
    let mean_guesses = guesses as f64 / records.saturating_sub(invalid).max(1) as f64;
    format!("{}: {counts}\n{pace}, {mean_guesses:.2} guesses a puzzle", plural(records, "record"))
}
