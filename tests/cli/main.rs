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
mod documents;
mod formats;
mod generate;
mod groups;
mod hints;
mod inputs;
mod leaks;
mod levels;
mod live;
mod parquet_input;
mod predictions;
mod released;
mod released_files;
mod rows;
mod safety;
mod scoring;
mod shards;
#[cfg(target_os = "linux")]
mod slurm;
mod solve;
mod split;
mod trace;
mod verify;
#[cfg(windows)]
mod windows;
