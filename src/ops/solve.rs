//! Solving and counting.

use super::{Column, ColumnType, Operation, Parts, Puzzles, Results, Schema};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Status;
use crate::puzzle::names::by_name;
use crate::solver::{Backend, Found, Goal, Marks};

/// Which solution to give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SolveMode {
    /// The only one, with proof that there is no other.
    #[default]
    Unique,
    /// The first that is found. Which that is may depend on the processor and the batch.
    Any,
    /// The least as an 81-digit number.
    Smallest,
}

by_name!(SolveMode);

impl SolveMode {
    pub(crate) const ALL: [Self; 3] = [Self::Unique, Self::Any, Self::Smallest];

    /// As the command spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Any => "any",
            Self::Smallest => "smallest",
        }
    }

    pub(crate) fn goal(self) -> Goal {
        match self {
            Self::Unique => Goal::UNIQUE,
            Self::Any => Goal::ANY,
            Self::Smallest => Goal::Smallest,
        }
    }
}

#[inline]
fn search(
    backend: Backend,
    goal: Goal,
    puzzles: Puzzles<'_>,
    mut keep: impl FnMut(usize, &Found),
) -> Results {
    let (mut status, mut guesses) =
        (vec![Status::Solved; puzzles.count()], vec![0; puzzles.count()]);
    let (each_status, each_guesses) = (&mut status[..], &mut guesses[..]);
    puzzles.solve_each(
        backend,
        goal,
        #[inline(always)]
        move |index, found| {
            (each_status[index], each_guesses[index]) =
                (Status::of_count(found.solutions), found.guesses);
            keep(index, found);
        },
    );
    Results { status, guesses, ..Results::default() }
}

impl Operation for SolveMode {
    fn schema(&self) -> Schema {
        Schema {
            columns: vec![("solution", ColumnType::Text)],
            can_fail: true,
            ..Schema::default()
        }
    }

    fn apply<'a>(&'a self, backend: Backend, puzzles: &'a [Puzzle]) -> Parts<'a> {
        self.results(backend, Puzzles::Grids(puzzles)).in_one_part()
    }

    fn apply_to_marks<'a>(&'a self, backend: Backend, marks: &'a [Marks]) -> Option<Parts<'a>> {
        Some(self.results(backend, Puzzles::Marks(marks)).in_one_part())
    }
}

impl SolveMode {
    pub(super) fn results(self, backend: Backend, puzzles: Puzzles<'_>) -> Results {
        let (count, mut solutions) = (puzzles.count(), Vec::with_capacity(puzzles.count()));
        let results = search(
            backend,
            self.goal(),
            puzzles,
            #[inline(always)]
            |index, found| {
                // Answers come roughly in order, so this keeps the places that they go to in cache.
                if index >= solutions.len() {
                    solutions.resize(count.min(index + 64), Puzzle::BLANK);
                }
                if found.solutions == 1 {
                    // In the pieces that the engine has just stored, since a load across two would stall.
                    let ([cells @ .., last], [digits @ .., digit]) =
                        (&mut solutions[index].0, &found.first);
                    (*cells, *last) = (*digits, *digit);
                }
            },
        );
        Results { columns: vec![Column::Grids(solutions)], ..results }
    }
}

pub struct Count {
    /// At least 1.
    pub limit: u64,
    /// Whether a puzzle with more solutions gets no count, rather than the limit.
    pub marks_excess: bool,
}

impl Operation for Count {
    fn schema(&self) -> Schema {
        Schema { columns: vec![("count", ColumnType::Integer)], ..Schema::default() }
    }

    fn apply<'a>(&'a self, backend: Backend, puzzles: &'a [Puzzle]) -> Parts<'a> {
        self.results(backend, Puzzles::Grids(puzzles)).in_one_part()
    }

    fn apply_to_marks<'a>(&'a self, backend: Backend, marks: &'a [Marks]) -> Option<Parts<'a>> {
        Some(self.results(backend, Puzzles::Marks(marks)).in_one_part())
    }
}

impl Count {
    fn results(&self, backend: Backend, puzzles: Puzzles<'_>) -> Results {
        let mut counts = vec![0; puzzles.count()];
        let goal = Goal::Count(self.limit + u64::from(self.marks_excess));
        let mut results =
            search(backend, goal, puzzles, |index, found| counts[index] = found.solutions);
        for (status, _) in
            results.status.iter_mut().zip(&counts).filter(|(_, it)| **it > self.limit)
        {
            *status = Status::TooMany;
        }
        let is_cut_short = |&&count: &&u64| count == self.limit && !self.marks_excess;
        let reached_limit = counts.iter().filter(is_cut_short).count() as u64;
        Results { columns: vec![Column::Numbers(counts)], reached_limit, ..results }
    }
}
