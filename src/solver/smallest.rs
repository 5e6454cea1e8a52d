//! Finds the smallest solution by asking the ordinary search a series of questions.
//!
//! Branching in cell order would find it directly, but can take minutes on a sparse grid. Instead
//! this takes any solution and goes through the cells, asking whether a smaller digit is possible.

use super::query::{Candidates, Feed, Found, Marks, Query, Tag, only};
use crate::puzzle::{CELLS, Puzzle, cell_in, units_of};

/// One puzzle on its way down to its smallest solution.
struct Descent {
    tag: Tag,
    /// The puzzle, with the digits that are settled so far.
    settled: Puzzle,
    /// The cell in question and its smaller digits, once the puzzle is known to be ambiguous.
    question: Option<(usize, Candidates)>,
    best: Found,
}

impl Descent {
    fn query(&self) -> Query<'_> {
        let limit = if self.question.is_some() { 1 } else { 2 };
        Query { puzzle: &self.settled, limit, restriction: self.question }
    }

    /// Takes in an answer, and says whether there is another question.
    fn learn(&mut self, found: &Found) -> bool {
        self.best.guesses += found.guesses;
        if found.solutions > 0 {
            (self.best.solutions, self.best.first) = (1, found.first);
        }
        match self.question {
            None if found.solutions < 2 => return false,
            Some((cell, _)) if found.solutions == 0 => self.settled.0[cell] = self.best.first[cell],
            _ => {}
        }
        for cell in 0..CELLS {
            if self.settled.0[cell] == 0 {
                let smaller = (only(self.best.first[cell]) - 1) & !self.digits_seen_from(cell);
                if smaller != 0 {
                    self.question = Some((cell, smaller));
                    return true;
                }
                self.settled.0[cell] = self.best.first[cell];
            }
        }
        false
    }

    fn digits_seen_from(&self, cell: usize) -> Candidates {
        let peers =
            units_of(cell).into_iter().flat_map(|unit| (0..9).map(move |i| cell_in(unit, i)));
        peers.fold(0, |seen, peer| seen | only(self.settled.0[peer]))
    }
}

/// Wraps a feed so that each of its puzzles is answered with its smallest solution, if it has any.
pub struct Smallest<'a, F> {
    inner: &'a mut F,
    descents: Vec<Descent>,
    /// Places in `descents` that have a question waiting, and places that are unused.
    waiting: Vec<usize>,
    vacant: Vec<usize>,
}

impl<'a, F: Feed> Smallest<'a, F> {
    pub fn new(inner: &'a mut F) -> Self {
        Self { inner, descents: Vec::new(), waiting: Vec::new(), vacant: Vec::new() }
    }

    fn admit(&mut self) -> Option<usize> {
        let (tag, query) = self.inner.pull()?;
        let descent = Descent { tag, settled: *query.puzzle, question: None, best: Found::NOTHING };
        if let Some(index) = self.vacant.pop() {
            self.descents[index] = descent;
            return Some(index);
        }
        self.descents.push(descent);
        Some(self.descents.len() - 1)
    }
}

impl<F: Feed> Feed for Smallest<'_, F> {
    fn pull(&mut self) -> Option<(Tag, Query<'_>)> {
        let index = self.waiting.pop().or_else(|| self.admit())?;
        Some((index as Tag, self.descents[index].query()))
    }

    fn push(&mut self, tag: Tag, found: &Found) {
        let descent = &mut self.descents[tag as usize];
        if descent.learn(found) {
            self.waiting.push(tag as usize);
        } else {
            self.inner.push(descent.tag, &descent.best);
            self.vacant.push(tag as usize);
        }
    }

    fn marks(&self, tag: Tag) -> Option<&Marks> {
        self.inner.marks(self.descents[tag as usize].tag)
    }
}
