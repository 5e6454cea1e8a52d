//! Finds the one data file in a zip archive, and streams it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use anyhow::{Context, Result, bail};
use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use zip::{CompressionMethod, ZipArchive};

use super::bytes::Stream;
use super::text::quoted;

/// Copies a stream to an unnamed file, since a zip's directory is at its end.
pub fn spool(mut stream: Stream) -> Result<File> {
    let mut spool = || {
        let mut file = tempfile::tempfile()?;
        io::copy(&mut stream, &mut file).map(|_| file)
    };
    spool().context("cannot copy the zip to a temporary file")
}

pub fn unzstd(stream: Stream) -> Result<Stream> {
    let mut decoder = zstd::Decoder::new(stream)?;
    // The default refuses what `zstd --long` writes.
    decoder.window_log_max(if cfg!(target_pointer_width = "64") { 31 } else { 30 })?;
    Ok(Box::new(decoder))
}

/// The contents of the archive's data file. `watch` may wrap its compressed bytes.
pub fn data_file(file: File, watch: impl FnOnce(Stream) -> Stream) -> Result<Stream> {
    const DAMAGED: &str = "truncated or damaged zip data";
    let mut archive = ZipArchive::new(file).context(DAMAGED)?;
    let index = pick(&archive.file_names_raw().collect::<Vec<_>>())?;
    let entry = archive.by_index_raw(index).context(DAMAGED)?;
    if entry.encrypted() {
        bail!("the zip is encrypted; unpack it first");
    }
    let (method, length, checksum) = (entry.compression(), entry.compressed_size(), entry.crc32());
    let start = entry.data_start().context(DAMAGED)?;
    drop(entry);

    // The crate's own reader borrows the archive, so it could not be handed on.
    let mut file = archive.into_inner();
    file.seek(SeekFrom::Start(start))?;
    let raw = watch(Box::new(file.take(length)));
    let contents: Stream = match method {
        CompressionMethod::STORE => raw,
        CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(raw)),
        CompressionMethod::ZSTD => unzstd(raw)?,
        _ => bail!("the zip is compressed with neither deflate nor zstd; unpack it first"),
    };
    Ok(Box::new(Checked { contents: CrcReader::new(contents), checksum }))
}

fn pick(names: &[&[u8]]) -> Result<usize> {
    if names.iter().any(|name| name.starts_with(b"xl/")) {
        bail!("it seems to be an Excel workbook (xlsx); save it as CSV, with the puzzles as text");
    }
    if names.contains(&&b"content.xml"[..]) || names.contains(&&b"[Content_Types].xml"[..]) {
        bail!("it seems to be an office document (such as ods or docx); save it as CSV or text");
    }
    let base_name = |index: usize| {
        let name = names[index].rsplit(|&byte| byte == b'/' || byte == b'\\').next();
        name.unwrap_or_default().to_ascii_lowercase()
    };
    let mut files: Vec<usize> = (0..names.len()).collect();
    files.retain(|&index| !matches!(base_name(index).first(), None | Some(b'.')));
    if files.len() > 1 {
        let paperwork: [&[u8]; 4] = [b"readme", b"licen", b"copying", b"thumbs.db"];
        files.retain(|&index| !paperwork.iter().any(|start| base_name(index).starts_with(start)));
    }
    match files[..] {
        [index] => Ok(index),
        [] => bail!("the zip holds no data file"),
        [first, second, ..] => bail!(
            "the zip holds {} data files, among them {} and {}; unpack it and name the ones to read",
            files.len(),
            quoted(names[first]),
            quoted(names[second]),
        ),
    }
}

/// Fails at the end of the contents if they do not match the archive's checksum.
struct Checked {
    contents: CrcReader<Stream>,
    checksum: u32,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.contents.read(buffer)?;
        if length == 0 && !buffer.is_empty() && self.contents.crc().sum() != self.checksum {
            return Err(io::Error::other("wrong checksum"));
        }
        Ok(length)
    }
}
