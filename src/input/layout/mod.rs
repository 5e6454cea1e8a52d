//! One reader for each layout, and what several share: the two ways of going through a file, and
//! the reading of trees.

mod by_line;
mod sequential;
mod tree;

pub mod array;
pub mod grid;
pub mod json;
pub mod parquet;
pub mod table;
pub mod xml;

pub use by_line::content_lines;
pub use sequential::Sequence;
