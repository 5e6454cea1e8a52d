//! A grid with pencil marks, and singles.

use super::cells::Cells;
use super::layers::{LAYERS, Layers};
use crate::puzzle::Puzzle;

/// Where singles lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Singles {
    Solve,
    Stall,
    Fail,
}

#[derive(Clone, Copy)]
pub struct PencilGrid {
    /// A placed digit stays a candidate of its cell.
    pub candidates: Layers,
    /// The cells with no digit placed.
    pub open: Cells,
}

impl PencilGrid {
    #[inline(always)]
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut marks = Self { candidates: Layers::ALL, open: Cells::ALL };
        marks.place(&Layers::of_digits(&puzzle.0));
        marks
    }

    /// The candidates of open cells.
    #[inline(always)]
    pub fn undecided(&self) -> Layers {
        self.candidates.map(|cells| cells & self.open)
    }

    /// Returns whether any cell was filled. Digits that clash with each other all stay.
    #[inline(always)]
    pub fn place(&mut self, digits: &Layers) -> bool {
        let filled = digits.cells() & self.open;
        if filled.is_empty() {
            return false;
        }
        self.open = self.open - filled;
        self.candidates = self.candidates.zip(
            digits,
            #[inline(always)]
            |cells, placed| {
                (cells - (filled | placed.rows() | placed.columns() | placed.boxes())) | placed
            },
        );
        true
    }

    /// Returns whether any of `candidates` was there to remove.
    #[inline(always)]
    pub fn remove(&mut self, candidates: &Layers) -> bool {
        let before = self.candidates;
        self.candidates = before.zip(candidates, |cells, removed| cells - removed);
        !before.zip(candidates, |cells, removed| cells & removed).cells().is_empty()
    }

    /// The naked and hidden singles, with the digits that are placed. `None` if the grid has failed.
    #[inline(always)]
    pub fn singles(&self) -> Option<Layers> {
        let [any, several] = self.candidates.more_than();
        let (open, mut singles) = (self.open, Layers::NONE);
        let mut faults = (Cells::ALL - any) | (several - open);
        for digit in 0..LAYERS {
            let cells = self.candidates.of(digit);
            let (in_rows, in_columns) = (cells.alone_in_rows(), cells.alone_in_columns());
            let in_boxes = cells.alone_in_boxes();
            let clashes = cells - open - (in_rows & in_columns & in_boxes);
            faults = faults | clashes | cells.missed_units() & Layers::ALL.of(digit);
            singles.set(digit, (cells - several) | in_rows | in_columns | in_boxes);
        }
        faults.is_empty().then_some(singles)
    }

    /// Places singles until none is left.
    #[inline(always)]
    pub fn apply_singles(&mut self) -> Singles {
        while let Some(singles) = self.singles() {
            if !self.place(&singles) {
                return if self.open.is_empty() { Singles::Solve } else { Singles::Stall };
            }
        }
        Singles::Fail
    }
}
