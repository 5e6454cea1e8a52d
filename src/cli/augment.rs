//! `lanedoku augment`.

use anyhow::{Result, ensure};

use super::console::Console;
use super::options::{ROW_FORMATS, Splitting, format_among};
use super::policy::{seed_or_drawn, sources};
use super::setup::{RunSpec, Setup};
use super::summary::Wording;
use crate::input::{Choice, ReadOptions, Role, USUAL_CHUNK};
use crate::output::{Claims, Format, Router, RowOptions, RowWriter};
use crate::run::Tally;
use crate::run::augmenting::Augmenting;

/// Repeat each row, with its puzzle and solution under random symmetries
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  lanedoku augment train.csv --times 10 --seed 1 -o train-10x.csv

A row's puzzle, every answer to it and any mask of its clues move in the file's own spelling.")]
pub struct Arguments {
    /// How many copies of each row to write
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    times: u64,

    /// The seed [default: drawn at random, and shown]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// The solution's field, by name or from 1 [default: detected]
    #[arg(long, value_name = "NAME|N")]
    answer_column: Option<Choice>,

    /// Write the rows so; line, grid, list and npy hold only the puzzles [default: by the output's name, or as the input]
    #[arg(short, long, value_name = "NAME", value_parser = format_among(ROW_FORMATS))]
    format: Option<Format>,

    #[command(flatten)]
    splitting: Splitting,

    #[command(flatten)]
    setup: Setup,
}

const WORDING: Wording = Wording::plain("augment");

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let Self {
            times,
            seed,
            answer_column,
            format,
            splitting: Splitting { files, shard, line_buffered },
            setup,
        } = self;
        ensure!(shard.is_none() || seed.is_some(), "--shard needs --seed, so that the parts agree");
        let sources = sources(files)?;
        let seed = seed_or_drawn(seed, console);
        let mut options = ReadOptions {
            shard,
            is_live: line_buffered,
            largest_chunk: Some(USUAL_CHUNK / times),
            ..setup.reading.options()
        };
        options.request.role = Role::Pairs;
        let rows = RowOptions {
            claims: Some(Claims::Solutions),
            is_partial: shard.is_some() || line_buffered,
            ..setup.writing.rows(format, ROW_FORMATS)?
        };
        let format = rows.format;
        let mut described = vec![
            ("times", times.to_string()),
            ("seed", seed.to_string()),
            ("rows", format.is_none().to_string()),
        ];
        described.extend(answer_column.as_ref().map(|it| ("answer-column", it.to_string())));
        options.request.answer_column = answer_column;
        let spec = RunSpec { options: described, format, rows: Some(&rows), ..RunSpec::default() };
        let (mut session, inputs) =
            setup.start(WORDING.command, sources, options, spec, console)?;

        let mut writer = RowWriter::new(inputs.starts_at_the_start());
        let (job, mut tally) =
            (Augmenting { times, seed, router: Router::new(rows) }, Tally::default());
        session.details.times = session.workers.run(job, inputs, |(rows, report)| {
            if let Some(report) = report {
                console.has_failed_record |= report.diagnosed > 0;
                console.report(&report)?;
                tally.add(&Tally::of_rows(&report));
            }
            writer.write(&mut session.output, rows)
        })?;
        writer.finish(&mut session.output)?;
        let records = tally.records;
        let statistics = session.finish(tally, records, console)?;
        console.summarise(WORDING.summary(&statistics));
        Ok(())
    }
}
