//! Writes records back as their file had them.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::value::write_packed;
use super::{Format, Output};
use crate::input::{Framing, Origin, line_end};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::{Claim, Status};
use crate::record::{Batch, Content, Entry};

/// Some of a batch's rows.
pub struct OriginalRows {
    origin: Arc<Origin>,
    framing: Framing,
    header: Vec<u8>,
    pub bytes: Vec<u8>,
}

impl OriginalRows {
    /// With a `format`, for rows that are written in it and not in their file's layout.
    pub fn of(origin: &Arc<Origin>, batch: &Batch, format: Option<Format>) -> Self {
        let framing = match format {
            Some(Format::Parquet) => Framing::Packed,
            Some(_) => Framing::Cells,
            None => origin.plan.framing,
        };
        let mut rows =
            Self { origin: Arc::clone(origin), framing, header: Vec::new(), bytes: Vec::new() };
        // Another shard may have written the same header.
        if format.is_none()
            && batch.has_header
            && origin.plan.header != origin.header_before
            && let Some(header) = batch.entries.iter().find(|it| it.content == Content::Header)
        {
            rows.push(batch, header, None, None);
            rows.header = std::mem::take(&mut rows.bytes);
        }
        rows
    }

    /// Adds a record as it was or, where that cannot be, its cells.
    #[inline]
    pub fn push(
        &mut self,
        batch: &Batch,
        entry: &Entry,
        puzzle: Option<&Puzzle>,
        claim: Option<&Claim>,
    ) {
        match (self.framing, puzzle) {
            (Framing::Cells, Some(puzzle)) => self.push_text(batch, entry, &puzzle.to_ascii()),
            (Framing::Cells, None) => {
                self.push_text(batch, entry, Status::Invalid.name().as_bytes())
            }
            (framing, _) if framing != self.origin.plan.framing => {
                write_packed(&mut self.bytes, [puzzle.into(), claim.and_then(Claim::grid).into()])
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
            Framing::Packed => (b"", b""),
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
        let Origin { source, plan, .. } = &*rows.origin;
        if rows.framing == Framing::Packed {
            output.use_columns(plan.typed_columns.as_ref()).with_context(|| source.to_string())?;
            return output.write(&rows.bytes);
        }
        if self.framing.replace(rows.framing).is_some_and(|last| last != rows.framing) {
            self.is_mixed = true;
            self.finish(output)?;
        }
        if rows.framing != Framing::Cells {
            let last = self.columns.replace(plan.columns.clone());
            self.is_mixed |= last.is_some_and(|last| last != plan.columns);
        }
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
