//! Finds the data files in a zip archive, and streams them.

use std::io::{self, Read};
use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use zip::{CompressionMethod, ZipArchive};

use super::stored::Stored;
use super::stored::Stream;
use super::wrapping::{blamed, unzstd};
use crate::text::quoted;

const DAMAGED: &str = "truncated or damaged zip data";

/// A file in an archive. The crate's own reader borrows the archive, so could not be handed on.
#[derive(Clone)]
pub struct ArchivedFile {
    pub name: Vec<u8>,
    archive: Stored,
    range: Range<u64>,
    method: CompressionMethod,
    checksum: u32,
}

/// The archive's one data file, or all of its NumPy arrays.
pub fn data_files(stored: &Stored) -> Result<Vec<ArchivedFile>> {
    let mut archive = ZipArchive::new(io::BufReader::new(&*stored.file)).context(DAMAGED)?;
    let names: Vec<_> = archive.file_names_raw().map(<[u8]>::to_vec).collect();
    if names.iter().any(|name| name.starts_with(b"xl/")) {
        bail!("it seems to be an Excel workbook (xlsx); save it as CSV, with the puzzles as text");
    }
    if names.iter().any(|name| name == b"content.xml" || name == b"[Content_Types].xml") {
        bail!("it seems to be an office document (such as ods or docx); save it as CSV or text");
    }
    let mut files: Vec<usize> = (0..names.len()).filter(|&at| !is_hidden(&names[at])).collect();
    if files.len() > 1 {
        files.retain(|&index| !is_paperwork(&names[index]));
    }
    let are_arrays = files.iter().all(|&index| names[index].ends_with(b".npy"));
    match files[..] {
        [] => bail!("the zip holds no data file"),
        [first, ..] if archive.has_duplicate_names() => bail!(
            "the zip holds {}, and two files of one name; unpack it and name the ones to read",
            quoted(&names[first])
        ),
        [first, second, ..] if !are_arrays => bail!(
            "the zip holds {} data files, among them {} and {}; unpack it and name the ones to read",
            files.len(),
            quoted(&names[first]),
            quoted(&names[second]),
        ),
        _ => {}
    }
    let member = |index: usize| {
        let entry = archive.by_index_raw(index).context(DAMAGED)?;
        ensure!(!entry.encrypted(), "the zip is encrypted; unpack it first");
        let start = entry.data_start().context(DAMAGED)?;
        let range = start..start.saturating_add(entry.compressed_size());
        let (name, archive) = (names[index].clone(), stored.clone());
        Ok(ArchivedFile {
            name,
            archive,
            range,
            method: entry.compression(),
            checksum: entry.crc32(),
        })
    };
    files.into_iter().map(member).collect()
}

/// A folder, or what a desktop or a tool left behind.
fn is_hidden(name: &[u8]) -> bool {
    name.split(|byte| b"/\\".contains(byte)).any(|part| {
        let part = part.to_ascii_lowercase();
        (part.starts_with(b".") && part != b".")
            || matches!(&part[..], b"" | b"__macosx" | b"thumbs.db" | b"desktop.ini" | b"icon\r")
    })
}

fn is_paperwork(name: &[u8]) -> bool {
    let base = name.rsplit(|byte| b"/\\".contains(byte)).next().unwrap_or_default();
    let word = base.split(|byte| !byte.is_ascii_alphabetic()).next().unwrap_or_default();
    matches!(&word.to_ascii_lowercase()[..], b"readme" | b"license" | b"licence" | b"copying")
}

impl ArchivedFile {
    /// Its contents. `watch` may wrap its compressed bytes.
    pub fn open(&self, watch: impl FnOnce(Stream) -> Stream) -> Result<Stream> {
        let raw = watch(self.archive.section(self.range.clone()));
        let contents: Stream = match self.method {
            CompressionMethod::STORE => raw,
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(raw)),
            CompressionMethod::ZSTD => unzstd(raw)?,
            _ => bail!("the zip is compressed with neither deflate nor zstd; unpack it first"),
        };
        Ok(blamed(Checked { contents: CrcReader::new(contents), checksum: self.checksum }, "zip"))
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
