//! Reads a puzzle from a value: 81 cells as text, nine rows in a list, or a flat list of cells.

use super::cells::{self, EXPECTED_CELL, Look};
use super::foreign;
use super::text::{is_separator, quoted};
use super::value::{self, Value};
use crate::puzzle::{CELLS, Puzzle, digit_of, is_cell};

/// Reads a table's field, which may itself hold a list.
pub fn read_field(field: &[u8]) -> Result<Puzzle, String> {
    with_list_in(field, read)
        .unwrap_or_else(|| cells::read(field).ok_or_else(|| cells::fault(field)))
}

pub fn look_of_field(field: &[u8]) -> Look {
    with_list_in(field, look).unwrap_or_else(|| Look::of_text(field))
}

fn with_list_in<T>(field: &[u8], work: fn(&Value<'_>) -> T) -> Option<T> {
    if !field.starts_with(b"[") {
        return None;
    }
    // CSV doubles the quotes in a field. A lone pair is only an empty string.
    let mut quotes = field.split(|&byte| byte != b'"').map(<[u8]>::len).filter(|&run| run > 0);
    let is_doubled = quotes.all(|run| run % 2 == 0)
        && field.windows(3).any(|w| is_cell(w[0]) && &w[1..] == b"\"\"");
    let undoubled = is_doubled.then(|| String::from_utf8_lossy(field).replace("\"\"", "\""));
    let text = undoubled.as_ref().map_or(field, String::as_bytes);
    let parsed = value::parse(text);
    (parsed.end == Ok(text.len())).then(|| work(&parsed.value))
}

pub fn read(value: &Value<'_>) -> Result<Puzzle, String> {
    match value {
        Value::Text(text) => cells::read(text).ok_or_else(|| cells::fault(text)),
        Value::List(items) if is_flat(items) => match items.len() {
            CELLS => read_cells(items.iter().map(text_of)),
            length => Err(wrong_size(length, format!("a list of {length} cells, expected 81"))),
        },
        Value::List(rows) => read_rows(rows),
        Value::Object(_) => Err("found an object, expected a puzzle".into()),
    }
}

pub fn look(value: &Value<'_>) -> Look {
    match value {
        Value::Text(text) => Look::of_text(text),
        Value::List(items) if is_flat(items) || are_rows(items) => {
            read(value).map_or(Look::Damaged, |puzzle| Look::of_puzzle(&puzzle))
        }
        _ => Look::Other,
    }
}

/// The kind of puzzle, if this is a square board of a size other than ours.
pub fn other_kind(value: &Value<'_>) -> Option<&'static str> {
    match value {
        Value::Text(text) => foreign::by_cell_count(text.len()).filter(|_| text.len() > CELLS),
        Value::List(items) if is_flat(items) => foreign::by_cell_count(items.len()),
        Value::List(rows) if rows.iter().all(|row| cells_of_row(row).len() == rows.len()) => {
            foreign::by_cell_count(rows.len() * rows.len())
        }
        _ => None,
    }
}

fn wrong_size(cells: usize, found: String) -> String {
    match foreign::by_cell_count(cells) {
        Some(kind) => format!("found a {kind} puzzle, expected 9x9"),
        None => format!("found {found}"),
    }
}

fn is_small(value: &Value<'_>) -> bool {
    matches!(value, Value::Text(text) if text.len() <= 4)
}

fn mostly<T>(items: &[T], holds: impl Fn(&T) -> bool) -> bool {
    items.iter().filter(|item| holds(item)).count() * 2 > items.len()
}

fn is_flat(items: &[Value<'_>]) -> bool {
    items.len() >= 60 && mostly(items, is_small)
}

fn are_rows(items: &[Value<'_>]) -> bool {
    let is_row = |item: &Value<'_>| match item {
        Value::List(cells) => (6..=25).contains(&cells.len()) && mostly(cells, is_small),
        Value::Text(text) => {
            text.len() < 24 && text.iter().filter(|&&byte| is_cell(byte)).count() == 9
        }
        Value::Object(_) => false,
    };
    items.len() >= 4 && mostly(items, is_row)
}

fn text_of<'a>(value: &Value<'a>) -> &'a [u8] {
    match value {
        Value::Text(text) => text,
        Value::List(_) => b"[...]",
        Value::Object(_) => b"{...}",
    }
}

fn cells_of_row<'a>(row: &Value<'a>) -> Vec<&'a [u8]> {
    match row {
        Value::List(cells) => cells.iter().map(text_of).collect(),
        other => text_of(other).chunks(1).filter(|cell| !is_separator(cell[0])).collect(),
    }
}

fn read_rows(rows: &[Value<'_>]) -> Result<Puzzle, String> {
    let rows: Vec<_> = rows.iter().map(cells_of_row).collect();
    if rows.len() != 9 {
        let is_square = rows.iter().all(|row| row.len() == rows.len());
        let cells = if is_square { rows.len() * rows.len() } else { 0 };
        return Err(wrong_size(cells, format!("a list of {} rows, expected 9", rows.len())));
    }
    match rows.iter().position(|row| row.len() != 9) {
        Some(at) => Err(format!("found {} cells in row {}, expected 9", rows[at].len(), at + 1)),
        None => read_cells(rows.into_iter().flatten()),
    }
}

fn read_cells<'a>(texts: impl Iterator<Item = &'a [u8]>) -> Result<Puzzle, String> {
    let mut puzzle = Puzzle::BLANK;
    for (cell, text) in texts.enumerate() {
        let digit = match cells::unwrapped(text) {
            b"" | b"null" | b"None" => Some(0),
            // NumPy writes floats as `5.` or `5.0`.
            [byte] | [byte @ b'0'..=b'9', b'.'] | [byte @ b'0'..=b'9', b'.', b'0'] => {
                digit_of(*byte)
            }
            _ => None,
        };
        puzzle.0[cell] = digit.ok_or_else(|| {
            format!("found {} at r{}c{}, {EXPECTED_CELL}", quoted(text), cell / 9 + 1, cell % 9 + 1)
        })?;
    }
    Ok(puzzle)
}
