//! A series of generated puzzles: drawn, climbed to or derived from others, of a chosen difficulty.

use std::fmt::Write;
use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::climb::{Aim, Rarity};
use super::difficulty::{Bounds, Difficulty};
use super::distinct::References;
use super::generate::{Clues, Design, FEWEST_CLUES, Kind, OutOfReach, Recipe, add_clues, disguise};
use super::rate::Measure;
use crate::puzzle::{CELLS, Puzzle, Solution};
use crate::solver::{Backend, Goal, solve_each};

/// How many solutions, up to symmetry, the 49,158 known puzzles of 17 clues have.
const SPARSEST_SOLUTIONS: usize = 46_301;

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

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub design: Design,
    /// These take turns, and each goes round the design's recipes.
    pub difficulties: Vec<Difficulty>,
    /// Whether to climb even to what could be drawn, and from any given puzzles.
    pub must_climb: bool,
    pub references: References,
}

impl Default for Series {
    fn default() -> Self {
        Self {
            design: Design::default(),
            difficulties: vec![Difficulty::default()],
            must_climb: false,
            references: References::default(),
        }
    }
}

impl Series {
    /// Narrows each difficulty by each of these choices in turn.
    pub fn take_turns<T: Copy>(&mut self, choices: &[T], narrow: impl Fn(&mut Difficulty, T)) {
        let mut narrowed = Vec::new();
        for difficulty in &self.difficulties {
            for &choice in choices {
                let mut difficulty = difficulty.clone();
                narrow(&mut difficulty, choice);
                narrowed.push(difficulty);
            }
        }
        self.difficulties = narrowed;
    }

    /// Keeps only puzzles with a measure in this range.
    pub fn add_range(&mut self, measure: Measure, bounds: Bounds) {
        self.difficulties.iter_mut().for_each(|it| it.ranges.push((measure, bounds)));
    }

    fn has_difficulty(&self) -> bool {
        self.difficulties.iter().any(|difficulty| !difficulty.is_any())
    }

    /// The place of a number's difficulty.
    pub fn turn(&self, number: u64) -> usize {
        (number % self.difficulties.len() as u64) as usize
    }

    /// A number's recipe once so many of its draws have been repeats.
    pub fn recipe(&self, number: u64, attempts: u64) -> Recipe {
        let recipe = self.design.recipe_after(number / self.difficulties.len() as u64, attempts);
        Recipe { stays_easy: self.difficulties[self.turn(number)].is_easy(), ..recipe }
    }

    pub fn set_clues(&mut self, Bounds { low, high }: Bounds) {
        let [fewest, most] = [low, high].map(|end| end.map(|end| end.min(1 << 16) as usize));
        self.design.clues = Some(Clues { fewest, most });
    }

    /// A seed with the options mixed in, so that sets with other options share nothing. With no
    /// option it stays as it is. References only leave puzzles out, and do not count.
    pub fn own_seed(&self, seed: u64) -> u64 {
        let options = self.options_in_words();
        if options.is_empty() { seed } else { xxh3_64_with_seed(options.as_bytes(), seed) }
    }

    /// Seeds rest on every letter of it.
    fn options_in_words(&self) -> String {
        let Design { kinds, clues, symmetry } = &self.design;
        let mut words = String::new();
        if *kinds != [Kind::Unique] {
            words.extend(kinds.iter().flat_map(|kind| [kind.name(), ";"]));
        }
        words.extend(symmetry.iter().flat_map(|symmetry| [symmetry.name(), ";"]));
        words += if self.must_climb { "climb;" } else { "" };
        let mut add_range = |name: &str, ends: [Option<u64>; 2]| {
            let [low, high] = ends.map(|end| end.map(|end| end.to_string()).unwrap_or_default());
            write!(words, "{name} {low}..{high};").expect("a string takes any text");
        };
        if let Some(Clues { fewest, most }) = *clues {
            add_range("spread", [fewest, most].map(|end| end.map(|end| end as u64)));
        }
        for difficulty in &self.difficulties {
            for measure in Measure::ALL {
                if difficulty.ranges.iter().any(|&(other, _)| other == measure) {
                    let Bounds { low, high } = difficulty.bounds(measure);
                    add_range(measure.name(), [low, high]);
                }
            }
        }
        words
    }

    /// Refuses what is known to be out of reach. `has_originals` says that puzzles come from others.
    pub fn check(&self, has_originals: bool) -> Result<(), Unmet> {
        refuse(self.difficulties.is_empty(), "a list is empty; name a level or a technique")?;
        for difficulty in &self.difficulties {
            for &(measure, bounds) in &difficulty.ranges {
                refuse(bounds.is_empty(), "a range is empty; put its lower end first")?;
                refuse(
                    difficulty.bounds(measure).is_empty() || difficulty.ratings().is_empty(),
                    "that difficulty is out of reach: its ranges, level and technique do not overlap",
                )?;
            }
        }
        refuse(
            self.difficulties.iter().any(|it| it.asks_for_unrated_technique()),
            "only hints use that technique, so it is never a puzzle's hardest step",
        )?;
        let is_unique = self.design.kinds == [Kind::Unique];
        refuse(
            self.has_difficulty() && !is_unique,
            "only puzzles with one solution have a difficulty; leave out the other kinds",
        )?;
        let is_plain = is_unique && self.design.symmetry.is_none();
        refuse(self.must_climb && !is_plain, "a climb takes no kind or symmetry")?;
        refuse(
            has_originals && !is_plain,
            "puzzles that come from others take no kind or symmetry",
        )?;
        if has_originals && !self.must_climb {
            return self.check_derived();
        }
        self.design.check()?;
        self.difficulties.iter().try_for_each(|difficulty| self.check_new(difficulty))
    }

    fn check_new(&self, difficulty: &Difficulty) -> Result<(), Unmet> {
        let allowed = difficulty.bounds(Measure::Clues);
        refuse(
            self.design.recipes().filter_map(|it| it.clues).any(|it| !allowed.contains(it as u64)),
            "that difficulty is out of reach: its range of clues leaves out some that are asked for",
        )?;
        let rarity = Rarity::of(difficulty);
        refuse(
            rarity == Rarity::Unknown,
            "that difficulty is out of reach: no puzzle is known beyond depth 3 or se 11.9",
        )?;
        refuse(
            rarity == Rarity::Record && !self.must_climb,
            "that difficulty is out of reach of a short search; ask for a climb, which has no time limit, and best start it from a file of hard puzzles",
        )
    }

    /// Refuses to make more new puzzles than are known to exist.
    pub fn check_count(&self, count: u64) -> Result<(), Unmet> {
        let sparsest = |number: &u64| {
            let recipe = self.recipe(*number, 0);
            recipe.kind == Kind::Unique && recipe.clues == Some(FEWEST_CLUES)
        };
        let has_any =
            self.climb_size().is_some() && self.design.fewest_clues() == Some(FEWEST_CLUES);
        refuse(
            has_any && (0..count).filter(sparsest).nth(SPARSEST_SOLUTIONS).is_some(),
            "there are too few distinct puzzles of 17 clues: the known ones have 46,301 solutions",
        )
    }

    /// Whether a new puzzle may depend on those before it, since it must differ from them.
    pub fn remembers(&self) -> bool {
        self.climb_size().is_some() || self.design.recipes().any(|recipe| recipe.may_repeat())
    }

    fn check_derived(&self) -> Result<(), Unmet> {
        refuse(
            self.difficulties.len() > 1,
            "puzzles that come from others keep their order, and cannot take turns; choose one level or technique",
        )?;
        let Some(Clues { fewest, most }) = self.design.clues else { return Ok(()) };
        refuse(
            self.has_difficulty(),
            "adding clues changes a puzzle's difficulty; add them first, and choose by difficulty in a second run",
        )?;
        refuse(
            fewest.max(most) > Some(CELLS) || fewest > most.or(Some(CELLS)),
            "that range of clues is out of reach; give one within 17..81",
        )
    }

    /// The aim for a puzzle with one solution, if it is to be climbed to.
    pub fn aim(&self, turn: usize, clues: Option<usize>) -> Option<Aim> {
        let Design { kinds, symmetry, .. } = &self.design;
        let aim = Aim { clues, symmetry: *symmetry, difficulty: self.difficulties[turn].clone() };
        // A climb reaches a count of clues one at a time, which would break a symmetry.
        let can_climb = (symmetry.is_none() || clues.is_none()) && kinds.contains(&Kind::Unique);
        (can_climb && (self.must_climb || aim.is_beyond_sampling())).then_some(aim)
    }

    /// If the series climbs, how many consecutive numbers are made together. Those among them that
    /// have the same aim come from one climb.
    pub fn climb_size(&self) -> Option<u64> {
        let turns = self.difficulties.len();
        let aims = (0..turns).filter_map(|turn| self.aim(turn, self.design.fewest_clues()));
        Some(aims.map(|aim| aim.climb_size()).min()? * turns as u64)
    }

    /// Those of the puzzles that others may be derived from.
    pub fn suitable(&self, backend: Backend, puzzles: &[Puzzle]) -> Vec<Puzzle> {
        let mut keeps = vec![true; puzzles.len()];
        if let Some(Clues { most, .. }) = self.design.clues {
            solve_each(backend, Goal::UNIQUE, puzzles, |index, found| {
                keeps[index] =
                    found.solutions == 1 && puzzles[index].clues() <= most.unwrap_or(CELLS);
            });
        } else if self.has_difficulty() {
            keeps = self.difficulties[0].admits(backend, puzzles);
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
        let seed = self.own_seed(seed);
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
