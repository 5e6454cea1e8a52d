//! The user's own puzzles to climb from.

use std::collections::HashSet;

use crate::ops::dedup::form_of;
use crate::ops::generate::add_clues;
use crate::ops::parallel::for_ranges;
use crate::puzzle::random::Random;
use crate::puzzle::{Puzzle, Solution};
use crate::solver::{Backend, Goal, solve_each};

/// More than this many added clues would leave little of what made a puzzle worth starting from.
const MOST_ADDED_CLUES: u64 = 3;

#[derive(Clone, Debug, Default)]
pub struct Starts {
    pub puzzles: Vec<Puzzle>,
    /// The [`form_of`] their solutions, which no find may share.
    pub(super) solutions: HashSet<u128>,
}

impl Starts {
    /// Those of the puzzles that have one solution. It uses the current pool.
    pub fn among(backend: Backend, puzzles: &[Puzzle]) -> Self {
        let mut starts = Self::default();
        for piece in for_ranges(puzzles.len(), |range| Self::in_piece(backend, &puzzles[range])) {
            starts.append(piece);
        }
        starts
    }

    fn in_piece(backend: Backend, puzzles: &[Puzzle]) -> Self {
        let (mut is_proper, mut solutions) = (vec![false; puzzles.len()], HashSet::new());
        solve_each(backend, Goal::UNIQUE, puzzles, |index, found| {
            is_proper[index] = found.solutions == 1;
            solutions.extend(found.outcome().solution().as_ref().map(form_of));
        });
        let proper = puzzles.iter().zip(is_proper).filter(|&(_, is_proper)| is_proper);
        Self { puzzles: proper.map(|(&puzzle, _)| puzzle).collect(), solutions }
    }

    /// Puzzles that are only to be disguised, so that their solutions do not matter.
    pub fn unsolved(puzzles: Vec<Puzzle>) -> Self {
        Self { puzzles, solutions: HashSet::new() }
    }

    pub fn append(&mut self, other: Self) {
        self.puzzles.extend(other.puzzles);
        self.solutions.extend(other.solutions);
    }

    /// Some at random. Each gets a further clue for every time that the draws before it could have
    /// gone round them all, so that minimizing leads somewhere new.
    pub(super) fn draw(
        &self,
        backend: Backend,
        seed: u64,
        count: u64,
        drawn_before: u64,
    ) -> Vec<Puzzle> {
        let (mut random, all) = (Random::new(seed, 0), self.puzzles.len() as u64);
        let originals: Vec<_> =
            (0..count).map(|_| self.puzzles[(random.seed() % all) as usize]).collect();
        let mut drawn = originals.clone();
        solve_each(backend, Goal::ANY, &originals, |index, found| {
            let added = (drawn_before.saturating_add(index as u64) / all).min(MOST_ADDED_CLUES);
            let (puzzle, solution) = (&originals[index], Solution(found.first));
            let clues = puzzle.clues() + added as usize;
            drawn[index] = add_clues(puzzle, &solution, clues, seed, index as u64);
        });
        drawn
    }
}
