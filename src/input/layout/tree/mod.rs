//! What JSON, XML and Parquet share: they are trees, in which a path is a column.
//!
//! A record is walked as a series of paths and typed values, from which a `selection` takes its
//! puzzle and answers. In a `document`, the records themselves lie at the end of a `route`, which
//! the `finder` infers from a sample of `node`s. A puzzle on any other path is reported.

mod document;
mod finder;
mod joined;
mod node;
mod route;
mod selection;
mod walk;

pub use document::{Next, Reading, plan};
pub use finder::are_records;
pub use node::Node;
pub use selection::{Selection, Survey};
pub use walk::{Syntax, Tree, Visitor, boards_of_json};
