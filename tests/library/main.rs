//! The library, as a user's crate sees it.

mod climbing;
mod data_sets;
mod explaining;
#[cfg(feature = "files")]
mod files;
mod plain;
mod released;
#[cfg(feature = "serde")]
mod serialize;
mod solving;
mod suite;
mod tracing;

use lanedoku::{Puzzle, Solution};

const MINIMAL: &str = include_str!("../../data/minimal.txt");
const AMBIGUOUS: &str = include_str!("../../data/ambiguous.txt");
const UNSOLVABLE: &str = include_str!("../../data/unsolvable.txt");

fn puzzles(text: &str) -> Vec<Puzzle> {
    text.lines().map(|line| line.parse().unwrap()).collect()
}

fn solution_of(puzzle: &Puzzle) -> Solution {
    lanedoku::solve(puzzle).solution().unwrap()
}
