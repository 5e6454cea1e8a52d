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
//! The fastest instruction set is chosen at run time.
//!
//! | command | function |
//! |---|---|
//! | `solve` | [`solve`], [`solve_batch`], [`solve_with`], [`solve_batch_with`], [`solve_board`] |
//! | `count`, `solutions` | [`count`], [`count_batch`], [`solutions`] |
//! | Those, on pencil marks | [`PencilMarks`] |
//! | `verify` | [`Verifier`] |
//! | `generate` | [`generate`], [`Generator`], [`suite`] |
//! | `split`, `trace` | [`split`], [`trace`], [`search_trace`] |
//! | `dedup`, `canon` | [`duplicates`], [`DuplicateFinder`], [`canon`] |
//! | `rate`, `explain` | [`rate`], [`explain`], [`trace`], [`Explainer`] |
//! | `hint` | [`hint`], [`Hinter`], [`Position`] |
//! | `augment`, `minimize` | [`augment`], [`augment_pairs`], [`symmetries`], [`minimize`] |
//!
//! | name here | in the command and the manual |
//! |---|---|
//! | [`Pattern`] | `--symmetry`: a symmetry of the cells that have clues |
//! | [`Symmetry`] | A way to disguise a puzzle, as `augment` does |
//! | [`Generator::haul`] | The number of puzzles from one climb |
//!
//! | feature | adds |
//! |---|---|
//! | `serde` | `Serialize` and `Deserialize` for grids, outcomes, ratings and judgements |
//! | `files` | The module `files`, which reads whatever the command reads |
//! | `cli`, the default | The `lanedoku` command, and both of those |

// Each module imports only from those above it. Some hold parts that only the command uses.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod puzzle;

mod solver;

mod logic;

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod ops;

#[cfg(feature = "cli")]
mod schedule;

#[cfg(feature = "files")]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod packed;
#[cfg(feature = "files")]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod record;
#[cfg(feature = "files")]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod text;

#[cfg(feature = "files")]
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod input;

mod api;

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

pub use api::augmenting::{Symmetry, augment, augment_pairs, symmetries};
pub use api::board::{BoardError, solve_board};
pub use api::data_sets::{DuplicateFinder, Sameness, canon, duplicates, minimize, split};
pub use api::explaining::{Explainer, explain, rate, trace};
#[cfg(feature = "files")]
pub use api::files;
pub use api::generating::{Derived, GenerateError, Generator, generate, suite};
pub use api::hinting::{Hinter, hint};
pub use api::solving::{
    count, count_batch, solutions, solve, solve_batch, solve_batch_with, solve_with,
};
pub use api::tracing::search_trace;
pub use api::verifying::{Answer, Verifier};
pub use logic::{Level, Technique};
pub use ops::explain::{Explanation, Node, Step, Unit};
pub use ops::generate::{ClueSymmetry as Pattern, Kind};
pub use ops::hint::{Hint, Mistake, MistakeKind};
pub use ops::parallel::on_this_thread;
pub use ops::rate::{Measure, Rating};
pub use ops::solve::SolveMode;
pub use ops::split::ShareError;
pub use ops::suite::TestCase;
pub use ops::trace::{Event, NoTrace};
pub use ops::verify::{Judgement, Reason};
pub use puzzle::names::ParseNameError;
pub use puzzle::{
    Outcome, ParsePuzzleError, PencilMarks, Position, PositionError, Puzzle, Solution,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
