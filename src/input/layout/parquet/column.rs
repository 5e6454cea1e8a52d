//! Decodes one Parquet column.

use anyhow::{Result, ensure};
use parquet::basic::{ConvertedType, LogicalType};
use parquet::column::page::PageReader;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::{ByteArray, DataType};
use parquet::schema::types::{ColumnDescPtr, ColumnDescriptor};

use super::levels::Limited;

/// Some rows of a column, as slots: each is a value or a null. Texts or numbers fill them, not both.
#[derive(Default)]
pub struct Slots {
    /// How deep in its lists each slot goes on from the one before. At 0 it starts a row.
    pub levels: Vec<i16>,
    pub is_null: Vec<bool>,
    pub numbers: Vec<f64>,
    pub texts: Vec<ByteArray>,
    /// About how many bytes of memory it holds.
    pub size: usize,
}

enum Item {
    Number(f64),
    Text(ByteArray),
}

/// Adds a number of further rows of one column to some slots.
pub type Cursor = Box<dyn FnMut(usize, &mut Slots) -> Result<()> + Send>;

/// Starts after `skipped` rows, whose values are not decoded.
pub fn cursor(pages: Box<dyn PageReader>, column: ColumnDescPtr, skipped: usize) -> Result<Cursor> {
    let (scale, decode) = (10_f64.powi(column.type_scale().max(0)), encoded_number(&column));
    let number = move |value: f64| Item::Number(if scale == 1.0 { value } else { value / scale });
    let bytes = move |bytes: ByteArray| match decode {
        Some(decode) => number(decode(bytes.data())),
        None => Item::Text(bytes),
    };
    let start = (column.max_def_level(), skipped);
    let pages = Box::new(Limited::new(pages, column.max_rep_level()));
    match get_column_reader(column, pages) {
        ColumnReader::ByteArrayColumnReader(it) => typed(it, start, bytes),
        ColumnReader::FixedLenByteArrayColumnReader(it) => {
            typed(it, start, move |it| bytes(it.into()))
        }
        ColumnReader::Int32ColumnReader(it) => typed(it, start, move |it| number(it.into())),
        ColumnReader::Int64ColumnReader(it) => typed(it, start, move |it| number(it as f64)),
        ColumnReader::FloatColumnReader(it) => typed(it, start, move |it| number(it.into())),
        ColumnReader::DoubleColumnReader(it) => typed(it, start, number),
        // Flags and times are no cells.
        _ => Ok(Box::new(|rows, slots| {
            slots.levels.resize(slots.levels.len() + rows, 0);
            slots.is_null.resize(slots.levels.len(), true);
            Ok(())
        })),
    }
}

/// A slot that is not `depth` deep is a null.
fn typed<T: DataType>(
    mut reader: ColumnReaderImpl<T>,
    (depth, skipped): (i16, usize),
    item: impl Fn(T::T) -> Item + Send + 'static,
) -> Result<Cursor> {
    reader.skip_records(skipped)?;
    let (mut depths, mut values) = (Vec::new(), Vec::new());
    Ok(Box::new(move |rows, slots| {
        let start = slots.levels.len();
        let (read, _, count) =
            reader.read_records(rows, Some(&mut depths), Some(&mut slots.levels), &mut values)?;
        ensure!(read == rows, "a column has fewer rows than its group");
        depths.resize(count, depth);
        slots.levels.resize(start + count, 0);
        slots.is_null.extend(depths.drain(..).map(|own| own != depth));
        slots.size += count * size_of::<f64>();
        let filled = (start..start + count).filter(|&slot| !slots.is_null[slot]);
        for (slot, value) in filled.zip(values.drain(..)) {
            match item(value) {
                Item::Number(number) => {
                    slots.numbers.resize(slot, 0.0);
                    slots.numbers.push(number);
                }
                Item::Text(text) => {
                    slots.size += size_of::<ByteArray>() + text.len();
                    slots.texts.resize(slot, ByteArray::new());
                    slots.texts.push(text);
                }
            }
        }
        Ok(())
    }))
}

/// How to decode a column's bytes, if they are numbers.
pub fn encoded_number(column: &ColumnDescriptor) -> Option<fn(&[u8]) -> f64> {
    if column.logical_type_ref() == Some(&LogicalType::Float16) {
        return Some(|bytes| {
            bytes.try_into().map_or(f64::NAN, |it| half::f16::from_le_bytes(it).into())
        });
    }
    // A decimal has its high byte first, with the sign in it.
    (column.converted_type() == ConvertedType::DECIMAL).then_some(|bytes| {
        let sign = if bytes.first().is_some_and(|&high| high >= 0x80) { -1 } else { 0 };
        bytes.iter().fold(sign, |sum: i128, &byte| sum << 8 | i128::from(byte)) as f64
    })
}

impl Slots {
    /// A null is 0.
    #[inline]
    pub fn number(&self, slot: usize) -> f64 {
        self.numbers.get(slot).copied().unwrap_or(0.0)
    }

    /// Nothing for a null or a number.
    #[inline]
    pub fn text(&self, slot: usize) -> Option<&[u8]> {
        self.texts.get(slot).filter(|_| !self.is_null[slot]).map(ByteArray::data)
    }
}
