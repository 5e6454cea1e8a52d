//! Positions as players paste them.

use std::str::FromStr;

use super::{Position, PositionError};
use crate::puzzle::check::cell_name;
use crate::puzzle::{CELLS, PencilMarks, Puzzle, digit_of};

const ALL_DIGITS: u16 = 0b1_1111_1111;

type Parsed<T> = Result<T, String>;

impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let parsed = if text.contains('\n') || is_row(text) {
            grid(text)
        } else if let Some(fields) = text.strip_prefix(':') {
            library_line(fields)
        } else {
            line(text)
        };
        parsed.map_err(PositionError)
    }
}

/// Whether a line is a border of a grid.
pub fn is_border(line: &str) -> bool {
    line.contains("--") && line.chars().all(|it| "+-|.:'*= \t\r".contains(it))
}

/// Whether a line looks like one row of a grid, sound or not.
pub fn is_row(line: &str) -> bool {
    let is_cells = |word: &&str| word.len() <= 10 && word.bytes().any(|it| digit_of(it).is_some());
    let cells = cells_of_row(line);
    !line.starts_with(['{', ':'])
        && (5..=18).contains(&cells.len())
        && cells.iter().all(|cell| cell.len() < CELLS)
        && cells.iter().copied().filter(is_cells).count() >= 5
}

/// A row's cells lie between spaces and bars, unless the row is just nine characters.
fn cells_of_row(line: &str) -> Vec<&str> {
    let words = line.split(|it: char| it.is_whitespace() || it == '|').filter(|it| !it.is_empty());
    let words: Vec<_> = words.collect();
    if words.len() <= 3 && words.iter().map(|word| word.len()).sum::<usize>() == 9 {
        return words.into_iter().flat_map(|word| word.split_inclusive(|_| true)).collect();
    }
    words
}

/// 81 cells or 729 marks, and perhaps a note that is too short to be a second grid.
fn line(text: &str) -> Parsed<Position> {
    let (first, note) = text.split_once([' ', '\t', ',', ';']).unwrap_or((text, ""));
    if note.len() >= CELLS {
        return Err(
            "found more than one field; give a board or marks as keys of a JSON object".into()
        );
    }
    if first.len() <= 2 * CELLS {
        return cells(first);
    }
    let marks = first.parse::<PencilMarks>().map_err(|error| error.to_string())?;
    Ok(of_candidates(marks.0, 0, true))
}

/// 81 cells, with `+` before each of the player's digits.
fn cells(text: &str) -> Parsed<Position> {
    let board: Puzzle = text.replace('+', "").parse().map_err(|error| format!("{error}"))?;
    let (mut puzzle, mut cell) = (board, 0);
    for (at, byte) in text.bytes().enumerate() {
        match (byte, text.as_bytes().get(at + 1)) {
            (b'+', Some(b'1'..=b'9')) => puzzle.0[cell] = 0,
            (b'+', _) => {
                return Err(format!("found '+' with no digit after it, at cell {}", cell + 1));
            }
            _ => cell += 1,
        }
    }
    Ok(Position { puzzle, board, marks: None })
}

/// HoDoKu's `code:digits:cells:deleted:...`. A deleted candidate is a digit, a row and a column.
fn library_line(fields: &str) -> Parsed<Position> {
    let [_, _, grid, deleted, ..] = fields.split(':').collect::<Vec<_>>()[..] else {
        return Err("expected a library line such as :0000:x:CELLS:DELETED::".into());
    };
    let (position, mut marks) = (cells(grid.trim())?, PencilMarks([ALL_DIGITS; CELLS]));
    for word in deleted.split_whitespace() {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = word.as_bytes()
        else {
            let word: String = word.chars().take(12).collect();
            return Err(format!(
                "found {word:?} among the deleted candidates, expected a digit, a row and a column"
            ));
        };
        let cell = usize::from(row - b'1') * 9 + usize::from(column - b'1');
        marks.rule_out(cell, digit - b'0');
        if marks.0[cell] == 0 {
            return Err(format!("every candidate of {} is deleted", cell_name(cell)));
        }
    }
    Ok(position.with_marks(marks))
}

/// Nine rows of cells, each a blank, a digit or some candidates.
fn grid(text: &str) -> Parsed<Position> {
    let rows: Vec<_> = text.lines().filter(|it| !it.trim().is_empty() && !is_border(it)).collect();
    if rows.len() != 9 {
        return Err(format!("expected a grid of 9 rows, found {}", rows.len()));
    }
    let (mut candidates, mut entered) = ([0; CELLS], 0);
    for (row, words) in rows.into_iter().map(cells_of_row).enumerate() {
        if words.len() != 9 {
            return Err(format!("found {} cells in row {}, expected 9", words.len(), row + 1));
        }
        for (cell, word) in (row * 9..).zip(words) {
            entered |= u128::from(word.starts_with('+')) << cell;
            candidates[cell] = digits(word.strip_prefix('+').unwrap_or(word)).map_err(|found| {
                format!("found {found:?} at {}, expected digits or a blank", cell_name(cell))
            })?;
        }
    }
    Ok(of_candidates(candidates, entered, candidates.iter().any(|it| it.count_ones() > 1)))
}

/// A bit for each digit of a cell's text, which may be one blank. An error is a character at fault.
pub(super) fn digits(text: &str) -> Result<u16, char> {
    text.chars().try_fold(0, |digits, found| match u8::try_from(found).ok().and_then(digit_of) {
        Some(0) if text.len() == 1 => Ok(0),
        Some(digit @ 1..) if digits >> (digit - 1) & 1 == 0 => Ok(digits | 1 << (digit - 1)),
        _ => Err(found),
    })
}

/// A cell with one candidate is filled. It counts as a given, unless it has a bit in `entered`.
fn of_candidates(candidates: [u16; CELLS], entered: u128, has_marks: bool) -> Position {
    let digit = |digits: u16| if digits.is_power_of_two() { digits.ilog2() as u8 + 1 } else { 0 };
    let board = Puzzle(candidates.map(digit));
    let puzzle =
        Puzzle(std::array::from_fn(|it| if entered >> it & 1 == 0 { board[it] } else { 0 }));
    Position { puzzle, board, marks: has_marks.then_some(PencilMarks(candidates)) }
}
