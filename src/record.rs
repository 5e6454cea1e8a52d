//! What every layout turns its bytes into.

use std::ops::{Deref, Range};

use crate::puzzle::claim::Claim;
use crate::puzzle::{PencilMarks, Puzzle};
use crate::solver::Marks;

/// A sound record's puzzle. A file has only one of the two kinds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Given {
    /// Clues and blanks.
    Grid(Puzzle),
    /// Pencil marks.
    Marks(Box<PencilMarks>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// A record whose puzzle is the batch's next.
    Sound,
    /// A record that is not a puzzle, and why. In an answer file, that is no fault.
    Invalid(Box<str>),
    Header,
    /// A comment, title or count.
    Note,
}

/// A record, or a line that some formats pass through.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The line that it starts on, counted from its batch's [`Batch::first_line`].
    pub line: u64,
    /// Its original text in the batch, without the last line end.
    pub span: Range<u32>,
    pub content: Content,
}

impl Entry {
    #[inline]
    pub fn is_record(&self) -> bool {
        !matches!(self.content, Content::Header | Content::Note)
    }
}

/// Something that was passed over, and that the user may not expect to be.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aside {
    EmptyFields,
    DamagedSolution,
    /// A full grid in a field that is not scored.
    UnreadAnswer(Box<str>),
}

/// An answer besides a record's first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FurtherClaim {
    /// The record's place among its batch's.
    pub record: usize,
    /// The field's place among those that hold answers. In field 0 it is a further sample.
    pub field: usize,
    pub claim: Claim,
}

/// All that one record claims.
pub struct Answers {
    pub first: Claim,
    /// Each with its field's place among those that hold answers.
    pub further: Vec<(usize, Claim)>,
}

/// A batch's original text: its own, or a part of a mapped file.
pub enum Text {
    Owned(Vec<u8>),
    Shared(Box<dyn Deref<Target = [u8]> + Send>),
}

impl Default for Text {
    fn default() -> Self {
        Self::Owned(Vec::new())
    }
}

impl Deref for Text {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Owned(bytes) => bytes,
            Self::Shared(bytes) => bytes,
        }
    }
}

/// Consecutive entries of one input. The puzzles lie side by side, as operations want them.
#[derive(Default)]
pub struct Batch {
    pub entries: Vec<Entry>,
    /// One for each sound record, in one or the other.
    pub puzzles: Vec<Puzzle>,
    pub marks: Vec<Marks>,
    /// One for each record, if answers were asked for.
    pub claims: Vec<Claim>,
    /// In the order of their records.
    pub further_claims: Vec<FurtherClaim>,
    /// Whether it has its file's header, and not just a repeat of it.
    pub has_header: bool,
    pub text: Text,
    /// The line (or an array's row) where it starts, from 1 where reading started.
    pub first_line: u64,
    /// How many lines further the next batch starts.
    pub lines: u64,
    pub asides: Vec<(Aside, u64)>,
}

impl Batch {
    pub fn push(&mut self, line: u64, span: Range<usize>, content: Content) {
        self.entries.push(Entry { line, span: span.start as u32..span.end as u32, content });
    }

    pub fn push_puzzle(&mut self, line: u64, span: Range<usize>, read: Result<Given, String>) {
        let content = match read {
            Ok(Given::Grid(puzzle)) => {
                self.puzzles.push(puzzle);
                Content::Sound
            }
            Ok(Given::Marks(marks)) => {
                self.marks.push(marks.0);
                Content::Sound
            }
            Err(cause) => Content::Invalid(cause.into()),
        };
        self.push(line, span, content);
    }

    #[inline]
    pub fn text_of(&self, entry: &Entry) -> &[u8] {
        &self.text[entry.span.start as usize..entry.span.end as usize]
    }

    #[inline]
    pub fn line_of(&self, entry: &Entry) -> u64 {
        self.first_line + entry.line
    }

    /// Each entry, with the place of its puzzle if it is sound.
    pub fn indexed(&self) -> impl Iterator<Item = (&Entry, Option<usize>)> {
        let mut places = 0..;
        let entries = self.entries.iter();
        entries.map(move |it| (it, (it.content == Content::Sound).then(|| places.next()).flatten()))
    }

    /// Each record, with its grid if it has one.
    pub fn records(&self) -> impl Iterator<Item = (&Entry, Option<&Puzzle>)> {
        let records = self.indexed().filter(|(entry, _)| entry.is_record());
        records.map(|(entry, place)| (entry, place.and_then(|place| self.puzzles.get(place))))
    }

    /// For each sound record, the grid that it names as its solution.
    pub fn given_solutions(&self) -> Vec<Option<&Puzzle>> {
        let sound = self.records().zip(&self.claims).filter(|((_, puzzle), _)| puzzle.is_some());
        sound.map(|(_, claim)| claim.grid()).collect()
    }

    /// Takes the claims of each record.
    pub fn take_answers(&mut self) -> impl Iterator<Item = Answers> + use<> {
        let mut further = std::mem::take(&mut self.further_claims).into_iter().peekable();
        std::mem::take(&mut self.claims).into_iter().enumerate().map(move |(record, first)| {
            let own = std::iter::from_fn(|| further.next_if(|it| it.record == record));
            Answers { first, further: own.map(|it| (it.field, it.claim)).collect() }
        })
    }

    pub fn sound(&self) -> usize {
        self.puzzles.len() + self.marks.len()
    }

    /// The line and cause of each invalid record.
    pub fn faults(&self) -> impl Iterator<Item = (u64, &str)> {
        let entries = if self.sound() == self.entries.len() { &[] } else { &self.entries[..] };
        entries.iter().filter_map(|entry| match &entry.content {
            Content::Invalid(cause) => Some((self.line_of(entry), &**cause)),
            _ => None,
        })
    }
}
