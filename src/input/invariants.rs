//! What must hold for any input at all. The property tests and the fuzzer share it.

use std::io::Cursor;

use anyhow::Result;

use super::claim::Claim;
use super::lines::lines;
use super::reader::Reader;
use super::record::Content;
use super::source::{Opened, Source};

/// Each entry's line, text and content.
pub type Entries = Vec<(u64, Vec<u8>, Content)>;

/// Reads all of `data`, in chunks of about `size` bytes.
pub fn read_all(data: &[u8], size: usize) -> Result<Entries> {
    let opened = Opened::of_stream(Box::new(Cursor::new(data.to_vec())))?;
    let mut reader = Reader::new(&Source::StandardInput, 0, opened, None)?;
    let mut entries = Vec::new();
    while let Some(mut chunk) = reader.next_chunk(size)? {
        chunk.parse();
        for entry in std::mem::take(&mut chunk.entries) {
            Claim::of_record(&chunk.origin.layout, chunk.text_of(&entry));
            entries.push((entry.line, chunk.text_of(&entry).to_vec(), entry.content));
        }
        // A few compressed bytes can hold more than a test can wait for.
        anyhow::ensure!(entries.len() < 100_000, "too many entries for a test");
    }
    Ok(entries)
}

/// Panics if reading does, if its result depends on the chunks, or if a message is unsafe to show.
pub fn check_any_bytes(data: &[u8]) {
    let read = |size| read_all(data, size).map_err(|error| format!("{error:#}"));
    let whole = read(1 << 18);
    assert_eq!(whole, read(1 + data.len() % 200));
    let causes = whole.iter().flatten().filter_map(|(_, _, content)| match content {
        Content::Invalid(cause) => Some(&cause[..]),
        _ => None,
    });
    for message in causes.chain(whole.as_ref().err().map(String::as_str)) {
        assert!(message.len() < 1000 && !message.contains(char::is_control), "{message:?}");
    }
    for line in lines(data) {
        Claim::of_line(line);
    }
}
