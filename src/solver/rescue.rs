//! Extra care for searches that go on for long without a solution.
//!
//! It changes only the order and speed of a search: no budget ever ends one.

use super::blame::Blame;
use super::grid::Node;
use super::matching::Patrol;
use super::simd::MAX_LANES;

/// A search is *fruitless* after this many guesses with no new solution.
pub const FRUITLESS_GUESSES: u64 = 1000;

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
