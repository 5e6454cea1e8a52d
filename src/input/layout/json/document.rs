//! Documents, and series of values that span lines.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::outermost::{self, Outermost};
use super::scanner::DocumentScanner;
use super::spans::{DOCUMENT_LIMIT, too_large};
use crate::input::cells::{self, Board, is_comment, shows_puzzle};
use crate::input::layout::tree::{self, Node, Route, Sampler, Step, boards_of_json};
use crate::input::rows::{Framing, Layout, Probe, Rows, Table, Wanted};
use crate::input::source::{Bytes, Opened};
use crate::input::syntax::json::after_value;
use crate::input::syntax::lines::{RECORD_VIEW, too_long};
use crate::input::syntax::stencil::Stencil;
use crate::input::syntax::text::{is_empty_row, without_digits};

/// More values than this are a series, which its start tells all about.
const FEW_VALUES: usize = 4;
const VALUES_SAMPLED: usize = 1000;

pub struct Document {
    pub route: Route,
    pub stencil: Stencil,
}

/// For a sample that has nothing but values, titles and comments.
pub fn alone(probe: &mut Probe<'_>) -> Result<Option<Table>> {
    if memchr::memchr2(b'[', b'{', probe.sample).is_none() {
        return Ok(None);
    }
    let outline = Outline::of(probe.sample);
    let is_told_by_its_start = match &outline.values[..] {
        _ if outline.has_stray_text => return Ok(None),
        [] => return Ok(None),
        [(label, list)] => label.is_empty() && list.text.starts_with(b"["),
        values => values.len() > FEW_VALUES,
    };
    if probe.is_whole || is_told_by_its_start {
        return Ok(outline.table(&probe.names));
    }
    // An endless word must not be copied up to the limit for a document.
    let ahead = probe.input.bytes.peek(2 * RECORD_VIEW)?.get(RECORD_VIEW..2 * RECORD_VIEW);
    ensure!(ahead.is_none_or(|text| memchr::memchr2(b',', b'\n', text).is_some()), too_long());
    let stored = probe.input.store_within(DOCUMENT_LIMIT as u64)?;
    ensure!(stored.length <= DOCUMENT_LIMIT as u64, too_large());
    let table = Outline::of(Bytes::of_file(&stored, 0).peek(DOCUMENT_LIMIT)?).table(&probe.names);
    Ok(table.map(|table| Table { needs_all: true, ..table }))
}

pub fn among_text(probe: &mut Probe<'_>) -> Result<Option<Table>> {
    let outline = Outline::of(probe.sample);
    Ok(outline
        .values
        .iter()
        .any(|(_, it)| it.has_board())
        .then(|| outline.table(&probe.names))
        .flatten())
}

/// A file's first outermost values.
#[derive(Default)]
struct Outline<'a> {
    /// Each with its label, less any digits.
    values: Vec<(Vec<u8>, Node<'a>)>,
    has_titles: bool,
    /// Whether a puzzle stands before the first value, or other fields beside the first few.
    has_stray_text: bool,
    sampler: Sampler,
}

impl<'a> Outline<'a> {
    fn of(mut rest: &'a [u8]) -> Self {
        let (mut outline, mut is_after_value) = (Self::default(), false);
        while !rest.is_empty() && outline.values.len() < VALUES_SAMPLED {
            let (count, found) = (outline.values.len(), outermost::next(rest, is_after_value));
            let length = match found {
                Outermost::Value { label, start } => {
                    outline.has_stray_text |=
                        count < FEW_VALUES && !matches!(label, [] | [.., b'=' | b':' | b'(']);
                    let node = outline.sampler.node(None, &rest[start..], 0);
                    let end = start + node.text.len();
                    outline.values.push((without_digits(label), node));
                    end
                }
                Outermost::Text { text, next } => {
                    outline.has_titles |= !is_empty_row(text) && !is_comment(text);
                    outline.has_stray_text |= match count {
                        0 => !is_comment(text) && shows_puzzle(text),
                        1 => is_after_value && !after_value(text).is_empty(),
                        _ => false,
                    };
                    next
                }
            };
            is_after_value = matches!(found, Outermost::Value { .. });
            rest = &rest[length..];
        }
        outline
    }

    fn table(self, paths: &[&[u8]]) -> Option<Table> {
        let (labels, nodes): (Vec<_>, Vec<_>) = self.values.into_iter().unzip();
        let labelled = nodes.into_iter().zip(&labels).map(|(node, label)| node.with_key(label));
        let file = Node::of_file(labelled.collect());
        // Text that has brackets here and there is no document.
        if self.has_titles
            && !file.has_board()
            && !file.children.iter().any(|it| shows_puzzle(it.text))
        {
            return None;
        }
        let (route, chosen_keys) = tree::find(&file, paths);
        let framing = if matches!(route[..], [Step::Members(_)]) {
            Framing::Values
        } else {
            Framing::Document
        };
        let document = Document { route, stencil: self.sampler.stencil };
        Some(Table { chosen_keys, ..Table::new(document, framing, "JSON or nested lists") })
    }
}

impl Layout for Document {
    fn open(self: Arc<Self>, input: Opened, wanted: &Wanted) -> Result<Rows> {
        Ok(Rows::InOrder(Box::new(DocumentScanner::new(self, wanted.read.clone())), input.bytes))
    }

    fn boards(&self, row: &[u8], cells: &cells::Reader) -> Vec<Board> {
        boards_of_json(row, cells, &self.stencil)
    }
}
