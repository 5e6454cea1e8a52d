//! `lanedoku hint`.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

use super::console::Console;
use super::options::{Computing, Writing, format_among};
use super::policy::sources;
use crate::input::Source;
use crate::logic::Technique;
use crate::ops::hint::HintRequest;
use crate::output::Format::{self, Html, Json, Jsonl, Text};
use crate::output::{Output, commit, refuse_overlap};
use crate::run::DIAGNOSTICS_SHOWN;
use crate::run::hinting::{Hinting, parts};
use crate::text::plural;

const FORMATS: &[Format] = &[Text, Jsonl, Json, Html];

/// Say what a player should do next in a game
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku hint position.txt
  lanedoku hint position.txt --technique y-wing --all -o lesson.html
  lanedoku hint --format jsonl --line-buffered

A position is a line of JSON with \"puzzle\", the givens, and perhaps \"board\" and \"marks\". It may also
be 81 cells with + before each of the player's digits, a line of HoDoKu's library, 729 pencil marks
or a grid of candidates. Mistakes come first. With marks a hint is one step, and without it is the
steps that the next digit needs.")]
pub struct Arguments {
    /// Files of positions, compressed or not [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<Source>,

    /// Give a step of this technique, such as skyscraper, even if there is an easier one
    #[arg(long, value_name = "NAME")]
    technique: Option<Technique>,

    /// Give every instance of the technique, or else of the easiest one
    #[arg(long)]
    all: bool,

    /// text is for a person, jsonl for a program, and html has pictures [default: by the output's name, or text]
    #[arg(short, long, value_name = "NAME", value_parser = format_among(FORMATS))]
    format: Option<Format>,

    /// Answer each position of a pipe as it arrives
    #[arg(long)]
    line_buffered: bool,

    #[command(flatten)]
    writing: Writing,

    #[command(flatten)]
    computing: Computing,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let Self { files, technique, all, format, line_buffered, writing, computing } = self;
        let (sources, workers) = (sources(files)?, computing.workers()?);
        let format = writing.format(format, FORMATS)?.unwrap_or(Text);
        ensure!(
            !(line_buffered && format.is_read_whole()),
            "--line-buffered cannot write json; use jsonl"
        );
        for source in &sources {
            source.check().with_context(|| source.to_string())?;
        }
        refuse_overlap(&sources, [&*writing.output])?;
        let mut output = Output::with_threads(&writing.output, workers.threads)?;
        output.begin(format, &[])?;
        output.write(&format.heading(&[]))?;
        console.begin(writing.quiet, Some(&writing.output), None);

        let job = Hinting { request: HintRequest { technique, wants_all: all }, format };
        let (mut counts, mut diagnosed) = (BTreeMap::<_, u64>::new(), 0);
        workers.run(job, parts(sources, line_buffered), |done| {
            console.has_failed_record |= done.has_failure;
            let room = DIAGNOSTICS_SHOWN.saturating_sub(diagnosed);
            done.diagnostics.iter().take(room).for_each(|line| console.say(line));
            diagnosed += done.diagnostics.len();
            console.advance(0, done.counts.values().sum());
            for (status, count) in done.counts {
                *counts.entry(status).or_default() += count;
            }
            output.write(&done.bytes)
        })?;
        commit([output])?;

        if let hidden @ 1.. = diagnosed.saturating_sub(DIAGNOSTICS_SHOWN) {
            console.say(format_args!("... and {hidden} more"));
        }
        let mut summary = vec![plural(counts.values().sum(), "position")];
        summary.extend(counts.iter().map(|(status, count)| format!("{count} {status}")));
        console.summarise(format!("{}\n{}", summary.join(", "), console.pace(workers)));
        Ok(())
    }
}
