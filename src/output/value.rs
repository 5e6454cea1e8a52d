//! Typed values, and how each format spells them.

use super::list::List;
use crate::ops::explain::Step;
use crate::ops::{Column, ColumnType};
use crate::packed::{Levels, push_slot};
use crate::puzzle::{PencilMarks, Puzzle};
use crate::solver::Marks;

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Null,
    Grid(&'a Puzzle),
    Marks(&'a Marks),
    Number(u64),
    Tenths(u8),
    /// Only JSON may be given words that need quotes.
    Word(&'a str),
    /// Only for JSON.
    Steps(&'a [Step]),
    /// Only for JSON and Parquet.
    List(List<'a>),
}

impl<'a> From<Option<&'a Puzzle>> for Value<'a> {
    fn from(grid: Option<&'a Puzzle>) -> Self {
        grid.map_or(Self::Null, Self::Grid)
    }
}

impl<'a> Value<'a> {
    #[inline]
    pub fn in_column(column: &'a Column, row: usize) -> Self {
        match column {
            Column::Grids(grids) => Self::Grid(&grids[row]),
            Column::Numbers(numbers) => Self::Number(numbers[row]),
            Column::Tenths(tenths) => tenths[row].map_or(Self::Null, Self::Tenths),
            Column::Words(words) => words[row].map_or(Self::Null, Self::Word),
            Column::Steps(steps) => Self::Steps(&steps[row]),
            Column::NumberLists(lists) => Self::List(List::Numbers(&lists[row])),
            Column::WordLists(lists) => Self::List(List::Words(&lists[row])),
            Column::Events(lists) => Self::List(List::Events(&lists[row])),
        }
    }

    /// What a row without a result has: null, or an empty list.
    #[inline]
    pub fn missing(kind: ColumnType) -> Self {
        match kind {
            ColumnType::Text | ColumnType::Integer | ColumnType::Tenths => Self::Null,
            ColumnType::Steps => Self::Steps(&[]),
            ColumnType::Integers | ColumnType::Words => Self::List(List::Numbers(&[])),
        }
    }

    pub fn grid(self) -> Option<&'a Puzzle> {
        if let Self::Grid(grid) = self { Some(grid) } else { None }
    }

    /// As a slot of a Parquet column.
    #[inline]
    pub fn write_slot(self, out: &mut Vec<u8>) {
        if let Self::List(list) = self {
            return list.write_slots(out);
        }
        let levels = Levels { repetition: 0, absence: matches!(self, Self::Null).into() };
        push_slot(out, levels, |out| self.write_plain(out));
    }

    /// For a line in which an empty field could not be seen.
    #[inline]
    pub fn or_dash(self) -> Self {
        if let Self::Null = self { Self::Word("-") } else { self }
    }

    /// As a field of a table, where null is empty.
    #[inline]
    pub fn write_plain(self, out: &mut Vec<u8>) {
        match self {
            Self::Null => {}
            Self::Grid(grid) => out.extend_from_slice(&grid.to_ascii()),
            Self::Marks(marks) => out.extend_from_slice(&PencilMarks(*marks).to_ascii()),
            Self::Number(number) => {
                out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes())
            }
            Self::Tenths(tenths) => {
                out.extend_from_slice(itoa::Buffer::new().format(tenths / 10).as_bytes());
                out.extend_from_slice(&[b'.', b'0' + tenths % 10]);
            }
            Self::Word(word) => out.extend_from_slice(word.as_bytes()),
            Self::List(list) => list.write_json(out),
            Self::Steps(steps) => {
                serde_json::to_writer(out, steps).expect("a vector takes any write")
            }
        }
    }

    #[inline]
    pub fn write_json(self, out: &mut Vec<u8>) {
        match self {
            Self::Null => out.extend_from_slice(b"null"),
            Self::Word(word) => serde_json::to_writer(out, word).expect("a vector takes any write"),
            Self::Number(_) | Self::Tenths(_) | Self::Steps(_) | Self::List(_) => {
                self.write_plain(out)
            }
            Self::Grid(_) | Self::Marks(_) => {
                out.push(b'"');
                self.write_plain(out);
                out.push(b'"');
            }
        }
    }
}

/// Ends a line of values.
#[inline]
pub fn write_fields<'a>(
    out: &mut Vec<u8>,
    separator: u8,
    values: impl IntoIterator<Item = Value<'a>>,
) {
    for value in values {
        value.write_plain(out);
        out.push(separator);
    }
    out.pop();
    out.push(b'\n');
}

/// A boxed grid, for people.
pub fn write_box(out: &mut Vec<u8>, grid: &Puzzle) {
    const RULE: &[u8] = b"+-------+-------+-------+\n";
    for (index, &[a, b, c]) in grid.to_ascii().as_chunks().0.iter().enumerate() {
        out.extend_from_slice(if index % 9 == 0 { RULE } else { b"" });
        out.extend_from_slice(&[b'|', b' ', a, b' ', b, b' ', c, b' ']);
        out.extend_from_slice(if index % 3 == 2 { b"|\n" } else { b"" });
    }
    out.extend_from_slice(RULE);
}

/// Nine JSON lists of nine strings, or null.
pub fn write_list(out: &mut Vec<u8>, grid: Option<&Puzzle>) {
    let Some(grid) = grid else { return out.extend_from_slice(b"null") };
    for (index, cell) in grid.to_ascii().into_iter().enumerate() {
        out.extend_from_slice(match index {
            0 => b"[[",
            _ if index % 9 == 0 => b"],[",
            _ => b",",
        });
        out.extend_from_slice(&[b'"', cell, b'"']);
    }
    out.extend_from_slice(b"]]");
}
