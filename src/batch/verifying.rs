//! The job of `verify`: judges what is claimed about each record.

use std::fmt;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::DIAGNOSTICS_SHOWN;
use super::pipeline::Job;
use crate::input::{AnswerFile, Chunk, Claim, Content, Inputs, Layout, Origin, own_solutions};
use crate::puzzle::Puzzle;
use crate::puzzle::check::{keeps_clues, obeys_rules};
use crate::solver::{Found, Goal, Query, Step, Tasks};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Invalid,
    ClueChanged,
    RuleBroken,
    NotUnique,
    WrongVerdict,
    Missing,
    Extra,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Invalid => "invalid",
            Self::ClueChanged => "clue-changed",
            Self::RuleBroken => "rule-broken",
            Self::NotUnique => "not-unique",
            Self::WrongVerdict => "wrong-verdict",
            Self::Missing => "missing",
            Self::Extra => "extra",
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Finding {
    Right,
    Wrong(Reason),
    /// Right if the puzzle's number of solutions, up to two, is marked; else wrong for this reason.
    RightIf([bool; 3], Reason),
}

impl Finding {
    /// Judges as far as is possible without the solver. `puzzle` is `None` for an invalid record.
    #[inline]
    pub fn of(puzzle: Option<&Puzzle>, claim: &Claim, must_be_unique: bool) -> Self {
        let Some(puzzle) = puzzle else {
            return if *claim == Claim::Invalid {
                Self::Right
            } else {
                Self::Wrong(Reason::Invalid)
            };
        };
        let verdict = |allowed| Self::RightIf(allowed, Reason::WrongVerdict);
        match claim {
            Claim::Solution(grid) if !keeps_clues(puzzle, grid) => Self::Wrong(Reason::ClueChanged),
            Claim::Solution(grid) if !obeys_rules(grid) => Self::Wrong(Reason::RuleBroken),
            Claim::Solution(_) if must_be_unique => {
                Self::RightIf([false, true, false], Reason::NotUnique)
            }
            Claim::Solution(_) => Self::Right,
            Claim::Multiple => verdict([false, false, true]),
            Claim::Unsolvable => verdict([true, false, false]),
            Claim::NoUniqueSolution => verdict([true, false, true]),
            Claim::Invalid => Self::Wrong(Reason::WrongVerdict),
            Claim::Damaged => Self::Wrong(Reason::Invalid),
            Claim::Missing => Self::Wrong(Reason::Missing),
        }
    }

    /// The finding once the puzzle's solutions are counted.
    pub fn given(self, solutions: u64) -> Self {
        match self {
            Self::RightIf(allowed, _) if allowed[solutions.min(2) as usize] => Self::Right,
            Self::RightIf(_, reason) => Self::Wrong(reason),
            settled => settled,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Keep {
    /// The rows whose answers are right
    Right,
    /// The rows whose answers are wrong
    Wrong,
}

pub enum Part {
    /// Records, with their claims unless they hold their own.
    Records(Chunk, Option<Vec<Claim>>),
    /// The lines of answers that have no record.
    Extra(Vec<u64>),
}

/// Pairs records with answers. Without an answer file, each record holds its own.
pub fn parts(
    mut puzzles: Inputs,
    mut answers: Option<AnswerFile>,
) -> impl Iterator<Item = Result<Part>> + Send {
    let mut next = move || match (puzzles.next().transpose()?, &mut answers) {
        (Some(mut chunk), Some(answers)) => {
            chunk.parse();
            let claims = answers.claims_for(&chunk)?;
            Ok(Some(Part::Records(chunk, Some(claims))))
        }
        (Some(chunk), None) => {
            ensure!(
                own_solutions(&chunk.origin.layout).is_some(),
                "{}: found no solution column ({}); name a file of answers after it",
                chunk.origin.source,
                chunk.origin.describe(),
            );
            Ok(Some(Part::Records(chunk, None)))
        }
        (None, Some(answers)) => {
            let extras = std::iter::from_fn(|| answers.next_answer().transpose());
            let lines: Vec<_> =
                extras.take(4096).map(|extra| Ok(extra?.0)).collect::<Result<_>>()?;
            Ok((!lines.is_empty()).then_some(Part::Extra(lines)))
        }
        (None, None) => Ok(None),
    };
    std::iter::from_fn(move || next().transpose())
}

pub struct Verifying {
    pub must_be_unique: bool,
    pub keep: Option<Keep>,
}

pub struct Checks {
    part: Part,
    /// One for each entry of the chunk.
    findings: Vec<Finding>,
}

#[derive(Default)]
pub struct Verified {
    pub origin: Option<Arc<Origin>>,
    pub right: u64,
    /// Each wrong record's line and reason.
    pub wrong: Vec<(u64, Reason)>,
    /// For `--keep`: the first header, and the rows after it.
    pub header: Vec<u8>,
    pub rows: Vec<u8>,
    /// The first few invalid records' lines and causes, and how many there are in all.
    pub diagnostics: Vec<(u64, String)>,
    pub invalid: u64,
    pub progress: u64,
}

impl Tasks for Checks {
    fn count(&self) -> usize {
        self.findings.len()
    }

    #[inline]
    fn query(&self, task: usize) -> Option<Query<'_>> {
        let (Part::Records(chunk, _), Finding::RightIf(..)) = (&self.part, self.findings[task])
        else {
            return None;
        };
        chunk.entries[task].content.puzzle().map(|puzzle| Query::new(puzzle, Goal::UNIQUE.limit()))
    }

    fn learn(&mut self, task: usize, found: &Found) -> Step {
        self.findings[task] = self.findings[task].given(found.solutions);
        Step::Done
    }
}

impl Job for Verifying {
    type Part = Part;
    type Tasks = Checks;
    type Done = Verified;

    fn goal(&self) -> Goal {
        Goal::UNIQUE
    }

    fn open(&self, mut part: Part) -> Checks {
        let Part::Records(chunk, claims) = &mut part else {
            return Checks { part, findings: Vec::new() };
        };
        chunk.parse();
        let entries = chunk.entries.iter();
        let findings = match claims.take() {
            Some(claims) => entries
                .zip(&claims)
                .map(|(entry, claim)| {
                    Finding::of(entry.content.puzzle(), claim, self.must_be_unique)
                })
                .collect(),
            None => entries
                .map(|entry| {
                    let claim = Claim::of_record(&chunk.origin.layout, chunk.text_of(entry));
                    Finding::of(entry.content.puzzle(), &claim, self.must_be_unique)
                })
                .collect(),
        };
        Checks { part, findings }
    }

    fn close(&self, Checks { part, findings }: Checks) -> Result<Verified> {
        let mut done = Verified::default();
        let chunk = match part {
            Part::Records(chunk, _) => chunk,
            Part::Extra(lines) => {
                done.wrong.extend(lines.into_iter().map(|line| (line, Reason::Extra)));
                return Ok(done);
            }
        };
        // Grids need something between them, or one with a missing row could not be read again.
        let gap: &[u8] = if matches!(chunk.origin.layout, Layout::Grids(_)) { b"\n" } else { b"" };
        for (entry, finding) in chunk.entries.iter().zip(findings) {
            let original = || [chunk.text_of(entry), chunk.line_end_of(entry), gap].concat();
            match (&entry.content, finding) {
                (Content::Header, _) if done.header.is_empty() => done.header = original(),
                (Content::Header | Content::Note, _) => {}
                (_, Finding::Right) => done.right += 1,
                (_, Finding::Wrong(reason) | Finding::RightIf(_, reason)) => {
                    done.wrong.push((entry.line, reason))
                }
            }
            if let (Content::Invalid(cause), Finding::Wrong(_)) = (&entry.content, finding) {
                done.invalid += 1;
                if done.diagnostics.len() < DIAGNOSTICS_SHOWN {
                    done.diagnostics.push((entry.line, format!("invalid: {cause}")));
                }
            }
            let side = if finding == Finding::Right { Keep::Right } else { Keep::Wrong };
            if self.keep == Some(side) && entry.content.is_record() {
                done.rows.extend_from_slice(&original());
            }
        }
        Ok(Verified { progress: chunk.progress, origin: Some(chunk.origin), ..done })
    }
}
