//! Counts of what a run found.

use serde::{Deserialize, Serialize};

use crate::solver::Found;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Tally {
    pub records: u64,
    pub solved: u64,
    pub multiple: u64,
    pub unsolvable: u64,
    pub invalid: u64,
    pub guesses: u64,
}

impl Tally {
    #[inline]
    pub fn count(&mut self, found: &Found) {
        self.records += 1;
        match found.solutions {
            0 => self.unsolvable += 1,
            1 => self.solved += 1,
            _ => self.multiple += 1,
        }
        self.guesses += found.guesses;
    }

    pub fn count_invalid(&mut self) {
        self.records += 1;
        self.invalid += 1;
    }

    /// Saturates, since the counts may come from a file.
    pub fn add(&mut self, other: &Self) {
        self.records = self.records.saturating_add(other.records);
        self.solved = self.solved.saturating_add(other.solved);
        self.multiple = self.multiple.saturating_add(other.multiple);
        self.unsolvable = self.unsolvable.saturating_add(other.unsolvable);
        self.invalid = self.invalid.saturating_add(other.invalid);
        self.guesses = self.guesses.saturating_add(other.guesses);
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
    pub fn count(&mut self, puzzle: Hard) {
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
