//! One reader for each layout, and the three ways in which they go through a file.

mod by_line;
mod joined;
mod sequential;

pub mod array;
pub mod grid;
pub mod json;
pub mod markup;
pub mod parquet;
pub mod table;

pub use by_line::content_lines;
pub use sequential::Sequence;
