//! Runs chunks of work over the cores, in order and in bounded memory, and counts what happened.

pub mod generating;
mod pipeline;
pub mod solving;
pub mod statistics;
mod tally;
pub mod verifying;

pub use pipeline::{Times, Workers};
pub use tally::Tally;

/// How many diagnostics a run shows.
pub const DIAGNOSTICS_SHOWN: usize = 10;
