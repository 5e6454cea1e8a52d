//! The fast path, for unquoted rows whose boards are 81 digits and dots.

use super::Delimited;
use crate::input::rows::Shortcut;
use crate::input::syntax::lines::line_end;
use crate::puzzle::claim::Claim;
use crate::puzzle::{CELLS, Puzzle};
use crate::record::{Batch, Content, Entry};

/// Takes such rows from `start` on, of which the first is on `line`, and says where they end.
#[inline(never)]
pub fn take(
    table: &Delimited,
    shortcut: &Shortcut,
    text: &[u8],
    mut start: usize,
    mut line: u64,
    batch: &mut Batch,
) -> usize {
    if batch.entries.is_empty() {
        let rows = text.len() / (CELLS * (1 + shortcut.ignored.len()) + 1) + 1;
        batch.entries.reserve(rows);
        batch.puzzles.reserve(rows);
    }
    if shortcut.is_bare && shortcut.answer.is_none() {
        let taken = take_bare_lines(text, start, line, batch);
        (start, line) = (start + taken * BARE_LINE, line + taken as u64);
    }
    loop {
        let rest = &text[start..];
        let length = memchr::memchr3(b'\n', b'\r', b'"', rest).unwrap_or(rest.len());
        let is_plain =
            rest.get(length) != Some(&b'"') && rest.first().is_some_and(starts_no_comment);
        let found = is_plain.then(|| boards_in(&rest[..length], table.dialect.separator, shortcut));
        let Some(content) = found.flatten().and_then(|boards| push(boards, shortcut, batch)) else {
            return start;
        };
        batch.push(line, start..start + length, content);
        (start, line) = (line_end(text, start + length).next, line + 1);
    }
}

fn starts_no_comment(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'.'
}

/// The fields of the puzzle and of the answer, where those are read.
type Boards<'a> = [Option<&'a [u8; CELLS]>; 2];

/// Gives nothing unless they have 81 characters each, and no other field needs a look.
#[inline]
fn boards_in<'a>(mut row: &'a [u8], separator: u8, shortcut: &Shortcut) -> Option<Boards<'a>> {
    let (mut boards, last) = ([None; 2], shortcut.puzzle.max(shortcut.answer)?);
    for at in 0.. {
        let board = [shortcut.puzzle, shortcut.answer].iter().position(|it| *it == Some(at));
        let length = if let Some(board) = board {
            boards[board] = Some(row.first_chunk()?);
            row.get(CELLS).is_none_or(|&byte| byte == separator).then_some(CELLS)?
        } else if at > last && row.len() < CELLS {
            break;
        } else if is_solution(row) && shortcut.ignored.contains(&at) {
            CELLS
        } else {
            let length = memchr::memchr(separator, row).unwrap_or(row.len());
            (length < CELLS || (is_solution(&row[..length]) && shortcut.ignored.contains(&at)))
                .then_some(length)?
        };
        let Some(rest) = row.get(length + 1..) else { return (at >= last).then_some(boards) };
        row = rest;
    }
    Some(boards)
}

#[inline]
fn is_solution(field: &[u8]) -> bool {
    // Without an early exit, the test vectorises.
    let is_full =
        |cells: &[u8; CELLS]| cells.iter().fold(true, |all, it| all & matches!(it, b'1'..=b'9'));
    field.try_into().is_ok_and(is_full)
}

/// Adds a row's boards, unless one needs a closer look.
#[inline]
fn push([puzzle, answer]: Boards<'_>, shortcut: &Shortcut, batch: &mut Batch) -> Option<Content> {
    let mut solution = Puzzle::BLANK;
    answer.is_none_or(|cells| solution.read_common(cells) && solution.is_full()).then_some(())?;
    if let Some(cells) = puzzle {
        batch.puzzles.push(Puzzle::BLANK);
        let puzzle = batch.puzzles.last_mut()?;
        if !puzzle.read_common(cells) || (puzzle.is_full() && !shortcut.is_bare) {
            return batch.puzzles.pop().and(None);
        }
    }
    batch.claims.extend(answer.map(|_| Claim::Grid(solution)));
    Some(puzzle.map_or_else(|| Content::Invalid("".into()), |_| Content::Sound))
}

const BARE_LINE: usize = CELLS + 1;

/// Takes lines of just 81 digits and dots, and counts them.
fn take_bare_lines(text: &[u8], start: usize, first_line: u64, batch: &mut Batch) -> usize {
    let (lines, before) = (text[start..].as_chunks::<BARE_LINE>().0, batch.puzzles.len());
    let mut taken = 0;
    // Room is made in growing steps, so that little is wasted where there are few such lines.
    while lines.get(taken).is_some_and(|line| line[CELLS] == b'\n') {
        let step = (taken + 1).min(64).min(lines.len() - taken);
        batch.puzzles.resize(before + taken + step, Puzzle::BLANK);
        let mut pairs = batch.puzzles[before + taken..].iter_mut().zip(&lines[taken..]);
        let other = pairs
            .position(|(puzzle, [cells @ .., end])| !puzzle.read_common(cells) | (*end != b'\n'));
        taken += other.unwrap_or(step);
        if other.is_some() {
            break;
        }
    }
    batch.puzzles.truncate(before + taken);
    batch.entries.extend((0..taken).map(|at| {
        let start = (start + at * BARE_LINE) as u32;
        let (line, span) = (first_line + at as u64, start..start + CELLS as u32);
        Entry { line, span, content: Content::Sound }
    }));
    taken
}
