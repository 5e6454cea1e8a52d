//! Finds whole grids among other words, as in a prompt, a reply or a URL.

use std::collections::HashSet;
use std::ops::Range;

use super::spelling::{Cell, Spelling};
use super::{Board, Fit, list};
use crate::input::syntax::lines::{line_end, split_by};
use crate::input::syntax::text::has_letter;
use crate::puzzle::CELLS;

/// Every sound board in the text, in order.
pub fn boards(text: &[u8], spelling: Spelling) -> Vec<Board> {
    let found = |text: &[u8]| {
        grids(text, spelling).into_iter().map(|cells| Board { cells, fit: Fit::Inside })
    };
    let mut boards: Vec<_> = found(text).collect();
    // Two stars are two blanks, or else Markdown's bold.
    if let Some(unmarked) = without_bold(text) {
        let starts: HashSet<_> = boards.iter().map(|board| board.span().start).collect();
        boards.extend(found(&unmarked).filter(|board| !starts.contains(&board.span().start)));
        boards.sort_by_key(|board| board.span().start);
    }
    boards
}

/// The text with spaces for each `**`, if it has any.
fn without_bold(text: &[u8]) -> Option<Vec<u8>> {
    let mut unmarked = None;
    for at in memchr::memmem::find_iter(text, b"**") {
        unmarked.get_or_insert_with(|| text.to_vec())[at..at + 2].fill(b' ');
    }
    unmarked
}

fn grids(text: &[u8], spelling: Spelling) -> Vec<Vec<Cell>> {
    let mut grids = Vec::new();
    if text.len() < CELLS {
        return grids;
    }
    let mut from = 0;
    for start in memchr::memchr2_iter(b'[', b'{', text) {
        if start >= from
            && let Some(list) = list::parse(&text[start..])
            && let Ok(cells) = list.cells(&text[start..], spelling)
            && cells.iter().all(|cell| cell.digit.is_some())
        {
            in_lines(text, from..start, spelling, &mut grids);
            let shifted =
                |it: Cell| Cell { span: it.span.start + start..it.span.end + start, ..it };
            grids.push(cells.into_iter().map(shifted).collect());
            from = start + list.end;
        }
    }
    in_lines(text, from..text.len(), spelling, &mut grids);
    grids
}

/// A grid is a run of 81 cells, or nine lines that each have a run of nine.
fn in_lines(text: &[u8], part: Range<usize>, spelling: Spelling, grids: &mut Vec<Vec<Cell>>) {
    let mut take = |cells: &[Cell]| {
        if cells.len().is_multiple_of(CELLS) {
            grids.extend(cells.chunks(CELLS).map(<[Cell]>::to_vec));
        }
    };
    let (mut before, mut rows) = (Vec::new(), Vec::new());
    for (start, line) in split_by(&text[part.clone()], line_end) {
        let start = part.start + start;
        let mut runs = runs(text, start..start + line.len(), spelling);
        let is_drawn =
            !line.iter().any(|&byte| byte.is_ascii_alphanumeric() || b".?".contains(&byte))
                && ((line.contains(&b'+') && spelling != Spelling::Blank(b'+'))
                    || line.windows(2).any(|pair| pair == b"--" || pair == b"|-"));
        runs.retain(|run| run.len() > 2 && !is_drawn);
        match &mut runs[..] {
            [row] if row.len() == 9 => rows.append(row),
            // A rule or a blank line may stand between bands.
            [] if rows.len() < CELLS && !line.iter().any(u8::is_ascii_alphanumeric) => {}
            _ => {
                take(&mended(&before, &std::mem::take(&mut rows), runs.first()));
                runs.iter().for_each(|run| take(run));
                before = runs.pop().unwrap_or_default();
            }
        }
    }
    take(&mended(&before, &rows, None));
}

/// The cells of some rows, given the runs just before and after them.
fn mended(before: &[Cell], rows: &[Cell], after: Option<&Vec<Cell>>) -> Vec<Cell> {
    let (stray, rest) = rows.split_at(rows.len() % CELLS);
    let is_numbering = stray.iter().map(|cell| cell.digit).eq((1..=9).map(Some));
    match (rows.len() / 9, after) {
        // The first or the last row may share its line with other numbers.
        (8, _) if before.len() == 9 => [before, rows].concat(),
        (8, Some(after)) if after.len() == 9 => [rows, after].concat(),
        // A table may number its columns, and a reply may quote rows before its full grid.
        _ if is_numbering || rest.iter().all(|cell| cell.digit != Some(0)) => rest.to_vec(),
        _ => rows.to_vec(),
    }
}

/// The cells of each series of words that stand for equally many.
fn runs(text: &[u8], line: Range<usize>, spelling: Spelling) -> Vec<Vec<Cell>> {
    let is_in_word = |at: usize| match text[at] {
        b' ' => false,
        b'+' if spelling != Spelling::Blank(b'+') => at > line.start && text[at - 1] == b'e',
        byte => byte.is_ascii_alphanumeric() || byte == b'.' || spelling.digit(byte).is_some(),
    };
    let is_prose = has_letter(&text[line.clone()]);
    let (mut runs, mut size, mut at) = (Vec::<Vec<Cell>>::new(), 0, line.start);
    while let Some(start) = (at..line.end).find(|&at| is_in_word(at)) {
        let follows_label = text[at..start].iter().any(|byte| b":=".contains(byte));
        at = (start..line.end).find(|&at| !is_in_word(at)).unwrap_or(line.end);
        let cells = cells_of_word(text, start..at, spelling, is_prose);
        let joins = cells.len() == size && size < CELLS && !follows_label;
        size = cells.len();
        match runs.last_mut() {
            Some(run) if joins => run.extend(cells),
            _ => runs.push(cells),
        }
    }
    runs
}

/// Nothing, unless all of the word is cells, apart from a full stop.
fn cells_of_word(text: &[u8], span: Range<usize>, spelling: Spelling, is_prose: bool) -> Vec<Cell> {
    let Range { start, mut end } = span;
    if let Some(digit) = spelling.word(&text[start..end]) {
        return vec![Cell { digit: Some(digit), span }];
    }
    let is_full = |word: &[u8]| word.iter().all(|byte| matches!(byte, b'1'..=b'9'));
    if text[end - 1] == b'.'
        && ((is_prose && (end - start == CELLS + 1))
            || ([10, 82].contains(&(end - start)) && is_full(&text[start..end - 1])))
    {
        end -= 1;
    }

    let is_cells = text[start..end].iter().all(|&byte| spelling.digit(byte).is_some());
    let fits = is_cells && end - start <= CELLS;
    if fits { spelling.characters(text, start..end) } else { Vec::new() }
}
