//! Which of a record's paths hold its puzzle and its answers, and the reading of those.

use std::collections::HashMap;

use anyhow::Result;

use super::walk::{Tree, Visitor, look};
use crate::input::cells::{self, Look, Spelling, Value, verdict_of};
use crate::input::columns::{self, Column, Picked};
use crate::input::plan::Record;
use crate::input::request::{Choice, Request, Role};
use crate::input::syntax::path::{self, Path};
use crate::input::syntax::stencil::Stencil;
use crate::puzzle::claim::Claim;
use crate::puzzle::{CELLS, Puzzle};
use crate::record::{Aside, Batch, Given};
use crate::text::{printable, quoted};

/// Past this many fields, only those that hold boards or lie at the top are told apart.
const FIELDS_LISTED: usize = 200;

/// What each path held in the sampled records.
pub struct Survey<'r> {
    request: &'r Request,
    spelling: Spelling,
    row: usize,
    pub columns: Vec<Column>,
    paths: Vec<Vec<u8>>,
    places: HashMap<Vec<u8>, usize>,
}

impl<'r> Survey<'r> {
    pub fn new(request: &'r Request, spelling: Spelling) -> Self {
        let (columns, paths, places) = (Vec::new(), Vec::new(), HashMap::new());
        Self { request, spelling, row: 0, columns, paths, places }
    }

    pub fn add(&mut self, row: usize, record: &impl Tree) {
        self.row = row;
        record.walk(&mut Path::default(), self);
    }

    /// Names the positions in a row.
    pub fn name_positions(&mut self, header: &[&[u8]]) {
        for (position, name) in header.iter().enumerate() {
            if let Some(&place) = self.places.get(position.to_string().as_bytes()) {
                self.columns[place].name = name.to_vec();
            }
        }
    }

    /// A field in words, or nothing if it is its whole record.
    pub fn describe(&self, place: usize) -> String {
        describe(&self.columns[place].name)
    }

    pub fn select(&self, describe: impl Fn(usize) -> String) -> Result<(Selection, Picked)> {
        if self.columns.is_empty() {
            return Ok((
                Selection { role: self.request.role, ..Selection::default() },
                Picked::default(),
            ));
        }
        let Request { role, column, answer_column, .. } = self.request;
        let mut picked = columns::pick(&self.columns, self.request, &describe)?;
        let pattern = |choice: &Option<Choice>, place: usize| match choice {
            Some(Choice::Name(name)) if name.contains('*') => name.as_bytes().to_vec(),
            _ => self.paths[place].clone(),
        };
        let puzzle = picked.puzzle.map(|place| pattern(column, place));
        let mut answers = Vec::<AnswerPath>::new();
        picked.answers.retain_mut(|field| {
            let own = &self.paths[field.column];
            if answers.iter().any(|it| path::matches(&it.pattern, own)) {
                return false;
            }
            let family = path::in_any_object(own);
            let is_in_family = |other: &[u8]| path::matches(&family, other);
            let (pattern, is_sampled) = match answers.first() {
                None if answer_column.is_some() => (pattern(answer_column, field.column), true),
                None => (family, false),
                Some(first) if is_in_family(&first.pattern) => (own.clone(), false),
                // Beside the puzzle are the turns of a chat, of which the last counts.
                Some(_) => (family.clone(), !puzzle.as_deref().is_some_and(is_in_family)),
            };
            if is_sampled && pattern != *own {
                field.name = printable(&pattern);
            }
            answers.push(AnswerPath { pattern, is_sampled, tag: field.tag.clone() });
            true
        });
        answers.retain(|_| *role != Role::Puzzles);
        let mut known: Vec<_> = picked.known.iter().map(|&at| self.paths[at].clone()).collect();
        known.sort_unstable();
        let puzzle_name = picked.puzzle.map(describe).unwrap_or_default();
        let is_chosen = column.is_some();
        Ok((Selection { role: *role, puzzle, puzzle_name, is_chosen, answers, known }, picked))
    }
}

impl Visitor for Survey<'_> {
    fn spelling(&self) -> Spelling {
        self.spelling
    }

    fn field(&mut self, path: &[u8], value: Value<'_>) {
        let look = look(value, self.spelling);
        let is_listed =
            look != Look::Other || self.columns.len() < FIELDS_LISTED || !path.contains(&b'.');
        if is_listed && !self.places.contains_key(path) {
            self.places.insert(path.to_vec(), self.columns.len());
            self.paths.push(path.to_vec());
            self.columns.push(Column::named(path));
        }
        if let Some(&place) = self.places.get(path) {
            self.columns[place].tally(self.row, look, value, self.request);
        }
    }
}

fn describe(path: &[u8]) -> String {
    if path.is_empty() { String::new() } else { format!("field {}", quoted(path)) }
}

/// The same for a note, which counts a field of every object in a list as one.
fn describe_place(path: &[u8]) -> String {
    if path.is_empty() {
        "a place that has no name".into()
    } else {
        describe(&path::in_any_object(path))
    }
}

#[derive(Clone)]
struct AnswerPath {
    pattern: Vec<u8>,
    /// Whether each match is an answer of its own. Otherwise the last one counts.
    is_sampled: bool,
    tag: Option<String>,
}

/// The default selects nothing, and so watches everything.
#[derive(Clone, Default)]
pub struct Selection {
    pub role: Role,
    puzzle: Option<Vec<u8>>,
    puzzle_name: String,
    /// Whether the user chose the puzzle's field, which may then hold solutions.
    is_chosen: bool,
    answers: Vec<AnswerPath>,
    /// The paths that need no watching, sorted.
    known: Vec<Vec<u8>>,
}

impl Selection {
    pub fn has_answers(&self) -> bool {
        !self.answers.is_empty()
    }

    /// The tag in which the checked answers stand.
    pub fn tag(&self) -> Option<&str> {
        self.answers.first()?.tag.as_deref()
    }

    fn is_known(&self, path: &[u8]) -> bool {
        self.known.binary_search_by(|known| known[..].cmp(path)).is_ok()
    }

    fn patterns(&self) -> impl Iterator<Item = &[u8]> {
        self.puzzle.as_deref().into_iter().chain(self.answers.iter().map(|it| &it.pattern[..]))
    }

    /// An aside for each puzzle in a value that is no record.
    pub fn unread_in(value: &impl Tree, path: &mut Path, reader: &mut cells::Reader) -> Vec<Aside> {
        let nothing = Self::default();
        let mut draft = Draft::new(&nothing, reader);
        value.walk(path, &mut draft);
        draft.unread.into_iter().map(|(_, field)| Aside::UnreadPuzzle(field.into())).collect()
    }

    #[inline]
    pub fn read(&self, tree: &impl Tree, reader: &mut cells::Reader) -> Record {
        let mut draft = Draft::new(self, reader);
        tree.walk(&mut Path::default(), &mut draft);
        let mut record = draft.finish();
        if matches!(&record.given, Ok(Given::Grid(grid)) if grid.is_full())
            && !self.is_chosen
            && !Self::unread_in(tree, &mut Path::default(), reader).is_empty()
        {
            let place = &self.puzzle_name;
            record.given =
                Err(format!("found a solution in {place}, expected the puzzle: fields have moved"));
        }
        record
    }

    /// Reads the next row of a file that has no text.
    #[inline]
    pub fn add_row(&self, row: &impl Tree, reader: &mut cells::Reader, batch: &mut Batch) {
        self.read(row, reader).add_to(batch, self.role, batch.lines, 0..0);
        batch.lines += 1;
    }
}

/// A record, as its fields come.
struct Draft<'a> {
    selection: &'a Selection,
    reader: &'a mut cells::Reader,
    given: Option<Result<Given, String>>,
    claim: Option<Claim>,
    further_claims: Vec<(usize, Claim)>,
    /// A status word in a field of its own, which stands in for an answer that is not there.
    verdict: Option<Claim>,
    unread: Vec<(Puzzle, String)>,
}

impl<'a> Draft<'a> {
    #[inline]
    fn new(selection: &'a Selection, reader: &'a mut cells::Reader) -> Self {
        let (further_claims, unread) = (Vec::new(), Vec::new());
        Self { selection, reader, given: None, claim: None, further_claims, verdict: None, unread }
    }

    fn add_claim(&mut self, field: usize, value: Value<'_>) {
        let answers = self.selection.answers.get(field);
        let claim = value.claim(self.reader, answers.and_then(|it| it.tag.as_deref()));
        let is_sampled = answers.is_some_and(|it| it.is_sampled);
        if field == 0 && (self.claim.is_none() || !is_sampled) {
            self.claim = Some(claim);
            return;
        } else if !is_sampled {
            self.further_claims.retain(|(other, _)| *other != field);
        }
        self.further_claims.push((field, claim));
    }

    fn watch(&mut self, path: &[u8], value: Value<'_>) {
        let Selection { role, .. } = *self.selection;
        if let Value::Text(text) = value {
            if text.len() < CELLS {
                if role != Role::Puzzles && self.verdict.is_none() && !path.contains(&b'.') {
                    self.verdict = verdict_of(text);
                }
                return;
            } else if text[0] == b'['
                && !self.selection.is_known(path)
                && !look(value, self.spelling()).is_unsolved()
            {
                return;
            }
        }
        if role != Role::Answers
            && !self.selection.is_known(path)
            && let Some(grid) = self.reader.unread_puzzle(value)
        {
            self.unread.push((grid, describe_place(path)));
        }
    }

    #[inline]
    fn finish(mut self) -> Record {
        let Selection { role, puzzle_name, answers, .. } = self.selection;
        let missing = || match puzzle_name.as_str() {
            _ if *role == Role::Answers => String::new(),
            "" => "found no puzzle in the record".into(),
            name => format!("found no {name}"),
        };
        let given = self.given.take().unwrap_or_else(|| Err(missing()));
        let mut record = Record::new(given, Claim::Missing);
        if *role != Role::Puzzles {
            let empty = || Claim::Text { shown: "\"\"".into(), was_puzzle: false };
            let verdict = self.verdict.filter(|_| self.selection.tag().is_none());
            record.claim = match self.claim {
                Some(claim) if claim.is_legible() => claim,
                claim => verdict.or(claim).unwrap_or_else(empty),
            };
            for field in 1..answers.len() {
                if self.further_claims.iter().all(|(other, _)| *other != field) {
                    self.further_claims.push((field, Claim::Missing));
                }
            }
            if !self.further_claims.is_empty() {
                record.extras().claims = self.further_claims;
            }
        }
        for (grid, field) in self.unread {
            record.pass_over(&grid, || field);
        }
        record
    }
}

impl Visitor for Draft<'_> {
    const SHORTEST: usize = CELLS;

    fn spelling(&self) -> Spelling {
        self.reader.spelling
    }

    #[inline]
    fn field(&mut self, path: &[u8], value: Value<'_>) {
        let Selection { role, puzzle, answers, .. } = self.selection;
        // A record may be a bare board, though others have fields.
        let is_bare = path.is_empty();
        if self.given.is_none()
            && puzzle.as_ref().is_some_and(|it| is_bare || path::matches(it, path))
        {
            self.given = Some(value.puzzle(self.reader));
            self.unread
                .extend(self.reader.second_puzzle(value).map(|grid| (grid, describe_place(path))));
            if answers.first().is_some_and(|it| it.pattern == path) {
                self.add_claim(0, value);
            }
        } else if let Some(field) = answers.iter().position(|it| path::matches(&it.pattern, path)) {
            self.add_claim(field, value);
        } else if is_bare && *role == Role::Answers && self.claim.is_none() {
            self.add_claim(0, value);
        } else {
            self.watch(path, value);
        }
    }

    #[inline]
    fn takes_whole(&self, path: &[u8], is_list: bool) -> Option<bool> {
        let patterns = || self.selection.patterns();
        if patterns().any(|it| path::matches(it, path)) {
            Some(true)
        } else if path.is_empty() {
            let is_in_row = |pattern| path::steps(pattern).next().is_some_and(path::is_position);
            (!is_list || patterns().any(is_in_row)).then_some(false)
        } else if patterns().any(|it| path::leads_to(path, it)) {
            Some(false)
        } else {
            self.selection.is_known(path).then_some(true)
        }
    }

    #[inline]
    fn stencil(&self) -> Option<&Stencil> {
        Some(&self.reader.stencil)
    }
}
