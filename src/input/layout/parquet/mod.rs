//! Parquet files, with the puzzles in a column of strings or of lists, or a column for each cell.
//!
//! One thread decodes pages into slots, and any thread makes records of those.

mod column;
mod field;
mod levels;

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use parquet::basic::Compression;
use parquet::file::reader::FileReader;

use super::tree::{Selection, Survey, Visitor};
use crate::input::cells::{self, Spelling, Value};
use crate::input::names;
use crate::input::plan::{Framing, Layout, LineError, Piece, Plan, Probe, Reader, Skipped};
use crate::input::request::Role;
use crate::input::source::Opened;
use crate::puzzle::CELLS;
use crate::record::Batch;
use crate::text::quoted;
use column::{Cursor, Parquet, Slots, guarded};
use field::{Field, RowCursor};

const ROWS_SAMPLED: u64 = 200;

/// Rows are decoded a few at a time, so that long ones end a batch early, at about this size.
const ROWS_AT_ONCE: u64 = 16;
const LARGEST_BATCH: usize = 2 << 20;

struct Fields {
    file: Arc<Parquet>,
    /// The file's length, and its rows.
    length: u64,
    rows: u64,
    spelling: Spelling,
    /// Those that are read or watched.
    fields: Vec<Field>,
    selection: Selection,
}

pub fn propose(probe: &mut Probe<'_>) -> Vec<Result<Plan>> {
    if probe.sample.starts_with(b"PAR1") { vec![plan(probe)] } else { Vec::new() }
}

fn plan(probe: &mut Probe<'_>) -> Result<Plan> {
    let (stored, request, spelling) = (probe.input.store()?, probe.request, probe.spelling);
    let file = Arc::new(guarded(|| Ok(Parquet::new(stored.file.try_clone()?)?))?);
    let mut sizes = file.metadata().row_groups().iter().map(|it| u64::try_from(it.num_rows()).ok());
    let rows = sizes
        .try_fold(0_u64, |sum, size| sum.checked_add(size?))
        .context("its row counts are impossible")?;
    let all = Field::all_in(file.metadata().file_metadata().schema_descr());
    ensure!(!all.is_empty(), "found no puzzle: it is a Parquet file with no columns");

    // A field with lists may have several paths.
    let (mut survey, mut paths) = (Survey::new(request, spelling), Vec::new());
    for field in &all {
        let first = survey.columns.len();
        let sampled =
            if missing_codec(&file, field).is_some() { 0 } else { rows.min(ROWS_SAMPLED) };
        sample(&file, field, sampled, &mut survey)?;
        paths.push(first..survey.columns.len());
    }
    let describe = |at: usize| format!("column {} ({})", at + 1, quoted(&survey.columns[at].name));
    let (selection, mut picked) = survey.select(describe)?;
    let main = picked.main().map(|at| &survey.columns[at]);
    let is_wanted = request.has_choice() || request.role == Role::Answers;
    let is_found =
        main.is_some_and(|it| it.boards() > 0 || is_wanted || names::is_puzzle(&it.name));

    let answers =
        picked.answers.iter().map(|it| it.column).filter(|_| request.role != Role::Puzzles);
    let (read, mut fields) = (Vec::from_iter(answers.chain(picked.puzzle)), Vec::new());
    for (field, paths) in all.into_iter().zip(paths) {
        let is_read = read.iter().any(|at| paths.contains(at));
        let is_known = paths.len() == 1 && picked.known.contains(&paths.start);
        if is_read || (field.can_hold_board() && !is_known && request.role != Role::Answers) {
            let Some(codec) = missing_codec(&file, &field) else {
                fields.push(field);
                continue;
            };
            let fault = format!(
                "column {} is compressed with {codec}, which is not supported",
                quoted(field.name().as_bytes())
            );
            ensure!(is_found && !is_read, "{fault}; save it with snappy or zstd");
            picked.notes.push(fault + ", and was not looked at");
        }
    }
    if !is_found {
        let names: Vec<_> = survey.columns.iter().take(20).map(|it| quoted(&it.name)).collect();
        bail!(
            "found no puzzle in its columns, {}; expected strings or lists of 81 cells",
            names.join(", ")
        );
    }
    let layout = Fields { file, length: stored.length, rows, spelling, fields, selection };
    Ok(Plan::new(layout, Framing::Cells, "Parquet").with_fields(picked, describe))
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

/// Adds a field's first rows to the survey. With none, only its name is known.
fn sample(file: &Arc<Parquet>, field: &Field, rows: u64, survey: &mut Survey<'_>) -> Result<()> {
    if rows == 0 {
        survey.field(field.name().as_bytes(), Value::Text(b"null"));
    }
    let (fields, mut decoder) = (std::slice::from_ref(field), Decoder::new(file, 0..rows));
    while !decoder.wanted.is_empty() {
        let (rows, slots) = guarded(|| decoder.take(fields, rows))?;
        let mut cursor = RowCursor::new(fields, &slots);
        for row in rows {
            cursor.advance();
            survey.add(row as usize, &cursor);
        }
    }
    Ok(())
}

/// Decodes a range of rows, one row group after another.
struct Decoder {
    file: Arc<Parquet>,
    wanted: Range<u64>,
    /// The open group's place and rows, and a cursor for each column that is read in it.
    next_group: usize,
    group: Range<u64>,
    cursors: Vec<Cursor>,
}

impl Decoder {
    fn new(file: &Arc<Parquet>, wanted: Range<u64>) -> Self {
        Self { file: Arc::clone(file), wanted, next_group: 0, group: 0..0, cursors: Vec::new() }
    }

    /// Up to `most` of the wanted rows, and their slots in each column of the fields.
    fn take(&mut self, fields: &[Field], most: u64) -> Result<(Range<u64>, Vec<Slots>)> {
        let first = self.wanted.start;
        while self.group.end <= first {
            let size = self.file.metadata().row_group(self.next_group).num_rows() as u64;
            self.group = self.group.end..self.group.end + size;
            self.next_group += 1;
            self.cursors.clear();
        }
        if self.cursors.is_empty() {
            let skipped = (first - self.group.start) as usize;
            let open = |column| Cursor::open(&self.file, self.next_group - 1, column, skipped);
            self.cursors =
                fields.iter().flat_map(|it| it.columns.clone()).map(open).collect::<Result<_>>()?;
        }
        let end = self.wanted.end.min(self.group.end).min(first + most);
        let mut slots: Vec<_> = self.cursors.iter().map(|_| Slots::default()).collect();
        while self.wanted.start < end
            && slots.iter().map(|it| it.size).sum::<usize>() < LARGEST_BATCH
        {
            let rows = ROWS_AT_ONCE.min(end - self.wanted.start);
            for (cursor, slots) in self.cursors.iter_mut().zip(&mut slots) {
                cursor.read(rows as usize, slots)?;
            }
            self.wanted.start += rows;
        }
        Ok((first..self.wanted.start, slots))
    }
}

impl Layout for Fields {
    fn reader(self: Arc<Self>, _: Opened) -> Result<Box<dyn Reader>> {
        Ok(Box::new(ParquetReader {
            decoder: Decoder::new(&self.file, 0..self.rows),
            layout: self,
        }))
    }
}

struct ParquetReader {
    layout: Arc<Fields>,
    decoder: Decoder,
}

impl Reader for ParquetReader {
    fn next(&mut self, size: usize) -> Result<Option<Piece>, LineError> {
        if self.decoder.wanted.is_empty() {
            return Ok(None);
        }
        let (layout, most) = (Arc::clone(&self.layout), (size / (2 * CELLS)).max(1) as u64);
        let taken = guarded(|| self.decoder.take(&layout.fields, most));
        let (rows, slots) = taken.map_err(|error| LineError::at(0, error))?;
        Ok(Some(Box::new(move || {
            let Fields { spelling, fields, selection, .. } = &*layout;
            let mut batch = Batch { lines: rows.end - rows.start, ..Batch::default() };
            let (mut cursor, mut reader) =
                (RowCursor::new(fields, &slots), cells::Reader::new(*spelling));
            for line in 0..batch.lines {
                cursor.advance();
                selection.read(&cursor, &mut reader).add_to(&mut batch, selection.role, line, 0..0);
            }
            batch
        })))
    }

    fn position(&self) -> u64 {
        scaled(self.decoder.wanted.start, self.layout.length, self.layout.rows)
    }

    /// Rows are taken to be spread evenly over the file's bytes.
    fn narrow(&mut self, range: Range<u64>) -> Result<Skipped> {
        let row = |offset| scaled(offset, self.layout.rows, self.layout.length);
        self.decoder.wanted = row(range.start)..row(range.end);
        Ok(Skipped::Rows(self.decoder.wanted.start))
    }
}

fn scaled(value: u64, times: u64, over: u64) -> u64 {
    (u128::from(value) * u128::from(times) / u128::from(over.max(1))) as u64
}
