//! Which way is up: how near a minimal puzzle is to an aim.
//!
//! Every puzzle gets a *height* from measures that take microseconds. A high rating takes
//! milliseconds, so a puzzle is rated only when its turn has come, and its neighbours inherit the
//! result.

use super::aim::{Aim, Rarity};
use super::effort;
use super::moves::candidates;
use crate::ops::difficulty::Bounds;
use crate::ops::rate::{Measure, Rate, Rating, Resistance, resistance};
use crate::puzzle::random::Random;
use crate::puzzle::{Puzzle, Solution};
use crate::solver::Backend;

// What each feature adds to a puzzle's height.

/// A clue more than the aim has.
const CLUE: i32 = -400;
/// A candidate. With fewer, a puzzle has more neighbours.
const CANDIDATE: i32 = -5;
/// Two clues that share both a box and a line. The hardest puzzles have few such pairs.
const CROWDED_PAIR: i32 = -200;
/// A round of trials that a puzzle of depth 1 lasts.
const ROUND: i32 = 150;
/// A first round that rules out nothing. One that rules out some earns its share.
const SURVIVAL: i32 = 1000;
/// A level of depth beyond the first, which outweighs all else.
const DEPTH: i32 = 100_000;
/// A false candidate that outlasts every round.
const SURVIVOR: i32 = 8;
/// A doubling of its search.
const DOUBLING: i32 = 400;
/// A tenth of a rating, in the puzzle that it is a neighbour of.
const TENTH: i32 = 100;

// For the aim of any extreme puzzle.

/// About two in three of the puzzles that hold out this well are extreme.
const LIKELY_EXTREME: i32 = 1200;
/// Holding out better gains nothing, since harder puzzles are only slower to rate.
const PLATEAU: i32 = 1500;
/// A climb drifts towards few clues, which would give the level away. So it draws one of the counts
/// that random minimal puzzles have, and each clue short of that counts against a puzzle.
const USUAL_CLUES: [usize; 4] = [24, 24, 25, 26];
const MISSING_CLUE: i32 = -600;

/// A puzzle of depth 1 hardly ever rates higher.
const HIGHEST_AT_DEPTH_ONE: u64 = 93;

/// What counts besides the clues.
#[derive(Clone, Copy)]
enum Incline {
    Nothing,
    /// The size of the search, up to this.
    Search(u64),
    /// Holding out against trials, up to this depth.
    Depth(u64),
    /// Holding out against trials about as well as an extreme puzzle does, with about so many clues.
    Extreme(usize),
    /// Holding out up to depth 2, and the rating, which is worked out up to `limit`.
    Rating {
        wanted: Bounds,
        limit: u8,
    },
}

pub struct Slope {
    backend: Backend,
    clues: Option<usize>,
    incline: Incline,
}

pub struct Standing {
    pub height: i32,
    /// Whether the puzzle is worth judging by the aim now.
    pub may_meet_aim: bool,
    /// The effort of finding this out.
    pub effort: u64,
}

impl Slope {
    pub fn towards(aim: &Aim, backend: Backend, random: &mut Random) -> Self {
        let difficulty = &aim.difficulty;
        let [search, depth] = [Measure::Search, Measure::Depth].map(|it| difficulty.lowest(it));
        let wanted = difficulty.ratings();
        let incline = match aim.rarity() {
            _ if aim.is_just_extreme() => {
                Incline::Extreme(USUAL_CLUES[random.below(USUAL_CLUES.len())])
            }
            Rarity::Sampled if search == 0 => Incline::Nothing,
            Rarity::Sampled => Incline::Search(search),
            _ if depth > 2 || wanted == Bounds::default() => Incline::Depth(depth),
            _ => Incline::Rating { wanted, limit: difficulty.se_limit() },
        };
        Self { backend, clues: aim.clues, incline }
    }

    pub fn standing(&self, puzzle: &Puzzle, solution: &Solution) -> Standing {
        let mut standing = match self.incline {
            Incline::Nothing => Standing { height: 0, may_meet_aim: true, effort: 0 },
            Incline::Search(wanted) => self.by_search(puzzle, solution, wanted),
            Incline::Depth(wanted) => self.by_trials(puzzle, solution, wanted),
            Incline::Extreme(clues) => self.by_resistance(puzzle, solution, clues),
            Incline::Rating { .. } => {
                Standing { may_meet_aim: false, ..self.by_trials(puzzle, solution, 2) }
            }
        };
        let candidates = self.backend.enter(
            #[inline(always)]
            || candidates(puzzle),
        );
        standing.height += CLUE * self.surplus(puzzle) + CANDIDATE * candidates;
        standing.may_meet_aim &= self.surplus(puzzle) == 0;
        standing
    }

    /// The standing of a puzzle whose turn has come, if its rating counts and may be near the aim.
    /// Its neighbours inherit the height. If it rates too high they are likely to, and get none.
    pub fn by_rating(&self, puzzle: &Puzzle, solution: &Solution) -> Option<Standing> {
        let Incline::Rating { wanted, limit } = self.incline else { return None };
        if wanted.low > Some(HIGHEST_AT_DEPTH_ONE)
            && resistance(self.backend, puzzle, &solution.0).left == 0
        {
            return None;
        }
        let rating = self.rate(Measure::Se, limit, puzzle, solution).se.unwrap_or(limit + 1);
        let is_too_high = wanted.high.is_some_and(|high| u64::from(rating) > high);
        Some(Standing {
            height: if is_too_high { 0 } else { TENTH * i32::from(rating) },
            may_meet_aim: wanted.contains(rating.into()) && self.surplus(puzzle) == 0,
            effort: effort::of_rating(rating.into()),
        })
    }

    fn by_trials(&self, puzzle: &Puzzle, solution: &Solution, wanted: u64) -> Standing {
        let resistance = resistance(self.backend, puzzle, &solution.0);
        let (depth, effort) = match resistance.left {
            0 => (1, effort::TRIALS),
            _ if wanted <= 2 => (2, effort::TRIALS),
            _ => {
                let depth = self.rate(Measure::Depth, 0, puzzle, solution).depth;
                (depth.expect("it was asked for"), effort::NESTED_TRIALS)
            }
        };
        let height = match depth {
            1 => held_out(resistance),
            _ => DEPTH * i32::from(depth - 1) + SURVIVOR * resistance.left as i32,
        };
        Standing {
            height: height + CROWDED_PAIR * crowded_pairs(puzzle),
            may_meet_aim: u64::from(depth) >= wanted,
            effort,
        }
    }

    fn by_resistance(&self, puzzle: &Puzzle, solution: &Solution, clues: usize) -> Standing {
        let resistance = resistance(self.backend, puzzle, &solution.0);
        let height = if resistance.left > 0 { PLATEAU } else { held_out(resistance).min(PLATEAU) };
        let missing_clues = clues.saturating_sub(puzzle.clues()) as i32;
        Standing {
            height: height
                + CROWDED_PAIR * 3 / 4 * crowded_pairs(puzzle)
                + MISSING_CLUE * missing_clues,
            may_meet_aim: height >= LIKELY_EXTREME,
            effort: effort::TRIALS,
        }
    }

    fn by_search(&self, puzzle: &Puzzle, solution: &Solution, wanted: u64) -> Standing {
        let search =
            self.rate(Measure::Search, 0, puzzle, solution).search.expect("it was asked for");
        // In sixteenths, by whole numbers, since floating logarithms may differ between systems.
        let size = search.clamp(1, wanted.min(1 << 32));
        let doublings = size.ilog2() as i32 * 16 + ((size << 4) >> size.ilog2()) as i32;
        Standing {
            height: DOUBLING * doublings / 16,
            may_meet_aim: search >= wanted,
            effort: effort::TRIALS + search,
        }
    }

    fn rate(&self, measure: Measure, se_limit: u8, puzzle: &Puzzle, solution: &Solution) -> Rating {
        Rate { measures: vec![measure], se_limit }.one(self.backend, puzzle, &solution.0)
    }

    fn surplus(&self, puzzle: &Puzzle) -> i32 {
        self.clues.map_or(0, |clues| puzzle.clues().saturating_sub(clues) as i32)
    }
}

/// The height of a puzzle of depth 1, for how long it lasts against trials.
fn held_out(Resistance { suspects, survivors, rounds, .. }: Resistance) -> i32 {
    ROUND * rounds as i32 + SURVIVAL * survivors as i32 / suspects.max(1) as i32
}

fn crowded_pairs(puzzle: &Puzzle) -> i32 {
    let pairs = |first: usize, step: usize| {
        let clues = (0..3).filter(|place| puzzle.0[first + place * step] != 0).count() as i32;
        clues * (clues - 1) / 2
    };
    (0..27).map(|triad| pairs(triad * 3, 1) + pairs(triad / 9 * 27 + triad % 9, 9)).sum()
}
