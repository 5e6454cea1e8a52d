//! Splits a row into fields, quoted or not.
//!
//! A CSV crate would let one stray quote swallow the records after it. Here a quote counts only if
//! it opens a field and is properly closed.

use memchr::memchr;

use super::text::trim;

/// The length of the padding that `text` starts with.
pub fn padding(text: &[u8], separator: u8) -> usize {
    let marks = if text.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
    let is_padding = |&&byte: &&u8| byte == b' ' || (byte == b'\t' && separator != b'\t');
    marks + text[marks..].iter().take_while(is_padding).count()
}

/// If `text` starts with a quoted field, the offset of its closing quote.
pub fn closing_quote(text: &[u8], separator: u8) -> Option<usize> {
    let mut at = text.starts_with(b"\"").then_some(1)?;
    loop {
        at += memchr(b'"', &text[at..])? + 1;
        if text.get(at) != Some(&b'"') {
            break;
        }
        at += 1;
    }
    let padding = padding(&text[at..], separator);
    let ends_field = |&byte: &u8| byte == separator || byte == b'\n' || byte == b'\r';
    let closes =
        text.get(at + padding).is_none_or(ends_field) || (separator == b' ' && padding > 0);
    closes.then_some(at - 1)
}

/// The row's fields, without padding or quotes. A run of spaces is one separator.
pub fn fields(row: &[u8], separator: u8) -> impl Iterator<Item = &[u8]> {
    let mut unread = Some(if separator == b' ' { trim(row) } else { row });
    std::iter::from_fn(move || {
        let text = unread?;
        let text = &text[padding(text, separator)..];
        let quote = closing_quote(text, separator);
        let from = quote.unwrap_or(0);
        let end = match separator {
            b' ' => memchr::memchr2(b' ', b'\t', &text[from..]),
            _ => memchr(separator, &text[from..]),
        };
        let end = end.map(|at| from + at);
        unread = end.map(|end| &text[end + 1..]);
        Some(trim(quote.map_or(&text[..end.unwrap_or(text.len())], |quote| &text[1..quote])))
    })
}
