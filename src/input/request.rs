//! What a caller wants from a file.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

use super::syntax::path;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Puzzles,
    /// Puzzles, each with what its record says the solution is.
    Pairs,
    /// Answers to another file's puzzles.
    Answers,
}

/// The user's own choice of a field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    Name(String),
    Number(NonZeroUsize),
}

impl FromStr for Choice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse::<usize>() {
            Ok(number) => NonZeroUsize::new(number).map(Self::Number).ok_or("columns count from 1"),
            Err(_) => Ok(Self::Name(text.into())),
        }
    }
}

impl Choice {
    /// The user's own pattern for the path of the chosen field, or else that path.
    pub fn pattern_for(&self, path: &[u8]) -> Vec<u8> {
        match self {
            Self::Name(name) if path::matches(name.as_bytes(), path) => name.as_bytes().to_vec(),
            _ => path.to_vec(),
        }
    }

    /// What is left of it after the `keys` that it starts with, if anything.
    fn within(&self, keys: &[Vec<u8>]) -> Option<Self> {
        let Self::Name(name) = self else { return Some(self.clone()) };
        let is_outer = |&(at, step): &(usize, &str)| {
            keys.iter().any(|key| key == step.as_bytes()) || (at > 0 && step == "*")
        };
        let rest = name.split('.').enumerate().skip_while(is_outer).map(|(_, step)| step);
        Some(Vec::from_iter(rest).join(".")).filter(|rest| !rest.is_empty()).map(Self::Name)
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => name.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub role: Role,
    pub column: Option<Choice>,
    pub answer_column: Option<Choice>,
    /// The tag, such as `answer`, outside which an answer claims nothing.
    pub answer_tag: Option<String>,
    /// Whether every field of answers is wanted, and not only the one that is checked.
    pub scores_fields: bool,
    /// Whether the records are to be written back, and so are wanted whole.
    pub keeps_rows: bool,
    /// Whether detection stands in for a choice that the file does not have.
    pub may_lack_choice: bool,
    /// Whether a NumPy array has 1 for a blank, and 2 to 10 for the digits.
    pub has_tokens: bool,
    /// The one layout to consider, by name.
    pub layout: Option<String>,
}

impl Request {
    /// The same request, for rows that lie under these keys.
    pub fn within(&self, keys: &[Vec<u8>]) -> Self {
        let [column, answer_column] = [&self.column, &self.answer_column]
            .map(|it| it.as_ref().and_then(|it| it.within(keys)));
        Self { column, answer_column, ..self.clone() }
    }

    /// The same request, with the fields left to detection.
    pub fn without_choices(&self) -> Self {
        Self { column: None, answer_column: None, ..self.clone() }
    }
}
