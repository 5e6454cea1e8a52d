//! What a climb looks for, and which way is up.

use super::moves::candidates;
use crate::ops::difficulty::Difficulty;
use crate::ops::generate::{FEWEST_CLUES, FEWEST_SAMPLED_CLUES};
use crate::ops::rate::{Measure, Rate, Resistance, resistance};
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
    /// A climb may take hours.
    Record,
    /// No puzzle is known to have it.
    Unknown,
}

/// For a measure, the lowest values that are [`Rarity::Climbed`], `Record` and `Unknown`.
const THRESHOLDS: [(Measure, [u64; 3]); 2] =
    [(Measure::Depth, [2, 3, 4]), (Measure::Se, [92, 100, 120])];

impl Rarity {
    pub fn of(difficulty: &Difficulty) -> Self {
        let passed = |(measure, thresholds): (Measure, [u64; 3])| {
            thresholds.partition_point(|&threshold| threshold <= difficulty.lowest(measure))
        };
        let most = THRESHOLDS.map(passed).into_iter().max().unwrap_or(0);
        [Self::Sampled, Self::Climbed, Self::Record, Self::Unknown][most]
    }
}

/// What a point of height is worth: a clue too many, a candidate, a round of trials that a puzzle
/// lasts, the first round's ruling out nothing, and a doubling of its search.
const CLUE: i32 = 400;
const CANDIDATE: i32 = 5;
const ROUND: i32 = 150;
const SURVIVAL: i32 = 1000;
const DOUBLING: i32 = 400;

/// Puts puzzles of depth 2 above all others.
const SECOND_DEPTH: i32 = 100_000;

/// The effort of working out a puzzle's [`Resistance`] or its search.
const MEASURING: u64 = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Aim {
    pub clues: Option<usize>,
    pub difficulty: Difficulty,
}

/// How a minimal puzzle stands to an aim.
pub struct Standing {
    pub height: i32,
    /// Whether it is worth judging.
    pub may_meet_aim: bool,
    /// The effort of finding this out.
    pub effort: u64,
}

impl Aim {
    pub fn rarity(&self) -> Rarity {
        Rarity::of(&self.difficulty)
    }

    pub fn is_beyond_sampling(&self) -> bool {
        self.clues.is_some_and(|clues| clues < FEWEST_SAMPLED_CLUES)
            || self.rarity() > Rarity::Sampled
    }

    /// The most puzzles that one climb gives. The rarer they are, the fewer relatives each has.
    pub fn haul(&self) -> u64 {
        match self.rarity() {
            _ if self.clues == Some(FEWEST_CLUES) => 1,
            Rarity::Sampled | Rarity::Climbed => 50,
            Rarity::Record | Rarity::Unknown => 10,
        }
    }

    /// The same, with any lower bound that is a [`Rarity::Record`] eased to where climbing starts.
    pub(super) fn short_of_records(&self) -> Self {
        let mut aim = self.clone();
        for (measure, bounds) in &mut aim.difficulty.ranges {
            if let Some((_, [climbed, record, _])) = THRESHOLDS.iter().find(|it| it.0 == *measure)
                && bounds.low >= Some(*record)
            {
                bounds.low = Some(*climbed);
            }
        }
        aim
    }

    /// As [`super::moves::add_moves`] takes it.
    pub(super) fn slack(&self) -> i32 {
        if self.rarity() == Rarity::Record { i32::MAX / 2 } else { -3 }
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
        let (mut puzzle, mut effort) = (*puzzle, 2 * MEASURING);
        let clues = self.clues.unwrap_or(puzzle.clues());
        for cell in SplitMix::new(seed, &puzzle, 1).permutation::<CELLS>().map(usize::from) {
            if puzzle.0[cell] == 0 && puzzle.clues() < clues {
                puzzle.0[cell] = solution.0[cell];
                if self.rarity() > Rarity::Sampled {
                    effort += MEASURING;
                    if resistance(backend, &puzzle, &solution.0).left == 0 {
                        puzzle.0[cell] = 0;
                    }
                }
            }
        }
        let is_met = puzzle.clues() == clues && self.difficulty.admits(backend, &[puzzle])[0];
        (is_met.then_some(puzzle), effort)
    }

    pub(super) fn standing(
        &self,
        backend: Backend,
        puzzle: &Puzzle,
        solution: &Solution,
    ) -> Standing {
        let surplus = self.clues.map_or(0, |clues| puzzle.clues() as i32 - clues as i32);
        let mut standing = if self.rarity() > Rarity::Sampled {
            self.by_trials(resistance(backend, puzzle, &solution.0))
        } else if let least @ 1.. = self.difficulty.lowest(Measure::Search) {
            let rate = Rate { measures: vec![Measure::Search], se_limit: 0 };
            by_search(rate.one(backend, puzzle, &solution.0).search, least)
        } else {
            Standing { height: 0, may_meet_aim: true, effort: 0 }
        };
        let candidates = backend.enter(
            #[inline(always)]
            || candidates(puzzle),
        );
        standing.height -= CLUE * surplus.max(0) + CANDIDATE * candidates;
        standing.may_meet_aim &= surplus <= 0;
        standing
    }

    fn by_trials(&self, resistance: Resistance) -> Standing {
        let Resistance { suspects, survivors, rounds, left, conflicts: _ } = resistance;
        let height = match left {
            0 => ROUND * rounds as i32 + SURVIVAL * survivors as i32 / suspects.max(1) as i32,
            _ => SECOND_DEPTH,
        };
        Standing { height, may_meet_aim: left > 0, effort: MEASURING }
    }
}

fn by_search(search: u64, least: u64) -> Standing {
    // In sixteenths, by whole numbers, since floating logarithms may differ between systems.
    let size = search.clamp(1, least.min(1 << 32));
    let doublings = size.ilog2() as i32 * 16 + ((size << 4) >> size.ilog2()) as i32;
    Standing {
        height: DOUBLING * doublings / 16,
        may_meet_aim: search >= least,
        effort: MEASURING + search,
    }
}
