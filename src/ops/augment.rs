//! Copies of puzzles under random symmetries.

use crate::puzzle::Puzzle;
use crate::puzzle::symmetry::Symmetry;

/// Calls `copy` with each puzzle's index and each of its symmetries, in order. They depend on the
/// puzzle's cells and not on its place, so any part of a set gives what the whole does.
#[inline]
pub fn each_copy(
    puzzles: &[Puzzle],
    times: u64,
    seed: u64,
    mut copy: impl FnMut(usize, &Symmetry),
) {
    for (index, puzzle) in puzzles.iter().enumerate() {
        (0..times).for_each(|number| copy(index, &Symmetry::for_copy(seed, puzzle, number)));
    }
}
