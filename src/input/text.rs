//! Small judgements about a line or field of text, shared by every layout.

use crate::puzzle::is_cell;

/// What may stand between fields, most telling first.
pub const SEPARATORS: [u8; 6] = [b',', b';', b'\t', b'|', b':', b' '];

#[inline]
pub fn is_separator(byte: u8) -> bool {
    SEPARATORS.contains(&byte)
}

/// Drops white space from both ends, with byte-order marks, no-break and zero-width spaces, and
/// the end-of-file mark of DOS.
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

/// A blank line, or a row of empty fields.
pub fn is_empty_row(line: &[u8]) -> bool {
    trim(line).iter().all(|&byte| is_separator(byte) || byte == b'"')
}

/// A Markdown fence, or a line that starts with `#`, also inside a spreadsheet's quotes. A
/// spreadsheet's error value is no comment, nor is a puzzle whose first cell became `#`.
pub fn is_comment(line: &[u8]) -> bool {
    let line = trim(line);
    if line.starts_with(b"```") {
        return true;
    }
    let Some(rest) = line.strip_prefix(b"\"").unwrap_or(line).strip_prefix(b"#") else {
        return false;
    };
    let cells = &rest[..rest.iter().take_while(|&&byte| is_cell(byte)).count()];
    let is_puzzle = cells.len() == 80 && cells.iter().any(u8::is_ascii_digit);
    // `#` may also name a header's first column.
    let is_header = matches!(rest, [b',' | b';', b'A'..=b'z', ..]);
    !is_puzzle && !is_header && !is_spreadsheet_error(&line[line.len() - rest.len() - 1..])
}

/// Whether the text starts with what a spreadsheet shows for a formula that failed.
pub fn is_spreadsheet_error(text: &[u8]) -> bool {
    let errors = ["#NAME?", "#VALUE!", "#NUM!", "#N/A", "#REF!", "#ERROR!", "#DIV/0!"];
    errors.iter().any(|error| text.starts_with(error.as_bytes()))
}

/// A whole number of a size that a count or a title's number could have.
pub fn is_count(text: &[u8]) -> bool {
    matches!(text, [b'1'..=b'9', ..] | [b'0'])
        && text.len() <= 12
        && text.iter().all(u8::is_ascii_digit)
}

/// Such as `2024-01-15` or `15.1.2024`, but not `1958.4.36`: nine cells with one kind of blank
/// are a grid's row.
pub fn is_date(text: &[u8]) -> bool {
    if text.len() == 9 && !text.contains(&b'0') && !text.contains(&b'/') {
        return false;
    }
    let parts: Vec<_> = text.split(|byte| b"-./".contains(byte)).take(4).collect();
    let is_year = |part: &[u8]| part.len() == 4 && matches!(&part[..2], b"19" | b"20");
    let is_small = |part: &[u8]| (1..=2).contains(&part.len());
    parts.iter().all(|part| part.iter().all(u8::is_ascii_digit))
        && matches!(parts[..], [a, b, c]
            if is_small(b) && (is_year(a) && is_small(c) || is_small(a) && is_year(c)))
}

/// Input bytes made fit for a message: quoted, escaped and cut short.
pub fn quoted(text: &[u8]) -> String {
    const SHOWN: usize = 32;
    let more = if text.len() > SHOWN { "..." } else { "" };
    format!("\"{}\"{more}", text[..text.len().min(SHOWN)].escape_ascii())
}

/// The character that `text` starts with, made fit for a message.
pub fn quoted_character(text: &[u8]) -> String {
    let first = text.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    match first {
        Some(character) if !character.is_ascii() => format!("U+{:04X}", u32::from(character)),
        _ => format!("'{}'", text[..text.len().min(1)].escape_ascii()),
    }
}
