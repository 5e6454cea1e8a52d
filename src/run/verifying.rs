//! The job of `verify`: judges each record's answer.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::grouping::{Group, Groups, labels};
use super::pipeline::{Job, Worker};
use super::report::{Report, refuse_marks};
use super::scoring::Score;
use crate::input::{AnswerFile, Chunk, Inputs, Origin};
use crate::ops::ColumnType::{Integer, Text};
use crate::ops::Heading;
use crate::ops::verify::{Difference, Judgement, Reason, Rules};
use crate::output::value::{Value, write_fields};
use crate::output::{Format, OriginalRows, Router, Row};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Claim;
use crate::record::{Batch, Content, Entry, FurtherClaim};
use crate::solver::Backend;

/// The marks of an answer, which `append` adds to its row.
pub const MARKS: [Heading; 4] =
    [("verdict", Text), ("blanks", Integer), ("blanks_right", Integer), ("blanks_wrong", Integer)];

/// The columns of a table of all answers.
pub const COLUMNS: [Heading; 7] =
    [("line", Integer), ("puzzle", Text), ("answer", Text), MARKS[0], MARKS[1], MARKS[2], MARKS[3]];

pub enum Part {
    /// Records that hold their own answers.
    Own(Chunk),
    /// Records with their claims, and their share of the progress.
    Paired(Arc<Origin>, Batch, u64),
    /// Answers that have no record, with their lines.
    Extra(Vec<(u64, Claim)>),
    /// What there is to say about the answer file, once it has been read.
    End(Report),
}

/// Pairs records with answers. Without an answer file, each record holds its own.
pub fn parts(
    mut puzzles: Inputs,
    mut answers: Option<AnswerFile>,
) -> impl Iterator<Item = Result<Part>> + Send {
    let mut next = move || {
        let Some(file) = &mut answers else {
            return puzzles.next().map(|chunk| own_part(chunk?)).transpose();
        };
        if let Some((origin, batch, progress)) = file.next_batch(&mut puzzles)? {
            return Ok(Some(Part::Paired(origin, batch, progress)));
        }
        let extras = std::iter::from_fn(|| file.next_answer().transpose()).take(4096);
        let extras: Vec<_> = extras
            .map(|extra| extra.map(|it| (it.line, it.claims.first)))
            .collect::<Result<_>>()?;
        if !extras.is_empty() {
            return Ok(Some(Part::Extra(extras)));
        }
        let asides = std::mem::take(&mut file.asides);
        let origin = answers.take().and_then(|file| file.origin);
        Ok(origin.map(|origin| Part::End(Report { asides, ..Report::empty(&origin) })))
    };
    std::iter::from_fn(move || next().transpose())
}

fn own_part(chunk: Chunk) -> Result<Part> {
    let Origin { source, plan, .. } = &*chunk.origin;
    let description = &plan.description;
    ensure!(
        plan.answers_in().is_some() || plan.has_marks(),
        "{source}: found no solution column ({description}); name a file of answers after it, or a field with --answer-column"
    );
    Ok(Part::Own(chunk))
}

pub struct Verifying {
    pub rules: Rules,
    pub format: Option<Format>,
    /// For original rows, which are written in place of the results.
    pub router: Option<Router>,
    /// Whether to write only the rows of the right records, or of the wrong ones.
    pub keeps_right: Option<bool>,
    pub group_by: Vec<String>,
}

#[derive(Default)]
pub struct Verified {
    pub report: Option<Report>,
    /// Whether the report is about the answer file.
    pub is_end: bool,
    pub score: Score,
    /// For each field of `group_by`.
    pub groups: Vec<Groups>,
    pub bytes: Vec<u8>,
    pub rows: Option<OriginalRows>,
}

/// An answer, and what it was found to be.
type Marked<'a> = (&'a Claim, Judgement);

/// The values of [`MARKS`].
fn marks(puzzle: Option<&Puzzle>, judgement: Judgement) -> [Value<'static>; 4] {
    let number = |number: Option<u8>| number.map_or(Value::Null, |it| Value::Number(it.into()));
    [
        Value::Word(judgement.reason.map_or("right", Reason::name)),
        number(puzzle.map(|_| judgement.blanks)),
        number(judgement.blanks_right),
        number(judgement.blanks_wrong),
    ]
}

impl Verifying {
    fn write(&self, out: &mut Vec<u8>, line: u64, puzzle: Option<&Puzzle>, marked: Marked<'_>) {
        let (claim, judgement) = marked;
        match (self.format, judgement.reason) {
            _ if self.router.is_some() => {}
            (Some(format), _) if format.has_named_columns() => {
                let answer = match claim {
                    Claim::Verdict { status, .. } => Value::Word(status.name()),
                    _ => claim.grid().into(),
                };
                let values = [Value::Number(line), puzzle.into(), answer].into_iter();
                let names = COLUMNS.iter().map(|(name, _)| *name);
                format.write_row(out, names.zip(values.chain(marks(puzzle, judgement))))
            }
            (_, Some(reason)) => {
                write_fields(out, b'\t', [Value::Number(line), Value::Word(reason.name())])
            }
            _ => {}
        }
    }

    /// Writes a record's row once or, with its marks, once for each answer.
    fn write_row(
        &self,
        rows: &mut OriginalRows,
        (batch, entry, puzzle): (&Batch, &Entry, Option<&Puzzle>),
        answers: &[Marked<'_>],
    ) -> Result<()> {
        let first = answers[0].0;
        if self.format != Some(Format::Append) {
            return rows.push(batch, entry, puzzle, Some(first));
        }
        answers.iter().try_for_each(|&(_, judgement)| {
            let (text, results) = (batch.text_of(entry), Ok(&marks(puzzle, judgement)[..]));
            let row = Row { text, puzzle: puzzle.into(), solution: first.grid(), results };
            rows.push_row(batch, entry, row)
        })
    }

    /// Judges each record's first answer, and the further samples with the places of their records.
    /// The answers in other fields only add to the score.
    fn judge<'a>(
        &self,
        backend: Backend,
        (origin, batch): (&Origin, &'a Batch),
        score: &mut Score,
    ) -> (Vec<Judgement>, Vec<(usize, Marked<'a>)>) {
        let rules = Rules { is_own: self.rules.is_own && origin.plan.checks_truth(), ..self.rules };
        let puzzles: Vec<_> = batch.records().map(|(_, puzzle)| puzzle).collect();
        let (samples, others): (Vec<_>, Vec<_>) =
            batch.further_claims.iter().partition(|it| it.field == 0);
        let judge = |rules: Rules, claims: &[&FurtherClaim]| {
            rules
                .verify(backend, claims.len(), |at| (puzzles[claims[at].record], &claims[at].claim))
        };
        let of_others = judge(Rules { counts_cells: false, ..rules }, &others);
        for (other, judgement) in others.iter().zip(of_others) {
            score.fields.entry(other.field).or_default().count(judgement.is_right());
        }
        let firsts =
            rules.verify(backend, batch.claims.len(), |at| (puzzles[at], &batch.claims[at]));
        let samples = samples.iter().zip(judge(rules, &samples));
        (firsts, samples.map(|(it, judgement)| (it.record, (&it.claim, judgement))).collect())
    }

    fn mark(
        &self,
        (origin, batch): (&Arc<Origin>, &Batch),
        progress: u64,
        worker: &Worker<'_, Verified>,
    ) -> Result<Verified> {
        refuse_marks(origin)?;
        let (mut done, backend, clock) =
            (Verified::default(), worker.backend, &worker.clocks.solving);
        let mut labels = clock.time(|| labels(&self.group_by, backend, origin, batch))?;
        let (firsts, samples) =
            clock.time(|| self.judge(backend, (origin, batch), &mut done.score));
        // An invalid record is no fault where its answer says so.
        let mut report = Report {
            diagnostics: Vec::new(),
            diagnosed: 0,
            ..Report::new(origin, batch, progress)
        };
        done.groups = vec![Groups::default(); labels.len()];
        if let Some(router) = &self.router {
            done.rows = Some(router.rows(origin)?.with_header(batch));
        }
        let (mut samples, mut answers) = (samples.into_iter().peekable(), Vec::new());
        for (record, (entry, puzzle)) in batch.records().enumerate() {
            answers.clear();
            answers.push((&batch.claims[record], firsts[record]));
            while let Some((_, marked)) = samples.next_if(|(owner, _)| *owner == record) {
                answers.push(marked);
            }
            let line = batch.line_of(entry);
            for &(claim, judgement) in &answers {
                done.score.count(puzzle, claim, judgement);
                self.write(&mut done.bytes, line, puzzle, (claim, judgement));
                match (judgement.reason, puzzle, &entry.content) {
                    (Some(_), _, Content::Invalid(cause)) => {
                        report.diagnose(line, || format!("invalid: {cause}"))
                    }
                    (Some(reason), Some(puzzle), _) => report.diagnose(line, || {
                        format!("{}: {}", reason.name(), Difference::of(backend, puzzle, claim))
                    }),
                    _ => {}
                }
            }
            let has_right_answer = answers.iter().any(|(_, judgement)| judgement.is_right());
            done.score.puzzles.count(has_right_answer);
            for (groups, labels) in done.groups.iter_mut().zip(&mut labels) {
                groups.count(labels[record].take(), Group::of(answers.iter().map(|it| it.1)));
            }
            let is_kept = self.keeps_right.is_none_or(|right| right == has_right_answer);
            if let Some(rows) = done.rows.as_mut().filter(|_| is_kept) {
                self.write_row(rows, (batch, entry, puzzle), &answers)?;
            }
        }
        Ok(Verified { report: Some(report), ..done })
    }

    fn mark_extras(&self, extras: &[(u64, Claim)]) -> Verified {
        let mut done = Verified::default();
        let extra = Judgement { reason: Some(Reason::Extra), ..Judgement::default() };
        for (line, claim) in extras {
            done.score.count(None, claim, extra);
            self.write(&mut done.bytes, *line, None, (claim, extra));
        }
        done
    }
}

impl Job for Verifying {
    type Part = Part;
    type Done = Verified;

    fn run(&self, part: Part, worker: &Worker<'_, Verified>) -> Result<()> {
        worker.emit(match part {
            Part::Own(chunk) => {
                let progress = chunk.progress;
                let (origin, batch) = worker.clocks.reading.time(|| chunk.parse())?;
                self.mark((&origin, &batch), progress, worker)?
            }
            Part::Paired(origin, batch, progress) => {
                self.mark((&origin, &batch), progress, worker)?
            }
            Part::Extra(extras) => self.mark_extras(&extras),
            Part::End(report) => {
                Verified { report: Some(report), is_end: true, ..Verified::default() }
            }
        })
    }
}
