//! Reads a puzzle from one field of text, or says what is wrong with it.

use super::foreign;
use super::lines::lines;
use super::text::{
    is_count, is_date, is_separator, is_spreadsheet_error, quoted, quoted_character, trim,
};
use crate::puzzle::{CELLS, Puzzle, is_cell};

pub const EXPECTED_CELL: &str = "expected 1-9 or a blank (. 0 _ * -)";

/// What a field appears to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// A puzzle with blanks.
    Unsolved,
    /// 81 digits with no blank.
    Full,
    /// Not a puzzle, but it clearly was one.
    Damaged,
    Other,
}

impl Look {
    pub fn of_puzzle(puzzle: &Puzzle) -> Self {
        if puzzle.is_full() { Self::Full } else { Self::Unsolved }
    }

    pub fn of_text(field: &[u8]) -> Self {
        match read(field) {
            Some(puzzle) => Self::of_puzzle(&puzzle),
            None if looks_damaged(unwrapped(field)) => Self::Damaged,
            None => Self::Other,
        }
    }
}

/// A field without the quotes and `=` that keep a spreadsheet from reading it as a number.
pub fn unwrapped(field: &[u8]) -> &[u8] {
    let mut field = trim(field);
    if field.starts_with(b"=\"") {
        field = &field[1..];
    }
    while let [b'"' | b'\'', rest @ ..] | [rest @ .., b'"' | b'\''] = field {
        field = rest;
    }
    trim(field)
}

/// 81 cells, perhaps with a remark after them, or nine lines of nine.
pub fn read(field: &[u8]) -> Option<Puzzle> {
    if field.len() == CELLS {
        return Puzzle::from_ascii(field);
    }
    let field = unwrapped(field);
    let (cells, rest) = field.split_at_checked(CELLS)?;
    let ends_well = rest.first().is_none_or(|&byte| is_separator(byte));
    Puzzle::from_ascii(cells).filter(|_| ends_well).or_else(|| read_nine_lines(field))
}

fn read_nine_lines(field: &[u8]) -> Option<Puzzle> {
    // JSON writes its line ends as escapes.
    let text = std::str::from_utf8(field).ok()?.replace("\\n", "\n").replace("\\r", "\r");
    let mut cells = Vec::new();
    for (index, row) in lines(text.as_bytes().trim_ascii()).enumerate() {
        cells.extend(row.iter().filter(|&&byte| !is_separator(byte)));
        if cells.len() != (index + 1) * 9 {
            return None;
        }
    }
    Puzzle::from_ascii(&cells)
}

/// Why [`read`] found no puzzle in the field.
pub fn fault(field: &[u8]) -> String {
    const ADVICE: &str = "export the column again as text";
    let field = unwrapped(field);
    let shown = quoted(field);
    if field.is_empty() {
        return "found an empty field, expected 81 cells".into();
    }
    if is_huge_number(field) {
        return format!("found {shown}: a spreadsheet turned the puzzle into a number; {ADVICE}");
    }
    if is_spreadsheet_error(field) {
        return format!("found {shown}: a spreadsheet took the puzzle for a formula; {ADVICE}");
    }
    let length = field.len();
    if let Some(kind) = foreign::by_cell_count(length).filter(|_| length > CELLS) {
        return format!("found {length} characters, as in a {kind} puzzle, expected 81 cells");
    }
    match field.iter().position(|&byte| !is_cell(byte)) {
        Some(at) => {
            let found = quoted_character(&field[at..]);
            format!("found {found} at cell {} of {shown}, {EXPECTED_CELL}", at + 1)
        }
        None if (50..CELLS).contains(&length) && is_number(field) => format!(
            "found {length} cells, expected 81: a spreadsheet may have stripped leading zeros; {ADVICE}"
        ),
        None => format!("found {length} cells in {shown}, expected 81"),
    }
}

fn is_number(field: &[u8]) -> bool {
    field.iter().all(u8::is_ascii_digit) && !field.starts_with(b"0")
}

/// Such as `4.3002E+78`: scientific notation for a number about as long as a puzzle.
fn is_huge_number(field: &[u8]) -> bool {
    let Some(at) = field.iter().position(|byte| byte.eq_ignore_ascii_case(&b'e')) else {
        return false;
    };
    let exponent = &field[at + 1..];
    let is_fraction = |digits: &[u8]| digits.iter().all(u8::is_ascii_digit);
    matches!(exponent, [b'+', b'4'..=b'8', b'0'..=b'9'] | [b'+', b'0', b'4'..=b'8', b'0'..=b'9'])
        && match &field[..at] {
            [b'1'..=b'9', b'.' | b',', digits @ ..] => is_fraction(digits),
            // Splitting at a decimal comma leaves only the fraction.
            digits => !digits.is_empty() && is_fraction(digits),
        }
}

/// Rules of dashes or stars do not count, nor do hashes, dates and ordinary numbers.
fn looks_damaged(field: &[u8]) -> bool {
    let count = |wanted: fn(u8) -> bool| field.iter().filter(|&&byte| wanted(byte)).count();
    let telling = count(|byte| byte.is_ascii_digit() || byte == b'.');
    let mostly_cells = field.len() >= 24 && count(is_cell) * 10 >= field.len() * 9;
    is_huge_number(field)
        || is_spreadsheet_error(field)
        || (telling >= 15 && (mostly_cells || has_other_blanks(field) || quotes_a_puzzle(field)))
}

/// Whether text, such as a prompt, has a puzzle among its words. A full stop may follow it.
fn quotes_a_puzzle(text: &[u8]) -> bool {
    let runs = text.split(|&byte| !is_cell(byte)).filter(|run| matches!(run.len(), 81 | 82));
    runs.filter_map(|run| Puzzle::from_ascii(&run[..CELLS]))
        .any(|puzzle| !puzzle.is_full() && puzzle != Puzzle::BLANK)
}

/// Whether text is about as long as a puzzle, and has clues among blanks such as `x`, `?` or spaces.
fn has_other_blanks(text: &[u8]) -> bool {
    let mut letters = text.iter().filter(|byte| byte.is_ascii_alphabetic());
    let first_letter = letters.next();
    (50..=2 * CELLS).contains(&text.len())
        && text.iter().filter(|byte| byte.is_ascii_digit()).count() >= 15
        && !text.contains(&0)
        && letters.all(|letter| Some(letter) == first_letter)
}

/// Whether a line has a puzzle anywhere in it, or what is left of one.
pub fn has_puzzle_remains(line: &[u8]) -> bool {
    let is_break = |&byte: &u8| is_separator(byte) || b"\"'[]{}".contains(&byte);
    let cells = || line.iter().filter(|byte| byte.is_ascii_digit() || **byte == b'.').count();
    line.split(is_break).any(|word| Look::of_text(word) != Look::Other)
        || (line.contains(&b']') && cells() >= 24)
        || has_other_blanks(trim(line))
        || is_grid_row(trim(line))
}

fn is_grid_row(line: &[u8]) -> bool {
    let cells = || line.iter().filter(|&&byte| !is_separator(byte));
    cells().count() == 9
        && cells().all(|&byte| byte.is_ascii_digit() || byte == b'.')
        && !is_count(line)
        && !is_date(line)
}
