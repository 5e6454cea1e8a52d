//! Records that are JSON, or the literals of a program: one on each line, or in a document.

mod abridge;
pub mod document;
pub mod lines;
mod walk;
