//! The operations: slices in, typed values out. Nothing here knows of text, files or threads.

pub mod canon;
pub mod dedup;
pub mod generate;
pub mod minimize;
pub mod rate;
