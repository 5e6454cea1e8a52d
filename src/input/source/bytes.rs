//! A cursor over an input's bytes, mapped or streamed, that holds a few MiB more than is peeked at.

use std::io::{self, Read};
use std::ops::{Deref, Range};
use std::sync::Arc;

use memmap2::{Mmap, MmapOptions};

use super::faults::Shield;
use super::stored::{Stored, Stream};
use super::watch::Lease;
use crate::record::Text;

/// A file is mapped in windows of this size, so that finished parts leave memory.
const WINDOW: u64 = 4 << 20;

/// The least that a stream is asked for at once.
const READ_AHEAD: usize = 64 << 10;

/// Bytes that were taken from the cursor, and can go to another thread.
pub enum Block {
    Mapped(Part),
    Owned(Vec<u8>),
}

/// A mapped part of a file. The shield comes first, so that it is dropped first.
struct Window {
    _shield: Shield,
    bytes: Mmap,
    _lease: Option<Lease>,
}

pub struct Part(Arc<Window>, Range<usize>);

impl Deref for Part {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0.bytes[self.1.clone()]
    }
}

impl Block {
    /// Brings it into the cache of the thread that will read it.
    pub fn load(self) -> Text {
        match self {
            Self::Owned(bytes) => Text::Owned(bytes),
            Self::Mapped(part) => {
                // This short loop has many cache lines on their way at once, and a parser few.
                std::hint::black_box(
                    part.as_chunks::<64>().0.iter().fold(0, |sum, line| sum ^ line[0]),
                );
                Text::Shared(Box::new(part))
            }
        }
    }
}

enum Backing {
    Mapped { stored: Stored, window: Arc<Window> },
    Streamed { stream: Stream, buffer: Vec<u8>, ended: bool },
}

pub struct Bytes {
    backing: Backing,
    /// The cursor's place in the input, and in the window or buffer.
    position: u64,
    cursor: usize,
}

#[allow(unsafe_code)]
fn map(stored: &Stored, start: u64, wanted: usize) -> io::Result<Arc<Window>> {
    let mut options = MmapOptions::new();
    options.offset(start).len(WINDOW.max(wanted as u64).min(stored.length - start) as usize);
    // SAFETY: another process could change the file. Its bytes are only read through checked
    // indexes, and a puzzle is copied before it is validated, so a change cannot corrupt memory.
    // The shield turns bytes that are cut off into zeros, and a `FileWatch` then ends the run.
    let bytes = unsafe { options.map(&*stored.file) }?;
    Ok(Arc::new(Window {
        _shield: Shield::over(&bytes),
        bytes,
        _lease: stored.watch.clone().map(Lease),
    }))
}

impl Bytes {
    pub fn streamed(stream: Stream) -> Self {
        let backing = Backing::Streamed { stream, buffer: Vec::new(), ended: false };
        Self { backing, position: 0, cursor: 0 }
    }

    /// A file from `position` on. It is read if it cannot be mapped.
    pub fn of_file(stored: &Stored, position: u64) -> Self {
        if stored.may_map
            && position < stored.length
            && let Ok(window) = map(stored, position, 0)
        {
            return Self {
                backing: Backing::Mapped { stored: stored.clone(), window },
                position,
                cursor: 0,
            };
        }
        Self { position, ..Self::streamed(stored.section(position..u64::MAX)) }
    }

    /// A piece of an input, which starts at `position` in it.
    pub fn of_piece(buffer: Vec<u8>, position: u64) -> Self {
        let backing = Backing::Streamed { stream: Box::new(io::empty()), buffer, ended: true };
        Self { backing, position, cursor: 0 }
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    /// The next `wanted` bytes, or fewer at the end of the input.
    #[inline]
    pub fn peek(&mut self, wanted: usize) -> io::Result<&[u8]> {
        let ahead: &[u8] = match &mut self.backing {
            Backing::Mapped { stored, window } => {
                let remaining = stored.length - self.position;
                if ((window.bytes.len() - self.cursor) as u64) < remaining.min(wanted as u64) {
                    *window = map(stored, self.position, wanted)?;
                    self.cursor = 0;
                }
                &window.bytes[self.cursor..]
            }
            Backing::Streamed { stream, buffer, ended } => {
                let held = buffer.len() - self.cursor;
                if held < wanted && !*ended {
                    if self.cursor >= held {
                        buffer.drain(..std::mem::take(&mut self.cursor));
                    }
                    let missing = (wanted - held).max(READ_AHEAD);
                    buffer.reserve(missing.min(WINDOW as usize));
                    *ended = stream.take(missing as u64).read_to_end(buffer)? < missing;
                }
                &buffer[self.cursor..]
            }
        };
        Ok(&ahead[..wanted.min(ahead.len())])
    }

    /// Passes over bytes that were peeked at.
    pub fn skip(&mut self, count: usize) {
        self.position += count as u64;
        self.cursor += count;
    }

    /// Takes bytes that were peeked at.
    pub fn take_block(&mut self, count: usize) -> Block {
        let range = self.cursor..self.cursor + count;
        self.skip(count);
        match &self.backing {
            Backing::Mapped { window, .. } => Block::Mapped(Part(Arc::clone(window), range)),
            Backing::Streamed { buffer, .. } => Block::Owned(buffer[range].to_vec()),
        }
    }
}

impl Read for Bytes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.peek(buffer.len())?.read(buffer)?;
        self.skip(length);
        Ok(length)
    }
}
