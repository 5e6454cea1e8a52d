//! What JSON and XML share. They are trees, in which a path names a field.
//!
//! The `finder` reads a sample of `node`s, and gives the `route` from the top down to the rows.
//! `walk` goes through the fields of one row.

mod finder;
mod node;
mod route;
mod walk;

pub use finder::{are_rows, find};
pub use node::{LONGEST_BOARD, Node, Sampler};
pub use route::{Column, Route, Step, Treatment};
pub use walk::{Json, Xml, boards_of_json};
