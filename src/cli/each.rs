//! What the commands that give each record its own result share: all but their operation.

use anyhow::{Result, ensure};
use clap::Args;

use super::console::{Console, pace};
use super::options::{Splitting, sources};
use super::setup::{Needs, Setup};
use crate::input::{Framing, ReadOptions, USUAL_CHUNK};
use crate::ops::{Operation, Schema};
use crate::output::{Format, Renderer};
use crate::run::Tally;
use crate::run::operating::Operating;
use crate::run::statistics::Statistics;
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
    /// Add each puzzle's guess count to csv and jsonl; it varies with engine, threads and release
    #[arg(long)]
    guesses: bool,
}

impl Guessing {
    pub fn needs(&self, needs: Needs<'static>) -> Result<Needs<'static>> {
        let has_columns = matches!(needs.format, Some(Format::Csv | Format::Jsonl));
        ensure!(has_columns || !self.guesses, "--guesses needs --format csv or jsonl");
        let guesses = self.guesses.then(|| (GUESSES, "true".into()));
        Ok(Needs { options: needs.options.into_iter().chain(guesses).collect(), ..needs })
    }
}

const GUESSES: &str = "guesses";

impl Arguments {
    /// Any other output that `needs` names gets a chart of the results' spread.
    pub fn run(
        self,
        operation: impl Operation + 'static,
        needs: Needs<'_>,
        console: &mut Console,
    ) -> Result<()> {
        let Self { splitting: Splitting { files, shard, line_buffered }, setup } = self;
        let (schema, format) = (operation.schema(), needs.format.unwrap_or(Format::Line));
        let has_option = |wanted| needs.options.iter().any(|(name, _)| *name == wanted);
        let mut tally =
            Tally { reached_limit: has_option("limit").then_some(0), ..Tally::default() };
        let (can_fail, largest_chunk) = (schema.can_fail, Some(largest_chunk(&schema, format)));
        let renderer = Renderer { format, schema, with_guesses: has_option(GUESSES) };
        if needs.format.is_none() {
            setup.writing.explain_name(format.name(), console);
        }
        let options =
            ReadOptions { shard, is_live: line_buffered, largest_chunk, ..setup.reading.options() };
        let (mut session, inputs) = setup.start(sources(files)?, options, needs, console)?;

        // The heading goes with the input's first byte, so that empty input gives empty output.
        let mut heading = Some(renderer.heading()).filter(|_| inputs.starts_at_the_start());
        let has_bytes = inputs.files().any(|(_, length)| length > Some(0));
        let job = Operating {
            operation: Box::new(operation),
            renderer,
            measures_effort: setup.stats.is_some(),
        };
        session.details.times = session.workers.run(job, inputs, |done| {
            if let Some((report, part, effort)) = &done.end {
                console.has_failed_record |= if can_fail { part.solved < part.records } else { part.invalid > 0 };
                console.report(report)?;
                if format == Format::Append && report.origin.plan.framing == Framing::JsonLines {
                    console.advise("append puts text after each JSON value, so its output is not JSON; --format jsonl is".into());
                }
                tally.add(part);
                session.details.effort.add(effort);
                if let Some(lines) = session.details.shard_lines.get_mut(report.origin.index) {
                    *lines += report.lines;
                }
            }
            session.output.write(&heading.take().unwrap_or_default())?;
            session.output.write(&done.bytes)
        })?;
        session.output.write(&heading.filter(|_| has_bytes).unwrap_or_default())?;
        if let Some(chart) = &mut session.other_output {
            chart.write_report(&tally.spread.chart(&plural(tally.solved, "puzzle")))?;
        }
        let records = tally.records;
        let statistics = session.finish(tally, records, console)?;
        console.summarise(summary(&statistics));
        Ok(())
    }
}

/// The sliced engine is faster on larger chunks, but each chunk's output must stay small.
fn largest_chunk(schema: &Schema, format: Format) -> u64 {
    match format {
        _ if schema.is_listing => USUAL_CHUNK / 16,
        Format::Line | Format::Npy => USUAL_CHUNK * 2,
        _ => USUAL_CHUNK,
    }
}

pub fn summary(statistics: &Statistics) -> String {
    let Tally { records, solved, multiple, unsolvable, invalid, guesses, .. } = statistics.tally;
    let (reached, limit) =
        (statistics.tally.reached_limit.unwrap_or(0), statistics.run.limit.unwrap_or(0));
    let sound = records.saturating_sub(invalid);
    let proper = |done| format!("{solved} {done}, {multiple} multiple, {unsolvable} unsolvable");
    let command = &statistics.run.command[..];
    let counts = match command {
        "solve" => proper("solved"),
        "count" => format!(
            "{sound} counted, {reached} reached the limit of {limit}, {unsolvable} unsolvable"
        ),
        "solutions" => {
            format!("{solved} listed, {reached} with more than {limit}, {unsolvable} unsolvable")
        }
        "rate" => proper("rated"),
        "minimize" => proper("minimized"),
        _ => format!("{solved} done"),
    };
    let mut pace = pace(statistics);
    if matches!(command, "solve" | "count") {
        pace += &format!(", {:.2} guesses a puzzle", guesses as f64 / sound.max(1) as f64);
    }
    format!(
        "{}{}: {counts}, {invalid} invalid\n{pace}",
        statistics.tally.spread.text(),
        plural(records, "record")
    )
}
