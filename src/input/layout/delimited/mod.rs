//! Lines with fields. Bare 81-character lines are the case of one field.

mod heading;
mod plain;
mod splitting;

use std::cell::Cell;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::by_line::{self, LineLayout, Preamble};
use crate::input::cells::{self, Board, Value, is_comment, shows_puzzle, verdict_of};
use crate::input::rows::{Between, Layout, Place, Row, Rows, Sink, Visitor, Wanted};
use crate::input::source::Opened;
use crate::input::syntax::fields::{BadQuote, Dialect};
use crate::input::syntax::lines::{LineEnd, line_end};
use crate::input::syntax::path::Path;
use crate::input::syntax::text::{is_missing_value, span_in, trim};
use crate::puzzle::check::has_clash;
use crate::puzzle::{CELLS, Puzzle};
pub use splitting::{any, bare, with_quoted_lines};

#[derive(Clone)]
struct Delimited {
    dialect: Dialect,
    /// Whether a quote may open a field of several lines, and whether the sample has such a field.
    has_quoting: bool,
    has_tall_rows: bool,
    /// Columns that hold one cell each. Every 81 of them count as one field.
    merged: Range<usize>,
    /// Whether rows start with `#`.
    has_hashes: bool,
    /// Whether each row has a title above it.
    has_titles: bool,
    /// How many fields the sample's sound rows have, and how many come before their first board.
    widths: RangeInclusive<usize>,
    labels: usize,
    /// The header's text and fields, or nothing.
    header_text: Vec<u8>,
    header: Vec<Vec<u8>>,
    preamble: Preamble,
}

impl Delimited {
    /// They lose their padding, though 81 characters keep theirs, which may be blanks.
    fn fields<'a>(&self, row: &'a [u8]) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let (mut fields, merged) =
            (self.dialect.padded_fields(row).enumerate(), self.merged.clone());
        std::iter::from_fn(move || {
            let (at, mut field) = fields.next()?;
            if merged.contains(&at) {
                let last = fields.by_ref().take(CELLS - 1).last().map_or(field, |(_, last)| last);
                return Some(&row[span_in(row, field).start..span_in(row, last).end]);
            } else if field.len() != CELLS {
                field = trim(field);
            }
            Some(field)
        })
    }

    fn width(&self, row: &[u8]) -> usize {
        self.fields(row).count()
    }

    fn is_spaced(&self) -> bool {
        self.dialect.separator == b' '
    }

    /// Whether a row could be a title: it has no trace of a record.
    fn is_wordy(&self, row: &[u8]) -> bool {
        let is_failure = |field| is_missing_value(field) || verdict_of(field).is_some();
        !shows_puzzle(row) && !self.fields(row).any(is_failure)
    }

    /// Whether it is a row like the others, apart from a `#` before its label.
    fn is_hashed_row(&self, row: &[u8]) -> bool {
        matches!(trim(row), [b'#', b'!'..=b'~', ..])
            && (self.has_hashes
                || (self.labels > 0 && self.widths.contains(&self.width(row)) && shows_puzzle(row)))
    }

    /// Whether a puzzle has run on to the end of a row that has one, as when `cat` meets no last line end.
    fn is_two_rows(&self, row: &[u8]) -> bool {
        let puzzle = |text: &[u8]| {
            Puzzle::from_ascii(text).filter(|grid| !grid.is_full() && !has_clash(grid))
        };
        let run_on = |field: &'_ [u8]| {
            let (before, last) = field.split_at(field.len().checked_sub(CELLS)?);
            let is_joined =
                before.last().is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'.');
            is_joined.then(|| puzzle(last)).flatten().filter(|grid| grid.clues() > 0)
        };
        let follows_puzzle = |field: &[u8]| {
            let before = &row[..span_in(row, field).end - CELLS];
            self.fields(before).any(|earlier| puzzle(earlier).is_some())
        };
        self.fields(row).any(|field| run_on(field).is_some() && follows_puzzle(field))
    }
}

struct Fields<'a> {
    table: &'a Delimited,
    row: &'a [u8],
    /// Whether a field proved to be longer than a board.
    has_long_field: Cell<bool>,
}

impl Row for Fields<'_> {
    fn walk(&self, _: &mut Path, visitor: &mut dyn Visitor) {
        let Self { table, row, .. } = *self;
        if !table.merged.is_empty() && !table.widths.contains(&table.width(row)) {
            let count = table.dialect.fields(row).count();
            let cause = format!("found {count} fields, unlike the other rows");
            return visitor.field(b"", Value::Damaged(row, &cause));
        }
        // Between spaces, the words before the first board may be any number.
        let is_labelled = table.is_spaced() && table.labels > 0 && table.merged.is_empty();
        let words = is_labelled.then(|| table.fields(row).position(|it| it.len() > CELLS - 10));
        let words = words.flatten().unwrap_or(table.labels);
        let mut fields = table.fields(row).enumerate().peekable();
        while let Some((at, field)) = fields.next() {
            self.has_long_field.update(|before| before || field.len() > CELLS);
            if at == 0 && *table.widths.start() > 1 && fields.peek().is_none() {
                visitor.field(b"", Value::Text(field));
            } else if let Some(at) = (at + table.labels).checked_sub(words) {
                visitor.field(itoa::Buffer::new().format(at).as_bytes(), Value::Text(field));
            }
        }
    }
}

impl LineLayout for Delimited {
    fn preamble(&self) -> &Preamble {
        &self.preamble
    }

    /// Stops at damage that hides where a row ends.
    fn take(&self, place: Place<'_>, sink: &mut dyn Sink) -> Result<()> {
        let row = place.text;
        ensure!(
            !self.has_tall_rows || !self.dialect.has_lone_closing_quote(row),
            "found a closing quote whose opening one is missing"
        );
        ensure!(
            self.has_hashes || !is_comment(row),
            "this line may be a comment or a row; put a space after its `#`, or quotes around its first field"
        );
        let fields = Fields { table: self, row, has_long_field: Cell::new(false) };
        match self.has_titles && self.is_wordy(row) {
            true => sink.between(place, Between::Title),
            false => sink.row(place, &fields),
        }
        ensure!(
            !(fields.has_long_field.get() && self.is_two_rows(row)),
            "found two records in one line, expected a line end between them"
        );
        Ok(())
    }

    /// The header again, however it is quoted, and perhaps with more or fewer names at its end.
    fn is_header(&self, row: &[u8]) -> bool {
        let mut pairs = self.fields(row).zip(&self.header);
        !self.header.is_empty()
            && pairs.all(|(field, name)| field.eq_ignore_ascii_case(name))
            && self.width(row) >= self.header.len().min(2)
    }

    fn is_comment(&self, row: &[u8]) -> bool {
        is_comment(row) && !self.is_hashed_row(row)
    }

    fn may_span_lines(&self, text: &[u8]) -> bool {
        self.has_quoting && self.dialect.may_span_lines(text)
    }

    fn row_end(&self, text: &[u8], start: usize) -> Result<LineEnd, BadQuote> {
        let line = line_end(text, start);
        let first = &text[start..line.end];
        let is_whole =
            !self.may_span_lines(first) || (!first.starts_with(b"\"") && self.is_comment(first));
        if is_whole { Ok(line) } else { self.dialect.row_end(text, start) }
    }

    fn take_plain(
        &self,
        text: &[u8],
        start: usize,
        line: u64,
        sink: &mut dyn Sink,
    ) -> (usize, u64) {
        match sink.shortcut() {
            Some((shortcut, batch)) if self.merged.is_empty() => {
                let before = batch.entries.len();
                let end = plain::take(self, shortcut, text, start, line, batch);
                (end, (batch.entries.len() - before) as u64)
            }
            _ => (start, 0),
        }
    }
}

impl Layout for Delimited {
    fn open(self: Arc<Self>, input: Opened, _: &Wanted) -> Result<Rows> {
        Ok(by_line::open(self, input))
    }

    fn boards(&self, row: &[u8], cells: &cells::Reader) -> Vec<Board> {
        let fields = self.fields(row).filter(|field| field.len() >= CELLS - 1);
        let boards: Vec<_> = fields.flat_map(|field| cells.boards(row, field)).collect();
        if boards.is_empty() { cells.boards(row, row) } else { boards }
    }

    /// Bare lines have none.
    fn column_names(&self, fields: Vec<String>) -> Vec<String> {
        if fields.len() <= 1 && self.header.is_empty() && self.merged.is_empty() {
            return Vec::new();
        }
        let own = self.dialect.fields(&self.header_text).filter(|_| !self.header.is_empty());
        let own = Vec::from_iter(own.map(|it| String::from_utf8_lossy(it).replace("\"\"", "\"")));
        let mut names = Vec::new();
        for field in fields {
            if !self.merged.contains(&names.len()) {
                names.push(field);
                continue;
            }
            for cell in 1..=CELLS {
                names.push(own.get(names.len()).cloned().unwrap_or(format!("{field}_{cell}")));
            }
        }
        names
    }

    fn missing_fields(&self, row: &[u8]) -> usize {
        if self.header.len() > 1 { self.header.len().saturating_sub(self.width(row)) } else { 0 }
    }
}
