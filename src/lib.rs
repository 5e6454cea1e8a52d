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

// Each module imports only from those above it.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod puzzle;

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod solver;

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod ops;

mod parallel;

mod api;

#[cfg(feature = "cli")]
mod input;

#[cfg(feature = "cli")]
mod output;

#[cfg(feature = "cli")]
mod batch;

#[cfg(feature = "cli")]
mod bench;

#[cfg(feature = "cli")]
mod cli;

pub use api::{BoardError, count, generate, solve, solve_batch, solve_board};
pub use puzzle::{Outcome, ParsePuzzleError, Puzzle, Solution};

/// The `lanedoku` command's entry point. It is not part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as __main;
#[cfg(all(feature = "cli", fuzzing))]
#[doc(hidden)]
pub use input::invariants::check_any_bytes as __fuzz_readers;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
