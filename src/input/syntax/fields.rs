//! Splits text into rows and fields, with quotes as RFC 4180 has them.
//!
//! A CSV crate would copy each field, where rows must be found again in the file's own bytes.

use std::borrow::Cow;

use memchr::{memchr, memchr2};

use super::lines::{LineEnd, RECORD_VIEW, line_end};
use super::text::trim;

/// The separator that leaves each row whole.
pub const UNSPLIT: u8 = b'\n';

#[derive(Clone, Copy)]
pub struct Dialect {
    pub separator: u8,
}

/// A quote that hides where its row ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadQuote {
    #[error("a quoted field in this row is never closed, or is over 1 MiB long")]
    Unclosed,
    #[error(
        "a quoted field in this row runs on into a later line, and does not end there with its quote; a quote is missing, or one inside the field is not doubled"
    )]
    Stray,
}

impl Dialect {
    /// The length of the padding that `text` starts with.
    fn padding(self, text: &[u8]) -> usize {
        let marks = if text.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        let is_padding = |&&byte: &&u8| byte == b' ' || (byte == b'\t' && self.separator != b'\t');
        marks + text[marks..].iter().take_while(is_padding).count()
    }

    /// If `text` starts with a quote: the offset of the one that closes it, and whether the field
    /// ends there.
    fn closing_quote(self, text: &[u8]) -> Option<(usize, bool)> {
        let mut at = text.starts_with(b"\"").then_some(1)?;
        loop {
            at += memchr(b'"', &text[at..])? + 1;
            if text.get(at) != Some(&b'"') {
                break;
            }
            at += 1;
        }
        let padding = self.padding(&text[at..]);
        let is_end = |&byte: &u8| byte == self.separator || byte == b'\n' || byte == b'\r';
        let ends_field =
            text.get(at + padding).is_none_or(is_end) || (self.separator == b' ' && padding > 0);
        Some((at - 1, ends_field))
    }

    /// The row's fields, without padding or outer quotes. A run of spaces is one separator.
    pub fn fields(self, row: &[u8]) -> impl Iterator<Item = &[u8]> {
        self.padded_fields(row).map(trim)
    }

    pub fn padded_fields(self, row: &[u8]) -> impl Iterator<Item = &[u8]> {
        self.split(row).map(|(field, _)| field)
    }

    /// Whether a field ends with its only quote.
    pub fn has_lone_closing_quote(self, row: &[u8]) -> bool {
        let is_lone = |field: &[u8]| memchr(b'"', field).is_some_and(|at| at + 1 == field.len());
        self.split(row).any(|(field, is_quoted)| !is_quoted && is_lone(field))
    }

    /// Each field's text as a CSV reader gives it, or nothing for an empty one without quotes.
    pub fn texts(self, row: &[u8]) -> impl Iterator<Item = Option<Cow<'_, [u8]>>> {
        self.split(row).map(move |(field, is_quoted)| match field {
            [] if !is_quoted => None,
            _ if is_quoted && field.contains(&b'"') => {
                // Each quote is doubled, so every other part is the nothing between a pair.
                let parts = Vec::from_iter(field.split(|&byte| byte == b'"').step_by(2));
                Some(parts.join(&b'"').into())
            }
            _ if self.separator == b' ' && !is_quoted => Some(trim(field).into()),
            _ => Some(field.strip_prefix("\u{feff}".as_bytes()).unwrap_or(field).into()),
        })
    }

    /// What lies between each field's quotes or separators, and whether it has quotes.
    #[inline]
    fn split(self, row: &[u8]) -> impl Iterator<Item = (&[u8], bool)> {
        let mut unread = Some(if self.separator == b' ' { trim(row) } else { row });
        std::iter::from_fn(move || {
            let padded = unread?;
            let padding = self.padding(padded);
            let text = &padded[padding..];
            let quote = self.closing_quote(text).and_then(|(at, ends)| ends.then_some(at));
            let from = quote.unwrap_or(0);
            let end = match self.separator {
                b' ' => memchr2(b' ', b'\t', &text[from..]),
                separator => memchr(separator, &text[from..]),
            };
            let end = end.map(|at| from + at);
            unread = end.map(|end| &text[end + 1..]);
            let bare = &padded[..padding + end.unwrap_or(text.len())];
            Some(quote.map_or((bare, false), |quote| (&text[1..quote], true)))
        })
    }

    /// Whether rows in this text may span lines.
    pub fn may_span_lines(self, text: &[u8]) -> bool {
        ![b' ', UNSPLIT].contains(&self.separator) && memchr(b'"', text).is_some()
    }

    /// The end of the row at `start`, past any line breaks in its quoted fields.
    ///
    /// The answer is the same for any `text` that holds the whole row, so the thread that cuts
    /// chunks and the one that parses them agree.
    pub fn row_end(self, text: &[u8], start: usize) -> Result<LineEnd, BadQuote> {
        let view = &text[..text.len().min(start + RECORD_VIEW)];
        let (mut row, mut at) = (line_end(text, start), start);
        while at < row.end.min(view.len()) {
            at += self.padding(&view[at..]);
            if view[at..].starts_with(b"\"") {
                let (length, ends_field) =
                    self.closing_quote(&view[at..]).ok_or(BadQuote::Unclosed)?;
                at += length;
                match (at < row.end, ends_field) {
                    (true, true) => {}
                    // Such as words that start with a quotation.
                    (true, false) => break,
                    (false, true) => row = line_end(text, at),
                    (false, false) => return Err(BadQuote::Stray),
                }
            }
            at = memchr(self.separator, &text[at..row.end]).map_or(row.end, |gap| at + gap + 1);
        }
        Ok(row)
    }
}
