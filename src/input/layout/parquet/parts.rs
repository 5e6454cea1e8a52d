//! Cuts a Parquet file's rows into parts, for any thread to decode.
//!
//! A page can only be decoded from its start, and may hold many parts. So each part hands its
//! cursors on to the next, but one that starts a page opens its own, and waits for no other.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use crossbeam_channel::{Receiver, Sender, bounded};
use parquet::file::reader::FileReader;

use super::column::{Cursor, Slots, cursor};
use super::field::{Field, RowCursor};
use super::file::{Parquet, guarded};
use crate::input::rows::{Place, Row};
use crate::packed;

/// Rows are decoded a few at a time, so that long ones are used up once they fill this many bytes.
const ROWS_AT_ONCE: u64 = 16;
const MOST_DECODED: usize = 2 << 20;

/// New cursors pass the header of each page before theirs, so a row group gets only this many.
const MOST_FRESH_STARTS: usize = 128;

/// Some fields of a file.
pub struct Columns {
    pub file: Arc<Parquet>,
    pub fields: Vec<Field>,
    /// Whether all columns are also read as they are.
    pub packs_rows: bool,
}

/// Where reading stands in each column that is read, with that column's place.
type Cursors = Vec<(usize, Cursor)>;

impl Columns {
    fn count(&self) -> usize {
        self.file.metadata().file_metadata().schema_descr().num_columns()
    }

    fn places(&self) -> Vec<usize> {
        let read = self.fields.iter().flat_map(|field| field.columns.clone());
        if self.packs_rows { (0..self.count()).collect() } else { read.collect() }
    }

    fn cursors(&self, group: usize, skipped: u64) -> Result<Cursors> {
        let group = self.file.get_row_group(group)?;
        let open = |place| {
            let column = group.metadata().column(place).column_descr_ptr();
            let pages = group.get_column_page_reader(place)?;
            Ok((place, cursor(pages, column, skipped as usize, self.packs_rows)?))
        };
        self.places().into_iter().map(open).collect()
    }

    /// The rows of a group at which its largest column's pages end. There are none if a column
    /// of lists does not count the rows of its pages, as those cannot be passed unread.
    fn page_ends(&self, group: usize) -> Result<Vec<u64>> {
        let group = self.file.get_row_group(group)?;
        let chunk = |place: usize| group.metadata().column(place);
        let is_flat = |place: usize| chunk(place).column_descr().max_rep_level() == 0;
        let largest =
            self.places().into_iter().max_by_key(|&place| chunk(place).uncompressed_size());
        let mut ends = Vec::new();
        for place in
            self.places().into_iter().filter(|&place| !is_flat(place) || Some(place) == largest)
        {
            let (mut pages, mut end) = (group.get_column_page_reader(place)?, 0);
            while let Some(page) = pages.peek_next_page()? {
                match page.num_rows.or(page.num_levels.filter(|_| is_flat(place))) {
                    Some(rows) => end += rows as u64,
                    None if page.is_dict => {}
                    None => return Ok(Vec::new()),
                }
                ends.extend((Some(place) == largest).then_some(end));
                pages.skip_next_page()?;
            }
        }
        Ok(ends.iter().copied().step_by(ends.len() / MOST_FRESH_STARTS + 1).collect())
    }
}

pub struct Parts {
    columns: Arc<Columns>,
    /// The rows that are still to come.
    pub wanted: Range<u64>,
    /// The rows of the group before `next_group`, and where its pages end once that is needed.
    group: Range<u64>,
    next_group: usize,
    page_ends: Option<Vec<u64>>,
    cursors: Option<Receiver<Cursors>>,
}

impl Parts {
    pub fn new(columns: Arc<Columns>, wanted: Range<u64>) -> Self {
        Self { columns, wanted, group: 0..0, next_group: 0, page_ends: None, cursors: None }
    }

    /// The next part, of at most this many rows.
    pub fn next(&mut self, most: u64) -> Result<Option<Part>> {
        if self.wanted.is_empty() {
            return Ok(None);
        }
        while self.group.end <= self.wanted.start {
            let rows = self.columns.file.metadata().row_group(self.next_group).num_rows();
            self.group = self.group.end..self.group.end + rows as u64;
            (self.next_group, self.page_ends) = (self.next_group + 1, None);
        }
        let (group, first) = (self.next_group - 1, self.wanted.start - self.group.start);
        let mut left = self.wanted.end.min(self.group.end) - self.wanted.start;
        if left > most && self.page_ends.is_none() && !self.columns.packs_rows {
            self.page_ends = Some(guarded(|| self.columns.page_ends(group))?);
        }
        if let Some(end) = self.page_ends.iter().flatten().find(|&&end| end > first) {
            left = left.min(end - first);
        }
        // Parts of equal size, with no small one at the end.
        let count = left.div_ceil(left.div_ceil(most));
        self.wanted.start += count;
        let (after, cursors) = bounded(1);
        let before = std::mem::replace(&mut self.cursors, (count < left).then_some(cursors));
        let (columns, rows) = (Arc::clone(&self.columns), first..first + count);
        Ok(Some(Part { columns, group, rows, before, after }))
    }
}

/// Some rows of one group.
pub struct Part {
    columns: Arc<Columns>,
    group: usize,
    rows: Range<u64>,
    before: Option<Receiver<Cursors>>,
    after: Sender<Cursors>,
}

impl Part {
    /// Visits each row, and packs it if that is wanted. It may wait for the part before it, so parts
    /// must be started in order.
    pub fn decode(
        self,
        packed_rows: &mut Vec<u8>,
        mut visit: impl FnMut(Place<'_>, &dyn Row),
    ) -> Result<()> {
        let Self { columns, group, mut rows, before, after } = self;
        let mut cursors = match before.and_then(|before| before.recv().ok()) {
            Some(cursors) => cursors,
            None => guarded(|| columns.cursors(group, rows.start))?,
        };
        while !rows.is_empty() {
            let first = rows.start;
            let slots = guarded(|| take(&mut cursors, columns.count(), &mut rows))?;
            if rows.is_empty() {
                let _ = after.send(std::mem::take(&mut cursors));
            }
            let mut row = RowCursor::new(&columns.fields, &slots);
            for number in 0..(rows.start - first) as usize {
                let start = packed_rows.len();
                if columns.packs_rows {
                    pack(&slots, number, packed_rows)?;
                }
                row.advance();
                visit(Place { line: 0, start, text: &packed_rows[start..] }, &row);
            }
        }
        Ok(())
    }
}

/// Takes the first of the rows, and gives their slots in each of the file's columns.
fn take(cursors: &mut Cursors, columns: usize, rows: &mut Range<u64>) -> Result<Vec<Slots>> {
    let mut slots = Vec::from_iter((0..columns).map(|_| Slots::default()));
    while !rows.is_empty()
        && cursors.iter().map(|it| slots[it.0].size).sum::<usize>() < MOST_DECODED
    {
        let count = ROWS_AT_ONCE.min(rows.end - rows.start);
        for (place, cursor) in cursors.iter_mut() {
            cursor(count as usize, &mut slots[*place])?;
        }
        rows.start += count;
    }
    Ok(slots)
}

fn pack(columns: &[Slots], row: usize, out: &mut Vec<u8>) -> Result<()> {
    let add = |out: &mut Vec<u8>| {
        columns.iter().try_for_each(|it| it.packed_row(row).map(|it| out.extend(it)))
    };
    packed::push_row(out, add).context("a column has fewer rows than its group")?;
    ensure!(u32::try_from(out.len()).is_ok(), "some thousands of its rows take over 4 GiB");
    Ok(())
}
