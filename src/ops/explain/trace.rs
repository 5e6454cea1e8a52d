//! The order in which the steps fill the cells, without their reasons.

use crate::logic::basic::{self, Move};
use crate::logic::board::{Board, Candidate};
use crate::logic::bulk::PencilGrid;
use crate::logic::step::Grade;
use crate::logic::{HIGHEST_RATING, Technique};
use crate::ops::rate::{each_proper, later_steps};
use crate::puzzle::{CELLS, Outcome, Puzzle};
use crate::solver::Backend;

/// Each blank's index from 0 in reading order, with the hardest technique since the one before.
pub type Trace = Vec<(u8, Technique)>;

pub fn trace(backend: Backend, puzzles: &[Puzzle]) -> Vec<Result<Trace, Outcome>> {
    each_proper(backend, puzzles, |puzzle, solution| {
        let mut tracer = Tracer { trace: Vec::with_capacity(CELLS - puzzle.clues()), needed: None };
        let is_solved = backend.enter(
            #[inline(always)]
            || {
                let mut board = Board::new(&PencilGrid::new(puzzle));
                basic::play(&mut board, |next| match next {
                    Move::Single(single) => tracer.note(single.grade, Some(single.candidate)),
                    Move::Other(step) => tracer.note(step.grade, step.place),
                });
                board.is_full()
            },
        );
        if !is_solved {
            let (steps, _) = later_steps(backend, (puzzle, solution), HIGHEST_RATING);
            steps.iter().for_each(|step| tracer.note(step.grade, step.place));
        }
        tracer.trace
    })
}

struct Tracer {
    trace: Trace,
    /// The hardest step since a cell was last filled.
    needed: Option<Grade>,
}

impl Tracer {
    #[inline(always)]
    fn note(&mut self, grade: Grade, placed: Option<Candidate>) {
        let hardest = self.needed.take().filter(|it| it.rating >= grade.rating).unwrap_or(grade);
        match placed {
            Some(placed) => self.trace.push((placed.cell() as u8, hardest.technique)),
            None => self.needed = Some(hardest),
        }
    }
}
