//! Reads a document one *unit* at a time: a member of a top-level list, or any other outermost
//! value. Where those values are columns, the whole file is one unit.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::columns::Columns;
use super::document::Document;
use super::outermost::{self, Outermost};
use super::spans::{DOCUMENT_LIMIT, Found, MOST_VALUES, Walk, too_large};
use crate::input::cells::{Value, glance, is_comment, shows_puzzle};
use crate::input::layout::tree::{Column, Json, Step, Treatment};
use crate::input::rows::{Between, LineError, Place, Scanner, Sink};
use crate::input::source::Bytes;
use crate::input::syntax::json::{self, Stop};
use crate::input::syntax::lines::{RECORD_LIMIT, RECORD_VIEW, count_line_ends, too_long};
use crate::input::syntax::text::{is_empty_row, is_missing_value, span_in, trim, without_digits};
use crate::puzzle::CELLS;

/// Less white space than this is one unit with the member after it.
const LONG_FILLER: usize = 256;

pub struct DocumentScanner {
    document: Arc<Document>,
    wanted: Vec<Vec<u8>>,
    /// The first line of the top-level list, while that is open.
    list: Option<u64>,
    is_after_value: bool,
    /// The unit's length, and what is left to hand over of it.
    length: usize,
    found: VecDeque<Found>,
    /// An offset in the unit, and its line.
    counted: (usize, u64),
    /// The text of a row that is put together from several places.
    row: Vec<u8>,
}

impl Scanner for DocumentScanner {
    fn step(&mut self, bytes: &mut Bytes, sink: &mut dyn Sink) -> Result<bool, LineError> {
        if self.found.is_empty() && !self.read_unit(bytes, sink)? {
            return Ok(false);
        }
        let unit = bytes.peek(self.length).map_err(|error| LineError::at(self.counted.1, error))?;
        self.hand_over(unit, sink).map_err(|cause| LineError::at(self.counted.1, cause))?;
        if self.found.is_empty() {
            self.counted = (0, self.line_at(unit, self.length));
            bytes.skip(self.length);
        }
        Ok(true)
    }
}

impl DocumentScanner {
    pub fn new(document: Arc<Document>, wanted: Vec<Vec<u8>>) -> Self {
        let (found, row) = Default::default();
        Self {
            document,
            wanted,
            list: None,
            is_after_value: false,
            length: 0,
            found,
            counted: (0, 0),
            row,
        }
    }

    fn line_at(&mut self, unit: &[u8], offset: usize) -> u64 {
        let (before, line) = self.counted;
        let between = count_line_ends(&unit[before.min(offset)..before.max(offset)]);
        self.counted = (offset, if before <= offset { line + between } else { line - between });
        self.counted.1
    }

    /// Walks the next unit, with a view that grows until it holds it. Returns `false` at the end.
    fn read_unit(&mut self, bytes: &mut Bytes, sink: &mut dyn Sink) -> Result<bool, LineError> {
        let (line, mut reach) = (self.counted.1, RECORD_VIEW);
        loop {
            let view = bytes.peek(reach).map_err(|error| LineError::at(line, error))?;
            if view.is_empty() {
                let cause = || anyhow!("the list or object that starts here is never closed");
                return self.list.map_or(Ok(false), |line| Err(LineError::at(line, cause())));
            }
            let is_cut = view.len() == reach;
            let (route, start) = (&self.document.route, || json::skip_filler(view, 0));
            let is_row = matches!(route[..], [Step::Members(_)])
                || (self.list.is_some() && route.len() == 2);
            let (at, cause) = match self.walk(view, is_cut, sink) {
                Ok(length) => {
                    self.length = length;
                    return Ok(true);
                }
                Err(Stop::OutOfText) if is_cut && is_row => (start(), too_long()),
                Err(Stop::OutOfText) if is_cut && reach <= DOCUMENT_LIMIT => {
                    reach = reach.saturating_mul(8).min(DOCUMENT_LIMIT + 1);
                    self.found.clear();
                    continue;
                }
                Err(Stop::OutOfText) if !is_cut => {
                    (start(), anyhow!(Stop::OutOfText.explain(&view[start()..])))
                }
                Err(stop @ Stop::Unexpected(at)) => (at, anyhow!(stop.explain(view))),
                Err(_) => (0, too_large()),
            };
            return Err(LineError::at(line + count_line_ends(&view[..at]), cause));
        }
    }

    /// Notes what the unit at the start of `view` holds, and gives its length.
    fn walk(&mut self, view: &[u8], is_cut: bool, sink: &mut dyn Sink) -> Result<usize, Stop> {
        let (Document { route, stencil }, line) = (&*self.document, self.counted.1);
        let mut walk = Walk { text: view, stencil, found: &mut self.found, room: MOST_VALUES };
        let filter = match &route[0] {
            Step::Members(filter) => filter,
            Step::Columns(_) if is_cut => return Err(Stop::OutOfText),
            Step::Columns(columns) => return walk_columns(&mut walk, columns),
        };
        if self.list.is_some() {
            let start = json::skip_filler(view, 0);
            return match view.get(start).filter(|_| start < LONG_FILLER) {
                None => Ok(start),
                Some(b']') => {
                    self.list = None;
                    Ok(start + 1)
                }
                Some(_) => walk.member(None, start, Treatment::Follow, &route[2..]),
            };
        }
        match outermost::next(view, self.is_after_value) {
            Outermost::Value { label, start } => {
                let treatment = filter.treatment(Some(&without_digits(label)));
                let is_list = view[start] == b'['
                    && treatment == Treatment::Follow
                    && matches!(route.get(1), Some(Step::Members(it)) if it.otherwise == Treatment::Follow)
                    && !walk.is_board(start);
                let end = if is_list {
                    start + 1
                } else {
                    walk.member(None, start, treatment, &route[1..])?
                };
                if !label.is_empty() {
                    sink.between(Place::on(line, label), Between::Label);
                }
                (self.list, self.is_after_value) = (is_list.then_some(line), true);
                Ok(end)
            }
            Outermost::Text { next, .. } if is_cut && next == view.len() => Err(Stop::OutOfText),
            Outermost::Text { text, .. } if trim(text).starts_with(b"]") || trim(text) == b"}," => {
                Err(Stop::Unexpected(span_in(view, trim(text)).start))
            }
            Outermost::Text { text, next } => {
                hand_over_text(
                    Place::on(line, text),
                    std::mem::take(&mut self.is_after_value),
                    sink,
                );
                Ok(next)
            }
        }
    }

    /// Hands over the next thing in the unit.
    fn hand_over(&mut self, unit: &[u8], sink: &mut dyn Sink) -> Result<()> {
        let mut row = std::mem::take(&mut self.row);
        let (start, text) = match self.found.pop_front() {
            None => return Ok(()),
            Some(Found::Outside(span)) => {
                let line = self.line_at(unit, span.value.start);
                let (name, stencil) = (span.key(unit).unwrap_or_default(), &self.document.stencil);
                sink.outside(line, name, &Value::Text(name));
                sink.outside(line, name, &Json(&unit[span.value], stencil));
                return Ok(());
            }
            Some(Found::Row(span)) => match span.key(unit) {
                // A row whose key is its puzzle becomes a list of two.
                Some(key) if key.len() == CELLS && glance(key).is_unsolved() => {
                    row = [b"[\"", key, b"\", ", &unit[span.value.clone()], b"]"].concat();
                    (span.value.start, &row[..])
                }
                _ => (span.value.start, &unit[span.value]),
            },
            Some(Found::Rows(mut columns)) => {
                for (name, spans) in columns.choose(&self.wanted) {
                    for span in spans {
                        let line = self.line_at(unit, span.value.start);
                        sink.outside(line, &name, &Json(&unit[span.value], &self.document.stencil));
                    }
                }
                let Some(start) = columns.next(unit, &mut row, self.wanted.is_empty())? else {
                    return Ok(());
                };
                self.found.push_front(Found::Rows(columns));
                (start, &row[..])
            }
        };
        let line = self.line_at(unit, start);
        anyhow::ensure!(text.len() <= RECORD_LIMIT, too_long());
        sink.row(Place::on(line, text), &Json(text, &self.document.stencil));
        self.row = row;
        Ok(())
    }
}

/// Walks a whole file whose outermost values are columns.
fn walk_columns(walk: &mut Walk<'_>, columns: &[Column]) -> Result<usize, Stop> {
    let (mut zipped, mut at, mut is_after_value) = (Columns::new(columns), 0, false);
    while at < walk.text.len() {
        (at, is_after_value) = match outermost::next(&walk.text[at..], is_after_value) {
            Outermost::Value { label, start } => {
                (zipped.add(walk, &without_digits(label), None, at + start)?, true)
            }
            Outermost::Text { text, next } => {
                if !is_comment(text) {
                    walk.pass_over(text);
                }
                (at + next, false)
            }
        };
    }
    walk.found.push_back(Found::Rows(Box::new(zipped)));
    Ok(at)
}

/// Hands over text that lies in no value.
fn hand_over_text(place: Place<'_>, is_after_value: bool, sink: &mut dyn Sink) {
    let text = place.text;
    let after_label = text.rsplit(|byte| b"=:".contains(byte)).next().unwrap_or_default();
    let is_remark = is_comment(text) || text.starts_with(b"%");
    if !is_remark && (shows_puzzle(text) || is_missing_value(after_label)) {
        let label = &text[..text.len() - after_label.len()];
        sink.between(Place { text: label, ..place }, Between::Label);
        sink.row(place, &Value::Text(text));
    } else if !is_after_value && !is_empty_row(text) {
        sink.between(place, Between::Title);
    }
}
