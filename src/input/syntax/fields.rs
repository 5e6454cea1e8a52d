//! Splits text into rows and fields, quoted or not.
//!
//! A CSV crate would let one stray quote swallow the records after it. Here a quote counts only if
//! it opens a field and is properly closed.

use std::borrow::Cow;

use memchr::{memchr, memchr2};

use super::lines::{LineEnd, RECORD_VIEW, line_end};
use super::text::trim;

/// The separator that leaves each row whole.
pub const UNSPLIT: u8 = b'\n';

#[derive(Clone, Copy)]
pub struct Dialect {
    pub separator: u8,
    /// Whether spaces belong to a field, rather than pad it.
    pub keeps_spaces: bool,
}

impl Dialect {
    /// The length of the padding that `text` starts with.
    fn padding(self, text: &[u8]) -> usize {
        let marks = if text.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        let is_padding = |&&byte: &&u8| {
            (byte == b' ' && !self.keeps_spaces) || (byte == b'\t' && self.separator != b'\t')
        };
        marks + text[marks..].iter().take_while(is_padding).count()
    }

    /// If `text` starts with a quoted field, the offset of its closing quote.
    fn closing_quote(self, text: &[u8]) -> Option<usize> {
        let mut at = text.starts_with(b"\"").then_some(1)?;
        loop {
            at += memchr(b'"', &text[at..])? + 1;
            if text.get(at) != Some(&b'"') {
                break;
            }
            at += 1;
        }
        let padding = self.padding(&text[at..]);
        let ends_field = |&byte: &u8| byte == self.separator || byte == b'\n' || byte == b'\r';
        let closes = text.get(at + padding).is_none_or(ends_field)
            || (self.separator == b' ' && padding > 0);
        closes.then_some(at - 1)
    }

    /// The row's fields, without padding or outer quotes. A run of spaces is one separator.
    pub fn fields(self, row: &[u8]) -> impl Iterator<Item = &[u8]> {
        self.split(row).map(move |(field, is_quoted)| {
            let field = if is_quoted { field } else { &field[self.padding(field)..] };
            if self.keeps_spaces { field } else { trim(field) }
        })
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
            let quote = self.closing_quote(text);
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
        self.separator != b' ' && memchr(b'"', text).is_some()
    }

    /// The end of the row at `start`, past any line breaks in its quoted fields. `is_stray` judges
    /// a quote by the lines after its own, up to the one that would close it.
    ///
    /// The answer is the same for any `text` that holds the whole row, so the thread that cuts
    /// chunks and the one that parses them agree.
    pub fn row_end(self, text: &[u8], start: usize, is_stray: impl Fn(&[u8]) -> bool) -> LineEnd {
        let mut row = line_end(text, start);
        if !self.may_span_lines(&text[start..row.end]) {
            return row;
        }
        let view = &text[..text.len().min(start + RECORD_VIEW)];
        let mut at = start;
        while at < row.end.min(view.len()) {
            at += self.padding(&view[at..]);
            if view[at..].starts_with(b"\"") {
                let is_endless =
                    view.len() - start == RECORD_VIEW && !view[at + 1..].contains(&b'"');
                let quote = self.closing_quote(&view[at..]).map(|quote| at + quote);
                match quote.or(is_endless.then_some(view.len())) {
                    Some(quote) if quote < row.end => at = quote,
                    Some(quote) => {
                        let last = line_end(text, quote);
                        if !is_stray(&view[row.next.min(quote)..last.end.min(view.len())]) {
                            (at, row) = (quote, last);
                        }
                    }
                    None => {}
                }
            }
            at = memchr(self.separator, &text[at..row.end]).map_or(row.end, |gap| at + gap + 1);
        }
        row
    }
}
