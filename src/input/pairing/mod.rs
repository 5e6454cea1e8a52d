//! Decides which answer goes with which puzzle.
//!
//! A solution keeps its puzzle's `clues`. It may lie in another of its row's `fields`, in one of the
//! `rows` next to it, or in the `lines` of another file. Where several fields have answers, `replies`
//! tells a model's from the truth.

mod clues;
pub mod fields;
mod lines;
mod replies;
mod rows;

pub use clues::{are_side_by_side, are_unrelated, extends, is_about};
pub use lines::{Aligner, Answer, Kind, LOOKED_AHEAD};
pub use rows::{Neighbours, Order, Placement};
