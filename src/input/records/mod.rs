//! The one step from the rows of any layout to records.
//!
//! A `survey` of the first rows gives a [`Plan`], for which `choosing` finds the puzzle's field. Then a
//! `reader` makes each row a record, `accounting` settles every other board in it, and a `collector`
//! puts the records into `batches`. In a `series`, a solution may be a row of its own.

mod accounting;
mod answer_fields;
mod batches;
mod chat;
mod choosing;
mod collector;
mod plan;
mod reader;
mod series;
mod survey;

pub use batches::{Batches, Parse};
pub use plan::Plan;
pub use survey::Survey;
