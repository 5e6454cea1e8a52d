//! What the command and the Python package are built on. Any release may change it.

#![allow(missing_docs)]

#[cfg(feature = "cli")]
pub use crate::cli::main;
#[cfg(feature = "files")]
pub use crate::input::invariants::check_any_bytes;
#[cfg(feature = "files")]
pub use crate::input::{
    CellReader, Choice, Inputs, Origin, ReadOptions, Request, Role, Source, Spelling, claim_of,
    claim_of_numbers, from_numbers,
};
pub use crate::ops::augment::image;
pub use crate::ops::canon::Canon;
pub use crate::ops::dedup::{Key, Seen, Twin};
pub use crate::ops::generate::Design;
pub use crate::ops::minimize::Minimize;
pub use crate::ops::rate::Rate;
pub use crate::ops::series::{Bounds, Series, Unmet};
pub use crate::ops::solutions::Solutions;
pub use crate::ops::solve::{Count, Solve};
pub use crate::ops::verify::{Judgement, Reason, Rules};
pub use crate::ops::{Column, Operation, Puzzles, Results, Schema};
pub use crate::puzzle::claim::{Claim, Status};
pub use crate::puzzle::symmetry::Symmetry;
#[cfg(feature = "files")]
pub use crate::record::{Aside, Batch, Content, Given};
pub use crate::solver::{Backend, Marks};

/// `None` if a value is above 9.
#[inline]
pub fn puzzle_of(digits: [u8; 81]) -> Option<crate::Puzzle> {
    digits.iter().fold(true, |sound, &digit| sound & (digit <= 9)).then_some(crate::Puzzle(digits))
}

/// The 81 characters, with dots for blanks.
#[inline]
pub fn text_of(puzzle: &crate::Puzzle) -> [u8; 81] {
    puzzle.to_ascii()
}

/// The cells in row order, without a copy.
#[inline]
pub fn digits_of(puzzle: &crate::Puzzle) -> &[u8; 81] {
    &puzzle.0
}
