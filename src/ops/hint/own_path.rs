//! The path by which `explain` solves a puzzle of level `hard`.
//!
//! A player's moves can hide a deadly pattern that the puzzle needs. Its step still holds, so it is
//! given in place of a chain, with the position that it had on this path.

use crate::logic::board::Board;
use crate::logic::step::Step;
use crate::logic::{Level, basic};
use crate::ops::rate::{hardest_step, later_steps};
use crate::puzzle::{Digits, Position, Puzzle};
use crate::solver::Backend;

pub struct OwnPath {
    backend: Backend,
    puzzle: Puzzle,
    solution: Digits,
    /// Worked out when first wanted. A harder puzzle has none.
    steps: Option<Vec<Step>>,
}

impl OwnPath {
    pub fn new(backend: Backend, puzzle: Puzzle, solution: Digits) -> Self {
        Self { backend, puzzle, solution, steps: None }
    }

    /// The first step that changes `board`. All before it have nothing more to remove there.
    pub fn first_new_step(&mut self, board: &Board) -> Option<(Step, Position)> {
        if self.steps.is_none() {
            self.steps = Some(self.work_out());
        }
        let steps = self.steps.as_ref()?;
        let is_new = |step: &Step| step.remove.iter().chain(&step.place).any(|&it| board.has(it));
        let (earlier, [step, ..]) = steps.split_at(steps.iter().position(is_new)?) else {
            return None;
        };
        let mut position = Position::from(self.puzzle);
        let mut then = position.candidates();
        for step in earlier {
            step.apply_to(&mut then);
            if let Some(placed) = step.place {
                position.board.0[placed.cell()] = self.solution[placed.cell()];
            }
        }
        let mut step = step.clone();
        step.remove.retain(|&candidate| board.has(candidate));
        Some((step, position.marked_as(&then)))
    }

    fn work_out(&self) -> Vec<Step> {
        let limit = *Level::Hard.ratings().end();
        if hardest_step(self.backend, &self.puzzle, limit).is_none() {
            return Vec::new();
        }
        let (later, _) = later_steps(self.backend, (&self.puzzle, &self.solution), limit);
        let mut steps = Vec::new();
        basic::play(&mut Position::from(self.puzzle).candidates(), |next| steps.push(next.step()));
        steps.extend(later);
        steps
    }
}
