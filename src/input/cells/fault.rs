//! Says what is wrong with text that is no puzzle.

use super::Look;
use super::foreign::{self, Foreign};
use super::remains::{is_huge_number, shows_puzzle, was_puzzle};
use super::spelling::{Cell, Spelling};
use crate::input::syntax::json::unescape;
use crate::input::syntax::text::{
    is_digits, is_missing_value, is_separator, is_spreadsheet_error, trim, unwrapped,
};
use crate::puzzle::{CELLS, is_cell};
use crate::text::{quoted, quoted_character};

const EXPECTED_CELL: &str = "expected 1-9 or a blank (. 0 _ * -)";

pub struct Fault {
    pub cause: String,
    /// Whether the text clearly was a puzzle.
    pub was_puzzle: bool,
    pub foreign: Option<Foreign>,
}

impl Fault {
    pub fn of(text: &[u8]) -> Self {
        let foreign = foreign::of_text(text);
        let cause = foreign.map_or_else(|| cause(text), Foreign::cause);
        Self { cause, was_puzzle: was_puzzle(text), foreign }
    }

    pub fn of_foreign(kind: Foreign) -> Self {
        Self { cause: kind.cause(), was_puzzle: true, foreign: Some(kind) }
    }

    /// For a list of cells that are not nine rows of nine.
    pub fn of_list(cells: usize) -> Self {
        let cause = format!("found a list of {cells} cells, expected 81 or nine rows of nine");
        let other = Self { cause, was_puzzle: cells.abs_diff(CELLS) <= 9, foreign: None };
        foreign::by_cell_count(cells).map_or(other, Self::of_foreign)
    }

    pub fn look(&self) -> Look {
        if self.was_puzzle { Look::Damaged(self.foreign) } else { Look::Other }
    }
}

/// The message for an unreadable cell of `text`. `place` goes before the quoted text.
pub fn unreadable_cell(text: &[u8], cell: &Cell, place: &str) -> String {
    let found = match unwrapped(&text[cell.span.clone()]) {
        [] | [_] => quoted_character(unwrapped(&text[cell.span.start..])),
        word => quoted(word),
    };
    format!("found {found} {place} {}, {EXPECTED_CELL}", quoted(unwrapped(text)))
}

fn cause(text: &[u8]) -> String {
    const ADVICE: &str = "export the column again as text";
    let (shown, length) = (quoted(text), text.len());
    if text.is_empty() {
        return "found an empty field, expected 81 cells".into();
    } else if is_missing_value(text) {
        return format!("found the missing value {shown}, expected 81 cells");
    } else if is_huge_number(text) {
        return format!("found {shown}: a spreadsheet turned the puzzle into a number; {ADVICE}");
    } else if is_spreadsheet_error(text) {
        return format!("found {shown}: a spreadsheet took the puzzle for a formula; {ADVICE}");
    }
    let words = || text.split(|&byte| is_separator(byte)).filter(|word| !word.is_empty());
    if words().count() > 20 && words().all(|word| Spelling::Common.word(word).is_some()) {
        return format!("found {} cells in {shown}, expected 81", words().count());
    }
    match text.iter().position(|&byte| !is_cell(byte)) {
        Some(at) => {
            let found = quoted_character(&text[at..]);
            format!("found {found} at cell {} of {shown}, {EXPECTED_CELL}", at + 1)
        }
        None if (50..CELLS).contains(&length) && text[0] != b'0' && is_digits(text) => format!(
            "found {length} cells, expected 81: a spreadsheet may have stripped leading zeros; {ADVICE}"
        ),
        None => format!("found {length} cells in {shown}, expected 81"),
    }
}

/// A Markdown fence, or a line that starts with `#` or `//`. A spreadsheet's error value is no
/// comment, nor is a header's first column, or a puzzle whose first cell became `#`.
pub fn is_comment(line: &[u8]) -> bool {
    match trim(line) {
        [b'`', b'`', b'`', ..] | [b'/', b'/', ..] => true,
        [b'#', b',' | b';', b'A'..=b'z', ..] => false,
        // A spreadsheet may have put a whole comment in quotes.
        [b'"', b'#', b' ', ..] => !shows_puzzle(&unescape(line).0),
        line @ [b'#', rest @ ..] => {
            let cells = &rest[..rest.iter().take_while(|&&byte| is_cell(byte)).count()];
            let is_puzzle = cells.len() == CELLS - 1 && cells.iter().any(u8::is_ascii_digit);
            !is_puzzle && !is_spreadsheet_error(line)
        }
        _ => false,
    }
}
