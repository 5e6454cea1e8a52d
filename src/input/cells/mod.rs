//! What one field or line holds: a board, a damaged one, an answer, or none of those.
//!
//! Boards that take several lines of a file are put together in `layout::grid`.

mod answer;
mod fault;
pub mod foreign;
mod list;
mod prose;
mod remains;
mod reply;
mod spelling;
mod value;
mod watch;

use std::ops::Range;

use super::syntax::json;
use super::syntax::stencil::Stencil;
use super::syntax::text::{has_letter, is_separator, mostly, span_in, trim, unwrapped};
use crate::puzzle::{CELLS, Puzzle};
use crate::record::Given;
use crate::text::quoted;
pub use answer::{claim_of, verdict_of};
pub use fault::{Fault, is_comment, unreadable_cell};
use foreign::Foreign;
pub use remains::{is_stub, rounded_digits, shows_puzzle, was_solution};
pub use reply::{has_tag, is_assistant};
pub use spelling::{Cell, Spelling, cell_character, stencil_of};
pub use value::Value;
pub use watch::{Watch, is_plausible};

/// How much of its field a board takes up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    Exact,
    /// A remark follows it.
    Leading,
    Inside,
}

/// 81 cells as they were written. Some may be unreadable.
pub struct Board {
    pub cells: Vec<Cell>,
    pub fit: Fit,
}

impl Board {
    /// With blanks for unreadable cells.
    pub fn grid(&self) -> Puzzle {
        Puzzle(std::array::from_fn(|cell| self.cells[cell].digit.unwrap_or(0)))
    }

    pub fn is_sound(&self) -> bool {
        self.cells.iter().all(|cell| cell.digit.is_some())
    }

    /// From its first cell to its last.
    pub fn span(&self) -> Range<usize> {
        self.cells[0].span.start..self.cells[CELLS - 1].span.end
    }

    pub fn shifted(mut self, place: impl Fn(usize) -> usize) -> Self {
        for Cell { span, .. } in &mut self.cells {
            *span = place(span.start)..place(span.end);
        }
        self
    }
}

/// What a field appears to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// A puzzle with blanks.
    Unsolved(Puzzle, Fit),
    Full(Puzzle, Fit),
    /// Not a puzzle, but it clearly was one, or is one of another kind.
    Damaged(Option<Foreign>),
    Other,
}

impl Look {
    pub fn of_grid(grid: Puzzle, fit: Fit) -> Self {
        if grid.is_full() { Self::Full(grid, fit) } else { Self::Unsolved(grid, fit) }
    }

    pub fn is_unsolved(self) -> bool {
        matches!(self, Self::Unsolved(..))
    }

    pub fn is_sound(self) -> bool {
        self.fit().is_some()
    }

    pub fn grid(self) -> Option<Puzzle> {
        match self {
            Self::Unsolved(grid, _) | Self::Full(grid, _) => Some(grid),
            _ => None,
        }
    }

    pub fn fit(self) -> Option<Fit> {
        match self {
            Self::Unsolved(_, fit) | Self::Full(_, fit) => Some(fit),
            _ => None,
        }
    }
}

impl Spelling {
    /// Finds the one board in a field: 81 characters, a list, separated cells, nine rows, or any
    /// of those among other words.
    pub fn board(self, field: &[u8]) -> Result<Board, Fault> {
        if field.contains(&b'\\') {
            let (plain, origins) = json::unescape(field);
            return self.unescaped_board(&plain).map(|board| board.shifted(|at| origins[at]));
        }
        self.unescaped_board(field)
    }

    /// The same for a puzzle, whose numbers must count as ours do.
    fn puzzle_board(self, field: &[u8]) -> Result<Board, Fault> {
        let board = self.board(field)?;
        Foreign::of_cells(field, &board.cells)
            .map_or(Ok(board), |kind| Err(Fault::of_foreign(kind)))
    }

    fn unescaped_board(self, field: &[u8]) -> Result<Board, Fault> {
        let text = self.unwrap(field);
        let offset = span_in(field, text).start;
        let exact = |cells| Board { cells, fit: Fit::Exact };
        let characters = || self.characters(text, 0..CELLS);
        let starts_well = text.get(CELLS).is_none_or(|&byte| is_separator(byte));
        let board = if let Some(puzzle) = text.get(..CELLS).and_then(|start| self.plain(start))
            && starts_well
            && (text.len() == CELLS || !puzzle.is_full())
        {
            let fit = if text.len() == CELLS { Fit::Exact } else { Fit::Leading };
            Board { cells: characters(), fit }
        } else if let Some(list) = list::parse(text).filter(|list| list.end == text.len()) {
            exact(list.cells(text, self)?)
        } else if let Some(board) = self.among_words(text)? {
            board
        } else if let Some(cells) = self.separated(text) {
            exact(cells)
        } else if let Some(cells) = self.separated(field) {
            // Its first or last cell is empty, and tabs or spaces separate them.
            return Ok(exact(cells));
        } else if text.len() == CELLS && mostly(characters(), |cell| cell.digit.is_some()) {
            exact(characters())
        } else {
            return Err(Fault::of(text));
        };
        Ok(board.shifted(|at| at + offset))
    }

    /// The text's one puzzle or, if it has none, its last full grid.
    fn among_words(self, text: &[u8]) -> Result<Option<Board>, Fault> {
        let (mut full, mut unsolved): (Vec<_>, Vec<_>) =
            prose::boards(text, self).into_iter().partition(|board| board.grid().is_full());
        let count = full.len() + unsolved.len();
        if unsolved.len() > 1 {
            let cause =
                format!("found {} puzzles in {}, expected one", unsolved.len(), quoted(text));
            return Err(Fault { cause, was_puzzle: true, foreign: None });
        }
        Ok(unsolved.pop().or(full.pop()).map(|board| {
            let has_words = |range: Range<usize>| text[range].iter().any(u8::is_ascii_alphanumeric);
            let Range { start, end } = board.span();
            let fit = match (has_words(0..start), has_words(end..text.len())) {
                _ if start > 0 && end - start == CELLS => Fit::Inside,
                (false, false) if count == 1 => Fit::Exact,
                (false, _) if start == 0 && is_separator(text[end]) => Fit::Leading,
                _ => Fit::Inside,
            };
            Board { fit, ..board }
        }))
    }

    /// 81 fields, of which an empty one is a blank. If all are empty, the value is missing.
    fn separated(self, text: &[u8]) -> Option<Vec<Cell>> {
        let has_81 = |&&separator: &&u8| memchr::memchr_iter(separator, text).count() == CELLS - 1;
        let separator = b",;\t| ".iter().find(has_81)?;
        let words = || text.split(|byte| byte == separator);
        let cells: Vec<_> = words().map(|word| self.cell(text, span_in(text, word))).collect();
        (mostly(&cells, |cell| cell.digit.is_some()) && words().any(|word| !word.is_empty()))
            .then_some(cells)
    }

    /// A stencil for the boards that are written as this one is.
    pub fn stencil_of_board(self, field: &[u8]) -> Option<Stencil> {
        stencil_of(field, &self.board(field).ok()?.cells)
    }

    pub fn look(self, field: &[u8]) -> Look {
        if let Some(puzzle) = self.plain(self.unwrap(field)) {
            return Look::of_grid(puzzle, Fit::Exact);
        }
        if self.marks(field).is_some() {
            return Look::Unsolved(Puzzle::BLANK, Fit::Exact);
        }
        if field.len() < 24 && json::closing(field).is_none() {
            let was_puzzle = remains::was_puzzle(unwrapped(field));
            return if was_puzzle { Look::Damaged(None) } else { Look::Other };
        }
        match self.puzzle_board(field) {
            // A rule of dashes among words is no puzzle.
            Ok(board) if board.grid() == Puzzle::BLANK && has_letter(field) => Look::Other,
            Ok(board) if board.is_sound() => Look::of_grid(board.grid(), board.fit),
            Ok(_) => Look::Damaged(None),
            Err(fault) => fault.look(),
        }
    }
}

/// What some text appears to hold, with any blanks.
pub fn glance(text: &[u8]) -> Look {
    Value::Text(text).glance().0
}

/// Reads the fields of one file, and learns how it writes them.
#[derive(Clone, Default)]
pub struct Reader {
    spelling: Spelling,
    stencil: Stencil,
}

impl Reader {
    pub fn new(spelling: Spelling) -> Self {
        Self { spelling, stencil: Stencil::default() }
    }

    /// Every board in a field of `row`, with its place in the row.
    pub fn boards(&self, row: &[u8], field: &[u8]) -> Vec<Board> {
        let boards = match self.spelling.board(field) {
            Ok(board) if board.fit == Fit::Exact => vec![board],
            found => {
                let (plain, origins) = json::unescape(field);
                let all = prose::boards(&plain, self.spelling).into_iter();
                all.map(|board| board.shifted(|at| origins[at])).chain(found).collect()
            }
        };
        let offset = span_in(row, field).start;
        boards.into_iter().map(|board| board.shifted(|at| at + offset)).collect()
    }

    /// The cell or row of cells that a short text is, as a Parquet list holds them.
    pub fn cells_of(&self, row: &[u8], text: Range<usize>) -> Vec<Cell> {
        let digit = self.spelling.word(&row[text.clone()]);
        let mut characters = self.spelling.characters(row, text.clone());
        characters.retain(|cell| cell.digit.is_some());
        match digit {
            None if characters.len() == 9 => characters,
            _ => vec![Cell { digit, span: text }],
        }
    }

    /// A field's board, if it is bare or is written as the last one was.
    #[inline]
    pub fn known(&self, field: &[u8]) -> Option<Puzzle> {
        if self.stencil.fit(field) == Some(field.len()) {
            return Some(Puzzle(self.stencil.digits(field)));
        }
        self.spelling.plain(self.spelling.unwrap(field))
    }

    fn learn(&mut self, field: &[u8], board: &Board) {
        if let Some(stencil) = stencil_of(field, &board.cells).filter(|_| board.fit == Fit::Exact) {
            self.stencil = stencil;
        }
    }

    pub fn puzzle(&mut self, field: &[u8]) -> Result<Given, String> {
        if self.spelling == Spelling::Marks {
            let fault = || format!("found {}, expected 729 pencil marks", quoted(trim(field)));
            return self.spelling.marks(field).map(Given::Marks).ok_or_else(fault);
        }
        if let Some(puzzle) = self.known(field) {
            return Ok(Given::Grid(puzzle));
        }
        let board = self.spelling.puzzle_board(field).map_err(|fault| fault.cause)?;
        if let Some(at) = board.cells.iter().position(|cell| cell.digit.is_none()) {
            return Err(unreadable_cell(
                field,
                &board.cells[at],
                &format!("at cell {} of", at + 1),
            ));
        }
        if board.fit == Fit::Inside && board.grid().is_full() {
            return Err(format!("found only a solution in {}, expected a puzzle", quoted(field)));
        }
        self.learn(field, &board);
        Ok(Given::Grid(board.grid()))
    }
}
