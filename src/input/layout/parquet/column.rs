//! Decodes one Parquet column.

use std::cell::Cell;
use std::fs::File;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use anyhow::{Result, anyhow, ensure};
use parquet::basic::{ConvertedType, LogicalType};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::{ByteArray, DataType};
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::schema::types::{ColumnDescPtr, ColumnDescriptor};

use super::levels::Limited;
use crate::input::syntax::lines::{TooLong, too_long};
use crate::text::printable;

pub type Parquet = SerializedFileReader<File>;

/// The crate can panic on a damaged file. That becomes an error, and prints nothing.
pub fn guarded<T>(read: impl FnOnce() -> Result<T>) -> Result<T> {
    thread_local!(static IS_GUARDED: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_GUARDED.get() {
                usual(info)
            }
        }));
    });
    IS_GUARDED.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(read));
    IS_GUARDED.set(false);
    outcome.unwrap_or_else(|_| Err(anyhow!("it makes no sense"))).map_err(|error| {
        match error.downcast_ref() {
            Some(ParquetError::External(cause)) if cause.is::<TooLong>() => too_long(),
            _ => anyhow!(
                "cannot read the Parquet data, which may be truncated or damaged: {}",
                printable(error.to_string())
            ),
        }
    })
}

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

/// Reads one column of one row group.
pub struct Cursor {
    reader: ColumnReader,
    column: ColumnDescPtr,
}

impl Cursor {
    /// Starts after `skipped` rows, whose whole pages are not decoded.
    pub fn open(file: &Parquet, group: usize, column: usize, skipped: usize) -> Result<Self> {
        let pages = file.get_row_group(group)?.get_column_page_reader(column)?;
        let column = file.metadata().file_metadata().schema_descr().column(column);
        let mut reader = get_column_reader(
            column.clone(),
            Box::new(Limited::new(pages, column.max_rep_level())),
        );
        match &mut reader {
            ColumnReader::ByteArrayColumnReader(it) => it.skip_records(skipped),
            ColumnReader::FixedLenByteArrayColumnReader(it) => it.skip_records(skipped),
            ColumnReader::Int32ColumnReader(it) => it.skip_records(skipped),
            ColumnReader::Int64ColumnReader(it) => it.skip_records(skipped),
            ColumnReader::FloatColumnReader(it) => it.skip_records(skipped),
            ColumnReader::DoubleColumnReader(it) => it.skip_records(skipped),
            _ => Ok(0),
        }?;
        Ok(Self { reader, column })
    }

    /// Adds the next rows to `slots`.
    pub fn read(&mut self, rows: usize, slots: &mut Slots) -> Result<()> {
        let Self { reader, column } = self;
        let scale = 10_f64.powi(column.type_scale().max(0));
        let number = |value: f64| Item::Number(if scale == 1.0 { value } else { value / scale });
        let of_bytes = |bytes: ByteArray| match (encoded_number(column), bytes.data()) {
            (Some(decode), data) => number(decode(data)),
            (None, _) => Item::Text(bytes),
        };
        match reader {
            ColumnReader::ByteArrayColumnReader(it) => slots.read(it, column, rows, of_bytes),
            ColumnReader::FixedLenByteArrayColumnReader(it) => {
                slots.read(it, column, rows, |it| of_bytes(it.into()))
            }
            ColumnReader::Int32ColumnReader(it) => {
                slots.read(it, column, rows, |it| number(it.into()))
            }
            ColumnReader::Int64ColumnReader(it) => {
                slots.read(it, column, rows, |it| number(it as f64))
            }
            ColumnReader::FloatColumnReader(it) => {
                slots.read(it, column, rows, |it| number(it.into()))
            }
            ColumnReader::DoubleColumnReader(it) => slots.read(it, column, rows, number),
            // Flags and times are no cells.
            _ => {
                slots.levels.resize(slots.levels.len() + rows, 0);
                slots.is_null.resize(slots.levels.len(), true);
                slots.numbers.resize(slots.levels.len(), 0.0);
                Ok(())
            }
        }
    }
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
    fn read<T: DataType>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        column: &ColumnDescriptor,
        rows: usize,
        item: impl Fn(T::T) -> Item,
    ) -> Result<()> {
        let (mut depths, mut values, start) = (Vec::new(), Vec::new(), self.levels.len());
        let (read, _, count) =
            reader.read_records(rows, Some(&mut depths), Some(&mut self.levels), &mut values)?;
        ensure!(read == rows, "a column has fewer rows than its group");
        depths.resize(count, column.max_def_level());
        self.levels.resize(start + count, 0);
        self.is_null.extend(depths.iter().map(|&depth| depth != column.max_def_level()));
        self.size += count * size_of::<f64>();
        let mut values = values.into_iter();
        for slot in start..start + count {
            match (!self.is_null[slot]).then(|| values.next()).flatten().map(&item) {
                Some(Item::Number(number)) => {
                    self.numbers.resize(slot, 0.0);
                    self.numbers.push(number);
                }
                Some(Item::Text(text)) => {
                    self.size += size_of::<ByteArray>() + text.len();
                    self.texts.resize(slot, ByteArray::new());
                    self.texts.push(text);
                }
                None => {}
            }
        }
        Ok(())
    }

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
