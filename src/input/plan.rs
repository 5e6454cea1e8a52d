//! What a layout proposes for a file, and what it takes to read the file that way.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;

use super::cells::{self, Board, Spelling, Value};
use super::clues::extends;
use super::columns::{Column, Picked};
use super::request::{Request, Role};
use super::source::{Bytes, Opened};
use crate::packed;
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Claim;
use crate::record::{Aside, Batch, Content, FurtherClaim, Given};

/// What a layout may look at, to make its proposals.
pub struct Probe<'a> {
    /// The input's start, cut at a line end if it has one.
    pub sample: &'a [u8],
    pub is_whole: bool,
    pub spelling: Spelling,
    pub request: &'a Request,
    pub input: &'a mut Opened,
    /// A short stand-in for all of the input, if a layout has had to make one.
    pub abridged: &'a mut Option<Vec<u8>>,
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
}

/// What the records hold, so that writing them back loses none of it unseen.
#[derive(Default)]
pub struct Fields {
    /// A name for each field of a record, or none if a record is just its puzzle.
    pub names: Vec<String>,
    /// Those that are neither the puzzle nor its solution.
    pub others: Vec<String>,
    /// Columns that lie outside the records, as in a JSON object of lists.
    pub outside: Vec<String>,
    /// Whether the solutions are such a column.
    pub has_answers_apart: bool,
}

/// What a layout saw for itself, which the records alone do not show.
#[derive(Clone, Copy, Default)]
pub struct Evidence {
    /// The file's brackets enclose its records, or its header names their fields.
    pub is_structured: bool,
    /// Boards that are a record's solution, or another of its fields.
    pub beside: usize,
    /// Boards that fill their place, and boards that at least start it.
    pub exact: usize,
    pub leading: usize,
    /// Sound rows with several fields.
    pub split: usize,
}

impl Evidence {
    pub fn of(columns: &[Column], picked: &Picked) -> Self {
        let sum = |count: fn(&Column) -> usize| columns.iter().map(count).sum::<usize>();
        let sound = |column: &Column| column.unsolved + column.full;
        let own = picked.main().map_or(0, |at| sound(&columns[at]));
        let (exact, leading) = (sum(|it| it.exact), sum(|it| it.leading));
        Self { beside: sum(sound) - own, exact, leading, ..Self::default() }
    }
}

/// One way to read a file.
pub struct Plan {
    pub layout: Arc<dyn Layout>,
    pub framing: Framing,
    /// The layout and the puzzles' place in words, for the summary.
    pub description: String,
    /// The answers' place in words, if there are any.
    pub answers_in: Option<String>,
    /// The name of each field of answers that is read, the one that is checked first.
    pub answer_fields: Vec<String>,
    /// Whether the checked field is no model's reply, by its name.
    pub checks_truth: bool,
    /// What the rows of two files must share to be written as one file.
    pub columns: String,
    pub fields: Fields,
    /// Those of a Parquet file.
    pub typed_columns: Option<packed::Columns>,
    /// The text of its header, or nothing.
    pub header: Vec<u8>,
    pub notes: Vec<String>,
    /// Why the file should not be read, if this is the best plan for it.
    pub objection: Option<String>,
    /// Whether its puzzles are pencil marks.
    pub has_marks: bool,
    pub evidence: Evidence,
    /// What to try it on, if not the sample.
    pub trial_text: Option<Vec<u8>>,
}

impl Plan {
    pub fn new(layout: impl Layout + 'static, framing: Framing, description: &str) -> Self {
        Self {
            layout: Arc::new(layout),
            framing,
            description: description.into(),
            answers_in: None,
            answer_fields: Vec::new(),
            checks_truth: true,
            columns: String::new(),
            fields: Fields::default(),
            typed_columns: None,
            header: Vec::new(),
            notes: Vec::new(),
            objection: None,
            has_marks: false,
            evidence: Evidence::default(),
            trial_text: None,
        }
    }

    pub fn with_fields(mut self, picked: Picked) -> Self {
        self.fields.others = picked.other_names;
        if !picked.puzzle_place.is_empty() {
            self.fields.names = picked.names;
            self.description += &format!(", puzzles in {}", picked.puzzle_place);
            self.columns = picked.puzzle_place;
        }
        self.answers_in =
            picked.answers.first().map(|it| it.place.clone()).filter(|it| !it.is_empty());
        self.checks_truth = picked.answers.first().is_none_or(|field| field.is_truth);
        self.answer_fields = picked.answers.into_iter().map(|field| field.name).collect();
        self.notes.extend(picked.notes);
        Self { objection: picked.objection.or(picked.question), ..self }
    }
}

pub trait Layout: Send + Sync {
    fn reader(self: Arc<Self>, input: Opened) -> Result<Box<dyn Reader>>;

    /// Every board in a sound record's original text.
    fn boards(&self, _row: &[u8]) -> Vec<Board> {
        Vec::new()
    }

    /// How many fields a row lacks, to be as wide as its header.
    fn missing_fields(&self, _row: &[u8]) -> usize {
        0
    }
}

/// The part of reading a batch that can run on any thread.
pub type Piece = Box<dyn FnOnce() -> Result<Batch> + Send>;

/// How much of its input a shard passed over.
#[derive(Clone, Copy)]
pub enum Skipped {
    Bytes(u64),
    Rows(u64),
}

pub trait Reader: Send {
    /// The next records, from about `size` bytes.
    fn next(&mut self, size: usize) -> Result<Option<Piece>, LineError>;

    /// The same, all on this thread.
    fn next_batch(&mut self, size: usize) -> Result<Option<Batch>, LineError> {
        self.next(size)?.map(|piece| piece().map_err(|error| LineError::at(0, error))).transpose()
    }

    /// How many bytes have been used.
    fn position(&self) -> u64;

    /// Narrows a new reader of a plain file to the records that start in a range of its bytes.
    fn narrow(&mut self, _range: Range<u64>) -> Result<Skipped> {
        anyhow::bail!(SPANS_LINES)
    }
}

/// A size that asks a reader of lines for all that it has.
pub const EVERYTHING: usize = 1 << 30;

pub const SPANS_LINES: &str = "--shard cannot split it, since its records span lines";

/// An error that stops the reading of a file. Its line counts as the next batch's entries would.
#[derive(Debug)]
pub struct LineError {
    pub line: u64,
    pub cause: anyhow::Error,
}

impl LineError {
    pub fn at(line: u64, cause: impl Into<anyhow::Error>) -> Self {
        Self { line, cause: cause.into() }
    }
}

/// A record's puzzle and its answer. Its role decides which of them are read.
pub struct Record {
    pub given: Result<Given, String>,
    pub claim: Claim,
    /// Boxed, as few records have any.
    pub extras: Option<Box<Extras>>,
}

#[derive(Default)]
pub struct Extras {
    /// Each with its field's place among those that hold answers.
    pub claims: Vec<(usize, Claim)>,
    pub asides: Vec<Aside>,
    pub key: Option<u64>,
    /// In an answer file, the puzzle that the record carries.
    pub own_puzzle: Option<Puzzle>,
}

impl Record {
    pub fn new(given: Result<Given, String>, claim: Claim) -> Self {
        Self { given, claim, extras: None }
    }

    pub fn answer(claim: Claim) -> Self {
        Self::new(Err(String::new()), claim)
    }

    /// A record that is one board and nothing else.
    #[inline]
    pub fn alone(role: Role, value: Value<'_>, reader: &mut cells::Reader) -> Self {
        match role {
            Role::Answers => Self::answer(value.claim(reader, None)),
            _ => {
                let mut record = Self::new(value.puzzle(reader), Claim::Missing);
                if reader.second_puzzle(value).is_some() {
                    record.extras().asides.push(Aside::SecondPuzzle);
                }
                record
            }
        }
    }

    pub fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// Takes note of a grid in a field that is not read, unless it is the record's own again.
    pub fn pass_over(&mut self, grid: &Puzzle, field: impl FnOnce() -> String) {
        let aside = match &self.given {
            Ok(Given::Grid(own)) if own == grid => return,
            _ if self.claim.grid() == Some(grid) && grid.is_full() => return,
            _ if grid.is_full() => Aside::UnreadAnswer,
            Ok(Given::Grid(own)) if extends(grid, own) => return,
            _ => Aside::UnreadPuzzle,
        };
        self.extras().asides.push(aside(field().into()));
    }

    /// The record's own grid: its puzzle or, in an answer file, its answer.
    pub fn grid(&self, role: Role) -> Option<&Puzzle> {
        match &self.given {
            _ if role == Role::Answers => self.claim.grid(),
            Ok(Given::Grid(grid)) => Some(grid),
            _ => None,
        }
    }

    #[inline]
    pub fn add_to(self, batch: &mut Batch, role: Role, line: u64, span: Range<usize>) {
        if let Some(extras) = self.extras {
            let record = batch.claims.len();
            let further = |(field, claim)| FurtherClaim { record, field, claim };
            batch.further_claims.extend(extras.claims.into_iter().map(further));
            batch.asides.extend(extras.asides.into_iter().map(|aside| (aside, line)));
            batch.keys.extend(extras.key);
            batch.own_puzzles.extend(extras.own_puzzle.map(|puzzle| (record, puzzle)));
        }
        match role {
            Role::Answers => batch.push(line, span, Content::Answer),
            _ => batch.push_puzzle(line, span, self.given),
        }
        if role != Role::Puzzles {
            batch.claims.push(self.claim);
        }
    }
}

/// Reads a sample to its end or its first error, and says whether it met none.
pub fn try_on(layout: Arc<dyn Layout>, sample: &[u8]) -> (Vec<Batch>, bool) {
    let input = Opened::of_bytes(Bytes::of_piece(sample.to_vec(), 0));
    let Ok(mut reader) = layout.reader(input) else { return (Vec::new(), false) };
    let mut batches = Vec::<Batch>::new();
    // More entries would only slow the start.
    while batches.iter().map(|batch| batch.entries.len()).sum::<usize>() < 20_000 {
        match reader.next_batch(64 << 10) {
            Ok(Some(batch)) => batches.push(batch),
            end => return (batches, end.is_ok()),
        }
    }
    (batches, true)
}

/// Reads whole lines that start at `position` in their input, by a plan for lines.
pub fn try_on_piece(plan: &Plan, text: Vec<u8>, position: u64) -> Result<Batch> {
    let mut reader =
        Arc::clone(&plan.layout).reader(Opened::of_bytes(Bytes::of_piece(text, position)))?;
    Ok(reader.next_batch(EVERYTHING).map_err(|error| error.cause)?.unwrap_or_default())
}
