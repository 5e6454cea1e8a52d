//! Cuts one input into chunks, by the plan that was frozen for it.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, bail};

use super::chunk::{Chunk, Origin, Relay};
use super::detect::detect;
use super::records::{Batches, Parse};
use super::request::Request;
use super::rows::LineError;
use super::source::{FileWatch, Opened, Source};
use crate::record::Batch;

/// One input's chunks.
pub trait Chunks: Send {
    /// The next chunk, of about `size` bytes.
    fn next(&mut self, size: usize) -> Result<Option<Chunk>>;

    /// How many bytes are left, if that is known.
    fn remaining(&self) -> Option<u64> {
        None
    }
}

pub struct FileReader {
    origin: Arc<Origin>,
    reader: Batches,
    relay: Relay,
    watch: Option<FileWatch>,
    /// Where reading will end, if that is known.
    end: Option<u64>,
    /// Counts the stored bytes, if they are not the ones that are read.
    raw_bytes_read: Option<Arc<AtomicU64>>,
    reported: u64,
    /// Whether to give a chunk even if there is no record, since an output takes its columns from it.
    owes_chunk: bool,
}

impl FileReader {
    /// Gets ready to read input number `index`, or the records that start in a range of it.
    pub fn new(
        source: &Source,
        index: usize,
        mut input: Opened,
        request: &Request,
        range: Option<Range<u64>>,
    ) -> Result<Self> {
        if let (Some(wrapping), Some(_)) = (input.wrappings.first(), &range) {
            bail!("--shard cannot split {wrapping} data; convert it to a plain file first");
        }
        let mut plan = detect(&mut input, request)?;
        plan.description = input.wrappings.iter().map(|it| format!("{it}, ")).collect::<String>()
            + &plan.description;
        let (stored, watch) = (input.stored.clone(), input.watch.take());
        let raw_bytes_read =
            (!input.wrappings.is_empty()).then(|| Arc::clone(&input.raw_bytes_read));
        let plan = Arc::new(plan);
        let mut reader = Batches::new(&plan, input)?;
        let mut origin = Origin::new(source.clone(), index, plan);
        origin.skipped =
            range.clone().map(|range| reader.narrow(range)).transpose()?.zip(stored.clone());
        let (reported, end) =
            range.map_or((0, stored.map(|it| it.length)), |it| (it.start, Some(it.end)));
        Ok(Self {
            origin: Arc::new(origin),
            reader,
            relay: Relay::new(),
            watch,
            end,
            raw_bytes_read,
            reported,
            owes_chunk: request.keeps_rows,
        })
    }

    /// Tells it the last header of the inputs before it, and leaves the one for those after it.
    pub fn pass_header(&mut self, last: &mut Vec<u8>) {
        if let Some(origin) =
            Arc::get_mut(&mut self.origin).filter(|it| !it.plan.table.header.is_empty())
        {
            origin.header_before = std::mem::replace(last, origin.plan.table.header.clone());
        }
    }

    /// Makes a piece fail if the file has changed by the time that it is parsed.
    fn watched(&self, piece: Parse) -> Parse {
        let Some(watch) = self.watch.clone() else { return piece };
        Box::new(move || {
            let batch = piece();
            watch.check().map_err(LineError::here).and(batch)
        })
    }
}

impl Chunks for FileReader {
    fn next(&mut self, size: usize) -> Result<Option<Chunk>> {
        let piece = match self.reader.next(size) {
            Ok(None) if self.owes_chunk => Some(Box::new(|| Ok(Batch::default())) as Parse),
            Ok(piece) => piece.map(|piece| self.watched(piece)),
            Err(error) => {
                return Err(error
                    .cause
                    .context(self.origin.place(self.relay.next_line() + error.line)?));
            }
        };
        self.owes_chunk = false;
        let raw = self.raw_bytes_read.as_ref().map(|count| count.load(Ordering::Relaxed));
        let position = raw.unwrap_or_else(|| self.reader.position()).max(self.reported);
        let progress = position - std::mem::replace(&mut self.reported, position);
        Ok(piece.map(|piece| self.relay.chunk(Arc::clone(&self.origin), piece, progress)))
    }

    fn remaining(&self) -> Option<u64> {
        Some(self.end?.saturating_sub(self.reader.position()))
    }
}
