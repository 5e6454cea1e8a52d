//! A scanner for XML, which takes damage to an attribute no further than its tag.

use memchr::{memchr, memchr3, memmem};

use super::text::trim;

/// HTML's elements that are never closed.
const VOID: [&[u8]; 6] = [b"br", b"hr", b"img", b"input", b"link", b"meta"];

pub enum Token<'a> {
    Open {
        name: &'a [u8],
        attributes: &'a [u8],
        is_empty: bool,
    },
    Close(&'a [u8]),
    Text(&'a [u8]),
    /// A comment or a declaration.
    Remark,
}

/// The token that `text` starts with, and its length, unless it is cut short.
pub fn token(text: &[u8]) -> Option<(Token<'_>, usize)> {
    let between = |opener: &[u8], closer: &[u8]| {
        let length = memmem::find(&text[opener.len()..], closer)?;
        Some((&text[opener.len()..][..length], opener.len() + length + closer.len()))
    };
    match text {
        [] => None,
        [b'<', b'!', b'-', b'-', ..] => {
            between(b"<!--", b"-->").map(|(_, end)| (Token::Remark, end))
        }
        [b'<', b'!', b'[', ..] if text.starts_with(b"<![CDATA[") => {
            between(b"<![CDATA[", b"]]>").map(|(it, end)| (Token::Text(it), end))
        }
        [b'<', b'!' | b'?', ..] => between(b"<", b">").map(|(_, end)| (Token::Remark, end)),
        [b'<', b'/', ..] => between(b"</", b">").map(|(it, end)| (Token::Close(trim(it)), end)),
        [b'<', ..] => {
            let end = tag_end(text)?;
            let inside = text[1..end].strip_suffix(b"/").unwrap_or(&text[1..end]);
            let name = inside.split(u8::is_ascii_whitespace).next()?;
            let is_empty =
                text[end - 1] == b'/' || (VOID.contains(&name) && !closes(&text[end..], name));
            Some((Token::Open { name, attributes: &inside[name.len()..], is_empty }, end + 1))
        }
        _ => {
            let length = memchr(b'<', text).unwrap_or(text.len());
            Some((Token::Text(&text[..length]), length))
        }
    }
}

/// Whether the next tag closes an element of this name.
fn closes(text: &[u8], name: &[u8]) -> bool {
    let next = &text[memchr(b'<', text).unwrap_or(0)..];
    next.strip_prefix(b"</").is_some_and(|rest| rest.starts_with(name))
}

/// The first `>` outside quotes or, if a quote runs into the next tag, the first of all.
fn tag_end(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += memchr3(b'>', b'"', b'\'', &text[at..])?;
        if text[at] == b'>' {
            return Some(at);
        }
        match memchr::memchr2(text[at], b'<', &text[at + 1..]) {
            Some(gap) if text[at + 1 + gap] != b'<' => at += gap + 2,
            _ => return memchr(b'>', text),
        }
    }
}

/// The name and value of the attribute that `text` starts with, and its end, if it is well formed.
pub fn attribute(text: &[u8]) -> Option<(&[u8], &[u8], usize)> {
    let (name, rest) = text.split_at(memchr(b'=', text)?);
    let [quote @ (b'"' | b'\''), rest @ ..] = rest[1..].trim_ascii_start() else { return None };
    let (value, rest) = rest.split_at(memchr(*quote, rest)?);
    Some((name.trim_ascii(), value, text.len() - rest.len() + 1))
}

/// The length of the element that `text` starts with, unless it is never closed.
pub fn element_length(text: &[u8]) -> Option<usize> {
    let (mut depth, mut at) = (0_usize, 0);
    loop {
        let (token, length) = token(&text[at..])?;
        at += length;
        match token {
            Token::Open { is_empty: false, .. } => depth += 1,
            Token::Close(_) => depth = depth.checked_sub(1)?,
            _ => {}
        }
        if depth == 0 {
            return Some(at);
        }
    }
}

/// An element's attributes, texts and elements, each with its name. Text has none.
pub fn members(element: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    let (mut listed, mut inside) = match token(element) {
        Some((Token::Open { attributes, .. }, length)) => (attributes, &element[length..]),
        _ => Default::default(),
    };
    let attributes = std::iter::from_fn(move || {
        let (name, value, end) = attribute(listed)?;
        listed = &listed[end..];
        Some((name, value))
    });
    let contents = std::iter::from_fn(move || {
        let (name, value, length) = match token(inside)? {
            (Token::Close(_), _) => return None,
            (Token::Text(value), length) => (&b""[..], trim(value), length),
            (Token::Remark, length) => (&b""[..], &b""[..], length),
            (Token::Open { name, .. }, _) => {
                let length = element_length(inside).unwrap_or(inside.len());
                (name, &inside[..length], length)
            }
        };
        inside = &inside[length..];
        Some((name, value))
    });
    attributes.chain(contents.filter(|(_, value)| !value.is_empty()))
}
