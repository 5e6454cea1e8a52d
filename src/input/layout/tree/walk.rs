//! Goes through one record, field by field.

use crate::input::cells::{Board, Look, Spelling, Value};
use crate::input::syntax::path::Path;
use crate::input::syntax::stencil::Stencil;
use crate::input::syntax::{json, xml};
use crate::puzzle::CELLS;

pub trait Tree {
    /// Visits each field, with its path added to `path`.
    fn walk(&self, path: &mut Path, visitor: &mut impl Visitor);
}

pub trait Visitor {
    /// A container shorter than this is of no interest, unless it is on a wanted path.
    const SHORTEST: usize = 0;

    fn spelling(&self) -> Spelling;

    fn field(&mut self, path: &[u8], value: Value<'_>);

    /// Whether a container is one field, if its path decides that. Otherwise a board is.
    fn takes_whole(&self, _path: &[u8], _is_list: bool) -> Option<bool> {
        None
    }

    /// How boards have been written so far.
    fn stencil(&self) -> Option<&Stencil> {
        None
    }
}

/// How a tree is written as text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Json,
    Xml,
}

struct Written<'a>(Syntax, &'a [u8]);

impl Tree for Written<'_> {
    #[inline]
    fn walk(&self, path: &mut Path, visitor: &mut impl Visitor) {
        match self.0 {
            Syntax::Json => walk_json(self.1, path, visitor),
            Syntax::Xml => walk_xml(self.1, 0, path, visitor),
        }
    }
}

impl Syntax {
    pub fn tree(self, text: &[u8]) -> impl Tree {
        Written(self, text)
    }
}

/// What a field holds. A container is a board only as a whole, and is not searched like prose.
pub fn look(value: Value<'_>, spelling: Spelling) -> Look {
    match value {
        Value::Text(text) if json::closing(text).is_some() => spelling.look_of_list(text),
        _ => value.look(spelling),
    }
}

fn walk_json<V: Visitor>(text: &[u8], path: &mut Path, visitor: &mut V) {
    let is_whole = || {
        let is_flat = || !text[1..].iter().any(|byte| b"[{(\"'".contains(byte));
        text.len() < V::SHORTEST
            || is_flat()
            || visitor.spelling().look_of_list(text) != Look::Other
    };
    if json::closing(text).is_none()
        || visitor.takes_whole(path.as_bytes(), text[0] != b'{').unwrap_or_else(is_whole)
    {
        return visitor.field(path.as_bytes(), Value::Text(text));
    }
    let (mut at, mut position, none) = (1, 0, Stencil::default());
    while let Some(((key, value), end)) = json::member(text, at, visitor.stencil().unwrap_or(&none))
    {
        if let Some(key) = key.filter(|key| visitor.spelling().plain(key).is_some()) {
            visitor.field(path.as_bytes(), Value::Text(key));
        }
        let parent = path.enter(key, position);
        walk_json(value, path, visitor);
        path.leave(parent);
        (at, position) = (end, position + 1);
    }
}

fn walk_xml(text: &[u8], depth: usize, path: &mut Path, visitor: &mut impl Visitor) {
    if !text.starts_with(b"<") || depth == json::MAX_DEPTH {
        return visitor.field(path.as_bytes(), Value::Text(text));
    }
    for (name, value) in xml::members(text) {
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
pub fn boards_of_json(row: &[u8], spelling: Spelling) -> Vec<Board> {
    struct Boards<'a>(&'a [u8], Spelling, Vec<Board>);

    impl Visitor for Boards<'_> {
        const SHORTEST: usize = CELLS;

        fn spelling(&self) -> Spelling {
            self.1
        }

        fn field(&mut self, _: &[u8], value: Value<'_>) {
            if let Value::Text(field) = value {
                self.2.extend(self.1.boards(self.0, field));
            }
        }
    }

    let mut boards = Boards(row, spelling, Vec::new());
    let mut start = json::opening(row).unwrap_or(0);
    while let Ok(end) = json::skip(row, start, &Stencil::default()) {
        walk_json(&row[start..end], &mut Path::default(), &mut boards);
        start = json::skip_filler(row, end);
    }
    boards.2
}
