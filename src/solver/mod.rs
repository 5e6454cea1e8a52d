//! The engines. Nothing here knows of files or threads; `docs/design.md` explains the design.

mod backtrack;
mod blame;
mod bulk;
mod engine;
mod grid;
mod lanes;
mod matching;
mod query;
mod rescue;
mod round;
mod rules;
#[allow(unsafe_code)]
mod simd;
mod sliced;
mod slices;
mod smallest;
#[cfg(target_arch = "x86_64")]
mod solo;
mod strong;
mod survey;
mod target;
mod tasks;
#[cfg(test)]
mod tests;

pub use engine::{Engine, Goal};
pub use query::Marks;
pub use query::{ALL_DIGITS, Candidates, Found, Query, only};
pub use simd::Vector;
pub use slices::solve_each;
pub use slices::{list_each, list_marks_each, solve_marks_each};
pub use target::{Kernel, Target};
pub use tasks::{Step, Tasks, complete};
