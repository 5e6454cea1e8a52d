//! Whether a puzzle stays easy without a clue.
//!
//! One minimal puzzle in 100 is easy. If the clues that leave it easy are removed first, one in 8 is.

use crate::logic::bulk::PencilGrid;
use crate::puzzle::Puzzle;
use crate::solver::Backend;

/// Whether hidden singles in boxes and the last cells of units, which are the steps of an easy
/// puzzle, fill this blank. The puzzle must have a solution.
pub fn is_filled_easily(backend: Backend, puzzle: &Puzzle, cell: usize) -> bool {
    backend.enter(
        #[inline(always)]
        || {
            let mut grid = PencilGrid::new(puzzle);
            while grid.open.bits() >> cell & 1 == 1 {
                let last = grid.open.alone_in_any_unit();
                let singles = grid.undecided().map(
                    #[inline(always)]
                    |cells| cells.alone_in_boxes() | cells & last,
                );
                if !grid.place(&singles) {
                    return false;
                }
            }
            true
        },
    )
}
