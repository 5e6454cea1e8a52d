//! What a climb looks for.

use super::effort;
use crate::logic::Level;
use crate::logic::Technique::{self, DynamicChainsPlus, NestedChains};
use crate::ops::difficulty::{Bounds, Difficulty};
use crate::ops::generate::{ClueSymmetry, FEWEST_CLUES, FEWEST_SAMPLED_CLUES};
use crate::ops::rate::{Measure, resistance};
use crate::puzzle::random::SplitMix;
use crate::puzzle::{CELLS, Puzzle, Solution};
use crate::solver::Backend;

/// How hard a difficulty is to come by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rarity {
    /// Random puzzles may have it.
    Sampled,
    /// A climb takes seconds.
    Climbed,
    /// A climb may take hours, or never get there.
    Record,
    /// No puzzle is known to have it.
    Unknown,
}

/// For a measure, the lowest values that are [`Rarity::Climbed`], `Record` and `Unknown`.
const THRESHOLDS: [(Measure, [u64; 3]); 2] =
    [(Measure::Depth, [2, 3, 4]), (Measure::Se, [92, 101, 120])];

impl Rarity {
    pub fn of(difficulty: &Difficulty) -> Self {
        let passed = |(measure, thresholds): (Measure, [u64; 3])| {
            thresholds.partition_point(|&threshold| threshold <= difficulty.lowest(measure))
        };
        let most = THRESHOLDS.map(passed).into_iter().max().unwrap_or(0);
        let by_measures = [Self::Sampled, Self::Climbed, Self::Record, Self::Unknown][most];
        by_measures.max(Self::of_techniques(difficulty))
    }

    /// That of the commonest technique which the difficulty allows.
    fn of_techniques(difficulty: &Difficulty) -> Self {
        match difficulty.techniques().map(Technique::base_rating).min() {
            Some(rating) if rating >= NestedChains.base_rating() => Self::Record,
            Some(rating) if rating >= DynamicChainsPlus.base_rating() => Self::Climbed,
            _ => Self::Sampled,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Aim {
    pub clues: Option<usize>,
    /// Only without a count of clues.
    pub symmetry: Option<ClueSymmetry>,
    pub difficulty: Difficulty,
}

impl Aim {
    pub fn rarity(&self) -> Rarity {
        Rarity::of(&self.difficulty)
    }

    /// The fewest clues that can be drawn come too slowly to choose a difficulty among them.
    pub fn is_beyond_sampling(&self) -> bool {
        let fewest = FEWEST_SAMPLED_CLUES + usize::from(!self.difficulty.is_any());
        self.clues.is_some_and(|clues| clues < fewest)
            || self.rarity() > Rarity::Sampled
            || self.is_just_extreme()
    }

    /// Whether any minimal puzzle from about the start of the extreme level will do. Sampling finds
    /// those too, but a climb is far quicker, and its ratings are more varied.
    pub(super) fn is_just_extreme(&self) -> bool {
        let Difficulty { ranges } = &self.difficulty;
        let Bounds { low, high } = self.difficulty.ratings();
        self.clues.is_none()
            && ranges.iter().all(|&(measure, _)| measure == Measure::Se)
            && low >= Some(u64::from(*Level::Extreme.ratings().start()))
            && high.is_none()
            && self.rarity() == Rarity::Sampled
    }

    /// The most puzzles that one climb gives. The rarer they are, the fewer relatives each has.
    pub fn climb_size(&self) -> u64 {
        if self.clues == Some(FEWEST_CLUES) || self.rarity() >= Rarity::Record { 1 } else { 50 }
    }

    /// The same, with any lower bound that is a [`Rarity::Record`] eased to just below those.
    pub(super) fn short_of_records(&self) -> Self {
        let mut aim = self.clone();
        if Rarity::of_techniques(&aim.difficulty) == Rarity::Record {
            aim.difficulty.ranges.retain(|&(measure, _)| measure != Measure::Technique);
            aim.difficulty.add_technique(DynamicChainsPlus);
        }
        for (measure, bounds) in &mut aim.difficulty.ranges {
            if let Some((_, [_, record, _])) = THRESHOLDS.iter().find(|it| it.0 == *measure)
                && bounds.low >= Some(*record)
            {
                bounds.low = Some(record - 1);
            }
        }
        aim
    }

    /// Adds any clues that a puzzle lacks, and returns it if it then meets the aim, with the effort
    /// of that. Depth 2 is soon lost, so a clue that would lose it is passed over.
    pub(super) fn finish(
        &self,
        backend: Backend,
        puzzle: &Puzzle,
        solution: &Solution,
        seed: u64,
    ) -> (Option<Puzzle>, u64) {
        let is_deep = |puzzle: &Puzzle| resistance(backend, puzzle, &solution.0).left > 0;
        let must_stay_deep = self.rarity() > Rarity::Sampled && is_deep(puzzle);
        let mut puzzle = *puzzle;
        let mut effort = effort::TRIALS + effort::of_rating(self.difficulty.lowest(Measure::Se));
        let clues = self.clues.unwrap_or(puzzle.clues());
        for cell in SplitMix::new(seed, &puzzle, 1).permutation::<CELLS>().map(usize::from) {
            if puzzle.0[cell] == 0 && puzzle.clues() < clues {
                puzzle.0[cell] = solution.0[cell];
                if must_stay_deep {
                    effort += effort::TRIALS;
                    if !is_deep(&puzzle) {
                        puzzle.0[cell] = 0;
                    }
                }
            }
        }
        let is_met = puzzle.clues() == clues && self.difficulty.admits(backend, &[puzzle])[0];
        (is_met.then_some(puzzle), effort)
    }
}
