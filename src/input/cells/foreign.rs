//! Names puzzles that are not ours, so that they are refused and never misread.

use super::Cell;
use crate::input::syntax::json::unescape;
use crate::input::syntax::text::{is_digits, is_separator};
use crate::puzzle::{CELLS, is_blank, is_cell};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foreign {
    /// Another size or form, by its name.
    Kind(&'static str),
    /// Null is the blank, and each digit is one less than ours.
    ZeroToEight,
    /// Each value is one more than ours.
    OneToTen,
}

impl Foreign {
    /// For a list of 81 values, some of which may be null.
    pub fn of_values(values: impl Iterator<Item = Option<f64>> + Clone) -> Option<Self> {
        let has = |wanted| values.clone().any(|value| value == wanted);
        if !has(Some(9.0)) && has(None) && has(Some(0.0)) {
            return Some(Self::ZeroToEight);
        }
        let is_within = |value: Option<f64>| value.is_some_and(|it| (1.0..=10.0).contains(&it));
        (values.clone().all(is_within) && has(Some(10.0))).then_some(Self::OneToTen)
    }

    /// The same for cells in text.
    pub fn of_cells(text: &[u8], cells: &[Cell]) -> Option<Self> {
        let value = |cell: &Cell| match (cell.digit, &text[cell.span.clone()]) {
            (Some(0), [b'n' | b'N', ..]) => None,
            (Some(digit @ 1..), _) | (Some(digit), [b'0', ..]) => Some(f64::from(digit)),
            (_, b"10" | b"10.0") => Some(10.0),
            _ => Some(f64::NAN),
        };
        Self::of_values(cells.iter().map(value))
    }

    /// Why a record is invalid.
    pub fn cause(self) -> String {
        match self {
            Self::Kind(name) => format!("found a {name} puzzle, expected 81 cells"),
            Self::ZeroToEight => {
                "found digits from 0 to 8 with null for a blank, expected 1 to 9; add one".into()
            }
            Self::OneToTen => {
                "found values from 1 to 10, expected 0 for a blank and 1 to 9; subtract one, or for a NumPy file pass --tokens".into()
            }
        }
    }

    /// Why a file of them is not read.
    pub fn refusal(self) -> String {
        let Self::Kind(name) = self else { return self.cause() };
        format!("it seems to hold {name} puzzles; only 9x9 puzzles of 81 cells are supported")
    }
}

/// The kind of puzzle that has this many cells, if it is a known one other than ours.
pub fn by_cell_count(cells: usize) -> Option<Foreign> {
    Some(Foreign::Kind(match cells {
        16 => "4x4",
        36 => "6x6",
        144 => "12x12",
        256 => "16x16",
        625 => "25x25",
        729 => "729-character pencil-mark",
        _ => return None,
    }))
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_break = |&byte: &u8| is_separator(byte) || b"\"'[]{}\r\n".contains(&byte);
    text.split(is_break).filter(|word| !word.is_empty())
}

/// How many cells the text has, if it is nothing else: its words if all are short, or its characters.
fn count_cells(text: &[u8]) -> Option<usize> {
    let is_symbol = |byte: &u8| is_cell(*byte) || (b'A'..=b'P').contains(byte);
    let cells = || words(text).flatten();
    (cells().all(is_symbol) && cells().any(u8::is_ascii_digit)).then_some(())?;
    Some(if words(text).all(|word| word.len() <= 2) {
        words(text).count()
    } else {
        cells().count()
    })
}

/// The kind of puzzle that is all of some text, if it is not ours.
pub fn of_text(text: &[u8]) -> Option<Foreign> {
    let cells = count_cells(text)?;
    // A short piece of one of our puzzles has digits that a small one could not.
    let fits =
        |byte: &u8| !byte.is_ascii_alphanumeric() || usize::from(byte - b'0').pow(2) <= cells;
    by_cell_count(cells).filter(|_| cells > CELLS || text.iter().all(fits))
}

/// The kind of puzzle that a line is one row of, if it is not ours.
pub fn of_row(line: &[u8]) -> Option<Foreign> {
    let side = count_cells(line)?;
    let is_marks = |word: &[u8]| is_digits(word) && word.is_sorted();
    if words(line).count() == 9 && words(line).all(is_marks) && !line.contains(&b',') {
        let open = words(line).filter(|word| word.len() > 1).count();
        return (open > 1).then_some(Foreign::Kind("boxed pencil-mark"));
    }
    // Twelve characters in one word are more likely a number.
    let is_row = words(line).count() == side || (side != 12 && line.iter().any(|&it| is_blank(it)));
    by_cell_count(side * side).filter(|_| is_row)
}

/// The kind of puzzle that a line has anywhere, in a file that has none of ours.
pub fn in_line(line: &[u8]) -> Option<Foreign> {
    let line = &unescape(line).0;
    let mut parts = line.split(|&byte| byte == b'"').chain(words(line));
    parts.find_map(of_text).or_else(|| of_row(line))
}

/// Whether a line is a position from HoDoKu's library, and lists candidates that are ruled out.
pub fn has_deleted_candidates(line: &[u8]) -> bool {
    let fields = Vec::from_iter(line.splitn(6, |&byte| byte == b':'));
    matches!(fields[..], [[], [b'0'..=b'9', _, _, _, ..], _, cells, [b'1'..=b'9', ..], _] if cells.len() >= CELLS)
}
