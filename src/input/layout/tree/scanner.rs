//! A tree as a layout. It is streamed, apart from any columns in it.

use std::sync::Arc;

use anyhow::{Result, anyhow, bail};

use super::finder::{self, Finding};
use super::node::{Node, puzzle_in};
use super::route::{ColumnRoute, Route};
use super::syntax::{Branch, Key, Syntax};
use super::walker::{Found, Walker};
use super::zip::{Cursor, Zip, with_id};
use crate::input::cells::{self, Board};
use crate::input::rows::{
    Between, Framing, Layout, LineError, Place, Rows, Scanner, Sink, Table, Wanted,
};
use crate::input::source::{Bytes, Opened};
use crate::input::syntax::json::Stop;
use crate::input::syntax::lines::{RECORD_VIEW, count_line_ends};
use crate::text::quoted;

/// The most that is held in memory of a document, or of one column.
pub const DOCUMENT_LIMIT: usize = if cfg!(target_pointer_width = "64") { 8 << 30 } else { 1 << 30 };

pub fn too_large() -> anyhow::Error {
    anyhow!(
        "a document that is not a list may have 8 GiB; save it as JSON Lines or a list of records"
    )
}

struct Tree<S> {
    syntax: S,
    route: Route,
    loose_column: Option<Vec<u8>>,
}

/// The table in a sampled file. `paths` are those that the user gave.
pub fn table(syntax: impl Syntax, file: &Node<'_>, paths: &[&[u8]], description: &str) -> Table {
    let Finding { route, chosen_keys, loose_column } = finder::find(file, paths);
    let is_series = route.len() == 1 && route[0].columns.is_empty();
    let framing = if is_series { Framing::Values } else { Framing::Document };
    // A later column may end beyond any sample.
    let needs_all = route.iter().any(|step| !step.columns.is_empty());
    Table {
        chosen_keys,
        needs_all,
        ..Table::new(Tree { syntax, route, loose_column }, framing, description)
    }
}

impl<S: Syntax> Layout for Tree<S> {
    fn open(self: Arc<Self>, input: Opened, wanted: &Wanted) -> Result<Rows> {
        if let Some(name) = self.loose_column.as_ref().filter(|_| wanted.whole_rows) {
            bail!(
                "cannot tell whether {} has a value for each record; name the list to read with --column, and it is left out",
                quoted(name)
            );
        }
        let scanner = TreeScanner {
            walker: Walker::new(self.syntax.clone(), self.route.clone(), None, 0),
            columns: Zip(Default::default()),
            has_all_columns: false,
            writes_rows: wanted.whole_rows,
        };
        Ok(Rows::InOrder(Box::new(scanner), input.bytes))
    }

    fn boards(&self, row: &[u8], cells: &cells::Reader) -> Vec<Board> {
        self.syntax.boards(row, cells)
    }
}

struct TreeScanner<S: Syntax> {
    walker: Walker<S>,
    columns: Zip<S>,
    has_all_columns: bool,
    writes_rows: bool,
}

impl<S: Syntax> Scanner for TreeScanner<S> {
    fn step(&mut self, bytes: &mut Bytes, sink: &mut dyn Sink) -> Result<bool, LineError> {
        if self.has_all_columns {
            self.zip_row(sink)?;
            return Ok(true);
        }
        let view = bytes.peek(RECORD_VIEW).map_err(|it| LineError::at(self.walker.line, it))?;
        let has_ended = view.is_empty();
        let (found, length) = self.walker.next(view, sink)?;
        match found {
            Found::Nothing => {}
            Found::Row(key, place) => self.hand_over(key, place, sink),
            Found::End => self.has_all_columns = !self.columns.0.is_empty(),
            Found::Column(rank, column) => {
                bytes.skip(length);
                return self.hold(rank, column, bytes).map(|()| true);
            }
        }
        bytes.skip(length);
        Ok(!has_ended || self.has_all_columns)
    }
}

impl<S: Syntax> TreeScanner<S> {
    #[inline]
    fn hand_over(&self, key: Key<'_>, place: Place<'_>, sink: &mut dyn Sink) {
        let syntax = &self.walker.syntax;
        let (key, is_object) = (key.unwrap_or_default(), place.text.starts_with(b"{"));
        if !key.is_empty() {
            sink.between(Place { text: key, ..place }, Between::Label);
        }
        let text = match key {
            // A row whose key is its puzzle becomes a list of two.
            _ if puzzle_in(Some(key)).is_some() => {
                &[b"[\"", key, b"\", ", place.text, b"]"].concat()
            }
            [_, ..] if S::KEYS_ARE_IDS && !self.walker.is_at_top() => match is_object {
                true if !self.writes_rows => place.text,
                true => &with_id(place.text, key),
                false => &with_id(&[b"{\"value\":", place.text, b"}"].concat(), key),
            },
            _ => place.text,
        };
        sink.row(Place { text, ..place }, &Branch(syntax, text));
    }

    /// Takes the column that comes next.
    fn hold(
        &mut self,
        rank: usize,
        column: ColumnRoute,
        bytes: &mut Bytes,
    ) -> Result<(), LineError> {
        let (line, syntax) = (self.walker.line, self.walker.syntax.clone());
        for reach in [RECORD_VIEW, DOCUMENT_LIMIT] {
            let view = bytes.peek(reach).map_err(|error| LineError::at(line, error))?;
            let length = match syntax.length(view) {
                Err(Stop::OutOfText) if view.len() == reach => continue,
                length => length.map_err(|stop| self.walker.error(stop, view))?,
            };
            self.walker.line += count_line_ends(&view[..length]);
            let cursor = Cursor::new(column, bytes.take_block(length).load(), syntax, line);
            let twice = || anyhow!("found a second list of the same name, beside other lists");
            let earlier = self.columns.0.insert(rank, cursor);
            return earlier.map_or(Ok(()), |_| Err(LineError::at(line, twice())));
        }
        Err(LineError::at(line, too_large()))
    }

    fn zip_row(&mut self, sink: &mut dyn Sink) -> Result<(), LineError> {
        if let Some(line) = self.columns.advance(sink)? {
            let text = if self.writes_rows { self.columns.text() } else { Vec::new() };
            sink.row(Place::on(line, &text), &self.columns);
        } else {
            (self.columns.0, self.has_all_columns) = Default::default();
        }
        Ok(())
    }
}
