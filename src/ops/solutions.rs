//! Lists every solution.

use super::{Column, Operation, Puzzles, Results, Schema};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Status;
use crate::solver::{Backend, Found, Goal};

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
            names: vec!["solution"],
            can_fail: true,
            is_listing: true,
            takes_marks: true,
            has_long_rows: true,
            most_together: Some(200),
            ..Schema::default()
        }
    }

    /// Counting first tells how many puzzles fit, and spares listing those that have too many.
    fn apply(&self, backend: Backend, puzzles: Puzzles<'_>) -> Results {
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
