//! Counts of what a run found.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::report::Report;
use super::spread::Spread;
use crate::ops::{Results, Schema};
use crate::puzzle::claim::Status;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tally {
    pub records: u64,
    pub solved: u64,
    pub multiple: u64,
    pub unsolvable: u64,
    pub invalid: u64,
    pub guesses: u64,
    /// The records that have at least as many solutions as `count`'s limit, or more than that of
    /// `solutions`, or more events than that of `trace`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reached_limit: Option<u64>,
    /// The records whose rating is above `--se-limit`.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub unrated: u64,
    #[serde(default, skip_serializing_if = "Spread::is_empty")]
    pub spread: Spread,
    /// For `split`, the rows in each part.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub parts: BTreeMap<String, u64>,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl Tally {
    /// For a command that has done its work on every sound row.
    pub fn of_rows(report: &Report) -> Self {
        let (records, invalid) = (report.records, report.diagnosed);
        Self { records, invalid, solved: records - invalid, ..Self::default() }
    }

    pub fn sound(&self) -> u64 {
        self.records.saturating_sub(self.invalid)
    }

    /// Counts the results of sound records.
    pub fn count(&mut self, schema: &Schema, results: &Results) {
        let count =
            |wanted| results.status.iter().filter(|&&status| status == wanted).count() as u64;
        let solved = count(Status::Solved);
        self.solved += solved;
        self.unrated += results.unrated;
        self.guesses += results.guesses.iter().sum::<u64>();
        *self.reached_limit.get_or_insert(0) += results.reached_limit;
        if solved < results.status.len() as u64 {
            self.multiple += count(Status::Multiple) + count(Status::TooMany);
            self.unsolvable += count(Status::Unsolvable);
            *self.reached_limit.get_or_insert(0) += count(Status::TooMany) + count(Status::TooLong);
        }
        if schema.has_spread {
            self.spread.count(schema, results);
        }
    }

    /// Saturates, since the counts may come from a file.
    pub fn add(&mut self, other: &Self) {
        self.records = self.records.saturating_add(other.records);
        self.solved = self.solved.saturating_add(other.solved);
        self.multiple = self.multiple.saturating_add(other.multiple);
        self.unsolvable = self.unsolvable.saturating_add(other.unsolvable);
        self.invalid = self.invalid.saturating_add(other.invalid);
        self.guesses = self.guesses.saturating_add(other.guesses);
        self.reached_limit =
            self.reached_limit.map(|it| it.saturating_add(other.reached_limit.unwrap_or(0)));
        self.unrated = self.unrated.saturating_add(other.unrated);
        self.spread.add(&other.spread);
        for (name, &rows) in &other.parts {
            let total = self.parts.entry(name.clone()).or_default();
            *total = total.saturating_add(rows);
        }
    }
}

/// How guesses are spread over the puzzles.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Effort {
    /// Puzzles with 0 guesses, 1, 2 to 3, 4 to 7, and so on.
    pub guess_histogram: Vec<u64>,
    /// The ten with the most guesses, most first.
    pub hardest: Vec<Hard>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Hard {
    /// The file's place among the inputs, from 0.
    pub input: usize,
    /// In a shard's statistics, it counts from the shard's first line in that file.
    pub line: u64,
    pub guesses: u64,
}

const HARDEST_KEPT: usize = 10;

impl Effort {
    #[inline]
    pub fn count(&mut self, input: usize, line: u64, guesses: u64) {
        let puzzle = Hard { input, line, guesses };
        let bucket = (u64::BITS - puzzle.guesses.leading_zeros()) as usize;
        if bucket >= self.guess_histogram.len() {
            self.guess_histogram.resize(bucket + 1, 0);
        }
        self.guess_histogram[bucket] += 1;
        self.rank(puzzle);
    }

    #[inline]
    fn rank(&mut self, puzzle: Hard) {
        if self.hardest.get(HARDEST_KEPT - 1).is_none_or(|last| puzzle.guesses > last.guesses) {
            let place = self.hardest.partition_point(|other| other.guesses >= puzzle.guesses);
            self.hardest.insert(place, puzzle);
            self.hardest.truncate(HARDEST_KEPT);
        }
    }

    /// Adds the effort on later records.
    pub fn add(&mut self, other: &Self) {
        let buckets = self.guess_histogram.len().max(other.guess_histogram.len());
        self.guess_histogram.resize(buckets, 0);
        for (total, &count) in self.guess_histogram.iter_mut().zip(&other.guess_histogram) {
            *total = total.saturating_add(count);
        }
        other.hardest.iter().for_each(|&puzzle| self.rank(puzzle));
    }
}
