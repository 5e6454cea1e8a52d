//! Deals puzzles into parts, so that no two parts share a puzzle or a solution, even in disguise.
//!
//! A puzzle's *form* is what it shares with all that must stay with it. A digest of the form and the
//! seed chooses the part, so no other puzzle has any say. Users' splits rest on both.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::canon::canon;
use super::dedup::{digest, form_of, solutions_of};
use crate::puzzle::{Puzzle, Solution};
use crate::solver::Backend;

/// How far the sum of the shares may be from 1, so that thirds can be written out.
const TOLERANCE: f64 = 1e-5;

/// Why some shares do not make a split.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ShareError {
    /// This share is not above 0.
    #[error("each share must be above 0, not {0}")]
    NotPositive(f64),
    /// The shares have this sum.
    #[error("the shares add up to {}, expected 1", (.0 * 1e6).round() / 1e6)]
    WrongSum(f64),
}

#[derive(Clone, Debug)]
pub struct Split {
    /// The digest at which each part but the first begins.
    cuts: Vec<u64>,
    seed: u64,
}

/// Where a puzzle goes.
#[derive(Clone, Copy)]
pub struct Placement {
    pub part: usize,
    /// The form of its clues, if it has no single solution.
    pub clues: Option<u128>,
}

impl Split {
    pub fn new(shares: &[f64], seed: u64) -> Result<Self, ShareError> {
        if let Some(&share) = shares.iter().find(|share| share.is_nan() || **share <= 0.0) {
            return Err(ShareError::NotPositive(share));
        }
        let sum: f64 = shares.iter().sum();
        if (sum - 1.0).abs() > TOLERANCE {
            return Err(ShareError::WrongSum(sum));
        }
        let cut = |part: usize| (shares[..part].iter().sum::<f64>() * u64::MAX as f64) as u64;
        Ok(Self { cuts: (1..shares.len()).map(cut).collect(), seed })
    }

    pub fn parts(&self) -> usize {
        self.cuts.len() + 1
    }

    /// A puzzle goes by its only solution, or else by the one that is `given` if that is right, or
    /// else by its clues.
    pub fn place(
        &self,
        backend: Backend,
        puzzles: &[Puzzle],
        given: &[Option<&Puzzle>],
    ) -> Vec<Placement> {
        let place = |(puzzle, solution): (&Puzzle, Option<(Puzzle, bool)>)| {
            let is_only = solution.is_some_and(|(_, is_only)| is_only);
            let clues = (!is_only).then(|| digest(&canon(puzzle)));
            let form = solution.map(|(grid, _)| form_of(&Solution(grid.0))).or(clues);
            Placement { part: self.part_of(form.expect("it has one of the two forms")), clues }
        };
        puzzles.iter().zip(solutions_of(backend, puzzles, given)).map(place).collect()
    }

    fn part_of(&self, form: u128) -> usize {
        let digest = xxh3_64_with_seed(&form.to_le_bytes(), self.seed);
        self.cuts.partition_point(|&cut| cut <= digest)
    }
}
