//! Drives the real executable.

mod support;

mod bench;
mod compression;
mod corpora;
mod docs;
mod formats;
mod generate;
mod released;
#[cfg(target_os = "linux")]
mod safety;
mod shards;
mod solve;
mod verify;
