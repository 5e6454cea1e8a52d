//! Reads a pipe without ever waiting for more than the next line.

use std::io::{BufRead, BufReader, Read};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::chunk::{Chunk, Origin, Relay};
use super::detect::{bare_plan, find_table};
use super::file::Chunks;
use super::layout::content_lines;
use super::names;
use super::records::Plan;
use super::request::{Request, Role};
use super::rows::Framing;
use super::source::{Opened, Source, Stream, Wrapping};
use super::syntax::lines::{RECORD_LIMIT, RECORD_VIEW, count_line_ends, too_long};
use super::syntax::text::{is_separator, trim, unwrapped};
use crate::record::Batch;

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
            origin: Arc::new(Origin::new(source.clone(), index, bare_plan(request)?)),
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
        // A second copy of the line shows that it is one record of many.
        let sample = [&self.header, line, b"\n", line].concat();
        let found = find_table(&mut Opened::of_piece(sample, 0), &self.request).ok();
        let Some((table, survey)) = found.filter(|(table, _)| table.framing.is_by_line()) else {
            return Ok(None);
        };
        // A reply without a grid must not be read with the fields beside it.
        let has_fields = table.framing == Framing::JsonLines || !self.header.is_empty();
        let plan = Plan::new(&table, &survey, &self.request);
        Ok(match self.request.role {
            Role::Answers if survey.sound_boards() > 0 => Some(plan?),
            Role::Answers => plan.ok().filter(|plan| has_fields && plan.answers_in.is_some()),
            _ if survey.puzzles() > 0 => Some(plan?),
            _ => plan.ok().filter(|plan| {
                plan.read_lines([&self.header, line].concat(), 0).is_ok_and(|it| it.sound() > 0)
            }),
        })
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
                return self.origin.plan.read_lines(text, u64::MAX / 2).map(Some);
            }
            let Some(line) = content_lines(&text).next() else {
                let batch = self.origin.plan.read_lines(text, 0)?;
                return Ok(Some(self.under_header(batch)));
            };
            if let Some(plan) = self.plan_for(&text)? {
                let mut batch =
                    plan.read_lines([std::mem::take(&mut self.header), text].concat(), 0)?;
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
            let batch = self.origin.plan.read_lines(text, 0)?;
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
