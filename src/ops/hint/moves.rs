//! A position's candidates, and how a hint changes them.

use super::outcome::{Hint, Mistake, MistakeKind};
use crate::logic::board::{Board, Group};
use crate::logic::bulk::PencilGrid;
use crate::ops::explain::Step;
use crate::puzzle::{PencilMarks, Position};

fn index(row: u8, column: u8) -> usize {
    usize::from(row - 1) * 9 + usize::from(column - 1)
}

impl Position {
    /// Does what a hint for this position says: mends its mistakes, or takes its steps.
    pub fn follow(&mut self, hint: &Hint) {
        for &Mistake { cell: [row, column], digit, kind } in hint.mistakes() {
            let cell = index(row, column);
            self.board.0[cell] = self.puzzle[cell];
            match (&mut self.marks, kind) {
                (Some(marks), MistakeKind::MissingMark) => marks.0[cell] |= 1 << (digit - 1),
                (Some(marks), MistakeKind::WrongDigit) => marks.0[cell] = 0,
                (None, _) => {}
            }
        }
        hint.steps().iter().for_each(|step| self.take(step));
    }

    /// If the game has marks, a cell without any gets them once it loses a candidate.
    pub(crate) fn take(&mut self, step: &Step) {
        if let Some(mut marks) = self.marks.filter(|_| !step.remove.is_empty()) {
            let before = self.candidates();
            for &[row, column, digit] in &step.remove {
                let cell = index(row, column);
                if marks.0[cell] == 0 {
                    marks.0[cell] = before.digits(cell);
                }
                marks.rule_out(cell, digit);
            }
            self.marks = Some(marks);
        }
        for &[row, column, digit] in &step.place {
            self.board.0[index(row, column)] = digit;
        }
    }

    /// What the digits leave of the marks.
    pub(crate) fn candidates(&self) -> Board {
        let mut board = Board::new(&PencilGrid::new(&self.board));
        let marks = self.marks.iter().flat_map(|marks| marks.0).enumerate();
        for (cell, marks) in marks.filter(|&(_, marks)| marks != 0) {
            let unmarked = Group::of_cell(cell).members(board.digits(cell) & !marks);
            unmarked.for_each(|candidate| board.remove(candidate));
        }
        board
    }

    /// The same with exactly these candidates as its marks.
    pub(crate) fn marked_as(self, board: &Board) -> Self {
        self.with_marks(PencilMarks(std::array::from_fn(|cell| board.digits(cell))))
    }

    /// The same with these candidates added to its own.
    pub(crate) fn also_marked_as(self, board: &Board) -> Self {
        let own = self.candidates();
        self.with_marks(PencilMarks(std::array::from_fn(|it| own.digits(it) | board.digits(it))))
    }

    /// The position on which each step is to be shown. `are_choices` says that the steps do not
    /// follow each other.
    pub(crate) fn scenes(
        self,
        steps: &[Step],
        are_choices: bool,
    ) -> impl Iterator<Item = (Self, &Step)> {
        let mut position = self.marked_as(&self.candidates());
        steps.iter().map(move |step| {
            let scene = step.position.as_deref().copied().unwrap_or(position);
            if !are_choices {
                position.take(step);
            }
            (scene, step)
        })
    }
}
