//! Hints as users get them.

use std::fmt;

use crate::ops::explain::Step;

/// What a player should do next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// Mend these first. They are in reading order.
    Mistakes(Vec<Mistake>),
    /// With marks, one step that is new. Without, the steps that the next digit needs.
    Steps(Vec<Step>),
    /// The board is solved.
    Complete,
}

impl Hint {
    /// As the command spells it: `mistake`, `hint` or `complete`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Mistakes(_) => "mistake",
            Self::Steps(_) => "hint",
            Self::Complete => "complete",
        }
    }

    /// Its mistakes, if it has any.
    pub fn mistakes(&self) -> &[Mistake] {
        if let Self::Mistakes(mistakes) = self { mistakes } else { &[] }
    }

    /// Its steps, if it has any.
    pub fn steps(&self) -> &[Step] {
        if let Self::Steps(steps) = self { steps } else { &[] }
    }
}

/// A cell that disagrees with the solution. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Mistake {
    /// Its row and its column, from 1.
    pub cell: [u8; 2],
    /// The wrong digit, or the missing one.
    pub digit: u8,
    /// Which of those it is.
    pub kind: MistakeKind,
}

/// What is wrong with a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum MistakeKind {
    /// It holds a digit that the solution does not have there.
    WrongDigit,
    /// It has marks, and its true digit is not among them.
    MissingMark,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cell: [row, column], digit, kind } = self;
        match kind {
            MistakeKind::WrongDigit => {
                write!(f, "The {digit} in r{row}c{column} is wrong. Take it out.")
            }
            MistakeKind::MissingMark => {
                write!(f, "r{row}c{column} can still be {digit}. Put that mark back.")
            }
        }
    }
}
