//! The public functions, thin over `ops`. The Python binding is their first user.

pub mod augmenting;
pub mod board;
pub mod data_sets;
pub mod explaining;
#[cfg(feature = "files")]
pub mod files;
pub mod generating;
pub mod hinting;
#[cfg(feature = "serde")]
mod serialize;
pub mod solving;
pub mod tracing;
pub mod verifying;
