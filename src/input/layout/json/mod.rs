//! Rows that are JSON, or the literals of a program: one on each line, or in a document.

mod columns;
pub mod document;
pub mod lines;
mod outermost;
mod scanner;
mod spans;
