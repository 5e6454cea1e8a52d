//! Holds a Parquet list to the limit for a record.
//!
//! A few bytes can stand for a list of a billion values, and the crate reads each row whole. So each
//! page's repetition levels, in which a zero starts a row, are measured before it is decoded.

use parquet::basic::Encoding;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};

use crate::input::syntax::lines::{RECORD_LIMIT, TooLong};

const LONGEST_LIST: usize = RECORD_LIMIT / size_of::<f64>();

pub struct Limited {
    pages: Box<dyn PageReader>,
    bits_per_level: usize,
    /// The values so far of the last row, which may go on in the next page.
    length: usize,
}

impl Limited {
    pub fn new(pages: Box<dyn PageReader>, deepest_level: i16) -> Self {
        let bits_per_level = (i16::BITS - deepest_level.leading_zeros()) as usize;
        Self { pages, bits_per_level, length: 0 }
    }

    /// Takes a run of equal levels, and says whether the row still fits.
    fn fits(&mut self, starts_rows: bool, count: usize) -> bool {
        self.length = if starts_rows && count > 0 { 1 } else { self.length + count };
        self.length <= LONGEST_LIST
    }

    /// Goes through `count` levels, in runs that are either repeated or packed bit by bit. `None`
    /// means that they are damaged.
    fn all_fit(&mut self, mut levels: &[u8], mut count: usize) -> Option<bool> {
        let bits = self.bits_per_level;
        while count > 0 {
            let (header, rest) =
                levels.split_at(levels.iter().take(5).position(|it| it & 0x80 == 0)? + 1);
            let header =
                header.iter().rev().fold(0, |sum, byte| sum << 7 | usize::from(byte & 0x7f));
            let (is_packed, size) = (header & 1 == 1, header >> 1);
            let run = count.min(if is_packed { size * 8 } else { size });
            let bytes;
            (bytes, levels) = rest.split_at(rest.len().min(if is_packed {
                size * bits
            } else {
                bits.div_ceil(8)
            }));
            let is_clear =
                |bit: usize| bytes.get(bit / 8).is_none_or(|byte| byte >> (bit % 8) & 1 == 0);
            let is_zero = |at: usize| (at * bits..(at + 1) * bits).all(is_clear);
            let fits = match is_packed {
                true => (0..run.min(bytes.len() * 8)).all(|at| self.fits(is_zero(at), 1)),
                false => self.fits(is_zero(0), run),
            };
            if !fits {
                return Some(false);
            }
            count -= run;
        }
        Some(true)
    }
}

impl PageReader for Limited {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        let mut page = self.pages.get_next_page()?;
        // The crate would take an empty page for the end of its column.
        while page.as_ref().is_some_and(|it| it.is_data_page() && it.num_values() == 0) {
            page = self.pages.get_next_page()?;
        }
        let fits = match &page {
            _ if self.bits_per_level == 0 => Some(true),
            // Four bytes give the levels' length.
            Some(Page::DataPage { buf, num_values, rep_level_encoding: Encoding::RLE, .. }) => {
                self.all_fit(buf.get(4..).unwrap_or_default(), *num_values as usize)
            }
            Some(Page::DataPage { num_values, .. }) => Some(*num_values as usize <= LONGEST_LIST),
            Some(Page::DataPageV2 { buf, num_values, .. }) => {
                self.all_fit(buf, *num_values as usize)
            }
            _ => Some(true),
        };
        match fits {
            Some(true) => Ok(page),
            Some(false) => Err(ParquetError::External(Box::new(TooLong))),
            None => Err(ParquetError::General("a page's levels are cut short".into())),
        }
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.pages.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.pages.skip_next_page()
    }

    fn at_record_boundary(&mut self) -> Result<bool> {
        self.pages.at_record_boundary()
    }
}

impl Iterator for Limited {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}
