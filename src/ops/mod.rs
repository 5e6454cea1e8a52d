//! The operations: slices in, typed values out. Nothing here knows of text or files.

pub mod augment;
pub mod canon;
pub mod climb;
pub mod dedup;
pub mod difficulty;
pub mod distinct;
pub mod explain;
pub mod generate;
pub mod hint;
pub mod making;
pub mod minimize;
mod operation;
pub mod parallel;
pub mod rate;
pub mod series;
pub mod solutions;
pub mod solve;
pub mod split;
pub mod suite;
pub mod trace;
pub mod verify;
pub mod workload;

#[cfg(feature = "cli")]
pub use operation::Heading;
pub use operation::{Column, ColumnType, Operation, Parts, Puzzles, Results, Schema};
