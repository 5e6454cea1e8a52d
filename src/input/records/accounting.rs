//! Makes a record of a row, and accounts for every board in it.
//!
//! A board is the record's puzzle, an answer, or in a field that the first rows showed to be of no
//! use. A puzzle anywhere else stops the run, since it would go unread.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::answer_fields::AnswerField;
use super::chat::{Messages, Said};
use super::plan::Plan;
use crate::input::cells::{self, Value, Watch, verdict_of};
use crate::input::names;
use crate::input::pairing::is_about;
use crate::input::request::Role;
use crate::input::rows::{Framing, Row, Visitor};
use crate::input::syntax::path::{self, Path};
use crate::input::syntax::text::is_missing_value;
use crate::puzzle::claim::Claim;
use crate::puzzle::{CELLS, Puzzle};
use crate::record::{Answers, Given};

/// A row's puzzle and its answers. The role decides which of them are read.
pub struct Record {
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
    cells: cells::Reader,
    given: Option<Result<Given, String>>,
    claims: Vec<Said>,
    messages: Messages,
    /// A status word in a field of its own, which stands in for an answer that is not there.
    verdict: Option<Claim>,
    /// Grids in fields that are not read, with their paths. A reply in a new field has none.
    unread: Vec<(Option<Puzzle>, Vec<u8>)>,
}

impl RowReader {
    pub fn new(plan: Arc<Plan>) -> Self {
        let (given, claims, messages, verdict, unread) = Default::default();
        let cells = cells::Reader::new(plan.spelling);
        Self { plan, cells, given, claims, messages, verdict, unread }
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
            let place = self.puzzle_place("its place");
            let cause =
                format!("found a solution in {place}, expected the puzzle: fields have moved");
            record.given = Err(cause);
        }
        for (grid, path) in std::mem::take(&mut self.unread) {
            self.account_for(grid, &path, &mut record)?;
        }
        Ok(record)
    }

    /// Stops at a puzzle in a member that is no row.
    pub fn check_outside(&self, key: &[u8], value: &dyn Row) -> Result<()> {
        let has_puzzle = || self.has_puzzle(&Value::Text(key)) || self.has_puzzle(value);
        ensure!(
            !(self.plan.watch().puzzles && has_puzzle()),
            "found a puzzle outside the records, in {}; name the field to read with --column",
            path::describe(if key.is_empty() { b"with no name" } else { key })
        );
        Ok(())
    }

    fn has_puzzle(&self, row: &dyn Row) -> bool {
        row.has_field(|_, value| self.cells.watch(value, Watch::PUZZLES).is_some())
    }

    /// Whether a full grid in the puzzle's place is a solution that has moved there.
    fn has_moved(&self, row: &dyn Row) -> bool {
        let lacks = |it: &AnswerField| !row.has_field(|path, _| path == it.pattern);
        let is_delimited = matches!(self.plan.table.framing, Framing::Fields(_));
        self.plan.watch().puzzles
            && (self.has_puzzle(row)
                || (is_delimited && self.plan.answers.first().is_some_and(lacks)))
    }

    fn puzzle_place<'a>(&'a self, otherwise: &'a str) -> &'a str {
        if self.plan.puzzle_place.is_empty() { otherwise } else { &self.plan.puzzle_place }
    }

    /// Settles what was found in a field that is not read.
    #[cold]
    fn account_for(&self, grid: Option<Puzzle>, path: &[u8], record: &mut Record) -> Result<()> {
        let (name, place) = self.plan.table.name_and_place(path);
        let own = record.grid(self.plan.request.role);
        match (&grid, own) {
            (Some(grid), _) if [own, record.answers.first.grid()].contains(&Some(grid)) => {}
            _ if grid.is_none_or(|grid| grid.is_full()) => record.late_answers.push(place),
            (Some(grid), Some(own)) if !is_about(grid, own) && !names::is_reply(&name) => bail!(
                "found puzzles in both {} and {place}; name the field to read with --column",
                self.puzzle_place("the first field")
            ),
            // An invalid record stands for its puzzle, wherever that has moved.
            _ => {}
        }
        Ok(())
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
        if *first == Claim::Missing && self.plan.line_stands_in {
            *first =
                Value::Text(text).claim(&mut self.cells, self.plan.request.answer_tag.as_deref());
            // An unfinished answer may stand where others have a copy of their puzzle.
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
    fn watch(&mut self, path: &[u8], value: Value<'_>) {
        let (plan, watch) = (&*self.plan, self.plan.watch());
        let is_new_reply = || !plan.paths.contains_key(path) && names::is_reply(path);
        if watch.answers && is_new_reply() && !value.text().is_some_and(is_missing_value) {
            self.unread.push((None, path.to_vec()));
        } else if let Some(text) = value.text().filter(|text| text.len() < CELLS) {
            if plan.request.role != Role::Puzzles {
                self.messages.note(path, text);
                if self.verdict.is_none() && !path.contains(&b'.') {
                    self.verdict = verdict_of(text);
                }
            }
        } else if plan.paths.get(path) != Some(&true)
            && let grid @ Some(_) = self.cells.watch(value, watch)
        {
            self.unread.push((grid, path.to_vec()));
        }
    }
}

impl Visitor for RowReader {
    #[inline]
    fn field(&mut self, path: &[u8], value: Value<'_>) {
        let Plan { puzzle, answers, request, .. } = &*self.plan;
        // A row may be a bare board, though others have fields.
        let bare = path.is_empty().then_some(request.role == Role::Answers);
        let answers = if request.role == Role::Puzzles { &[] } else { &answers[..] };
        if bare == Some(false) || puzzle.as_ref().is_some_and(|it| path::matches(it, path)) {
            let is_answer_too = answers.first().is_some_and(|it| it.pattern == path);
            let second = if self.given.is_some() {
                self.cells.watch(value, Watch::PUZZLES).map(|grid| (grid, path))
            } else {
                self.given = Some(value.puzzle(&mut self.cells));
                let second = self.plan.watch().puzzles.then(|| self.cells.second_puzzle(value));
                second.flatten().map(|grid| (grid, &b""[..]))
            };
            self.unread.extend(second.map(|(grid, path)| (Some(grid), path.to_vec())));
            if is_answer_too {
                self.read_claim(0, path, value);
            }
        } else if let Some(field) = answers.iter().position(|it| path::matches(&it.pattern, path)) {
            self.read_claim(field, path, value);
        } else if bare == Some(true) && self.claims.is_empty() {
            self.read_claim(0, path, value);
        } else {
            self.watch(path, value);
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
            self.plan.paths.get(path).copied().filter(|&is_known| is_known)
        }
    }
}
