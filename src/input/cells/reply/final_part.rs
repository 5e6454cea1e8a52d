//! Finds the part of a reply that counts: the assistant's last words, outside its reasoning.

use crate::input::syntax::json;
use crate::input::syntax::text::{trim, unwrapped};

/// What opens and closes text that is not addressed to the reader, in lower case.
const ASIDES: [(&str, &str); 14] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("<reasoning>", "</reasoning>"),
    ("<scratchpad>", "</scratchpad>"),
    ("[think]", "[/think]"),
    ("◁think▷", "◁/think▷"),
    ("<|begin_of_thought|>", "<|end_of_thought|>"),
    ("<|channel|>analysis", "<|channel|>final"),
    ("<tool_call>", "</tool_call>"),
    ("<tool_response>", "</tool_response>"),
    ("<tool_result>", "</tool_result>"),
    ("<tool_output>", "</tool_output>"),
    ("<style>", "</style>"),
];

/// Whether a chat message of this role is the model's own.
pub fn is_assistant(role: &[u8]) -> bool {
    let names = ["assistant", "model", "gpt", "ai", "bot"];
    names.iter().any(|name| unwrapped(role).eq_ignore_ascii_case(name.as_bytes()))
}

/// A field's text as the model wrote it. The field may be a JSON string, or a chat in JSON.
pub fn text_of(field: &[u8]) -> String {
    let field = trim(field);
    let text: String = match field {
        [b'"', inside @ .., b'"'] if !inside.contains(&b'\n') => {
            String::from_utf8_lossy(&json::unescape(inside).0).into()
        }
        _ => String::from_utf8_lossy(field).into(),
    };
    text_of_chat(text.as_bytes()).unwrap_or(text)
}

/// The text of the assistant's last message, if the field is a list of messages.
fn text_of_chat(field: &[u8]) -> Option<String> {
    let items = || json::members(field).map(|(_, item)| item);
    let first = items().next().filter(|_| field.starts_with(b"[") && field.ends_with(b"]"))?;
    if member(first, "role").is_none() {
        return text_of_parts(field);
    }
    let last = items().filter(|it| member(it, "role").is_some_and(is_assistant)).last();
    let content = last.and_then(|message| member(message, "content")).unwrap_or_default();
    Some(text_of_parts(content).unwrap_or_else(|| text_of_string(content)))
}

/// The text of a message whose content is a list of typed parts.
fn text_of_parts(list: &[u8]) -> Option<String> {
    let parts = || json::members(list).map(|(_, part)| part);
    member(parts().next()?, "type")?;
    let is_text = |part: &&[u8]| {
        member(part, "type").is_some_and(|it| matches!(unwrapped(it), b"text" | b"output_text"))
    };
    let texts = parts().filter(is_text).filter_map(|part| member(part, "text"));
    Some(Vec::from_iter(texts.map(text_of_string)).join("\n"))
}

fn text_of_string(string: &[u8]) -> String {
    String::from_utf8_lossy(&json::unescape(unwrapped(string)).0).into()
}

fn member<'a>(object: &'a [u8], name: &str) -> Option<&'a [u8]> {
    json::members(object).find(|(key, _)| *key == Some(name.as_bytes())).map(|(_, value)| value)
}

pub fn has_tag(field: &[u8], tag: &str) -> bool {
    answer_in(&text_of(field), Some(tag)).is_some()
}

/// The answer in lower case: what the last `<tag>` holds, which must be closed. Without a `tag`,
/// that of the last `<answer>`, or else all of the reply. Reasoning never counts.
pub fn answer_in(reply: &str, tag: Option<&str>) -> Option<String> {
    let name = tag.unwrap_or("answer").to_ascii_lowercase();
    let (opening, closing) = (format!("<{name}>"), format!("</{name}>"));
    let mut text = reply.to_ascii_lowercase();
    for (open, close) in ASIDES.into_iter().filter(|(open, _)| *open != opening) {
        text = without_asides(text, open, close);
    }
    // As in "I have used <answer> tags."
    let is_mention = |rest: &str| {
        let rest = rest.strip_prefix(&closing).unwrap_or(rest);
        rest.trim_start_matches('`').starts_with(" tag")
    };
    let mut tails = text.rmatch_indices(&opening).map(|(at, _)| &text[at + opening.len()..]);
    let tail = tails.find(|tail| !is_mention(tail));
    match (tail.and_then(|tail| tail.split_once(&closing)), tag) {
        (Some((inside, _)), _) => Some(inside.into()),
        (None, Some(_)) => None,
        (None, None) => Some(tail.unwrap_or(&text).into()),
    }
}

/// An aside that is never closed runs to the end. One that is never opened began in the prompt.
fn without_asides(text: String, open: &str, close: &str) -> String {
    if !text.contains(open) && !text.contains(close) {
        return text;
    }
    let mut kept = String::new();
    let mut pieces = text.split(close).peekable();
    while let Some(piece) = pieces.next() {
        match piece.split_once(open) {
            Some((before, _)) => kept.extend([before, "\n"]),
            None if pieces.peek().is_some() => kept.clear(),
            None => kept += piece,
        }
    }
    kept
}
