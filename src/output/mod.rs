//! From typed values to bytes, and from bytes to files that are whole or untouched.

mod container;
mod destination;
mod encoders;
mod format;
mod gzip;
pub mod hints;
pub mod interrupt;
mod lesson;
mod list;
pub mod naming;
mod npy;
mod page;
mod parquet;
mod replacement;
mod respell;
mod rows;
mod sink;
pub mod svg;
mod target;
pub mod value;

pub use destination::{Output, commit, is_closed_pipe};
pub use format::{Format, Renderer, ResultRow};
pub use respell::{PlainBoard, respell};
pub use rows::{Claims, FieldPicker, OriginalRows, Router, Row, RowOptions, RowWriter};
pub use target::refuse_overlap;
