//! From bytes to records. `docs/input.md` describes what is read.
//!
//! [`Inputs`] opens each `source`, and `detect` chooses its `layout`. That cuts the bytes into `rows`,
//! and `records` makes a record of each. A row's puzzle is chosen in `records::choosing`, its answers
//! are found in `pairing`, and its other boards are accounted for in `records::accounting`.

// Each module imports only from those above it.
mod source;
mod syntax;

mod cells;
mod names;
mod request;

mod tally;

mod pairing;

mod rows;

mod layout;
mod records;

mod chunk;
mod detect;

mod asides;
mod file;

mod live;

mod inputs;

mod answers;

pub mod invariants;
#[cfg(test)]
mod tests;

pub use answers::AnswerFile;
pub use asides::Asides;
pub use cells::{Board, Cell, Fit, Reader as CellReader, Spelling, Value};
pub use chunk::{Chunk, Origin};
pub use detect::LAYOUTS;
pub use inputs::{Inputs, ReadOptions, USUAL_CHUNK};
pub use pairing::{extends, is_about};
pub use records::Plan;
pub use request::{Choice, Request, Role};
pub use rows::Framing;
pub use source::{Shard, Source, check_mapped_files};
pub use syntax::fields::Dialect;
pub use syntax::json;
pub use syntax::lines::line_end;
pub use syntax::text::span_in;
