//! Counts what was passed over in an input, and says so.

use std::collections::BTreeMap;

use super::chunk::Origin;
use crate::record::{Aside, Batch};
use crate::text::plural;

/// Past this many kinds, fields are no longer told apart.
const MOST_KINDS: usize = 10;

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
        for (aside, line) in &batch.asides {
            asides.count(aside.clone(), 1, batch.first_line + line);
        }
        asides
    }

    pub fn count(&mut self, mut aside: Aside, count: u64, first_line: u64) {
        if self.0.len() >= MOST_KINDS
            && !self.0.contains_key(&aside)
            && let Aside::UnreadAnswer(field) = &mut aside
        {
            *field = "yet other fields".into();
        }
        self.0.entry(aside).or_insert(Occurrences { count: 0, first_line }).count += count;
    }

    /// Adds those of later lines.
    pub fn add(&mut self, later: &Self) {
        for (aside, found) in &later.0 {
            self.count(aside.clone(), found.count, found.first_line);
        }
    }

    /// The first field that has answers which were not scored.
    pub fn unread_answers(&self) -> Option<&str> {
        self.0.keys().find_map(|aside| match aside {
            Aside::UnreadAnswer(field) => Some(&**field),
            _ => None,
        })
    }

    /// A line for each kind.
    pub fn notes(&self, origin: &Origin) -> impl Iterator<Item = String> {
        self.0.iter().map(|(aside, found)| {
            let place =
                origin.place(found.first_line).unwrap_or_else(|_| origin.source.to_string());
            format!("{place}: note: {}", describe(aside, found.count))
        })
    }
}

fn describe(aside: &Aside, count: u64) -> String {
    let (noun, what) = match aside {
        Aside::EmptyFields => ("row", "of empty fields, skipped"),
        Aside::DamagedSolution => ("damaged solution", "with blanks for what was not read"),
        Aside::UnreadAnswer(field) => {
            ("answer", &*format!("in {field}, not scored, as the first rows had none there"))
        }
    };
    format!("from here on, {} {what}", plural(count, noun))
}
