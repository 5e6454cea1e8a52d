//! New puzzles from given ones.

use crate::puzzle::random::Random;
use crate::puzzle::symmetry::random_symmetry;
use crate::puzzle::{CELLS, Puzzle, Solution};

/// Puzzle `number` of a series: `original` under a random symmetry.
pub fn disguise(original: &Puzzle, seed: u64, number: u64) -> Puzzle {
    random_symmetry(original, &mut Random::new(seed, number))
}

/// Fills random blanks from `solution` until there are `target` clues, or 81. A puzzle that has as
/// many already stays as it is. The choice is independent of the [`disguise`] with this number.
pub fn add_clues(
    puzzle: &Puzzle,
    solution: &Solution,
    target: usize,
    seed: u64,
    number: u64,
) -> Puzzle {
    let order = Random::for_draw(seed, number, 1).permutation::<CELLS>();
    let blanks = order.into_iter().map(usize::from).filter(|&cell| puzzle.0[cell] == 0);
    let mut fuller = *puzzle;
    for cell in blanks.take(target.saturating_sub(puzzle.clues())) {
        fuller.0[cell] = solution.0[cell];
    }
    fuller
}
