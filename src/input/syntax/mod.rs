//! Lines, quoted fields and JSON tokens. Nothing here knows of Sudoku.

pub mod fields;
pub mod json;
pub mod lines;
pub mod stencil;
pub mod text;
