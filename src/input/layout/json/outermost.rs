//! Finds the values that lie in no other, among the titles and statements of a file.

use crate::input::cells::is_comment;
use crate::input::syntax::json;
use crate::input::syntax::lines::line_end;
use crate::input::syntax::text::{span_in, trim};

/// Only the start of a line is searched, as one line may hold a million boards.
const LONGEST_LABEL: usize = 200;

pub enum Outermost<'a> {
    /// A value starts here, perhaps after a label such as `board =`.
    Value { label: &'a [u8], start: usize },
    /// The rest of a line, and the start of the next.
    Text { text: &'a [u8], next: usize },
}

/// What `text` starts with. It may start just after a value.
pub fn next(text: &[u8], is_after_value: bool) -> Outermost<'_> {
    let is_gap = |byte: &&u8| b" \t".contains(byte) || (is_after_value && b",;)".contains(byte));
    let gap = text.iter().take_while(is_gap).count();
    let head = &text[gap..text.len().min(gap + LONGEST_LABEL)];
    let head = &head[..line_end(head, 0).end];
    let double = || head.windows(2).position(|pair| pair == b"[[");
    match json::opening(head).or_else(double).filter(|_| !is_comment(head) && !is_title(head)) {
        Some(at) => {
            Outermost::Value { label: trim(&head[..at]), start: span_in(text, head).start + at }
        }
        None => {
            let line = line_end(text, 0);
            Outermost::Text {
                text: &text[if is_after_value { gap } else { 0 }..line.end],
                next: line.next,
            }
        }
    }
}

/// Such as `[easy]`.
fn is_title(line: &[u8]) -> bool {
    let is_wordy = |byte: &u8| byte.is_ascii_alphanumeric() || b" _-".contains(byte);
    matches!(trim(line), [b'[', first, rest @ .., b']'] if first.is_ascii_alphabetic() && rest.iter().all(is_wordy))
}
