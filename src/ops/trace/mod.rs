//! The order in which cells are filled, for a model to learn from: by logic, or by a plain search.

mod search;

use super::workload::Workload;
use super::{Column, ColumnType, Operation, Parts, Results, Schema, explain};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Status;
use crate::solver::Backend;
pub use search::{Event, NoTrace, searches};

/// No further search joins a part that has this many events.
const ENOUGH_EVENTS: usize = 1 << 18;

/// The blanks in the order in which `explain` fills them.
pub struct LogicTrace;

impl Operation for LogicTrace {
    fn schema(&self) -> Schema {
        let columns = vec![("cells", ColumnType::Integers), ("techniques", ColumnType::Words)];
        Schema { columns, can_fail: true, workload: Workload::SEARCHING, ..Schema::default() }
    }

    fn apply<'a>(&'a self, backend: Backend, puzzles: &'a [Puzzle]) -> Parts<'a> {
        let traces = explain::trace(backend, puzzles);
        let lists = traces.iter().map(|trace| {
            trace.iter().flatten().map(|&(cell, technique)| (cell, technique.name())).unzip()
        });
        let (cells, techniques) = lists.unzip();
        let columns = vec![Column::NumberLists(cells), Column::WordLists(techniques)];
        Results::of_proper(&traces, columns).in_one_part()
    }
}

/// The events of a plain search.
pub struct SearchTrace {
    pub most_events: usize,
}

impl Operation for SearchTrace {
    fn schema(&self) -> Schema {
        Schema {
            columns: vec![("events", ColumnType::Integers)],
            can_fail: true,
            has_long_rows: true,
            workload: Workload::SEARCHING,
            ..Schema::default()
        }
    }

    fn apply<'a>(&'a self, backend: Backend, puzzles: &'a [Puzzle]) -> Parts<'a> {
        let mut searches = searches(backend, puzzles, self.most_events);
        Box::new(std::iter::from_fn(move || {
            let (mut status, mut traces, mut events) = (Vec::new(), Vec::new(), 0);
            while events < ENOUGH_EVENTS
                && let Some(search) = searches.next()
            {
                status.push(match search {
                    Ok(_) => Status::Solved,
                    Err(NoTrace::Unsolvable) => Status::Unsolvable,
                    Err(NoTrace::TooLong) => Status::TooLong,
                });
                let trace = search.unwrap_or_default();
                events += trace.len();
                traces.push(trace);
            }
            let columns = vec![Column::Events(traces)];
            (!status.is_empty()).then(|| Results { status, columns, ..Results::default() })
        }))
    }
}
