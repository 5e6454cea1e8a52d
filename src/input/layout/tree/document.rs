//! Plans and reads a document of any size, whose scanner hands over one value at a time.

use std::sync::Arc;

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use super::finder::{Found, are_tied_by_order, find};
use super::joined::Joined;
use super::node::Node;
use super::route::{Step, Way};
use super::selection::{Selection, Survey};
use super::walk::{Syntax, boards_of_json};
use crate::input::cells::{self, Board, Spelling, shows_puzzle};
use crate::input::layout::sequential::{Gatherer, Sequence};
use crate::input::plan::{Evidence, Framing, Layout, Plan, Probe, Reader, Record, try_on};
use crate::input::request::{Request, Role};
use crate::input::source::{Bytes, Opened};
use crate::input::syntax::path::Path;
use crate::input::syntax::text::unwrapped;
use crate::text::{printable, quoted};

/// Starts a format's scanner.
pub type Scan = fn(Reading, Bytes, Gatherer) -> Box<dyn Reader>;

#[derive(Clone)]
struct Document {
    syntax: Syntax,
    scan: Scan,
    spelling: Spelling,
    route: Vec<Step>,
    has_puzzle_keys: bool,
    selection: Selection,
    sequence: Sequence,
    /// Columns of answers that lie apart from the records, each with its place among those fields.
    answers: Vec<(usize, Arc<Self>)>,
    /// Whether its records are joined with others by their keys.
    is_joined: bool,
}

/// The plan for a file like `sample`, which `file` is the tree of.
pub fn plan(
    file: &Node<'_>,
    sample: &[u8],
    (syntax, scan): (Syntax, Scan),
    probe: &Probe<'_>,
) -> Result<Plan> {
    // pandas's `split` names the positions in its rows.
    let members = file.children.iter().take(1).flat_map(|value| &value.children);
    let names = members.filter(|member| member.key == Some(b"columns") && !member.has_board());
    let header: Vec<_> =
        names.flat_map(|it| &it.children).map(|name| unwrapped(name.text)).collect();
    let planner = Planner { syntax, scan, spelling: probe.spelling, header, sample };
    // A choice names a field of the records or else, failing that, a path from the top.
    let found = find(file, &probe.request.without_choices(), !planner.header.is_empty());
    planner.plan(Found { request: probe.request.clone(), ..found }).or_else(|error| {
        planner.plan(find(file, probe.request, !planner.header.is_empty())).or(Err(error))
    })
}

struct Planner<'a> {
    syntax: Syntax,
    scan: Scan,
    spelling: Spelling,
    header: Vec<&'a [u8]>,
    sample: &'a [u8],
}

impl Planner<'_> {
    /// The document of one column, and a plan that tells of its fields.
    fn column(&self, found: &Found<'_, '_>) -> Result<(Document, Plan)> {
        let has_puzzle_keys = found.records.iter().any(|record| record.has_puzzle_key);
        let mut survey = Survey::new(&found.request, self.spelling);
        for (row, record) in found.records.iter().enumerate() {
            match record.key.filter(|_| has_puzzle_keys) {
                Some(key) => survey.add(row, &self.syntax.tree(&pair(key, record.text))),
                None => survey.add(row, &self.syntax.tree(record.text)),
            }
        }
        survey.name_positions(&self.header);
        let (selection, picked) = survey.select(|at| survey.describe(at))?;
        let document = Document {
            syntax: self.syntax,
            scan: self.scan,
            spelling: self.spelling,
            route: found.route.clone(),
            has_puzzle_keys,
            selection,
            sequence: Sequence::default(),
            answers: Vec::new(),
            is_joined: false,
        };
        let (framing, name) = match self.syntax {
            Syntax::Xml => (Framing::Cells, "XML"),
            Syntax::Json if found.route.len() == 1 => (Framing::Values, "JSON or nested lists"),
            Syntax::Json => (Framing::Document, "JSON or nested lists"),
        };
        let mut plan = Plan::new(document.clone(), framing, name);
        plan.evidence.beside = Evidence::of(&survey.columns, &picked).beside;
        Ok((document, plan.with_fields(picked, |at| survey.describe(at))))
    }

    fn plan(&self, mut found: Found<'_, '_>) -> Result<Plan> {
        let (mut document, mut plan) = self.column(&found)?;
        let Request { role, .. } = found.request;
        let mut apart = std::mem::take(&mut found.answers);
        if role == Role::Pairs && document.selection.has_answers() {
            apart.clear();
        }
        let is_by_order = apart.first().is_some_and(|(_, it)| are_tied_by_order(&found, it));
        for (name, answers) in &apart {
            plan.answers_in.get_or_insert_with(|| format!("field {}", quoted(name)));
            plan.evidence.beside += answers.records.len();
            if role != Role::Puzzles {
                let answers = self.column(answers)?.0.joined(is_by_order);
                document.answers.push((plan.answer_fields.len(), Arc::new(answers)));
                plan.answer_fields.push(printable(name));
                plan.notes.append(&mut found.notes);
            }
        }
        if document.answers.is_empty() {
            let batches = try_on(Arc::new(document.clone()), self.sample).0;
            document.sequence = Sequence::of(&batches, role);
            plan.evidence.beside += document.sequence.pairs;
            plan.answers_in = plan.answers_in.or(document.sequence.describe());
        } else {
            document = document.joined(is_by_order);
        }
        Ok(Plan {
            layout: Arc::new(document),
            objection: found.objection.or(plan.objection),
            ..plan
        })
    }
}

/// A member whose key is its puzzle, as a row.
fn pair(key: &[u8], value: &[u8]) -> Vec<u8> {
    [b"[\"", key, b"\", ", value, b"]"].concat()
}

impl Document {
    fn joined(mut self, is_by_order: bool) -> Self {
        self.route.iter_mut().for_each(|step| step.is_keyed &= !is_by_order);
        Self { is_joined: true, ..self }
    }

    fn scanner(self: &Arc<Self>, bytes: Bytes) -> Box<dyn Reader> {
        let joint: &[u8] = if self.route.len() == 1 { b"\n" } else { b",\n" };
        let reading = Reading {
            document: Arc::clone(self),
            reader: cells::Reader::new(self.spelling),
            open: vec![Container::default()],
            way: Way::Follow,
            path: Path::default(),
            key: Path::default(),
        };
        (self.scan)(reading, bytes, Gatherer::new(self.selection.role, self.sequence, joint))
    }
}

impl Layout for Document {
    fn reader(self: Arc<Self>, mut input: Opened) -> Result<Box<dyn Reader>> {
        if self.answers.is_empty() {
            return Ok(self.scanner(input.bytes));
        }
        let stored = input.store()?;
        let answers =
            self.answers.iter().map(|(field, it)| (*field, it.scanner(Bytes::of_file(&stored, 0))));
        Ok(Joined::boxed(self.scanner(input.bytes), answers))
    }

    fn boards(&self, row: &[u8]) -> Vec<Board> {
        boards_of_json(row, self.spelling)
    }
}

/// A container that has been entered.
#[derive(Default)]
struct Container {
    /// What to do with all of its members, if it is off the route.
    way: Option<Way>,
    members: usize,
    followed: usize,
    /// How long the path and the key are at the container itself.
    path_length: usize,
    key_length: usize,
}

/// What the next value is.
pub enum Next {
    Record,
    /// It is on the route, and must be entered.
    Collection,
    /// It is off the route, and may be taken whole or entered.
    Other,
}

/// Follows the route through a document.
pub struct Reading {
    document: Arc<Document>,
    pub reader: cells::Reader,
    open: Vec<Container>,
    /// The way and path of the value at hand, and what its wildcards stand for.
    way: Way,
    path: Path,
    key: Path,
}

impl Reading {
    /// A member of the open container comes next.
    #[inline]
    pub fn meet(&mut self, key: Option<&[u8]>) -> Next {
        let (depth, route) = (self.open.len(), &self.document.route);
        let container = &mut self.open[depth - 1];
        self.way = container.way.unwrap_or_else(|| route[depth - 1].way(key, container.members));
        container.members += 1;
        let is_followed = matches!(self.way, Way::Follow | Way::Try);
        if is_followed && self.document.is_joined {
            self.key.leave(container.key_length);
            self.key.enter(key.filter(|_| route[depth - 1].is_keyed), container.followed);
            container.followed += 1;
        }
        if is_followed && depth == route.len() {
            return Next::Record;
        }
        self.path.leave(container.path_length);
        let is_wildcard = key.is_none_or(crate::input::syntax::path::is_position);
        self.path.enter(if is_wildcard { Some(b"*") } else { key }, 0);
        if is_followed { Next::Collection } else { Next::Other }
    }

    /// Goes into the value that was met.
    pub fn enter(&mut self) {
        self.open.push(Container {
            way: Some(self.way).filter(|way| matches!(way, Way::Watch | Way::Skip)),
            path_length: self.path.as_bytes().len(),
            key_length: self.key.as_bytes().len(),
            ..Container::default()
        });
    }

    pub fn leave(&mut self) {
        self.open.pop();
    }

    /// Takes the value that was met, in one piece.
    #[inline]
    pub fn take(&mut self, line: u64, key: Option<&[u8]>, value: &[u8], out: &mut Gatherer) {
        let Document { syntax, has_puzzle_keys, route, selection, .. } = &*self.document;
        if matches!(self.way, Way::Follow | Way::Try) && self.open.len() == route.len() {
            let row = key.filter(|_| *has_puzzle_keys).map(|key| pair(key, value));
            let text = row.as_deref().unwrap_or(value);
            let record = selection.read(&syntax.tree(text), &mut self.reader);
            if self.way == Way::Follow
                || record.grid(selection.role).is_some()
                || shows_puzzle(text)
            {
                self.record(line, if *syntax == Syntax::Json { text } else { b"" }, record, out);
            }
        } else if self.way != Way::Skip && selection.role != Role::Answers {
            for text in key.into_iter().chain([value]) {
                let unread =
                    Selection::unread_in(&syntax.tree(text), &mut self.path, &mut self.reader);
                unread.into_iter().for_each(|aside| out.aside(aside, line));
            }
        }
    }

    #[inline]
    pub fn record(&self, line: u64, text: &[u8], mut record: Record, out: &mut Gatherer) {
        if self.document.is_joined {
            record.extras().key = Some(xxh3_64(self.key.as_bytes()));
        }
        out.record(line, text, record);
    }

    /// Whether it reads only answers that are to be joined, to which text between values adds none.
    pub fn is_joined_answers(&self) -> bool {
        self.document.is_joined && self.document.selection.role == Role::Answers
    }
}
