//! Draws reproducible puzzles: number `i` depends only on the seed, the design and `i`.

mod board;
mod derive;
mod design;
mod draft;
mod easy;
mod fill;
mod reach;
mod recipe;
mod sieve;
mod swaps;
#[cfg(test)]
mod tests;
mod thinning;

pub(super) use thinning::Thinning;
pub use {
    derive::{add_clues, disguise, disguise_keeping},
    design::{Clues, Design, draw, minimal, minimal_with},
    reach::OutOfReach,
    recipe::{ClueSymmetry, FEWEST_CLUES, FEWEST_SAMPLED_CLUES, Kind, Recipe},
};
