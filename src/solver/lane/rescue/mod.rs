//! Extra care for searches that go on for long without a solution.
//!
//! It changes only the order and speed of a search: no budget ever ends one.

mod blame;
mod matching;

use self::blame::Blame;
use self::matching::Patrol;
use crate::solver::lane::grid::Node;
use crate::solver::query::{ALL_DIGITS, Marks};
use crate::solver::simd::MAX_LANES;

/// How many guesses with no new solution make a search *fruitless*.
///
/// Pencil marks with hardly a solved cell take thousands of guesses with nothing amiss, and a
/// rescue makes them over ten times slower.
#[inline(always)]
pub fn patience(marks: Option<&Marks>) -> u64 {
    let solved =
        |marks: &Marks| marks.iter().filter(|&cell| (cell & ALL_DIGITS).is_power_of_two()).count();
    if marks.is_some_and(|marks| solved(marks) < 7) { 30_000_000 } else { 1000 }
}

/// A sparse grid that has a solution has few dead ends, so each counts as this many guesses.
pub const SPARSE_DEAD_END: u64 = 32;

/// What each fruitless search has learnt, by its index. Most runs never need any.
#[derive(Default)]
pub struct Rescues(Vec<(Blame, Patrol)>);

impl Rescues {
    /// Must come first for each search.
    #[cold]
    pub fn begin(&mut self, search: usize) {
        let fresh = (Blame::NONE, Patrol::NEW);
        self.0.resize(MAX_LANES, fresh);
        self.0[search] = fresh;
    }

    /// The cell to branch on instead of `usual`.
    #[cold]
    #[inline(never)]
    pub fn branch_cell(&self, search: usize, node: &Node, usual: usize) -> usize {
        self.0[search].0.branch_cell(node, usual)
    }

    /// Notes a dead end after a guess in `cell`.
    pub fn blame(&mut self, search: usize, cell: usize) {
        self.0[search].0.add(cell);
    }

    /// Whether a closer look proves that `node` has no solution.
    pub fn refutes(&mut self, search: usize, node: &Node) -> bool {
        self.0[search].1.refutes(node)
    }
}
