//! Reads what a solver or a data set claims about each puzzle.

use anyhow::{Context, Result};

use super::board;
use super::cells::Look;
use super::columns::{is_known_name, mentions_solution};
use super::json::{self, value_of_line};
use super::layout::Layout;
use super::lines::{RECORD_LIMIT, RECORD_VIEW, count_line_ends, line_end, too_long};
use super::record::Content;
use super::source::Source;
use super::table::Table;
use super::text::{is_comment, is_count, is_separator, trim};
use super::value::Value;
use super::{Chunk, bytes::Bytes};
use crate::puzzle::{CELLS, Puzzle};

/// What an answer says of its puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// A grid with no blank, not yet checked.
    Solution(Puzzle),
    Multiple,
    Unsolvable,
    Invalid,
    /// Any other text: only that there is no unique solution.
    NoUniqueSolution,
    /// A data set's solution field that is cut or mangled.
    Damaged,
    /// There is no answer.
    Missing,
}

impl Claim {
    fn of_word(word: &[u8]) -> Option<Self> {
        match word {
            b"multiple" => Some(Self::Multiple),
            b"unsolvable" => Some(Self::Unsolvable),
            b"invalid" => Some(Self::Invalid),
            _ => Puzzle::from_ascii(word).filter(Puzzle::is_full).map(Self::Solution),
        }
    }

    /// A line's last solution or status word. JSON is read by its keys.
    pub fn of_line(line: &[u8]) -> Self {
        let by_value = || {
            json::opening(line).and(value_of_line(line).ok()).map(|value| Self::of_value(&value))
        };
        let by_words = || {
            let mut words =
                line.rsplit(|&byte| is_separator(byte) || byte == b'"' || byte == b'\'');
            words.find_map(|word| Self::of_word(trim(word)))
        };
        by_value().or_else(by_words).unwrap_or(Self::NoUniqueSolution)
    }

    fn of_value(value: &Value<'_>) -> Self {
        let of_field = |field: &Value<'_>| match field {
            Value::Text(word) => Self::of_word(word),
            board => board::read(board).ok().filter(Puzzle::is_full).map(Self::Solution),
        };
        let claim = match value {
            Value::Object(members) => {
                let answers =
                    members.iter().filter(|(key, _)| *key == b"status" || mentions_solution(key));
                answers.rev().find_map(|(_, field)| of_field(field))
            }
            board => of_field(board),
        };
        claim.unwrap_or(Self::NoUniqueSolution)
    }

    /// What a data set's record says of itself, in its solution field or a status beside it.
    pub fn of_record(layout: &Layout, record: &[u8]) -> Self {
        let of_board = |board: Result<Puzzle, String>, look: Look| match (board, look) {
            (Ok(grid), Look::Full) => Some(Self::Solution(grid)),
            (_, Look::Other) => None,
            _ => Some(Self::Damaged),
        };
        let verdict = |claim: Self| Some(claim).filter(|claim| !matches!(claim, Self::Solution(_)));
        let claim = match layout {
            Layout::Table(table, _) => {
                let field =
                    table.solution_column.and_then(|column| table.fields(record).nth(column));
                let solution = field.and_then(|field| {
                    Self::of_word(field)
                        .or_else(|| of_board(board::read_field(field), board::look_of_field(field)))
                });
                solution
                    .or_else(|| {
                        table.fields(record).find_map(|field| verdict(Self::of_word(field)?))
                    })
                    .or(field.filter(|field| !field.is_empty()).map(|_| Self::NoUniqueSolution))
                    .or(table.names.is_empty().then_some(Self::NoUniqueSolution))
            }
            Layout::ValueLines(selector, _) | Layout::Lists(selector) => {
                value_of_line(record).ok().and_then(|record| {
                    let field = selector.solution(&record);
                    let solution =
                        field.and_then(|field| of_board(board::read(field), board::look(field)));
                    solution.or(verdict(Self::of_value(&record))
                        .filter(|&claim| claim != Self::NoUniqueSolution))
                })
            }
            Layout::Grids(_) => None,
        };
        claim.unwrap_or(Self::Missing)
    }
}

/// Whether the layout's records carry their own solutions.
pub fn has_own_solutions(layout: &Layout) -> bool {
    match layout {
        Layout::Table(table, _) => table.solution_column.is_some(),
        Layout::ValueLines(selector, _) | Layout::Lists(selector) => selector.has_solution(),
        Layout::Grids(_) => false,
    }
}

/// A file with one answer on each line, read in step with its puzzles.
pub struct AnswerFile {
    source: Source,
    bytes: Bytes,
    /// The line that is read next.
    line: u64,
    has_begun: bool,
}

impl AnswerFile {
    pub fn open(source: &Source, map: bool) -> Result<Self> {
        let opened =
            source.check().and_then(|_| source.open(0, map)).with_context(|| source.to_string())?;
        Ok(Self { source: source.clone(), bytes: opened.bytes, line: 1, has_begun: false })
    }

    /// One claim for each entry of a parsed chunk; those for notes and headers mean nothing.
    pub fn claims_for(&mut self, chunk: &Chunk) -> Result<Vec<Claim>> {
        let mut claims = Vec::with_capacity(chunk.entries.len());
        for entry in &chunk.entries {
            let text = chunk.text_of(entry);
            claims.push(match entry.content {
                Content::Header | Content::Note => self.pass_echo(text).map(|()| Claim::Missing)?,
                _ => self
                    .next_claim(chunk.origin.layout.table(), text)?
                    .map_or(Claim::Missing, |(_, claim)| claim),
            });
        }
        Ok(claims)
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

    #[inline]
    fn next_claim(&mut self, table: Option<&Table>, record: &[u8]) -> Result<Option<(u64, Claim)>> {
        if let Ok([digits @ .., b'\n']) = self.bytes.peek(CELLS + 1)
            && let Some(grid) = Puzzle::from_ascii(digits).filter(Puzzle::is_full)
        {
            self.bytes.skip(CELLS + 1);
            (self.line, self.has_begun) = (self.line + 1, true);
            return Ok(Some((self.line - 1, Claim::Solution(grid))));
        }
        loop {
            // An appended row keeps the line breaks of its quoted fields.
            let echoed = if table.is_some() && self.echoes(record)? { record.len() } else { 0 };
            let (line, has_begun) = (self.line, self.has_begun);
            let claim = self.take_row(echoed, |row| {
                let is_skipped =
                    trim(row).is_empty() || is_comment(row) || (!has_begun && is_heading(row));
                (!is_skipped || echoed > 0).then(|| Claim::of_line(row))
            })?;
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

/// A count, or a header of column names. A verdict in words, such as `No solution.`, is neither.
fn is_heading(row: &[u8]) -> bool {
    let names = |is_break: fn(&u8) -> bool| {
        row.split(is_break).map(super::cells::unwrapped).filter(|name| !name.is_empty())
    };
    let fields = || names(|&byte| is_separator(byte) && byte != b' ');
    let is_name = |field: &[u8]| field.len() < 40 && field[0].is_ascii_alphabetic();
    let is_header = names(|&byte| is_separator(byte)).all(is_known_name)
        || (fields().all(is_name) && fields().any(is_known_name))
        || (fields().count() > 1 && fields().all(|field| is_name(field) && !field.contains(&b' ')));
    (is_count(trim(row)) && trim(row) != b"0")
        || (is_header && Claim::of_line(row) == Claim::NoUniqueSolution)
}
