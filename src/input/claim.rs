//! What a solver's line, or a data set's own record, claims about a puzzle.

use super::board;
use super::cells::Look;
use super::columns::mentions_solution;
use super::json::{self, value_of_line};
use super::layout::Layout;
use super::text::{is_separator, trim};
use super::value::Value;
use crate::puzzle::Puzzle;

/// What an answer says of its puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// A grid with no blank, not yet checked.
    Solution(Puzzle),
    Multiple,
    Unsolvable,
    Invalid,
    /// Any other text: only that there is no unique solution.
    NoUniqueSolution,
    /// A data set's solution field that is cut or mangled.
    Damaged,
    /// There is no answer.
    Missing,
}

impl Claim {
    fn of_word(word: &[u8]) -> Option<Self> {
        match word {
            b"multiple" => Some(Self::Multiple),
            b"unsolvable" => Some(Self::Unsolvable),
            b"invalid" => Some(Self::Invalid),
            _ => Puzzle::from_ascii(word).filter(Puzzle::is_full).map(Self::Solution),
        }
    }

    /// A line's last solution or status word. JSON is read by its keys.
    pub fn of_line(line: &[u8]) -> Self {
        let by_value = || {
            json::opening(line).and(value_of_line(line).ok()).map(|value| Self::of_value(&value))
        };
        let by_words = || {
            let mut words =
                line.rsplit(|&byte| is_separator(byte) || byte == b'"' || byte == b'\'');
            words.find_map(|word| Self::of_word(trim(word)))
        };
        by_value().or_else(by_words).unwrap_or(Self::NoUniqueSolution)
    }

    fn of_value(value: &Value<'_>) -> Self {
        let of_field = |field: &Value<'_>| match field {
            Value::Text(word) => Self::of_word(word),
            board => board::read(board).ok().filter(Puzzle::is_full).map(Self::Solution),
        };
        let claim = match value {
            Value::Object(members) => {
                let answers =
                    members.iter().filter(|(key, _)| *key == b"status" || mentions_solution(key));
                answers.rev().find_map(|(_, field)| of_field(field))
            }
            board => of_field(board),
        };
        claim.unwrap_or(Self::NoUniqueSolution)
    }

    /// What a data set's record says of itself, in its solution field or a status beside it.
    pub fn of_record(layout: &Layout, record: &[u8]) -> Self {
        let of_board = |board: Result<Puzzle, String>, look: Look| match (board, look) {
            (Ok(grid), Look::Full) => Some(Self::Solution(grid)),
            (_, Look::Other) => None,
            _ => Some(Self::Damaged),
        };
        let verdict = |claim: Self| Some(claim).filter(|claim| !matches!(claim, Self::Solution(_)));
        let claim = match layout {
            Layout::Table(table, _) => {
                let field =
                    table.solution_column.and_then(|column| table.fields(record).nth(column));
                let solution = field.and_then(|field| {
                    Self::of_word(field)
                        .or_else(|| of_board(board::read_field(field), board::look_of_field(field)))
                });
                // As in `puzzle:2`, where a solver gives only its count of solutions.
                let is_bare_count =
                    || table.separator == b':' && field.is_none_or(<[u8]>::is_empty);
                solution
                    .or_else(|| {
                        table.fields(record).find_map(|field| verdict(Self::of_word(field)?))
                    })
                    .or(is_bare_count().then_some(Self::NoUniqueSolution))
            }
            Layout::ValueLines(selector, _) | Layout::Lists(selector) => {
                value_of_line(record).ok().and_then(|record| {
                    let field = selector.solution(&record);
                    let solution =
                        field.and_then(|field| of_board(board::read(field), board::look(field)));
                    solution.or(verdict(Self::of_value(&record))
                        .filter(|&claim| claim != Self::NoUniqueSolution))
                })
            }
            Layout::Grids(_) => None,
        };
        claim.unwrap_or(Self::Missing)
    }
}

/// Where the layout's records carry their own solutions, in words.
pub fn own_solutions(layout: &Layout) -> Option<String> {
    match layout {
        Layout::Table(table, _) => {
            table.solution_column.map(|column| table.describe_column(column))
        }
        Layout::ValueLines(selector, _) | Layout::Lists(selector) => {
            selector.solution_name().map(|name| format!("field {name}"))
        }
        Layout::Grids(_) => None,
    }
}
