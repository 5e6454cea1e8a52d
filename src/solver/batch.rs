//! Feeds an engine one question about each puzzle of a slice.

use super::query::{ALL_DIGITS, Feed, Found, Marks, Query, Tag, candidates_of};
use crate::puzzle::{CELLS, Digits, Puzzle};

/// Takes a puzzle's index and its answer.
pub type Sink<'a> = &'a mut dyn FnMut(usize, &Found);

/// Either kind of puzzle, as clues and the pencil marks that narrow them.
pub trait Start {
    fn clues(&self) -> &Puzzle;
    fn marks(&self) -> Option<&Marks>;
    /// Both in one.
    fn to_marks(&self) -> Marks;
}

impl Start for Puzzle {
    fn clues(&self) -> &Puzzle {
        self
    }

    fn marks(&self) -> Option<&Marks> {
        None
    }

    #[inline(always)]
    fn to_marks(&self) -> Marks {
        let mut marks = [0; CELLS];
        for (cell, &digit) in marks.iter_mut().zip(&self.0) {
            *cell = candidates_of(digit);
        }
        marks
    }
}

impl Start for Marks {
    fn clues(&self) -> &Puzzle {
        &Puzzle::BLANK
    }

    fn marks(&self) -> Option<&Marks> {
        Some(self)
    }

    fn to_marks(&self) -> Marks {
        self.map(|digits| digits & ALL_DIGITS)
    }
}

/// The sinks are trait objects so that the engines are compiled once for all callers.
pub struct BatchFeed<'a, S, const LISTS: bool> {
    pub starts: &'a [S],
    pub next: usize,
    pub limit: u64,
    pub answer: Sink<'a>,
    pub list: &'a mut dyn FnMut(usize, &Digits),
}

impl<S: Start, const LISTS: bool> Feed for BatchFeed<'_, S, LISTS> {
    const LISTS: bool = LISTS;

    #[inline(always)]
    fn pull(&mut self) -> Option<(Tag, Query<'_>)> {
        let (index, start) = (self.next, self.starts.get(self.next)?);
        self.next += 1;
        Some((index as Tag, Query::new(start.clues(), self.limit)))
    }

    #[inline(always)]
    fn push(&mut self, tag: Tag, found: &Found) {
        (self.answer)(tag as usize, found);
    }

    #[inline(always)]
    fn marks(&self, tag: Tag) -> Option<&Marks> {
        self.starts.get(tag as usize)?.marks()
    }

    #[inline(always)]
    fn list(&mut self, tag: Tag, solution: &Digits) {
        if LISTS {
            (self.list)(tag as usize, solution);
        }
    }
}
