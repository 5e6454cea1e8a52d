//! What must hold for any input at all. The property tests and the fuzzer share it.

use std::io::Cursor;

use anyhow::Result;

use super::file::{Chunks, FileReader};
use super::request::{Request, Role};
use super::source::{Opened, Source};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Claim;
use crate::record::Content;

#[derive(Debug, PartialEq, Eq)]
pub struct Seen {
    pub line: u64,
    pub text: Vec<u8>,
    pub content: Content,
    pub puzzle: Option<Puzzle>,
    pub claim: Option<Claim>,
}

/// Reads all of `data`, in chunks of about `size` bytes.
pub fn read_all(data: &[u8], request: &Request, size: usize) -> Result<Vec<Seen>> {
    let input = Opened::unwrap(Box::new(Cursor::new(data.to_vec())), None)?;
    let mut reader = FileReader::new(&Source::StandardInput, 0, input, request, None)?;
    let mut seen = Vec::new();
    while let Some(chunk) = reader.next(size)? {
        let (origin, batch) = chunk.parse()?;
        let mut claims = batch.claims.iter().cloned();
        for (entry, place) in batch.indexed() {
            let (text, puzzle) = (batch.text_of(entry), place.and_then(|it| batch.puzzles.get(it)));
            if puzzle.is_some() && data.len() < 1 << 16 {
                origin.plan.boards(text);
            }
            let claim = entry.is_record().then(|| claims.next()).flatten();
            let (line, content) = (batch.line_of(entry), entry.content.clone());
            seen.push(Seen { line, text: text.to_vec(), content, puzzle: puzzle.copied(), claim });
        }
        assert!(claims.next().is_none());
        // A few compressed bytes can hold more than a test can wait for.
        anyhow::ensure!(seen.len() < 1_000_000, "too many entries for a test");
    }
    Ok(seen)
}

/// The puzzle of each record that is not invalid, or why reading stopped.
pub fn read_puzzles(data: &[u8]) -> Result<Vec<Option<Puzzle>>, String> {
    let seen =
        read_all(data, &Request::default(), 1 << 18).map_err(|error| format!("{error:#}"))?;
    let records = seen.iter().filter(|it| !matches!(it.content, Content::Header | Content::Note));
    Ok(records.map(|it| it.puzzle).collect())
}

/// Panics if reading does, if its result depends on the chunks, or if a message is unsafe to show.
pub fn check_any_bytes(data: &[u8]) {
    let role = [Role::Puzzles, Role::Pairs, Role::Answers][data.len() % 3];
    let request = Request { role, ..Request::default() };
    let read = |size| read_all(data, &request, size).map_err(|error| format!("{error:#}"));
    let whole = read(1 << 18);
    assert_eq!(whole, read(1 + data.len() % 200));
    let causes = whole.iter().flatten().filter_map(|seen| match &seen.content {
        Content::Invalid(cause) => Some(&cause[..]),
        _ => None,
    });
    for message in causes.chain(whole.as_ref().err().map(String::as_str)) {
        assert!(message.len() < 2000 && !message.contains(char::is_control), "{message:?}");
    }
}
