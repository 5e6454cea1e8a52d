//! A series of generated puzzles: drawn, climbed to or derived from others, of a chosen difficulty.

use std::collections::BTreeMap;
use std::ops::Range;

use super::climb::{Aim, Climber, Rarity};
use super::difficulty::{Bounds, Difficulty};
use super::generate::{Clues, Design, Kind, OutOfReach, add_clues, disguise};
use super::parallel::aligned;
use crate::puzzle::{CELLS, Puzzle, Solution};
use crate::solver::{Backend, Goal, solve_each};

/// Why a series cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unmet {
    #[error(transparent)]
    Design(#[from] OutOfReach),
    #[error("{0}")]
    Request(&'static str),
}

fn refuse(holds: bool, why: &'static str) -> Result<(), Unmet> {
    if holds { Err(Unmet::Request(why)) } else { Ok(()) }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Series {
    pub design: Design,
    pub difficulty: Difficulty,
    /// Whether to climb even to what could be drawn, and from any given puzzles.
    pub must_climb: bool,
}

impl Series {
    pub fn set_clues(&mut self, Bounds { low, high }: Bounds) {
        let [fewest, most] = [low, high].map(|end| end.map(|end| end.min(1 << 16) as usize));
        self.design.clues = Some(Clues { fewest, most });
    }

    /// Refuses what is known to be out of reach. `has_originals` says that puzzles come from others.
    pub fn check(&self, has_originals: bool) -> Result<(), Unmet> {
        for &(measure, bounds) in &self.difficulty.ranges {
            refuse(bounds.is_empty(), "a range is empty; put its lower end first")?;
            refuse(
                self.difficulty.bounds(measure).is_empty() || self.difficulty.ratings().is_empty(),
                "that difficulty is out of reach: its ranges, level and technique do not overlap",
            )?;
        }
        let is_unique = self.design.kinds == [Kind::Unique];
        refuse(
            !self.difficulty.is_any() && !is_unique,
            "only puzzles with one solution have a difficulty; leave out the other kinds",
        )?;
        let is_plain = is_unique && self.design.pattern.is_none();
        refuse(self.must_climb && !is_plain, "a climb takes no kind or pattern")?;
        refuse(
            has_originals && !is_plain,
            "puzzles that come from others take no kind or pattern",
        )?;
        if has_originals && !self.must_climb { self.check_derived() } else { self.check_new() }
    }

    fn check_new(&self) -> Result<(), Unmet> {
        self.design.check()?;
        let rarity = Rarity::of(&self.difficulty);
        refuse(
            rarity == Rarity::Unknown,
            "that difficulty is out of reach: no puzzle is known beyond depth 3 or se 11.9",
        )?;
        refuse(
            rarity == Rarity::Record && !self.must_climb,
            "that difficulty is out of reach of a short search; ask for a climb, which has no time limit, and best start it from a file of hard puzzles",
        )
    }

    fn check_derived(&self) -> Result<(), Unmet> {
        let Some(Clues { fewest, most }) = self.design.clues else { return Ok(()) };
        refuse(
            !self.difficulty.is_any(),
            "adding clues changes a puzzle's difficulty; add them first, and choose by difficulty in a second run",
        )?;
        refuse(
            fewest.max(most) > Some(CELLS) || fewest > most.or(Some(CELLS)),
            "that range of clues is out of reach; give one within 17..81",
        )
    }

    /// The aim for a puzzle with one solution and so many clues, if it is to be climbed to.
    fn aim(&self, clues: Option<usize>) -> Option<Aim> {
        let aim = Aim { clues, difficulty: self.difficulty.clone() };
        let can_climb = self.design.pattern.is_none() && self.design.kinds.contains(&Kind::Unique);
        (can_climb && (self.must_climb || aim.is_beyond_sampling())).then_some(aim)
    }

    /// If the series climbs, how many consecutive numbers make a *haul*. Those in a haul that have
    /// the same aim come from one climb.
    pub fn haul(&self) -> Option<u64> {
        Some(self.aim(self.design.fewest_clues())?.haul())
    }

    /// The new puzzles with these numbers.
    pub fn make(
        &self,
        climber: Climber<'_>,
        seed: u64,
        numbers: Range<u64>,
    ) -> Result<Vec<Puzzle>, Unmet> {
        let mut climbed = BTreeMap::new();
        if let Some(haul) = self.haul() {
            for part in aligned(numbers.clone(), haul) {
                climbed.extend(self.climb(climber, seed, part.start / haul * haul..part.end)?);
            }
        }
        let keep = |puzzles: &[Puzzle]| self.difficulty.admits(climber.backend, puzzles);
        let others = numbers.clone().filter(|number| !climbed.contains_key(number));
        let keep = (!self.difficulty.is_any()).then_some(&keep as _);
        let mut drawn = self.design.make(climber.backend, seed, others, keep)?.into_iter();
        Ok(numbers.filter_map(|number| climbed.remove(&number).or_else(|| drawn.next())).collect())
    }

    /// The puzzles that are climbed to among the first numbers of a haul, with their numbers.
    fn climb(
        &self,
        climber: Climber<'_>,
        seed: u64,
        numbers: Range<u64>,
    ) -> Result<Vec<(u64, Puzzle)>, OutOfReach> {
        let mut by_clues: BTreeMap<_, Vec<u64>> = BTreeMap::new();
        for number in numbers {
            let recipe = self.design.recipe(number);
            if recipe.kind == Kind::Unique {
                by_clues.entry(recipe.clues).or_default().push(number);
            }
        }
        let mut puzzles = Vec::new();
        for (clues, numbers) in by_clues {
            let Some(aim) = self.aim(clues) else { continue };
            let finds = climber.climb(&aim, seed, numbers[0], numbers.len())?;
            let numbered = numbers.into_iter().zip(finds);
            puzzles.extend(numbered.map(|(number, find)| (number, disguise(&find, seed, number))));
        }
        Ok(puzzles)
    }

    /// Those of the puzzles that others may be derived from.
    pub fn suitable(&self, backend: Backend, puzzles: &[Puzzle]) -> Vec<Puzzle> {
        let mut keeps = vec![true; puzzles.len()];
        if let Some(Clues { most, .. }) = self.design.clues {
            solve_each(backend, Goal::UNIQUE, puzzles, |index, found| {
                keeps[index] =
                    found.solutions == 1 && puzzles[index].clues() <= most.unwrap_or(CELLS);
            });
        } else if !self.difficulty.is_any() {
            keeps = self.difficulty.admits(backend, puzzles);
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
