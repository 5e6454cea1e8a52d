//! Unique rectangles and loops.
//!
//! Some cells all allow two digits, and each unit has two of the cells or none. If they held only
//! those digits, the digits could swap places, and the puzzle would have a second solution.

use super::Accept;
use super::deadly::{self, Extras};
use crate::logic::board::{Board, CELLS_OF_UNIT, Candidate, CellSet, count, ones};
use crate::logic::bulk::each_bit;
use crate::logic::step::{Grade, Step};
use crate::logic::{Technique, words};
use crate::puzzle::units_of;

pub fn find(board: &Board, accept: Accept<'_>) -> Option<Step> {
    let [_, several, over_two] = board.more_than();
    let cells_with: [CellSet; 9] = std::array::from_fn(|digit| board.cells_with(digit));
    let mut search = LoopSearch { board, pair: 0, pool: 0, found: Vec::new() };
    let mut untried = several & !over_two;
    while untried != 0 {
        let start = untried.trailing_zeros() as usize;
        search.pair = board.digits(start);
        // Any loop through a start that has been tried is known.
        let shared = ones(search.pair).fold(!0, |cells, digit| cells & cells_with[digit]);
        search.pool = shared & (over_two | untried);
        search.extend(PartialLoop::default().with(board, search.pair, start, 0));
        untried &= untried - 1;
    }
    deadly::easiest_first(search.found, accept)
}

/// Whether some rectangle allows a pair in every corner, and nothing else in two of them. Any
/// removal may then make it useful, and any other may spoil it.
pub fn has_near_rectangle(board: &Board) -> bool {
    let [_, several, over_two] = board.more_than();
    let bare = several & !over_two;
    each_bit(bare).any(|corner| {
        let (pair, [row, column, _]) = (board.digits(corner), units_of(corner));
        let others = |line, own: usize| {
            ones(ones(pair).fold(!(1_u16 << own), |all, it| all & board.places(line, it)))
        };
        others(row, corner % 9).any(|right| {
            others(column, row).any(|low| {
                let rest = [row * 9 + right, low * 9 + corner % 9, low * 9 + right];
                (low / 3 == row / 3) != (right / 3 == corner % 9 / 3)
                    && board.digits(rest[2]) & pair == pair
                    && rest.iter().any(|&cell| board.digits(cell) == pair)
            })
        })
    })
}

/// Cells on two sides, which would hold opposite digits.
#[derive(Clone, Copy, Default)]
struct PartialLoop {
    cells: CellSet,
    /// For each side, a bit for each unit in which it has a cell.
    units: [u32; 2],
    cells_with_extras: u8,
    extra_digits: u16,
}

impl PartialLoop {
    fn with(mut self, board: &Board, pair: u16, cell: usize, side: usize) -> Self {
        let extras = board.digits(cell) & !pair;
        self.cells |= 1 << cell;
        self.units[side] |= unit_bits(cell);
        self.cells_with_extras += u8::from(extras != 0);
        self.extra_digits |= extras;
        self
    }

    fn may_be_useful(&self) -> bool {
        self.cells_with_extras <= 2 || count(self.extra_digits) == 1
    }
}

fn unit_bits(cell: usize) -> u32 {
    units_of(cell).iter().fold(0, |bits, unit| bits | 1 << unit)
}

struct LoopSearch<'a> {
    board: &'a Board,
    pair: u16,
    /// The cells that may join the loop.
    pool: CellSet,
    found: Vec<Step>,
}

impl LoopSearch<'_> {
    /// Gives a partner to a cell that is alone in one of its units, in every way.
    fn extend(&mut self, partial: PartialLoop) {
        let unfinished = partial.units[0] ^ partial.units[1];
        let free = self.pool & !partial.cells;
        if unfinished == 0 {
            return self.consider(partial.cells);
        }
        if ones(unfinished).any(|unit| free & CELLS_OF_UNIT[unit] == 0) {
            return;
        }
        let unit = unfinished.ilog2() as usize;
        let side = (partial.units[0] >> unit & 1) as usize;
        for cell in each_bit(free & CELLS_OF_UNIT[unit]) {
            let longer = partial.with(self.board, self.pair, cell, side);
            if partial.units[side] & unit_bits(cell) == 0 && longer.may_be_useful() {
                self.extend(longer);
            }
        }
    }

    fn consider(&mut self, cells: CellSet) {
        let is_extra = |candidate: &Candidate| self.pair >> candidate.digit() & 1 == 0;
        let extras: Vec<_> = self.board.candidates_in(cells).filter(is_extra).collect();
        let (technique, rating) = match cells.count_ones() {
            4 => (Technique::UniqueRectangle, 45),
            6 => (Technique::UniqueLoop, 46),
            8 => (Technique::UniqueLoop, 47),
            _ => (Technique::UniqueLoop, 50),
        };
        for found in Extras::new(self.board, &extras).uses(deadly::half, Some(self.pair)) {
            let (grade, extras) =
                (Grade { rating: rating + found.surplus, technique }, extras.clone());
            let step = Step { cells, digits: self.pair, extras, ..Step::new(grade, reason) };
            self.found.push(found.complete(step));
        }
    }
}

pub fn reason(step: &Step) -> String {
    let (cells, digits) = (words::cells(step.cells, "and"), words::digits(step.digits, "and"));
    format!(
        "If {cells} held only {digits}, those could swap places and give a second solution. {}",
        deadly::reason(step)
    )
}
