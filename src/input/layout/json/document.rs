//! Documents, and series of values that span lines.

use anyhow::{Result, ensure};

use super::syntax::Json;
use crate::input::cells::shows_puzzle;
use crate::input::layout::content_lines;
use crate::input::layout::tree::{self, DOCUMENT_LIMIT, Item, Sampler, Syntax, too_large};
use crate::input::rows::{Probe, Table};
use crate::input::source::Bytes;
use crate::input::syntax::json::{after_value, closing, opening};
use crate::input::syntax::lines::{RECORD_VIEW, line_end, too_long};

/// More values than this are a series, which its start tells all about.
const FEW_VALUES: usize = 4;

/// For a sample that starts with a value, below any titles.
pub fn alone(probe: &mut Probe<'_>) -> Result<Option<Table>> {
    if !starts_with_value(probe.sample) {
        return Ok(None);
    }
    let is_told_by_its_start = match &Sampler::<Json>::default().file(probe.sample).children[..] {
        [list] => list.key == Some(b"") && list.text.starts_with(b"["),
        values => values.len() > FEW_VALUES,
    };
    let has_titles = content_lines(probe.sample).next().and_then(opening).is_none();
    if probe.is_whole || is_told_by_its_start {
        return Ok(table(probe.sample, &probe.names, has_titles));
    }
    // An endless word must not be copied up to the limit for a document.
    let ahead = probe.input.bytes.peek(2 * RECORD_VIEW)?.get(RECORD_VIEW..2 * RECORD_VIEW);
    ensure!(ahead.is_none_or(|text| memchr::memchr2(b',', b'\n', text).is_some()), too_long());
    let stored = probe.input.store_within(DOCUMENT_LIMIT as u64)?;
    ensure!(stored.length <= DOCUMENT_LIMIT as u64, too_large());
    let table = table(Bytes::of_file(&stored, 0).peek(DOCUMENT_LIMIT)?, &probe.names, has_titles);
    Ok(table.map(|table| Table { needs_all: true, ..table }))
}

pub fn among_text(probe: &mut Probe<'_>) -> Result<Option<Table>> {
    Ok(table(probe.sample, &probe.names, true))
}

/// Among other words, brackets make a document only if they hold boards.
fn table(text: &[u8], paths: &[&[u8]], has_words: bool) -> Option<Table> {
    let mut sampler = Sampler::<Json>::default();
    let file = sampler.file(text);
    let mut values = file.children.iter().filter(|it| closing(it.text).is_some());
    (!has_words || values.any(|it| it.has_board() || shows_puzzle(it.text)))
        .then(|| tree::table(sampler.syntax, &file, paths, "JSON or nested lists"))
}

/// Whether a value comes before any puzzle, and has no fields of a table beside it.
fn starts_with_value(mut text: &[u8]) -> bool {
    while !text.is_empty() {
        match Json::item(text, &mut Default::default()) {
            Ok(Item::Words(_, end)) => text = &text[end..],
            Ok(Item::Leaf(_, line, end)) if !shows_puzzle(line) => text = &text[end..],
            Ok(Item::Member(Some([] | [.., b'=' | b':' | b'(']), start)) => {
                let Ok(length) = Json::default().length(&text[start..]) else { return true };
                let rest = after_value(&text[start + length..line_end(text, start + length).end]);
                return rest.is_empty() || opening(rest).is_some();
            }
            _ => break,
        }
    }
    false
}
