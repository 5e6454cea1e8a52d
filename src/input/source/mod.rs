//! Opens an input, and unwraps its compression and encoding.

mod archive;
mod bytes;
#[cfg_attr(not(all(unix, feature = "cli")), path = "no_faults.rs")]
mod faults;
mod shard;
mod stored;
mod watch;
mod wrapping;

use std::fmt;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, bail, ensure};

use crate::text::printable_path;
pub use archive::ArchivedFile;
pub use bytes::Bytes;
pub use shard::Shard;
pub use stored::{Stored, Stream};
pub use watch::{FileWatch, Stamp, check_mapped_files};
use wrapping::SIGNATURE_VIEW;
pub use wrapping::Wrapping;

/// A named file, or standard input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    File(PathBuf),
    StandardInput,
}

impl From<std::ffi::OsString> for Source {
    fn from(name: std::ffi::OsString) -> Self {
        if name == "-" { Self::StandardInput } else { Self::File(name.into()) }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => f.write_str(&printable_path(path)),
            Self::StandardInput => f.write_str("<stdin>"),
        }
    }
}

impl Source {
    /// The stamp of a regular file, or `None` for anything else. Fails if it cannot be read.
    pub fn check(&self) -> Result<Option<Stamp>> {
        let Self::File(path) = self else { return Ok(None) };
        let metadata = path.metadata()?;
        if metadata.is_dir() {
            bail!("it is a directory; name the files in it");
        }
        // Opening a FIFO only to close it would cut off its writer.
        if !metadata.is_file() {
            return Ok(None);
        }
        // A network file system may give an old length and time for a file that is not open.
        Ok(Stamp::of(&File::open(path)?.metadata()?))
    }

    /// Its bytes as they come.
    pub fn stream(&self) -> io::Result<Stream> {
        Ok(match self {
            Self::File(path) => Box::new(File::open(path)?),
            Self::StandardInput => Box::new(io::stdin()),
        })
    }

    pub fn open(&self, may_map: bool) -> Result<Opened> {
        match self {
            Self::File(path) if path.is_file() => {
                let mut file = Stored::new(File::open(path)?, may_map && faults::catch())?;
                file.watch = FileWatch::of(self, Arc::clone(&file.file));
                let opened = Opened::unwrap(file.section(0..u64::MAX), Some(file.clone()))?;
                Ok(Opened { watch: file.watch, ..opened })
            }
            Self::File(_) => Opened::unwrap(self.stream()?, None),
            Self::StandardInput => {
                let watch = self.redirected_file();
                Ok(Opened { watch, ..Opened::unwrap(self.stream()?, None)? })
            }
        }
    }

    /// The regular file that standard input was opened on, if this is such an input.
    pub fn redirected_file(&self) -> Option<FileWatch> {
        let Self::StandardInput = self else { return None };
        FileWatch::of(self, Arc::new(same_file::Handle::stdin().ok()?.as_file().try_clone().ok()?))
    }
}

/// An input's contents, ready to be read.
pub struct Opened {
    pub bytes: Bytes,
    /// What was unwrapped, outermost first.
    pub wrappings: Vec<&'static str>,
    /// The contents as a file, if they are one.
    pub stored: Option<Stored>,
    /// The arrays of an npz file, which has no other contents.
    pub arrays: Vec<ArchivedFile>,
    /// The user's file, which must not change.
    pub watch: Option<FileWatch>,
    /// How many bytes have been read from outside the wrappings.
    pub raw_bytes_read: Arc<AtomicU64>,
}

impl Opened {
    pub fn of_bytes(bytes: Bytes) -> Self {
        let (wrappings, arrays, raw_bytes_read) = Default::default();
        Self { bytes, wrappings, stored: None, arrays, watch: None, raw_bytes_read }
    }

    /// Part of an input, which starts at `position` in it.
    pub fn of_piece(text: Vec<u8>, position: u64) -> Self {
        Self::of_bytes(Bytes::of_piece(text, position))
    }

    pub fn of_file(stored: &Stored) -> Self {
        Self { stored: Some(stored.clone()), ..Self::of_bytes(Bytes::of_file(stored, 0)) }
    }

    /// `file` is the regular file that `stream` reads, if it is one.
    pub fn unwrap(stream: Stream, mut file: Option<Stored>) -> Result<Self> {
        let mut opened = Self::of_piece(Vec::new(), 0);
        let count = Arc::clone(&opened.raw_bytes_read);
        let counted = |stream| Box::new(Counted(stream, Arc::clone(&count))) as Stream;
        let mut stream = counted(stream);
        loop {
            let mut head = Vec::new();
            stream.by_ref().take(SIGNATURE_VIEW as u64).read_to_end(&mut head)?;
            let wrapping = Wrapping::of(&head)?;
            stream = Box::new(io::Cursor::new(head).chain(stream));
            let Some(wrapping) = wrapping else {
                let bytes = file.as_ref().map(|file| Bytes::of_file(file, 0));
                let bytes = bytes.unwrap_or_else(|| Bytes::streamed(stream));
                return Ok(Self { bytes, stored: file, ..opened });
            };
            ensure!(opened.wrappings.len() < 4, "it is compressed too many times; unpack it first");
            opened.wrappings.push(wrapping.name());
            stream = match (wrapping, file.take()) {
                // A zip's directory is at its end.
                (Wrapping::Zip, file) => {
                    let spool = || Self::of_bytes(Bytes::streamed(stream)).store();
                    let file = file.map_or_else(spool, Ok)?;
                    match archive::data_files(&file)? {
                        arrays if arrays[0].name.ends_with(b".npy") => {
                            return Ok(Self { arrays, ..opened });
                        }
                        files => files[0].open(counted)?,
                    }
                }
                _ => wrapping.decode(stream)?,
            };
        }
    }

    /// The contents as a file, which a stream is first copied to. A stream that has more than `most`
    /// bytes is cut just after them. Nothing may have been read yet.
    pub fn store_within(&mut self, most: u64) -> Result<Stored> {
        if let Some(stored) = &self.stored {
            return Ok(stored.clone());
        }
        let mut copy = tempfile::tempfile().context("cannot make a temporary file")?;
        while self.bytes.position() <= most
            && let block @ [_, ..] = self.bytes.peek(1 << 20)?
        {
            copy.write_all(block).context("cannot copy it to a temporary file")?;
            let length = block.len();
            self.bytes.skip(length);
        }
        let stored = Stored::new(copy, true)?;
        (self.bytes, self.stored) = (Bytes::of_file(&stored, 0), Some(stored.clone()));
        Ok(stored)
    }

    pub fn store(&mut self) -> Result<Stored> {
        self.store_within(u64::MAX)
    }

    /// A second reading of the contents.
    pub fn again(&mut self) -> Result<Self> {
        if self.arrays.is_empty() {
            return Ok(Self::of_file(&self.store()?));
        }
        Ok(Self { arrays: self.arrays.clone(), ..Self::of_piece(Vec::new(), 0) })
    }
}

struct Counted(Stream, Arc<AtomicU64>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        self.1.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}
