//! The options of a series, and which recipe each of its puzzles follows.

use std::ops::{Range, RangeInclusive};

use super::draft::{OnMiss, make_each};
use super::reach::OutOfReach;
use super::recipe::{ClueSymmetry, Kind, Recipe};
use super::sieve::{Keep, Sieve};
use crate::puzzle::random::Random;
use crate::puzzle::{CELLS, Puzzle};
use crate::solver::Backend;

/// Drafts made together: enough to keep the lanes full, and few enough to stay in the cache.
const BATCH: usize = 1024;

/// Under this many clues, a kind may have fewer distinct puzzles than a run can ask for.
const SCARCE_BELOW: usize = 12;

/// If this many draws in a row are repeats, few puzzles with that count of clues are left.
const ATTEMPTS_AT_A_COUNT: u64 = 32;

/// A range of clue counts with both ends included. An open end goes as far as sampling
/// reaches or, if the other end lies beyond that, as far as climbing does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clues {
    pub fewest: Option<usize>,
    pub most: Option<usize>,
}

impl Clues {
    pub fn exactly(clues: usize) -> Self {
        Self { fewest: Some(clues), most: Some(clues) }
    }

    fn closed_for(self, kind: Kind, symmetry: Option<ClueSymmetry>) -> RangeInclusive<usize> {
        let sampled = kind.sampled_clues(symmetry);
        let is_sampled = self.most.is_none_or(|most| most >= *sampled.start());
        let reach = if is_sampled { sampled } else { kind.reachable_clues(symmetry) };
        self.fewest.unwrap_or(*reach.start())..=self.most.unwrap_or(*reach.end())
    }
}

/// What a series of puzzles is to be like. The default is minimal puzzles with one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Design {
    /// These take turns.
    pub kinds: Vec<Kind>,
    /// Each kind goes round these counts. Without any, puzzles start from minimal ones.
    pub clues: Option<Clues>,
    pub symmetry: Option<ClueSymmetry>,
}

impl Default for Design {
    fn default() -> Self {
        Self { kinds: vec![Kind::Unique], clues: None, symmetry: None }
    }
}

impl Design {
    /// Refuses what is known to be out of reach, without making anything.
    pub fn check(&self) -> Result<(), OutOfReach> {
        if self.kinds.is_empty() {
            return Err(OutOfReach::NoKind);
        }
        let Some(clues) = self.clues else { return Ok(()) };
        for &kind in &self.kinds {
            let reach = kind.reachable_clues(self.symmetry);
            let (fewest, most) = clues.closed_for(kind, self.symmetry).into_inner();
            if let Some(clues) = [fewest, most].into_iter().find(|end| !reach.contains(end)) {
                let recipe = Recipe { kind, symmetry: self.symmetry, ..Recipe::MINIMAL };
                return Err(OutOfReach::Clues { clues, recipe, reach });
            }
            if fewest > most {
                return Err(OutOfReach::EmptyRange { fewest, most });
            }
        }
        Ok(())
    }

    /// Draws the puzzles with these rising numbers, none of which may need a climb. Each depends
    /// only on the design, `seed`, `keep` and its number.
    pub fn make(
        &self,
        backend: Backend,
        seed: u64,
        numbers: impl Iterator<Item = u64>,
        keep: Option<Keep<'_>>,
    ) -> Result<Vec<Puzzle>, OutOfReach> {
        self.check()?;
        draw(backend, seed, numbers.map(|number| (number, self.recipe(number))), keep)
    }

    /// The recipes of the first numbers, among which is every one that it has.
    pub fn recipes(&self) -> impl Iterator<Item = Recipe> {
        (0..(self.kinds.len() * (CELLS + 1)) as u64).map(|number| self.recipe(number))
    }

    /// The fewest clues of any puzzle with one solution, if a range is given.
    pub fn fewest_clues(&self) -> Option<usize> {
        Some(*self.clues?.closed_for(Kind::Unique, self.symmetry).start())
    }

    /// The kinds start at evenly spaced counts, so that a short series also covers the range.
    pub fn recipe(&self, number: u64) -> Recipe {
        let kinds = self.kinds.len() as u64;
        let (round, turn) = (number / kinds, number % kinds);
        let kind = self.kinds[turn as usize];
        let clues = self.clues.map(|clues| {
            let (fewest, most) = clues.closed_for(kind, self.symmetry).into_inner();
            let counts = (most - fewest + 1) as u64;
            fewest + ((round % counts + turn * counts / kinds) % counts) as usize
        });
        Recipe { kind, clues, symmetry: self.symmetry, stays_easy: false }
    }

    /// A number's recipe once so many of its draws have been repeats. A count of clues that has run
    /// out gives way to the next in the range.
    pub fn recipe_after(&self, number: u64, attempts: u64) -> Recipe {
        let mut recipe = self.recipe(number);
        if let (Some(clues @ ..SCARCE_BELOW), Some(range)) = (recipe.clues, self.clues) {
            let most = *range.closed_for(recipe.kind, self.symmetry).end();
            recipe.clues = Some(most.min(clues + (attempts / ATTEMPTS_AT_A_COUNT) as usize));
        }
        recipe
    }
}

/// Draws a puzzle for each of these rising numbers, by its recipe.
pub fn draw(
    backend: Backend,
    seed: u64,
    wanted: impl Iterator<Item = (u64, Recipe)>,
    keep: Option<Keep<'_>>,
) -> Result<Vec<Puzzle>, OutOfReach> {
    let mut sieve = keep.map(|keep| Sieve::new(backend, seed, keep));
    let (mut puzzles, mut wanted) = (Vec::new(), wanted.peekable());
    while wanted.peek().is_some() {
        let batch = wanted.by_ref().take(BATCH);
        puzzles.extend(match &mut sieve {
            Some(sieve) => sieve.make(batch)?,
            None => make_unfiltered(backend, seed, batch),
        });
    }
    Ok(puzzles)
}

/// Minimal puzzles with this symmetry, which cannot fail.
pub fn minimal_with(
    backend: Backend,
    symmetry: Option<ClueSymmetry>,
    seed: u64,
    numbers: Range<u64>,
) -> Vec<Puzzle> {
    let recipe = Recipe { symmetry, ..Recipe::MINIMAL };
    make_unfiltered(backend, seed, numbers.map(|number| (number, recipe)))
}

/// The puzzles of the default [`Design`].
pub fn minimal(backend: Backend, seed: u64, numbers: Range<u64>) -> Vec<Puzzle> {
    minimal_with(backend, None, seed, numbers)
}

fn make_unfiltered(
    backend: Backend,
    seed: u64,
    wanted: impl Iterator<Item = (u64, Recipe)>,
) -> Vec<Puzzle> {
    let recipes = wanted.map(|(number, recipe)| (recipe, Random::new(seed, number)));
    make_each(backend, recipes, OnMiss::StartOver).into_iter().flatten().collect()
}
