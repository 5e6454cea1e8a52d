//! Compression and encodings, known by their first bytes.

use std::io::{self, BufRead, BufReader, Read};

use anyhow::{Result, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;

use super::stored::Stream;

/// Enough for every signature; tar's lies furthest in.
pub const SIGNATURE_VIEW: usize = 512;

/// Formats that are not read: where their signature lies, and what to do about them.
const REFUSED: [(usize, &[u8], &str); 14] = [
    (0, b"ARROW1", "an Arrow file; save it as Parquet"),
    (0, b"\xff\xff\xff\xff", "an Arrow stream; save it as Parquet"),
    (0, b"SQLite format 3\0", "a SQLite database; export it as CSV"),
    (0, b"\xd0\xcf\x11\xe0", "an Excel workbook (xls); save it as CSV, with the puzzles as text"),
    (4, b"1AY&SY", "a bzip2 file; pipe it through `bzip2 -dc`"),
    (0, b"7z\xbc\xaf\x27\x1c", "a 7-Zip archive; unpack it first"),
    (0, b"Rar!\x1a\x07", "a RAR archive; unpack it first"),
    (257, b"ustar\0", "a tar archive; unpack it first"),
    (257, b"ustar  \0", "a tar archive; unpack it first"),
    (0, b"%PDF-", "a PDF document"),
    (0, b"\x89PNG", "a PNG image"),
    (0, b"\xff\xd8\xff", "a JPEG image"),
    (0, b"\xff\xfe\0\0", "UTF-32 text; save it as UTF-8"),
    (0, b"\0\0\xfe\xff", "UTF-32 text; save it as UTF-8"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wrapping {
    Gzip,
    Xz,
    Zstd,
    Zip,
    Utf16,
}

impl Wrapping {
    pub fn of(head: &[u8]) -> Result<Option<Self>> {
        for (at, signature, what) in REFUSED {
            if head.get(at..).is_some_and(|rest| rest.starts_with(signature)) {
                bail!("it seems to be {what}");
            }
        }
        Ok(match head {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Some(Self::Xz),
            // The second form is a skippable frame, with which pzstd starts.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Some(Self::Utf16),
            _ => None,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Gzip => "gzip",
            Self::Xz => "xz",
            Self::Zstd => "zstd",
            Self::Zip => "zip",
            Self::Utf16 => "UTF-16",
        }
    }

    /// For all but a zip, which is no stream.
    pub fn decode(self, stream: Stream) -> Result<Stream> {
        let name = self.name();
        Ok(match self {
            Self::Gzip => blamed(Members(Some(GzDecoder::new(BufReader::new(stream)))), name),
            Self::Xz => blamed(XzReader::new(BufReader::new(stream), true), name),
            Self::Utf16 => blamed(DecodeReaderBytesBuilder::new().build(stream), name),
            Self::Zstd | Self::Zip => blamed(unzstd(stream)?, name),
        })
    }
}

pub fn unzstd(stream: Stream) -> Result<Stream> {
    let mut decoder = zstd::Decoder::new(stream)?;
    // The default refuses what `zstd --long` writes.
    decoder.window_log_max(if cfg!(target_pointer_width = "64") { 31 } else { 30 })?;
    Ok(Box::new(decoder))
}

/// A gzip file's members in turn. Unlike flate2's own, it allows zeros after them, as `gzip` does.
struct Members(Option<GzDecoder<BufReader<Stream>>>);

impl Read for Members {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            while member.get_mut().fill_buf()?.first() == Some(&0) {
                member.get_mut().consume(1);
            }
            let has_more = !member.get_mut().fill_buf()?.is_empty();
            self.0 = self.0.take().filter(|_| has_more).map(|it| GzDecoder::new(it.into_inner()));
        }
        Ok(0)
    }
}

/// Names the format in a decoder's errors, which alone say little.
pub fn blamed(decoder: impl Read + Send + 'static, format: &'static str) -> Stream {
    Box::new(Blamed(decoder, format))
}

struct Blamed<R>(R, &'static str);

impl<R: Read> Read for Blamed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => io::Error::other(format!("truncated or damaged {} data: {error}", self.1)),
        })
    }
}
