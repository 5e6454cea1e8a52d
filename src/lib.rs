//! A batch Sudoku solver that gives each SIMD lane its own puzzle.
//!
//! ```
//! use lanedoku::{Outcome, Puzzle};
//!
//! let puzzle: Puzzle =
//!     "...972.85..2...6.4......3...8..9..5.45.2.3.76.7..6..1...6......9.5...2..82.614...".parse()?;
//! for outcome in lanedoku::solve_batch(&[puzzle]) {
//!     match outcome {
//!         Outcome::Solved(solution) => println!("{solution}"),
//!         other => println!("{other:?}"),
//!     }
//! }
//! # Ok::<(), lanedoku::ParsePuzzleError>(())
//! ```
//!
//! The fastest instruction set is chosen at run time. The default `cli` feature builds the
//! `lanedoku` command; `default-features = false` leaves out its dependencies.

#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each module imports only from those above it.
#[allow(missing_docs)]
mod puzzle;

#[allow(missing_docs)]
mod solver;

#[allow(missing_docs)]
mod ops;

mod api;

#[cfg(feature = "files")]
#[allow(missing_docs)]
mod record;
#[cfg(feature = "files")]
mod text;

#[cfg(feature = "files")]
#[allow(missing_docs)]
mod input;

#[cfg(feature = "cli")]
mod output;

#[cfg(feature = "cli")]
mod run;

#[cfg(feature = "cli")]
mod bench;

#[cfg(feature = "cli")]
mod cli;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

pub use api::data_sets::{
    GenerateError, Generator, Sameness, augment, augment_pairs, canon, duplicates, minimize, rate,
    solutions,
};
pub use api::{BoardError, count, generate, solve, solve_batch, solve_board};
pub use ops::generate::{Kind, Pattern};
pub use ops::rate::{Measure, Rating};
pub use puzzle::{Outcome, ParsePuzzleError, Puzzle, Solution};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
