//! The job of `verify`: judges each record's answer.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::pipeline::{Job, Worker};
use super::report::{Report, refuse_marks};
use super::scoring::Score;
use crate::input::{AnswerFile, Chunk, Inputs, Origin};
use crate::ops::ColumnType::{Integer, Text};
use crate::ops::Heading;
use crate::ops::verify::{Difference, Judgement, Reason, Rules};
use crate::output::value::{Value, write_fields};
use crate::output::{Format, OriginalRows, Router};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Claim;
use crate::record::{Batch, Content, FurtherClaim};

pub const COLUMNS: [Heading; 7] = [
    ("line", Integer),
    ("puzzle", Text),
    ("answer", Text),
    ("verdict", Text),
    ("blanks", Integer),
    ("blanks_right", Integer),
    ("blanks_wrong", Integer),
];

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
            let (origin, mut batch) = chunk.parse()?;
            answers.answer(&mut batch, &origin)?;
            Ok(Some(Part::Paired(origin, batch, progress)))
        }
        (Some(chunk), None) => {
            let Origin { source, plan, .. } = &*chunk.origin;
            let description = &plan.description;
            ensure!(
                plan.answers_in.is_some() || plan.has_marks,
                "{source}: found no solution column ({description}); name a file of answers after it, or a field with --answer-column"
            );
            Ok(Some(Part::Own(chunk)))
        }
        (None, Some(file)) => {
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
        }
        (None, None) => Ok(None),
    };
    std::iter::from_fn(move || next().transpose())
}

pub struct Verifying {
    pub rules: Rules,
    pub format: Option<Format>,
    /// Whether to write the original rows of the right records, or of the wrong ones, instead.
    pub keeps_right: Option<bool>,
    pub router: Option<Router>,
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
                number(judgement.blanks_wrong),
            ]
        };
        match self.format {
            _ if self.keeps_right.is_some() => {}
            Some(format) if format.has_named_columns() => {
                format.write_row(out, COLUMNS.map(|(name, _)| name).into_iter().zip(fields()))
            }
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
            Part::Own(chunk) => (chunk.progress, worker.clocks.reading.time(|| chunk.parse())?),
            Part::Paired(origin, batch, progress) => (progress, (origin, batch)),
            Part::End(report) => {
                return worker.emit(Verified { report: Some(report), is_end: true, ..done });
            }
            Part::Extra(extras) => {
                let extra = Judgement { reason: Some(Reason::Extra), ..Judgement::default() };
                for (line, claim) in extras {
                    done.score.count(None, &claim, extra);
                    self.write(&mut done.bytes, line, None, &claim, extra);
                }
                return worker.emit(done);
            }
        };
        refuse_marks(&origin)?;
        let rules = Rules { is_own: self.rules.is_own && origin.plan.checks_truth, ..self.rules };
        let puzzles: Vec<_> = batch.records().map(|(_, puzzle)| puzzle).collect();
        let (samples, others): (Vec<_>, Vec<_>) =
            batch.further_claims.iter().partition(|it| it.field == 0);
        let judge = |rules: Rules, claims: &[&FurtherClaim]| {
            rules.verify(worker.backend, claims.len(), |at| {
                (puzzles[claims[at].record], &claims[at].claim)
            })
        };
        let (judgements, of_samples, of_others) = worker.clocks.solving.time(|| {
            let pair = |at: usize| (puzzles[at], &batch.claims[at]);
            let firsts = rules.verify(worker.backend, batch.claims.len(), pair);
            (firsts, judge(rules, &samples), judge(Rules { counts_cells: false, ..rules }, &others))
        });
        for (other, judgement) in others.iter().zip(of_others) {
            done.score.fields.entry(other.field).or_default().count(judgement.is_right());
        }
        let mut samples = samples.iter().zip(of_samples).peekable();
        // An invalid record is no fault where its answer says so.
        let mut report = Report {
            diagnostics: Vec::new(),
            diagnosed: 0,
            ..Report::new(&origin, &batch, progress)
        };
        if let Some(router) = &self.router {
            done.rows = Some(router.rows(&origin)?.with_header(&batch));
        }
        for (record, (entry, puzzle)) in batch.records().enumerate() {
            let (line, mut has_right_answer) = (batch.line_of(entry), false);
            let further = std::iter::from_fn(|| samples.next_if(|(it, _)| it.record == record));
            let further = further.map(|(sample, judgement)| (&sample.claim, judgement));
            for (claim, judgement) in
                [(&batch.claims[record], judgements[record])].into_iter().chain(further)
            {
                has_right_answer |= judgement.is_right();
                done.score.count(puzzle, claim, judgement);
                self.write(&mut done.bytes, line, puzzle, claim, judgement);
                match (judgement.reason, puzzle, &entry.content) {
                    (Some(_), _, Content::Invalid(cause)) => {
                        report.diagnose(line, || format!("invalid: {cause}"))
                    }
                    (Some(reason), Some(puzzle), _) => report.diagnose(line, || {
                        format!(
                            "{}: {}",
                            reason.name(),
                            Difference::of(worker.backend, puzzle, claim)
                        )
                    }),
                    _ => {}
                }
            }
            done.score.puzzles.count(has_right_answer);
            if let Some(rows) =
                done.rows.as_mut().filter(|_| self.keeps_right == Some(has_right_answer))
            {
                rows.push(&batch, entry, puzzle, batch.claims.get(record))?;
            }
        }
        worker.emit(Verified { report: Some(report), ..done })
    }
}
