//! For layouts with a record on each line: one thread cuts at line ends, and any thread parses.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};

use crate::input::cells::{self, Spelling, is_comment, shows_puzzle};
use crate::input::plan::{EVERYTHING, LineError, Piece, Reader, Record, SPANS_LINES, Skipped};
use crate::input::request::Role;
use crate::input::source::{Bytes, Opened, Stored};
use crate::input::syntax::lines::{
    LineEnd, RECORD_LIMIT, RECORD_VIEW, count_line_ends, line_end, lines, split_by, too_long,
    whole_lines,
};
use crate::input::syntax::text::{is_empty_row, trim};
use crate::record::{Aside, Batch, Content, Text};

/// Bounds a batch's results when its lines are very short.
const MOST_LINES: usize = 8192;

/// Titles past this many are still skipped at the top, but not where `cat` repeats them.
const REMEMBERED_TITLES: usize = 32;

/// The lines that are neither empty nor comments.
pub fn content_lines(sample: &[u8]) -> impl Iterator<Item = &[u8]> {
    lines(sample).filter(|line| !is_empty_row(line) && !is_comment(line))
}

/// The rows before the first record that are not records: titles, a count and a header.
#[derive(Clone, Default)]
pub struct Preamble {
    /// The offset below which every row is one of them.
    pub length: u64,
    pub titles: Vec<Vec<u8>>,
}

impl Preamble {
    /// Collects rows, with their offsets, until one `is_record`.
    pub fn find<'a>(
        rows: impl Iterator<Item = (usize, &'a [u8])>,
        mut is_record: impl FnMut(&[u8]) -> bool,
    ) -> Self {
        let mut preamble = Self::default();
        for (start, row) in rows.take_while(|(_, row)| !is_record(row)) {
            preamble.length = (start + row.len()) as u64;
            if preamble.titles.len() == REMEMBERED_TITLES {
                preamble.titles.remove(0);
            }
            preamble.titles.push(trim(row).to_vec());
        }
        preamble
    }

    /// For the summary.
    pub fn describe(&self, headers: usize) -> String {
        match self.titles.len().saturating_sub(headers) {
            0 => String::new(),
            titles => format!(", {titles} title or count line(s) skipped"),
        }
    }
}

pub trait LineLayout: Send + Sync + 'static {
    fn role(&self) -> Role;
    fn spelling(&self) -> Spelling;
    fn preamble(&self) -> &Preamble;
    fn record(&self, row: &[u8], reader: &mut cells::Reader) -> Record;

    fn is_header(&self, _row: &[u8]) -> bool {
        false
    }

    /// Whether it is a title between records.
    fn is_title(&self, _row: &[u8]) -> bool {
        false
    }

    fn is_comment(&self, row: &[u8]) -> bool {
        is_comment(row)
    }

    /// Whether rows in this text may span lines.
    fn may_span_lines(&self, _text: &[u8]) -> bool {
        false
    }

    fn row_end(&self, text: &[u8], start: usize) -> LineEnd {
        line_end(text, start)
    }

    /// A short cut: takes rows of the commonest kind from `start` on, and says where they end.
    fn take_plain(&self, _text: &[u8], start: usize, _batch: &mut Batch) -> usize {
        start
    }

    /// The rows that are neither empty nor comments, with their offsets.
    fn content<'a>(&self, text: &'a [u8]) -> impl Iterator<Item = (usize, &'a [u8])> {
        split_by(text, |text, start| self.row_end(text, start))
            .filter(|(_, row)| !is_void(row) && !self.is_comment(row))
    }
}

/// An empty row. A lone `""` is not one: it is how a missing value is kept from looking like one.
fn is_void(row: &[u8]) -> bool {
    is_empty_row(row) && trim(row) != b"\"\""
}

/// Parses whole rows that start at `offset` in their file.
fn parse(rows: &impl LineLayout, text: Text, offset: u64) -> Batch {
    let mut batch = Batch::default();
    let (role, preamble) = (rows.role(), rows.preamble());
    let mut reader = cells::Reader::new(rows.spelling());
    let may_span = std::cell::LazyCell::new(|| rows.may_span_lines(&text));
    let mut start = rows.take_plain(&text, 0, &mut batch);
    while start < text.len() {
        let LineEnd { end, next } =
            if *may_span { rows.row_end(&text, start) } else { line_end(&text, start) };
        let (row, line) = (&text[start..end], batch.lines);
        let is_above = offset + (start as u64) < preamble.length;
        if is_void(row) {
            let has_fields = !trim(row).is_empty();
            if !is_above && role == Role::Answers {
                batch.blank_lines.push(line);
            } else if !is_above && has_fields {
                batch.asides.push((Aside::EmptyFields, line));
            }
        } else if rows.is_comment(row) {
            if role != Role::Answers && shows_puzzle(row) && rows.spelling().look(row).is_unsolved()
            {
                batch.asides.push((Aside::CommentedPuzzle, line));
            }
            batch.push(line, start..end, Content::Note);
        } else {
            let record = rows.record(row, &mut reader);
            let is_sound =
                record.given.is_ok() || (role == Role::Answers && record.claim.is_legible());
            let is_title = || match role {
                Role::Answers => is_above && preamble.titles.iter().any(|it| it == trim(row)),
                _ => is_above || preamble.titles.iter().any(|it| it == trim(row)),
            };
            if !is_sound && rows.is_header(row) {
                batch.has_header |= is_above;
                batch.push(line, start..end, Content::Header);
            } else if !is_sound && (is_title() || rows.is_title(row)) {
                batch.push(line, start..end, Content::Note);
            } else {
                record.add_to(&mut batch, role, line, start..end);
            }
        }
        batch.lines += 1 + if *may_span { count_line_ends(row) } else { 0 };
        start = rows.take_plain(&text, next, &mut batch);
    }
    Batch { text, ..batch }
}

pub struct Cutter<R> {
    rows: Arc<R>,
    bytes: Bytes,
    stored: Option<Stored>,
    /// For a shard, the offset from which rows belong to the next.
    end: Option<u64>,
}

impl<R: LineLayout> Cutter<R> {
    pub fn boxed(rows: Arc<R>, Opened { bytes, stored, .. }: Opened) -> Box<dyn Reader> {
        Box::new(Self { rows, bytes, stored, end: None })
    }

    /// The length of some whole rows that all start within `size` bytes.
    fn rows_starting_within(&mut self, size: usize) -> Result<usize, LineError> {
        let view = self.bytes.peek(size + 1).map_err(|error| LineError::at(0, error))?;
        // Looking at a little of the text keeps this thread's work apart from the records' number.
        let head = &view[..view.len().min(1024)];
        let most = MOST_LINES * head.len() / (count_line_ends(head) as usize + 1);
        let size = if size == EVERYTHING { size } else { size.min(most).max(1) };
        let length = if view.len() > size { whole_lines(&view[..=size]) } else { view.len() };
        if length > 0 && !self.rows.may_span_lines(&view[..length]) {
            return Ok(length);
        }
        // Quotes or a long line: go row by row, with room to see the longest.
        let view = self.bytes.peek(size + RECORD_VIEW).map_err(|error| LineError::at(0, error))?;
        let mut length = 0;
        while length < size.min(view.len()) {
            let LineEnd { end, next } = self.rows.row_end(view, length);
            let cause = if end - length > RECORD_LIMIT {
                too_long()
            } else if self.end.is_some() && count_line_ends(&view[length..end]) > 0 {
                anyhow!(SPANS_LINES)
            } else {
                length = next;
                continue;
            };
            return Err(LineError::at(count_line_ends(&view[..length]), cause));
        }
        Ok(length)
    }
}

impl<R: LineLayout> Reader for Cutter<R> {
    fn next(&mut self, size: usize) -> Result<Option<Piece>, LineError> {
        let offset = self.bytes.position();
        let allowed = self.end.map_or(u64::MAX, |end| end.saturating_sub(offset));
        let size = allowed.min(size as u64) as usize;
        let length = if size == 0 { 0 } else { self.rows_starting_within(size)? };
        if length == 0 {
            return Ok(None);
        }
        let (rows, block) = (Arc::clone(&self.rows), self.bytes.take_block(length));
        Ok(Some(Box::new(move || Ok(parse(&*rows, block.load(), offset)))))
    }

    fn position(&self) -> u64 {
        self.bytes.position()
    }

    fn narrow(&mut self, range: Range<u64>) -> Result<Skipped> {
        let head = self.bytes.peek(RECORD_VIEW)?;
        let spans = || self.rows.content(head).any(|(_, row)| count_line_ends(row) > 0);
        ensure!(!self.rows.may_span_lines(head) || !spans(), SPANS_LINES);
        if range.start > 0 {
            self.bytes =
                Bytes::of_file(self.stored.as_ref().context(SPANS_LINES)?, range.start - 1);
            let first = line_end(self.bytes.peek(RECORD_VIEW + 1)?, 0);
            ensure!(first.end <= RECORD_LIMIT, too_long());
            self.bytes.skip(first.next);
        }
        self.end = Some(range.end);
        Ok(Skipped::Bytes(self.bytes.position()))
    }
}
