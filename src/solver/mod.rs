//! The engines. Nothing here knows of files or threads; `docs/design.md` explains the design.

// Each module imports only from those above it.
#[allow(unsafe_code)]
mod simd;

mod boxes;
mod query;

mod rules;

mod backtrack;
mod bulk;
mod lane;
mod sliced;

#[cfg(target_arch = "x86_64")]
mod solo;

mod batch;
mod smallest;

mod dispatch;

mod tasks;

#[cfg(test)]
mod tests;

pub use dispatch::{least_sliced_batch, list_each, list_marks_each, solve_each, solve_marks_each};
pub use query::{ALL_DIGITS, Candidates, Found, Goal, Marks, Query, only};
pub use simd::{Backend, Kernel, Simd, Vector};
pub use tasks::{Next, Tasks, complete};
