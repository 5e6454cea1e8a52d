//! `lanedoku verify`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::console::Console;
use super::options::{RARELY_NEEDED, format_among};
use super::policy::{check_chart_name, sources};
use super::scorecard::Scorecard;
use super::setup::{RunSpec, Setup};
use crate::input::{AnswerFile, Choice, Origin, ReadOptions, Role, Source};
use crate::ops::verify::Rules;
use crate::output::Format::{self, Append, Csv, Json, Jsonl, Line, Parquet, Tsv};
use crate::output::{Claims, Router, RowOptions, RowWriter};
use crate::run::Report;
use crate::run::verifying::{COLUMNS, MARKS, Verified, Verifying, parts};

const FORMATS: &[Format] = &[Line, Append, Csv, Tsv, Jsonl, Json, Parquet];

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
  lanedoku verify test.csv replies.jsonl --format csv -o marks.csv
  lanedoku verify results.jsonl --answer-column 'samples.*.text' --answer-tag answer
  lanedoku verify replies.jsonl --group-by level,model --plot scores.svg
  lanedoku verify sudoku.csv --unique --keep right -o clean.csv

Each wrong record gives LINE<TAB>REASON. The reason is invalid, clue-changed, rule-broken,
not-unique, wrong-verdict, missing or extra.")]
pub struct Arguments {
    /// The puzzles [default: standard input]
    puzzles: Option<Source>,

    /// An answer for each, in any layout [default: the predictions beside the puzzles, or else their solutions]
    solutions: Option<Source>,

    /// The answer's field, by name or from 1; with * for a list, each sample is scored [default: detected]
    #[arg(long, value_name = "NAME|N")]
    answer_column: Option<Choice>,

    #[arg(long, value_name = "NAME", help = "Read only what the last <NAME> of a reply holds")]
    answer_tag: Option<String>,

    /// Also prove that each solution is the only one
    #[arg(long)]
    unique: bool,

    /// Pass a verdict only as its status word, and not in plain words
    #[arg(long)]
    strict: bool,

    /// Also score each value of these columns, or of measures such as level and clues
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',')]
    group_by: Vec<String>,

    /// Draw the score of each group
    #[arg(long, value_name = "FILE.svg", requires = "group_by")]
    plot: Option<PathBuf>,

    /// All but line write every record with its marks, and append adds them to your rows [default: by the output's name, or line]
    #[arg(short, long, value_name = "NAME", value_parser = format_among(FORMATS))]
    format: Option<Format>,

    /// Write the header and these original rows instead
    #[arg(long, value_name = "WHICH")]
    keep: Option<Keep>,

    /// Judge each line of a pipe as it arrives
    #[arg(long, help_heading = RARELY_NEEDED)]
    line_buffered: bool,

    #[command(flatten)]
    setup: Setup,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let setup = &self.setup;
        let format = setup.writing.format(self.format, FORMATS)?;
        let rows = self.rows()?;
        check_chart_name(self.plot.as_deref())?;
        let mut sources = sources(self.puzzles.iter().chain(&self.solutions).cloned().collect())?;
        let answer_source = sources.split_off(1).pop();
        let puzzle_source = sources[0].to_string();
        let spec = RunSpec {
            columns: &COLUMNS,
            rows: rows.as_ref(),
            options: vec![("unique", self.unique.to_string()), ("strict", self.strict.to_string())],
            format,
            other_input: answer_source.as_ref(),
            other_output: self.plot.as_deref(),
            ..RunSpec::default()
        };
        let (mut session, puzzles) =
            setup.start("verify", sources, self.for_puzzles(), spec, console)?;
        let answers = answer_source
            .as_ref()
            .map(|it| AnswerFile::open(it, self.for_answers()))
            .transpose()?;

        let mut heading = format.filter(|_| rows.is_none()).map(|format| format.heading(&COLUMNS));
        let (mut scorecard, mut writer) = (Scorecard::new(&self.group_by), RowWriter::new(true));
        let (job, parts) = (self.job(format, rows), parts(puzzles, answers));
        session.details.times = session.workers.run(job, parts, |done| {
            let Verified { report, is_end, score, groups, bytes, rows } = done;
            scorecard.add(score, groups)?;
            if let Some(report) = report.as_ref().filter(|_| is_end || answer_source.is_none()) {
                self.refuse_late_answers(report)?;
                scorecard.checked = Some(Arc::clone(&report.origin));
            }
            report.iter().try_for_each(|report| console.report(report))?;
            rows.into_iter().try_for_each(|rows| writer.write(&mut session.output, rows))?;
            session.output.write(&heading.take().unwrap_or_default())?;
            session.output.write(&bytes)
        })?;
        ensure!(scorecard.score.puzzles.records > 0, "{puzzle_source}: found no record to check");
        writer.finish(&mut session.output)?;
        scorecard.conclude(session, answer_source, console)
    }

    /// How to read the file that holds the answers.
    fn for_answers(&self) -> ReadOptions {
        let mut options =
            ReadOptions { is_live: self.line_buffered, ..self.setup.reading.options() };
        options.request.answer_column.clone_from(&self.answer_column);
        options.request.answer_tag.clone_from(&self.answer_tag);
        options.request.scores_fields = true;
        options
    }

    fn for_puzzles(&self) -> ReadOptions {
        let mut options =
            ReadOptions { is_live: self.line_buffered, ..self.setup.reading.options() };
        if self.solutions.is_none() {
            options = self.for_answers();
            options.request.role = Role::Pairs;
        } else if self.line_buffered {
            // A record must not wait for the answers to later ones.
            options.largest_chunk = Some(1);
        }
        options.request.keeps_rows = !self.group_by.is_empty();
        options
    }

    /// How to write the original rows, if they are asked for.
    fn rows(&self) -> Result<Option<RowOptions>> {
        let appends = self.format == Some(Append);
        if !appends && self.keep.is_none() {
            return Ok(None);
        }
        Ok(Some(RowOptions {
            claims: self.solutions.is_some().then_some(Claims::Answers),
            is_partial: self.line_buffered,
            added: if appends { MARKS.into() } else { Vec::new() },
            ..self.setup.writing.rows(self.format.filter(|_| !appends), FORMATS)?
        }))
    }

    fn job(&self, format: Option<Format>, rows: Option<RowOptions>) -> Verifying {
        let setup = &self.setup;
        let rules = Rules {
            must_be_unique: self.unique,
            is_strict: self.strict,
            is_own: self.solutions.is_none(),
            counts_cells: !setup.writing.quiet
                || setup.stats.is_some()
                || self.plot.is_some()
                || format.is_some_and(|format| format != Line),
        };
        Verifying {
            rules,
            format,
            router: rows.map(Router::new),
            keeps_right: self.keep.map(|it| it == Keep::Right),
            group_by: self.group_by.clone(),
        }
    }

    /// Stops if the truth was chosen only because the first rows had no predictions.
    fn refuse_late_answers(&self, report: &Report) -> Result<()> {
        let Origin { source, plan, .. } = &*report.origin;
        match report.asides.unread_answers() {
            Some(field) if plan.checks_truth() && self.answer_column.is_none() => bail!(
                "{source}: later rows have answers in {field} too; name the field to score with --answer-column"
            ),
            _ => Ok(()),
        }
    }
}
