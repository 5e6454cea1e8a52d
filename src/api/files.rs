//! Reads puzzles and answers as the command does. It needs the `files` feature.
//!
//! ```
//! use lanedoku::files::{self, Given};
//!
//! let mut puzzles = Vec::new();
//! for record in files::read("data/sample.txt")? {
//!     if let Given::Grid(puzzle) = record?.puzzle? {
//!         puzzles.push(puzzle);
//!     }
//! }
//! assert_eq!(puzzles.len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use super::verifying::Answer;
use crate::input::{
    Asides, CellReader, Choice, Chunk, Inputs, Origin, ReadOptions, Request, Role, Source,
    Spelling, Value,
};
use crate::puzzle::claim::Claim;
use crate::puzzle::{PencilMarks, Puzzle};
pub use crate::record::Given;
use crate::record::{Aside, Content};

/// Reads a file in any layout, compressed or not, and detects where its puzzles are.
///
/// # Errors
///
/// If the file cannot be opened.
pub fn read(path: impl AsRef<Path>) -> Result<Records, ReadError> {
    Reader::default().read(path)
}

/// Chooses the fields to read, where detection will not do.
///
/// ```
/// let reader = lanedoku::files::Reader::default().column("2");
/// let error = reader.read("data/sample.txt")?.next().expect("an error").unwrap_err();
/// assert!(error.to_string().starts_with("data/sample.txt: "));
/// # Ok::<(), lanedoku::files::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    column: Option<String>,
    answer_column: Option<String>,
}

impl Reader {
    /// The puzzles' field, by its name or its number from 1.
    pub fn column(self, name: &str) -> Self {
        Self { column: Some(name.into()), ..self }
    }

    /// The solutions' field, by its name or its number from 1.
    pub fn answer_column(self, name: &str) -> Self {
        Self { answer_column: Some(name.into()), ..self }
    }

    /// Opens a file, which is then read a little at a time and never mapped.
    ///
    /// # Errors
    ///
    /// If the file cannot be opened, or a column's number is 0.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Records, ReadError> {
        let choice = |name: &Option<String>| {
            let choice = name.as_deref().map(str::parse::<Choice>).transpose();
            choice.map_err(|cause| ReadError(anyhow::anyhow!(cause)))
        };
        let (column, answer_column) = (choice(&self.column)?, choice(&self.answer_column)?);
        let request = Request { role: Role::Pairs, column, answer_column, ..Request::default() };
        // To outlive a mapped file that shrinks takes a signal handler, which is not ours to set.
        let options = ReadOptions { request, no_mmap: true, ..ReadOptions::default() };
        let sources = vec![Source::File(path.as_ref().into())];
        Ok(Records {
            chunks: Some(Inputs::new(sources, options, 1).map_err(ReadError)?),
            ready: Vec::new().into_iter(),
            origin: None,
            asides: Asides::default(),
        })
    }
}

/// One record of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line that it starts on, or its row in an array, from 1.
    pub line: u64,
    /// Its puzzle, or why it has none.
    pub puzzle: Result<Given, Damage>,
    /// Its own solution, unchecked, if the file has a field for those.
    pub answer: Option<Answer>,
}

/// Why a record or a field is no puzzle. For a record, it names the file and the line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Damage(String);

/// Why a file cannot be read any further.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
pub struct ReadError(anyhow::Error);

impl ReadError {
    /// What the system said, if that was the cause.
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.root_cause().downcast_ref()
    }
}

/// A file's records, in order. A damaged one keeps its place, and an error ends them.
///
/// It is an error if the file is written to while it is read.
pub struct Records {
    chunks: Option<Inputs>,
    ready: std::vec::IntoIter<Record>,
    origin: Option<Arc<Origin>>,
    asides: Asides,
}

impl Records {
    /// What has been passed over so far, such as a row of empty fields. Look once all are read.
    pub fn notes(&self) -> Vec<String> {
        let Some(origin) = &self.origin else { return Vec::new() };
        self.asides.notes(origin).collect()
    }

    fn parse(&mut self, chunk: Chunk) -> anyhow::Result<Vec<Record>> {
        let (origin, mut batch) = chunk.parse()?;
        self.asides.add(&Asides::of(&batch));
        let mut claims = std::mem::take(&mut batch.claims).into_iter();
        let mut records = Vec::with_capacity(batch.entries.len());
        for (entry, place) in batch.indexed() {
            let line = batch.line_of(entry);
            let puzzle = match (&entry.content, place) {
                (Content::Invalid(cause), _) => {
                    Err(Damage(format!("{}: {cause}", origin.place(line)?)))
                }
                (_, None) => continue,
                (_, Some(at)) if origin.plan.has_marks() => {
                    Ok(Given::Marks(Box::new(PencilMarks(batch.marks[at]))))
                }
                (_, Some(at)) => Ok(Given::Grid(batch.puzzles[at])),
            };
            let claim = origin.plan.answers_in().map(|_| claims.next().unwrap_or(Claim::Missing));
            if claim.as_ref().is_some_and(is_damaged_solution) {
                self.asides.count(Aside::DamagedSolution, 1, line);
            }
            records.push(Record { line, puzzle, answer: claim.map(Answer) });
        }
        self.origin = Some(origin);
        Ok(records)
    }
}

fn is_damaged_solution(claim: &Claim) -> bool {
    match claim {
        Claim::Grid(grid) => !grid.is_full() && *grid != Puzzle::BLANK,
        Claim::Text { was_puzzle, .. } => *was_puzzle,
        _ => false,
    }
}

impl Iterator for Records {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.len() == 0 {
            match self.chunks.as_mut()?.next()?.and_then(|chunk| self.parse(chunk)) {
                Ok(records) => self.ready = records.into_iter(),
                Err(error) => {
                    self.chunks = None;
                    return Some(Err(ReadError(error)));
                }
            }
        }
        self.ready.next().map(Ok)
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").finish_non_exhaustive()
    }
}

/// One value from a table, a database or a model.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Field<'a> {
    /// Any text: 81 characters, a list, a drawn grid, or one of those among other words.
    Text(&'a [u8]),
    /// The cells in row order, with 0 for a blank.
    Numbers(&'a [f64; 81]),
}

/// Reads single fields as the command reads those of a file. It is fastest if they are all alike.
///
/// ```
/// use lanedoku::files::{Field, FieldReader};
///
/// let puzzle = lanedoku::generate(1).next().expect("the series is endless");
/// let solution = lanedoku::solve(&puzzle).solution().expect("one solution");
/// let reply = format!("I think that it is {solution}.");
/// assert_eq!(FieldReader::default().answer(Field::Text(reply.as_bytes())), solution.into());
/// ```
#[derive(Clone, Default)]
pub struct FieldReader {
    reader: CellReader,
    tag: Option<String>,
}

impl FieldReader {
    /// Reads an answer in text only from what its last `<name>` holds, as `--answer-tag` does.
    #[must_use]
    pub fn answer_tag(self, name: &str) -> Self {
        Self { tag: Some(name.into()), ..self }
    }

    /// The field's puzzle.
    ///
    /// # Errors
    ///
    /// If it holds none, or several.
    #[inline]
    pub fn puzzle(&mut self, field: Field<'_>) -> Result<Given, Damage> {
        let given = match field {
            Field::Numbers(values) => Value::Numbers(values).puzzle(&mut self.reader),
            Field::Text(text) => match Spelling::Marks.marks(text) {
                Some(marks) => Ok(Given::Marks(marks)),
                None => self.reader.puzzle(text),
            },
        };
        given.map_err(Damage)
    }

    /// What the field says as an answer. Anything at all is one, if only a wrong one.
    #[inline]
    pub fn answer(&mut self, field: Field<'_>) -> Answer {
        let value = match field {
            Field::Numbers(values) => Value::Numbers(values),
            Field::Text(text) => Value::Text(text),
        };
        Answer(value.claim(&mut self.reader, self.tag.as_deref()))
    }
}

impl fmt::Debug for FieldReader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FieldReader").finish_non_exhaustive()
    }
}
