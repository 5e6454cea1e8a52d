//! From outcomes to bytes, and from bytes to files that are whole or untouched.

mod destination;
mod format;
pub mod interrupt;
mod target;

pub use destination::{Output, commit, is_closed_pipe};
pub use format::{Format, Renderer, write_puzzle};
pub use target::refuse_overlap;
