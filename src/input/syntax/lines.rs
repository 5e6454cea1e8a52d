//! Line ends: LF, CRLF or CR, in any mix.

use memchr::{memchr, memchr_iter, memchr2, memrchr2};

/// The most bytes that a line, or a record of several lines, may have.
pub const RECORD_LIMIT: usize = 1 << 20;

/// Enough bytes to see the longest record and its line end.
pub const RECORD_VIEW: usize = RECORD_LIMIT + 2;

/// Where a line's text ends, and where the next line starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineEnd {
    pub end: usize,
    pub next: usize,
}

/// The first line end at or after `from`. The end of `text` counts as one.
#[inline]
pub fn line_end(text: &[u8], from: usize) -> LineEnd {
    let rest = &text[from..];
    if rest.first() == Some(&b'\n') {
        return LineEnd { end: from, next: from + 1 };
    }
    match memchr2(b'\n', b'\r', rest) {
        Some(at) if rest[at..].starts_with(b"\r\n") => {
            LineEnd { end: from + at, next: from + at + 2 }
        }
        Some(at) => LineEnd { end: from + at, next: from + at + 1 },
        None => LineEnd { end: text.len(), next: text.len() },
    }
}

/// The length of the whole lines at the start of `text`, when more text follows it. The last byte
/// is only looked at, since it may be the first half of a CRLF.
pub fn whole_lines(text: &[u8]) -> usize {
    let last = memrchr2(b'\n', b'\r', &text[..text.len().saturating_sub(1)]);
    last.map_or(0, |at| line_end(text, at).next)
}

/// The number of line ends in `text`.
pub fn count_line_ends(text: &[u8]) -> u64 {
    let Some(first) = memchr2(b'\n', b'\r', text) else { return 0 };
    let text = &text[first..];
    let feeds = memchr_iter(b'\n', text).count();
    if memchr(b'\r', text).is_none() {
        return feeds as u64;
    }
    // Counted in bytes over short runs, which the compiler vectorises.
    let runs = text.chunks(192).zip(text[1..].chunks(192));
    let lone_returns = runs.map(|(bytes, following)| {
        let lone =
            bytes.iter().zip(following).map(|(&a, &b)| u8::from((a == b'\r') & (b != b'\n')));
        usize::from(lone.fold(0, u8::wrapping_add))
    });
    (feeds + lone_returns.sum::<usize>() + usize::from(text.ends_with(b"\r"))) as u64
}

/// Each line's text.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    split_by(text, line_end).map(|(_, line)| line)
}

/// The start and text of each piece, given a function that finds where a piece ends.
pub fn split_by(
    text: &[u8],
    piece_end: impl Fn(&[u8], usize) -> LineEnd,
) -> impl Iterator<Item = (usize, &[u8])> {
    let mut position = 0;
    std::iter::from_fn(move || {
        let start = Some(position).filter(|&start| start < text.len())?;
        let LineEnd { end, next } = piece_end(text, start);
        position = next;
        Some((start, &text[start..end]))
    })
}

/// A record is past [`RECORD_LIMIT`].
#[derive(Debug, thiserror::Error)]
#[error("the line or record is too long: the limit is 1 MiB")]
pub struct TooLong;

pub fn too_long() -> anyhow::Error {
    TooLong.into()
}
