//! Reads a file of answers in step with its puzzles.

use anyhow::{Context, Result, ensure};

use super::bytes::Bytes;
use super::chunk::Chunk;
use super::claim::Claim;
use super::columns::{is_known_name, mentions_solution};
use super::grid_rows::RowStyle;
use super::lines::{RECORD_LIMIT, RECORD_VIEW, count_line_ends, line_end, lines, too_long};
use super::record::Entry;
use super::source::Source;
use super::table::Table;
use super::text::{is_comment, is_count, is_separator, trim};
use crate::puzzle::{CELLS, Puzzle};

/// A file with one answer on each line, read in step with its puzzles.
pub struct AnswerFile {
    source: Source,
    bytes: Bytes,
    /// The line that is read next.
    line: u64,
    has_begun: bool,
    /// Whether the one count that may head the file has been skipped.
    has_count: bool,
}

impl AnswerFile {
    pub fn open(source: &Source, map: bool) -> Result<Self> {
        let open = || {
            source.check()?;
            let mut bytes = source.open(0, map)?.bytes;
            let first_lines: Vec<_> = lines(bytes.peek(4096)?).take(20).collect();
            let (_, grid_rows) = RowStyle::detect(&first_lines);
            ensure!(grid_rows < 9, "it holds grids of nine rows, expected one answer on each line");
            Ok(bytes)
        };
        let bytes = open().with_context(|| source.to_string())?;
        Ok(Self { source: source.clone(), bytes, line: 1, has_begun: false, has_count: false })
    }

    /// One claim for each entry of a parsed chunk; those for notes and headers mean nothing.
    pub fn claims_for(&mut self, chunk: &Chunk) -> Result<Vec<Claim>> {
        let mut claims = Vec::with_capacity(chunk.entries.len());
        while let Some(entry) = chunk.entries.get(claims.len()) {
            if self.take_bare_solutions(&chunk.entries[claims.len()..], &mut claims)? > 0 {
                continue;
            }
            let text = chunk.text_of(entry);
            claims.push(if entry.content.is_record() {
                let answer = self.next_claim(chunk.origin.layout.table(), text)?;
                answer.map_or(Claim::Missing, |(_, claim)| claim)
            } else {
                self.pass_echo(text).map(|()| Claim::Missing)?
            });
        }
        Ok(claims)
    }

    /// The fast path: takes lines of 81 digits for as many of the entries as it can.
    fn take_bare_solutions(&mut self, entries: &[Entry], claims: &mut Vec<Claim>) -> Result<usize> {
        let view = self
            .bytes
            .peek(entries.len() * (CELLS + 1))
            .with_context(|| self.source.to_string())?;
        let mut taken = 0;
        for (entry, [digits @ .., end]) in entries.iter().zip(view.as_chunks::<{ CELLS + 1 }>().0) {
            let is_full =
                digits.iter().fold(true, |full, byte| full & (b'1'..=b'9').contains(byte));
            if !is_full || *end != b'\n' || !entry.content.is_record() {
                break;
            }
            claims.push(Claim::Solution(Puzzle::BLANK));
            if let Some(Claim::Solution(grid)) = claims.last_mut() {
                grid.read_common(digits);
            }
            taken += 1;
        }
        self.bytes.skip(taken * (CELLS + 1));
        self.line += taken as u64;
        self.has_begun |= taken > 0;
        Ok(taken)
    }

    /// The next answer and its line, with no record to go by.
    pub fn next_answer(&mut self) -> Result<Option<(u64, Claim)>> {
        self.next_claim(None, b"")
    }

    /// Passes the copy of a header or title that the `append` format makes.
    fn pass_echo(&mut self, original: &[u8]) -> Result<()> {
        if self.echoes(original)? {
            self.take_row(original.len(), |_| ())?;
        }
        Ok(())
    }

    fn echoes(&mut self, original: &[u8]) -> Result<bool> {
        let view = self.bytes.peek(original.len() + 1).with_context(|| self.source.to_string())?;
        let ends = |rest: &[u8]| {
            rest.first().is_none_or(|&byte| is_separator(byte) || byte.is_ascii_whitespace())
        };
        Ok(view.strip_prefix(original).is_some_and(ends))
    }

    fn next_claim(&mut self, table: Option<&Table>, record: &[u8]) -> Result<Option<(u64, Claim)>> {
        loop {
            // An appended row keeps the line breaks of its quoted fields.
            let echoed = if table.is_some() && self.echoes(record)? { record.len() } else { 0 };
            let (line, has_begun, mut has_count) = (self.line, self.has_begun, self.has_count);
            let claim = self.take_row(echoed, |row| {
                let is_first_count =
                    !has_begun && !has_count && is_count(trim(row)) && trim(row) != b"0";
                has_count |= is_first_count;
                let is_skipped = is_first_count
                    || trim(row).is_empty()
                    || is_comment(row)
                    || (!has_begun && is_header(row));
                (!is_skipped || echoed > 0).then(|| Claim::of_line(row))
            })?;
            self.has_count = has_count;
            match claim {
                None => return Ok(None),
                Some(None) => {}
                Some(Some(claim)) => {
                    self.has_begun = true;
                    return Ok(Some((line, claim)));
                }
            }
        }
    }

    /// Reads up to the first line end after `from` bytes. `None` at the end of the file.
    fn take_row<T>(&mut self, from: usize, read: impl FnOnce(&[u8]) -> T) -> Result<Option<T>> {
        let place = || format!("{}:{}", self.source, self.line);
        // An appended result may take a row a little past the limit.
        let view = self.bytes.peek(RECORD_VIEW + 100).with_context(place)?;
        let row = line_end(view, from);
        if row.end > RECORD_LIMIT + 100 {
            return Err(too_long().context(place()));
        }
        let result = (!view.is_empty()).then(|| read(&view[..row.end]));
        self.line += count_line_ends(&view[..row.next]);
        self.bytes.skip(row.next);
        Ok(result)
    }
}

/// Whether a row is column names, and not a verdict in words such as `No solution.`.
fn is_header(row: &[u8]) -> bool {
    let names = |is_break: fn(&u8) -> bool| {
        row.split(is_break).map(super::cells::unwrapped).filter(|name| !name.is_empty())
    };
    let fields = || names(|byte| b",;\t|".contains(byte));
    let is_word =
        |field: &[u8]| field.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let is_answer_name = |field: &[u8]| is_word(field) && mentions_solution(field);
    let has_names = names(|&byte| is_separator(byte)).all(is_known_name)
        || (fields().all(|field| field.len() < 40) && fields().any(is_answer_name));
    has_names && Claim::of_line(row) == Claim::NoUniqueSolution
}
