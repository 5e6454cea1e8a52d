//! A best-first search among minimal puzzles.

use std::collections::{BinaryHeap, HashSet};

use crate::ops::canon::canon;
use crate::ops::dedup::digest;
use crate::ops::generate::ClueSymmetry;
use crate::ops::minimize::minimize_solved;
use crate::puzzle::{CELLS, Puzzle, Solution};
use crate::solver::{Backend, Goal, solve_each};

/// An ascent has stalled once it has tried this many grids with no gain.
const STALL: usize = 1_000_000;

/// It also ends once it has seen this many puzzles, which take up to 40 MB.
const MOST_SEEN: usize = 100_000;

#[derive(Default)]
pub struct Ascent {
    /// The puzzles whose neighbours are untried, by height.
    untried: BinaryHeap<(i32, Puzzle, Solution)>,
    /// The digests of all that it has met, and of the canonical forms of those that it has tried.
    seen: HashSet<u128>,
    tried: HashSet<u128>,
    peak: Option<i32>,
    grids_since_gain: usize,
}

impl Ascent {
    pub fn has_stalled(&self) -> bool {
        self.untried.is_empty() || self.grids_since_gain > STALL || self.seen.len() > MOST_SEEN
    }

    pub fn add(&mut self, puzzle: Puzzle, solution: Solution, height: i32) {
        self.untried.push((height, puzzle, solution));
        if Some(height) > self.peak {
            self.peak = Some(height);
            self.note_gain();
        }
    }

    pub fn note_gain(&mut self) {
        self.grids_since_gain = 0;
    }

    /// Takes the highest puzzle that is equivalent to none that has had its turn.
    pub fn take(&mut self) -> Option<(Puzzle, Solution)> {
        loop {
            let (_, puzzle, solution) = self.untried.pop()?;
            if self.tried.insert(digest(&canon(&puzzle))) {
                return Some((puzzle, solution));
            }
        }
    }

    /// Minimizes the grids that have one solution, and returns those not seen before, in order.
    /// Under a symmetry, each clue first gets its partner from the solution.
    pub fn fresh_among(
        &mut self,
        backend: Backend,
        grids: &[Puzzle],
        seed: u64,
        symmetry: Option<ClueSymmetry>,
    ) -> Vec<(Puzzle, Solution)> {
        self.grids_since_gain += grids.len();
        let mut proper = Vec::new();
        solve_each(backend, Goal::UNIQUE, grids, |index, found| {
            proper.extend(found.outcome().solution().map(|solution| (index, solution)));
        });
        proper.sort_unstable_by_key(|&(index, _)| index);
        let solved = proper
            .into_iter()
            .map(|(index, solution)| (with_partners(grids[index], &solution, symmetry), solution));
        let unseen: Vec<_> = solved.filter(|(grid, _)| self.seen.insert(digest(grid))).collect();
        let mut fresh = Vec::new();
        let minimal = minimize_solved(backend, &unseen, Some(seed), symmetry);
        for (puzzle, (grid, solution)) in minimal.into_iter().zip(unseen) {
            if puzzle == grid || self.seen.insert(digest(&puzzle)) {
                fresh.push((puzzle, solution));
            }
        }
        fresh
    }
}

fn with_partners(mut grid: Puzzle, solution: &Solution, symmetry: Option<ClueSymmetry>) -> Puzzle {
    let Some(symmetry) = symmetry else { return grid };
    for cell in 0..CELLS {
        if grid.0[symmetry.partner(cell)] != 0 {
            grid.0[cell] = solution.0[cell];
        }
    }
    grid
}
