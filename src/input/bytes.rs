//! A cursor over an input's bytes, mapped or streamed, that holds only a few MiB at a time.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::{Deref, Range};
use std::sync::Arc;

use memmap2::{Mmap, MmapOptions};

/// A file is mapped in windows of this size, so that finished parts leave memory.
const WINDOW: u64 = 4 << 20;

/// The least that a stream is asked for at once.
const READ_AHEAD: usize = 64 << 10;

pub type Stream = Box<dyn Read + Send>;

/// Bytes that were taken from the cursor, and can go to another thread.
pub enum Block {
    Mapped(Arc<Mmap>, Range<usize>),
    Owned(Vec<u8>),
}

impl Deref for Block {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Mapped(window, range) => &window[range.clone()],
            Self::Owned(bytes) => bytes,
        }
    }
}

enum Backing {
    Mapped { file: File, length: u64, window: Arc<Mmap> },
    Streamed { stream: Stream, buffer: Vec<u8>, ended: bool },
}

pub struct Bytes {
    backing: Backing,
    /// The cursor's place in the input, and in the window or buffer.
    position: u64,
    cursor: usize,
}

#[allow(unsafe_code)]
fn map(file: &File, start: u64, end: u64) -> io::Result<Arc<Mmap>> {
    let mut options = MmapOptions::new();
    options.offset(start).len(end.min(start + WINDOW).saturating_sub(start) as usize).populate();
    // SAFETY: another process could change the file. Its bytes are only read through checked
    // indexes, and a puzzle is copied before it is validated, so a change cannot corrupt memory.
    // Truncation raises SIGBUS, which the manual states beside `--no-mmap`.
    unsafe { options.map(file) }.map(Arc::new)
}

impl Bytes {
    pub fn streamed(stream: Stream) -> Self {
        let backing = Backing::Streamed { stream, buffer: Vec::new(), ended: false };
        Self { backing, position: 0, cursor: 0 }
    }

    /// A regular file from `position` on. It is read if it cannot be mapped.
    pub fn of_file(mut file: File, position: u64, try_mapping: bool) -> io::Result<Self> {
        let length = file.metadata()?.len();
        if try_mapping
            && position < length
            && let Ok(window) = map(&file, position, length)
        {
            return Ok(Self {
                backing: Backing::Mapped { file, length, window },
                position,
                cursor: 0,
            });
        }
        file.seek(SeekFrom::Start(position))?;
        Ok(Self { position, ..Self::streamed(Box::new(file)) })
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    /// The next `wanted` bytes, or fewer at the end of the input. Of a mapped file, at most 4 MiB.
    pub fn peek(&mut self, wanted: usize) -> io::Result<&[u8]> {
        let ahead: &[u8] = match &mut self.backing {
            Backing::Mapped { file, length, window } => {
                let remaining = *length - self.position;
                if ((window.len() - self.cursor) as u64) < remaining.min(wanted as u64) {
                    *window = map(file, self.position, *length)?;
                    self.cursor = 0;
                }
                &window[self.cursor..]
            }
            Backing::Streamed { stream, buffer, ended } => {
                let held = buffer.len() - self.cursor;
                if held < wanted && !*ended {
                    if self.cursor >= held {
                        buffer.drain(..std::mem::take(&mut self.cursor));
                    }
                    let missing = (wanted - held).max(READ_AHEAD);
                    buffer.reserve(missing);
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
            Backing::Mapped { window, .. } => Block::Mapped(Arc::clone(window), range),
            Backing::Streamed { buffer, .. } => Block::Owned(buffer[range].to_vec()),
        }
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(buffer: Vec<u8>) -> Self {
        let backing = Backing::Streamed { stream: Box::new(io::empty()), buffer, ended: true };
        Self { backing, position: 0, cursor: 0 }
    }
}
