//! The lines before a line layout's first record: titles, a count and a header.

use super::lines::{LineEnd, split_by};
use super::record::Content;
use super::text::{is_comment, is_empty_row, trim};

/// Titles past this many are still skipped at the top, but not where `cat` repeats them.
const REMEMBERED_TITLES: usize = 32;

#[derive(Default)]
pub struct Preamble {
    /// The offset of the first record.
    pub length: u64,
    pub titles: Vec<Vec<u8>>,
}

impl Preamble {
    /// Collects the sample's rows until one `is_record`.
    pub fn find(
        sample: &[u8],
        row_end: impl Fn(&[u8], usize) -> LineEnd,
        mut is_record: impl FnMut(&[u8]) -> bool,
    ) -> Self {
        let mut preamble = Self::default();
        let rows =
            split_by(sample, row_end).filter(|(_, row)| !is_empty_row(row) && !is_comment(row));
        for (start, row) in rows {
            preamble.length = start as u64;
            if is_record(row) {
                break;
            }
            preamble.length += row.len() as u64;
            if preamble.titles.len() == REMEMBERED_TITLES {
                preamble.titles.remove(0);
            }
            preamble.titles.push(trim(row).to_vec());
        }
        preamble
    }

    /// [`Content::Note`], if the row at `offset` is a title or a repeat of one.
    pub fn note(&self, offset: u64, row: &[u8]) -> Option<Content> {
        let repeats = || self.titles.iter().any(|title| title == trim(row));
        (offset < self.length || repeats()).then_some(Content::Note)
    }
}
