//! What a caller wants from a file.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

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
    /// The same request, with the fields left to detection.
    pub fn without_choices(&self) -> Self {
        Self { column: None, answer_column: None, ..self.clone() }
    }
}
