//! Reads a pipe without ever waiting for more than the next line.

use std::io::{BufRead, BufReader, Read};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::cells::{self, Spelling, Value};
use super::chunk::{Chunk, Origin, Relay};
use super::detect::detect;
use super::file::Chunks;
use super::layout::{content_lines, table};
use super::names;
use super::plan::{Framing, Plan, Record, try_on_piece};
use super::request::{Request, Role};
use super::source::{Bytes, Opened, Source, Stream, Wrapping};
use super::syntax::lines::{RECORD_LIMIT, RECORD_VIEW, count_line_ends, too_long};
use super::syntax::text::{is_separator, trim, unwrapped};
use crate::record::{Batch, Text};

pub struct LiveReader {
    stream: BufReader<Stream>,
    request: Request,
    relay: Relay,
    /// Until a sound record shows the layout, its plan is for bare lines.
    origin: Arc<Origin>,
    is_frozen: bool,
    /// A header, which waits for that record, and how many lines have come since.
    header: Vec<u8>,
    lines_since_header: u64,
    line: u64,
}

impl LiveReader {
    pub fn new(source: &Source, index: usize, request: &Request) -> Result<Self> {
        Ok(Self {
            stream: BufReader::with_capacity(64 << 10, source.stream()?),
            request: request.clone(),
            relay: Relay::new(),
            origin: Arc::new(Origin::new(source.clone(), index, table::bare(request.role))),
            is_frozen: false,
            header: Vec::new(),
            lines_since_header: 0,
            line: 1,
        })
    }

    /// The next line, with any others that have already come, up to about `size` bytes.
    fn lines(&mut self, size: usize) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        loop {
            let length =
                (&mut self.stream).take(RECORD_VIEW as u64).read_until(b'\n', &mut text)?;
            ensure!(length <= RECORD_LIMIT || text.ends_with(b"\n"), too_long());
            if text.len() >= size || !self.stream.buffer().contains(&b'\n') {
                return Ok(text);
            }
        }
    }

    /// The plan for a first sound record, under the header.
    fn plan_for(&self, line: &[u8]) -> Result<Option<Plan>> {
        let text = [&self.header, line].concat();
        // A second copy of the line shows that it is one record of many.
        let sample = [&text, &b"\n"[..], line].concat();
        let try_with =
            |request| detect(&mut Opened::of_bytes(Bytes::of_piece(sample.clone(), 0)), request);
        let has_fields = |plan: &Plan| {
            plan.answers_in.is_some()
                && (plan.framing == Framing::JsonLines || !self.header.is_empty())
        };
        let is_sound = |plan: &Plan| {
            let batch = try_on_piece(plan, text.clone(), 0).unwrap_or_default();
            matches!(plan.framing, Framing::Fields(_) | Framing::JsonLines)
                && (batch.sound() > 0
                    || batch.claims.iter().any(|claim| claim.is_legible())
                    // A reply without a grid must not be read with the fields beside it.
                    || (self.request.role == Role::Answers && has_fields(plan)))
        };
        let unchosen = Request { scores_fields: false, ..self.request.without_choices() };
        try_with(&unchosen).ok().filter(is_sound).map(|_| try_with(&self.request)).transpose()
    }

    /// While a header waits, the lines after it are handed on, and still count from its line.
    fn under_header(&mut self, mut batch: Batch) -> Batch {
        if !self.header.is_empty() {
            let lines = batch.entries.iter_mut().map(|entry| &mut entry.line);
            for line in lines.chain(batch.asides.iter_mut().map(|(_, line)| line)) {
                *line += 1 + self.lines_since_header;
            }
            self.lines_since_header += std::mem::take(&mut batch.lines);
        }
        batch
    }

    fn batch(&mut self, size: usize) -> Result<Option<Batch>> {
        loop {
            let text = self.lines(if self.is_frozen { size } else { 0 })?;
            if text.is_empty() {
                return Ok(None);
            }
            ensure!(
                self.line > 1 || Wrapping::of(&text)?.is_none(),
                "--line-buffered reads only plain text"
            );
            self.line += count_line_ends(&text);
            if self.is_frozen {
                return try_on_piece(&self.origin.plan, text, u64::MAX / 2).map(Some);
            }
            let Some(line) = content_lines(&text).next() else {
                let batch = try_on_piece(&self.origin.plan, text, 0)?;
                return Ok(Some(self.under_header(batch)));
            };
            if let Some(plan) = self.plan_for(&text)? {
                let mut batch =
                    try_on_piece(&plan, [std::mem::take(&mut self.header), text].concat(), 0)?;
                let lines = batch.entries.iter_mut().map(|entry| &mut entry.line);
                for line in lines.chain([&mut batch.lines]).filter(|line| **line > 0) {
                    *line += self.lines_since_header;
                }
                self.origin =
                    Arc::new(Origin::new(self.origin.source.clone(), self.origin.index, plan));
                self.is_frozen = true;
                return Ok(Some(batch));
            }
            let is_name = |field: &[u8]| names::is_known(unwrapped(field));
            if self.line == 2
                && !trim(line).starts_with(b"{")
                && line.split(|&it| is_separator(it) && it != b' ').any(is_name)
            {
                self.header = text;
                continue;
            }
            // Any other line is a record, since its sender waits for an answer.
            let mut batch = Batch { lines: 1, ..Batch::default() };
            let (role, mut reader) = (self.request.role, cells::Reader::new(Spelling::Common));
            let mut record = Record::alone(role, Value::Text(line), &mut reader);
            if let Some(tag) = &self.request.answer_tag {
                record.claim = reader.claim_in_tag(line, tag);
            }
            record.add_to(&mut batch, role, 0, 0..line.len());
            batch.text = Text::Owned(line.to_vec());
            return Ok(Some(self.under_header(batch)));
        }
    }
}

impl Chunks for LiveReader {
    fn next(&mut self, size: usize) -> Result<Option<Chunk>> {
        let line = self.line;
        let batch = self.batch(size).with_context(|| format!("{}:{line}", self.origin.source))?;
        Ok(batch.map(|batch| self.relay.chunk(Arc::clone(&self.origin), Box::new(|| Ok(batch)), 0)))
    }
}
