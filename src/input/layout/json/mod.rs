//! Rows that are JSON, or the literals of a program: one on each line, or in a document.

pub mod document;
pub mod lines;
mod syntax;
