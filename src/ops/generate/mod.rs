//! Reproducible puzzles: number `i` depends only on the seed, the options and `i`.

mod board;
mod derive;
mod draft;
mod fill;
mod plan;
mod recipe;
mod sieve;
mod swaps;
#[cfg(test)]
mod tests;
mod thinning;

pub(super) use thinning::Thinning;
pub use {
    derive::{add_clues, disguise},
    plan::{Clues, OutOfReach, Plan, minimal},
    recipe::{Kind, Pattern},
};

use crate::puzzle::Puzzle;

fn clues_in(puzzle: &Puzzle) -> usize {
    usize::from(puzzle.0.iter().map(|&digit| u8::from(digit != 0)).sum::<u8>())
}
