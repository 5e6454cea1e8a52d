//! Lines, quoted fields, JSON, XML and paths. Nothing here knows of Sudoku.

pub mod fields;
pub mod json;
pub mod lines;
pub mod path;
pub mod stencil;
pub mod text;
pub mod xml;
