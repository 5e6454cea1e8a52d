//! A best-first search among minimal puzzles.

use std::collections::{BinaryHeap, HashSet};

use super::moves::add_moves;
use crate::ops::canon::canon;
use crate::ops::dedup::digest;
use crate::ops::minimize::minimize_solved;
use crate::puzzle::{CELLS, Puzzle, Solution};
use crate::solver::{Backend, Goal, solve_each};

/// A step takes puzzles until it has this many neighbours. More would suit the engines better, but
/// a greedier search gains more than that.
const NEIGHBOURS_A_STEP: usize = 1000;

/// An ascent has stalled after this much effort with no gain.
const STALL: u64 = 1_000_000;

/// It also ends once it has seen this many puzzles, which take up to 40 MB.
const MOST_SEEN: usize = 200_000;

#[derive(Default)]
pub struct Ascent {
    /// The puzzles whose neighbours are untried, by height.
    untried: BinaryHeap<(i32, Puzzle)>,
    /// The digests of all that it has met, and of the canonical forms of those that it has tried.
    seen: HashSet<u128>,
    tried: HashSet<u128>,
    peak: Option<i32>,
    pub effort_since_gain: u64,
}

impl Ascent {
    pub fn has_stalled(&self) -> bool {
        self.untried.is_empty() || self.effort_since_gain > STALL || self.seen.len() > MOST_SEEN
    }

    pub fn add(&mut self, puzzle: Puzzle, height: i32) {
        self.untried.push((height, puzzle));
        if Some(height) > self.peak {
            (self.peak, self.effort_since_gain) = (Some(height), 0);
        }
    }

    /// The neighbours of the highest untried puzzles.
    pub fn next_neighbours(&mut self, backend: Backend, slack: i32) -> Vec<Puzzle> {
        let mut neighbours = Vec::with_capacity(2 * NEIGHBOURS_A_STEP);
        while neighbours.len() < NEIGHBOURS_A_STEP
            && let Some((_, puzzle)) = self.untried.pop()
        {
            if self.tried.insert(digest(&canon(&puzzle))) {
                for from in (0..CELLS).filter(|&cell| puzzle.0[cell] != 0) {
                    backend.enter(
                        #[inline(always)]
                        || add_moves(&puzzle, from, slack, &mut neighbours),
                    );
                }
            }
        }
        neighbours
    }

    /// Minimizes the grids that have one solution, and returns those not seen before, in order.
    pub fn fresh_among(
        &mut self,
        backend: Backend,
        grids: &[Puzzle],
        seed: u64,
    ) -> Vec<(Puzzle, Solution)> {
        let mut proper = Vec::new();
        solve_each(backend, Goal::UNIQUE, grids, |index, found| {
            proper.extend(found.outcome().solution().map(|solution| (index, solution)));
        });
        proper.sort_unstable_by_key(|&(index, _)| index);
        let solved = proper.into_iter().map(|(index, solution)| (grids[index], solution));
        let unseen: Vec<_> = solved.filter(|(grid, _)| self.seen.insert(digest(grid))).collect();
        let mut fresh = Vec::new();
        for (puzzle, &(grid, solution)) in minimize_solved(backend, &unseen, seed).zip(&unseen) {
            if puzzle == grid || self.seen.insert(digest(&puzzle)) {
                fresh.push((puzzle, solution));
            }
        }
        fresh
    }
}
