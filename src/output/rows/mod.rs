//! Writes a user's rows back, in their own layout or another, with every column.
//!
//! A [`Route`] is chosen for each input. Workers turn its records into [`OriginalRows`], and one
//! [`RowWriter`] joins those into a file.

mod assembly;
mod boards;
mod conversion;
mod field;
mod json;
mod picker;
mod route;
mod scalar;
mod shredding;
mod spool;
mod writer;

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};

use super::Format;
use super::parquet::Kind;
use super::value::{Value, write_fields};
use crate::input::{Board, Framing, Origin, Plan, line_end};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::{Claim, Status};
use crate::record::{Batch, Content, Entry};
use conversion::Fields;
pub use picker::FieldPicker;
pub use route::{Claims, RowOptions};
use route::{Route, Target};
pub use writer::RowWriter;

/// Finds each input's route once, for all the workers.
pub struct Router {
    options: RowOptions,
    last: Mutex<Option<(Arc<Origin>, Arc<Route>)>>,
}

impl Router {
    pub fn new(options: RowOptions) -> Self {
        Self { options, last: Mutex::default() }
    }

    /// None of a batch's rows yet.
    pub fn rows(&self, origin: &Arc<Origin>) -> Result<OriginalRows> {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        let route = match &*last {
            Some((known, route)) if Arc::ptr_eq(known, origin) => Arc::clone(route),
            _ => Arc::new(
                Route::new(&origin.plan, &self.options).context(origin.source.to_string())?,
            ),
        };
        *last = Some((Arc::clone(origin), Arc::clone(&route)));
        Ok(OriginalRows::new(Arc::clone(origin), route))
    }
}

/// One record, as it is to be written.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub text: &'a [u8],
    /// Null if the record is invalid.
    pub puzzle: Value<'a>,
    pub solution: Option<&'a Puzzle>,
    /// The results to add, or why there are none.
    pub results: Result<&'a [Value<'a>], Status>,
}

/// Some of a batch's rows.
pub struct OriginalRows {
    origin: Arc<Origin>,
    route: Arc<Route>,
    bytes: Vec<u8>,
    /// The file's own header, if it is among these rows, with its place in the bytes.
    header: Option<(usize, Vec<u8>)>,
    /// The line of each row, where the writer may yet refuse one.
    lines: Vec<u64>,
    has_record: bool,
}

impl OriginalRows {
    fn new(origin: Arc<Origin>, route: Arc<Route>) -> Self {
        Self {
            origin,
            route,
            bytes: Vec::new(),
            header: None,
            lines: Vec::new(),
            has_record: false,
        }
    }

    /// Takes the rows so far.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::new(Arc::clone(&self.origin), Arc::clone(&self.route)))
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// Whether a row is made from its text, and not from its grids.
    pub fn uses_text(&self) -> bool {
        self.route.uses_text()
    }

    /// The boards in a row's text that move with its puzzle. It refuses a row with any other.
    pub fn boards_to_move(
        &self,
        text: &[u8],
        puzzle: &Puzzle,
        solution: Option<&Puzzle>,
    ) -> Result<Vec<Board>> {
        boards::to_move((&self.origin.plan, &self.route), text, puzzle, solution)
    }

    /// Adds the file's header, if the batch has it.
    pub fn with_header(mut self, batch: &Batch) -> Self {
        let entries = if batch.has_header { &batch.entries[..] } else { &[] };
        if let Some(header) = entries.iter().find(|entry| entry.content == Content::Header) {
            self.push_other(batch, header);
        }
        self
    }

    /// Adds a header, a title or a comment, if the rows' layout has a place for it.
    pub fn push_other(&mut self, batch: &Batch, entry: &Entry) {
        let (Origin { plan, header_before, .. }, text) = (&*self.origin, batch.text_of(entry));
        if !matches!(self.route.target, Target::Own | Target::Lines) {
            return;
        }
        if entry.content == Content::Note {
            self.bytes.extend_from_slice(text);
            self.bytes.push(b'\n');
        } else if batch.has_header && self.header.is_none() && header_before.is_empty() {
            // Otherwise it is a repeat, or an earlier shard has written it.
            let names = Vec::from_iter(self.route.added.iter().map(|(name, _)| Value::Word(name)));
            let mut header = Vec::new();
            write_own(&mut header, plan, (batch, entry), text, &names);
            self.header = Some((self.bytes.len(), header));
        }
    }

    /// Adds a record as it was.
    #[inline]
    pub fn push(
        &mut self,
        batch: &Batch,
        entry: &Entry,
        puzzle: Option<&Puzzle>,
        claim: Option<&Claim>,
    ) -> Result<()> {
        let (text, solution) = (batch.text_of(entry), claim.and_then(Claim::grid));
        self.push_row(batch, entry, Row { text, puzzle: puzzle.into(), solution, results: Ok(&[]) })
    }

    /// Adds a row in a record's place.
    #[inline]
    pub fn push_row(&mut self, batch: &Batch, entry: &Entry, row: Row<'_>) -> Result<()> {
        self.has_record = true;
        let failed = row.results.err().map(|status| self.results_for(status));
        let solved;
        let results = match (&failed, row.results.unwrap_or_default()) {
            (Some(failed), _) => failed,
            (_, results) if results.len() == self.route.added.len() => results,
            (_, results) => {
                solved = [results, &[Value::Word(Status::Solved.name())]].concat();
                &solved
            }
        };
        let (out, plan) = (&mut self.bytes, &self.origin.plan);
        let grids = || {
            let puzzle = if matches!(row.puzzle, Value::Null) && results.is_empty() {
                Value::Word(Status::Invalid.name())
            } else {
                row.puzzle
            };
            [puzzle, row.solution.into()].into_iter().take(self.route.names.len())
        };
        match self.route.target {
            Target::Own => write_own(out, plan, (batch, entry), row.text, results),
            Target::Lines => write_fields(out, b',', grids().chain(results.iter().copied())),
            Target::Grid(format) => {
                format.write_grid(out, row.puzzle.grid().ok_or(Status::Invalid))
            }
            Target::Table(format) => {
                let line = batch.line_of(entry);
                self.lines.extend(self.route.is_spooled().then_some(line));
                let number = || Ok(self.origin.lines_before()? + line - 1);
                let fields =
                    Fields::of(&self.route, format, (row.text, row.puzzle, row.solution), number);
                if let Err(cause) =
                    fields.and_then(|it| it.write(out, &self.route, format, results))
                {
                    return Err(cause.context(self.origin.place(line)?));
                }
            }
        }
        Ok(())
    }

    /// The status stands in the first result's place, or else in a column of its own.
    fn results_for(&self, status: Status) -> Vec<Value<'static>> {
        let Route { target, added, .. } = &*self.route;
        let mut results = vec![Value::Null; added.len()];
        let is_typed = *target == Target::Table(Format::Parquet) && added[0].1 != Kind::Text;
        results[if is_typed { added.len() - 1 } else { 0 }] = Value::Word(status.name());
        results
    }
}

/// Writes text in a record's place, with the results as further fields.
#[inline]
fn write_own(
    out: &mut Vec<u8>,
    plan: &Plan,
    (batch, entry): (&Batch, &Entry),
    text: &[u8],
    results: &[Value<'_>],
) {
    if let (Framing::Fields(separator), [_, ..]) = (plan.table.framing, results) {
        out.extend_from_slice(text);
        out.extend(std::iter::repeat_n(separator, plan.table.layout.missing_fields(text) + 1));
        let results = results.iter().map(|it| if separator == b' ' { it.or_dash() } else { *it });
        return write_fields(out, separator, results);
    }
    let end = entry.span.end as usize;
    let (before, after): (&[u8], &[u8]) = match plan.table.framing {
        Framing::Fields(_) | Framing::JsonLines if end < batch.text.len() => {
            (b"", &batch.text[end..line_end(&batch.text, end).next])
        }
        Framing::Document => (b",\n", b""),
        // Grids need something between them, or one with a missing row could not be read again.
        Framing::Grids => (b"", b"\n\n"),
        _ => (b"", b"\n"),
    };
    [before, text, after].iter().for_each(|part| out.extend_from_slice(part));
}
