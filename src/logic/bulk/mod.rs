//! The basic techniques, up to a rating of 4.4, with every instance applied at once.

mod cells;
mod layers;
mod locked;
mod marks;
mod rules;
mod subsets;
mod wings;

pub use cells::each_bit;
pub use layers::Layers;
pub use marks::{PencilGrid, Singles};
pub use rules::{exhaust, rating};
