//! The engines. Nothing here knows of files or threads; `docs/design.md` explains the design.

mod backtrack;
mod blame;
mod engine;
mod grid;
mod lanes;
mod query;
mod round;
mod rules;
#[allow(unsafe_code)]
mod simd;
mod smallest;
mod strong;
mod survey;
mod target;
mod tasks;
#[cfg(test)]
mod tests;

pub use engine::{Engine, Goal};
pub use query::{ALL_DIGITS, Candidates, Found, Query, only};
pub use simd::Vector;
pub use target::{Kernel, Target};
#[cfg(feature = "cli")]
pub use tasks::TaskFeed;
pub use tasks::{Step, Tasks, complete, solve_each};
