//! Parquet files, with the puzzles in a column of strings or of lists, or a column for each cell.

mod column;
mod field;
mod file;
mod levels;
mod parts;
mod whole;

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use parquet::basic::Compression;
use parquet::file::reader::FileReader;

use super::describe_column;
use crate::input::cells::{self, Board};
use crate::input::rows::{
    Cutter, Framing, Layout, LineError, Piece, Place, Probe, Row, Rows, Sink, Skipped, Table,
    Visitor, Wanted,
};
use crate::input::source::Opened;
use crate::input::syntax::path::{self, Path};
use crate::packed;
use crate::puzzle::CELLS;
use crate::record::Text;
use crate::text::quoted;
use field::{Field, NULL};
use file::{Parquet, guarded};
use parts::{Columns, Parts};

const ROWS_SAMPLED: u64 = 200;

struct ParquetFile {
    file: Arc<Parquet>,
    fields: Vec<Field>,
    /// The file's length, and its rows.
    length: u64,
    rows: u64,
}

pub fn table(probe: &mut Probe<'_>) -> Result<Option<Table>> {
    if !probe.sample.starts_with(b"PAR1") {
        return Ok(None);
    }
    let stored = probe.input.store()?;
    let file = Arc::new(guarded(|| Ok(Parquet::new(stored.clone())?))?);
    let mut sizes = file.metadata().row_groups().iter().map(|it| u64::try_from(it.num_rows()).ok());
    let rows = sizes
        .try_fold(0_u64, |sum, size| sum.checked_add(size?))
        .context("its row counts are impossible")?;
    // Old writers left the total at 0.
    let (about, shared) = (file.metadata().file_metadata(), Arc::clone(&file));
    let total = about.num_rows();
    ensure!(total == 0 || total as u64 == rows, "its row counts disagree, so it is damaged");
    let fields = Field::all_in(about.schema_descr());
    ensure!(!fields.is_empty(), "found no puzzle: it is a Parquet file with no columns");
    let typed_columns = Some(packed::Columns {
        schema: about.schema_descr().root_schema_ptr(),
        metadata: about.key_value_metadata().cloned().unwrap_or_default(),
        dictionary: Arc::new(move |column, most| {
            guarded(|| whole::dictionary(&shared, column, most))
        }),
    });
    let layout = ParquetFile { file, fields, length: stored.length, rows };
    let table = Table::new(layout, Framing::Packed, "Parquet");
    Ok(Some(Table { typed_columns, describe: describe_column, needs_all: true, ..table }))
}

fn missing_codec(file: &Parquet, field: &Field) -> Option<&'static str> {
    let groups = file.metadata().row_groups().iter();
    let mut chunks = groups.filter_map(|group| group.columns().get(field.columns.start));
    chunks.find_map(|chunk| match chunk.compression() {
        Compression::BROTLI(_) => Some("Brotli"),
        Compression::LZO => Some("LZO"),
        _ => None,
    })
}

/// A column that shows only its name.
struct Unseen<'a>(&'a Field);

impl Row for Unseen<'_> {
    fn walk(&self, _: &mut Path, visitor: &mut dyn Visitor) {
        visitor.field(self.0.name().as_bytes(), NULL);
    }
}

impl ParquetFile {
    fn cutter(self: &Arc<Self>, fields: Vec<Field>, packs_rows: bool, rows: u64) -> ParquetCutter {
        let columns = Columns { file: Arc::clone(&self.file), fields, packs_rows };
        ParquetCutter {
            layout: Arc::clone(self),
            packs_rows,
            parts: Parts::new(Arc::new(columns), 0..rows),
        }
    }
}

impl Layout for ParquetFile {
    fn open(self: Arc<Self>, _: Opened, wanted: &Wanted) -> Result<Rows> {
        let mut fields = Vec::new();
        for field in &self.fields {
            let name = field.name().into_bytes();
            let is_read = wanted.read.iter().any(|it| path::leads_to(&name, it));
            let is_searched = field.can_hold_board() && wanted.is_searched(&name);
            match missing_codec(&self.file, field) {
                Some(codec) => ensure!(
                    !(is_read || wanted.whole_rows || (is_searched && !wanted.is_certain)),
                    "column {} is compressed with {codec}, which is not supported; save it with snappy or zstd",
                    quoted(&name)
                ),
                None => fields.extend((is_read || is_searched).then(|| field.clone())),
            }
        }
        Ok(Rows::InPieces(Box::new(self.cutter(fields, wanted.whole_rows, self.rows))))
    }

    /// One column at a time, as each holds a page in memory.
    fn sample(self: Arc<Self>, _: Opened, sink: &mut dyn Sink) -> Result<(), LineError> {
        for field in &self.fields {
            sink.rewind();
            if self.rows == 0 || missing_codec(&self.file, field).is_some() {
                sink.row(Place::default(), &Unseen(field));
                continue;
            }
            let mut cutter = self.cutter(vec![field.clone()], false, self.rows.min(ROWS_SAMPLED));
            while let Some(piece) = cutter.next(1 << 20)? {
                piece(sink)?;
            }
        }
        Ok(())
    }

    fn boards(&self, row: &[u8], cells: &cells::Reader) -> Vec<Board> {
        whole::boards(row, &self.fields, cells)
    }
}

struct ParquetCutter {
    layout: Arc<ParquetFile>,
    packs_rows: bool,
    parts: Parts,
}

impl Cutter for ParquetCutter {
    fn next(&mut self, size: usize) -> Result<Option<Piece>, LineError> {
        let ParquetFile { length, rows, .. } = &*self.layout;
        let row_size = if self.packs_rows { length / rows.max(&1) } else { 0 };
        let part = self.parts.next((size as u64 / (CELLS as u64 + row_size)).max(1));
        let Some(part) = part.map_err(LineError::here)? else { return Ok(None) };
        Ok(Some(Box::new(move |sink| {
            let (mut packed_rows, mut count) = (Vec::new(), 0);
            let hand_over = |packed: Place<'_>, row: &dyn Row| {
                sink.row(Place { line: count, ..packed }, row);
                count += 1;
            };
            part.decode(&mut packed_rows, hand_over).map_err(LineError::here)?;
            Ok((Text::Owned(packed_rows), count))
        })))
    }

    fn position(&self) -> u64 {
        scaled(self.parts.wanted.start, self.layout.length, self.layout.rows)
    }

    /// Rows are taken to be spread evenly over the file's bytes.
    fn narrow(&mut self, range: Range<u64>) -> Result<Skipped> {
        let row = |offset| scaled(offset, self.layout.rows, self.layout.length);
        self.parts.wanted = row(range.start)..row(range.end);
        Ok(Skipped::Rows(self.parts.wanted.start))
    }
}

fn scaled(value: u64, times: u64, over: u64) -> u64 {
    (u128::from(value) * u128::from(times) / u128::from(over.max(1))) as u64
}
