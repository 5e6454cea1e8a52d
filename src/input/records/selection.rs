//! Makes a record of a row, and accounts for every board in it.
//!
//! A board is the record's puzzle, an answer, or in a field that the first rows showed to be of no
//! use. A puzzle anywhere else stops the run, since it would go unread.

use anyhow::{Result, bail};

use super::chat::Messages;
use super::record::Record;
use crate::input::cells::{self, Value, Watch, verdict_of};
use crate::input::clues::is_about;
use crate::input::names;
use crate::input::request::Role;
use crate::input::rows::{Framing, Row, Shortcut, Visitor};
use crate::input::syntax::path::{self, Path};
use crate::input::syntax::text::is_missing_value;
use crate::puzzle::claim::Claim;
use crate::puzzle::{CELLS, Puzzle};
use crate::record::Given;

pub struct AnswerPath {
    pub pattern: Vec<u8>,
    /// Whether each match is an answer of its own. Otherwise the last one counts.
    pub is_sampled: bool,
    pub tag: Option<String>,
    /// Whether a status word in another field stands in where this one is empty.
    pub is_truth: bool,
}

pub struct Selection {
    pub role: Role,
    /// It knows the file's blank.
    pub cells: cells::Reader,
    /// The puzzle's path, and its place in words.
    pub puzzle: Option<Vec<u8>>,
    pub puzzle_place: String,
    /// Whether the user chose that field, which may then hold solutions.
    pub is_chosen: bool,
    /// The path of the checked answer, whether or not the role reads it.
    pub solution: Option<Vec<u8>>,
    pub answers: Vec<AnswerPath>,
    /// Whether a line with no answer in that field is read as a whole, and the tag for such a line.
    pub line_stands_in: bool,
    pub tag: Option<String>,
    /// In an answer file, the path of the puzzle that each row carries.
    pub own_puzzle: Option<Vec<u8>>,
    /// The paths that need no watching, sorted, and what to look for on the others.
    pub known: Vec<Vec<u8>>,
    pub watch: Watch,
    /// Every path that the first rows had, sorted.
    pub seen: Vec<Vec<u8>>,
    /// These are the table's.
    pub framing: Framing,
    pub names: Vec<Vec<u8>>,
    pub describe: fn(usize, &[u8]) -> String,
}

impl Selection {
    fn is_known(&self, path: &[u8]) -> bool {
        self.known.binary_search_by(|known| known[..].cmp(path)).is_ok()
    }

    /// A field's name, and its place in words. A field of every object in a list counts as one.
    fn name_of(&self, path: &[u8]) -> (Vec<u8>, String) {
        let (name, place) = match position_of(path).filter(|_| !self.names.is_empty()) {
            Some(at) => {
                let name = self.names.get(at).cloned().unwrap_or_default();
                (name.clone(), (self.describe)(at, &name))
            }
            None => (path.to_vec(), path::describe(&path::in_any_object(path))),
        };
        (name, if place.is_empty() { "the text after it".into() } else { place })
    }

    pub fn shortcut(&self) -> Option<Shortcut> {
        let column = position_of(self.puzzle.as_ref()?)?;
        let ignored = self.known.iter().filter_map(|path| position_of(path)).collect();
        let takes_full_grids = column == 0 && self.solution.is_none() && self.names.len() <= 1;
        // Between spaces, a later field's place is not told by counting separators.
        let is_countable = column == 0 || self.framing != Framing::Fields(b' ');
        (self.role == Role::Puzzles && self.cells.has_common_blanks() && is_countable)
            .then_some(Shortcut { column, ignored, takes_full_grids })
    }

    /// Stops at a puzzle in a value that is no row.
    pub fn check_outside(
        &self,
        name: &[u8],
        value: &dyn Row,
        cells: &mut cells::Reader,
    ) -> Result<()> {
        if self.watch.puzzles && Overview::of(value, cells, None).has_puzzle {
            let place = path::describe(if name.is_empty() { b"with no name" } else { name });
            bail!(
                "found a puzzle outside the records, in {place}; name the field to read with --column"
            );
        }
        Ok(())
    }

    #[inline]
    pub fn read(&self, text: &[u8], row: &dyn Row, cells: &mut cells::Reader) -> Result<Record> {
        // A solver's bare lines are common enough to deserve a short cut.
        if self.line_stands_in
            && self.answers.is_empty()
            && self.tag.is_none()
            && let Some(grid) = Puzzle::from_ascii(text)
        {
            return Ok(Record::new(Err(String::new()), Claim::Grid(grid)));
        }
        let mut draft = Draft::new(self, cells);
        row.walk(&mut Path::default(), &mut draft);
        let mut record = Record::new(draft.take_given(), Claim::Missing);
        if self.role != Role::Puzzles {
            draft.add_claims(&mut record, text);
        }
        let is_full = matches!(&record.given, Ok(Given::Grid(grid)) if grid.is_full());
        if is_full && !self.is_chosen {
            let seen = Overview::of(row, draft.cells, self.solution.as_deref());
            if seen.has_puzzle || (!seen.has_field && matches!(self.framing, Framing::Fields(_))) {
                let place =
                    if self.puzzle_place.is_empty() { "its place" } else { &self.puzzle_place };
                record.given = Err(format!(
                    "found a solution in {place}, expected the puzzle: fields have moved"
                ));
            }
        }
        for path in &draft.late_replies {
            record.extras().late_answers.push(self.name_of(path).1);
        }
        for (grid, path) in &draft.unread {
            self.account_for(grid, path, &mut record)?;
        }
        Ok(record)
    }

    /// Settles a grid in a field that is not read.
    #[cold]
    fn account_for(&self, grid: &Puzzle, path: &[u8], record: &mut Record) -> Result<()> {
        let (name, place) = self.name_of(path);
        match record.grid(self.role) {
            Some(own) if own == grid => {}
            _ if record.claim.grid() == Some(grid) => {}
            _ if grid.is_full() => record.extras().late_answers.push(place),
            // An invalid record stands for its puzzle, wherever that has moved.
            None => {}
            Some(own) if is_about(grid, own) || names::is_reply(&name) => {}
            _ => bail!(
                "found puzzles in both {} and {place}; name the field to read with --column",
                if self.puzzle_place.is_empty() { "the first field" } else { &self.puzzle_place }
            ),
        }
        Ok(())
    }
}

fn position_of(path: &[u8]) -> Option<usize> {
    str::from_utf8(path).ok()?.parse().ok()
}

/// Whether a row has a puzzle anywhere, and whether it has a certain field.
struct Overview<'a> {
    cells: &'a cells::Reader,
    path: Option<&'a [u8]>,
    has_puzzle: bool,
    has_field: bool,
}

impl<'a> Overview<'a> {
    fn of(row: &dyn Row, cells: &'a cells::Reader, path: Option<&'a [u8]>) -> Self {
        let mut overview = Self { cells, path, has_puzzle: false, has_field: path.is_none() };
        row.walk(&mut Path::default(), &mut overview);
        overview
    }
}

impl Visitor for Overview<'_> {
    fn field(&mut self, path: &[u8], value: Value<'_>) {
        self.has_field |= self.path == Some(path);
        self.has_puzzle = self.has_puzzle || self.cells.watch(value, Watch::PUZZLES).is_some();
    }
}

/// A record, as its fields come.
struct Draft<'a> {
    selection: &'a Selection,
    cells: &'a mut cells::Reader,
    given: Option<Result<Given, String>>,
    claim: Option<Claim>,
    further_claims: Vec<(usize, Claim)>,
    /// Claims that may lie in messages, by their paths. They wait until all speakers are known.
    nested: Vec<(Vec<u8>, (usize, Claim))>,
    messages: Messages,
    own_puzzle: Option<Puzzle>,
    /// A status word in a field of its own, which stands in for an answer that is not there.
    verdict: Option<Claim>,
    /// Grids in fields that are not read, with their paths.
    unread: Vec<(Puzzle, Vec<u8>)>,
    /// The paths of replies in fields that the first rows lacked.
    late_replies: Vec<Vec<u8>>,
}

impl<'a> Draft<'a> {
    #[inline]
    fn new(selection: &'a Selection, cells: &'a mut cells::Reader) -> Self {
        let (given, claim, further_claims, nested, messages, own_puzzle, verdict, unread) =
            Default::default();
        Self {
            selection,
            cells,
            given,
            claim,
            further_claims,
            nested,
            messages,
            own_puzzle,
            verdict,
            unread,
            late_replies: Vec::new(),
        }
    }

    fn read_claim(&mut self, field: usize, path: &[u8], value: Value<'_>) {
        let Selection { answers, tag, .. } = self.selection;
        let claim =
            value.claim(self.cells, answers.get(field).map_or(tag, |it| &it.tag).as_deref());
        if path.contains(&b'.') {
            self.nested.push((path.to_vec(), (field, claim)));
        } else {
            self.add_claim(field, claim);
        }
    }

    /// Of a chat, only the assistant's last message claims anything.
    fn add_nested_claims(&mut self) {
        let mut nested = std::mem::take(&mut self.nested);
        for field in 0..self.selection.answers.len() {
            let mut own = Vec::from_iter(nested.extract_if(.., |(_, (at, _))| *at == field));
            if !self.messages.is_empty() {
                self.messages.keep_final(&mut own);
            }
            own.into_iter().for_each(|(_, (_, claim))| self.add_claim(field, claim));
        }
    }

    fn add_claim(&mut self, field: usize, claim: Claim) {
        let is_sampled = self.selection.answers.get(field).is_some_and(|it| it.is_sampled);
        if field == 0 && (self.claim.is_none() || !is_sampled) {
            self.claim = Some(claim);
            return;
        } else if !is_sampled {
            self.further_claims.retain(|(other, _)| *other != field);
        }
        self.further_claims.push((field, claim));
    }

    fn watch(&mut self, path: &[u8], value: Value<'_>) {
        let Selection { role, watch, ref seen, .. } = *self.selection;
        let is_new = || seen.binary_search_by(|seen| seen[..].cmp(path)).is_err();
        if watch.answers
            && is_new()
            && names::is_reply(path)
            && !value.text().is_some_and(is_missing_value)
        {
            return self.late_replies.push(path.to_vec());
        }
        if let Some(text) = value.text().filter(|text| text.len() < CELLS) {
            if role != Role::Puzzles {
                self.messages.note(path, text);
                if self.verdict.is_none() && !path.contains(&b'.') {
                    self.verdict = verdict_of(text);
                }
            }
        } else if !self.selection.is_known(path)
            && let Some(grid) = self.cells.watch(value, watch)
        {
            self.unread.push((grid, path.to_vec()));
        }
    }

    #[inline]
    fn take_given(&mut self) -> Result<Given, String> {
        self.given.take().unwrap_or_else(|| {
            Err(match self.selection.puzzle_place.as_str() {
                _ if self.selection.role == Role::Answers => String::new(),
                "" => "found no puzzle in the record".into(),
                place => format!("found no {place}"),
            })
        })
    }

    /// Gives the record its answers. `text` is the whole row's.
    #[inline]
    fn add_claims(&mut self, record: &mut Record, text: &[u8]) {
        let Selection { answers, line_stands_in, .. } = self.selection;
        if !self.nested.is_empty() {
            self.add_nested_claims();
        }
        self.claim.take_if(|claim| *claim == Claim::Missing);
        let is_whole_line = *line_stands_in && self.claim.is_none();
        if is_whole_line {
            self.read_claim(0, b"", Value::Text(text));
        }
        let is_plain = answers.first().is_none_or(|it| it.is_truth && it.tag.is_none());
        let verdict = self.verdict.take().filter(|_| is_plain);
        let claim = self.claim.take().filter(|claim| *claim != Claim::Missing);
        record.claim = claim.or(verdict).unwrap_or(Claim::Missing);
        // Where an answer is its whole line, an unfinished one may stand in the puzzle's place.
        let is_answer =
            |grid: &Puzzle| grid.is_full() || (is_whole_line && record.claim.grid() == Some(grid));
        if let Some(puzzle) = self.own_puzzle.filter(|grid| !is_answer(grid)) {
            record.extras().own_puzzle = Some(puzzle);
        }
        for field in 1..answers.len() {
            if self.further_claims.iter().all(|(other, _)| *other != field) {
                self.further_claims.push((field, Claim::Missing));
            }
        }
        if !self.further_claims.is_empty() {
            record.extras().claims = std::mem::take(&mut self.further_claims);
        }
    }
}

impl Visitor for Draft<'_> {
    #[inline]
    fn field(&mut self, path: &[u8], value: Value<'_>) {
        let Selection { role, puzzle, answers, own_puzzle, watch, .. } = self.selection;
        if own_puzzle.as_ref().is_some_and(|it| it == path) {
            self.own_puzzle = value.puzzle(self.cells).ok().and_then(Given::into_grid);
        }
        // A row may be a bare board, though others have fields.
        let is_bare = path.is_empty();
        if puzzle.as_ref().is_some_and(|it| is_bare || path::matches(it, path)) {
            if self.given.is_some() {
                return self
                    .unread
                    .extend(self.cells.watch(value, Watch::PUZZLES).map(|it| (it, path.to_vec())));
            }
            self.given = Some(value.puzzle(self.cells));
            if let Some(second) = watch.puzzles.then(|| self.cells.second_puzzle(value)).flatten() {
                self.unread.push((second, Vec::new()));
            }
            if answers.first().is_some_and(|it| it.pattern == path) {
                self.read_claim(0, path, value);
            }
        } else if let Some(field) = answers.iter().position(|it| path::matches(&it.pattern, path)) {
            self.read_claim(field, path, value);
        } else if is_bare && *role == Role::Answers && self.claim.is_none() {
            self.read_claim(0, path, value);
        } else {
            self.watch(path, value);
        }
    }

    #[inline]
    fn takes_whole(&self, path: &[u8], is_list: bool) -> Option<bool> {
        let Selection { puzzle, own_puzzle, answers, .. } = self.selection;
        let answers = answers.iter().map(|it| &it.pattern);
        let mut patterns = puzzle.iter().chain(own_puzzle).chain(answers);
        if patterns.clone().any(|it| path::matches(it, path)) {
            Some(true)
        } else if path.is_empty() {
            let is_in_row =
                |pattern: &Vec<u8>| path::steps(pattern).next().is_some_and(path::is_position);
            (!is_list || patterns.any(is_in_row)).then_some(false)
        } else if patterns.any(|it| path::leads_to(path, it)) {
            Some(false)
        } else {
            self.selection.is_known(path).then_some(true)
        }
    }
}
