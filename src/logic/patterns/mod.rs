//! The techniques that are a pattern of cells. Each finds its easiest instance on a board where
//! the techniques before it find none, and puts it into words.

pub mod cover;
mod deadly;
pub mod direct;
pub mod exclusion;
pub mod grave;
pub mod locked;
pub mod singles;
pub mod subsets;
pub mod unique_loops;
pub mod wings;
