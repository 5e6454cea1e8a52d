//! For rows that one thread finds in order. A solution may be a row of its own, next to its puzzle.

use std::collections::VecDeque;
use std::sync::Arc;

use super::accounting::Record;
use super::collector::Collector;
use super::plan::Plan;
use crate::input::cells::{claim_of, was_solution};
use crate::input::names;
use crate::input::pairing::{Order, extends};
use crate::input::request::Role;
use crate::input::rows::{Between, Framing, LineError, Place, Row, Sink};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Claim;
use crate::record::{Batch, Text};

/// Bounds a batch when its entries are very short.
const MOST_ENTRIES: usize = 8192;

/// The last record, while a solution may still join it.
struct Open {
    entry: usize,
    grid: Option<Puzzle>,
    /// Whether it is the `[Puzzle]` section of a saved game.
    is_section: bool,
}

/// Makes batches, whose lines count from 0 at the start of the file.
pub struct Series {
    pub collector: Collector,
    order: Order,
    /// About how much text makes a batch.
    pub size: usize,
    text: Vec<u8>,
    pub ready: VecDeque<Result<Batch, LineError>>,
    /// The words before the next row. They are seldom looked at.
    title: Vec<u8>,
    open: Option<Open>,
    /// The line, text and claim of a solution that has no puzzle before it.
    early: Option<(u64, Vec<u8>, Claim)>,
}

impl Series {
    pub fn new(plan: Arc<Plan>) -> Self {
        let (size, text, ready, title, open, early) = Default::default();
        let (order, collector) = (plan.order, Collector::new(plan));
        Self { collector, order, size, text, ready, title, open, early }
    }

    pub fn finish(&mut self, failure: Option<LineError>) {
        self.report_early();
        self.close_batch();
        self.ready.extend(self.collector.failure.take().or(failure).map(Err));
    }

    fn close_batch(&mut self) {
        let text =
            Text::Owned(std::mem::replace(&mut self.text, Vec::with_capacity(self.size + 4096)));
        self.ready.push_back(Ok(Batch { text, ..std::mem::take(&mut self.collector.batch) }));
        self.open = None;
    }

    /// Copies some text into the batch, or into a new one if that is over its size by `slack`.
    fn store<'a>(&mut self, place: Place<'a>, slack: usize) -> Place<'a> {
        let entries = self.collector.batch.entries.len();
        if self.text.len() >= self.size + slack || entries >= MOST_ENTRIES + slack / 128 {
            self.close_batch();
        }
        let start = self.text.len();
        self.text.extend_from_slice(place.text);
        self.text.push(b'\n');
        Place { start, ..place }
    }

    /// In an answer file, the copy of a puzzle that waits for its answer.
    fn echo(&self) -> Option<Puzzle> {
        let has_echoes = self.collector.role == Role::Answers && self.order != Order::Unpaired;
        self.open.as_ref()?.grid.filter(|_| has_echoes)
    }

    /// Whether a row is the answer to a puzzle beside it. It has a `grid` unless it is damaged.
    fn is_answer(&self, grid: Option<Puzzle>, text: &[u8]) -> bool {
        let is_named =
            || self.collector.role != Role::Answers && names::mentions_answer(&self.title);
        match (grid, self.echo()) {
            (Some(grid), echo) if !grid.is_full() => echo.is_some_and(|it| extends(&grid, &it)),
            _ if self.order == Order::Unpaired => self.open.is_some() && is_named(),
            (None, None) => {
                is_named() || was_solution(text) || matches!(claim_of(text), Claim::Verdict { .. })
            }
            _ => true,
        }
    }

    fn take_answer(&mut self, Place { line, text, .. }: Place<'_>, claim: Claim) {
        if let Some(open) = self.open.take() {
            return self.join(open.entry, text, claim);
        }
        self.report_early();
        self.early = Some((line, text.to_vec(), claim));
        // Its title shows it to be in its place, and its puzzle to be missing.
        if self.order == Order::PuzzleFirst && !self.title.is_empty() {
            self.report_early();
        }
    }

    fn take_puzzle(&mut self, place: Place<'_>, record: Record, grid: Option<Puzzle>) {
        let section = self.title.starts_with(b"[").then(|| names::mentions_puzzle(&self.title));
        let before = self.open.as_ref().filter(|it| it.is_section).and_then(|it| it.grid);
        // A saved game has a section such as `[State]` after its puzzle.
        if section == Some(false) && grid.zip(before).is_some_and(|(grid, it)| extends(&grid, &it))
        {
            return;
        }
        // Where solutions follow their puzzles, only the clues can show that one came first.
        let early = self.early.as_ref().and_then(|(.., claim)| claim.grid()).zip(grid.as_ref());
        let comes_second = self.order == Order::SolutionFirst;
        if !comes_second && !early.is_some_and(|(early, grid)| extends(early, grid)) {
            self.report_early();
        }
        let entry = self.push(place, record);
        self.open = None;
        if let Some((_, text, claim)) = self.early.take() {
            self.join(entry, &text, claim);
        } else if !comes_second && grid.is_none_or(|it| !it.is_full()) {
            self.open = Some(Open { entry, grid, is_section: section == Some(true) });
        }
    }

    fn push(&mut self, place: Place<'_>, record: Record) -> usize {
        let place = self.store(place, 0);
        self.collector.push(place, record);
        self.collector.batch.entries.len() - 1
    }

    /// Gives the last record its solution.
    fn join(&mut self, entry: usize, text: &[u8], claim: Claim) {
        let joint: &[u8] = match self.collector.reader.plan.table.framing {
            Framing::Grids => b"\n\n",
            Framing::Document => b",\n",
            _ => b"\n",
        };
        let (span, start) = (&mut self.collector.batch.entries[entry].span, self.text.len());
        self.text.extend_from_within(span.start as usize..span.end as usize);
        self.text.extend([joint, text, b"\n"].concat());
        *span = start as u32..self.text.len() as u32 - 1;
        if let Some(own) = self.collector.batch.claims.last_mut() {
            *own = claim;
        }
    }

    fn report_early(&mut self) {
        if let Some((line, text, claim)) = self.early.take() {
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
        if self.is_answer(grid, place.text) {
            self.take_answer(place, grid.map_or_else(|| claim_of(place.text), Claim::Grid));
        } else {
            self.take_puzzle(place, record, grid);
        }
        self.title.clear();
    }

    fn between(&mut self, place: Place<'_>, kind: Between) {
        place.text.clone_into(&mut self.title);
        if kind != Between::Title {
            return;
        }
        // Words after the copy of a puzzle are its answer, unless a grid follows them.
        if let (Some(_), Some(own)) = (self.echo(), self.collector.batch.claims.last_mut()) {
            let claim = claim_of(place.text);
            if own.grid().is_some() || claim.is_legible() {
                *own = claim;
            }
            return;
        }
        // The slack leaves room for a solution to join the last record.
        let place = self.store(place, 1 << 20);
        self.collector.between(place, kind);
    }

    fn outside(&mut self, line: u64, key: &[u8], value: &dyn Row) {
        if self.collector.role == Role::Answers {
            self.store(Place::default(), 1 << 20);
        }
        self.collector.outside(line, key, value);
    }
}
