//! What JSON, XML, Parquet and arrays share: they are trees, in which a path is a column.
//!
//! A record is walked as a series of paths and typed values. A `survey` of the first records gives
//! the `selection` that takes each one's puzzle and answers, and reports a puzzle on any other path.
//! In a `document`, the records themselves lie at the end of a `route`, which the `finder` infers
//! from a sample of `node`s, one `level` at a time.

mod chat;
mod document;
mod finder;
mod joined;
mod level;
mod node;
mod planner;
mod route;
mod selection;
mod survey;
mod walk;

pub use document::{Next, Reading};
pub use finder::are_records;
pub use node::Node;
pub use planner::plan;
pub use selection::Selection;
pub use survey::Survey;
pub use walk::{Syntax, Tree, Visitor, boards_of_json};
