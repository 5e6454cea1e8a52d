//! Names puzzles that are not ours, so that they are refused and never misread.

use super::Cell;
use crate::input::syntax::json::unescape;
use crate::input::syntax::text::is_separator;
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

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|&byte| is_separator(byte) || b"\"[]".contains(&byte)).filter(|it| !it.is_empty())
}

/// If a line is one row of a larger grid or of boxed pencil marks: its kind, and how many rows
/// such a grid has.
pub fn of_row(line: &[u8]) -> Option<(Foreign, usize)> {
    let words: Vec<_> = words(line).take(30).collect();
    let is_symbol = |byte: &u8| is_cell(*byte) || byte.is_ascii_uppercase();
    let is_small = |word: &&[u8]| matches!(word, [_] | [b'0'..=b'2', b'0'..=b'9']);
    let is_marks = |word: &&[u8]| word.iter().all(u8::is_ascii_digit) && word.is_sorted();
    let side = match words[..] {
        _ if !words.iter().all(|word| word.iter().all(is_symbol)) => return None,
        _ if !line.iter().any(u8::is_ascii_digit) => return None,
        [_, _, _, _, _, _, _, _, _] if words.iter().all(is_marks) && !line.contains(&b',') => {
            let open = words.iter().filter(|word| word.len() > 1).count();
            return (open > 1).then_some((Foreign::Kind("boxed pencil-mark"), 9));
        }
        // Sixteen characters with no digit above 4 are a whole small puzzle.
        [word] if word.iter().any(|byte| matches!(byte, b'5'..=b'9' | b'A'..=b'G')) => {
            Some(word.len()).filter(|&side| side != 12 && word.iter().any(|&it| is_blank(it)))?
        }
        _ => Some(words.len()).filter(|_| words.iter().all(is_small))?,
    };
    by_cell_count(side * side).filter(|_| side > 9).map(|kind| (kind, side))
}

/// The kind of puzzle that a line holds whole, if it is not ours.
pub fn of_line(line: &[u8]) -> Option<Foreign> {
    let has_blank = |word: &&[u8]| word.iter().any(|byte| b"0._*-".contains(byte));
    let longest = words(line).filter(has_blank).max_by_key(|word| word.len()).unwrap_or_default();
    let small = words(line).filter(|word| word.len() <= 2).count();
    // A short piece of one of our puzzles has digits that a small one could not.
    let fits = |cells: usize| {
        let is_low =
            |byte: &u8| is_cell(*byte) && usize::from(byte.saturating_sub(b'0')).pow(2) <= cells;
        cells > CELLS || words(line).flatten().all(|byte| is_low(byte) || b"._*-".contains(byte))
    };
    [longest.len(), small].into_iter().filter(|&cells| fits(cells)).find_map(by_cell_count)
}

/// The kind of small puzzle that a field holds, in any arrangement.
pub fn of_field(field: &[u8]) -> Option<Foreign> {
    let mut cells = unescape(field).0;
    cells.retain(|&byte| !is_separator(byte) && !b"\"'[]\r\n".contains(&byte));
    of_line(&cells).filter(|_| cells.len() < CELLS)
}

/// Whether a line is a position from HoDoKu's library, and lists candidates that are ruled out.
pub fn has_deleted_candidates(line: &[u8]) -> bool {
    let fields = Vec::from_iter(line.splitn(6, |&byte| byte == b':'));
    matches!(fields[..], [[], [b'0'..=b'9', _, _, _, ..], _, cells, [b'1'..=b'9', ..], _] if cells.len() >= CELLS)
}

/// The kind of puzzle that a line is part or all of, in a file that has none of ours.
pub fn of_any_line(line: &[u8]) -> Option<Foreign> {
    let side = words(line).flatten().count();
    let is_small_row = words(line).flatten().all(|&byte| is_cell(byte))
        && line.iter().any(|byte| b".0".contains(byte));
    (of_row(line).map(|(kind, _)| kind))
        .or_else(|| of_line(line))
        .or(by_cell_count(side * side).filter(|_| is_small_row && side < 9))
}
