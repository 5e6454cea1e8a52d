//! For layouts whose records span lines: one thread finds them in order, and pairs each solution
//! with its puzzle.

use std::collections::VecDeque;

use crate::input::cells::{Spelling, claim_of, was_solution};
use crate::input::clues::extends;
use crate::input::names;
use crate::input::plan::{LineError, Piece, Reader, Record};
use crate::input::request::Role;
use crate::input::source::Bytes;
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Claim;
use crate::record::{Aside, Batch, Content, Text};

/// Bounds a batch when its entries are very short.
const MOST_ENTRIES: usize = 8192;

/// Where a file puts its puzzles' solutions.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Pairing {
    /// Not known yet, so every board is a record.
    #[default]
    Unknown,
    /// Only where a title says so.
    ByTitle,
    After,
    Before,
}

/// What a sample shows of the order in which puzzles, solutions and words come.
#[derive(Clone, Copy, Default)]
pub struct Sequence {
    pub pairing: Pairing,
    pub pairs: usize,
    /// Whether text between boards stands in place of an answer, as none has a title.
    pub text_is_answer: bool,
}

impl Sequence {
    /// Learns from a sample that was read with nothing paired.
    pub fn of(batches: &[Batch], role: Role) -> Self {
        let (mut boards, mut title, mut titled) = (Vec::new(), None, 0);
        for batch in batches {
            let mut claims = batch.claims.iter();
            for (entry, place) in batch.indexed() {
                if !entry.is_record() {
                    title = Some(Title::of(batch.text_of(entry)));
                    continue;
                }
                let answer = claims.next().and_then(Claim::grid).filter(|_| role == Role::Answers);
                titled += usize::from(title.is_some());
                // A solution with a label in its line is not read as a puzzle.
                let solution =
                    || claim_of(batch.text_of(entry)).grid().copied().filter(Puzzle::is_full);
                let grid = answer.or(place.and_then(|at| batch.puzzles.get(at))).copied();
                boards.push((grid.or_else(solution), title.take()));
            }
        }
        let records = boards.len();
        boards.retain(|(grid, _)| grid.is_some());
        let (mut after, mut before) = (0, 0);
        for [(first, own_title), (second, title)] in boards.array_windows() {
            let Some((first, second)) = first.as_ref().zip(second.as_ref()) else { continue };
            let is_named = *title == Some(Title::Solution) && own_title != title;
            after += usize::from(
                !first.is_full() && second.is_full() && (is_named || extends(second, first)),
            );
            before += usize::from(first.is_full() && !second.is_full() && extends(first, second));
        }
        let unsolved =
            boards.iter().filter(|(grid, _)| grid.is_some_and(|it| !it.is_full())).count();
        let (pairing, pairs) = match after.max(before) {
            pairs if pairs * 2 <= unsolved => (Pairing::ByTitle, 0),
            pairs if pairs == after => (Pairing::After, pairs),
            pairs => (Pairing::Before, pairs),
        };
        Self { pairing, pairs, text_is_answer: role == Role::Answers && titled * 2 < records }
    }

    pub fn describe(self) -> Option<String> {
        (self.pairs > 0).then(|| "the grids beside the puzzles".into())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Title {
    Puzzle,
    Solution,
    Other,
}

impl Title {
    fn of(text: &[u8]) -> Self {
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
    title: Option<Title>,
}

/// Makes batches of what a scanner finds. Lines count from 0 at the start of the file.
#[derive(Default)]
pub struct Gatherer {
    pub role: Role,
    sequence: Sequence,
    /// What goes between the text of a puzzle and that of its solution.
    joint: &'static [u8],
    size: usize,
    batch: Batch,
    text: Vec<u8>,
    ready: VecDeque<Batch>,
    title: Option<Title>,
    open: Option<Open>,
    /// The line, text and claim of a solution that comes before its puzzle.
    early: Option<(u64, Vec<u8>, Claim)>,
    /// The line, text and record of that puzzle, until it shows whether a solution follows it too.
    held: Option<(u64, Vec<u8>, Record)>,
    /// The line after the last one of text that was taken for an answer.
    prose_end: Option<u64>,
}

impl Gatherer {
    pub fn new(role: Role, sequence: Sequence, joint: &'static [u8]) -> Self {
        Self { role, sequence, joint, ..Self::default() }
    }

    fn store(&mut self, text: &[u8]) -> std::ops::Range<usize> {
        let start = self.text.len();
        self.text.extend_from_slice(text);
        self.text.push(b'\n');
        start..start + text.len()
    }

    fn close_batch(&mut self) {
        let text =
            Text::Owned(std::mem::replace(&mut self.text, Vec::with_capacity(self.size + 4096)));
        self.ready.push_back(Batch { text, ..std::mem::take(&mut self.batch) });
        self.open = None;
    }

    /// Takes note of what the next board is called.
    pub fn label(&mut self, text: &[u8]) {
        self.title = Some(Title::of(text));
    }

    /// Bounds a batch in which no records come, but leaves room for a solution to join the last.
    fn close_long_batch(&mut self) {
        let count = self.batch.entries.len() + self.batch.asides.len();
        if self.text.len() > self.size + (1 << 20) || count > 2 * MOST_ENTRIES {
            self.close_batch();
        }
    }

    pub fn aside(&mut self, aside: Aside, line: u64) {
        self.close_long_batch();
        self.batch.asides.push((aside, line));
    }

    /// Reports a puzzle in a comment.
    pub fn commented(&mut self, line: u64, text: &[u8], spelling: Spelling) {
        if self.role != Role::Answers && spelling.look(text).is_unsolved() {
            self.aside(Aside::CommentedPuzzle, line);
        }
    }

    /// A line that is no record, and may name the next.
    pub fn title(&mut self, line: u64, text: &[u8]) {
        self.close_long_batch();
        self.label(text);
        let span = self.store(text);
        self.batch.push(line, span, Content::Note);
    }

    /// A title, or whatever else stands between boards.
    pub fn words(&mut self, line: u64, text: &[u8]) {
        if !self.sequence.text_is_answer {
            self.title(line, text);
        } else if self.prose_end.replace(line + 1) != Some(line) {
            self.record(line, text, Record::answer(claim_of(text)));
        }
    }

    pub fn record(&mut self, line: u64, text: &[u8], mut record: Record) {
        // They hold even if the record turns out to be another's solution.
        if let Some(extras) = &mut record.extras {
            self.batch.asides.extend(extras.asides.drain(..).map(|aside| (aside, line)));
        }
        let (grid, title, pairing) =
            (record.grid(self.role).copied(), self.title.take(), self.sequence.pairing);
        if self.held.is_some() {
            self.release_held(grid.as_ref());
        }
        let claim = || grid.map_or_else(|| claim_of(text), Claim::Grid);
        let is_paired = matches!(pairing, Pairing::After | Pairing::Before);
        let is_named = title == Some(Title::Solution)
            && pairing != Pairing::Unknown
            && self.role != Role::Answers;
        // After a copy of its puzzle, any text or unfinished grid is the answer.
        let echo =
            self.open.as_ref().and_then(|open| open.grid).filter(|_| self.role == Role::Answers);
        let is_answer = || match &grid {
            Some(grid) => grid.is_full() || echo.is_some_and(|puzzle| extends(grid, &puzzle)),
            None if echo.is_some() => true,
            None => is_named || was_solution(text) || matches!(claim(), Claim::Verdict { .. }),
        };
        if (is_paired || is_named) && is_answer() {
            if let Some(open) = self.open.take() {
                return self.join(open.entry, text, claim());
            } else if is_paired {
                self.report_early();
                return self.early = Some((line, text.to_vec(), claim()));
            }
        }
        // Such as a saved game's state, after its puzzle.
        if let (Some(Open { grid: Some(puzzle), title: Some(Title::Puzzle), .. }), Some(grid)) =
            (&self.open, &grid)
            && title.is_some_and(|title| title != Title::Puzzle)
            && pairing != Pairing::Unknown
            && self.role != Role::Answers
            && !grid.is_full()
            && extends(grid, puzzle)
        {
            return self.batch.asides.push((Aside::SecondPuzzle, line));
        }
        // Where solutions follow their puzzles, only the clues can show that one came first.
        let early = self.early.as_ref().and_then(|(.., claim)| claim.grid()).zip(grid.as_ref());
        if pairing != Pairing::Before {
            if early.is_some_and(|(early, grid)| extends(early, grid)) {
                return self.held = Some((line, text.to_vec(), record));
            }
            self.report_early();
        }
        self.begin(line, text, record, title);
    }

    /// Adds a record, with the solution before it or else open to one after it.
    #[inline]
    fn begin(&mut self, line: u64, text: &[u8], record: Record, title: Option<Title>) {
        let grid = record.grid(self.role).copied();
        let entry = self.push(line, text, record);
        self.open = None;
        if let Some((_, text, claim)) = self.early.take() {
            self.join(entry, &text, claim);
        } else if self.sequence.pairing != Pairing::Before && grid.is_none_or(|it| !it.is_full()) {
            self.open = Some(Open { entry, grid, title });
        }
    }

    /// If the `next` grid solves the held puzzle, the solution before it was another record's.
    #[cold]
    fn release_held(&mut self, next: Option<&Puzzle>) {
        let Some((line, text, record)) = self.held.take() else { return };
        let pair = next.zip(record.grid(self.role));
        if pair.is_some_and(|(next, puzzle)| next.is_full() && extends(next, puzzle)) {
            self.report_early();
        }
        self.begin(line, &text, record, None);
    }

    fn push(&mut self, line: u64, text: &[u8], record: Record) -> usize {
        if self.text.len() >= self.size || self.batch.entries.len() >= MOST_ENTRIES {
            self.close_batch();
        }
        let span = self.store(text);
        record.add_to(&mut self.batch, self.role, line, span);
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
            self.push(line, &text, Record::new(Err(NO_PUZZLE.into()), claim));
        }
    }
}

const NO_PUZZLE: &str = "found a solution with no puzzle beside it";

pub trait Scanner: Send + 'static {
    /// Reads a little more of the input. Returns `false` at its end.
    fn step(&mut self, bytes: &mut Bytes, out: &mut Gatherer) -> Result<bool, LineError>;
}

pub struct SequentialReader<S> {
    scanner: Option<S>,
    bytes: Bytes,
    out: Gatherer,
    /// It waits for the records before it.
    failure: Option<LineError>,
}

impl<S: Scanner> SequentialReader<S> {
    pub fn boxed(scanner: S, bytes: Bytes, out: Gatherer) -> Box<dyn Reader> {
        Box::new(Self { scanner: Some(scanner), bytes, out, failure: None })
    }
}

impl<S: Scanner> Reader for SequentialReader<S> {
    fn next(&mut self, size: usize) -> Result<Option<Piece>, LineError> {
        self.out.size = size;
        while let Some(scanner) = self.scanner.as_mut().filter(|_| self.out.ready.is_empty()) {
            match scanner.step(&mut self.bytes, &mut self.out) {
                Ok(true) => continue,
                end => (self.scanner, self.failure) = (None, end.err()),
            }
            self.out.release_held(None);
            self.out.report_early();
            self.out.close_batch();
        }
        match self.out.ready.pop_front() {
            Some(batch) => Ok(Some(Box::new(|| Ok(batch)))),
            None => self.failure.take().map_or(Ok(None), Err),
        }
    }

    fn position(&self) -> u64 {
        self.bytes.position()
    }
}
