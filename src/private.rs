//! What the executable, the Python package and the fuzz target need, and no user does. Any release
//! may change it.

#[cfg(feature = "cli")]
pub use crate::cli::main;
#[cfg(feature = "files")]
pub use crate::input::invariants::{check_any_bytes, read_without_notes};
pub mod dedup {
    //! Finding repeats in two steps, of which the first suits any thread.
    pub use crate::ops::dedup::{Comparison, Finder, Key, Twin};
}
#[cfg(feature = "cli")]
pub mod schedule {
    //! The ordered scheduler.
    pub use crate::schedule::*;
}
