//! Lines with fields. Bare 81-character lines are the case of one field.

use std::ops::RangeInclusive;

use memchr::memchr;

use super::board;
use super::cells;
use super::columns::is_puzzle_name;
use super::fields::{closing_quote, fields, padding};
use super::lines::{LineEnd, RECORD_VIEW, line_end, lines};
use super::text::{is_comment, quoted};
use crate::puzzle::{CELLS, Puzzle};

#[derive(Clone)]
pub struct Table {
    pub separator: u8,
    /// The puzzle's field and its solution's, from 0.
    pub column: usize,
    pub solution_column: Option<usize>,
    /// Whether the user chose the puzzle's field, which may then hold solutions.
    pub is_chosen: bool,
    /// How many fields the sample's sound rows had.
    pub widths: RangeInclusive<usize>,
    /// The header's fields, or nothing.
    pub names: Vec<Vec<u8>>,
}

impl Table {
    pub fn bare() -> Self {
        Self {
            separator: b',',
            column: 0,
            solution_column: None,
            is_chosen: false,
            widths: 1..=1,
            names: Vec::new(),
        }
    }

    pub fn fields<'a>(&self, row: &'a [u8]) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        fields(row, self.separator)
    }

    /// Such as `column 2 ("puzzle")`, for `column` from 0.
    pub fn describe_column(&self, column: usize) -> String {
        let name = self.names.get(column).map(|name| format!(" ({})", quoted(name)));
        format!("column {}{}", column + 1, name.unwrap_or_default())
    }

    /// The fast path, for an unquoted row that starts with its puzzle in digits and dots.
    #[inline(always)]
    pub fn read_leading(&self, text: &[u8], puzzle: &mut Puzzle) -> bool {
        let Some((cells, &[after, ..])) = text.split_first_chunk() else { return false };
        (after == b'\n' || after == self.separator || after == b'\r')
            && puzzle.read_common(cells)
            && ((after == b'\n' && self.solution_column.is_none()) || !puzzle.is_full())
    }

    pub fn read(&self, row: &[u8]) -> Result<Puzzle, String> {
        let (width, number) = (|| self.fields(row).count(), self.column + 1);
        let unsolved =
            || self.fields(row).filter_map(cells::read).filter(|puzzle| !puzzle.is_full());
        let missing =
            || format!("found {} field(s), expected the puzzle in field {number}", width());
        let puzzle =
            match self.fields(row).nth(self.column).ok_or_else(missing).and_then(board::read_field)
            {
                Ok(puzzle) => puzzle,
                // Between spaces, a name before the puzzle may have any number of words.
                Err(cause) if self.separator == b' ' && self.column > 0 && !self.is_chosen => {
                    return <[_; 1]>::try_from(Vec::from_iter(unsolved()))
                        .map(|[puzzle]| puzzle)
                        .or(Err(cause));
                }
                Err(cause) => return Err(cause),
            };
        let has_moved = || {
            (self.solution_column.is_some() && !self.widths.contains(&width()))
                || unsolved().next().is_some()
        };
        if puzzle.is_full() && !self.is_chosen && has_moved() {
            return Err(format!(
                "found a solution in field {number}, expected the puzzle: fields have moved"
            ));
        }
        if self.is_two_rows(row) {
            return Err("found two records in one line, expected a line end between them".into());
        }
        Ok(puzzle)
    }

    /// Whether a solution runs into the next puzzle, as when `cat` meets no last line end.
    #[inline]
    pub fn is_two_rows(&self, row: &[u8]) -> bool {
        let is_joint = |field: &[u8]| {
            field.len() == 2 * CELLS && field.chunks(CELLS).all(|half| cells::read(half).is_some())
        };
        row.len() > 3 * CELLS && self.fields(row).any(is_joint)
    }

    /// Whether the row is the header again, however it is quoted, or another with the puzzle in
    /// the same place.
    pub fn repeats_header(&self, row: &[u8]) -> bool {
        let mut fields = self.fields(row);
        let matches = |name: &Vec<u8>| fields.next().unwrap_or_default().eq_ignore_ascii_case(name);
        !self.names.is_empty()
            && (self.names.iter().all(matches)
                || self.fields(row).nth(self.column).is_some_and(is_puzzle_name))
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
