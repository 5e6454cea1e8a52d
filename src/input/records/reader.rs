//! Makes a record of a row, by a plan.

use std::sync::Arc;

use anyhow::Result;

use super::accounting::{Stray, has_puzzle};
use super::answer_fields::AnswerField;
use super::chat::{Messages, Said};
use super::plan::Plan;
use crate::input::cells::{self, Value, Watch, verdict_of};
use crate::input::request::Role;
use crate::input::rows::{Framing, Row, Visitor};
use crate::input::syntax::path::{self, Path};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Claim;
use crate::record::{Answers, Given};

/// A row's puzzle and its answers. The role decides which of them are read.
pub struct Record {
    /// An answer file's row needs no puzzle, so there the cause is empty.
    pub given: Result<Given, String>,
    pub answers: Answers,
    /// The fields that have answers, though the first rows had none there.
    pub late_answers: Vec<String>,
}

impl Record {
    pub fn new(given: Result<Given, String>, first: Claim) -> Self {
        Self { given, answers: Answers { first, further: Vec::new() }, late_answers: Vec::new() }
    }

    /// The record's own grid: its puzzle or, in an answer file, its answer.
    pub fn grid(&self, role: Role) -> Option<&Puzzle> {
        match &self.given {
            _ if role == Role::Answers => self.answers.first.grid(),
            Ok(Given::Grid(grid)) => Some(grid),
            _ => None,
        }
    }
}

/// Reads rows by a plan. Its other fields are what it has seen so far of the row at hand.
pub struct RowReader {
    pub plan: Arc<Plan>,
    pub cells: cells::Reader,
    given: Option<Result<Given, String>>,
    claims: Vec<Said>,
    messages: Messages,
    /// A status word in a field of its own, which stands in for an answer that is not there.
    verdict: Option<Claim>,
    /// Each with its path.
    strays: Vec<(Stray, Vec<u8>)>,
}

impl RowReader {
    pub fn new(plan: Arc<Plan>) -> Self {
        let (given, claims, messages, verdict, strays) = Default::default();
        let cells = cells::Reader::new(plan.spelling);
        Self { plan, cells, given, claims, messages, verdict, strays }
    }

    /// `text` is the whole row's.
    #[inline]
    pub fn read(&mut self, text: &[u8], row: &dyn Row) -> Result<Record> {
        row.walk(&mut Path::default(), self);
        let given = self.given.take().unwrap_or_else(|| {
            Err(match self.plan.puzzle_place.as_str() {
                _ if self.plan.request.role == Role::Answers => String::new(),
                "" => "found no puzzle in the record".into(),
                place => format!("found no {place}"),
            })
        });
        let mut record = Record::new(given, Claim::Missing);
        if self.plan.request.role != Role::Puzzles {
            self.add_claims(&mut record, text);
        }
        if matches!(&record.given, Ok(Given::Grid(grid)) if grid.is_full()) && self.has_moved(row) {
            let place =
                Some(&*self.plan.puzzle_place).filter(|it| !it.is_empty()).unwrap_or("its place");
            let cause =
                format!("found a solution in {place}, expected the puzzle: fields have moved");
            record.given = Err(cause);
        }
        let Plan { accounts, table, request, .. } = &*self.plan;
        for (stray, path) in std::mem::take(&mut self.strays) {
            let grids = [record.grid(request.role), record.answers.first.grid()];
            let unscored = accounts.settle((stray, &path), grids, table)?;
            record.late_answers.extend(unscored);
        }
        Ok(record)
    }

    /// Whether a full grid in the puzzle's place is a solution that has moved there.
    fn has_moved(&self, row: &dyn Row) -> bool {
        let Plan { accounts, table, answers, .. } = &*self.plan;
        let lacks = |it: &AnswerField| !row.has_field(|path, _| path == it.pattern);
        let is_narrow =
            || matches!(table.framing, Framing::Fields(_)) && answers.first().is_some_and(lacks);
        accounts.watch.puzzles && (has_puzzle(row, &self.cells) || is_narrow())
    }

    fn read_puzzle(&mut self, path: &[u8], value: Value<'_>) {
        let (second, path) = if self.given.is_some() {
            (self.cells.watch(value, Watch::PUZZLES), path)
        } else {
            self.given = Some(value.puzzle(&mut self.cells));
            let is_watched = self.plan.accounts.watch.puzzles;
            (is_watched.then(|| self.cells.second_puzzle(value)).flatten(), &b""[..])
        };
        if let Some(grid) = second {
            self.strays.push((Stray::Grid(grid), path.to_vec()));
        }
    }

    fn read_claim(&mut self, field: usize, path: &[u8], value: Value<'_>) {
        let tag = self.plan.answers.get(field).map_or(&self.plan.request.answer_tag, |it| &it.tag);
        let claim = value.claim(&mut self.cells, tag.as_deref());
        // Only a nested field can lie in a message.
        let path = if path.contains(&b'.') { path.to_vec() } else { Vec::new() };
        self.claims.push(Said { field, path, claim });
    }

    #[inline]
    fn add_claims(&mut self, record: &mut Record, text: &[u8]) {
        let (Answers { first, further }, mut checked) = (&mut record.answers, None);
        self.messages.keep_final(&mut self.claims);
        for Said { field, claim, .. } in self.claims.drain(..) {
            let is_sampled = self.plan.answers.get(field).is_some_and(|it| it.is_sampled);
            if field == 0 && (checked.is_none() || !is_sampled) {
                checked = Some(claim);
            } else {
                further.retain(|(other, _)| is_sampled || *other != field);
                further.push((field, claim));
            }
        }
        for field in 1..self.plan.answers.len() {
            if further.iter().all(|(other, _)| *other != field) {
                further.push((field, Claim::Missing));
            }
        }
        *first = checked.unwrap_or(Claim::Missing);
        if *first == Claim::Missing && self.plan.reads_whole_line {
            *first =
                Value::Text(text).claim(&mut self.cells, self.plan.request.answer_tag.as_deref());
            // The line's only grid is then an answer, and not a copy of its puzzle.
            if self.plan.request.role == Role::Answers && first.grid().is_some() {
                record.given = Err(String::new());
            }
        }
        let is_plain = self.plan.answers.first().is_none_or(|it| it.is_truth && it.tag.is_none());
        if let Some(verdict) = self.verdict.take().filter(|_| is_plain && *first == Claim::Missing)
        {
            *first = verdict;
        }
    }

    /// Takes note of a field that is not read.
    fn pass_over(&mut self, path: &[u8], value: Value<'_>) {
        if let Some(stray) = self.plan.accounts.search(path, value, &self.cells) {
            self.strays.push((stray, path.to_vec()));
        }
        if let Some(text) =
            value.text().filter(|_| value.is_short() && self.plan.request.role != Role::Puzzles)
        {
            self.messages.note(path, text);
            if self.verdict.is_none() && !path.contains(&b'.') {
                self.verdict = verdict_of(text);
            }
        }
    }
}

impl Visitor for RowReader {
    #[inline]
    fn field(&mut self, path: &[u8], value: Value<'_>) {
        let Plan { puzzle, answers, request, .. } = &*self.plan;
        // A row may be a bare board, though others have fields.
        let (is_bare, is_answer_file) = (path.is_empty(), request.role == Role::Answers);
        let answers = if request.role == Role::Puzzles { &[] } else { &answers[..] };
        if (is_bare && !is_answer_file) || puzzle.as_ref().is_some_and(|it| path::matches(it, path))
        {
            let is_answer_too = answers.first().is_some_and(|it| it.pattern == path);
            self.read_puzzle(path, value);
            if is_answer_too {
                self.read_claim(0, path, value);
            }
        } else if let Some(field) = answers.iter().position(|it| path::matches(&it.pattern, path)) {
            let stray = self.plan.accounts.puzzle_among_solutions(path, value, &self.cells);
            self.strays.extend(stray.map(|grid| (Stray::Grid(grid), path.to_vec())));
            self.read_claim(field, path, value);
        } else if is_bare && self.claims.is_empty() {
            self.read_claim(0, path, value);
        } else {
            self.pass_over(path, value);
        }
    }

    #[inline]
    fn takes_whole(&self, path: &[u8], is_list: bool) -> Option<bool> {
        let answers = self.plan.answers.iter().filter(|_| self.plan.request.role != Role::Puzzles);
        let mut patterns = self.plan.puzzle.iter().chain(answers.map(|it| &it.pattern));
        if patterns.clone().any(|it| path::matches(it, path)) {
            Some(true)
        } else if path.is_empty() {
            let is_in_row =
                |pattern: &Vec<u8>| path::steps(pattern).next().is_some_and(path::is_position);
            (!is_list || patterns.any(is_in_row)).then_some(false)
        } else if patterns.any(|it| path::leads_to(path, it)) {
            Some(false)
        } else {
            self.plan.accounts.exempt.contains(path).then_some(true)
        }
    }
}
