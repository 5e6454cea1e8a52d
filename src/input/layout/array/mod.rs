//! NumPy arrays: an npy file, or the arrays of an npz. A row takes one from each.

mod cursor;
mod header;

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::describe_column;
use crate::input::rows::{
    Cutter, Framing, Layout, LineError, Piece, Place, Probe, Row, Rows, Sink, Skipped, Table,
    Visitor, Wanted,
};
use crate::input::source::{ArchivedFile, Bytes, Opened};
use crate::input::syntax::path::Path;
use crate::record::Text;
use crate::text::quoted;
use cursor::Cursor;
use header::{Header, SIGNATURE};

const ROWS_SAMPLED: u64 = 200;

/// One of the boards in each row of an array.
#[derive(Clone)]
struct Field {
    /// Its number among the file's fields.
    path: Arc<str>,
    member: Option<ArchivedFile>,
    board: usize,
    /// The number that stands for a blank.
    blank: f64,
}

impl Field {
    fn name(&self) -> &[u8] {
        self.member.as_ref().and_then(|it| it.name.strip_suffix(b".npy")).unwrap_or_default()
    }

    fn open(&self, input: &mut Opened) -> Result<Cursor> {
        match &self.member {
            Some(member) => {
                Cursor::open(Opened::of_bytes(Bytes::streamed(member.open(|raw| raw)?)))
                    .with_context(|| format!("array {}", quoted(self.name())))
            }
            None => Cursor::open(Opened::of_file(&input.store()?)),
        }
    }
}

/// Some rows of a field.
struct Block(Field, Header, Text);

/// One row of some blocks.
impl Row for (&[Block], usize) {
    #[inline]
    fn walk(&self, _: &mut Path, visitor: &mut dyn Visitor) {
        for Block(field, header, rows) in self.0 {
            if let Some(row) = rows.get(self.1 * header.row_size()..).filter(|it| !it.is_empty()) {
                header.with_board(row, field.board, field.blank, |it| {
                    visitor.field(field.path.as_bytes(), it)
                });
            }
        }
    }
}

struct Arrays(Vec<Field>);

pub fn table(probe: &mut Probe<'_>) -> Result<Option<Table>> {
    if !probe.sample.starts_with(SIGNATURE) && probe.input.arrays.is_empty() {
        return Ok(None);
    }
    let members: Vec<_> = probe.input.arrays.iter().cloned().map(Some).collect();
    let (mut fields, blank) = (Vec::new(), if probe.has_tokens { 1.0 } else { 0.0 });
    for member in if members.is_empty() { vec![None] } else { members } {
        let field = |at: usize, board| Field {
            path: at.to_string().into(),
            member: member.clone(),
            board,
            blank,
        };
        // An array of something else is at fault only if it is to be read.
        let boards = field(0, 0).open(probe.input).map_or(1, |cursor| cursor.header.boards);
        (0..boards).for_each(|board| fields.push(field(fields.len(), board)));
    }
    Ok(Some(Table {
        names: fields.iter().map(|field| field.name().to_vec()).collect(),
        describe: |at, name| match name {
            [] => describe_column(at, name),
            _ => format!("array {}", quoted(name)),
        },
        needs_all: true,
        ..Table::new(Arrays(fields), Framing::Cells, "a NumPy array")
    }))
}

impl Layout for Arrays {
    fn open(self: Arc<Self>, mut input: Opened, wanted: &Wanted) -> Result<Rows> {
        let named = |path: &Vec<u8>| self.0.iter().find(|field| field.path.as_bytes() == path);
        let mut fields = Vec::from_iter(wanted.read.iter().filter_map(named).cloned());
        if fields.is_empty() {
            fields.push(self.0[0].clone());
        }
        let mut cursors: Vec<_> =
            fields.iter().map(|it| it.open(&mut input)).collect::<Result<_>>()?;
        if let [first, second, ..] = &cursors[..] {
            let [rows, more] = [first, second].map(|cursor| cursor.header.rows);
            ensure!(more <= rows, "it holds more solutions than puzzles: {more} for {rows}");
        }
        for field in self.0.iter().filter(|it| wanted.is_searched(it.path.as_bytes())) {
            if let Ok(cursor) = field.open(&mut input) {
                fields.push(field.clone());
                cursors.push(cursor);
            }
        }
        Ok(Rows::InPieces(Box::new(ArrayCutter { fields, cursors })))
    }

    fn sample(self: Arc<Self>, mut input: Opened, sink: &mut dyn Sink) -> Result<(), LineError> {
        for field in &self.0 {
            let Ok(mut cursor) = field.open(&mut input) else { continue };
            let header = cursor.header;
            let rows = ROWS_SAMPLED.min((1 << 20) / header.row_size() as u64).min(header.rows);
            let blocks = [Block(field.clone(), header, cursor.take(rows).unwrap_or_default())];
            sink.rewind();
            hand_over(&blocks, rows, sink);
        }
        Ok(())
    }
}

fn hand_over(blocks: &[Block], rows: u64, sink: &mut dyn Sink) {
    (0..rows).for_each(|row| sink.row(Place::on(row, b""), &(blocks, row as usize)));
}

struct ArrayCutter {
    /// Those that are read or searched. The first has a value for every row.
    fields: Vec<Field>,
    cursors: Vec<Cursor>,
}

impl Cutter for ArrayCutter {
    fn next(&mut self, size: usize) -> Result<Option<Piece>, LineError> {
        let Cursor { header, rows, .. } = &self.cursors[0];
        // Wide values would otherwise make for small batches.
        let most = (size * header.item_size.min(4) / header.row_size()).max(1);
        let count = (rows.end - rows.start).min(most as u64);
        if count == 0 {
            return Ok(None);
        }
        let mut blocks = Vec::new();
        for (field, cursor) in self.fields.iter().zip(&mut self.cursors) {
            let rows = cursor.take(count).map_err(LineError::here)?;
            blocks.push(Block(field.clone(), cursor.header, rows));
        }
        Ok(Some(Box::new(move |sink| {
            hand_over(&blocks, count, sink);
            Ok((Text::default(), count))
        })))
    }

    fn position(&self) -> u64 {
        self.cursors[0].position()
    }

    fn narrow(&mut self, range: Range<u64>) -> Result<Skipped> {
        self.cursors.iter_mut().try_for_each(|cursor| cursor.narrow(&range))?;
        Ok(Skipped::Rows(self.cursors[0].rows.start))
    }
}
