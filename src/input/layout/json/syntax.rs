//! JSON as a tree. Its outermost values may stand among the titles and statements of a program.

use crate::input::cells::{self, Board, Look, Value, glance, is_comment, shows_puzzle};
use crate::input::layout::tree::{Item, Syntax};
use crate::input::rows::Visitor;
use crate::input::syntax::json::{self, Stop};
use crate::input::syntax::lines::line_end;
use crate::input::syntax::path::Path;
use crate::input::syntax::stencil::Stencil;
use crate::input::syntax::text::{is_empty_row, is_missing_value, span_in, trim};
use crate::puzzle::CELLS;

/// Only so much of a line is searched for a value, as one line may hold a million boards. More white
/// space than this is an item of its own.
const LONGEST_LABEL: usize = 200;

#[derive(Clone, Default)]
pub struct Json {
    /// How the boards are written, so that most can be passed in one step.
    pub stencil: Stencil,
}

#[derive(Default)]
pub struct Open {
    /// The file has none.
    closing_bracket: Option<u8>,
    is_after_value: bool,
}

impl Syntax for Json {
    const CONTAINER: &str = "list or object";
    const KEYS_ARE_IDS: bool = true;
    type Open = Open;

    fn enter(text: &[u8]) -> Option<(Open, usize)> {
        Some((Open { closing_bracket: Some(json::closing(text)?), is_after_value: false }, 1))
    }

    #[inline]
    fn item<'a>(text: &'a [u8], open: &mut Open) -> Result<Item<'a>, Stop> {
        let Some(bracket) = open.closing_bracket else {
            let item = outermost(text, open.is_after_value)?;
            open.is_after_value = matches!(item, Item::Member(..));
            return Ok(item);
        };
        let at = json::skip_filler(text, 0);
        Ok(match text.get(at).filter(|_| at < LONGEST_LABEL) {
            None => Item::Words(b"", at),
            Some(&byte) if byte == bracket => Item::End(at + 1),
            _ => match (bracket == b'}').then(|| json::key(text, at)).flatten() {
                Some((key, start)) => Item::Member(Some(key), start),
                None => Item::Member(None, at),
            },
        })
    }

    #[inline]
    fn length(&self, text: &[u8]) -> Result<usize, Stop> {
        json::skip(text, 0, &self.stencil)
    }

    fn explain(stop: Stop, text: &[u8]) -> String {
        stop.explain(text)
    }

    fn glance(&mut self, value: &[u8]) -> Look {
        if json::closing(value).is_none() {
            return glance(value);
        }
        let (look, spelling) = Value::Bracketed(value).glance();
        if look.is_unsolved() || (look.is_sound() && self.stencil.is_empty()) {
            self.stencil = spelling.stencil_of_board(value).unwrap_or_default();
        }
        look
    }

    fn walk(&self, text: &[u8], path: &mut Path, visitor: &mut dyn Visitor) {
        if json::closing(text).is_none() {
            return visitor.field(path.as_bytes(), Value::Text(text));
        }
        let is_whole = visitor.takes_whole(path.as_bytes(), text[0] != b'{').unwrap_or_else(|| {
            let is_flat = || !text[1..].iter().any(|byte| b"[{(\"'".contains(byte));
            (text.len() < CELLS && !visitor.wants_everything())
                || self.stencil.fit(text) == Some(text.len())
                || is_flat()
                || Value::Bracketed(text).glance().0 != Look::Other
        });
        if is_whole {
            return visitor.field(path.as_bytes(), Value::Bracketed(text));
        }
        for (position, (key, value)) in json::members_with(text, &self.stencil).enumerate() {
            if let Some(key) = key.filter(|key| key.len() == CELLS && glance(key).is_sound()) {
                visitor.field(path.as_bytes(), Value::Text(key));
            }
            let parent = path.enter(key, position);
            self.walk(value, path, visitor);
            path.leave(parent);
        }
    }

    fn boards(&self, row: &[u8], cells: &cells::Reader) -> Vec<Board> {
        let mut boards = Vec::new();
        let mut visitor = |_: &[u8], value: Value<'_>| {
            boards.extend(value.text().iter().flat_map(|field| cells.boards(row, field)));
        };
        let mut start = json::opening(row).unwrap_or(0);
        while let Ok(end) = json::skip(row, start, &self.stencil) {
            self.walk(&row[start..end], &mut Path::default(), &mut visitor);
            start = json::skip_filler(row, end);
        }
        boards
    }
}

/// A value, perhaps after a label such as `board =`, or else the rest of a line.
fn outermost(text: &[u8], is_after_value: bool) -> Result<Item<'_>, Stop> {
    let is_gap = |byte: &&u8| b" \t".contains(byte) || (is_after_value && b",;)".contains(byte));
    let gap = text.iter().take_while(is_gap).count();
    let head = &text[gap..text.len().min(gap + LONGEST_LABEL)];
    let head = &head[..line_end(head, 0).end];
    let opening = json::opening(head).or_else(|| head.windows(2).position(|pair| pair == b"[["));
    if let Some(at) = opening.filter(|_| !is_comment(head) && !is_section(head)) {
        return Ok(Item::Member(Some(trim(&head[..at])), gap + at));
    }
    let end = line_end(text, 0);
    let line = &text[if is_after_value { gap } else { 0 }..end.end];
    let label = &line[..line.iter().rposition(|byte| b"=:".contains(byte)).map_or(0, |at| at + 1)];
    let is_remark = is_comment(line) || line.starts_with(b"%");
    if trim(line).starts_with(b"]") || trim(line) == b"}," {
        Err(Stop::Unexpected(span_in(text, trim(line)).start))
    } else if !is_remark && (shows_puzzle(line) || is_missing_value(&line[label.len()..])) {
        Ok(Item::Leaf(Some(trim(label)), line, end.next))
    } else {
        Ok(Item::Words(if is_after_value || is_empty_row(line) { b"" } else { line }, end.next))
    }
}

/// A title such as `[easy]`.
fn is_section(line: &[u8]) -> bool {
    let is_wordy = |byte: &u8| byte.is_ascii_alphanumeric() || b" _-".contains(byte);
    matches!(trim(line), [b'[', first, rest @ .., b']'] if first.is_ascii_alphabetic() && rest.iter().all(is_wordy))
}
