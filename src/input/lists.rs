//! Finds the records in nested lists and JSON documents, of any size and over any number of lines.

use anyhow::anyhow;

use super::bytes::Bytes;
use super::cells::{Look, has_puzzle_remains};
use super::columns::mentions_puzzle;
use super::json::{
    boards_of, holds_puzzle, holds_solutions, is_collection, is_keyed_by_puzzles, is_map_of_boards,
    opening, syntax_fault,
};
use super::lines::{RECORD_LIMIT, RECORD_VIEW, count_line_ends, line_end, too_long};
use super::record::LineError;
use super::text::{is_comment, is_empty_row, trim};
use super::value::{self, Stop, Value};
use crate::puzzle::Puzzle;
use crate::puzzle::check::keeps_clues;

const MAX_NESTING: usize = 32;

/// How many boards at the start of two collections are compared, in case some are damaged.
const LEADING: usize = 4;

/// What the scanner came upon.
pub enum Item<'v, 'a> {
    Record(&'v Value<'a>),
    /// Text outside any list that is a record all the same, or what is left of one.
    LooseRecord,
    Note,
}

/// Gets each item's line and text.
pub type Sink<'s> = dyn FnMut(u64, &[u8], Item<'_, '_>) + 's;

/// A list or object whose members are read one at a time.
#[derive(Clone, Copy)]
struct Container {
    closing: u8,
    line: u64,
    /// Whether it holds something other than puzzles, such as their solutions.
    ignored: bool,
    /// Whether every member is a record, however damaged.
    is_map_of_boards: bool,
    /// Whether its keys are the records.
    is_keyed_by_puzzles: bool,
}

pub struct ListScanner {
    open: Vec<Container>,
    line: u64,
    /// Whether a value has ended on the current line, outside any list.
    after_value: bool,
    /// The first few puzzles of the latest collections, by which to know a list of their solutions.
    leading_puzzles: Vec<Puzzle>,
}

impl ListScanner {
    pub fn new() -> Self {
        Self { open: Vec::new(), line: 1, after_value: false, leading_puzzles: Vec::new() }
    }

    /// Reads one more piece of the input. Returns `false` at its end.
    pub fn step(&mut self, bytes: &mut Bytes, sink: &mut Sink<'_>) -> Result<bool, LineError> {
        let view = bytes.peek(RECORD_VIEW).map_err(|error| LineError::at(self.line, error))?;
        let used = match self.open.last().copied() {
            None if view.is_empty() => return Ok(false),
            None => self.outside(view, sink)?,
            Some(container) if view.is_empty() => {
                let cause = anyhow!("the list or object that starts here is never closed");
                return Err(LineError::at(container.line, cause));
            }
            Some(container) => self.inside(container, view, sink)?,
        };
        if used > RECORD_LIMIT + 1 {
            return Err(LineError::at(self.line, too_long()));
        }
        self.line += count_line_ends(&view[..used]);
        bytes.skip(used);
        Ok(true)
    }

    /// Reads up to the end of a line or the end of a value, outside any list.
    fn outside(&mut self, view: &[u8], sink: &mut Sink<'_>) -> Result<usize, LineError> {
        // Only the start of a line is searched, as one line may hold a million boards.
        let head = &view[..view.len().min(200)];
        let head = &head[..line_end(head, 0).end];
        let skipped =
            head.iter().take_while(|byte| self.after_value && b",;) \t".contains(byte)).count();
        let head = &head[skipped..];
        let double = || head.windows(2).position(|pair| pair == b"[[");
        if let Some(start) = opening(head).or_else(double).filter(|_| !is_comment(head)) {
            self.after_value = true;
            let (name, start) = (&head[..start], skipped + start);
            return Ok(start + self.value(&view[start..], None, name, sink)?);
        }
        let line = line_end(view, 0);
        let text = &view[skipped..line.end];
        if line.end > RECORD_LIMIT {
            return Err(LineError::at(self.line, too_long()));
        } else if matches!(trim(text), [b']' | b'}', ..]) {
            let cause = anyhow!("found a closing bracket whose opening one is missing");
            return Err(LineError::at(self.line, cause));
        } else if !is_comment(text) && (has_puzzle_remains(text) || trim(text) == b"null") {
            sink(self.line, text, Item::LooseRecord);
        } else if !is_empty_row(text) && !self.after_value {
            sink(self.line, text, Item::Note);
        }
        self.after_value = false;
        Ok(line.next)
    }

    /// Reads filler, a key and its value, or a closing bracket.
    fn inside(
        &mut self,
        container: Container,
        view: &[u8],
        sink: &mut Sink<'_>,
    ) -> Result<usize, LineError> {
        match value::filler_length(view) {
            0 if view[0] == container.closing => {
                self.open.pop();
                Ok(1)
            }
            0 if container.closing == b'}' => {
                let (key, start) = value::parse_key(view).map_err(|stop| self.error(view, stop))?;
                if container.is_keyed_by_puzzles && !container.ignored {
                    sink(self.line, key, Item::Record(&Value::Text(key)));
                }
                // The value may start on a later line than its key.
                let lines = count_line_ends(&view[..start]);
                self.line += lines;
                let length = self.value(&view[start..], Some(container), key, sink)?;
                self.line -= lines;
                Ok(start + length)
            }
            0 => self.value(view, Some(container), b"", sink),
            filler => Ok(filler),
        }
    }

    /// Reads a whole record, or only the opening bracket of a collection.
    fn value(
        &mut self,
        view: &[u8],
        parent: Option<Container>,
        key: &[u8],
        sink: &mut Sink<'_>,
    ) -> Result<usize, LineError> {
        let value::Parsed { value, end } = value::parse(view);
        let in_list = parent.is_some_and(|parent| parent.closing == b']');
        let is_record = match (&value, parent) {
            (_, Some(parent)) if parent.ignored || parent.is_keyed_by_puzzles => false,
            _ if holds_solutions(key, &value) => false,
            _ if in_list || holds_puzzle(&value) => true,
            (_, Some(parent)) => parent.is_map_of_boards,
            // A title such as `[easy]`.
            (Value::List(items), None) => !matches!(items[..], [Value::Text(_)]),
            (_, None) => true,
        };
        let enters =
            if is_record { is_collection(&value, in_list) } else { end == Err(Stop::OutOfText) };
        if let (true, Some(&opening @ (b'[' | b'{'))) = (enters, view.first())
            && self.open.len() < MAX_NESTING
        {
            let closing = if opening == b'[' { b']' } else { b'}' };
            let ignored = !is_record || self.answers_another(key, &value);
            self.open.push(Container {
                closing,
                line: self.line,
                ignored,
                is_map_of_boards: is_map_of_boards(&value),
                is_keyed_by_puzzles: is_keyed_by_puzzles(&value),
            });
            return Ok(1);
        }
        let end = end.map_err(|stop| self.error(view, stop))?;
        if is_record {
            sink(self.line, &view[..end], Item::Record(&value));
        }
        Ok(end)
    }

    /// Whether a collection holds the solutions to one beside it, whatever its name.
    fn answers_another(&mut self, key: &[u8], collection: &Value<'_>) -> bool {
        let puzzles = boards_of(collection, Look::Unsolved);
        if puzzles.is_empty() && !mentions_puzzle(key) {
            let solves = |grid| self.leading_puzzles.iter().any(|puzzle| keeps_clues(puzzle, grid));
            return boards_of(collection, Look::Full).iter().take(LEADING).any(solves);
        }
        // With fewer clues than any proper puzzle, a grid could fit by chance.
        let is_telling =
            |puzzle: &&Puzzle| puzzle.0.iter().filter(|&&digit| digit != 0).count() >= 17;
        self.leading_puzzles.splice(..0, puzzles.iter().take(LEADING).filter(is_telling).copied());
        self.leading_puzzles.truncate(LEADING * 8);
        false
    }

    /// Where brackets do not match, the records after them cannot be told apart.
    fn error(&self, view: &[u8], stop: Stop) -> LineError {
        match stop {
            // A name or key before the value may have used a little of the view.
            Stop::OutOfText if view.len() > RECORD_LIMIT - 1000 => {
                LineError::at(self.line, too_long())
            }
            Stop::OutOfText => LineError::at(self.line, anyhow!(syntax_fault(view, stop))),
            Stop::Unexpected(at) => {
                let line = self.line + count_line_ends(&view[..at]);
                LineError::at(line, anyhow!(syntax_fault(view, stop)))
            }
        }
    }
}
