//! One puzzle in the making.
//!
//! A draft starts from a random full grid and tries to remove each clue in a random order. It asks
//! the engine only *whether* another solution appears, so the result is the same on every engine.

use super::board::Board;
use super::{Kind, Recipe};
use crate::puzzle::random::Random;
use crate::puzzle::{CELLS, Digits, Puzzle};
use crate::solver::{ALL_DIGITS, Candidates, Found, Query, only};

pub struct Draft {
    recipe: Recipe,
    random: Random,
    solution: Digits,
    board: Board,
    clues: usize,
    /// The cells in the order of their removal, and how many have had their turn.
    order: [u8; CELLS],
    tried: usize,
    /// The cell whose clue is out on trial, or `None` when the puzzle is finished.
    on_trial: Option<usize>,
}

impl Draft {
    pub fn new(recipe: Recipe, random: Random) -> Self {
        let mut draft = Self {
            recipe,
            random,
            solution: [0; CELLS],
            board: Board::EMPTY,
            clues: 0,
            order: [0; CELLS],
            tried: 0,
            on_trial: None,
        };
        draft.start_over();
        draft.advance();
        draft
    }

    /// The finished puzzle, once there is no [`Self::query`].
    pub fn puzzle(&self) -> &Puzzle {
        &self.board.puzzle
    }

    /// Asks for a solution with another digit where the clue on trial was.
    pub fn query(&self) -> Option<Query<'_>> {
        let cell = self.on_trial?;
        let restriction = Some((cell, ALL_DIGITS & !only(self.solution[cell])));
        Some(Query { puzzle: self.puzzle(), limit: 1, restriction })
    }

    pub fn learn(&mut self, found: &Found) {
        if let Some(cell) = self.on_trial.take() {
            if found.solutions > 0 {
                self.board.set(cell, self.solution[cell]);
                self.clues += 1;
            }
            self.advance();
        }
    }

    fn start_over(&mut self) {
        self.board = Board::random_full(&mut self.random);
        self.solution = self.board.puzzle.0;
        self.order = self.random.permutation();
        (self.clues, self.tried) = (CELLS, 0);
    }

    /// Goes on until the engine is needed or the puzzle is finished.
    fn advance(&mut self) {
        loop {
            let finished = match (self.recipe.kind, self.recipe.clues) {
                (Kind::Multiple, Some(clues)) => self.blank_a_rectangle() && self.thin_to(clues),
                (Kind::Clash, Some(clues)) => self.thin_to(clues - 1) && self.add_clashing_clue(),
                (kind, clues) => {
                    let target = clues.map(|clues| clues - usize::from(kind == Kind::Unsolvable));
                    self.on_trial = self.next_doubtful_removal(target.unwrap_or(0));
                    self.on_trial.is_some()
                        || (target.is_none_or(|target| target == self.clues) && self.spoil(kind))
                }
            };
            if finished {
                return;
            }
            self.start_over();
        }
    }

    /// Removes clues down to `target`, stopping at the first whose removal needs a check.
    fn next_doubtful_removal(&mut self, target: usize) -> Option<usize> {
        while self.clues > target {
            let cell = self.remove_next()?;
            if !self.board.forces(cell, self.solution[cell]) {
                return Some(cell);
            }
        }
        None
    }

    fn remove_next(&mut self) -> Option<usize> {
        let cell = usize::from(*self.order.get(self.tried)?);
        self.tried += 1;
        self.remove(cell);
        Some(cell)
    }

    fn remove(&mut self, cell: usize) {
        self.clues -= usize::from(self.board.puzzle.0[cell] != 0);
        self.board.clear(cell);
    }

    /// Removes clues with no regard for uniqueness.
    fn thin_to(&mut self, target: usize) -> bool {
        while self.clues > target && self.remove_next().is_some() {}
        self.clues == target
    }

    /// Makes a full grid ambiguous, if it has four cells that allow it.
    fn blank_a_rectangle(&mut self) -> bool {
        let rectangle = self.board.swappable_rectangle();
        for cell in rectangle.into_iter().flatten() {
            self.remove(cell);
        }
        rectangle.is_some()
    }

    /// Turns a puzzle with one solution into the kind that was asked for.
    fn spoil(&mut self, kind: Kind) -> bool {
        match kind {
            Kind::Unique => true,
            // The puzzle is minimal here, so any clue will do.
            Kind::Multiple => {
                self.tried = 0;
                self.thin_to(self.clues - 1)
            }
            Kind::Unsolvable => self.add_clue(|free, right| free & !right),
            Kind::Clash => self.add_clashing_clue(),
        }
    }

    fn add_clashing_clue(&mut self) -> bool {
        self.add_clue(|free, _| ALL_DIGITS & !free)
    }

    /// Adds a last clue, among the digits that `wanted` picks from a blank cell's candidates and
    /// its digit in the solution.
    fn add_clue(&mut self, wanted: impl Fn(Candidates, Candidates) -> Candidates) -> bool {
        let mut choices = Vec::new();
        for cell in (0..CELLS).filter(|&cell| self.board.puzzle.0[cell] == 0) {
            let digits = wanted(self.board.candidates(cell), only(self.solution[cell]));
            choices.extend((1..=9).filter(|&d| digits & only(d) != 0).map(|d| (cell, d)));
        }
        let Some((cell, digit)) = self.random.choose(&choices) else { return false };
        self.board.puzzle.0[cell] = digit;
        true
    }
}
