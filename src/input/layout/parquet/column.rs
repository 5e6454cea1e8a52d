//! Reads the rows of one Parquet column.

use std::fs::File;

use anyhow::{Result, ensure};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::schema::types::ColumnDescPtr;

use crate::input::cells::{self, Fit, Look, Spelling, claim_of_numbers, from_numbers};
use crate::puzzle::CELLS;
use crate::puzzle::claim::Claim;
use crate::record::Given;

pub type Parquet = SerializedFileReader<File>;

/// One row of a column.
pub enum Value {
    Text(Vec<u8>),
    Numbers(Box<[f64; CELLS]>),
}

impl Value {
    pub fn look(&self, spelling: Spelling) -> Look {
        match self {
            Self::Text(text) => spelling.look(text),
            Self::Numbers(values) => {
                from_numbers(values).map_or(Look::Damaged, |it| Look::of_grid(it, Fit::Exact))
            }
        }
    }

    pub fn puzzle(&self, reader: &mut cells::Reader) -> Result<Given, String> {
        match self {
            Self::Text(text) => reader.puzzle(text),
            Self::Numbers(values) => from_numbers(values).map(Given::Grid),
        }
    }

    pub fn claim(&self, reader: &mut cells::Reader) -> Claim {
        match self {
            Self::Text(text) => reader.claim(text),
            Self::Numbers(values) => claim_of_numbers(values),
        }
    }
}

/// Reads one column of one row group.
pub struct Cursor {
    reader: ColumnReader,
    column: ColumnDescPtr,
}

impl Cursor {
    pub fn open(file: &Parquet, group: usize, column: usize) -> Result<Self> {
        let reader = file.get_row_group(group)?.get_column_reader(column)?;
        Ok(Self { reader, column: file.metadata().file_metadata().schema_descr().column(column) })
    }

    pub fn take(&mut self, rows: usize) -> Result<Vec<Value>> {
        let Self { reader, column } = self;
        let text = |bytes: &[u8]| Err(bytes.to_vec());
        match reader {
            ColumnReader::ByteArrayColumnReader(it) => take(it, column, rows, |it| text(it.data())),
            ColumnReader::FixedLenByteArrayColumnReader(it) => {
                take(it, column, rows, |it| text(it.data()))
            }
            ColumnReader::Int32ColumnReader(it) => take(it, column, rows, |&it| Ok(it.into())),
            ColumnReader::Int64ColumnReader(it) => take(it, column, rows, |&it| Ok(it as f64)),
            ColumnReader::FloatColumnReader(it) => take(it, column, rows, |&it| Ok(it.into())),
            ColumnReader::DoubleColumnReader(it) => take(it, column, rows, |&it| Ok(it)),
            _ => Ok((0..rows).map(|_| Value::Text(Vec::new())).collect()),
        }
    }
}

/// `item` gives a number, or else text.
fn take<T: DataType>(
    reader: &mut ColumnReaderImpl<T>,
    column: &ColumnDescPtr,
    rows: usize,
    item: impl Fn(&T::T) -> Result<f64, Vec<u8>>,
) -> Result<Vec<Value>> {
    let (mut defined, mut repeated, mut values) = (Vec::new(), Vec::new(), Vec::new());
    let (read, _, levels) =
        reader.read_records(rows, Some(&mut defined), Some(&mut repeated), &mut values)?;
    ensure!(read == rows, "a column has fewer rows than its group");
    defined.resize(levels, column.max_def_level());
    repeated.resize(levels, 0);
    let (mut values, mut defined) = (values.iter().map(item), defined.into_iter());
    let mut next =
        || (defined.next() == Some(column.max_def_level())).then(|| values.next()).flatten();
    let text_of = |item: Option<Result<f64, Vec<u8>>>| match item {
        Some(Ok(number)) => format!("{number:e}").replace("e0", "").replace('e', "e+").into(),
        Some(Err(text)) => text,
        None => b"null".to_vec(),
    };
    let depth = column.max_rep_level();
    let row = |levels: &[i16]| {
        if levels.len() == 1 {
            return Value::Text(text_of(next()));
        }
        // A level below the deepest starts a new row of the board.
        let starts_row = |at: usize| depth > 1 && levels[at] < depth;
        let items: Vec<_> = levels.iter().map(|_| next()).collect();
        let is_square = items.len() == CELLS
            && (0..CELLS).all(|at| starts_row(at) == (depth > 1 && at % 9 == 0));
        if is_square && !items.iter().any(|item| matches!(item, Some(Err(_)))) {
            return Value::Numbers(Box::new(std::array::from_fn(|at| {
                if let Some(Ok(it)) = items[at] { it } else { 0.0 }
            })));
        }
        // Anything else is read as the list that it would be in JSON, or as lines of prose.
        let is_prose = items.iter().any(|item| matches!(item, Some(Err(text)) if text.len() > 30));
        let mut text = Vec::new();
        for (at, item) in items.into_iter().enumerate() {
            let before = match (is_prose, at, starts_row(at)) {
                (true, ..) => "\n\n",
                (_, 0, _) => {
                    if depth > 1 {
                        "[[\""
                    } else {
                        "[\""
                    }
                }
                (_, _, starts_row) => {
                    if starts_row {
                        "\"],[\""
                    } else {
                        "\",\""
                    }
                }
            };
            text.extend(before.bytes().chain(text_of(item)));
        }
        text.extend(
            if is_prose {
                ""
            } else if depth > 1 {
                "\"]]"
            } else {
                "\"]"
            }
            .bytes(),
        );
        Value::Text(text)
    };
    Ok(repeated.chunk_by(|_, &level| level > 0).map(row).collect())
}
