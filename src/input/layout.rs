//! A file's layout, and the parsing of those that have one record to a row.

use super::grid_style::GridStyle;
use super::json::Selector;
use super::lines::{LineEnd, count_line_ends, line_end};
use super::preamble::Preamble;
use super::record::{Content, Entry};
use super::table::Table;
use super::text::{is_comment, is_empty_row};
use crate::puzzle::{CELLS, Puzzle};

pub enum Layout {
    /// Lines with fields, or bare lines.
    Table(Table, Preamble),
    /// One JSON or Python value on each line.
    ValueLines(Selector, Preamble),
    /// Nested lists or a JSON document, whose records need not be lines.
    Lists(Selector),
    Grids(GridStyle),
}

impl Layout {
    pub fn table(&self) -> Option<&Table> {
        match self {
            Self::Table(table, _) => Some(table),
            _ => None,
        }
    }

    /// Whether a file can be cut at line ends, and its parts parsed apart.
    pub fn is_by_line(&self) -> bool {
        matches!(self, Self::Table(..) | Self::ValueLines(..))
    }

    /// What goes between a line and something appended to it.
    pub fn separator(&self) -> u8 {
        self.table().map_or(b',', |table| table.separator)
    }

    /// The layout in words, for the summary.
    pub fn describe(&self) -> String {
        let in_field = |selector: &Selector| {
            selector.name().map(|name| format!(", puzzles in field {name}")).unwrap_or_default()
        };
        let skipped = |titles: usize| match titles {
            0 => String::new(),
            _ => format!(", {titles} title or count line(s) skipped"),
        };
        match self {
            Self::Table(table, preamble) => {
                let headers = usize::from(!table.names.is_empty());
                describe_table(table) + &skipped(preamble.titles.len().saturating_sub(headers))
            }
            Self::ValueLines(selector, preamble) => {
                let kind = if selector.name().is_some() {
                    "JSON Lines"
                } else {
                    "nested lists, one on each line"
                };
                format!("{kind}{}{}", in_field(selector), skipped(preamble.titles.len()))
            }
            Self::Lists(selector) => format!("JSON or nested lists{}", in_field(selector)),
            Self::Grids(_) => "grids of nine rows".into(),
        }
    }

    /// Parses whole rows that start at `offset` in their file, on line `line`.
    pub fn parse_rows(&self, text: &[u8], offset: u64, mut line: u64, entries: &mut Vec<Entry>) {
        let table = self.table();
        let quoting = table.filter(|table| table.may_span_lines(text));
        let plain = table.filter(|table| quoting.is_none() && table.column == 0);
        let mut start = 0;
        while start < text.len() {
            if let Some(table) = plain {
                entries.push(Entry { line, span: 0..0, content: Content::Puzzle(Puzzle::BLANK) });
                if let Some(Entry { span, content: Content::Puzzle(puzzle), .. }) =
                    entries.last_mut()
                    && table.read_leading(&text[start..], puzzle)
                    && let LineEnd { end, next } = line_end(text, start + CELLS)
                    && !table.is_two_rows(&text[start..end])
                {
                    *span = start as u32..end as u32;
                    (start, line) = (next, line + 1);
                    continue;
                }
                entries.pop();
            }
            let LineEnd { end, next } =
                quoting.map_or_else(|| line_end(text, start), |table| table.row_end(text, start));
            let row = &text[start..end];
            if let Some(content) = self.parse_row(offset + start as u64, row) {
                entries.push(Entry { line, span: start as u32..end as u32, content });
            }
            line += 1 + quoting.map_or(0, |_| count_line_ends(row));
            start = next;
        }
    }

    fn parse_row(&self, offset: u64, row: &[u8]) -> Option<Content> {
        if is_empty_row(row) {
            return None;
        }
        if is_comment(row) {
            return Some(Content::Note);
        }
        let (result, preamble) = match self {
            Self::Table(table, preamble) => (table.read(row), preamble),
            Self::ValueLines(selector, preamble) => (selector.read_line(row), preamble),
            Self::Lists(_) | Self::Grids(_) => unreachable!("these are parsed as they are read"),
        };
        Some(match result {
            Ok(puzzle) => Content::Puzzle(puzzle),
            Err(_) if self.table().is_some_and(|table| table.repeats_header(row)) => {
                Content::Header
            }
            Err(cause) => preamble.note(offset, row).unwrap_or(Content::Invalid(cause.into())),
        })
    }
}

fn describe_table(table: &Table) -> String {
    let separator = match table.separator {
        _ if *table.widths.end() == 1 && table.names.is_empty() => {
            return "81-character lines".into();
        }
        _ if *table.widths.end() == 1 => return "81-character lines under a header".into(),
        b',' => "comma",
        b';' => "semicolon",
        b':' => "colon",
        b'\t' => "tab",
        b'|' => "bar",
        _ => "space",
    };
    format!("{separator}-separated fields, puzzles in {}", table.describe_column(table.column))
}
