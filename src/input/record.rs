//! What every layout turns its text into.

use std::ops::Range;

use crate::puzzle::Puzzle;

/// A record, or a line that some formats pass through.
#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    /// The line that it starts on, counted from 1 where reading started.
    pub line: u64,
    /// Its text in its chunk, without the last line end.
    pub span: Range<u32>,
    pub content: Content,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Content {
    Puzzle(Puzzle),
    /// A record that is not a puzzle, and why.
    Invalid(Box<str>),
    Header,
    /// A comment, title or count.
    Note,
}

impl Content {
    #[inline]
    pub fn puzzle(&self) -> Option<&Puzzle> {
        match self {
            Self::Puzzle(puzzle) => Some(puzzle),
            _ => None,
        }
    }

    /// Whether it gets a result.
    #[inline]
    pub fn is_record(&self) -> bool {
        matches!(self, Self::Puzzle(_) | Self::Invalid(_))
    }
}

impl From<Result<Puzzle, String>> for Content {
    fn from(result: Result<Puzzle, String>) -> Self {
        result.map_or_else(|cause| Self::Invalid(cause.into()), Self::Puzzle)
    }
}

/// Gathers the entries of a layout whose records span lines, with a copy of their text.
#[derive(Default)]
pub struct Gathered {
    pub text: Vec<u8>,
    pub entries: Vec<Entry>,
}

impl Gathered {
    pub fn push(&mut self, line: u64, text: &[u8], content: Content) {
        let start = self.text.len() as u32;
        self.text.extend_from_slice(text);
        self.entries.push(Entry { line, span: start..self.text.len() as u32, content });
        self.text.push(b'\n');
    }
}

/// An error that stops the reading of a file, at a line.
#[derive(Debug, thiserror::Error)]
#[error("{cause:#}")]
pub struct LineError {
    pub line: u64,
    pub cause: anyhow::Error,
}

impl LineError {
    pub fn at(line: u64, cause: impl Into<anyhow::Error>) -> Self {
        Self { line, cause: cause.into() }
    }
}
