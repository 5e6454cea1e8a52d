//! A position as an object with `puzzle`, `board` and `marks`.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::{Position, pasted};
use crate::puzzle::check::cell_name;
use crate::puzzle::{CELLS, PencilMarks, Puzzle};

/// Other keys, such as an app's own, are ignored.
#[derive(Deserialize)]
#[serde(expecting = "an object with a puzzle")]
struct Object {
    puzzle: Field,
    board: Option<Field>,
    marks: Option<Field>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected text, or lists of whole numbers")]
enum Field {
    Text(String),
    Number(i64),
    List(Vec<Field>),
    Null,
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Object::deserialize(deserializer)?.position().map_err(D::Error::custom)
    }
}

impl Object {
    fn position(self) -> Result<Position, String> {
        let mut position = self.puzzle.position().map_err(|cause| format!("puzzle: {cause}"))?;
        if let Some(board) = self.board {
            let read = board.position().map_err(|cause| format!("board: {cause}"))?;
            position = position.with_board(read.board).map_err(|error| error.0)?;
            position.marks = read.marks.or(position.marks);
        }
        if let Some(marks) = self.marks {
            position.marks = Some(marks.marks().map_err(|cause| format!("marks: {cause}"))?);
        }
        Ok(position)
    }
}

impl Field {
    /// Any text that players paste, or 81 digits.
    fn position(&self) -> Result<Position, String> {
        if let Self::Text(text) = self {
            return text.parse().map_err(|error: super::PositionError| error.0);
        }
        let mut grid = Puzzle::BLANK;
        for (cell, digits) in self.cells()?.into_iter().enumerate() {
            if digits.count_ones() > 1 {
                return Err(format!("found several digits at {}, expected one", cell_name(cell)));
            }
            grid.0[cell] = digits.checked_ilog2().map_or(0, |bit| bit as u8 + 1);
        }
        Ok(grid.into())
    }

    fn marks(&self) -> Result<PencilMarks, String> {
        match self {
            Self::Text(text) => text.parse().map_err(|error| format!("{error}")),
            _ => self.cells().map(PencilMarks),
        }
    }

    /// A bit for each digit of each cell, from a list of 81 or from nine lists of nine.
    fn cells(&self) -> Result<[u16; CELLS], String> {
        let cells: Vec<&Self> = match self.items() {
            rows if rows.len() == 9 && rows.iter().all(|row| row.items().len() == 9) => {
                rows.iter().flat_map(Self::items).collect()
            }
            cells if cells.len() == CELLS => cells.iter().collect(),
            other => {
                return Err(format!(
                    "found {} items, expected 81 cells or 9 rows of 9",
                    other.len()
                ));
            }
        };
        let mut all = [0; CELLS];
        for (cell, field) in cells.into_iter().enumerate() {
            all[cell] = field.digits().map_err(|found| {
                format!("found {found} at {}, expected digits from 1 to 9", cell_name(cell))
            })?;
        }
        Ok(all)
    }

    fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// A bit for each digit of one cell. An error is what was found in place of a digit.
    fn digits(&self) -> Result<u16, String> {
        match self {
            Self::Null | Self::Number(0) => Ok(0),
            Self::Number(digit @ 1..=9) => Ok(1 << (digit - 1)),
            Self::Number(other) => Err(other.to_string()),
            Self::Text(text) => pasted::digits(text).map_err(|found| format!("{found:?}")),
            // A list such as [0, 1, 1] is flags or counts from 0, and would be misread.
            Self::List(items) => items.iter().try_fold(0, |digits, item| match item.digits()? {
                0 => Err("a blank in a list".into()),
                own if own & digits != 0 => Err("a digit twice".into()),
                own => Ok(digits | own),
            }),
        }
    }
}
