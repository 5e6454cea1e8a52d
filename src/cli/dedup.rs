//! `lanedoku dedup`.

use std::path::PathBuf;

use anyhow::Result;

use super::console::{Console, pace};
use super::options::sources;
use super::setup::{Needs, Setup};
use crate::input::Source;
use crate::output::{OriginalRows, RowWriter};
use crate::run::deduping::{Counts, Keying, Sieve};
use crate::text::plural;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Keep {
    /// Each puzzle's first row
    First,
    /// The rows that repeat an earlier puzzle
    Repeats,
}

/// Drop puzzles that repeat an earlier one, even in disguise
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku dedup all.csv -o distinct.csv
  lanedoku dedup test.csv --against train.csv --check --pairs leaks.tsv

It writes the header and the original rows. An invalid row is kept.")]
pub struct Arguments {
    /// Files of puzzles, in any layout, compressed or not [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<Source>,

    /// Also drop what is in this file; may be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<Source>,

    /// Match only the same cells, and not symmetries
    #[arg(long)]
    exact: bool,

    /// Which rows to write
    #[arg(long, value_name = "WHICH", default_value = "first", conflicts_with = "check")]
    keep: Keep,

    /// List each repeat and its first twin, as FILE:LINE<TAB>FILE:LINE
    #[arg(long, value_name = "FILE")]
    pairs: Option<PathBuf>,

    /// Write no rows, and exit with 1 if there is any repeat
    #[arg(long, conflicts_with = "output")]
    check: bool,

    #[command(flatten)]
    setup: Setup,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let Self { files, against, exact, keep, pairs, check, setup } = self;
        let mut sieve = Sieve::new(against.len());
        let sources = sources([against, sources(files)?].concat())?;
        let names: Vec<_> = sources.iter().map(Source::to_string).collect();
        let options = vec![("exact", exact.to_string()), ("against", sieve.against.to_string())];
        // With no rows to write, the pairs may go to standard output.
        let pairs_are_output = check && pairs.as_ref().is_some_and(|name| name == "-");
        let other_output = pairs.as_deref().filter(|_| !pairs_are_output);
        let needs = Needs { command: "dedup", options, other_output, ..Needs::default() };
        let (mut session, inputs) =
            setup.start(sources, setup.reading.options(), needs, console)?;
        let inputs = inputs.with_references(sieve.against);

        let mut writer = RowWriter::new(true);
        session.details.times =
            session.workers.run(Keying { is_exact: exact }, inputs, |(report, batch, keys)| {
                let (input, framing) = (report.origin.index, report.origin.plan.framing);
                let (mut rows, mut listed) = (OriginalRows::of(framing, &batch), String::new());
                let twins = sieve.sift(input, &batch, &keys);
                let is_written = !check && input >= sieve.against;
                for (entry, place) in batch.indexed().filter(|(entry, _)| entry.is_record()) {
                    let line = batch.line_of(entry);
                    let twin = place.and_then(|place| twins[place]);
                    if let Some((first, first_line)) =
                        twin.filter(|_| pairs.is_some() && input >= sieve.against)
                    {
                        listed +=
                            &format!("{}:{line}\t{}:{first_line}\n", names[input], names[first]);
                    }
                    if is_written && twin.is_some() == (keep == Keep::Repeats) {
                        rows.push(&batch, entry, place.map(|place| &batch.puzzles[place]));
                    }
                }
                if input >= sieve.against {
                    sieve.counts.records += report.records;
                    sieve.counts.invalid += report.diagnosed;
                }
                console.has_failed_record |=
                    report.diagnosed > 0 || (check && sieve.counts.repeats() > 0);
                console.report(&report)?;
                session
                    .other_output
                    .as_mut()
                    .unwrap_or(&mut session.output)
                    .write(listed.as_bytes())?;
                if is_written {
                    setup.writing.explain_rows(framing, console);
                    writer.write(&mut session.output, &rows)?;
                }
                Ok(())
            })?;
        console.end_rows(writer, &mut session.output)?;

        let Counts {
            records,
            distinct,
            exact_repeats,
            disguised_repeats,
            against_matches,
            invalid,
        } = sieve.counts;
        let statistics = session.finish(sieve.counts, records, console)?;
        let against = if sieve.against > 0 {
            format!("{against_matches} in --against, ")
        } else {
            String::new()
        };
        console.summarise(format!(
            "{}: {distinct} distinct, {}, {}, {against}{invalid} invalid\n{}",
            plural(records, "record"),
            plural(exact_repeats, "exact repeat"),
            plural(disguised_repeats, "disguised repeat"),
            pace(&statistics),
        ));
        Ok(())
    }
}
