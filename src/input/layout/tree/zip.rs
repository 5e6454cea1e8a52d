//! Makes rows of columns, which are held in memory.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::route::ColumnRoute;
use super::syntax::Syntax;
use super::walker::{Found, Walker};
use crate::input::rows::{LineError, Place, Row, Sink, Visitor};
use crate::input::syntax::json;
use crate::input::syntax::lines::RECORD_VIEW;
use crate::input::syntax::path::Path;
use crate::input::syntax::text::span_in;
use crate::record::Text;

/// Where one of a column's values lies.
#[derive(Clone)]
struct Entry {
    line: u64,
    key: Range<usize>,
    value: Range<usize>,
}

pub struct Cursor<S: Syntax> {
    column: ColumnRoute,
    text: Text,
    at: usize,
    walker: Walker<S>,
    /// Entries that came before the row with their key, by their offsets, and the offset for each key.
    early: BTreeMap<usize, Entry>,
    offsets: HashMap<Vec<u8>, usize>,
    /// That of the row at hand.
    entry: Option<Entry>,
}

impl<S: Syntax> Cursor<S> {
    pub fn new(column: ColumnRoute, text: Text, syntax: S, line: u64) -> Self {
        let (open, at) = S::enter(&text).unwrap_or_default();
        let walker = Walker::new(syntax, column.route.clone(), Some(open), line);
        Self {
            column,
            text,
            at,
            walker,
            early: BTreeMap::new(),
            offsets: HashMap::new(),
            entry: None,
        }
    }

    fn read(&mut self, sink: &mut dyn Sink) -> Result<Option<Entry>, LineError> {
        let text = &*self.text;
        while let view @ [_, ..] = &text[self.at..text.len().min(self.at + RECORD_VIEW)] {
            let (found, length) = self.walker.next(view, sink)?;
            self.at += length;
            if let Found::Row(key, Place { line, text: value, .. }) = found {
                let key = key.map_or(0..0, |key| span_in(text, key));
                return Ok(Some(Entry { line, key, value: span_in(text, value) }));
            }
        }
        Ok(None)
    }

    /// The entry with this key or, if any will do, the next.
    fn take(
        &mut self,
        key: Option<&[u8]>,
        sink: &mut dyn Sink,
    ) -> Result<Option<Entry>, LineError> {
        let Some(key) = key.filter(|_| self.column.is_keyed) else {
            return self.early.pop_first().map_or_else(|| self.read(sink), |it| Ok(Some(it.1)));
        };
        if let Some(offset) = self.offsets.remove(key) {
            return Ok(self.early.remove(&offset));
        }
        while let Some(entry) = self.read(sink)? {
            let own = &self.text[entry.key.clone()];
            if own == key {
                return Ok(Some(entry));
            }
            self.offsets.insert(own.to_vec(), entry.value.start);
            self.early.insert(entry.value.start, entry);
        }
        Ok(None)
    }
}

/// The columns of one object by their ranks, as the row at hand.
pub struct Zip<S: Syntax>(pub BTreeMap<usize, Cursor<S>>);

impl<S: Syntax> Zip<S> {
    /// Goes on to the next row, if any column has a value left, and gives its line.
    pub fn advance(&mut self, sink: &mut dyn Sink) -> Result<Option<u64>, LineError> {
        let (mut line, mut key) = (None, None);
        for cursor in self.0.values_mut() {
            cursor.entry = cursor.take(key, sink)?;
            if let Some(entry) = &cursor.entry {
                line.get_or_insert(entry.line);
                key = key.or(cursor.column.is_keyed.then(|| &cursor.text[entry.key.clone()]));
            }
        }
        Ok(line)
    }

    fn each_field(&self, mut visit: impl FnMut(&S, &[u8], &[u8])) {
        for Cursor { column, text, walker, entry, .. } in self.0.values() {
            let Some(value) = entry.as_ref().map(|it| &text[it.value.clone()]) else { continue };
            let Some(header) = column.spread.as_ref().filter(|_| json::closing(value).is_some())
            else {
                visit(&walker.syntax, &column.name, value);
                continue;
            };
            for (at, (key, field)) in json::members(value).enumerate() {
                let mut number = itoa::Buffer::new();
                let name = key.or(header.get(at).map(Vec::as_slice));
                visit(&walker.syntax, name.unwrap_or_else(|| number.format(at).as_bytes()), field);
            }
        }
    }

    /// The row as a JSON object.
    pub fn text(&self) -> Vec<u8> {
        let mut fields = Vec::new();
        self.each_field(|_, name, value| fields.push([b"\"", name, b"\":", value].concat()));
        let object = [b"{", &fields.join(&b',')[..], b"}"].concat();
        let keyed = self.0.values().filter(|it| it.column.is_keyed);
        let mut keys = keyed.filter_map(|it| Some(&it.text[it.entry.as_ref()?.key.clone()]));
        keys.next().map(|key| with_id(&object, key)).unwrap_or(object)
    }
}

/// A JSON object with a further field for its key, named as pandas would name it.
pub fn with_id(object: &[u8], key: &[u8]) -> Vec<u8> {
    let is_taken = json::members(object).any(|(name, _)| name == Some(b"index"));
    let name: &[u8] = if is_taken { b"\"index_2\":\"" } else { b"\"index\":\"" };
    let start = object[..object.len() - 1].trim_ascii_end();
    let comma: &[u8] = if matches!(start, [.., b'{' | b',']) { b"" } else { b"," };
    [start, comma, name, key, b"\"}"].concat()
}

impl<S: Syntax> Row for Zip<S> {
    fn walk(&self, path: &mut Path, visitor: &mut dyn Visitor) {
        self.each_field(|syntax, name, value| {
            let parent = path.enter(Some(name), 0);
            syntax.walk(value, path, visitor);
            path.leave(parent);
        });
    }
}
