//! Applies a symmetry to boards in their own text.

use crate::input::Board;
use crate::puzzle::symmetry::Symmetry;
use crate::puzzle::{CELLS, Puzzle};

/// A board that is written as 81 characters, as most are. It can be written afresh from its digits.
pub struct PlainBoard {
    start: usize,
    blank: u8,
    /// Its place among the grids that were looked for.
    pub grid: usize,
}

#[inline]
fn spelled(grid: &Puzzle, blank: u8) -> [u8; CELLS] {
    let mut text = grid.0;
    for cell in &mut text {
        *cell = if *cell == 0 { blank } else { b'0' + *cell };
    }
    text
}

impl PlainBoard {
    /// Finds some grids in a row. Returns whether they are all there, and leave no room for another.
    pub fn find_all(row: &[u8], grids: &[&Puzzle], boards: &mut Vec<Self>) -> bool {
        boards.clear();
        let mut start = 0;
        while let Some(text) = row.get(start..).and_then(<[u8]>::first_chunk::<CELLS>) {
            let board = grids.iter().enumerate().find_map(|(place, grid)| {
                let blank = memchr::memchr(0, &grid.0).map_or(b'0', |cell| text[cell]);
                let fits = !matches!(blank, b'1'..=b'9') && spelled(grid, blank) == *text;
                fits.then_some(Self { start, blank, grid: place })
            });
            // The next try is at the start of the next word.
            let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'.';
            let word = || row[start..].iter().take_while(is_in_word).count();
            start += if board.is_some() { CELLS } else { word().max(1) };
            boards.extend(board);
        }
        // The shortest board is the 80 commas between empty cells.
        row.len() - boards.len() * CELLS < CELLS - 1
            && (0..grids.len()).all(|grid| boards.iter().any(|board| board.grid == grid))
    }

    #[inline]
    pub fn overwrite(&self, row: &mut [u8], grid: &Puzzle) {
        row[self.start..][..CELLS].copy_from_slice(&spelled(grid, self.blank));
    }
}

/// Writes `row` with each cell's text moved and its digit changed, so that blanks, quotes and
/// floats stay spelled as they were.
pub fn respell(out: &mut Vec<u8>, row: &[u8], boards: &[Board], symmetry: &Symmetry) {
    let mut boards: Vec<_> = boards.iter().collect();
    boards.sort_by_key(|board| board.span().start);
    // The same text may have been found twice.
    boards.dedup_by(|later, board| later.span().start < board.span().end);
    let mut copied = 0;
    for Board { cells, .. } in boards {
        for (place, cell) in cells.iter().enumerate() {
            let source = &cells[symmetry.source_of(place)];
            out.extend_from_slice(&row[copied..cell.span.start]);
            out.extend_from_slice(&row[source.span.clone()]);
            // From the end, since an escape such as `\u0033` has the digit last.
            if let Some(digit @ 1..) = source.digit
                && let Some(byte) = out.iter_mut().rfind(|byte| **byte == b'0' + digit)
            {
                *byte = b'0' + symmetry.label(digit);
            }
            copied = cell.span.end;
        }
    }
    out.extend_from_slice(&row[copied..]);
}
