//! Lists every solution.

use super::workload::Workload;
use super::{Column, ColumnType, Operation, Parts, Puzzles, Results, Schema};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Status;
use crate::solver::{Backend, Found, Goal, Marks};

/// Puzzles that are counted together.
const GROUP: usize = 256;

/// No further puzzle is listed together with this many solutions.
const ENOUGH_ROWS: u64 = 64 << 10;

pub struct Solutions {
    /// A puzzle with more than this gets none.
    pub limit: u64,
}

impl Solutions {
    /// A puzzle's solutions are sorted in memory.
    pub const HIGHEST_LIMIT: u64 = 10_000_000;
}

impl Operation for Solutions {
    fn schema(&self) -> Schema {
        Schema {
            columns: vec![("solution", ColumnType::Text)],
            can_fail: true,
            is_listing: true,
            has_long_rows: true,
            workload: Workload::SEARCHING,
            ..Schema::default()
        }
    }

    fn apply<'a>(&'a self, backend: Backend, puzzles: &'a [Puzzle]) -> Parts<'a> {
        self.parts(backend, Puzzles::Grids(puzzles))
    }

    fn apply_to_marks<'a>(&'a self, backend: Backend, marks: &'a [Marks]) -> Option<Parts<'a>> {
        Some(self.parts(backend, Puzzles::Marks(marks)))
    }
}

impl Solutions {
    pub fn parts<'a>(&'a self, backend: Backend, mut puzzles: Puzzles<'a>) -> Parts<'a> {
        Box::new(std::iter::from_fn(move || {
            let part = (puzzles.count() > 0).then(|| self.first_part(backend, puzzles))?;
            puzzles = puzzles.slice(part.status.len()..puzzles.count());
            Some(part)
        }))
    }

    /// Counting first tells how many puzzles fit, and spares listing those that have too many.
    fn first_part(&self, backend: Backend, puzzles: Puzzles<'_>) -> Results {
        let fitting = (ENOUGH_ROWS / self.limit.max(1)).clamp(32, GROUP as u64) as usize;
        let puzzles = puzzles.slice(0..puzzles.count().min(fitting));
        let mut counted = vec![Found::NOTHING; puzzles.count()];
        let goal = Goal::Count(self.limit.saturating_add(1));
        puzzles.solve_each(backend, goal, |index, found| counted[index] = *found);

        let (mut results, mut rows) = (Results::default(), Vec::new());
        let (mut ambiguous, mut next_rows) = (Vec::new(), Vec::new());
        for (index, found) in counted.iter().enumerate() {
            let (status, count) = match found.solutions {
                0 => (Status::Unsolvable, 0),
                count if count > self.limit => (Status::TooMany, 0),
                count => (Status::Solved, count as usize),
            };
            if count > 1 {
                ambiguous.push(index);
                next_rows.push(rows.len());
            }
            rows.resize(
                rows.len() + count.max(1),
                if count == 1 { Puzzle(found.first) } else { Puzzle::BLANK },
            );
            results.status.push(status);
            results.ends.push(rows.len());
            if rows.len() as u64 >= ENOUGH_ROWS {
                break;
            }
        }
        puzzles.list_some(backend, &ambiguous, |index, solution| {
            rows[next_rows[index]].0 = *solution;
            next_rows[index] += 1;
        });
        for index in ambiguous {
            rows[results.rows_of(index)].sort_unstable_by_key(|grid| grid.0);
        }
        Results { columns: vec![Column::Grids(rows)], ..results }
    }
}
