//! Where an output's bytes go, compressed if its name asks for that.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::gzip::Gzip;

/// Digits gain little from a higher level.
pub const ZSTD_LEVEL: i32 = 1;

pub enum Sink {
    StandardOutput(io::Stdout),
    Plain(File),
    Gzip(Box<Gzip>),
    Zstd(zstd::Encoder<'static, File>),
}

impl Sink {
    /// The bytes are the same for any number of threads.
    pub fn by_name(file: File, name: &Path, threads: usize) -> io::Result<Self> {
        let ending = name.extension().unwrap_or_default().to_ascii_lowercase();
        match ending.to_str() {
            Some("gz") => Ok(Self::Gzip(Box::new(Gzip::new(file, threads)?))),
            Some("zst") => {
                let mut encoder = zstd::Encoder::new(file, ZSTD_LEVEL)?;
                encoder.include_checksum(true)?;
                encoder.multithread(threads as u32)?;
                Ok(Self::Zstd(encoder))
            }
            Some("zip" | "xz" | "bz2") => {
                Err(io::Error::other("only .gz and .zst files can be compressed"))
            }
            _ => Ok(Self::Plain(file)),
        }
    }

    pub fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::StandardOutput(writer) => writer,
            Self::Plain(writer) => writer,
            Self::Gzip(writer) => writer,
            Self::Zstd(writer) => writer,
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        match self {
            Self::Gzip(writer) => writer.finish(),
            Self::Zstd(writer) => writer.finish().map(drop),
            _ => self.writer().flush(),
        }
    }
}
