//! Lines with fields. Bare 81-character lines are the case of one field.

use std::ops::RangeInclusive;

use memchr::memchr;

use super::board;
use super::cells;
use super::fields::{closing_quote, fields, padding};
use super::lines::{LineEnd, RECORD_VIEW, line_end, lines};
use super::text::is_comment;
use crate::puzzle::Puzzle;

#[derive(Clone)]
pub struct Table {
    pub separator: u8,
    /// The puzzle's field and its solution's, from 0.
    pub column: usize,
    pub solution_column: Option<usize>,
    /// How many fields the sample's sound rows had.
    pub widths: RangeInclusive<usize>,
    /// The header's fields, or nothing.
    pub names: Vec<Vec<u8>>,
}

impl Table {
    pub fn bare() -> Self {
        Self { separator: b',', column: 0, solution_column: None, widths: 1..=1, names: Vec::new() }
    }

    pub fn fields<'a>(&self, row: &'a [u8]) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        fields(row, self.separator)
    }

    /// The fast path, for an unquoted row that starts with its puzzle in digits and dots.
    #[inline(always)]
    pub fn read_leading(&self, text: &[u8], puzzle: &mut Puzzle) -> bool {
        let Some((cells, &[after, ..])) = text.split_first_chunk() else { return false };
        (after == b'\n' || after == self.separator || after == b'\r')
            && puzzle.read_common(cells)
            && (self.solution_column.is_none() || !puzzle.is_full())
    }

    pub fn read(&self, row: &[u8]) -> Result<Puzzle, String> {
        let (width, number) = (|| self.fields(row).count(), self.column + 1);
        let Some(field) = self.fields(row).nth(self.column) else {
            return Err(format!(
                "found {} field(s), expected the puzzle in field {number}",
                width()
            ));
        };
        let puzzle = board::read_field(field)?;
        if self.solution_column.is_some() && puzzle.is_full() && !self.widths.contains(&width()) {
            let (found, expected) = (width(), self.widths.end());
            return Err(format!(
                "found {found} field(s), expected {expected}: field {number} holds a solution"
            ));
        }
        Ok(puzzle)
    }

    /// Whether the row has the same names as the header, however it is quoted.
    pub fn repeats_header(&self, row: &[u8]) -> bool {
        let mut fields = self.fields(row);
        let matches = |name: &Vec<u8>| fields.next().unwrap_or_default().eq_ignore_ascii_case(name);
        !self.names.is_empty() && self.names.iter().all(matches)
    }

    /// Whether rows in this text may span lines.
    pub fn may_span_lines(&self, text: &[u8]) -> bool {
        self.separator != b' ' && memchr(b'"', text).is_some()
    }

    /// The end of the row at `start`, past any line breaks in its quoted fields.
    ///
    /// The answer is the same for any `text` that holds the whole row, so the thread that cuts
    /// chunks and the one that parses them agree.
    pub fn row_end(&self, text: &[u8], start: usize) -> LineEnd {
        let mut row = line_end(text, start);
        if !self.may_span_lines(&text[start..row.end]) || is_comment(&text[start..row.end]) {
            return row;
        }
        let view = &text[..text.len().min(start + RECORD_VIEW)];
        let mut at = start;
        while at < row.end.min(view.len()) {
            at += padding(&view[at..], self.separator);
            if view[at..].starts_with(b"\"") {
                let is_endless =
                    view.len() - start == RECORD_VIEW && !view[at + 1..].contains(&b'"');
                let quote = closing_quote(&view[at..], self.separator).map(|quote| at + quote);
                match quote.or(is_endless.then_some(view.len())) {
                    Some(quote) if quote < row.end => at = quote,
                    Some(quote) if !self.holds_a_row(&view[row.next.min(quote)..quote]) => {
                        (at, row) = (quote, line_end(text, quote));
                    }
                    _ => {}
                }
            }
            at = memchr(self.separator, &text[at..row.end]).map_or(row.end, |gap| at + gap + 1);
        }
        row
    }

    /// Whether quoted text has a sound row in it, which shows that the quote is a stray one.
    fn holds_a_row(&self, text: &[u8]) -> bool {
        lines(text).any(|line| {
            self.fields(line).nth(self.column).and_then(cells::read).is_some()
                && self.widths.contains(&self.fields(line).count())
        })
    }
}
