//! Says what is wrong with text that is no puzzle, and whether it was one.

use super::Look;
use super::foreign::{self, Foreign};
use super::spelling::{Cell, Spelling};
use crate::input::syntax::json::unescape;
use crate::input::syntax::text::{
    is_count, is_date, is_missing_value, is_separator, is_spreadsheet_error, trim, unwrapped,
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
        let foreign = foreign::of_line(text);
        let cause = foreign.map_or_else(|| cause(text), Foreign::cause);
        Self { cause, was_puzzle: was_puzzle(text), foreign }
    }

    pub fn of_foreign(kind: Foreign) -> Self {
        Self { cause: kind.cause(), was_puzzle: true, foreign: Some(kind) }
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

fn is_digits(text: &[u8]) -> bool {
    text.iter().all(u8::is_ascii_digit)
}

/// Such as `4.3002E+78`: scientific notation for a number about as long as a puzzle.
fn is_huge_number(text: &[u8]) -> bool {
    let Some(at) = text.iter().position(|byte| byte.eq_ignore_ascii_case(&b'e')) else {
        return false;
    };
    matches!(text[at + 1..], [b'+', b'4'..=b'8', b'0'..=b'9'] | [b'+', b'0', b'4'..=b'8', _])
        && match &text[..at] {
            [b'1'..=b'9', b'.' | b',', digits @ ..] => is_digits(digits),
            // Splitting at a decimal comma leaves only the fraction.
            digits => !digits.is_empty() && is_digits(digits),
        }
}

/// Whether a word that is no puzzle clearly was one. Rules of dashes or stars do not count, nor do
/// hashes, dates and ordinary numbers.
pub fn was_puzzle(text: &[u8]) -> bool {
    let count = |wanted: fn(u8) -> bool| text.iter().filter(|&&byte| wanted(byte)).count();
    let telling = count(|byte| byte.is_ascii_digit() || byte == b'.');
    let is_float = || text.len() < 30 && Spelling::Common.word(text).is_some();
    let mostly_cells = text.len() >= 24 && count(is_cell) * 10 >= text.len() * 9 && !is_float();
    is_huge_number(text)
        || is_spreadsheet_error(text)
        || (telling >= 15 && (mostly_cells || has_other_blanks(text)))
}

/// Whether text is about as long as a puzzle, and has clues among blanks such as `x` or spaces.
fn has_other_blanks(text: &[u8]) -> bool {
    let mut letters = text.iter().filter(|byte| byte.is_ascii_alphabetic());
    let first_letter = letters.next();
    (50..=2 * CELLS + 2).contains(&text.len())
        && text.iter().filter(|byte| byte.is_ascii_digit()).count() >= 15
        && !text.contains(&0)
        && letters.all(|letter| Some(letter) == first_letter)
}

/// Whether a line has a puzzle anywhere in it, or what is left of one.
pub fn shows_puzzle(line: &[u8]) -> bool {
    let is_break = |&byte: &u8| is_separator(byte) || b"\"'[]{}=<>/&".contains(&byte);
    let is_telling = |byte: &&u8| byte.is_ascii_digit() || **byte == b'.';
    let cells = || trim(line).iter().filter(|&&byte| !is_separator(byte));
    let is_grid_row = || {
        cells().count() == 9
            && cells().all(|byte| is_telling(&byte))
            && !is_count(trim(line))
            && !is_date(trim(line))
    };
    let small_words = || line.split(is_break).filter(|it| matches!(it, [b'.' | b'0'..=b'9']));
    line.split(is_break).any(|word| was_puzzle(word) || Spelling::Common.plain(word).is_some())
        || small_words().count() >= if line.contains(&b']') { 24 } else { 60 }
        || has_other_blanks(trim(line))
        || is_grid_row()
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
