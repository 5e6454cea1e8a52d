//! For rows that one thread finds in order. A solution may be a row of its own, next to its puzzle.

use std::collections::VecDeque;
use std::sync::Arc;

use super::collector::Collector;
use super::plan::Plan;
use super::reader::Record;
use crate::input::cells::claim_of;
use crate::input::pairing::{Neighbours, Placement};
use crate::input::request::Role;
use crate::input::rows::{Between, Framing, LineError, Place, Row, Sink};
use crate::puzzle::claim::Claim;
use crate::record::{Batch, Text};

/// Bounds a batch when its entries are very short.
const MOST_ENTRIES: usize = 8192;

/// Makes batches, whose lines count from 0 at the start of the file.
pub struct Series {
    pub collector: Collector,
    neighbours: Neighbours,
    /// About how much text makes a batch.
    pub size: usize,
    text: Vec<u8>,
    pub ready: VecDeque<Result<Batch, LineError>>,
    /// The entry of the last record.
    last: usize,
    /// The line, text and claim of a solution that has no puzzle before it.
    waiting: Option<(u64, Vec<u8>, Claim)>,
}

impl Series {
    pub fn new(plan: Arc<Plan>) -> Self {
        let (size, text, ready, last, waiting) = Default::default();
        let neighbours = Neighbours::new(plan.order, plan.request.role == Role::Answers);
        Self { collector: Collector::new(plan), neighbours, size, text, ready, last, waiting }
    }

    pub fn finish(&mut self, failure: Option<LineError>) {
        self.report_waiting();
        self.close_batch();
        self.ready.extend(self.collector.failure.take().or(failure).map(Err));
    }

    fn close_batch(&mut self) {
        let text =
            Text::Owned(std::mem::replace(&mut self.text, Vec::with_capacity(self.size + 4096)));
        self.ready.push_back(Ok(Batch { text, ..std::mem::take(&mut self.collector.batch) }));
    }

    fn store<'a>(&mut self, place: Place<'a>) -> Place<'a> {
        let start = self.text.len();
        self.text.extend_from_slice(place.text);
        self.text.push(b'\n');
        Place { start, ..place }
    }

    /// Bounds a batch in which no records come, but leaves room for a solution to join the last.
    fn make_room_for_note(&mut self) {
        let entries = self.collector.batch.entries.len();
        if self.text.len() > self.size + (1 << 20) || entries > 2 * MOST_ENTRIES {
            self.close_batch();
            self.neighbours.unanswered = None;
        }
    }

    fn push(&mut self, place: Place<'_>, record: Record) {
        if self.text.len() >= self.size || self.collector.batch.entries.len() >= MOST_ENTRIES {
            self.close_batch();
        }
        let place = self.store(place);
        self.last = self.collector.batch.entries.len();
        self.collector.push(place, record);
    }

    /// Gives the last record its solution.
    fn join(&mut self, text: &[u8], claim: Claim) {
        let joint: &[u8] = match self.collector.reader.plan.table.framing {
            Framing::Grids => b"\n\n",
            Framing::Document => b",\n",
            _ => b"\n",
        };
        let (span, start) = (&mut self.collector.batch.entries[self.last].span, self.text.len());
        self.text.extend_from_within(span.start as usize..span.end as usize);
        self.text.extend([joint, text, b"\n"].concat());
        *span = start as u32..self.text.len() as u32 - 1;
        if let Some(own) = self.collector.batch.claims.last_mut() {
            *own = claim;
        }
    }

    fn report_waiting(&mut self) {
        if let Some((line, text, claim)) = self.waiting.take() {
            let cause = "found a solution with no puzzle beside it";
            self.push(Place::on(line, &text), Record::new(Err(cause.into()), claim));
        }
    }
}

impl Sink for Series {
    fn row(&mut self, place: Place<'_>, row: &dyn Row) {
        let record = self.collector.reader.read(place.text, row);
        let Some(record) = self.collector.unless_failed(place.line, record) else { return };
        let grid = record.grid(self.collector.role).copied();
        let claim = || grid.map_or_else(|| claim_of(place.text), Claim::Grid);
        match self.neighbours.place(grid, place.text) {
            Placement::State => {}
            Placement::Answer => self.join(place.text, claim()),
            Placement::Waiting => {
                self.report_waiting();
                self.waiting = Some((place.line, place.text.to_vec(), claim()));
            }
            Placement::Record { takes_waiting } => {
                if !takes_waiting {
                    self.report_waiting();
                }
                self.push(place, record);
                if let Some((_, text, claim)) = self.waiting.take() {
                    self.join(&text, claim);
                }
            }
        }
    }

    fn between(&mut self, place: Place<'_>, kind: Between) {
        self.neighbours.take_title(place.text);
        if kind != Between::Title {
            return;
        }
        // Words after the copy of a puzzle are its answer, unless a grid follows them.
        if let (Some(_), Some(own)) =
            (self.neighbours.echo(), self.collector.batch.claims.last_mut())
        {
            let claim = claim_of(place.text);
            if own.grid().is_some() || claim.is_legible() {
                *own = claim;
            }
            return;
        }
        self.make_room_for_note();
        let place = self.store(place);
        self.collector.between(place, kind);
    }

    fn outside(&mut self, line: u64, key: &[u8], value: &dyn Row) {
        self.make_room_for_note();
        self.collector.outside(line, key, value);
    }
}
