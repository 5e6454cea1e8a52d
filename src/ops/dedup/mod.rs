//! Finds the puzzles that repeat an earlier one, or one of the *references* that come before them all.
//!
//! Any thread may work out a puzzle's [`Key`]. A [`Finder`] then looks the keys up in order.

mod seen;

use std::fmt;

use xxhash_rust::xxh3::xxh3_128;

use super::canon::{canon_each, solution_form};
use crate::puzzle::check::{keeps_clues, obeys_rules};
use crate::puzzle::{Puzzle, Solution};
use crate::solver::{Backend, Goal, solve_each};
pub use seen::{Seen, Twin};

/// How many keys are fetched into the cache together.
const WARMED: usize = 256;

/// The 128-bit XXH3 of the 81 digits. Among a billion puzzles, the chance that any two share one by
/// accident is about 1 in 10^21.
#[inline]
pub fn digest(puzzle: &Puzzle) -> u128 {
    xxh3_128(&puzzle.0)
}

/// It is inverted, so that a solution never matches a puzzle whose clues fill the grid.
fn solution_digest(solution: &Puzzle) -> u128 {
    !digest(solution)
}

/// The [`Key::form`] of every puzzle with this one solution, under [`Comparison::BY_SOLUTION`].
pub fn form_of(solution: &Solution) -> u128 {
    solution_digest(&solution_form(&Puzzle(solution.0)))
}

/// Whose solutions a puzzle may not share. The same clues always make a repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Solutions {
    Ignored,
    OfReferences,
    OfAll,
}

/// What makes a puzzle a repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparison {
    /// Whether grids match only if they have the same cells, and not under symmetries.
    is_exact: bool,
    solutions: Solutions,
}

/// What a puzzle is known by.
#[derive(Clone, Copy)]
pub struct Key {
    /// The digest of its solution if that alone identifies its repeats, or else of its clues.
    pub(crate) form: u128,
    /// The digest of its solution, if that counts and `form` is of its clues.
    solution: Option<u128>,
    /// As in [`Twin`].
    pub(crate) cells: u64,
}

impl Comparison {
    pub(crate) const BY_PUZZLE: Self = Self { is_exact: false, solutions: Solutions::Ignored };
    /// Equivalent clues or an equivalent solution make a repeat.
    pub const BY_SOLUTION: Self = Self { is_exact: false, solutions: Solutions::OfAll };

    /// From the options of `dedup`. With neither option, sharing a reference's solution is a leak.
    pub fn new(by_solution: Option<bool>, is_exact: bool, has_references: bool) -> Self {
        let solutions = match by_solution {
            Some(true) => Solutions::OfAll,
            None if has_references && !is_exact => Solutions::OfReferences,
            _ => Solutions::Ignored,
        };
        Self { is_exact, solutions }
    }

    pub(crate) fn needs_solutions(self) -> bool {
        self.solutions != Solutions::Ignored
    }

    fn remembers_solutions(self, are_references: bool) -> bool {
        self.solutions == Solutions::OfAll || (are_references && self.needs_solutions())
    }

    /// Each puzzle's key.
    pub fn keys(self, puzzles: &[Puzzle], are_references: bool) -> Vec<Key> {
        self.keys_with(Backend::fastest(), puzzles, &[], are_references)
    }

    /// The same, where a puzzle with several solutions has the one that is `given` if that is right.
    pub(crate) fn keys_with(
        self,
        backend: Backend,
        puzzles: &[Puzzle],
        given: &[Option<&Puzzle>],
        are_references: bool,
    ) -> Vec<Key> {
        if !self.needs_solutions() {
            return self.keys_of_clues(puzzles);
        }
        // Equivalent puzzles have equivalent solutions, so an only solution can stand for its puzzle.
        let stands_alone = self.remembers_solutions(are_references);
        let solutions = solutions_of(backend, puzzles, given);
        let needs_clues = |at: &usize| !(stands_alone && matches!(solutions[*at], Some((_, true))));
        let clues = Vec::from_iter((0..puzzles.len()).filter(needs_clues).map(|at| puzzles[at]));
        let mut clues = self.forms(clues).into_iter().map(|form| digest(&form));
        let form_of = |(grid, _)| if self.is_exact { grid } else { solution_form(&grid) };
        let key = |at: usize| {
            let mut solution = solutions[at].map(|it| solution_digest(&form_of(it)));
            let form = if needs_clues(&at) { clues.next() } else { solution.take() };
            let form = form.expect("each puzzle has one of the two forms");
            Key { form, solution, cells: digest(&puzzles[at]) as u64 }
        };
        (0..puzzles.len()).map(key).collect()
    }

    fn keys_of_clues(self, puzzles: &[Puzzle]) -> Vec<Key> {
        let forms = (!self.is_exact).then(|| canon_each(puzzles));
        let key = |(at, puzzle)| {
            let own = digest(puzzle);
            let form = forms.as_ref().map_or(own, |forms| digest(&forms[at]));
            Key { form, solution: None, cells: own as u64 }
        };
        puzzles.iter().enumerate().map(key).collect()
    }

    fn forms(self, grids: Vec<Puzzle>) -> Vec<Puzzle> {
        if self.is_exact { grids } else { canon_each(&grids) }
    }
}

/// For each puzzle its only solution, or else the given one if that is right, and which of the two.
pub fn solutions_of(
    backend: Backend,
    puzzles: &[Puzzle],
    given: &[Option<&Puzzle>],
) -> Vec<Option<(Puzzle, bool)>> {
    let mut solutions = vec![None; puzzles.len()];
    solve_each(backend, Goal::UNIQUE, puzzles, |index, found| {
        let is_right = |grid: &&Puzzle| keeps_clues(&puzzles[index], grid) && obeys_rules(grid);
        solutions[index] = match found.solutions {
            1 => Some((Puzzle(found.first), true)),
            _ => given.get(index).copied().flatten().filter(is_right).map(|grid| (*grid, false)),
        };
    });
    solutions
}

/// The puzzles so far, by their keys.
#[derive(Clone)]
pub struct Finder {
    comparison: Comparison,
    seen: Seen,
}

impl Finder {
    /// One that has seen no puzzle.
    pub fn new(comparison: Comparison) -> Self {
        Self { comparison, seen: Seen::default() }
    }

    /// What its keys must come from.
    pub fn comparison(&self) -> Comparison {
        self.comparison
    }

    /// Remembers each key with its place, and gives the first twin of each. Places must rise.
    pub fn sift(
        &mut self,
        keys: &[Key],
        mut places: impl Iterator<Item = u64>,
        are_references: bool,
    ) -> Vec<Option<Twin>> {
        let remembers_solutions = self.comparison.remembers_solutions(are_references);
        let (seen, mut twins) = (&mut self.seen, Vec::with_capacity(keys.len()));
        for keys in keys.chunks(WARMED) {
            seen.warm(keys.iter().map(|key| key.form));
            for (key, place) in keys.iter().zip(places.by_ref()) {
                let own = Twin { place, cells: key.cells };
                let by_form = seen.insert(key.form, own);
                let by_solution = key.solution.and_then(|solution| {
                    if remembers_solutions {
                        seen.insert(solution, own)
                    } else {
                        seen.get(solution)
                    }
                });
                twins.push(by_form.into_iter().chain(by_solution).min_by_key(|twin| twin.place));
            }
        }
        twins
    }

    /// Whether it has seen this [`Key::form`].
    pub(crate) fn has(&self, form: u128) -> bool {
        self.seen.get(form).is_some()
    }
}

impl fmt::Debug for Finder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Finder({:?})", self.comparison)
    }
}
