//! Writes records back as their file had them.

use anyhow::Result;

use super::Output;
use crate::input::{Framing, Origin, line_end};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Status;
use crate::record::{Batch, Content, Entry};

/// Some of a batch's rows.
pub struct OriginalRows {
    framing: Framing,
    columns: String,
    header: Vec<u8>,
    pub bytes: Vec<u8>,
}

impl OriginalRows {
    /// For rows that are written without their file's layout.
    pub fn bare() -> Self {
        Self {
            framing: Framing::Cells,
            columns: String::new(),
            header: Vec::new(),
            bytes: Vec::new(),
        }
    }

    pub fn of(origin: &Origin, batch: &Batch) -> Self {
        let mut rows = Self { framing: origin.plan.framing, ..Self::bare() };
        if rows.framing != Framing::Cells {
            rows.columns.clone_from(&origin.plan.columns);
        }
        // Another shard may have written the same header.
        if batch.has_header
            && origin.plan.header != origin.header_before
            && let Some(header) = batch.entries.iter().find(|it| it.content == Content::Header)
        {
            rows.push(batch, header, None);
            rows.header = std::mem::take(&mut rows.bytes);
        }
        rows
    }

    /// Adds a record as it was or, where that cannot be, its puzzle's cells.
    #[inline]
    pub fn push(&mut self, batch: &Batch, entry: &Entry, puzzle: Option<&Puzzle>) {
        match (self.framing, puzzle) {
            (Framing::Cells, Some(puzzle)) => self.push_text(batch, entry, &puzzle.to_ascii()),
            (Framing::Cells, None) => {
                self.push_text(batch, entry, Status::Invalid.name().as_bytes())
            }
            _ => self.push_text(batch, entry, batch.text_of(entry)),
        }
    }

    /// Adds other text in a record's place.
    #[inline]
    pub fn push_text(&mut self, batch: &Batch, entry: &Entry, text: &[u8]) {
        let end = entry.span.end as usize;
        let (before, after): (&[u8], &[u8]) = match self.framing {
            Framing::Fields(_) | Framing::JsonLines if end < batch.text.len() => {
                (b"", &batch.text[end..line_end(&batch.text, end).next])
            }
            Framing::Document => (b",\n", b""),
            // Grids need something between them, or one with a missing row could not be read again.
            Framing::Grids => (b"", b"\n\n"),
            _ => (b"", b"\n"),
        };
        [before, text, after].iter().for_each(|part| self.bytes.extend_from_slice(part));
    }
}

/// Joins rows into a file, with one header or one pair of brackets around them.
#[derive(Default)]
pub struct RowWriter {
    header: Vec<u8>,
    framing: Option<Framing>,
    columns: Option<String>,
    /// Whether a JSON list is open, and whether it has a member.
    list: Option<bool>,
    /// Whether the rows so far differ in their layout or their columns.
    pub is_mixed: bool,
}

impl RowWriter {
    pub fn write(&mut self, output: &mut Output, rows: &OriginalRows) -> Result<()> {
        if self.framing.replace(rows.framing).is_some_and(|last| last != rows.framing) {
            self.is_mixed = true;
            self.finish(output)?;
        }
        self.is_mixed |=
            self.columns.replace(rows.columns.clone()).is_some_and(|it| it != rows.columns);
        if !rows.header.is_empty() && rows.header.trim_ascii() != self.header.trim_ascii() {
            self.is_mixed |= !self.header.is_empty();
            self.header.clone_from(&rows.header);
            output.write(&self.header)?;
        }
        if rows.framing != Framing::Document {
            return output.write(&rows.bytes);
        }
        if self.list.is_none() {
            output.write(b"[")?;
        }
        let has_member = self.list.get_or_insert(false);
        let comma = usize::from(!*has_member && !rows.bytes.is_empty());
        *has_member |= !rows.bytes.is_empty();
        output.write(&rows.bytes[comma..])
    }

    pub fn finish(&mut self, output: &mut Output) -> Result<()> {
        self.list.take().map_or(Ok(()), |_| output.write(b"\n]\n"))
    }
}
