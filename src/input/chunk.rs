//! A piece of one input, as it goes to a worker, and the input that it came from.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};
use crossbeam_channel::{Receiver, Sender, bounded};

use super::records::{Parse, Plan};
use super::rows::Skipped;
use super::source::{Bytes, Source, Stored};
use super::syntax::lines::{RECORD_VIEW, count_line_ends};
use crate::record::Batch;

/// What is known of an input once it is open.
pub struct Origin {
    pub source: Source,
    /// Its place among the run's inputs.
    pub index: usize,
    pub plan: Arc<Plan>,
    /// For a shard, the last header of the inputs before it.
    pub header_before: Vec<u8>,
    /// What a shard passed over in it.
    pub(super) skipped: Option<(Skipped, Stored)>,
    lines_before: OnceLock<Result<u64, String>>,
}

impl Origin {
    pub fn new(source: Source, index: usize, plan: Arc<Plan>) -> Self {
        Self {
            source,
            index,
            plan,
            header_before: Vec::new(),
            skipped: None,
            lines_before: OnceLock::new(),
        }
    }

    /// What to add to a batch's lines to get the whole file's. A shard reads the part before it
    /// only when this is first asked, as that can take longer than its own work.
    pub fn lines_before(&self) -> Result<u64> {
        let count = || match &self.skipped {
            None => Ok(0),
            Some((Skipped::Rows(rows), _)) => Ok(*rows),
            Some((Skipped::Bytes(end), stored)) => {
                count_lines(stored, *end).map_err(|error| format!("{}: {error}", self.source))
            }
        };
        self.lines_before.get_or_init(count).clone().map_err(|error| anyhow!(error))
    }

    /// `file:line`, for a message about a batch's line.
    pub fn place(&self, line: u64) -> Result<String> {
        Ok(format!("{}:{}", self.source, self.lines_before()? + line))
    }
}

fn count_lines(stored: &Stored, end: u64) -> std::io::Result<u64> {
    let (mut bytes, mut lines) = (Bytes::streamed(stored.section(0..end)), 0);
    loop {
        let view = bytes.peek(RECORD_VIEW)?;
        // Leave a last CR for the next round, where its LF may follow.
        let length = view.len() - usize::from(view.len() > 1 && view.ends_with(b"\r"));
        if length == 0 {
            return Ok(lines);
        }
        lines += count_line_ends(&view[..length]);
        bytes.skip(length);
    }
}

/// Hands line numbers from each chunk to the next, so that no one thread has to count them all.
pub struct Relay(Receiver<u64>);

impl Relay {
    pub fn new() -> Self {
        let (sender, receiver) = bounded(1);
        let _ = sender.send(1);
        Self(receiver)
    }

    pub fn chunk(&mut self, origin: Arc<Origin>, piece: Parse, progress: u64) -> Chunk {
        let (next_line, receiver) = bounded(1);
        let first_line = std::mem::replace(&mut self.0, receiver);
        Chunk { origin, progress, piece, first_line, next_line }
    }

    /// The line after the last chunk, once they are all parsed.
    pub fn next_line(&self) -> u64 {
        self.0.recv().unwrap_or(1)
    }
}

/// Whole records of one input, in order.
pub struct Chunk {
    pub origin: Arc<Origin>,
    /// How many of the input's stored bytes it stands for.
    pub progress: u64,
    piece: Parse,
    first_line: Receiver<u64>,
    next_line: Sender<u64>,
}

impl Chunk {
    /// The part of reading that can run on many threads. It waits for the chunk before it to be
    /// parsed too, so chunks must be started in order.
    pub fn parse(self) -> Result<(Arc<Origin>, Batch)> {
        let batch = (self.piece)();
        // An earlier chunk is only dropped unparsed once the run has failed.
        let first_line = self.first_line.recv().unwrap_or(1);
        let batch = match batch {
            Ok(batch) => Batch { first_line, ..batch },
            Err(error) => {
                return Err(error.cause.context(self.origin.place(first_line + error.line)?));
            }
        };
        let _ = self.next_line.send(first_line + batch.lines);
        Ok((self.origin, batch))
    }
}
