//! A piece of one input, as it goes to a worker, and the input that it came from.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};

use super::bytes::Block;
use super::layout::Layout;
use super::lines::{RECORD_VIEW, count_line_ends, line_end};
use super::record::{Entry, Gathered};
use super::source::Source;

/// What is known of an input once it is open.
pub struct Origin {
    pub source: Source,
    /// Its place among the run's inputs.
    pub index: usize,
    pub layout: Layout,
    wrappings: Vec<&'static str>,
    /// Where a shard starts in it.
    pub(super) start: u64,
    lines_before: OnceLock<Result<u64, String>>,
}

impl Origin {
    pub fn new(source: Source, index: usize, layout: Layout, wrappings: Vec<&'static str>) -> Self {
        Self { source, index, layout, wrappings, start: 0, lines_before: OnceLock::new() }
    }

    /// What was detected, in words.
    pub fn describe(&self) -> String {
        self.wrappings.iter().map(|wrapping| format!("{wrapping}, ")).collect::<String>()
            + &self.layout.describe()
    }

    /// What to add to an entry's line to get the whole file's. A shard reads the part before it
    /// only when this is first asked, as that can take longer than its own work.
    pub fn lines_before(&self) -> Result<u64> {
        let count =
            || self.count_lines_before().map_err(|error| format!("{}: {error:#}", self.source));
        self.lines_before.get_or_init(count).clone().map_err(|error| anyhow!(error))
    }

    fn count_lines_before(&self) -> Result<u64> {
        if self.start == 0 {
            return Ok(0);
        }
        let (mut bytes, mut lines) = (self.source.open(0, false)?.bytes, 0);
        loop {
            let wanted = (self.start - bytes.position()).min(RECORD_VIEW as u64) as usize;
            let view = bytes.peek(wanted)?;
            // Leave a last CR for the next round, where its LF may follow.
            let length = view.len() - usize::from(view.len() > 1 && view.ends_with(b"\r"));
            if length == 0 {
                return Ok(lines);
            }
            lines += count_line_ends(&view[..length]);
            bytes.skip(length);
        }
    }

    /// `file:line`, for a message about an entry's line.
    pub fn place(&self, line: u64) -> Result<String> {
        Ok(format!("{}:{}", self.source, self.lines_before()? + line))
    }
}

/// Whole records of one input, in order.
pub struct Chunk {
    pub origin: Arc<Origin>,
    text: Block,
    /// The offset and line where the text starts, until it is parsed.
    unparsed: Option<(u64, u64)>,
    /// Empty until [`Chunk::parse`].
    pub entries: Vec<Entry>,
    /// The line ends in it, for a layout of lines.
    pub lines: u64,
    /// How many of the input's stored bytes it stands for.
    pub progress: u64,
}

impl Chunk {
    pub fn of_rows(
        origin: Arc<Origin>,
        text: Block,
        offset: u64,
        first_line: u64,
        lines: u64,
    ) -> Self {
        Self {
            origin,
            text,
            unparsed: Some((offset, first_line)),
            entries: Vec::new(),
            lines,
            progress: 0,
        }
    }

    pub fn of_entries(origin: Arc<Origin>, Gathered { text, entries }: Gathered) -> Self {
        Self { origin, text: Block::Owned(text), unparsed: None, entries, lines: 0, progress: 0 }
    }

    /// Fills in the entries. This is the part of reading that can run on many threads.
    pub fn parse(&mut self) {
        if let Some((offset, line)) = self.unparsed.take() {
            self.entries.reserve_exact(self.lines as usize + 1);
            self.origin.layout.parse_rows(&self.text, offset, line, &mut self.entries);
        }
    }

    #[inline]
    pub fn text_of(&self, entry: &Entry) -> &[u8] {
        &self.text[entry.span.start as usize..entry.span.end as usize]
    }

    /// The entry's line end as it was written, or LF if it had none.
    pub fn line_end_of(&self, entry: &Entry) -> &[u8] {
        let end = entry.span.end as usize;
        Some(&self.text[end..line_end(&self.text, end).next])
            .filter(|end| !end.is_empty())
            .unwrap_or(b"\n")
    }
}
