//! Solving as a person does, on the scale of Nicolas Juillerat's Sudoku Explainer 1.2.1.
//!
//! `order` lists the techniques. Up to a rating of 4.4 their order changes nothing, so `bulk`
//! applies all their instances at once, and `basic` finds single steps only for a reader. Beyond
//! that, `game` takes the same course whether or not its steps are recorded.
//!
//! Hints go by another order, in `player`, and `needed` drops the steps that a digit does not need.

pub mod basic;
pub mod board;
pub mod bulk;
mod chains;
pub mod game;
pub mod needed;
mod order;
mod patterns;
pub mod player;
mod relabel;
pub mod step;
mod technique;
pub mod words;

pub use patterns::named::name_pattern;
pub use relabel::Relabelling;
pub use technique::{HIGHEST_RATING, Level, Technique};
