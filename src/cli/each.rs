//! What the commands that give each record its own result share: all but their operation.

use anyhow::{Result, ensure};
use clap::Args;

use super::console::Console;
use super::options::{COLUMN_FORMATS, RARELY_NEEDED, Splitting};
use super::policy::sources;
use super::setup::{RunSpec, Setup};
use super::summary::Wording;
use crate::input::{ReadOptions, USUAL_CHUNK};
use crate::ops::{Operation, Schema};
use crate::output::{Format, Renderer, Router, RowOptions, RowWriter};
use crate::puzzle::CELLS;
use crate::run::Tally;
use crate::run::operating::Operating;
use crate::text::plural;

#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    splitting: Splitting,

    #[command(flatten)]
    setup: Setup,
}

#[derive(Args)]
pub struct Guessing {
    /// Add each puzzle's guess count as a column; it varies with engine, threads and release
    #[arg(long, help_heading = RARELY_NEEDED)]
    pub guesses: bool,
}

impl Arguments {
    /// The format that was given or that the output's name asks for. The default is the first possible.
    pub fn format(&self, given: Option<Format>, possible: &[Format]) -> Result<Option<Format>> {
        Ok(self.setup.writing.format(given, possible)?.or(possible.first().copied()))
    }

    /// Any other output that `spec` names gets a chart of the results' spread.
    pub fn run(
        self,
        operation: impl Operation + 'static,
        wording: Wording,
        spec: RunSpec<'_>,
        console: &mut Console,
    ) -> Result<()> {
        let Self { splitting: Splitting { files, shard, line_buffered }, setup } = self;
        let (schema, format) = (operation.schema(), spec.format.unwrap_or(Format::Line));
        ensure!(
            format.has_named_columns() || !spec.with_guesses,
            "--guesses needs a format with named columns, such as csv"
        );
        let mut tally = Tally { reached_limit: spec.limit.map(|_| 0), ..Tally::default() };
        let (can_fail, largest_chunk) = (schema.can_fail, Some(largest_chunk(&schema, format)));
        let renderer = Renderer { format, schema, with_guesses: spec.with_guesses };
        let rows = match format {
            Format::Append => Some(RowOptions {
                added: renderer.schema.columns.clone(),
                is_partial: shard.is_some() || line_buffered,
                ..setup.writing.rows(None, COLUMN_FORMATS)?
            }),
            _ => None,
        };
        let options =
            ReadOptions { shard, is_live: line_buffered, largest_chunk, ..setup.reading.options() };
        let columns = &renderer.columns();
        let spec = RunSpec { columns, rows: rows.as_ref(), ..spec };
        let (mut session, inputs) =
            setup.start(wording.command, sources(files)?, options, spec, console)?;

        // The heading goes with the input's first byte, so that empty input gives empty output.
        let mut heading = Some(format.heading(columns)).filter(|_| inputs.starts_at_the_start());
        let mut writer = RowWriter::new(inputs.starts_at_the_start());
        let has_bytes = inputs.files().any(|(_, length)| length > Some(0));
        let job = Operating {
            operation: Box::new(operation),
            renderer,
            router: rows.map(Router::new),
            measures_effort: setup.stats.is_some(),
        };
        session.details.times = session.workers.run(job, inputs, |done| {
            if let Some((report, part, effort)) = &done.end {
                console.has_failed_record |=
                    if can_fail { part.solved < part.records } else { report.diagnosed > 0 };
                console.report(report)?;
                tally.add(part);
                session.details.effort.add(effort);
                if let Some(lines) = session.details.shard_lines.get_mut(report.origin.index) {
                    *lines += report.lines;
                }
            }
            if let Some(rows) = done.rows {
                return writer.write(&mut session.output, rows);
            }
            session.output.write(&heading.take().unwrap_or_default())?;
            session.output.write(&done.bytes)
        })?;
        session.output.write(&heading.filter(|_| has_bytes).unwrap_or_default())?;
        writer.finish(&mut session.output)?;
        if let Some(chart) = &mut session.other_output {
            chart.write_report(&tally.spread.chart(&plural(tally.solved, "puzzle")))?;
        }
        note_unrated(tally.unrated, console);
        let records = tally.records;
        let statistics = session.finish(tally, records, console)?;
        console.summarise(wording.summary(&statistics));
        Ok(())
    }
}

/// The sliced engine is faster on larger chunks, but each chunk's output must stay small.
fn largest_chunk(schema: &Schema, format: Format) -> u64 {
    let is_terse = matches!(format, Format::Line | Format::Npy);
    let piece = (schema.workload.piece * (CELLS + 1)) as u64;
    piece.min(if is_terse { USUAL_CHUNK * 2 } else { USUAL_CHUNK })
}

pub fn note_unrated(count: u64, console: &mut Console) {
    if count > 0 {
        let puzzles = plural(count, "puzzle");
        console.advise(format!(
            "{puzzles} rated above the limit; leave out --se-limit to rate everything"
        ));
    }
}
