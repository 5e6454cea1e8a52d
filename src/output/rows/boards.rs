//! Finds what must move in a row when its puzzle does, and refuses what cannot.

use std::ops::Range;

use anyhow::{Result, bail, ensure};

use super::route::{Route, Source};
use crate::input::json::{self, members};
use crate::input::{Board, Cell, Fit, Plan, is_about, span_in};
use crate::packed;
use crate::puzzle::{CELLS, Puzzle};
use crate::text::quoted;

/// The puzzle, its solution, any other board that the clues show to be about that puzzle, and any
/// mask of the clues. A mask's cells have no digits, so they are moved but not relabelled.
pub fn to_move(
    (plan, route): (&Plan, &Route),
    row: &[u8],
    puzzle: &Puzzle,
    solution: Option<&Puzzle>,
) -> Result<Vec<Board>> {
    let is_related = |board: &Board| {
        let grid = board.grid();
        solution == Some(&grid)
            || (is_about(&grid, puzzle) && (grid == *puzzle || !is_mask(row, board, puzzle)))
    };
    let (mut moved, mut others): (Vec<_>, Vec<_>) =
        plan.boards(row).into_iter().partition(is_related);
    for (name, grid) in [("puzzle", Some(puzzle)), ("solution", solution)] {
        let is_found = grid.is_none_or(|grid| moved.iter().any(|board| board.grid() == *grid));
        ensure!(is_found, "cannot move this record's {name} as it is written");
    }
    let is_apart = |moved: &[Board], span: Range<usize>| {
        moved.iter().all(|it| span.end <= it.span().start || it.span().end <= span.start)
    };
    others.extend(lists_of_81(row));
    if let Source::Delimited(dialect) = route.source
        && route.names.len() > CELLS
    {
        let mut fields = Vec::from_iter(dialect.fields(row).map(|field| span_in(row, field)));
        fields.retain(|field| is_apart(&moved, field.clone()));
        let runs = || fields.windows(CELLS).map(|run| board_of(run.iter().cloned()));
        others.extend(runs().find(|run| is_mask(row, run, puzzle)).or_else(|| runs().next()));
    }
    for mut board in others {
        let is_uniform =
            board.cells.iter().all(|it| row[it.span.clone()] == row[board.cells[0].span.clone()]);
        if is_uniform || !is_apart(&moved, board.span()) {
            continue;
        }
        if !is_mask(row, &board, puzzle) {
            bail!(
                "{} holds 81 values that are not this puzzle, an answer to it or a mask of its clues, and would not fit the copies; remove them first",
                field_at(route, row, board.span().start)
            );
        }
        board.cells.iter_mut().for_each(|cell| cell.digit = None);
        moved.push(board);
    }
    Ok(moved)
}

/// Whether it has one value for every clue, and one for every blank.
fn is_mask(row: &[u8], board: &Board, puzzle: &Puzzle) -> bool {
    let mut values = [None; 2];
    board.cells.iter().zip(&puzzle.0).all(|(cell, &clue)| {
        let value = &row[cell.span.clone()];
        *values[usize::from(clue == 0)].get_or_insert(value) == value
    })
}

fn board_of(spans: impl Iterator<Item = Range<usize>>) -> Board {
    Board { cells: spans.map(|span| Cell { digit: None, span }).collect(), fit: Fit::Exact }
}

/// The lists of 81 values of any kind, flat or in nine rows.
fn lists_of_81(row: &[u8]) -> impl Iterator<Item = Board> {
    memchr::memchr_iter(b'[', row).filter_map(|start| {
        let list = &row[start..json::skip(row, start, &Default::default()).ok()?];
        let mut values = Vec::from_iter(members(list).map(|(_, value)| value));
        if values.len() == 9 && values.iter().all(|value| members(value).count() == 9) {
            values = values.into_iter().flat_map(members).map(|(_, value)| value).collect();
        }
        (values.len() == CELLS).then(|| board_of(values.iter().map(|value| span_in(row, value))))
    })
}

/// The field that a byte of a row belongs to, in words.
fn field_at(route: &Route, row: &[u8], offset: usize) -> String {
    let reaches = |field: &[u8]| span_in(row, field).end > offset;
    let name = match &route.source {
        Source::Grids => None,
        Source::Delimited(dialect) => dialect
            .fields(row)
            .position(reaches)
            .and_then(|at| route.names.get(at))
            .map(String::as_bytes),
        Source::Json => {
            let record = &row[json::opening(row).unwrap_or(0)..];
            members(record).find(|(_, value)| reaches(value)).and_then(|(key, _)| key)
        }
        Source::Parquet(columns, _) => {
            let mut slots = packed::rows(row).flat_map(|range| packed::slots(row, range));
            let leaf =
                slots.find(|(_, slot)| slot.content.end > offset).map_or(0, |(leaf, _)| leaf);
            columns
                .iter()
                .find(|(_, it)| it.leaves.contains(&leaf))
                .map(|(name, _)| name.as_bytes())
        }
    };
    name.map_or("this record".into(), |name| format!("column {}", quoted(name)))
}
