//! A series of generated puzzles: new or derived from others, and of a chosen difficulty.

use std::ops::Range;

use super::generate::{Clues, Design, Kind, OutOfReach, add_clues, disguise};
use super::rate::{Measure, Rate, Rating};
use crate::puzzle::{CELLS, Puzzle, Solution};
use crate::solver::{Backend, Goal, solve_each};

/// The highest rating that is worked out, in tenths. Any above it counts as one more.
const HIGHEST_SE: u64 = 44;

/// A range with both ends included. Either may be open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    pub low: Option<u64>,
    pub high: Option<u64>,
}

impl Bounds {
    /// A rating in tenths, if it is a whole number of them.
    pub fn tenths(rating: f64) -> Option<u64> {
        let tenths = (rating * 10.0).round();
        (tenths >= 0.0 && (tenths - rating * 10.0).abs() < 1e-4).then_some(tenths as u64)
    }

    fn contains(self, value: u64) -> bool {
        self.low.is_none_or(|low| low <= value) && self.high.is_none_or(|high| value <= high)
    }
}

/// Why a series cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unmet {
    #[error(transparent)]
    Design(#[from] OutOfReach),
    #[error("{0}")]
    Request(&'static str),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Series {
    pub design: Design,
    /// The range that each of these measures must lie in. `se` is in tenths.
    pub difficulty: Vec<(Measure, Bounds)>,
}

impl Series {
    pub fn set_clues(&mut self, Bounds { low, high }: Bounds) {
        let [fewest, most] = [low, high].map(|end| end.map(|end| end.min(1 << 16) as usize));
        self.design.clues = Some(Clues { fewest, most });
    }

    /// Refuses what is known to be out of reach. `is_derived` says that puzzles come from others.
    pub fn check(&self, is_derived: bool) -> Result<(), Unmet> {
        let refuse = |holds: bool, why| if holds { Err(Unmet::Request(why)) } else { Ok(()) };
        let is_rated = !self.difficulty.is_empty();
        for &(measure, Bounds { low, high }) in &self.difficulty {
            refuse(
                low.zip(high).is_some_and(|(low, high)| low > high),
                "a range is empty; put its lower end first",
            )?;
            refuse(
                measure == Measure::Se && (low > Some(HIGHEST_SE + 1) || high > Some(HIGHEST_SE)),
                "that se is out of reach: ratings above 4.4 are not told apart; ask for 4.5 and up with no upper end, and narrow it by depth or search",
            )?;
        }
        refuse(
            is_rated && self.design.kinds != [Kind::Unique],
            "only puzzles with one solution have a difficulty; leave out the other kinds",
        )?;
        refuse(
            is_derived && (self.design.kinds != [Kind::Unique] || self.design.pattern.is_some()),
            "puzzles that come from others take no kind or pattern",
        )?;
        let Some(Clues { fewest, most }) = self.design.clues.filter(|_| is_derived) else {
            return if is_derived { Ok(()) } else { Ok(self.design.check()?) };
        };
        refuse(
            is_rated,
            "adding clues changes a puzzle's difficulty; add them first, and choose by difficulty in a second run",
        )?;
        refuse(
            fewest.max(most) > Some(CELLS) || fewest > most.or(Some(CELLS)),
            "that range of clues is out of reach; give one within 17..81",
        )
    }

    fn has_difficulty(&self, backend: Backend, puzzles: &[Puzzle]) -> Vec<bool> {
        let measures: Vec<_> = self.difficulty.iter().map(|&(measure, _)| measure).collect();
        let fits = |rating: Rating| {
            self.difficulty.iter().all(|&(measure, bounds)| {
                bounds.contains(rating.get(measure).unwrap_or(HIGHEST_SE + 1))
            })
        };
        let rate = Rate { measures, se_limit: HIGHEST_SE as u8 };
        rate.each(backend, puzzles).into_iter().map(|it| it.is_ok_and(fits)).collect()
    }

    /// The new puzzles with these numbers.
    pub fn make(
        &self,
        backend: Backend,
        seed: u64,
        numbers: Range<u64>,
    ) -> Result<Vec<Puzzle>, Unmet> {
        let keep = |puzzles: &[Puzzle]| self.has_difficulty(backend, puzzles);
        Ok(self.design.make(
            backend,
            seed,
            numbers,
            (!self.difficulty.is_empty()).then_some(&keep),
        )?)
    }

    /// Those of the puzzles that others may be derived from.
    pub fn suitable(&self, backend: Backend, puzzles: &[Puzzle]) -> Vec<Puzzle> {
        let mut keeps = vec![true; puzzles.len()];
        if let Some(Clues { most, .. }) = self.design.clues {
            solve_each(backend, Goal::UNIQUE, puzzles, |index, found| {
                keeps[index] =
                    found.solutions == 1 && puzzles[index].clues() <= most.unwrap_or(CELLS);
            });
        } else if !self.difficulty.is_empty() {
            keeps = self.has_difficulty(backend, puzzles);
        }
        puzzles.iter().zip(keeps).filter_map(|(puzzle, keep)| keep.then_some(*puzzle)).collect()
    }

    /// The puzzles with these numbers, which go round the [suitable](Self::suitable) `originals`.
    /// Number `first` comes from the first of them.
    pub fn derive(
        &self,
        backend: Backend,
        seed: u64,
        numbers: Range<u64>,
        originals: &[Puzzle],
        first: u64,
    ) -> Vec<Puzzle> {
        let original_of = |number| originals[((number - first) % originals.len() as u64) as usize];
        let originals: Vec<_> = numbers.clone().map(original_of).collect();
        let mut puzzles = originals.clone();
        if let Some(Clues { fewest, most }) = self.design.clues {
            solve_each(backend, Goal::ANY, &originals, |index, found| {
                let (original, number) = (&originals[index], numbers.start + index as u64);
                let fewest = fewest.unwrap_or(0).max(original.clues());
                let extra = number % (most.unwrap_or(CELLS) - fewest + 1) as u64;
                puzzles[index] = add_clues(
                    original,
                    &Solution(found.first),
                    fewest + extra as usize,
                    seed,
                    number,
                );
            });
        }
        puzzles.iter().zip(numbers).map(|(puzzle, number)| disguise(puzzle, seed, number)).collect()
    }
}
