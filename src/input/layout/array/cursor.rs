//! Reads the rows of one array.

use std::io::{self, Read};
use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

use super::header::Header;
use crate::input::source::{Bytes, Opened, Stored};
use crate::record::Text;

/// Gives an array's rows in order, however they are stored.
pub struct Cursor {
    pub header: Header,
    bytes: Bytes,
    stored: Option<Stored>,
    pub rows: Range<u64>,
}

impl Cursor {
    pub fn open(mut input: Opened) -> Result<Self> {
        let header = Header::read(&mut input.bytes.peek(16 << 10)?)?;
        if header.fortran_shape.is_some() {
            input.store()?;
        }
        let claimed = header.length + header.rows * header.row_size() as u64;
        match input.stored.as_ref().map(|stored| stored.length) {
            Some(length) if length < claimed => bail!(
                "it is truncated: its header claims {} rows, or {claimed} bytes, but it has {length}",
                header.rows
            ),
            Some(length) if length > claimed => bail!(
                "it has {} bytes after its array, as when several are saved to one file",
                length - claimed
            ),
            _ => {}
        }
        input.bytes.peek(header.length as usize)?;
        input.bytes.skip(header.length as usize);
        Ok(Self { header, bytes: input.bytes, stored: input.stored, rows: 0..header.rows })
    }

    /// Up to `most` rows, in C order.
    pub fn take(&mut self, most: u64) -> Result<Text> {
        let Header { length, rows: all, item_size, fortran_shape, .. } = self.header;
        let (first, count) = (self.rows.start, most.min(self.rows.end - self.rows.start) as usize);
        let size = count * self.header.row_size();
        self.rows.start += count as u64;
        let (Some([boards, lines, places]), Some(stored)) = (fortran_shape, &self.stored) else {
            // Looking one byte further has an archive's checksum tested at the end.
            ensure!(
                self.bytes.peek(size + 1)?.len() >= size,
                "it is truncated: its header claims {all} rows"
            );
            return Ok(self.bytes.take_block(size).load());
        };
        let (mut block, mut run) = (vec![0; size], vec![0; count * item_size]);
        for item in 0..boards * lines * places {
            let stored_at = item / (lines * places)
                + boards * (item / places % lines + lines * (item % places));
            let start = length + (stored_at as u64 * all + first) * item_size as u64;
            stored.section(start..u64::MAX).read_exact(&mut run).map_err(io::Error::other)?;
            for (row, value) in block.chunks_mut(self.header.row_size()).zip(run.chunks(item_size))
            {
                row[item * item_size..][..item_size].copy_from_slice(value);
            }
        }
        Ok(Text::Owned(block))
    }

    pub fn position(&self) -> u64 {
        self.header.length + self.rows.start * self.header.row_size() as u64
    }

    /// Keeps only the rows that start in a range of the file's bytes.
    pub fn narrow(&mut self, range: &Range<u64>) -> Result<()> {
        let header = self.header;
        let row =
            |offset: u64| offset.saturating_sub(header.length).div_ceil(header.row_size() as u64);
        self.rows = row(range.start).min(header.rows)..row(range.end).min(header.rows);
        let stored = self.stored.as_ref().context("--shard cannot split it")?;
        self.bytes = Bytes::of_file(stored, self.position());
        Ok(())
    }
}
