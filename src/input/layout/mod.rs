//! A reader for each layout. Each only cuts bytes into [rows](super::rows).

mod by_line;
mod tree;

pub mod array;
pub mod delimited;
pub mod grid;
pub mod json;
pub mod parquet;
pub mod xml;

pub use by_line::content_lines;

use crate::text::quoted;

/// A stored column in words, given its place and name.
fn describe_column(at: usize, name: &[u8]) -> String {
    match name {
        [] => format!("column {}", at + 1),
        _ => format!("column {} ({})", at + 1, quoted(name)),
    }
}
