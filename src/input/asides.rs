//! Counts what was passed over in an input, and says so.

use std::collections::BTreeMap;

use super::chunk::Origin;
use crate::record::{Aside, Batch};
use crate::text::plural;

#[derive(Clone, Copy)]
struct Occurrences {
    count: u64,
    first_line: u64,
}

#[derive(Default)]
pub struct Asides(BTreeMap<Aside, Occurrences>);

impl Asides {
    pub fn of(batch: &Batch) -> Self {
        let mut asides = Self::default();
        for &(aside, line) in &batch.asides {
            asides.count(aside, 1, batch.first_line + line);
        }
        asides
    }

    pub fn count(&mut self, aside: Aside, count: u64, first_line: u64) {
        if count > 0 {
            self.0.entry(aside).or_insert(Occurrences { count: 0, first_line }).count += count;
        }
    }

    /// Adds those of later lines.
    pub fn add(&mut self, later: &Self) {
        for (&aside, found) in &later.0 {
            self.count(aside, found.count, found.first_line);
        }
    }

    pub fn forget(&mut self, aside: Aside) {
        self.0.remove(&aside);
    }

    /// A line for each kind.
    pub fn notes(&self, origin: &Origin) -> impl Iterator<Item = String> {
        self.0.iter().map(|(&aside, found)| {
            let (noun, what) = describe(aside);
            let place =
                origin.place(found.first_line).unwrap_or_else(|_| origin.source.to_string());
            format!("{place}: note: from here on, {} {what}", plural(found.count, noun))
        })
    }
}

fn describe(aside: Aside) -> (&'static str, &'static str) {
    match aside {
        Aside::CommentedPuzzle => ("puzzle", "in comments, not read"),
        Aside::EmptyFields => ("row", "of empty fields, skipped"),
        Aside::BlankAnswer => {
            ("blank line", "skipped, which shifts the answers after any that stood for one")
        }
        Aside::SecondPuzzle => {
            ("further puzzle", "taken as part of the record before, and not read")
        }
        Aside::QuotedRow => {
            ("quoted field", "with a line like a record, taken as text; check for stray quotes")
        }
        Aside::DamagedSolution => ("damaged solution", "with blanks for what was not read"),
    }
}
