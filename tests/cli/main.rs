//! Drives the real executable.

mod support;

mod arrays;
mod bench;
mod changes;
mod compression;
mod corpora;
mod data_sets;
mod difficulty;
mod docs;
mod formats;
mod generate;
mod inputs;
mod leaks;
mod live;
mod parquet_input;
mod released;
mod safety;
mod scoring;
mod shards;
mod solve;
mod verify;
#[cfg(windows)]
mod windows;
