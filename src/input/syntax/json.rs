//! A forgiving scanner for JSON, and for the literals of Python, C and MiniZinc.
//!
//! `serde_json` would refuse single quotes, tuples, trailing commas and NumPy's spaces, and would
//! round an 81-digit number. A value here is just its text, so nothing is allocated.

use super::lines::line_end;
use super::stencil::Stencil;
use super::text::trim;
use crate::text::{quoted, quoted_character};

pub const MAX_DEPTH: usize = 64;

/// Why scanning stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    OutOfText,
    /// The byte at this offset does not belong there.
    Unexpected(usize),
}

impl Stop {
    pub fn explain(self, text: &[u8]) -> String {
        match self {
            Self::OutOfText => format!(
                "found {}, which is cut short: a bracket or quote is never closed",
                quoted(text)
            ),
            Self::Unexpected(at) => format!(
                "found {} after {}, expected a value, a comma or a matching bracket or quote",
                quoted_character(&text[at..]),
                quoted(&text[at.saturating_sub(20)..at]),
            ),
        }
    }
}

/// The bracket that ends the container which `text` starts with, if it starts with one.
#[inline]
pub fn closing(text: &[u8]) -> Option<u8> {
    match text.first()? {
        b'[' => Some(b']'),
        b'{' => Some(b'}'),
        b'(' => Some(b')'),
        _ => None,
    }
}

/// The end of the white space, commas and comments at `at`.
#[inline]
pub fn skip_filler(text: &[u8], mut at: usize) -> usize {
    loop {
        match text[at..] {
            [b',' | b' ' | b'\t' | b'\r' | b'\n' | b'|', ..] => at += 1,
            [b'#', b' ', ..] | [b'/', b'/', ..] => at = line_end(text, at).next,
            _ => return at,
        }
    }
}

#[inline]
pub fn ends_word(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n' | b',' | b':' | b'=' | b'|')
        || matches!(byte, b'[' | b']' | b'(' | b')' | b'{' | b'}')
}

/// The end of the string, number or word at `start`.
#[inline]
fn skip_scalar(text: &[u8], start: usize) -> Result<usize, Stop> {
    let quote @ (b'"' | b'\'') = *text.get(start).ok_or(Stop::OutOfText)? else {
        let length = text[start..].iter().take_while(|&&byte| !ends_word(byte)).count();
        return if length == 0 { Err(Stop::Unexpected(start)) } else { Ok(start + length) };
    };
    let mut at = start + 1;
    loop {
        let rest = text.get(at..).ok_or(Stop::OutOfText)?;
        at += memchr::memchr3(quote, b'\\', b'\n', rest).ok_or(Stop::OutOfText)?;
        match text[at] {
            b'\\' => at += 2,
            b'\n' => return Err(Stop::Unexpected(at)),
            _ => return Ok(at + 1),
        }
    }
}

/// The end of the value at `at`. Any list that fits `stencil` is passed in one step.
pub fn skip(text: &[u8], mut at: usize, stencil: &Stencil) -> Result<usize, Stop> {
    let (mut open, mut depth) = ([0; MAX_DEPTH], 0);
    loop {
        if let Some(bracket) = closing(&text[at..]) {
            if let Some(length) = stencil.fit(&text[at..]) {
                at += length;
            } else {
                *open.get_mut(depth).ok_or(Stop::Unexpected(at))? = bracket;
                (depth, at) = (depth + 1, at + 1);
            }
        } else if depth > 0 && text.get(at) == Some(&open[depth - 1]) {
            (depth, at) = (depth - 1, at + 1);
        } else if depth > 0 && open[depth - 1] == b'}' && text.get(at) == Some(&b':') {
            at += 1;
        } else {
            at = skip_scalar(text, at)?;
        }
        if depth == 0 {
            return Ok(at);
        }
        at = skip_filler(text, at);
    }
}

/// If a key stands at `at`: the key without its quotes, and where its value starts.
#[inline]
pub fn key(text: &[u8], at: usize) -> Option<(&[u8], usize)> {
    let end = skip_scalar(text, at).ok()?;
    let value = text[end..].trim_ascii_start().strip_prefix(b":")?.trim_ascii_start();
    Some((without_quotes(&text[at..end]), text.len() - value.len()))
}

#[inline]
pub fn without_quotes(scalar: &[u8]) -> &[u8] {
    if let [b'"' | b'\'', inside @ .., _] = scalar { inside } else { scalar }
}

/// A key, unless it is in a list, and a value.
pub type Member<'a> = (Option<&'a [u8]>, &'a [u8]);

/// Each member of a container, as far as they are well formed.
pub fn members(container: &[u8]) -> impl Iterator<Item = Member<'_>> {
    static NO_STENCIL: Stencil = Stencil::EMPTY;
    members_with(container, &NO_STENCIL)
}

/// The same, where any list that fits `stencil` is passed in one step.
#[inline]
pub fn members_with<'a>(text: &'a [u8], stencil: &Stencil) -> impl Iterator<Item = Member<'a>> {
    let (bracket, mut at) = (closing(text), 1);
    std::iter::from_fn(move || {
        at = skip_filler(text, bracket.map(|_| at)?);
        text.get(at).filter(|&&byte| Some(byte) != bracket)?;
        let named = (bracket == Some(b'}')).then(|| key(text, at)).flatten();
        let start = named.map_or(at, |(_, start)| start);
        at = skip(text, start, stencil).ok()?;
        Some((named.map(|(key, _)| key), &text[start..at]))
    })
}

/// Where a value starts in a line: at the first bracket, alone or after `name =`, `name:` or `f(`.
pub fn opening(line: &[u8]) -> Option<usize> {
    let at = memchr::memchr2(b'[', b'{', line)?;
    // A type may have brackets of its own: `int board[9][9] = {`.
    if at > 0
        && line[at - 1].is_ascii_alphanumeric()
        && let Some(equals) = line.iter().take(at + 40).rposition(|&byte| byte == b'=')
        && equals > at
    {
        return memchr::memchr2(b'[', b'{', &line[equals..]).map(|gap| equals + gap);
    }
    let before = trim(&line[..at]);
    (matches!(before.last(), None | Some(b'=' | b':' | b'(')) && before.len() < 60).then_some(at)
}

/// The one value that fills a line.
pub fn value_of_line<'a>(line: &'a [u8], stencil: &Stencil) -> Result<&'a [u8], String> {
    let text =
        trim(if line.starts_with(b"{") { line } else { &line[opening(line).unwrap_or(0)..] });
    let end = skip(text, 0, stencil).map_err(|stop| stop.explain(text))?;
    match after_value(&text[end..]) {
        [] => Ok(&text[..end]),
        rest => Err(format!("found {} after the value, expected a line end", quoted(rest))),
    }
}

/// What follows a value in its line, apart from the punctuation that ends a statement.
pub fn after_value(rest: &[u8]) -> &[u8] {
    let closers = rest.iter().take_while(|byte| b");".contains(byte)).count();
    &rest[skip_filler(rest, closers)..]
}

/// Undoes backslash escapes. Also gives the original offset of each byte, and of the end.
pub fn unescape(text: &[u8]) -> (Vec<u8>, Vec<usize>) {
    let (mut plain, mut origins, mut at) = (Vec::new(), Vec::new(), 0);
    let unit = |at: usize| {
        let digits = text.get(at..at + 6)?.strip_prefix(b"\\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    while at < text.len() {
        let start = at;
        if let Some(first) = unit(at) {
            let decoded = char::decode_utf16([first].into_iter().chain(unit(at + 6))).next();
            let character = decoded.and_then(Result::ok).unwrap_or(char::REPLACEMENT_CHARACTER);
            plain.extend(character.encode_utf8(&mut [0; 4]).bytes());
            at += 6 * character.len_utf16();
        } else if let [b'\\', code, ..] = text[at..] {
            let known = b"nrtbf".iter().position(|&known| known == code);
            plain.push(known.map_or(code, |index| b"\n\r\t\x08\x0c"[index]));
            at += 2;
        } else {
            plain.push(text[at]);
            at += 1;
        }
        origins.resize(plain.len(), start);
    }
    origins.push(text.len());
    (plain, origins)
}
