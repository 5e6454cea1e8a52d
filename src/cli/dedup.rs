//! `lanedoku dedup`.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::against::Against;
use super::console::{Console, pace};
use super::options::{ROW_FORMATS, format_among};
use super::policy::sources;
use super::setup::{RunSpec, Setup};
use crate::input::{Role, Source};
use crate::ops::dedup::Comparison;
use crate::output::{Format, Router, RowWriter};
use crate::run::deduping::{Counts, DedupOptions, Deduplicator, Keyed, Keying, Sifted};
use crate::text::plural;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Keep {
    /// Each puzzle's first row
    First,
    /// The rows that repeat an earlier puzzle
    Repeats,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum By {
    /// The clues
    Puzzle,
    /// The solution too, which puzzles with other clues may share
    Solution,
}

/// Drop puzzles that repeat an earlier one, even in disguise
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku dedup all.csv -o distinct.csv
  lanedoku dedup test.csv --against train-*.csv --check --pairs leaks.tsv

It writes the header and the original rows. An invalid row is kept.")]
pub struct Arguments {
    /// Files of puzzles, in any layout, compressed or not [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<Source>,

    #[command(flatten)]
    against: Against,

    /// What to compare [default: puzzle, and with the files of --against solution]
    #[arg(long, value_name = "WHAT")]
    by: Option<By>,

    /// Match only the same cells, and not symmetries
    #[arg(long)]
    exact: bool,

    /// Which rows to write
    #[arg(long, value_name = "WHICH", default_value = "first", conflicts_with = "check")]
    keep: Keep,

    /// Write the rows so; line, grid, list and npy hold only the puzzles [default: by the output's name, or as the input]
    #[arg(short, long, value_name = "NAME", conflicts_with = "check", value_parser = format_among(ROW_FORMATS))]
    format: Option<Format>,

    /// List each repeat and its first twin, as FILE:LINE<TAB>FILE:LINE
    #[arg(long, value_name = "FILE")]
    pairs: Option<PathBuf>,

    /// Write no rows, and exit with 1 if there is any repeat
    #[arg(long, conflicts_with = "output")]
    pub check: bool,

    #[command(flatten)]
    setup: Setup,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let Self { files, against, by, exact, keep, format, pairs, check, setup } = self;
        let (against, files) = against.split(files)?;
        let references = against.len();
        let comparison = Comparison::new(by.map(|by| by == By::Solution), exact, references > 0);
        let sources = sources([against, sources(files)?].concat())?;
        let rows = setup.writing.rows(format, ROW_FORMATS)?;
        let mut deduplicator = Deduplicator::new(
            comparison,
            DedupOptions {
                names: sources.iter().map(Source::to_string).collect(),
                references,
                keeps_repeats: (!check).then_some(keep == Keep::Repeats),
                router: Router::new(rows.clone()),
                lists_pairs: pairs.is_some(),
            },
        );
        let job = Keying { comparison, references };
        let mut options = vec![("exact", exact.to_string()), ("against", references.to_string())];
        let mut reading = setup.reading.options();
        match by {
            Some(By::Puzzle) => options.push(("by", "puzzle".into())),
            Some(By::Solution) => options.push(("by", "solution".into())),
            None => {}
        }
        if comparison.needs_solutions() {
            reading.request.role = Role::Pairs;
        }
        // With no rows to write, the pairs may go to standard output.
        let pairs_are_output = check && pairs.as_ref().is_some_and(|name| name == "-");
        let other_output = pairs.as_deref().filter(|_| !pairs_are_output);
        let (format, rows) = (rows.format, (!check).then_some(&rows));
        let spec = RunSpec { options, format, rows, other_output, ..RunSpec::default() };
        let (mut session, inputs) = setup.start("dedup", sources, reading, spec, console)?;
        let inputs = inputs.with_references(references);

        if let Some(pairs) = &mut session.other_output {
            pairs.outlast_its_reader();
            session.output.outlast_its_reader();
        }
        let mut writer = RowWriter::new(true);
        session.details.times = session.workers.run(job, inputs, |keyed| {
            let Keyed { report, batch, keys } = keyed;
            let Sifted { rows, pairs } = deduplicator.sift(&report, &batch, &keys)?;
            let has_repeats = deduplicator.counts.repeats() > 0;
            console.has_failed_record |= report.diagnosed > 0 || (check && has_repeats);
            console.report(&report)?;
            session.other_output.as_mut().unwrap_or(&mut session.output).write(pairs.as_bytes())?;
            rows.map_or(Ok(()), |rows| writer.write(&mut session.output, rows))
        })?;
        if check && let Some(name) = deduplicator.first_empty() {
            bail!("{name}: found no puzzle, so there is nothing to check");
        }
        writer.finish(&mut session.output)?;

        let counts = deduplicator.counts;
        let statistics = session.finish(counts, counts.records, console)?;
        console.summarise(format!("{}\n{}", summary(&counts, references), pace(&statistics)));
        Ok(())
    }
}

fn summary(counts: &Counts, references: usize) -> String {
    let mut parts = vec![
        format!("{} distinct", counts.distinct),
        plural(counts.exact_repeats, "exact repeat"),
        plural(counts.disguised_repeats, "disguised repeat"),
    ];
    if references > 0 {
        parts.push(format!("{} in --against", counts.against_matches));
    }
    format!(
        "{}: {}, {} invalid",
        plural(counts.records, "record"),
        parts.join(", "),
        counts.invalid
    )
}
