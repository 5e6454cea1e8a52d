//! Looks for grids in the fields that are not read, so that none is passed over in silence.

use super::{Board, Fit, Look, Reader, Value};
use crate::input::syntax::text::unwrapped;
use crate::puzzle::{CELLS, Puzzle};

/// Which grids to look for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Watch {
    pub puzzles: bool,
    pub answers: bool,
}

impl Watch {
    pub const NOTHING: Self = Self { puzzles: false, answers: false };
    pub const PUZZLES: Self = Self { puzzles: true, answers: false };

    fn wants(self, grid: &Puzzle) -> bool {
        match grid.is_full() {
            true => self.answers,
            false => self.puzzles && is_plausible(grid),
        }
    }
}

/// Whether a grid is a puzzle, even one whose clues clash. A mask or a list of counts has some digit
/// more than nine times.
pub fn is_plausible(grid: &Puzzle) -> bool {
    let count = |digit| grid.0.iter().filter(|&&cell| cell == digit).count();
    *grid != Puzzle::BLANK && (1..=9).all(|digit| count(digit) <= 9)
}

impl Reader {
    #[inline]
    pub fn watch(&self, value: Value<'_>, watch: Watch) -> Option<Puzzle> {
        let look = match value.text() {
            _ if watch == Watch::NOTHING => return None,
            Some(text) if !self.may_hold_board(text) => return None,
            text => match text.and_then(|text| self.known(text)) {
                Some(grid) => Look::of_grid(grid, Fit::Exact),
                None => value.look(self.spelling),
            },
        };
        match (look, value.text()) {
            // It may hold several.
            (Look::Damaged(_), Some(text)) => {
                let boards = self.boards(text, text);
                boards.iter().filter(|it| it.is_sound()).map(Board::grid).find(|it| watch.wants(it))
            }
            _ => look.grid().filter(|grid| watch.wants(grid)),
        }
    }

    /// A puzzle in the remark after the one that starts a field.
    #[inline]
    pub fn second_puzzle(&self, value: Value<'_>) -> Option<Puzzle> {
        let Value::Text(field) = value else { return None };
        let (first, remark) =
            unwrapped(Some(field).filter(|it| it.len() > 2 * CELLS)?).split_at_checked(CELLS)?;
        // Pencil marks start like a puzzle, but fill their whole field.
        if self.spelling.marks(field).is_some() {
            return None;
        }
        self.spelling.plain(first).and_then(|_| self.watch(Value::Text(remark), Watch::PUZZLES))
    }

    /// A quick test that spares most prose the search for a board. An empty cell leaves its comma.
    #[inline]
    fn may_hold_board(&self, text: &[u8]) -> bool {
        let is_cell_or_comma = |&&byte: &&u8| byte == b',' || self.spelling.digit(byte).is_some();
        text.len() >= CELLS && text.iter().filter(is_cell_or_comma).count() >= CELLS
    }
}
