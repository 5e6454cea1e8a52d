//! From bytes to records. `docs/input.md` describes what is read.
//!
//! [`Inputs`] opens each `source`, lets `detection` choose a [`Layout`], and has a `reader` cut
//! the bytes into [`Chunk`]s.

// Bytes.
mod archive;
mod bytes;
mod foreign;
mod source;

// Lines, fields and values.
mod board;
mod cells;
mod columns;
mod fields;
mod lines;
mod text;
mod value;

// Layouts.
mod detection;
mod grid_rows;
mod grid_style;
mod grids;
mod json;
mod layout;
mod lists;
mod preamble;
mod table;
mod table_detection;

// Records and chunks.
mod answers;
mod chunk;
mod claim;
mod inputs;
mod reader;
mod record;
mod shard;

#[cfg(any(test, fuzzing))]
pub mod invariants;
#[cfg(test)]
mod tests;

pub use answers::AnswerFile;
pub use chunk::{Chunk, Origin};
pub use claim::{Claim, own_solutions};
pub use columns::Choice;
pub use inputs::{Inputs, ReadOptions};
pub use layout::Layout;
pub use record::{Content, Entry};
pub use shard::Shard;
pub use source::Source;
