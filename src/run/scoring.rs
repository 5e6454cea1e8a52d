//! What the judgements of `verify` add up to.

use std::collections::BTreeMap;

use crate::ops::verify::{Judgement, Reason, offset_of};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Claim;

/// How many of some answers, or puzzles, are right.
#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct Share {
    pub records: u64,
    pub right: u64,
}

impl Share {
    pub fn count(&mut self, is_right: bool) {
        self.add(Self { records: 1, right: is_right.into() });
    }

    pub fn add(&mut self, other: Self) {
        self.records += other.records;
        self.right += other.right;
    }

    pub fn wrong(self) -> u64 {
        self.records - self.right
    }
}

/// The wrong answers to sound puzzles that are not full grids.
#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct Failures {
    pub no_grid: u64,
    pub unfinished: u64,
    pub false_verdict: u64,
}

#[derive(Default)]
pub struct Score {
    /// The field that is checked, in which each sample counts.
    pub answers: Share,
    /// A puzzle is right if any of its samples is.
    pub puzzles: Share,
    /// The other fields, by their place among those that hold answers.
    pub fields: BTreeMap<usize, Share>,
    /// The right answers that are verdicts in plain words.
    pub lenient: u64,
    pub reasons: BTreeMap<Reason, u64>,
    pub failures: Failures,
    /// The wrong answers that would be right with this added to every value.
    pub offsets: BTreeMap<i8, u64>,
    /// Over the puzzles that have exactly one solution.
    pub blanks: u64,
    pub blanks_right: u64,
}

impl Score {
    #[inline]
    pub fn count(&mut self, puzzle: Option<&Puzzle>, claim: &Claim, judgement: Judgement) {
        self.answers.count(judgement.is_right());
        if let Some(reason) = judgement.reason {
            *self.reasons.entry(reason).or_default() += 1;
            puzzle.into_iter().for_each(|puzzle| self.count_failure(puzzle, claim));
        }
        self.lenient += u64::from(judgement.is_lenient);
        self.blanks += judgement.blanks_right.map_or(0, |_| judgement.blanks.into());
        self.blanks_right += judgement.blanks_right.map_or(0, u64::from);
    }

    fn count_failure(&mut self, puzzle: &Puzzle, claim: &Claim) {
        match claim {
            Claim::Grid(grid) if grid.is_full() => {}
            Claim::Grid(grid) => match offset_of(puzzle, grid) {
                Some(offset) => *self.offsets.entry(offset).or_default() += 1,
                None => self.failures.unfinished += 1,
            },
            Claim::Verdict { .. } | Claim::Improper => self.failures.false_verdict += 1,
            Claim::Text { .. } => self.failures.no_grid += 1,
            Claim::Missing => {}
        }
    }

    pub fn add(&mut self, other: Self) {
        self.answers.add(other.answers);
        self.puzzles.add(other.puzzles);
        other.fields.into_iter().for_each(|(at, it)| self.fields.entry(at).or_default().add(it));
        self.lenient += other.lenient;
        add_counts(&mut self.reasons, other.reasons);
        self.failures.no_grid += other.failures.no_grid;
        self.failures.unfinished += other.failures.unfinished;
        self.failures.false_verdict += other.failures.false_verdict;
        add_counts(&mut self.offsets, other.offsets);
        self.blanks += other.blanks;
        self.blanks_right += other.blanks_right;
    }

    pub fn cell_accuracy(&self) -> Option<f64> {
        (self.blanks > 0).then(|| self.blanks_right as f64 / self.blanks as f64)
    }

    /// Each field's share, given their names with the checked one first.
    pub fn by_field<'a>(&self, names: &'a [String]) -> Vec<(&'a str, Share)> {
        let share = |at| {
            if at == 0 { self.answers } else { self.fields.get(&at).copied().unwrap_or_default() }
        };
        names.iter().enumerate().map(|(at, name)| (&name[..], share(at))).collect()
    }
}

fn add_counts<K: Ord>(counts: &mut BTreeMap<K, u64>, others: BTreeMap<K, u64>) {
    others.into_iter().for_each(|(key, count)| *counts.entry(key).or_default() += count);
}
