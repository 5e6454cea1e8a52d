//! What a new puzzle must differ from: the references, and the puzzles with lower numbers.

use std::sync::{Arc, Mutex, MutexGuard};

use super::dedup::{Comparison, Finder, Seen};
use crate::puzzle::Puzzle;
use crate::solver::Backend;

/// The digest that each puzzle shares with its repeats.
pub fn forms(backend: Backend, comparison: Comparison, puzzles: &[Puzzle]) -> Vec<u128> {
    comparison.keys_with(backend, puzzles, &[], false).iter().map(|key| key.form).collect()
}

/// The puzzles that a series keeps clear of, and their solutions.
#[derive(Clone, Debug, Default)]
pub struct References(Option<Arc<Finder>>);

/// Two are equal if one is a clone of the other.
impl PartialEq for References {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr)
    }
}

impl References {
    /// Where references are added.
    pub fn finder(&mut self) -> &mut Finder {
        Arc::make_mut(self.0.get_or_insert_with(|| Arc::new(Finder::new(Comparison::BY_SOLUTION))))
    }

    pub fn are_given(&self) -> bool {
        self.0.is_some()
    }

    /// Whether one has this form under [`Comparison::BY_SOLUTION`].
    pub fn have(&self, form: u128) -> bool {
        self.0.as_ref().is_some_and(|finder| finder.has(form))
    }

    /// For each puzzle, whether it matches none of them.
    pub fn admit(&self, backend: Backend, puzzles: &[Puzzle]) -> Vec<bool> {
        if !self.are_given() {
            return vec![true; puzzles.len()];
        }
        let forms = forms(backend, Comparison::BY_SOLUTION, puzzles);
        forms.into_iter().map(|form| !self.have(form)).collect()
    }

    /// Those of the puzzles that it admits.
    pub fn sift(&self, backend: Backend, mut puzzles: Vec<Puzzle>) -> Vec<Puzzle> {
        let mut verdicts = self.admit(backend, &puzzles).into_iter();
        puzzles.retain(|_| verdicts.next() == Some(true));
        puzzles
    }
}

/// For each form, the lowest number that has asked for it.
#[derive(Default)]
pub struct Claims(Mutex<Seen>);

impl Claims {
    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.0.lock().expect("no thread panics while it holds the claims")
    }

    /// Gives a form to `number`, unless a lower number has it. Returns whether it did.
    pub fn claim(&self, form: u128, number: u64) -> bool {
        self.seen().lower(form, number) == number
    }

    /// Whether a number still has the form that it claimed.
    pub fn holds(&self, &(form, number): &(u128, u64)) -> bool {
        self.seen().get(form).is_some_and(|twin| twin.place == number)
    }
}
