//! What every operation on independent puzzles has in common.

use std::ops::Range;

use super::explain::Step;
use super::trace::Event;
use super::workload::Workload;
use crate::puzzle::claim::Status;
use crate::puzzle::{Digits, Outcome, Puzzle};
use crate::solver::{self, Backend, Found, Goal, Marks};

/// Puzzles of either kind.
#[derive(Clone, Copy)]
pub enum Puzzles<'a> {
    Grids(&'a [Puzzle]),
    Marks(&'a [Marks]),
}

impl<'a> Puzzles<'a> {
    pub fn count(self) -> usize {
        match self {
            Self::Grids(grids) => grids.len(),
            Self::Marks(marks) => marks.len(),
        }
    }

    pub fn slice(self, range: Range<usize>) -> Self {
        match self {
            Self::Grids(grids) => Self::Grids(&grids[range]),
            Self::Marks(marks) => Self::Marks(&marks[range]),
        }
    }

    pub fn solve_each(self, backend: Backend, goal: Goal, sink: impl FnMut(usize, &Found)) {
        match self {
            Self::Grids(grids) => solver::solve_each(backend, goal, grids, sink),
            Self::Marks(marks) => solver::solve_marks_each(backend, goal, marks, sink),
        }
    }

    /// Lists the solutions of the puzzles at these places. `sink` gets an index into `places`.
    pub fn list_some(self, backend: Backend, places: &[usize], sink: impl FnMut(usize, &Digits)) {
        fn some<T: Copy>(all: &[T], places: &[usize]) -> Vec<T> {
            places.iter().map(|&place| all[place]).collect()
        }
        match self {
            Self::Grids(it) => solver::list_each(backend, u64::MAX, &some(it, places), sink),
            Self::Marks(it) => solver::list_marks_each(backend, u64::MAX, &some(it, places), sink),
        }
    }
}

/// One value for each row. A row that has no result holds zeros.
pub enum Column {
    Grids(Vec<Puzzle>),
    Numbers(Vec<u64>),
    /// `None` where the value is not known.
    Tenths(Vec<Option<u8>>),
    Words(Vec<Option<&'static str>>),
    Steps(Vec<Vec<Step>>),
    NumberLists(Vec<Vec<u8>>),
    WordLists(Vec<Vec<&'static str>>),
    Events(Vec<Vec<Event>>),
}

/// What a column holds, which decides how each format stores it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ColumnType {
    /// A grid or a word.
    Text,
    Integer,
    Tenths,
    Steps,
    /// Lists, which only JSON and Parquet hold.
    Integers,
    Words,
}

/// A column's name and type.
pub type Heading = (&'static str, ColumnType);

/// What an operation gives.
#[derive(Clone, Default)]
pub struct Schema {
    pub columns: Vec<Heading>,
    /// Whether a sound puzzle may have no result, for the reason that its status gives.
    pub can_fail: bool,
    /// Whether a puzzle may have many rows.
    pub is_listing: bool,
    /// Whether the spread of each column's values is of interest.
    pub has_spread: bool,
    /// Whether a puzzle's output can be very long.
    pub has_long_rows: bool,
    pub workload: Workload,
}

#[derive(Default)]
pub struct Results {
    /// One for each puzzle.
    pub status: Vec<Status>,
    /// In the order of the schema's columns.
    pub columns: Vec<Column>,
    /// One for each puzzle, if they were counted.
    pub guesses: Vec<u64>,
    /// For a listing, where each puzzle's rows end.
    pub ends: Vec<usize>,
    /// How many puzzles had as many solutions as were counted.
    pub reached_limit: u64,
    /// How many have a rating above the limit.
    pub unrated: u64,
}

impl Results {
    pub fn in_one_part(self) -> Parts<'static> {
        Box::new(std::iter::once(self))
    }

    pub fn rows_of(&self, puzzle: usize) -> Range<usize> {
        match self.ends.get(puzzle) {
            Some(&end) => self.ends[..puzzle].last().copied().unwrap_or(0)..end,
            None => puzzle..puzzle + 1,
        }
    }

    /// For results that only a puzzle with one solution has.
    pub fn of_proper<T>(results: &[Result<T, Outcome>], columns: Vec<Column>) -> Self {
        let status = results.iter().map(|result| match result {
            Ok(_) => Status::Solved,
            Err(Outcome::Multiple) => Status::Multiple,
            Err(_) => Status::Unsolvable,
        });
        Self { status: status.collect(), columns, ..Self::default() }
    }
}

/// The results of all the puzzles, in consecutive parts that each take little memory.
pub type Parts<'a> = Box<dyn Iterator<Item = Results> + 'a>;

pub trait Operation: Send + Sync {
    fn schema(&self) -> Schema;

    fn apply<'a>(&'a self, backend: Backend, puzzles: &'a [Puzzle]) -> Parts<'a>;

    /// `None` unless the operation takes pencil marks.
    fn apply_to_marks<'a>(&'a self, _: Backend, _: &'a [Marks]) -> Option<Parts<'a>> {
        None
    }
}
