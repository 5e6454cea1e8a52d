//! Runs chunks of work over the cores, in order and in bounded memory, and counts what happened.

pub mod augmenting;
pub mod deduping;
pub mod generating;
pub mod grouping;
pub mod hinting;
pub mod operating;
pub mod originals;
mod pipeline;
mod positions;
mod report;
pub mod scoring;
pub mod splitting;
pub mod spread;
pub mod statistics;
pub mod suite;
mod tally;
pub mod verifying;

pub use pipeline::{Times, Workers};
pub use report::{DIAGNOSTICS_SHOWN, Report, refuse_marks};
pub use tally::Tally;
