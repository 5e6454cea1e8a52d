//! Cuts one input into chunks.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};

use super::board;
use super::chunk::{Chunk, Origin};
use super::columns::Choice;
use super::detection::detect;
use super::grids::GridScanner;
use super::layout::Layout;
use super::lines::{
    LineEnd, RECORD_LIMIT, RECORD_VIEW, count_line_ends, line_end, split_by, too_long, whole_lines,
};
use super::lists::{Item, ListScanner};
use super::record::{Content, Gathered, LineError};
use super::source::{Opened, Source};
use super::text::trim;

/// With the limit on bytes, this bounds a chunk's results when its lines are very short.
const MOST_LINES: u64 = 4096;

const SPANS_LINES: &str = "--shard cannot split it, since its records span lines";

enum Scanner {
    Rows { next_line: u64 },
    Lists(ListScanner),
    Grids(Box<GridScanner>),
    Finished,
}

pub struct Reader {
    pub origin: Arc<Origin>,
    opened: Opened,
    scanner: Scanner,
    /// For a shard, the offset from which rows belong to the next.
    end: Option<u64>,
    reported_progress: u64,
}

impl Reader {
    /// Detects the layout of input number `index`, and gets ready to read all of it.
    pub fn new(
        source: &Source,
        index: usize,
        mut opened: Opened,
        column: Option<&Choice>,
    ) -> Result<Self> {
        let layout = detect(opened.bytes.peek(RECORD_VIEW)?, column)?;
        let scanner = match &layout {
            Layout::Table(..) | Layout::ValueLines(..) => Scanner::Rows { next_line: 1 },
            Layout::Lists(_) => Scanner::Lists(ListScanner::new()),
            Layout::Grids(style) => Scanner::Grids(Box::new(GridScanner::new(style.clone()))),
        };
        let origin = Arc::new(Origin::new(source.clone(), index, layout, opened.wrappings.clone()));
        Ok(Self { origin, opened, scanner, end: None, reported_progress: 0 })
    }

    /// Narrows a new reader to the rows that start within `range`.
    pub fn narrowed(mut self, range: Range<u64>, map: bool) -> Result<Self> {
        if let Some(wrapping) = self.opened.wrappings.first() {
            bail!("--shard cannot split {wrapping} data; convert it to a plain UTF-8 file first");
        }
        let sample = self.opened.bytes.peek(RECORD_VIEW)?;
        let has_long_row = self.origin.layout.table().is_some_and(|table| {
            table.may_span_lines(sample)
                && split_by(sample, |text, start| table.row_end(text, start))
                    .any(|(_, row)| count_line_ends(row) > 0)
        });
        if has_long_row || !self.origin.layout.is_by_line() {
            bail!(SPANS_LINES);
        }
        if range.start > 0 {
            self.opened = self.origin.source.open(range.start - 1, map)?;
            let first = line_end(self.opened.bytes.peek(RECORD_VIEW + 1)?, 0);
            if first.end > RECORD_LIMIT {
                return Err(too_long());
            }
            self.opened.bytes.skip(first.next);
        }
        let origin = Arc::get_mut(&mut self.origin).context("the reader is already in use")?;
        origin.start = self.opened.bytes.position();
        Ok(Self { end: Some(range.end), reported_progress: range.start, ..self })
    }

    /// How many bytes of text are left, if that is known.
    pub fn remaining(&self) -> Option<u64> {
        let end = self.end.or(self.opened.plain_length)?;
        Some(end.saturating_sub(self.opened.bytes.position()))
    }

    /// The next chunk, of about `size` bytes.
    pub fn next_chunk(&mut self, size: usize) -> Result<Option<Chunk>> {
        let chunk = match self.scanner {
            Scanner::Rows { next_line } => self.cut_rows(size, next_line),
            Scanner::Lists(_) | Scanner::Grids(_) => self.gather(size).map(Some),
            Scanner::Finished => Ok(None),
        };
        let mut chunk = match chunk {
            Ok(chunk) => chunk,
            Err(error) => return Err(error.cause.context(self.origin.place(error.line)?)),
        };
        if let Some(chunk) = &mut chunk {
            let progress = self.opened.progress();
            chunk.progress = progress - std::mem::replace(&mut self.reported_progress, progress);
        }
        Ok(chunk)
    }

    fn cut_rows(&mut self, size: usize, line: u64) -> Result<Option<Chunk>, LineError> {
        let offset = self.opened.bytes.position();
        let allowed = self.end.map_or(u64::MAX, |end| end.saturating_sub(offset));
        let mut size = allowed.min(size as u64) as usize;
        while size > 0 {
            let (length, lines) = self.rows_starting_within(size, line)?;
            if length == 0 {
                break;
            }
            if lines > MOST_LINES && size > 1 {
                size /= 2;
                continue;
            }
            self.scanner = Scanner::Rows { next_line: line + lines };
            let text = self.opened.bytes.take_block(length);
            return Ok(Some(Chunk::of_rows(Arc::clone(&self.origin), text, offset, line, lines)));
        }
        Ok(None)
    }

    /// The length and line count of some whole rows that all start within `size` bytes.
    fn rows_starting_within(&mut self, size: usize, line: u64) -> Result<(usize, u64), LineError> {
        let (bytes, table) = (&mut self.opened.bytes, self.origin.layout.table());
        let view = bytes.peek(size + 1).map_err(|error| LineError::at(line, error))?;
        let length = if view.len() > size { whole_lines(view) } else { view.len() };
        if length > 0 && !table.is_some_and(|table| table.may_span_lines(&view[..length])) {
            return Ok((length, count_line_ends(&view[..length])));
        }
        // Quotes or a long line: go row by row, with room to see the longest.
        let view = bytes.peek(size + RECORD_VIEW).map_err(|error| LineError::at(line, error))?;
        let mut length = 0;
        while length < size.min(view.len()) {
            let LineEnd { end, next } =
                table.map_or_else(|| line_end(view, length), |table| table.row_end(view, length));
            let cause = if end - length > RECORD_LIMIT {
                too_long()
            } else if self.end.is_some() && count_line_ends(&view[length..end]) > 0 {
                anyhow!(SPANS_LINES)
            } else {
                length = next;
                continue;
            };
            return Err(LineError::at(line + count_line_ends(&view[..length]), cause));
        }
        Ok((length, count_line_ends(&view[..length])))
    }

    fn gather(&mut self, size: usize) -> Result<Chunk, LineError> {
        let (bytes, mut out) = (&mut self.opened.bytes, Gathered::default());
        while out.text.len() < size && (out.entries.len() as u64) < MOST_LINES {
            let has_more = match (&mut self.scanner, &self.origin.layout) {
                (Scanner::Grids(scanner), _) => scanner.step(bytes, &mut out)?,
                (Scanner::Lists(scanner), Layout::Lists(selector)) => {
                    scanner.step(bytes, &mut |line, text, item| {
                        let content = match item {
                            Item::Record(record) => selector.read(record).into(),
                            Item::LooseRecord => board::read_field(trim(text)).into(),
                            Item::Note => Content::Note,
                        };
                        out.push(line, text, content);
                    })?
                }
                _ => false,
            };
            if !has_more {
                self.scanner = Scanner::Finished;
                break;
            }
        }
        Ok(Chunk::of_entries(Arc::clone(&self.origin), out))
    }
}
