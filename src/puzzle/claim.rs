//! What an answer says of its puzzle.

use super::Puzzle;

/// What solving a record came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// For an operation that needs no solution: done.
    Solved,
    Multiple,
    Unsolvable,
    Invalid,
    /// More solutions than may be listed.
    TooMany,
    /// A search with more events than may be traced.
    TooLong,
}

impl Status {
    /// For a puzzle whose solutions were counted up to at least two.
    #[inline]
    pub fn of_count(solutions: u64) -> Self {
        match solutions {
            0 => Self::Unsolvable,
            1 => Self::Solved,
            _ => Self::Multiple,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Multiple => "multiple",
            Self::Unsolvable => "unsolvable",
            Self::Invalid => "invalid",
            Self::TooMany => "too-many",
            Self::TooLong => "too-long",
        }
    }

    /// The status that `word` names, if it can stand in place of a solution.
    pub fn of_verdict(word: &[u8]) -> Option<Self> {
        [Self::Multiple, Self::Unsolvable, Self::Invalid]
            .into_iter()
            .find(|status| status.name().as_bytes() == word)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// 81 cells, not yet checked. Any that is not a digit is blank.
    Grid(Puzzle),
    /// A status, as its own word alone or else in plain words.
    Verdict { status: Status, is_alone: bool },
    /// Other text, with its start made fit to show, and whether it is what is left of a grid.
    Text { shown: Box<str>, was_puzzle: bool },
    /// Words that say only that there is no unique solution.
    Improper,
    /// No answer, an empty one, or a placeholder.
    Missing,
}

impl Claim {
    pub fn grid(&self) -> Option<&Puzzle> {
        match self {
            Self::Grid(grid) => Some(grid),
            _ => None,
        }
    }

    pub fn is_legible(&self) -> bool {
        matches!(self, Self::Grid(_) | Self::Verdict { .. } | Self::Improper)
    }
}
