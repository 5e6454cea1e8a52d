//! The one step from the rows of any layout to records.
//!
//! A `survey` of the first rows gives a [`Plan`]: `columns` chooses the puzzle's field, and pairs the
//! fields of answers with it. Then `selection` makes each row a record and accounts for every board in
//! it, and `batches` gathers the records. Where a solution is a row of its own, `series` joins it on.

mod batches;
mod chat;
mod columns;
mod patterns;
mod plan;
mod prediction;
mod record;
mod selection;
mod series;
mod survey;
mod tally;

pub use batches::{Batches, Parse};
pub use plan::Plan;
pub use survey::Survey;
