//! Reads a document of any size, whose scanner hands over one value at a time.

use std::borrow::Cow;
use std::sync::Arc;

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use super::joined::Joined;
use super::route::{Step, Way};
use super::selection::Selection;
use super::walk::{Syntax, boards_of_json};
use crate::input::cells::{self, Board, Spelling, shows_puzzle};
use crate::input::layout::sequential::{Gatherer, Sequence};
use crate::input::plan::{Layout, Reader, Record};
use crate::input::request::Role;
use crate::input::source::{Bytes, Opened};
use crate::input::syntax::path::{Path, is_position};

/// Starts a format's scanner.
pub type Scan = fn(Reading, Bytes, Gatherer) -> Box<dyn Reader>;

#[derive(Clone)]
pub struct Document {
    pub syntax: Syntax,
    pub scan: Scan,
    pub spelling: Spelling,
    pub route: Vec<Step>,
    pub has_puzzle_keys: bool,
    pub selection: Selection,
    pub sequence: Sequence,
    /// Columns of answers that lie apart from the records, each with its place among those fields.
    pub answers: Vec<(usize, Arc<Self>)>,
    /// Whether its records are joined with others by their keys.
    pub is_joined: bool,
}

/// A record's text. One whose key is its puzzle becomes a row of two.
#[inline]
pub fn row_of<'a>(puzzle_key: Option<&[u8]>, value: &'a [u8]) -> Cow<'a, [u8]> {
    puzzle_key.map_or(value.into(), |key| [b"[\"", key, b"\", ", value, b"]"].concat().into())
}

impl Document {
    pub fn joined(mut self, is_by_order: bool) -> Self {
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
        self.way = container.way.unwrap_or_else(|| route[depth - 1].way(key));
        let is_followed = self.way.is_followed();
        if is_followed && self.document.is_joined {
            self.key.leave(container.key_length);
            self.key.enter(key.filter(|_| route[depth - 1].is_keyed), container.followed);
            container.followed += 1;
        }
        if is_followed && depth == route.len() {
            return Next::Record;
        }
        self.path.leave(container.path_length);
        let is_wildcard = key.is_none_or(is_position);
        self.path.enter(if is_wildcard { Some(b"*") } else { key }, 0);
        if is_followed { Next::Collection } else { Next::Other }
    }

    /// Goes into the value that was met.
    pub fn enter(&mut self) {
        self.open.push(Container {
            way: Some(self.way).filter(|way| !way.is_followed()),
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
        if self.way.is_followed() && self.open.len() == route.len() {
            let text = &*row_of(key.filter(|_| *has_puzzle_keys), value);
            let record = selection.read(&syntax.tree(text), &mut self.reader);
            if self.way == Way::Follow
                || record.grid(selection.role).is_some()
                || shows_puzzle(text)
            {
                self.record(line, if *syntax == Syntax::Json { text } else { b"" }, record, out);
            }
        } else if self.way != Way::Skip && selection.watch.puzzles {
            for text in key.into_iter().chain([value]) {
                let unread =
                    Selection::unread_in(&syntax.tree(text), &mut self.path, &mut self.reader);
                unread.into_iter().for_each(|aside| out.aside(aside, line));
            }
        }
    }

    #[inline(always)]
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
