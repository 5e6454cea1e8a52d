//! Decides which of a file's fields holds the puzzle.

use std::cmp::Reverse;

use anyhow::{Result, bail, ensure};

use crate::input::names;
use crate::input::request::Choice;
use crate::input::syntax::path;
use crate::input::tally::Column;
use crate::text::quoted;

/// The field that the user chose, or else the likeliest. Refuses one whose puzzles cannot be trusted.
pub fn puzzle_field(columns: &[Column], choice: Option<&Choice>) -> Result<usize> {
    let at = choice.map_or(Ok(likeliest(columns)), |choice| named(columns, choice))?;
    let column @ Column { name, foreign, .. } = &columns[at];
    if foreign.len() * 2 > column.boards() {
        bail!(foreign[0].refusal());
    }
    ensure!(
        !column.is_rounded(),
        "every puzzle has only zeros after its first 15 digits, as a spreadsheet leaves a long number; export the column again as text, or write blanks as dots if these are meant"
    );
    let has_only_solutions =
        column.unsolved == 0 && column.full > 0 && names::mentions_answer(name);
    ensure!(
        choice.is_some() || columns.len() == 1 || !has_only_solutions,
        "found only solutions, in {}, and no field of puzzles; --column reads it all the same",
        quoted(name)
    );
    Ok(at)
}

pub fn likeliest(columns: &[Column]) -> usize {
    let rows = columns.iter().map(Column::boards).max().unwrap_or(0);
    let likeness = |&at: &usize| {
        let column @ Column { name, .. } = &columns[at];
        let is_named =
            names::is_puzzle(name) || (names::mentions_puzzle(name) && column.boards() > 0);
        let as_puzzles = (column.holds_puzzles(), is_named, column.plausible, column.unsolved);
        // Where no field has puzzles, damaged ones beat sound solutions, so that they are reported.
        let as_remains = match names::mentions_answer(name) {
            true => (false, 0),
            false => (column.damaged * 2 >= rows.max(1), column.full),
        };
        (as_puzzles, as_remains, names::mentions_puzzle(name), column.boards(), Reverse(at))
    };
    (0..columns.len()).max_by_key(likeness).unwrap_or(0)
}

/// In an answer file, the field in which each row has its own puzzle, apart from the `checked` one.
pub fn own_puzzle_field(columns: &[Column], checked: Option<usize>) -> Option<usize> {
    let rows = columns.iter().map(Column::boards).max().unwrap_or(0);
    let has_puzzles = |&at: &usize| {
        let column @ Column { name, .. } = &columns[at];
        column.holds_puzzles()
            && column.unsolved * 2 > rows
            && column.plausible > 0
            && (!column.is_example() || names::is_puzzle(name))
            && column.solutions.is_empty()
            && Some(at) != checked
            && !names::mentions_prediction(name)
    };
    let likeness = |&at: &usize| (names::mentions_puzzle(&columns[at].name), columns[at].plausible);
    (0..columns.len()).rev().filter(has_puzzles).max_by_key(likeness)
}

/// The first field that a choice names.
pub fn named(columns: &[Column], choice: &Choice) -> Result<usize> {
    let wanted = match choice {
        Choice::Name(wanted) => wanted.as_bytes(),
        Choice::Number(number) if number.get() <= columns.len() => return Ok(number.get() - 1),
        Choice::Number(number) => {
            bail!("there is no column {number}: the records have {} field(s)", columns.len())
        }
    };
    let names = || columns.iter().map(|column| &column.name[..]);
    let exact = names().position(|name| path::matches(wanted, name));
    if let Some(at) = exact.or(names().position(|name| name.eq_ignore_ascii_case(wanted))) {
        return Ok(at);
    }
    let known: Vec<_> = names().filter(|name| !name.is_empty()).take(20).map(quoted).collect();
    if known.is_empty() {
        bail!("there is no column {}: the fields have no names, so give a number", quoted(wanted));
    }
    bail!("there is no column {}: the columns are {}", quoted(wanted), known.join(", "))
}
