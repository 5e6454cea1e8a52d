//! New puzzles from given ones.

use super::recipe::ClueSymmetry;
use crate::puzzle::random::Random;
use crate::puzzle::symmetry::random_symmetry;
use crate::puzzle::{CELLS, Puzzle, Solution};

/// Puzzle `number` of a series: `original` under a random symmetry.
pub fn disguise(original: &Puzzle, seed: u64, number: u64) -> Puzzle {
    disguise_keeping(None, original, seed, number)
}

/// The same, among the disguises that leave the clues the symmetry which they have. Those are at
/// least one in 1296.
pub fn disguise_keeping(
    symmetry: Option<ClueSymmetry>,
    original: &Puzzle,
    seed: u64,
    number: u64,
) -> Puzzle {
    let mut random = Random::new(seed, number);
    loop {
        let puzzle = random_symmetry(original, &mut random);
        let is_blank = |cell: usize| puzzle.0[cell] == 0;
        if symmetry
            .is_none_or(|it| (0..CELLS).all(|cell| is_blank(cell) == is_blank(it.partner(cell))))
        {
            return puzzle;
        }
    }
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
