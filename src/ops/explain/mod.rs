//! The steps by which a person would solve a puzzle.

mod explanation;
mod trace;

use super::rate::{NO_LIMIT, each_proper, later_steps};
use super::workload::Workload;
use super::{Column, ColumnType, Operation, Parts, Results, Schema};
use crate::logic::board::Board;
use crate::logic::bulk::PencilGrid;
use crate::logic::{basic, name_pattern};
use crate::puzzle::{Digits, Outcome, Puzzle};
use crate::solver::Backend;
pub use explanation::{Explanation, Node, Step, Unit, row_and_column};
pub use trace::trace;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Explain {
    /// The steps end before the first that is rated higher, or after this many.
    pub se_limit: u8,
    pub most_steps: usize,
}

impl Default for Explain {
    fn default() -> Self {
        Self { se_limit: NO_LIMIT, most_steps: usize::MAX }
    }
}

impl Explain {
    pub fn each(self, backend: Backend, puzzles: &[Puzzle]) -> Vec<Result<Explanation, Outcome>> {
        each_proper(backend, puzzles, |puzzle, solution| self.one(backend, puzzle, solution))
    }

    fn one(self, backend: Backend, puzzle: &Puzzle, solution: &Digits) -> Explanation {
        let (mut board, mut steps) = (Board::new(&PencilGrid::new(puzzle)), Vec::new());
        basic::play(&mut board, |next| steps.push(next.step()));
        let mut is_solved = board.is_full();
        if !is_solved {
            let later;
            (later, is_solved) = later_steps(backend, (puzzle, solution), self.se_limit);
            steps.extend(later);
        }
        let highest = steps.iter().map(|step| step.grade.rating).max().unwrap_or(0);
        steps.iter_mut().for_each(name_pattern);
        let shown = steps.iter().take_while(|step| step.grade.rating <= self.se_limit);
        Explanation {
            se: Some(highest).filter(|&highest| is_solved && highest <= self.se_limit),
            steps: shown.take(self.most_steps).map(Step::new).collect(),
        }
    }
}

impl Operation for Explain {
    fn schema(&self) -> Schema {
        Schema {
            columns: vec![("se", ColumnType::Tenths), ("steps", ColumnType::Steps)],
            can_fail: true,
            has_long_rows: true,
            workload: Workload::EXPLAINING,
            ..Schema::default()
        }
    }

    /// One puzzle's steps can take megabytes.
    fn apply<'a>(&'a self, backend: Backend, puzzles: &'a [Puzzle]) -> Parts<'a> {
        Box::new(puzzles.chunks(1).map(move |puzzle| self.results(backend, puzzle)))
    }
}

impl Explain {
    fn results(self, backend: Backend, puzzles: &[Puzzle]) -> Results {
        let results = self.each(backend, puzzles);
        let unrated = results.iter().flatten().filter(|it| it.se.is_none()).count() as u64;
        let status = Results::of_proper(&results, Vec::new());
        let parts = results
            .into_iter()
            .map(|it| it.map_or_else(|_| (None, Vec::new()), |it| (it.se, it.steps)));
        let (ratings, steps) = parts.unzip();
        Results { columns: vec![Column::Tenths(ratings), Column::Steps(steps)], unrated, ..status }
    }
}
