//! What an engine is asked, what it answers, and where both travel.

use crate::puzzle::{CELLS, Digits, Outcome, Puzzle, Solution};

/// The digits that a cell may still take: bit `d` stands for digit `d + 1`.
pub type Candidates = u16;

pub const ALL_DIGITS: Candidates = 0x1ff;

/// A pencil-mark puzzle: each cell's candidates in row order. Bits beyond the ninth are ignored.
pub type Marks = [Candidates; CELLS];

/// The candidates that hold only `digit`, or nothing for a blank.
#[inline(always)]
pub const fn only(digit: u8) -> Candidates {
    (1 << digit) >> 1
}

/// A cell's candidates before any rule is applied.
#[inline(always)]
pub const fn candidates_of(digit: u8) -> Candidates {
    if digit == 0 { ALL_DIGITS } else { only(digit) }
}

/// The digit of a cell that has one candidate.
#[inline(always)]
pub const fn digit_of(candidate: Candidates) -> u8 {
    candidate.trailing_zeros() as u8 + 1
}

/// Each of the candidates by itself, lowest first.
pub fn each_candidate(mut digits: Candidates) -> impl Iterator<Item = Candidates> {
    std::iter::from_fn(move || {
        let lowest = digits & digits.wrapping_neg();
        digits ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// What to find out about each puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// How many solutions it has, up to this limit of at least 1.
    Count(u64),
    /// Its smallest solution.
    Smallest,
}

impl Goal {
    pub const ANY: Self = Self::Count(1);
    pub const UNIQUE: Self = Self::Count(2);

    /// The limit that a feed's queries must carry.
    pub fn limit(self) -> u64 {
        match self {
            Self::Count(limit) => limit,
            Self::Smallest => 1,
        }
    }
}

/// A request to count a puzzle's solutions.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub puzzle: &'a Puzzle,
    /// The search stops at this many solutions. At least 1.
    pub limit: u64,
    /// A blank cell, and the only digits that it may take.
    pub restriction: Option<(usize, Candidates)>,
}

impl<'a> Query<'a> {
    pub fn new(puzzle: &'a Puzzle, limit: u64) -> Self {
        Self { puzzle, limit, restriction: None }
    }
}

/// The answer to a [`Query`].
#[derive(Clone, Copy, Debug)]
pub struct Found {
    /// Exact, up to the limit.
    pub solutions: u64,
    pub guesses: u64,
    /// The first solution found, if there is one. For a feed that lists, the last.
    pub first: Digits,
}

impl Found {
    pub const NOTHING: Self = Self { solutions: 0, guesses: 0, first: [0; CELLS] };

    pub fn outcome(&self) -> Outcome {
        match self.solutions {
            0 => Outcome::Unsolvable,
            1 => Outcome::Solved(Solution(self.first)),
            _ => Outcome::Multiple,
        }
    }
}

/// A feed's own name for a query.
pub type Tag = u64;

/// An engine's source of queries and sink for answers. Answers come in any order.
pub trait Feed {
    /// Whether the engine must hand each solution to [`Self::list`].
    const LISTS: bool = false;

    /// The next query, or `None` if there is none just now. It must not wait: the engine may hold
    /// the very answer that is awaited. The engine asks again while it has any work left.
    fn pull(&mut self) -> Option<(Tag, Query<'_>)>;

    fn push(&mut self, tag: Tag, found: &Found);

    /// Pencil marks that narrow an open query further.
    fn marks(&self, _: Tag) -> Option<&Marks> {
        None
    }

    /// Takes one solution of an open query.
    fn list(&mut self, _: Tag, _: &Digits) {}
}
