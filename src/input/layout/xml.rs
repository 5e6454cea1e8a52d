//! XML with puzzles in attributes or elements, as OpenSudoku writes.

use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};

use super::tree::{self, Node, Route, Step, Treatment, Xml};
use crate::input::cells::shows_puzzle;
use crate::input::rows::{
    Between, Framing, Layout, LineError, Place, Probe, Rows, Scanner, Sink, Table, Wanted,
};
use crate::input::source::{Bytes, Opened};
use crate::input::syntax::json::MAX_DEPTH;
use crate::input::syntax::lines::{RECORD_VIEW, count_line_ends, too_long};
use crate::input::syntax::text::trim;
use crate::input::syntax::xml::{self, Token};
use crate::text::quoted;

pub fn table(probe: &mut Probe<'_>) -> Result<Option<Table>> {
    let sample = Some(trim(probe.sample)).filter(|it| it.starts_with(b"<")).unwrap_or_default();
    let elements = xml::contents(sample).filter(|(_, it)| it.starts_with(b"<"));
    let file = Node::of_file(elements.map(|(name, it)| Node::of_xml(name, it, 0)).collect());
    if !file.has_puzzle() && file.full_grid().is_none() {
        return Ok(None);
    }
    let (route, chosen_keys) = tree::find(&file, &probe.names);
    Ok(Some(Table { chosen_keys, ..Table::new(Elements(route), Framing::Cells, "XML") }))
}

struct Elements(Route);

impl Layout for Elements {
    fn open(self: Arc<Self>, input: Opened, _: &Wanted) -> Result<Rows> {
        let scanner = XmlScanner { layout: self, open: Vec::new(), line: 0 };
        Ok(Rows::InOrder(Box::new(scanner), input.bytes))
    }
}

struct XmlScanner {
    layout: Arc<Elements>,
    open: Vec<Open>,
    line: u64,
}

/// An element that has been entered.
struct Open {
    name: Vec<u8>,
    line: u64,
    is_on_route: bool,
}

impl Scanner for XmlScanner {
    fn step(&mut self, bytes: &mut Bytes, sink: &mut dyn Sink) -> Result<bool, LineError> {
        let view = bytes.peek(RECORD_VIEW).map_err(|error| LineError::at(self.line, error))?;
        if view.is_empty() {
            let Some(Open { name, line, .. }) = self.open.last() else { return Ok(false) };
            let cause =
                anyhow!("the element {} is never closed: the file may be cut short", quoted(name));
            return Err(LineError::at(*line, cause));
        }
        let length = self.take(view, sink).map_err(|cause| LineError::at(self.line, cause))?;
        self.line += count_line_ends(&view[..length]);
        bytes.skip(length);
        Ok(true)
    }
}

impl XmlScanner {
    /// How to treat a member of the open element, and whether that is the level of the rows.
    fn treatment(&self, name: &[u8]) -> (Treatment, bool) {
        let (route, depth) = (&self.layout.0, self.open.len());
        match route.get(depth).filter(|_| self.open.last().is_none_or(|it| it.is_on_route)) {
            Some(Step::Members(filter)) => (filter.treatment(Some(name)), depth + 1 == route.len()),
            _ => (Treatment::PassOver, false),
        }
    }

    /// Takes a row or a token, and gives its length.
    fn take(&mut self, view: &[u8], sink: &mut dyn Sink) -> Result<usize> {
        let unclosed = || match view.len() {
            RECORD_VIEW => too_long(),
            _ => anyhow!("the tag or element here is never closed: the file may be cut short"),
        };
        let (token, length) =
            xml::token(view).filter(|it| it.1 < RECORD_VIEW).ok_or_else(unclosed)?;
        match token {
            Token::Remark(_) => {}
            Token::Text(text) if trim(text).is_empty() => {}
            Token::Text(text) => self.take_whole(b"", trim(text), sink),
            Token::Close(name) => ensure!(
                self.open.pop().is_some_and(|open| open.name == name),
                "found the end of {}, which is not the open element",
                quoted(name)
            ),
            Token::Open { name, attributes, is_empty } => {
                let whole = match self.treatment(name) {
                    (Treatment::PassOver, _) => xml::element_length(view),
                    (_, true) if is_empty => Some(length),
                    (_, true) => Some(xml::element_length(view).ok_or_else(unclosed)?),
                    _ => None,
                };
                if let Some(length) = whole {
                    self.take_whole(name, &view[..length], sink);
                    return Ok(length);
                }
                ensure!(
                    self.open.len() < MAX_DEPTH,
                    "its elements are nested over {MAX_DEPTH} deep"
                );
                let is_on_route = self.treatment(name).0 != Treatment::PassOver;
                self.open.push(Open { name: name.to_vec(), line: self.line, is_on_route });
                xml::attributes(attributes).for_each(|(name, it)| self.take_whole(name, it, sink));
                self.open.truncate(self.open.len() - usize::from(is_empty));
            }
        }
        Ok(length)
    }

    fn take_whole(&self, name: &[u8], text: &[u8], sink: &mut dyn Sink) {
        let is_row = match self.treatment(name) {
            (Treatment::Follow, is_row) => is_row,
            (Treatment::Try, is_row) => is_row && shows_puzzle(text),
            (Treatment::PassOver, _) => false,
        };
        if is_row {
            sink.between(Place::on(self.line, name), Between::Label);
            sink.row(Place::on(self.line, b""), &Xml(text));
        } else {
            sink.outside(self.line, name, &Xml(text));
        }
    }
}
