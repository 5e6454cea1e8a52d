//! Takes clues out of a puzzle in a given order.
//!
//! It asks the engine only *whether* another solution appears, so the result is the same on every
//! engine.

use super::board::Board;
use super::easy::is_filled_easily;
use super::recipe::ClueSymmetry;
use super::swaps::Swaps;
use crate::puzzle::{CELLS, Digits, Puzzle};
use crate::solver::{ALL_DIGITS, Backend, Found, Query, only};

pub struct Thinning {
    board: Board,
    solution: Digits,
    swaps: Swaps,
    clues: usize,
    /// With one, a cell and its partner go together, at the turn of the lower.
    symmetry: Option<ClueSymmetry>,
    /// The cells in the order of their removal, and how many have had their turn.
    order: [u8; CELLS],
    tried: usize,
    target: Option<usize>,
    /// The cell whose clue is out on trial.
    on_trial: Option<usize>,
}

impl Thinning {
    pub fn new(
        puzzle: &Puzzle,
        solution: Digits,
        order: [u8; CELLS],
        symmetry: Option<ClueSymmetry>,
    ) -> Self {
        let (board, clues) = (Board::new(puzzle), puzzle.clues());
        let swaps = Swaps::of(&solution);
        Self {
            board,
            solution,
            swaps,
            clues,
            symmetry,
            order,
            tried: 0,
            target: None,
            on_trial: None,
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.board.puzzle
    }

    pub(super) fn board(&self) -> &Board {
        &self.board
    }

    pub(super) fn solution(&self) -> &Digits {
        &self.solution
    }

    /// The cell that goes with this one, which may be itself.
    #[inline]
    pub(super) fn partner(&self, cell: usize) -> usize {
        self.symmetry.map_or(cell, |symmetry| symmetry.partner(cell))
    }

    pub(super) fn is_on_target(&self) -> bool {
        self.target.is_none_or(|target| target == self.clues)
    }

    /// Starts to remove the clues that uniqueness does not need, down to `target` if there is one.
    /// It is over once there is no [`Self::query`].
    pub fn thin_uniquely_to(&mut self, target: Option<usize>) {
        self.target = target;
        self.go_on_after(None);
    }

    /// Removes the clues that an easy puzzle stays easy without, down to `target` if there is one.
    /// The clues that are left then have their turns afresh.
    pub(super) fn thin_easily_to(&mut self, backend: Backend, target: Option<usize>) {
        self.target = target;
        while let Some(cell) = self.next_turn() {
            let goes = |this: &mut Self, cell: usize| {
                this.remove(cell);
                let [_, _, is_hidden_in_box] = this.board.is_hidden(cell, this.solution[cell]);
                is_hidden_in_box || is_filled_easily(backend, this.puzzle(), cell)
            };
            let partner = self.partner(cell);
            if !(goes(self, cell) && (partner == cell || goes(self, partner))) {
                self.restore(cell);
            }
        }
        self.tried = 0;
    }

    /// Asks for a solution with another digit where the clue on trial was.
    #[inline]
    pub fn query(&self) -> Option<Query<'_>> {
        let cell = self.on_trial?;
        let restriction = Some((cell, ALL_DIGITS & !only(self.solution[cell])));
        Some(Query { restriction, ..Query::new(self.puzzle(), 1) })
    }

    #[inline]
    pub fn learn(&mut self, found: &Found) {
        let Some(cell) = self.on_trial else { return };
        if found.solutions > 0 {
            self.restore(cell);
        }
        self.go_on_after(Some(cell).filter(|_| found.solutions == 0));
    }

    /// Removes clues until one needs the engine, starting with the partner of the last to go.
    #[inline]
    fn go_on_after(&mut self, mut removed: Option<usize>) {
        loop {
            let partner =
                removed.map(|cell| self.partner(cell)).filter(|&cell| self.has_clue(cell));
            self.on_trial = partner.or_else(|| self.next_turn());
            let Some(cell) = self.on_trial else { return };
            self.remove(cell);
            removed = if self.board.forces(cell, self.solution[cell]) {
                Some(cell)
            } else if self.swaps.can_change(&self.board, cell) {
                self.restore(cell);
                None
            } else {
                return;
            };
        }
    }

    /// Removes clues with no regard for uniqueness.
    pub(super) fn thin_to(&mut self, target: usize) {
        self.target = Some(target);
        while let Some(cell) = self.next_turn() {
            self.remove_with_partner(cell);
        }
    }

    /// Removes the first clue in the order, of those that are left.
    pub(super) fn remove_first_clue(&mut self) {
        self.tried = 0;
        if let Some(cell) = self.next_turn() {
            self.remove_with_partner(cell);
        }
    }

    #[inline(always)]
    fn next_turn(&mut self) -> Option<usize> {
        while self.clues > self.target.unwrap_or(0) {
            let cell = usize::from(*self.order.get(self.tried)?);
            self.tried += 1;
            if self.has_clue(cell) && (self.symmetry.is_none() || self.symmetry_allows(cell)) {
                return Some(cell);
            }
        }
        None
    }

    /// Whether it is the turn of this cell and its partner, and the target is in reach without them.
    #[inline(never)]
    fn symmetry_allows(&self, cell: usize) -> bool {
        let surplus = self.target.map(|target| self.clues - target);
        if self.partner(cell) != cell {
            return cell < self.partner(cell) && surplus != Some(1);
        }
        // Only a cell that is its own partner can make an odd surplus even.
        let mut later = self.order[self.tried..].iter().map(|&cell| usize::from(cell));
        surplus.is_none_or(|surplus| surplus % 2 == 1)
            || later.any(|cell| self.partner(cell) == cell && self.has_clue(cell))
    }

    #[inline]
    fn has_clue(&self, cell: usize) -> bool {
        self.board.puzzle.0[cell] != 0
    }

    #[inline]
    fn remove(&mut self, cell: usize) {
        self.board.clear(cell);
        self.clues -= 1;
    }

    pub(super) fn remove_with_partner(&mut self, cell: usize) {
        for cell in [cell, self.partner(cell)] {
            if self.has_clue(cell) {
                self.remove(cell);
            }
        }
    }

    /// Puts a needed clue back, with its partner.
    #[inline]
    fn restore(&mut self, cell: usize) {
        for cell in [cell, self.partner(cell)] {
            if !self.has_clue(cell) {
                self.board.set(cell, self.solution[cell]);
                self.clues += 1;
            }
        }
    }
}
