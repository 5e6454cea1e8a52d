//! For layouts with a row on each line: one thread cuts at line ends, and any thread parses.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};

use crate::input::cells::is_comment;
use crate::input::rows::{
    Between, Cutter, EVERYTHING, LineError, Piece, Place, Rows, SPANS_LINES, Sink, Skipped,
};
use crate::input::source::{Bytes, Opened, Stored};
use crate::input::syntax::fields::BadQuote;
use crate::input::syntax::lines::{
    LineEnd, RECORD_LIMIT, RECORD_VIEW, count_line_ends, line_end, lines, split_by, too_long,
    whole_lines,
};
use crate::input::syntax::text::{is_empty_row, trim};

/// Bounds a batch's results when its lines are very short.
const MOST_LINES: usize = 8192;

/// Titles past this many are still skipped at the top, but not where `cat` repeats them.
const REMEMBERED_TITLES: usize = 32;

/// The lines that are neither empty nor comments.
pub fn content_lines(sample: &[u8]) -> impl Iterator<Item = &[u8]> {
    lines(sample).filter(|line| !is_empty_row(line) && !is_comment(line))
}

/// The lines above the first row: titles, a count and a header.
#[derive(Clone, Default)]
pub struct Preamble {
    /// The offset below which every line is one of them.
    length: u64,
    titles: Vec<Vec<u8>>,
}

impl Preamble {
    /// Each line comes with its offset.
    pub fn of(lines: &[(usize, &[u8])]) -> Self {
        let remembered = lines.iter().rev().take(REMEMBERED_TITLES);
        Self {
            length: lines.last().map_or(0, |(start, line)| (start + line.len()) as u64),
            titles: remembered.map(|(_, line)| trim(line).to_vec()).collect(),
        }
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
    fn preamble(&self) -> &Preamble;

    /// Hands over a line that is neither empty, a comment nor a known title.
    fn take(&self, place: Place<'_>, sink: &mut dyn Sink) -> Result<()>;

    fn is_header(&self, _row: &[u8]) -> bool {
        false
    }

    fn is_comment(&self, row: &[u8]) -> bool {
        is_comment(row)
    }

    /// Whether rows in this text may span lines.
    fn may_span_lines(&self, _text: &[u8]) -> bool {
        false
    }

    fn row_end(&self, text: &[u8], start: usize) -> Result<LineEnd, BadQuote> {
        Ok(line_end(text, start))
    }

    /// A short cut for the commonest lines from `start` on. Gives their end, and their count.
    fn take_plain(&self, _: &[u8], start: usize, _line: u64, _: &mut dyn Sink) -> (usize, u64) {
        (start, 0)
    }

    /// A sample's rows that are neither empty nor comments, with their offsets. Where a quote is
    /// bad, its line stands for its row.
    fn content<'a>(&self, text: &'a [u8]) -> impl Iterator<Item = (usize, &'a [u8])> {
        split_by(text, |text, start| self.row_end(text, start).unwrap_or(line_end(text, start)))
            .filter(|(_, row)| !is_void(row) && !self.is_comment(row))
    }
}

/// An empty row. A lone `""` is not one: it is how a missing value is kept from looking like one.
fn is_void(row: &[u8]) -> bool {
    is_empty_row(row) && trim(row) != b"\"\""
}

/// What a row is, unless it is for the layout to take.
#[inline]
fn kind_of(layout: &impl LineLayout, row: &[u8], is_above: bool) -> Option<Between> {
    if is_void(row) {
        Some(if is_above || trim(row).is_empty() { Between::Blank } else { Between::EmptyFields })
    } else if layout.is_comment(row) {
        Some(Between::Title)
    } else if layout.is_header(row) {
        Some(if is_above { Between::Header } else { Between::RepeatedHeader })
    } else {
        let is_repeated = || layout.preamble().titles.iter().any(|title| title == trim(row));
        (is_above || is_repeated()).then_some(Between::Title)
    }
}

/// Hands over whole rows that start at `offset` in their file, and counts their lines.
fn parse(
    layout: &impl LineLayout,
    text: &[u8],
    offset: u64,
    sink: &mut dyn Sink,
) -> Result<u64, LineError> {
    let may_span = std::cell::LazyCell::new(|| layout.may_span_lines(text));
    let (mut start, mut line) = layout.take_plain(text, 0, 0, sink);
    while start < text.len() {
        let LineEnd { end, next } = match *may_span {
            true => layout.row_end(text, start).map_err(|fault| LineError::at(line, fault))?,
            false => line_end(text, start),
        };
        let place = Place { line, start, text: &text[start..end] };
        match kind_of(layout, place.text, offset + (start as u64) < layout.preamble().length) {
            Some(kind) => sink.between(place, kind),
            None => layout.take(place, sink).map_err(|cause| LineError::at(line, cause))?,
        }
        line += 1 + if *may_span { count_line_ends(place.text) } else { 0 };
        let taken;
        (start, taken) = layout.take_plain(text, next, line, sink);
        line += taken;
    }
    Ok(line)
}

pub fn open(layout: Arc<impl LineLayout>, Opened { bytes, stored, .. }: Opened) -> Rows {
    Rows::InPieces(Box::new(LineCutter { layout, bytes, stored, end: None }))
}

struct LineCutter<L> {
    layout: Arc<L>,
    bytes: Bytes,
    stored: Option<Stored>,
    /// For a shard, the offset from which rows belong to the next.
    end: Option<u64>,
}

impl<L: LineLayout> LineCutter<L> {
    /// The length of some whole rows that all start within `size` bytes. A fault in a later row
    /// waits for its turn.
    fn rows_starting_within(&mut self, size: usize) -> Result<usize> {
        let view = self.bytes.peek(size + 1)?;
        // Looking at a little of the text keeps this thread's work apart from the records' number.
        let head = &view[..view.len().min(1024)];
        let most = MOST_LINES * head.len() / (count_line_ends(head) as usize + 1);
        let size = if size == EVERYTHING { size } else { size.min(most).max(1) };
        let length = if view.len() > size { whole_lines(&view[..=size]) } else { view.len() };
        if (1..=RECORD_LIMIT).contains(&length) && !self.layout.may_span_lines(&view[..length]) {
            return Ok(length);
        }
        // Quotes or a long line: go row by row, with room to see the longest.
        let view = self.bytes.peek(size + RECORD_VIEW)?;
        let mut length = 0;
        while length < size.min(view.len()) {
            let fault = match self.layout.row_end(view, length) {
                Err(fault) => fault.into(),
                Ok(row) if row.end - length > RECORD_LIMIT => too_long(),
                Ok(row) if self.end.is_some() && count_line_ends(&view[length..row.end]) > 0 => {
                    anyhow!(SPANS_LINES)
                }
                Ok(row) => {
                    length = row.next;
                    continue;
                }
            };
            return if length == 0 { Err(fault) } else { Ok(length) };
        }
        Ok(length)
    }
}

impl<L: LineLayout> Cutter for LineCutter<L> {
    fn next(&mut self, size: usize) -> Result<Option<Piece>, LineError> {
        let offset = self.bytes.position();
        let allowed = self.end.map_or(u64::MAX, |end| end.saturating_sub(offset));
        let length = match allowed.min(size as u64) {
            0 => 0,
            size => self.rows_starting_within(size as usize).map_err(LineError::here)?,
        };
        if length == 0 {
            return Ok(None);
        }
        let (layout, block) = (Arc::clone(&self.layout), self.bytes.take_block(length));
        Ok(Some(Box::new(move |sink| {
            let text = block.load();
            let lines = parse(&*layout, &text, offset, sink)?;
            Ok((text, lines))
        })))
    }

    fn position(&self) -> u64 {
        self.bytes.position()
    }

    fn narrow(&mut self, range: Range<u64>) -> Result<Skipped> {
        let head = self.bytes.peek(RECORD_VIEW)?;
        let spans = || self.layout.content(head).any(|(_, row)| count_line_ends(row) > 0);
        ensure!(!self.layout.may_span_lines(head) || !spans(), SPANS_LINES);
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
