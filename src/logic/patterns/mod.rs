//! The techniques that are a pattern of cells. Each file finds the instances of one family, easiest
//! first, and puts them into words.

pub mod almost_locked;
pub mod bivalue;
pub mod cover;
mod deadly;
pub mod direct;
pub mod exclusion;
pub mod finned;
pub mod grave;
pub mod links;
pub mod locked;
pub mod named;
pub mod rectangles;
pub mod singles;
pub mod subsets;
pub mod turbot;
pub mod unique_loops;
pub mod wings;

use super::step::Step;

/// Is offered each instance in turn, and ends the search by giving one back. `&mut Some` takes the
/// first.
pub type Accept<'a> = &'a mut dyn FnMut(Step) -> Option<Step>;
