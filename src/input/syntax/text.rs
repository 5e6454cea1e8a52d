//! Small judgements about a line or field of text, shared by every layout.

use std::ops::Range;

/// What may stand between fields, most telling first.
pub const SEPARATORS: [u8; 6] = [b',', b';', b'\t', b'|', b':', b' '];

#[inline]
pub fn is_separator(byte: u8) -> bool {
    SEPARATORS.contains(&byte)
}

/// Where `part`, which was cut from `whole`, lies in it.
#[inline]
pub fn span_in(whole: &[u8], part: &[u8]) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

/// Drops white space from both ends, with byte-order marks, no-break and zero-width spaces, and
/// the end-of-file mark of DOS.
#[inline]
pub fn trim(text: &[u8]) -> &[u8] {
    const INVISIBLE: [&str; 4] = ["\u{feff}", "\u{a0}", "\u{200b}", "\x1a"];
    let mut text = text.trim_ascii();
    let is_plain = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_graphic);
    while !is_plain(text.first()) || !is_plain(text.last()) {
        let mut marks = INVISIBLE.iter().map(|mark| mark.as_bytes());
        match marks.find_map(|mark| text.strip_prefix(mark).or(text.strip_suffix(mark))) {
            Some(rest) => text = rest.trim_ascii(),
            None => break,
        }
    }
    text
}

/// A field without the quotes and `=` that keep a spreadsheet from reading it as a number.
pub fn unwrapped(field: &[u8]) -> &[u8] {
    let mut field = trim(field);
    if field.starts_with(b"=\"") {
        field = &field[1..];
    }
    while let [b'"' | b'\'', rest @ ..] | [rest @ .., b'"' | b'\''] = field {
        field = rest;
    }
    trim(field)
}

pub fn has_letter(text: &[u8]) -> bool {
    text.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
}

pub fn is_digits(text: &[u8]) -> bool {
    text.iter().all(u8::is_ascii_digit)
}

/// A blank line, or a row of empty fields.
pub fn is_empty_row(line: &[u8]) -> bool {
    trim(line).iter().all(|&byte| is_separator(byte) || byte == b'"')
}

/// What data tools write for a missing value.
pub fn is_missing_value(text: &[u8]) -> bool {
    let words = ["null", "none", "nan", "n/a", "na", "<na>", "\\N", "\"\""];
    words.iter().any(|word| trim(text).eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether the text starts with what a spreadsheet shows for a formula that failed.
pub fn is_spreadsheet_error(text: &[u8]) -> bool {
    let errors = ["#NAME?", "#VALUE!", "#NUM!", "#N/A", "#REF!", "#ERROR!", "#DIV/0!"];
    errors.iter().any(|error| text.starts_with(error.as_bytes()))
}

/// A whole number of a size that a count or a title's number could have.
pub fn is_count(text: &[u8]) -> bool {
    matches!(text, [b'1'..=b'9', ..] | [b'0']) && text.len() <= 12 && is_digits(text)
}

/// Such as `2024-01-15`, `20240115` or `15.1.2024`. Nine characters with no zero, as in `1958.4.36`, are more
/// likely something else.
pub fn is_date(text: &[u8]) -> bool {
    if text.len() == 9 && !text.contains(&b'0') && !text.contains(&b'/') {
        return false;
    }
    let parts: Vec<_> = match text {
        [_, _, _, _, b'0'..=b'1', _, b'0'..=b'3', _] => vec![&text[..4], &text[4..6], &text[6..]],
        _ => text.split(|byte| b"-./".contains(byte)).take(4).collect(),
    };
    let is_year = |part: &[u8]| part.len() == 4 && matches!(&part[..2], b"19" | b"20");
    let is_small = |part: &[u8]| (1..=2).contains(&part.len());
    parts.iter().all(|part| is_digits(part))
        && matches!(parts[..], [a, b, c]
            if is_small(b) && (is_year(a) && is_small(c) || is_small(a) && is_year(c)))
}

/// What numbered names have in common: `Grid ` for `Grid 01`.
pub fn without_digits(text: &[u8]) -> Vec<u8> {
    text.iter().copied().filter(|byte| !byte.is_ascii_digit()).collect()
}

/// Whether more than half of the items pass a test.
pub fn mostly<T>(items: impl IntoIterator<Item = T>, holds: impl Fn(T) -> bool) -> bool {
    items.into_iter().map(|item| if holds(item) { 1 } else { -1 }).sum::<i64>() > 0
}
