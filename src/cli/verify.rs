//! `lanedoku verify`.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use serde::Serialize;

use super::console::{Console, pace};
use super::options::{RARELY_NEEDED, format_among, sources};
use super::setup::{Needs, Setup};
use crate::input::{AnswerFile, Choice, ReadOptions, Role, Source};
use crate::ops::verify::{Reason, Rules};
use crate::output::Format::{self, Csv, Jsonl, Line, Parquet};
use crate::output::RowWriter;
use crate::record::Aside;
use crate::run::scoring::{Failures, Score, Share};
use crate::run::verifying::{COLUMNS, Verified, Verifying, parts};
use crate::text::plural;

/// Results wait for the first legible answer, but only for this many batches.
const BATCHES_HELD: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Keep {
    /// The rows whose answers are right
    Right,
    /// The rows whose answers are wrong
    Wrong,
}

/// Check and score any solver's or model's answers, or a data set's own
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku verify puzzles.txt answers.txt
  lanedoku verify test.csv replies.jsonl --strict --format csv -o marks.csv
  lanedoku verify results.jsonl --answer-column 'samples.*.text' --answer-tag answer
  lanedoku verify sudoku.csv --unique --keep right -o clean.csv

Each wrong record gives LINE<TAB>REASON. The reason is invalid, clue-changed, rule-broken,
not-unique, wrong-verdict, missing or extra.")]
pub struct Arguments {
    /// The puzzles [default: standard input]
    puzzles: Option<Source>,

    /// An answer for each, in any layout [default: the puzzles' own solution column]
    solutions: Option<Source>,

    /// The answer's field, by name or from 1; with * for a list, each sample is scored [default: detected]
    #[arg(long, value_name = "NAME|N")]
    answer_column: Option<Choice>,

    #[arg(long, value_name = "NAME", help = "Read only what the last <NAME> of a reply holds")]
    answer_tag: Option<String>,

    /// Also prove that each solution is the only one
    #[arg(long)]
    unique: bool,

    /// Pass only a solution or the right status word
    #[arg(long)]
    strict: bool,

    /// All but line write every record, with its verdict and its blanks [default: line]
    #[arg(short, long, value_name = "NAME", value_parser = format_among(&[Line, Csv, Jsonl, Parquet]))]
    format: Option<Format>,

    /// Write the header and these original rows instead, in their own layout or as parquet
    #[arg(long, value_name = "WHICH")]
    keep: Option<Keep>,

    /// Judge each line of a pipe as it arrives
    #[arg(long, help_heading = RARELY_NEEDED)]
    line_buffered: bool,

    #[command(flatten)]
    setup: Setup,
}

#[derive(Serialize)]
struct Counts {
    records: u64,
    right: u64,
    wrong: u64,
    reasons: BTreeMap<&'static str, u64>,
    lenient: u64,
    cell_accuracy: Option<f64>,
    #[serde(flatten)]
    failures: Failures,
    puzzles: Share,
    fields: BTreeMap<String, Share>,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let Self {
            puzzles,
            solutions,
            answer_column,
            answer_tag,
            unique,
            strict,
            format,
            keep,
            line_buffered,
            setup,
        } = self;
        ensure!(
            keep.is_none() || format.is_none_or(|format| format == Parquet),
            "--keep writes the original rows, and cannot be used with any --format but parquet"
        );
        let mut sources = sources(puzzles.into_iter().chain(solutions).collect())?;
        let answers_name = sources[sources.len() - 1].to_string();
        let answer_source = sources.split_off(1).pop();
        let mut options = ReadOptions { is_live: line_buffered, ..setup.reading.options() };
        let mut for_answers = options.clone();
        for_answers.request.answer_column = answer_column;
        for_answers.request.answer_tag = answer_tag;
        for_answers.request.scores_fields = true;
        if answer_source.is_none() {
            (options, options.request.role) = (for_answers.clone(), Role::Pairs);
        } else if line_buffered {
            // A record must not wait for the answers to later ones.
            options.largest_chunk = Some(1);
        }
        options.request.packs_rows = keep.is_some() && format.is_some();
        if format.is_none() && keep.is_none() {
            setup.writing.explain_name(Line.name(), console);
        }
        let described = vec![("unique", unique.to_string()), ("strict", strict.to_string())];
        let names: &[_] = if keep.is_some() { &["puzzle", "answer"] } else { &COLUMNS };
        let needs = Needs {
            names,
            options: described,
            format,
            other_input: answer_source.as_ref(),
            ..Needs::default()
        };
        let (mut session, puzzles) = setup.start("verify", sources, options, needs, console)?;
        let answers =
            answer_source.as_ref().map(|it| AnswerFile::open(it, for_answers)).transpose()?;

        let counts_cells = !setup.writing.quiet
            || setup.stats.is_some()
            || format.is_some_and(Format::has_named_columns);
        let rules = Rules {
            must_be_unique: unique,
            is_strict: strict,
            is_own: answers.is_none(),
            counts_cells,
        };
        let job = Verifying { rules, format, keeps_right: keep.map(|it| it == Keep::Right) };
        let mut heading = format.map(|format| format.heading(names));
        let (mut score, mut writer, mut checked) = (Score::default(), RowWriter::default(), None);
        let mut held = Vec::new();
        let mut show = |done: Verified, console: &mut Console| {
            done.report.iter().try_for_each(|report| console.report(report))?;
            if let Some((rows, report)) = done.rows.zip(done.report) {
                setup.writing.explain_rows(&report.origin, format, console);
                writer.write(&mut session.output, &rows)?;
            }
            session.output.write(&heading.take().unwrap_or_default())?;
            session.output.write(&done.bytes)
        };
        session.details.times = session.workers.run(job, parts(puzzles, answers), |mut done| {
            score.add(std::mem::take(&mut done.score));
            console.has_failed_record = score.answers.wrong() > 0;
            if let Some(report) = done.report.as_mut().filter(|_| done.is_end || rules.is_own) {
                checked = Some(Arc::clone(&report.origin));
                // A blank line matters only where it may have stood for an answer.
                if !score.reasons.contains_key(&Reason::Missing) {
                    report.asides.forget(Aside::BlankAnswer);
                }
            }
            held.push(done);
            let may_wait = !score.is_legible && !line_buffered && held.len() < BATCHES_HELD;
            held.drain(..if may_wait { 0 } else { held.len() })
                .try_for_each(|done| show(done, console))
        })?;

        let place = checked.as_ref().and_then(|origin| origin.plan.answers_in.clone());
        let fields =
            score.by_field(checked.as_ref().map_or(&[], |origin| &origin.plan.answer_fields));
        if !score.is_legible && score.answers.wrong() > 0 {
            let place = place.map_or(String::new(), |place| format!(" in {place}"));
            let cause = score
                .first_illegible
                .map_or("there is none".into(), |it| format!("the first is {it}"));
            bail!(
                "{answers_name}: found no answer that can be read{place}: {cause}; expected grids of 81 digits or status words, whose field --answer-column can name"
            );
        }
        held.into_iter().try_for_each(|done| show(done, console))?;
        console.end_rows(writer, &mut session.output)?;

        let counts = Counts {
            records: score.answers.records,
            right: score.answers.right,
            wrong: score.answers.wrong(),
            reasons: score.reasons.iter().map(|(reason, &count)| (reason.name(), count)).collect(),
            lenient: score.lenient,
            cell_accuracy: score.cell_accuracy(),
            failures: score.failures,
            puzzles: score.puzzles,
            fields: fields.iter().map(|&(name, share)| (name.into(), share)).collect(),
        };
        for (offset, count) in &score.offsets {
            let (answers, change) =
                (plural(*count, "wrong answer"), if *offset > 0 { "more" } else { "less" });
            console.say(format_args!(
                "note: {answers} would be right if every value were one {change}"
            ));
        }
        let statistics = session.finish(counts, score.answers.records, console)?;
        let checked = match (answer_source, place) {
            (Some(source), Some(place)) => format!("answers in {place} of {source}"),
            (Some(source), None) => format!("answers in {source}, each record as a whole"),
            (None, place) => format!("solutions in {}", place.unwrap_or("no field".into())),
        };
        console.summarise(format!(
            "checked the {checked}\n{}\n{}",
            summary(&score, &fields),
            pace(&statistics)
        ));
        Ok(())
    }
}

fn summary(score: &Score, fields: &[(&str, Share)]) -> String {
    let Score { answers, puzzles, failures, lenient, blanks, blanks_right, .. } = *score;
    let (right, wrong) = (answers.right, answers.wrong());
    let mut text = format!("{}: {right} right, {wrong} wrong", plural(right + wrong, "record"));
    if wrong > 0 {
        let reasons: Vec<_> = score
            .reasons
            .iter()
            .map(|(reason, count)| format!("{count} {}", reason.name()))
            .collect();
        text += &format!(" ({})", reasons.join(", "));
    }
    // Rounded down, so that 100% means all.
    let share = |part: u64, all: u64| {
        format!("{:.2}%", (u128::from(part) * 10_000 / u128::from(all)) as f64 / 100.0)
    };
    if right + wrong > 0 {
        text += &format!("\n{} right", share(right, right + wrong));
    }
    if blanks > 0 {
        text += &format!(
            ", cell accuracy {} ({blanks_right} of {blanks} blanks)",
            share(blanks_right, blanks)
        );
    }
    let Failures { no_grid, unfinished, false_verdict } = failures;
    if no_grid + unfinished + false_verdict > 0 {
        text += &format!(
            "\n{no_grid} with no grid, {unfinished} with an unfinished one, {false_verdict} with a false verdict"
        );
    }
    if answers.records - score.reasons.get(&Reason::Extra).unwrap_or(&0) > puzzles.records {
        text += &format!("\n{} of {} puzzles have a right answer", puzzles.right, puzzles.records);
    }
    for (name, Share { records, right }) in fields.iter().filter(|_| fields.len() > 1) {
        text += &format!("\n{name}: {right} of {records} right");
    }
    if lenient > 0 {
        text += &format!(
            "\n{lenient} passed only by leniency, with neither a solution nor a status word; --strict fails them"
        );
    }
    text
}
