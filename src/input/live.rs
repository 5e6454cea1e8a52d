//! Reads a pipe without ever waiting for more than the next line.

use std::io::{BufRead, BufReader, Read};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::chunk::{Chunk, Origin, Relay};
use super::detect::{bare_plan, find_table};
use super::file::Chunks;
use super::layout::content_lines;
use super::names;
use super::records::{Batches, Plan};
use super::request::{Request, Role};
use super::rows::Framing;
use super::source::{Opened, Source, Stream, Wrapping};
use super::syntax::lines::{RECORD_LIMIT, RECORD_VIEW, count_line_ends, too_long};
use super::syntax::text::{is_separator, trim, unwrapped};
use crate::record::Batch;

/// An offset in the input at which no line is taken for a title or a header by its place.
const PAST_HEADER: u64 = u64::MAX / 2;

pub struct LiveReader {
    stream: BufReader<Stream>,
    request: Request,
    relay: Relay,
    /// Until a sound record shows the layout, its plan is for bare lines.
    origin: Arc<Origin>,
    is_frozen: bool,
    /// A header, which waits for that record.
    header: Vec<u8>,
    /// The next line, from 0.
    line: u64,
}

impl LiveReader {
    pub fn new(source: &Source, index: usize, request: &Request) -> Result<Self> {
        Ok(Self {
            stream: BufReader::with_capacity(64 << 10, source.stream()?),
            request: request.clone(),
            relay: Relay::new(),
            origin: Arc::new(Origin::new(source.clone(), index, bare_plan(request)?.into())),
            is_frozen: false,
            header: Vec::new(),
            line: 0,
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
    fn plan_for(&self, line: &[u8]) -> Result<Option<Arc<Plan>>> {
        // A second copy of the line shows that it is one record of many.
        let sample = [&self.header, line, b"\n", line].concat();
        let found = find_table(&mut Opened::of_piece(sample, 0), &self.request).ok();
        let Some((table, survey)) = found.filter(|(table, _)| table.framing.is_by_line()) else {
            return Ok(None);
        };
        // A reply without a grid must not be read with the fields beside it.
        let has_fields = table.framing == Framing::JsonLines || !self.header.is_empty();
        let plan = Plan::new(&table, &survey, &self.request).map(Arc::new);
        Ok(match self.request.role {
            Role::Answers if survey.sound_boards() > 0 => Some(plan?),
            Role::Answers => plan.ok().filter(|plan| has_fields && plan.answers_in().is_some()),
            _ if survey.puzzles() > 0 => Some(plan?),
            _ => plan.ok().filter(|plan| {
                Batches::of_lines(plan, [&self.header, line].concat(), 0)
                    .is_ok_and(|it| it.sound() > 0)
            }),
        })
    }

    /// The next batch, with the line that it starts on.
    fn batch(&mut self, size: usize) -> Result<Option<(Batch, u64)>> {
        let mut text = self.lines(if self.is_frozen { size } else { 0 })?;
        let (mut first_line, position) = (self.line, if self.is_frozen { PAST_HEADER } else { 0 });
        if text.is_empty() {
            return Ok(None);
        }
        ensure!(
            first_line > 0 || Wrapping::of(&text)?.is_none(),
            "--line-buffered reads only plain text"
        );
        self.line += count_line_ends(&text);
        let line = content_lines(&text).next().filter(|_| !self.is_frozen);
        if let Some(plan) = line.map(|_| self.plan_for(&text)).transpose()?.flatten() {
            first_line -= count_line_ends(&self.header);
            text = [std::mem::take(&mut self.header), text].concat();
            self.origin =
                Arc::new(Origin::new(self.origin.source.clone(), self.origin.index, plan));
            self.is_frozen = true;
        } else if first_line == 0 && self.line == 1 && line.is_some_and(is_header) {
            self.header = text;
            return self.batch(size);
        }
        // Any other line is a record, since its sender waits for an answer.
        Ok(Some((Batches::of_lines(&self.origin.plan, text, position)?, first_line)))
    }
}

fn is_header(line: &[u8]) -> bool {
    let mut fields = line.split(|&it| is_separator(it) && it != b' ');
    !trim(line).starts_with(b"{") && fields.any(|field| names::is_known(unwrapped(field)))
}

impl Chunks for LiveReader {
    fn next(&mut self, size: usize) -> Result<Option<Chunk>> {
        let line = self.line + 1;
        let batch = self.batch(size).with_context(|| format!("{}:{line}", self.origin.source))?;
        let Some((mut batch, first_line)) = batch else { return Ok(None) };
        // A header comes out of its turn, so all lines count from the start of the input.
        let lines = batch.entries.iter_mut().map(|entry| &mut entry.line);
        lines.chain(batch.asides.iter_mut().map(|it| &mut it.1)).for_each(|it| *it += first_line);
        batch.lines = 0;
        Ok(Some(self.relay.chunk(Arc::clone(&self.origin), Box::new(|| Ok(batch)), 0)))
    }
}
