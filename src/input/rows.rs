//! What every layout makes of a file: a table, whose rows have named fields.
//!
//! A [`Layout`] hands its rows to a [`Sink`]. It is never told what they are wanted for.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;

use super::cells::{self, Board, Value};
use super::source::{Bytes, Opened};
use super::syntax::path::{self, Path};
use crate::packed;
use crate::record::{Batch, Text};

pub trait Row {
    /// Visits each field, with its name added to `path`.
    fn walk(&self, path: &mut Path, visitor: &mut dyn Visitor);
}

impl dyn Row + '_ {
    pub fn has_field(&self, test: impl Fn(&[u8], Value<'_>) -> bool) -> bool {
        let mut found = false;
        let mut visitor = |path: &[u8], value: Value<'_>| found = found || test(path, value);
        self.walk(&mut Path::default(), &mut visitor);
        found
    }
}

/// A row that is one field, with no name.
impl Row for Value<'_> {
    fn walk(&self, path: &mut Path, visitor: &mut dyn Visitor) {
        visitor.field(path.as_bytes(), *self);
    }
}

pub trait Visitor {
    fn field(&mut self, path: &[u8], value: Value<'_>);

    /// Whether a list or object is one field, if its path decides that. Otherwise a board is.
    fn takes_whole(&self, _path: &[u8], _is_list: bool) -> Option<bool> {
        None
    }

    /// Whether a list or object that is too short for a board is of interest.
    fn wants_everything(&self) -> bool {
        false
    }
}

impl<F: FnMut(&[u8], Value<'_>)> Visitor for F {
    fn field(&mut self, path: &[u8], value: Value<'_>) {
        self(path, value);
    }
}

/// Some of a file's text. Its line counts from 0, and its start is an offset in its [`Piece`].
#[derive(Clone, Copy, Default)]
pub struct Place<'a> {
    pub line: u64,
    pub start: usize,
    pub text: &'a [u8],
}

impl<'a> Place<'a> {
    pub fn on(line: u64, text: &'a [u8]) -> Self {
        Self { line, start: 0, text }
    }

    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// Text that is no row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Between {
    Header,
    /// The header again, as `cat` leaves it.
    RepeatedHeader,
    /// A title, a count or a comment.
    Title,
    /// Words before a row in its own line, as in `board =`.
    Label,
    Blank,
    EmptyFields,
}

pub trait Sink {
    fn row(&mut self, place: Place<'_>, row: &dyn Row);

    fn between(&mut self, place: Place<'_>, kind: Between);

    /// A member of a document that lies in none of its rows.
    fn outside(&mut self, _line: u64, _key: &[u8], _value: &dyn Row) {}

    /// Whether it wants no more rows.
    fn has_enough(&self) -> bool {
        false
    }

    /// The first rows come again, with other fields.
    fn rewind(&mut self) {}

    /// Where a table may put its plainest rows without showing their fields.
    fn shortcut(&mut self) -> Option<(&Shortcut, &mut Batch)> {
        None
    }
}

/// The rows that need no looking at: those with 81 digits and dots in each field that is read, and
/// no room for another board.
pub struct Shortcut {
    pub puzzle: Option<usize>,
    pub answer: Option<usize>,
    /// Fields that may hold a solution all the same.
    pub ignored: Vec<usize>,
    /// Whether a row is a board and nothing else.
    pub is_bare: bool,
}

/// The fields that will be used, for layouts that can leave out the others.
#[derive(Default)]
pub struct Wanted {
    /// The paths that are read. The first has a value for every row.
    pub read: Vec<Vec<u8>>,
    /// Whether the other fields are searched for boards, and the paths of those that need not be.
    pub searches: bool,
    pub ignored: Vec<Vec<u8>>,
    /// Whether a name or a choice leaves no doubt of the first path.
    pub is_certain: bool,
    /// Whether rows are to be written back.
    pub whole_rows: bool,
}

impl Wanted {
    pub fn is_searched(&self, path: &[u8]) -> bool {
        self.searches && self.read.iter().chain(&self.ignored).all(|it| it != path)
    }
}

pub trait Layout: Send + Sync {
    fn open(self: Arc<Self>, input: Opened, wanted: &Wanted) -> Result<Rows>;

    /// Hands over every field of the first rows.
    fn sample(self: Arc<Self>, input: Opened, sink: &mut dyn Sink) -> Result<(), LineError> {
        self.open(input, &Wanted::default()).map_err(LineError::here)?.drain(sink)
    }

    /// Every board in a sound row's text.
    fn boards(&self, _row: &[u8], _cells: &cells::Reader) -> Vec<Board> {
        Vec::new()
    }

    /// A name for each stored column, given those of the fields.
    fn column_names(&self, fields: Vec<String>) -> Vec<String> {
        fields
    }

    /// How many fields a row lacks, to be as wide as its header.
    fn missing_fields(&self, _row: &[u8]) -> usize {
        0
    }
}

pub enum Rows {
    /// One thread cuts pieces, and any thread finds their rows.
    InPieces(Box<dyn Cutter>),
    /// One thread finds the rows.
    InOrder(Box<dyn Scanner>, Bytes),
}

impl Rows {
    fn drain(mut self, sink: &mut dyn Sink) -> Result<(), LineError> {
        match &mut self {
            Self::InOrder(scanner, bytes) => {
                while !sink.has_enough() && scanner.step(bytes, sink)? {}
            }
            Self::InPieces(cutter) => {
                while let Some(piece) = cutter.next(EVERYTHING)? {
                    piece(sink)?;
                }
            }
        }
        Ok(())
    }
}

/// Hands over some rows, and gives their text and their count of lines.
pub type Piece = Box<dyn FnOnce(&mut dyn Sink) -> Result<(Text, u64), LineError> + Send>;

pub trait Cutter: Send {
    /// The next rows, from about `size` bytes.
    fn next(&mut self, size: usize) -> Result<Option<Piece>, LineError>;

    /// How many bytes have been used.
    fn position(&self) -> u64;

    /// Narrows a new cutter of a plain file to the rows that start in a range of its bytes.
    fn narrow(&mut self, range: Range<u64>) -> Result<Skipped>;
}

pub trait Scanner: Send {
    /// Reads a little more. Returns `false` at the end.
    fn step(&mut self, bytes: &mut Bytes, sink: &mut dyn Sink) -> Result<bool, LineError>;
}

/// A size that asks a cutter of lines for all that it has.
pub const EVERYTHING: usize = 1 << 30;

pub const SPANS_LINES: &str = "--shard cannot split it, since its records span lines";

/// How much of its input a shard passed over.
#[derive(Clone, Copy)]
pub enum Skipped {
    Bytes(u64),
    Rows(u64),
}

/// An error that stops the reading of a file. Its line counts as a row's does.
#[derive(Debug)]
pub struct LineError {
    pub line: u64,
    pub cause: anyhow::Error,
}

impl LineError {
    pub fn at(line: u64, cause: impl Into<anyhow::Error>) -> Self {
        Self { line, cause: cause.into() }
    }

    pub fn here(cause: impl Into<anyhow::Error>) -> Self {
        Self::at(0, cause)
    }
}

/// How a file's original rows are written back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// Lines, to which a field may be added after this separator.
    Fields(u8),
    JsonLines,
    /// Grids, which need a blank line between them.
    Grids,
    /// Values, each from a new line.
    Values,
    /// The members of a JSON list.
    Document,
    /// The rows of a Parquet file, [packed](crate::packed) for another.
    Packed,
    /// The rows cannot be written back, so their cells stand in.
    Cells,
}

impl Framing {
    pub fn name(self) -> &'static str {
        match self {
            Self::Fields(_) | Self::Cells => "lines",
            Self::JsonLines => "JSON Lines",
            Self::Grids => "grids",
            Self::Values => "a series of values",
            Self::Document => "a JSON list",
            Self::Packed => "Parquet",
        }
    }

    pub fn is_by_line(self) -> bool {
        matches!(self, Self::Fields(_) | Self::JsonLines)
    }
}

/// What a layout may look at, to tell whether a file is its own.
pub struct Probe<'a> {
    /// The input's start, cut at a line end if it has one.
    pub sample: &'a [u8],
    pub is_whole: bool,
    pub input: &'a mut Opened,
    /// The names and paths that the user gave.
    pub names: Vec<&'a [u8]>,
    /// Whether the user said that a NumPy array counts from 1.
    pub has_tokens: bool,
}

/// The part of a description that depends on what the lines prove to hold.
pub const BARE_LINES: &str = "81-character lines";

/// A file, as its layout sees it.
#[derive(Clone)]
pub struct Table {
    pub layout: Arc<dyn Layout>,
    pub framing: Framing,
    /// For the summary: the layout, and then what was skipped at the top.
    pub description: String,
    pub skipped: String,
    /// Where fields have numbers for paths, the name of each.
    pub names: Vec<Vec<u8>>,
    /// The text of its header, or nothing.
    pub header: Vec<u8>,
    /// A field in words, given its place and name.
    pub describe: fn(usize, &[u8]) -> String,
    /// The keys that lead to a document's rows, if a path that the user gave starts with them.
    pub chosen_keys: Vec<Vec<u8>>,
    /// Whether its first rows may lie beyond the sample.
    pub needs_all: bool,
    /// Whether one thread finds its rows in order.
    pub is_in_order: bool,
    /// Those of a Parquet file.
    pub typed_columns: Option<packed::Columns>,
}

impl Table {
    pub fn new(layout: impl Layout + 'static, framing: Framing, description: &str) -> Self {
        Self {
            layout: Arc::new(layout),
            framing,
            description: description.into(),
            skipped: String::new(),
            names: Vec::new(),
            header: Vec::new(),
            describe: |_, name| path::describe(name),
            chosen_keys: Vec::new(),
            needs_all: false,
            is_in_order: matches!(framing, Framing::Grids | Framing::Values | Framing::Document),
            typed_columns: None,
        }
    }

    /// A field's name, and its place in words. A field of every object in a list counts as one.
    pub fn name_and_place(&self, path: &[u8]) -> (Vec<u8>, String) {
        match path::position_of(path).filter(|_| !self.names.is_empty()) {
            _ if path.is_empty() => (Vec::new(), "the text after it".into()),
            Some(at) => {
                // A row may be wider than its header.
                let name = self.names.get(at).cloned().unwrap_or_default();
                (name.clone(), (self.describe)(at, &name))
            }
            None => (path.to_vec(), path::describe(&path::in_any_object(path))),
        }
    }
}
