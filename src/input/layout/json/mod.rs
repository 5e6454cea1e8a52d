//! Records that are JSON, or the literals of a program: one on each line, or in a document.

mod abridge;
pub mod document;
mod fields;
pub mod lines;
mod node;
mod shape;
mod walk;
