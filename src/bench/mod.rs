//! Times our engines and other solvers in turns, after checking their answers.

mod arena;
mod budget;
mod cases;
mod chart;
mod command;
mod culprit;
mod measure;
mod report;
mod table;

pub use chart::chart;
pub use command::Peer;
pub use measure::{Contest, Contestant, Puzzles};
pub use report::{Report, VERSION};
pub use table::table;
