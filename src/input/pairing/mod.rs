//! Decides which answer goes with which puzzle. Its callers only carry that out.
//!
//! A solution keeps its puzzle's `clues`, which no name or position can fake, so they come first. An
//! answer may lie in another of its row's `fields`, in one of the `rows` next to it, or in the `lines`
//! of another file. A document's lists become fields if the clues show them to lie side by side.

mod clues;
pub mod fields;
mod lines;
mod replies;
mod rows;

pub use clues::{are_side_by_side, are_unrelated, extends, is_about};
pub use lines::{Aligner, Answer, Kind, LOOKED_AHEAD};
pub use rows::{Neighbours, Order, Placement};
