//! Parquet files, with the puzzles in a column of strings or of lists, or a column for each cell.

mod column;
mod field;
mod file;
mod levels;
mod parts;
mod whole;

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use parquet::basic::Compression;
use parquet::file::reader::FileReader;

use super::tree::{Selection, Survey, Visitor};
use crate::input::cells::{self, Board, Spelling, Value, Watch};
use crate::input::names;
use crate::input::plan::{Framing, Layout, LineError, Piece, Plan, Probe, Reader, Skipped};
use crate::input::request::Role;
use crate::input::source::Opened;
use crate::packed;
use crate::puzzle::CELLS;
use crate::record::Batch;
use crate::text::quoted;
use field::Field;
use file::{Parquet, guarded};
use parts::{Columns, Parts};

const ROWS_SAMPLED: u64 = 200;

struct Rows {
    /// Those that are read or watched.
    columns: Arc<Columns>,
    all_fields: Vec<Field>,
    /// The file's length, and its rows.
    length: u64,
    rows: u64,
    spelling: Spelling,
    selection: Selection,
}

pub fn propose(probe: &mut Probe<'_>) -> Vec<Result<Plan>> {
    if probe.sample.starts_with(b"PAR1") { vec![plan(probe)] } else { Vec::new() }
}

fn plan(probe: &mut Probe<'_>) -> Result<Plan> {
    let (stored, request, spelling) = (probe.input.store()?, probe.request, probe.spelling);
    let file = Arc::new(guarded(|| Ok(Parquet::new(stored.clone())?))?);
    let mut sizes = file.metadata().row_groups().iter().map(|it| u64::try_from(it.num_rows()).ok());
    let rows = sizes
        .try_fold(0_u64, |sum, size| sum.checked_add(size?))
        .context("its row counts are impossible")?;
    // Old writers left the total at 0.
    let total = file.metadata().file_metadata().num_rows();
    ensure!(total == 0 || total as u64 == rows, "its row counts disagree, so it is damaged");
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
    let (selection, mut picked) = survey.select_with(describe)?;
    let main = picked.main().map(|at| &survey.columns[at]);
    let is_wanted = request.has_choice() || request.role == Role::Answers;
    let is_found =
        main.is_some_and(|it| it.boards() > 0 || is_wanted || names::is_puzzle(&it.name));

    let (read, mut fields) = (Vec::from_iter(picked.read(request.role)), Vec::new());
    for (field, paths) in all.iter().zip(paths) {
        let is_read = read.iter().any(|at| paths.contains(at));
        let is_known = paths.len() == 1 && picked.known.contains(&paths.start);
        let is_watched = field.can_hold_board() && !is_known && picked.watch != Watch::NOTHING;
        if is_read || is_watched || request.keeps_rows {
            let Some(codec) = missing_codec(&file, field) else {
                fields.extend((is_read || is_watched).then(|| field.clone()));
                continue;
            };
            let fault = format!(
                "column {} is compressed with {codec}, which is not supported",
                quoted(field.name().as_bytes())
            );
            ensure!(
                is_found && !is_read && !request.keeps_rows,
                "{fault}; save it with snappy or zstd"
            );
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
    let (about, shared) = (file.metadata().file_metadata(), Arc::clone(&file));
    let typed_columns = Some(packed::Columns {
        schema: about.schema_descr().root_schema_ptr(),
        metadata: about.key_value_metadata().cloned().unwrap_or_default(),
        dictionary: Arc::new(move |column, most| {
            guarded(|| whole::dictionary(&shared, column, most))
        }),
    });
    let framing = if request.keeps_rows { Framing::Packed } else { Framing::Cells };
    let columns = Arc::new(Columns { file, fields, packs_rows: request.keeps_rows });
    let layout =
        Rows { columns, all_fields: all, length: stored.length, rows, spelling, selection };
    Ok(Plan { typed_columns, ..Plan::new(layout, framing, "Parquet").with_fields(picked) })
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
    let columns =
        Columns { file: Arc::clone(file), fields: vec![field.clone()], packs_rows: false };
    let (mut parts, mut number) = (Parts::new(Arc::new(columns), 0..rows), 0);
    while let Some(part) = parts.next(rows)? {
        part.decode(&mut Vec::new(), |row| {
            survey.add(number, row);
            number += 1;
        })?;
    }
    Ok(())
}

impl Layout for Rows {
    fn reader(self: Arc<Self>, _: Opened) -> Result<Box<dyn Reader>> {
        let parts = Parts::new(Arc::clone(&self.columns), 0..self.rows);
        Ok(Box::new(ParquetReader { layout: self, parts }))
    }

    fn boards(&self, row: &[u8]) -> Vec<Board> {
        whole::boards(row, &self.all_fields, self.spelling)
    }
}

struct ParquetReader {
    layout: Arc<Rows>,
    parts: Parts,
}

impl Reader for ParquetReader {
    fn next(&mut self, size: usize) -> Result<Option<Piece>, LineError> {
        let Rows { columns, length, rows, .. } = &*self.layout;
        let row_size = if columns.packs_rows { length / rows.max(&1) } else { 0 };
        let part = self.parts.next((size as u64 / (CELLS as u64 + row_size)).max(1));
        let Some(part) = part.map_err(|error| LineError::at(0, error))? else { return Ok(None) };
        let layout = Arc::clone(&self.layout);
        Ok(Some(Box::new(move || {
            let Rows { spelling, selection, .. } = &*layout;
            let (mut batch, mut reader) = (Batch::default(), cells::Reader::new(*spelling));
            let mut packed_rows = Vec::new();
            part.decode(&mut packed_rows, |row| selection.add_row(row, &mut reader, &mut batch))?;
            whole::attach(packed_rows, &mut batch)?;
            Ok(batch)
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
