//! Opens an input and unwraps its compression and encoding, which it knows by their first bytes.

use std::fmt;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::bytes::{Bytes, Stream};
use super::{archive, foreign};

/// Enough for every signature; tar's lies furthest in.
const SIGNATURE_VIEW: u64 = 512;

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
            Self::File(path) => path.display().fmt(f),
            Self::StandardInput => f.write_str("<stdin>"),
        }
    }
}

/// An input's text, ready to be read.
pub struct Opened {
    pub bytes: Bytes,
    /// What was unwrapped, outermost first.
    pub wrappings: Vec<&'static str>,
    /// The length, if the text is a regular file's own bytes.
    pub plain_length: Option<u64>,
    raw_bytes_read: Arc<AtomicU64>,
}

impl Opened {
    /// How much of the input, as it is stored, has been used.
    pub fn progress(&self) -> u64 {
        if self.wrappings.is_empty() {
            self.bytes.position()
        } else {
            self.raw_bytes_read.load(Ordering::Relaxed)
        }
    }

    pub fn of_stream(stream: Stream) -> Result<Self> {
        Self::unwrap(stream, None)
    }

    /// `file` is the regular file that `stream` reads, if it is one.
    fn unwrap(stream: Stream, mut file: Option<File>) -> Result<Self> {
        let raw_bytes_read = Arc::new(AtomicU64::new(0));
        let mut stream = counted(stream, &raw_bytes_read);
        let mut wrappings = Vec::new();
        loop {
            let mut head = Vec::new();
            stream.by_ref().take(SIGNATURE_VIEW).read_to_end(&mut head)?;
            let wrapping = Wrapping::of(&head)?;
            stream = Box::new(Cursor::new(head).chain(stream));
            let Some(wrapping) = wrapping else {
                let bytes = Bytes::streamed(stream);
                return Ok(Self { bytes, wrappings, plain_length: None, raw_bytes_read });
            };
            if wrappings.len() == 4 {
                bail!("it is compressed too many times over; unpack it first");
            }
            wrappings.push(wrapping.name());
            stream = match (wrapping, file.take()) {
                (Wrapping::Zip, Some(file)) => {
                    archive::data_file(file, |raw| counted(raw, &raw_bytes_read))?
                }
                (Wrapping::Zip, None) => archive::data_file(archive::spool(stream)?, |raw| raw)?,
                (Wrapping::Gzip, _) => Box::new(flate2::read::MultiGzDecoder::new(stream)),
                (Wrapping::Zstd, _) => archive::unzstd(stream)?,
                (Wrapping::Utf16, _) => Box::new(DecodeReaderBytesBuilder::new().build(stream)),
            };
            stream = Box::new(Blamed { stream, format: wrapping.name() });
        }
    }
}

impl Source {
    /// The length of a regular file, or `None` for anything else. Fails if it cannot be read.
    pub fn check(&self) -> Result<Option<u64>> {
        let Self::File(path) = self else { return Ok(None) };
        let metadata = path.metadata()?;
        if metadata.is_dir() {
            bail!("it is a directory; name the files in it");
        }
        // Opening a FIFO only to close it would cut off its writer.
        if metadata.is_file() {
            File::open(path)?;
        }
        Ok(metadata.is_file().then_some(metadata.len()))
    }

    /// Opens the input. A plain regular file is read from `position`, which must otherwise be 0.
    pub fn open(&self, position: u64, map: bool) -> Result<Opened> {
        let Self::File(path) = self else { return Opened::of_stream(Box::new(io::stdin())) };
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Opened::of_stream(Box::new(file));
        }
        let mut opened = Opened::unwrap(Box::new(file.try_clone()?), Some(file.try_clone()?))?;
        if opened.wrappings.is_empty() {
            opened.bytes = Bytes::of_file(file, position, map)?;
            opened.plain_length = Some(metadata.len());
        }
        Ok(opened)
    }
}

#[derive(Clone, Copy)]
enum Wrapping {
    Gzip,
    Zstd,
    Zip,
    Utf16,
}

impl Wrapping {
    fn of(head: &[u8]) -> Result<Option<Self>> {
        if let Some(what) = foreign::by_signature(head) {
            bail!("it seems to be {what}");
        }
        Ok(match head {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            // The second form is a skippable frame, with which pzstd starts.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Some(Self::Utf16),
            _ => None,
        })
    }

    fn name(self) -> &'static str {
        match self {
            Self::Gzip => "gzip",
            Self::Zstd => "zstd",
            Self::Zip => "zip",
            Self::Utf16 => "UTF-16",
        }
    }
}

fn counted(stream: Stream, count: &Arc<AtomicU64>) -> Stream {
    Box::new(Counted { stream, count: Arc::clone(count) })
}

struct Counted {
    stream: Stream,
    count: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        self.count.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}

/// Names the format in a decoder's errors, which alone say little.
struct Blamed {
    stream: Stream,
    format: &'static str,
}

impl Read for Blamed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => io::Error::other(format!("truncated or damaged {} data: {error}", self.format)),
        })
    }
}
