//! The job of `verify`: judges each record's answer, and keeps the score.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::pipeline::{Job, Worker};
use super::report::{Report, refuse_marks};
use crate::input::{AnswerFile, Chunk, Inputs, Origin};
use crate::ops::verify::{Difference, Judgement, Reason, Rules};
use crate::output::value::{Value, write_fields, write_object};
use crate::output::{Format, OriginalRows};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Claim;
use crate::record::{Aside, Batch, Content};

pub const COLUMNS: [&str; 6] = ["line", "puzzle", "answer", "verdict", "blanks", "blanks_right"];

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
    let mut next = move || match (puzzles.next().transpose()?, &mut answers) {
        (Some(chunk), Some(answers)) => {
            let progress = chunk.progress;
            let (origin, mut batch) = chunk.parse();
            batch.claims = answers.claims_for(&batch)?;
            Ok(Some(Part::Paired(origin, batch, progress)))
        }
        (Some(chunk), None) => {
            let Origin { source, plan, .. } = &*chunk.origin;
            let description = &plan.description;
            ensure!(
                plan.answers_in.is_some() || plan.has_marks,
                "{source}: found no solution column ({description}); name a file of answers after it"
            );
            Ok(Some(Part::Own(chunk)))
        }
        (None, Some(file)) => {
            let extras = std::iter::from_fn(|| file.next_answer().transpose()).take(4096);
            let extras: Vec<_> =
                extras.map(|extra| extra.map(|it| (it.line, it.claim))).collect::<Result<_>>()?;
            if !extras.is_empty() {
                return Ok(Some(Part::Extra(extras)));
            }
            let (count, first_line) = file.blank_lines;
            let Some(origin) = answers.take().and_then(|file| file.origin) else { return Ok(None) };
            let mut report = Report::empty(&origin);
            report.asides.count(Aside::BlankAnswer, count, first_line);
            Ok(Some(Part::End(report)))
        }
        (None, None) => Ok(None),
    };
    std::iter::from_fn(move || next().transpose())
}

#[derive(Default)]
pub struct Score {
    pub right: u64,
    pub lenient: u64,
    pub reasons: BTreeMap<Reason, u64>,
    /// Over the puzzles that have exactly one solution.
    pub blanks: u64,
    pub blanks_right: u64,
    /// Whether any answer was a grid or a status word, and if not, the first of them.
    pub is_legible: bool,
    pub first_illegible: Option<Box<str>>,
}

impl Score {
    #[inline]
    fn count(&mut self, claim: &Claim, judgement: Judgement) {
        match judgement.reason {
            Some(reason) => *self.reasons.entry(reason).or_default() += 1,
            None => self.right += 1,
        }
        self.lenient += u64::from(judgement.is_lenient);
        self.blanks += judgement.blanks_right.map_or(0, |_| judgement.blanks.into());
        self.blanks_right += judgement.blanks_right.map_or(0, u64::from);
        self.is_legible |= claim.is_legible();
        if let (Claim::Text { shown, .. }, None) = (claim, &self.first_illegible) {
            self.first_illegible = Some(shown.clone());
        }
    }

    pub fn add(&mut self, other: Self) {
        (self.right, self.lenient) = (self.right + other.right, self.lenient + other.lenient);
        (self.blanks, self.blanks_right) =
            (self.blanks + other.blanks, self.blanks_right + other.blanks_right);
        other
            .reasons
            .into_iter()
            .for_each(|(reason, count)| *self.reasons.entry(reason).or_default() += count);
        self.is_legible |= other.is_legible;
        self.first_illegible = self.first_illegible.take().or(other.first_illegible);
    }

    pub fn wrong(&self) -> u64 {
        self.reasons.values().sum()
    }

    pub fn cell_accuracy(&self) -> Option<f64> {
        (self.blanks > 0).then(|| self.blanks_right as f64 / self.blanks as f64)
    }
}

pub struct Verifying {
    pub rules: Rules,
    pub format: Format,
    /// Whether to write the original rows of the right records, or of the wrong ones, instead.
    pub keeps_right: Option<bool>,
}

#[derive(Default)]
pub struct Verified {
    pub report: Option<Report>,
    /// Whether the report is about the answer file.
    pub is_end: bool,
    pub score: Score,
    pub bytes: Vec<u8>,
    pub rows: Option<OriginalRows>,
}

impl Verifying {
    fn write(
        &self,
        out: &mut Vec<u8>,
        line: u64,
        puzzle: Option<&Puzzle>,
        claim: &Claim,
        judgement: Judgement,
    ) {
        let verdict = Value::Word(judgement.reason.map_or("right", Reason::name));
        let fields = || {
            let answer = match claim {
                Claim::Verdict { status, .. } => Value::Word(status.name()),
                _ => claim.grid().into(),
            };
            let number =
                |number: Option<u8>| number.map_or(Value::Null, |it| Value::Number(it.into()));
            let blanks = number(puzzle.map(|_| judgement.blanks));
            [
                Value::Number(line),
                puzzle.into(),
                answer,
                verdict,
                blanks,
                number(judgement.blanks_right),
            ]
        };
        match self.format {
            _ if self.keeps_right.is_some() => {}
            Format::Csv => write_fields(out, b',', fields()),
            Format::Jsonl => write_object(out, COLUMNS.into_iter().zip(fields())),
            _ if judgement.reason.is_some() => {
                write_fields(out, b'\t', [Value::Number(line), verdict])
            }
            _ => {}
        }
    }
}

impl Job for Verifying {
    type Part = Part;
    type Done = Verified;

    fn run(&self, part: Part, worker: &Worker<'_, Verified>) -> Result<()> {
        let mut done = Verified::default();
        let (progress, (origin, batch)) = match part {
            Part::Own(chunk) => (chunk.progress, worker.clocks.reading.time(|| chunk.parse())),
            Part::Paired(origin, batch, progress) => (progress, (origin, batch)),
            Part::End(report) => {
                return worker.emit(Verified { report: Some(report), is_end: true, ..done });
            }
            Part::Extra(extras) => {
                let extra = Judgement { reason: Some(Reason::Extra), ..Judgement::default() };
                for (line, claim) in extras {
                    done.score.count(&claim, extra);
                    self.write(&mut done.bytes, line, None, &claim, extra);
                }
                return worker.emit(done);
            }
        };
        refuse_marks(&origin)?;
        let puzzles: Vec<_> = batch.records().map(|(_, puzzle)| puzzle).collect();
        let (count, pair) = (batch.claims.len(), |at: usize| (puzzles[at], &batch.claims[at]));
        let judgements =
            worker.clocks.solving.time(|| self.rules.verify(worker.backend, count, pair));
        // An invalid record is no fault where its answer says so.
        let mut report = Report {
            diagnostics: Vec::new(),
            diagnosed: 0,
            ..Report::new(&origin, &batch, progress)
        };
        done.rows = self.keeps_right.map(|_| OriginalRows::of(origin.plan.framing, &batch));
        for (((entry, puzzle), claim), judgement) in
            batch.records().zip(&batch.claims).zip(judgements)
        {
            let line = batch.line_of(entry);
            done.score.count(claim, judgement);
            self.write(&mut done.bytes, line, puzzle, claim, judgement);
            match (judgement.reason, puzzle, &entry.content) {
                (Some(_), _, Content::Invalid(cause)) => {
                    report.diagnose(line, || format!("invalid: {cause}"))
                }
                (Some(reason), Some(puzzle), _) => {
                    report.diagnose(line, || {
                        format!(
                            "{}: {}",
                            reason.name(),
                            Difference::of(worker.backend, puzzle, claim)
                        )
                    });
                }
                _ => {}
            }
            if let Some(rows) =
                done.rows.as_mut().filter(|_| self.keeps_right == Some(judgement.reason.is_none()))
            {
                rows.push(&batch, entry, puzzle);
            }
        }
        worker.emit(Verified { report: Some(report), ..done })
    }
}
