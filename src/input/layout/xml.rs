//! XML with puzzles in attributes or elements, as OpenSudoku writes.

use anyhow::Result;

use super::tree::{self, Item, Sampler, Syntax};
use crate::input::cells::{Look, Value, glance};
use crate::input::rows::{Framing, Probe, Table, Visitor};
use crate::input::syntax::json::{MAX_DEPTH, Stop};
use crate::input::syntax::lines::RECORD_VIEW;
use crate::input::syntax::path::Path;
use crate::input::syntax::text::trim;
use crate::input::syntax::xml::{self, Token};
use crate::puzzle::CELLS;
use crate::text::quoted;

pub fn table(probe: &mut Probe<'_>) -> Result<Option<Table>> {
    if !trim(probe.sample).starts_with(b"<") {
        return Ok(None);
    }
    // A list of solutions may follow that of the puzzles.
    let mut file = Sampler::<Xml>::default().file(trim(probe.input.bytes.peek(RECORD_VIEW)?));
    file.children.retain(|it| it.text.starts_with(b"<"));
    let table =
        || Table { framing: Framing::Cells, ..tree::table(Xml, &file, &probe.names, "XML") };
    Ok((file.has_puzzle() || file.full_grid().is_some()).then(table))
}

#[derive(Clone, Default)]
struct Xml;

#[derive(Default)]
struct Open {
    name: Vec<u8>,
    /// How many bytes of its opening tag are left, and whether it ends with that tag.
    tag: usize,
    is_empty: bool,
}

impl Syntax for Xml {
    const CONTAINER: &str = "element";
    const KEYS_ARE_IDS: bool = false;
    type Open = Open;

    fn enter(text: &[u8]) -> Option<(Open, usize)> {
        let (Token::Open { name, is_empty, .. }, length) = xml::token(text)? else { return None };
        let start = 1 + name.len();
        Some((Open { name: name.to_vec(), tag: length - start, is_empty }, start))
    }

    fn item<'a>(text: &'a [u8], open: &mut Open) -> Result<Item<'a>, Stop> {
        if let Some((name, value, end)) = xml::attribute(&text[..open.tag]) {
            open.tag -= end;
            return Ok(Item::Leaf(Some(name), value, end));
        } else if let end @ 1.. = std::mem::take(&mut open.tag) {
            return Ok(if open.is_empty { Item::End(end) } else { Item::Words(b"", end) });
        }
        match xml::token(text).ok_or(Stop::OutOfText)? {
            (Token::Open { name, .. }, _) => Ok(Item::Member(Some(name), 0)),
            (Token::Close(name), end) if name == open.name && !name.is_empty() => {
                Ok(Item::End(end))
            }
            (Token::Close(_), _) => Err(Stop::Unexpected(0)),
            (Token::Text(text), end) if !trim(text).is_empty() => {
                Ok(Item::Leaf(Some(b""), trim(text), end))
            }
            (_, end) => Ok(Item::Words(b"", end)),
        }
    }

    fn length(&self, text: &[u8]) -> Result<usize, Stop> {
        xml::element_length(text).ok_or(Stop::OutOfText)
    }

    fn explain(stop: Stop, text: &[u8]) -> String {
        match stop {
            Stop::OutOfText => {
                "the tag or element here is never closed: it may be cut short".into()
            }
            _ => format!("found {}, which does not end the open element", quoted(text)),
        }
    }

    fn glance(&mut self, element: &[u8]) -> Look {
        let mut members = xml::members(element);
        match (members.next(), members.next()) {
            (Some(([], text)), None) => glance(text),
            _ => rows_of(element).map_or(Look::Other, |rows| glance(&rows)),
        }
    }

    fn walk(&self, value: &[u8], path: &mut Path, visitor: &mut dyn Visitor) {
        walk(value, 0, path, visitor);
    }
}

fn walk(text: &[u8], depth: usize, path: &mut Path, visitor: &mut dyn Visitor) {
    if !text.starts_with(b"<") || depth == MAX_DEPTH {
        return visitor.field(path.as_bytes(), Value::Text(text));
    }
    for (name, value) in xml::members(text) {
        let parent = path.enter(Some(name), 0);
        walk(value, depth + 1, path, visitor);
        path.leave(parent);
    }
    if let Some(rows) = rows_of(text) {
        visitor.field(path.as_bytes(), Value::Text(&rows));
    }
}

/// The short texts of an element's children, a line each, if they are enough to be a board's rows.
fn rows_of(element: &[u8]) -> Option<Vec<u8>> {
    const FEWEST_ROWS: usize = 4;
    // Each row has two tags.
    if element.ends_with(b"/>") || memchr::memchr_iter(b'<', element).count() <= 2 * FEWEST_ROWS {
        return None;
    }
    let children = xml::members(element).filter(|(_, child)| child.starts_with(b"<"));
    let texts =
        children.filter_map(|(_, child)| xml::members(child).find(|(name, _)| name.is_empty()));
    let rows: Vec<_> =
        texts.map(|(_, text)| text).filter(|it| (9..CELLS).contains(&it.len())).collect();
    (rows.len() >= FEWEST_ROWS).then(|| rows.join(&b'\n'))
}
