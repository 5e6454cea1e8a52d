//! Goes through one row, field by field.

use crate::input::cells::{self, Board, Look, Value, glance};
use crate::input::rows::{Row, Visitor};
use crate::input::syntax::path::Path;
use crate::input::syntax::stencil::Stencil;
use crate::input::syntax::{json, xml};
use crate::puzzle::CELLS;

/// A value, and how its file writes boards.
pub struct Json<'a>(pub &'a [u8], pub &'a Stencil);

pub struct Xml<'a>(pub &'a [u8]);

pub fn value_of(json: &[u8]) -> Value<'_> {
    if json::closing(json).is_some() { Value::Bracketed(json) } else { Value::Text(json) }
}

impl Row for Json<'_> {
    fn walk(&self, path: &mut Path, visitor: &mut dyn Visitor) {
        let Self(text, stencil) = *self;
        if json::closing(text).is_none() {
            return visitor.field(path.as_bytes(), Value::Text(text));
        }
        let is_whole = visitor.takes_whole(path.as_bytes(), text[0] != b'{').unwrap_or_else(|| {
            let is_flat = || !text[1..].iter().any(|byte| b"[{(\"'".contains(byte));
            (text.len() < CELLS && !visitor.wants_everything())
                || stencil.fit(text) == Some(text.len())
                || is_flat()
                || Value::Bracketed(text).glance().0 != Look::Other
        });
        if is_whole {
            return visitor.field(path.as_bytes(), Value::Bracketed(text));
        }
        let (mut at, mut position) = (1, 0);
        while let Some(((key, value), end)) = json::member(text, at, stencil) {
            if let Some(key) = key.filter(|key| key.len() == CELLS && glance(key).is_sound()) {
                visitor.field(path.as_bytes(), Value::Text(key));
            }
            let parent = path.enter(key, position);
            Json(value, stencil).walk(path, visitor);
            path.leave(parent);
            (at, position) = (end, position + 1);
        }
    }
}

impl Row for Xml<'_> {
    fn walk(&self, path: &mut Path, visitor: &mut dyn Visitor) {
        walk_xml(self.0, 0, path, visitor);
    }
}

fn walk_xml(text: &[u8], depth: usize, path: &mut Path, visitor: &mut dyn Visitor) {
    if !text.starts_with(b"<") || depth == json::MAX_DEPTH {
        return visitor.field(path.as_bytes(), Value::Text(text));
    }
    for (name, value) in xml::members(text).filter(|(name, _)| *name != xml::REMARK) {
        let parent = path.enter(Some(name), 0);
        walk_xml(value, depth + 1, path, visitor);
        path.leave(parent);
    }
    if let Some(rows) = rows_of_element(text) {
        visitor.field(path.as_bytes(), Value::Text(&rows));
    }
}

/// The short texts of an element's children, a line each, if they are enough to be a board's rows.
pub fn rows_of_element(element: &[u8]) -> Option<Vec<u8>> {
    const FEWEST_ROWS: usize = 4;
    if element.ends_with(b"/>") {
        return None;
    }
    let children = xml::members(element).filter(|(_, child)| child.starts_with(b"<"));
    let texts =
        children.filter_map(|(_, child)| xml::members(child).find(|(name, _)| name.is_empty()));
    let rows: Vec<_> =
        texts.map(|(_, text)| text).filter(|it| (9..CELLS).contains(&it.len())).collect();
    (rows.len() >= FEWEST_ROWS).then(|| rows.join(&b'\n'))
}

/// Every board in a row of JSON values.
pub fn boards_of_json(row: &[u8], cells: &cells::Reader, stencil: &Stencil) -> Vec<Board> {
    struct Boards<'a>(&'a [u8], &'a cells::Reader, Vec<Board>);

    impl Visitor for Boards<'_> {
        fn field(&mut self, _: &[u8], value: Value<'_>) {
            self.2.extend(value.text().iter().flat_map(|field| self.1.boards(self.0, field)));
        }
    }

    let mut boards = Boards(row, cells, Vec::new());
    let mut start = json::opening(row).unwrap_or(0);
    while let Ok(end) = json::skip(row, start, stencil) {
        Json(&row[start..end], stencil).walk(&mut Path::default(), &mut boards);
        start = json::skip_filler(row, end);
    }
    boards.2
}
