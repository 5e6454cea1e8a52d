//! Steers a fruitless search towards the cells where it keeps failing.
//!
//! A contradiction among a few cells is otherwise found again for every filling of the others.
//! Branching on those cells first refutes each pending branch quickly. This is a simple form of the
//! "dom/wdeg" rule of constraint solvers.

use crate::puzzle::CELLS;
use crate::solver::lane::grid::Node;

/// For each cell, one more than the dead ends that followed a guess in it.
#[derive(Clone, Copy)]
pub struct Blame([u32; CELLS]);

impl Blame {
    pub const NONE: Self = Self([1; CELLS]);

    pub fn add(&mut self, cell: usize) {
        self.0[cell] = self.0[cell].saturating_add(1);
    }

    /// The open cell with the most blame for each candidate, or `usual` if none beats it.
    pub fn branch_cell(&self, node: &Node, usual: usize) -> usize {
        let candidates = |cell: usize| u64::from(node.0[cell].count_ones());
        let blame = |cell: usize| u64::from(self.0[cell]);
        (0..CELLS).filter(|&cell| self.0[cell] > 1 && candidates(cell) > 1).fold(
            usual,
            |best, cell| {
                if blame(cell) * candidates(best) > blame(best) * candidates(cell) {
                    cell
                } else {
                    best
                }
            },
        )
    }
}
