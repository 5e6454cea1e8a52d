//! Names puzzles that are not 9x9, so that they are refused and never misread.

use crate::input::syntax::text::is_separator;
use crate::puzzle::{CELLS, is_cell};

/// The kind of puzzle that has this many cells, if it is a known one other than ours.
pub fn by_cell_count(cells: usize) -> Option<&'static str> {
    match cells {
        16 => Some("4x4"),
        36 => Some("6x6"),
        144 => Some("12x12"),
        256 => Some("16x16"),
        625 => Some("25x25"),
        729 => Some("729-character pencil-mark"),
        _ => None,
    }
}

pub fn cause(kind: &str) -> String {
    format!("found a {kind} puzzle, expected 81 cells")
}

/// The kind that a [`cause`] names.
pub fn named_in(cause: &str) -> Option<&str> {
    cause.strip_prefix("found a ")?.strip_suffix(" puzzle, expected 81 cells")
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|&byte| is_separator(byte) || b"\"[]".contains(&byte)).filter(|it| !it.is_empty())
}

/// If a line is one row of a larger grid or of boxed pencil marks: its kind, and how many rows
/// such a grid has.
pub fn of_row(line: &[u8]) -> Option<(&'static str, usize)> {
    let words: Vec<_> = words(line).take(30).collect();
    let is_symbol = |byte: &u8| is_cell(*byte) || byte.is_ascii_uppercase();
    let is_small = |word: &&[u8]| matches!(word, [_] | [b'0'..=b'2', b'0'..=b'9']);
    let is_marks = |word: &&[u8]| word.iter().all(u8::is_ascii_digit) && word.is_sorted();
    let side = match words[..] {
        _ if !words.iter().all(|word| word.iter().all(is_symbol)) => return None,
        _ if !line.iter().any(u8::is_ascii_digit) => return None,
        [_, _, _, _, _, _, _, _, _] if words.iter().all(is_marks) && !line.contains(&b',') => {
            let open = words.iter().filter(|word| word.len() > 1).count();
            return (open > 1).then_some(("boxed pencil-mark", 9));
        }
        // Sixteen characters with no digit above 4 are a whole small puzzle.
        [word] if word.iter().any(|byte| matches!(byte, b'5'..=b'9' | b'A'..=b'G')) => {
            Some(word.len())
                .filter(|&side| side != 12 && word.iter().any(|it| b".0".contains(it)))?
        }
        _ => Some(words.len()).filter(|_| words.iter().all(is_small))?,
    };
    by_cell_count(side * side).filter(|_| side > 9).map(|kind| (kind, side))
}

/// The kind of puzzle that a line holds whole, if it is not ours.
pub fn of_line(line: &[u8]) -> Option<&'static str> {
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

/// The kind of puzzle that a line is part or all of, in a file that has none of ours.
pub fn of_any_line(line: &[u8]) -> Option<&'static str> {
    let side = words(line).flatten().count();
    let is_small_row = words(line).flatten().all(|&byte| is_cell(byte))
        && line.iter().any(|byte| b".0".contains(byte));
    (of_row(line).map(|(kind, _)| kind))
        .or_else(|| of_line(line))
        .or(by_cell_count(side * side).filter(|_| is_small_row && side < 9))
}
