//! NumPy arrays: an npy file, or the arrays of an npz. A record is one row of each.

mod cursor;
mod header;

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::tree::{Selection, Survey, Tree, Visitor};
use crate::input::cells::{self, Spelling, Value};
use crate::input::plan::{Framing, Layout, LineError, Piece, Plan, Probe, Reader, Skipped};
use crate::input::source::{Bytes, Member, Opened};
use crate::input::syntax::path::Path;
use crate::record::{Batch, Text};
use crate::text::quoted;
use cursor::Cursor;
use header::{Header, SIGNATURE};

const ROWS_SAMPLED: u64 = 200;

/// One of the boards in each row of an array.
#[derive(Clone)]
struct Field {
    /// Its number among the file's fields.
    path: Arc<str>,
    member: Option<Member>,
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
impl Tree for (&[Block], usize) {
    #[inline]
    fn walk(&self, _: &mut Path, visitor: &mut impl Visitor) {
        for Block(field, header, rows) in self.0 {
            if let Some(row) = rows.get(self.1 * header.row_size()..).filter(|it| !it.is_empty()) {
                header.with_board(row, field.board, field.blank, |it| {
                    visitor.field(field.path.as_bytes(), it)
                });
            }
        }
    }
}

struct Arrays {
    spelling: Spelling,
    selection: Selection,
    /// Those that are read. The first gives the records.
    fields: Vec<Field>,
}

pub fn propose(probe: &mut Probe<'_>) -> Vec<Result<Plan>> {
    let is_ours = probe.sample.starts_with(SIGNATURE) || !probe.input.arrays.is_empty();
    if is_ours { vec![plan(probe)] } else { Vec::new() }
}

fn plan(probe: &mut Probe<'_>) -> Result<Plan> {
    let (mut survey, mut fields) = (Survey::new(probe.request, probe.spelling), Vec::new());
    let blank = if probe.request.has_tokens { 1.0 } else { 0.0 };
    let members: Vec<_> = probe.input.arrays.iter().cloned().map(Some).collect();
    for member in if members.is_empty() { vec![None] } else { members } {
        for board in 0.. {
            let field = Field {
                path: fields.len().to_string().into(),
                member: member.clone(),
                board,
                blank,
            };
            // An array of something else is at fault only if it is to be read.
            survey.field(field.path.as_bytes(), Value::Text(b"null"));
            let boards = sample(&field, probe.input, &mut survey).unwrap_or(1);
            fields.push(field);
            if board + 1 == boards {
                break;
            }
        }
    }
    survey.name_positions(&Vec::from_iter(fields.iter().map(Field::name)));
    let describe = |at: usize| match fields[at].name() {
        b"" if fields.len() == 1 => String::new(),
        b"" => format!("column {}", at + 1),
        name => format!("array {}", quoted(name)),
    };
    let (selection, picked) = survey.select_with(describe)?;
    let read = picked.read(probe.request.role).map(|at| fields[at].clone());
    let mut read = Vec::from_iter(read);
    if read.is_empty() {
        read.push(fields[0].clone());
    }
    let lengths = read.iter().map(|field| Ok(field.open(probe.input)?.header.rows));
    if let [puzzles, solutions, ..] = lengths.collect::<Result<Vec<_>>>()?[..] {
        ensure!(
            solutions <= puzzles,
            "it holds more solutions than puzzles: {solutions} for {puzzles}"
        );
    }
    let arrays = Arrays { spelling: probe.spelling, selection, fields: read };
    Ok(Plan::new(arrays, Framing::Cells, "a NumPy array").with_fields(picked))
}

/// Adds a field's first rows to the survey, and says how many boards a row of its array has.
fn sample(field: &Field, input: &mut Opened, survey: &mut Survey<'_>) -> Result<usize> {
    let mut cursor = field.open(input)?;
    let header = cursor.header;
    let rows = ROWS_SAMPLED.min((1 << 20) / header.row_size() as u64);
    let blocks = [Block(field.clone(), header, cursor.take(rows)?)];
    (0..rows as usize).for_each(|row| survey.add(row, &(&blocks[..], row)));
    Ok(header.boards)
}

impl Layout for Arrays {
    fn reader(self: Arc<Self>, mut input: Opened) -> Result<Box<dyn Reader>> {
        let cursors = self.fields.iter().map(|it| it.open(&mut input)).collect::<Result<_>>()?;
        Ok(Box::new(ArrayReader { layout: self, cursors }))
    }
}

struct ArrayReader {
    layout: Arc<Arrays>,
    cursors: Vec<Cursor>,
}

impl Reader for ArrayReader {
    fn next(&mut self, size: usize) -> Result<Option<Piece>, LineError> {
        let Cursor { header, rows, .. } = &self.cursors[0];
        // Wide values would otherwise make for small batches.
        let most = (size * header.item_size.min(4) / header.row_size()).max(1);
        let (layout, count) = (Arc::clone(&self.layout), (rows.end - rows.start).min(most as u64));
        if count == 0 {
            return Ok(None);
        }
        let mut blocks = Vec::new();
        for (field, cursor) in layout.fields.iter().zip(&mut self.cursors) {
            let rows = cursor.take(count).map_err(|error| LineError::at(0, error))?;
            blocks.push(Block(field.clone(), cursor.header, rows));
        }
        Ok(Some(Box::new(move || {
            let (mut batch, mut reader) = (Batch::default(), cells::Reader::new(layout.spelling));
            for row in 0..count as usize {
                layout.selection.add_row(&(&blocks[..], row), &mut reader, &mut batch);
            }
            Ok(batch)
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
