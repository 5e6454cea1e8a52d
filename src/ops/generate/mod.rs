//! Reproducible puzzles: number `i` depends only on the seed, the recipe and `i`.

mod board;
mod draft;
#[cfg(test)]
mod tests;

use std::ops::{Range, RangeInclusive};

use crate::puzzle::Puzzle;
use crate::puzzle::random::Random;
use crate::puzzle::symmetry;
use crate::solver::{Found, Query, Step, Tasks};
use draft::Draft;

/// What sort of puzzle to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Kind {
    /// Exactly one solution
    Unique,
    /// Two or more solutions
    Multiple,
    /// No solution, though no two clues clash
    Unsolvable,
    /// Two clues clash
    Clash,
}

impl Kind {
    /// The numbers of clues that can be made in reasonable time. Removing clues at random reaches
    /// 20 about once in 20,000 grids, and 19 about once in two million.
    pub fn reachable_clues(self) -> RangeInclusive<usize> {
        match self {
            Self::Unique => 20..=81,
            Self::Multiple => 0..=77,
            Self::Unsolvable => 21..=77,
            Self::Clash => 2..=81,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub kind: Kind,
    /// Within [`Kind::reachable_clues`]. `None` starts from a minimal puzzle.
    pub clues: Option<usize>,
}

impl Recipe {
    pub const MINIMAL: Self = Self { kind: Kind::Unique, clues: None };
}

/// A run of puzzles being made together, so that their checks fill the lanes.
pub struct Drafts(Vec<Draft>);

impl Drafts {
    pub fn new(recipe: Recipe, seed: u64, numbers: Range<u64>) -> Self {
        Self(numbers.map(|number| Draft::new(recipe, Random::new(seed, number))).collect())
    }

    /// The puzzle of a task that is done.
    pub fn puzzle(&self, task: usize) -> &Puzzle {
        self.0[task].puzzle()
    }

    /// The puzzles, once every task is done.
    pub fn into_puzzles(self) -> impl Iterator<Item = Puzzle> + Send {
        self.0.into_iter().map(|draft| *draft.puzzle())
    }
}

impl Tasks for Drafts {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn query(&self, task: usize) -> Option<Query<'_>> {
        self.0[task].query()
    }

    fn learn(&mut self, task: usize, found: &Found) -> Step {
        self.0[task].learn(found);
        if self.0[task].query().is_some() { Step::AskAgain } else { Step::Done }
    }
}

/// Puzzle `number` of a series that goes round `originals`, each time in a new disguise.
pub fn disguise(originals: &[Puzzle], seed: u64, number: u64) -> Puzzle {
    let original = &originals[(number % originals.len() as u64) as usize];
    symmetry::random_symmetry(original, &mut Random::new(seed, number))
}
