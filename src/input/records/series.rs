//! For rows that one thread finds in order. A solution may be a row of its own, next to its puzzle.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::record::Record;
use super::selection::Selection;
use crate::input::cells::{self, claim_of, was_solution};
use crate::input::clues::extends;
use crate::input::names;
use crate::input::request::Role;
use crate::input::rows::{Between, LineError, Place, Row, Sink};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Claim;
use crate::record::{Batch, Content, Text};

/// Bounds a batch when its entries are very short.
const MOST_ENTRIES: usize = 8192;

/// Where a file puts its solutions. With no pairs, only a title makes a grid one.
#[derive(Clone, Copy, Default)]
pub struct Sequence {
    pub pairs: usize,
    solution_comes_first: bool,
}

impl Sequence {
    /// Learns from a sample's grids, each with its title.
    pub fn of(boards: &[(Puzzle, Option<Title>)]) -> Self {
        let (mut after, mut before) = (0, 0);
        for [(first, own_title), (second, title)] in boards.array_windows() {
            let is_named = *title == Some(Title::Solution) && own_title != title;
            after += usize::from(
                !first.is_full() && second.is_full() && (is_named || extends(second, first)),
            );
            before += usize::from(first.is_full() && !second.is_full() && extends(first, second));
        }
        let puzzles = boards.iter().filter(|(grid, _)| !grid.is_full()).count();
        let is_regular = after.max(before) * 2 > puzzles;
        Self {
            pairs: if is_regular { after.max(before) } else { 0 },
            solution_comes_first: is_regular && before > after,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Title {
    Puzzle,
    Solution,
    Other,
}

impl Title {
    pub fn of(text: &[u8]) -> Self {
        match text {
            _ if names::mentions_answer(text) => Self::Solution,
            _ if names::mentions_puzzle(text) => Self::Puzzle,
            _ => Self::Other,
        }
    }
}

/// The last record, while a solution may still join it.
struct Open {
    entry: usize,
    grid: Option<Puzzle>,
}

/// Makes batches, whose lines count from 0 at the start of the file.
pub struct Series {
    selection: Arc<Selection>,
    cells: cells::Reader,
    sequence: Sequence,
    /// What goes between the text of a puzzle and that of its solution.
    joint: &'static [u8],
    /// About how much text makes a batch.
    pub size: usize,
    batch: Batch,
    text: Vec<u8>,
    ready: VecDeque<Batch>,
    /// It waits for the batches before it.
    pub failure: Option<LineError>,
    /// The words before the next row, and before the last. They are seldom looked at.
    title: Vec<u8>,
    last_title: Vec<u8>,
    open: Option<Open>,
    /// The line, text and claim of a solution that has no puzzle before it.
    early: Option<(u64, Vec<u8>, Claim)>,
}

impl Series {
    pub fn new(selection: Arc<Selection>, sequence: Sequence, joint: &'static [u8]) -> Self {
        let cells = selection.cells.clone();
        let (batch, text, ready, failure, title, last_title, open, early) = Default::default();
        Self {
            selection,
            cells,
            sequence,
            joint,
            size: 0,
            batch,
            text,
            ready,
            failure,
            title,
            last_title,
            open,
            early,
        }
    }

    pub fn has_batch(&self) -> bool {
        !self.ready.is_empty()
    }

    pub fn take_batch(&mut self) -> Result<Option<Batch>, LineError> {
        match self.ready.pop_front() {
            None => self.failure.take().map_or(Ok(None), Err),
            batch => Ok(batch),
        }
    }

    pub fn finish(&mut self, failure: Option<LineError>) {
        self.failure = self.failure.take().or(failure);
        self.report_early();
        self.close_batch();
    }

    fn close_batch(&mut self) {
        let text = std::mem::replace(&mut self.text, Vec::with_capacity(self.size + 4096));
        self.ready.push_back(Batch { text: Text::Owned(text), ..std::mem::take(&mut self.batch) });
        self.open = None;
    }

    fn store(&mut self, text: &[u8]) -> Range<usize> {
        let start = self.text.len();
        self.text.extend_from_slice(text);
        self.text.push(b'\n');
        start..start + text.len()
    }

    /// In an answer file, the copy of a puzzle that waits for its answer.
    fn echo(&self) -> Option<Puzzle> {
        self.open
            .as_ref()?
            .grid
            .filter(|_| self.selection.role == Role::Answers && self.sequence.pairs > 0)
    }

    fn take(&mut self, Place { line, text, .. }: Place<'_>, record: Record) {
        let (role, is_paired) = (self.selection.role, self.sequence.pairs > 0);
        let grid = record.grid(role).copied();
        let claim = || grid.map_or_else(|| claim_of(text), Claim::Grid);
        let is_named = grid.is_none_or(|grid| grid.is_full())
            && role != Role::Answers
            && Title::of(&self.title) == Title::Solution;
        let is_answer = || match (&grid, self.echo()) {
            (Some(grid), echo) => grid.is_full() || echo.is_some_and(|it| extends(grid, &it)),
            (None, Some(_)) => true,
            (None, None) => {
                is_named || was_solution(text) || matches!(claim(), Claim::Verdict { .. })
            }
        };
        if (is_paired || is_named) && is_answer() {
            if let Some(open) = self.open.take() {
                return self.join(open.entry, text, claim());
            } else if is_paired {
                self.report_early();
                self.early = Some((line, text.to_vec(), claim()));
                // Its title shows it to be in its place, and its puzzle to be missing.
                if !self.sequence.solution_comes_first && !self.title.is_empty() {
                    self.report_early();
                }
                return;
            }
        }
        // A saved game has a section such as `[State]` after its `[Puzzle]`.
        if let (Some(Open { grid: Some(puzzle), .. }), Some(grid)) = (&self.open, &grid)
            && self.title.starts_with(b"[")
            && role != Role::Answers
            && !grid.is_full()
            && extends(grid, puzzle)
            && Title::of(&self.last_title) == Title::Puzzle
            && Title::of(&self.title) != Title::Puzzle
        {
            return;
        }
        // Where solutions follow their puzzles, only the clues can show that one came first.
        let early = self.early.as_ref().and_then(|(.., claim)| claim.grid()).zip(grid.as_ref());
        if !self.sequence.solution_comes_first
            && !early.is_some_and(|(early, grid)| extends(early, grid))
        {
            self.report_early();
        }
        let entry = self.push(line, text, record);
        let is_open = !self.sequence.solution_comes_first && grid.is_none_or(|it| !it.is_full());
        self.open = (is_open && self.early.is_none()).then_some(Open { entry, grid });
        std::mem::swap(&mut self.title, &mut self.last_title);
        if let Some((_, text, claim)) = self.early.take() {
            self.join(entry, &text, claim);
        }
    }

    fn push(&mut self, line: u64, text: &[u8], record: Record) -> usize {
        if self.text.len() >= self.size || self.batch.entries.len() >= MOST_ENTRIES {
            self.close_batch();
        }
        let span = self.store(text);
        record.add_to(&mut self.batch, self.selection.role, line, span);
        self.batch.entries.len() - 1
    }

    /// Gives the last record its solution.
    fn join(&mut self, entry: usize, text: &[u8], claim: Claim) {
        let (span, start) = (&mut self.batch.entries[entry].span, self.text.len());
        self.text.extend_from_within(span.start as usize..span.end as usize);
        self.text.extend([self.joint, text, b"\n"].concat());
        *span = start as u32..self.text.len() as u32 - 1;
        if let Some(own) = self.batch.claims.last_mut() {
            *own = claim;
        }
    }

    fn report_early(&mut self) {
        if let Some((line, text, claim)) = self.early.take() {
            let cause = "found a solution with no puzzle beside it";
            self.push(line, &text, Record::new(Err(cause.into()), claim));
        }
    }
}

impl Sink for Series {
    fn row(&mut self, place: Place<'_>, row: &dyn Row) {
        match self.selection.read(place.text, row, &mut self.cells) {
            Ok(record) => self.take(place, record),
            Err(cause) => drop(self.failure.get_or_insert(LineError::at(place.line, cause))),
        }
        self.title.clear();
    }

    fn between(&mut self, place: Place<'_>, kind: Between) {
        place.text.clone_into(&mut self.title);
        if kind != Between::Title {
            return;
        }
        // Words after the copy of a puzzle are its answer, unless a grid follows them.
        if let (Some(_), Some(own)) = (self.echo(), self.batch.claims.last_mut()) {
            let claim = claim_of(place.text);
            if own.grid().is_some() || claim.is_legible() {
                *own = claim;
            }
            return;
        }
        // This bounds a batch in which no records come, but leaves room for a solution to join the last.
        if self.text.len() > self.size + (1 << 20) || self.batch.entries.len() > 2 * MOST_ENTRIES {
            self.close_batch();
        }
        let span = self.store(place.text);
        self.batch.push(place.line, span, Content::Note);
    }

    fn outside(&mut self, line: u64, name: &[u8], value: &dyn Row) {
        if let Err(cause) = self.selection.check_outside(name, value, &mut self.cells) {
            self.failure.get_or_insert(LineError::at(line, cause));
        }
    }
}
