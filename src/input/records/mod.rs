//! The one step from the rows of any layout to records.
//!
//! A `survey` of the first rows gives a [`Plan`]: `choosing` finds the puzzle's field, and
//! `answer_fields` those that go with it. Then `accounting` makes each row a record and accounts for
//! every board in it. `batches` gathers the records, and `series` joins on solutions that are rows.

mod accounting;
mod answer_fields;
mod batches;
mod chat;
mod choosing;
mod collector;
mod plan;
mod replies;
mod series;
mod survey;
mod tally;

pub use batches::{Batches, Parse};
pub use plan::Plan;
pub use survey::Survey;
