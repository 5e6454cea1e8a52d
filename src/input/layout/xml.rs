//! XML with puzzles in attributes or elements, as OpenSudoku writes.

use anyhow::{Result, anyhow};

use super::sequential::{Gatherer, Scanner, SequentialReader};
use super::tree::{self, Next, Node, Reading, Syntax};
use crate::input::plan::{LineError, Plan, Probe, Reader};
use crate::input::source::Bytes;
use crate::input::syntax::json::MAX_DEPTH;
use crate::input::syntax::lines::{RECORD_VIEW, count_line_ends, too_long};
use crate::input::syntax::text::{span_in, trim};
use crate::input::syntax::xml::{self, Token};
use crate::text::quoted;

pub fn propose(probe: &mut Probe<'_>) -> Vec<Result<Plan>> {
    let sample = Some(trim(probe.sample)).filter(|it| it.starts_with(b"<")).unwrap_or_default();
    let elements = xml::contents(sample).filter(|(_, it)| it.starts_with(b"<"));
    let file = Node::of_file(
        elements.map(|(name, it)| Node::of_xml(name, it, 0, probe.spelling)).collect(),
    );
    // Replies with tags in them are text.
    if (!file.has_puzzle() && !file.has_solution()) || probe.request.answer_tag.is_some() {
        return Vec::new();
    }
    if probe.is_whole
        && let Some(root) = file.children.last().filter(|it| xml::element_length(it.text).is_none())
    {
        let line = count_line_ends(&probe.sample[..span_in(probe.sample, root.text).start]) + 1;
        return vec![Err(
            never_closed(root.key.unwrap_or_default()).context(format!("line {line}"))
        )];
    }
    let plan = tree::plan(&file, probe.sample, (Syntax::Xml, scan), probe).map(|mut plan| {
        plan.evidence.is_structured = true;
        plan
    });
    vec![plan]
}

fn never_closed(name: &[u8]) -> anyhow::Error {
    anyhow!("the element {} is never closed: the file may be cut short", quoted(name))
}

fn scan(reading: Reading, bytes: Bytes, out: Gatherer) -> Box<dyn Reader> {
    SequentialReader::boxed(XmlScanner { reading, open: Vec::new(), line: 0 }, bytes, out)
}

struct XmlScanner {
    reading: Reading,
    /// The name and first line of each element that has been entered.
    open: Vec<(Vec<u8>, u64)>,
    line: u64,
}

impl Scanner for XmlScanner {
    fn step(&mut self, bytes: &mut Bytes, out: &mut Gatherer) -> Result<bool, LineError> {
        let view = bytes.peek(RECORD_VIEW).map_err(|error| LineError::at(self.line, error))?;
        if view.is_empty() {
            let Some((name, line)) = self.open.last() else { return Ok(false) };
            return Err(LineError::at(*line, never_closed(name)));
        }
        let length = self.take(view, out).map_err(|cause| LineError::at(self.line, cause))?;
        self.line += count_line_ends(&view[..length]);
        bytes.skip(length);
        Ok(true)
    }
}

impl XmlScanner {
    /// Takes a record or a token, and gives its length.
    fn take(&mut self, view: &[u8], out: &mut Gatherer) -> Result<usize> {
        let unclosed = || match view.len() {
            RECORD_VIEW => too_long(),
            _ => anyhow!("the tag or element here is never closed: the file may be cut short"),
        };
        let (token, length) =
            xml::token(view).filter(|it| it.1 < RECORD_VIEW).ok_or_else(unclosed)?;
        match token {
            Token::Remark(text) => out.commented(self.line, text, self.reading.reader.spelling),
            Token::Text(text) => self.take_text(b"", trim(text), out),
            Token::Close(name) => {
                let is_open = self.open.pop().is_some_and(|(open, _)| open == name);
                anyhow::ensure!(
                    is_open,
                    "found the end of {}, which is not the open element",
                    quoted(name)
                );
                self.reading.leave();
            }
            Token::Open { name, attributes, is_empty } => {
                let whole = match self.reading.meet(Some(name)) {
                    Next::Record if is_empty => Some(length),
                    Next::Record => Some(xml::element_length(view).ok_or_else(unclosed)?),
                    Next::Collection => None,
                    Next::Other => xml::element_length(view),
                };
                if let Some(length) = whole {
                    self.reading.take(self.line, None, &view[..length], out);
                    return Ok(length);
                }
                anyhow::ensure!(
                    self.open.len() < MAX_DEPTH,
                    "its elements are nested over {MAX_DEPTH} deep"
                );
                self.reading.enter();
                xml::attributes(attributes)
                    .for_each(|(name, value)| self.take_text(name, value, out));
                if is_empty {
                    self.reading.leave();
                } else {
                    self.open.push((name.to_vec(), self.line));
                }
            }
        }
        Ok(length)
    }

    fn take_text(&mut self, name: &[u8], text: &[u8], out: &mut Gatherer) {
        if !text.is_empty() || !name.is_empty() {
            self.reading.meet(Some(name));
            self.reading.take(self.line, None, text, out);
        }
    }
}
