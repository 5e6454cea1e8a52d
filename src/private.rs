//! What the executable, the Python package and the fuzz target need, and no user does. Any release
//! may change it.

#[cfg(feature = "cli")]
pub use crate::cli::main;
#[cfg(feature = "files")]
pub use crate::input::invariants::{check_any_bytes, read_puzzles};
pub use crate::ops::workload::Workload;
pub use crate::puzzle::check::keeps_clues;
pub mod dedup {
    //! Finding repeats in two steps, of which the first suits any thread.
    pub use crate::ops::dedup::{Comparison, Finder, Key, Twin};
}
pub mod making {
    //! Making puzzles in parts, on any threads.
    pub use crate::ops::making::{Making, Proposal};
    pub use crate::ops::suite::BLOCK as SUITE_BLOCK;
}
#[cfg(feature = "cli")]
pub mod schedule {
    //! The ordered scheduler.
    pub use crate::schedule::*;
}
