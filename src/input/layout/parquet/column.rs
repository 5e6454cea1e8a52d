//! Decodes one Parquet column.

use anyhow::{Result, ensure};
use parquet::basic::{ConvertedType, LogicalType};
use parquet::column::page::PageReader;
use parquet::column::reader::ColumnReader::*;
use parquet::column::reader::{ColumnReaderImpl, get_column_reader};
use parquet::data_type::{ByteArray, DataType};
use parquet::schema::types::{ColumnDescPtr, ColumnDescriptor};

use super::levels::Limited;
use crate::packed::{self, Levels, Packable};

/// Some rows of a column, as slots: each is a value or a null. Texts or numbers fill them, not both.
#[derive(Default)]
pub struct Slots {
    /// How deep in its lists each slot goes on from the one before. At 0 it starts a row.
    pub levels: Vec<i16>,
    pub is_null: Vec<bool>,
    pub numbers: Vec<f64>,
    pub texts: Vec<ByteArray>,
    /// If they are asked for: the slots [packed](crate::packed), and where each row's start.
    packed: Vec<u8>,
    packed_rows: Vec<usize>,
    /// About how many bytes of memory it holds.
    pub size: usize,
}

/// Adds a number of further rows of one column to some slots.
pub type Cursor = Box<dyn FnMut(usize, &mut Slots) -> Result<()> + Send>;

/// Starts after `skipped` rows, whose values are not decoded.
pub fn cursor(
    pages: Box<dyn PageReader>,
    column: ColumnDescPtr,
    skipped: usize,
    packs: bool,
) -> Result<Cursor> {
    ensure!(column.max_def_level() <= u8::MAX.into(), "a column is nested over 255 levels deep");
    let (scale, decode) = (10_f64.powi(column.type_scale().max(0)), encoded_number(&column));
    let number = move |value: f64| if scale == 1.0 { value } else { value / scale };
    let (numbers, texts): (List<f64>, List<ByteArray>) = (|it| &mut it.numbers, |it| &mut it.texts);
    let start = (column.max_def_level(), skipped, packs);
    let pages = Box::new(Limited::new(pages, column.max_rep_level()));
    match (get_column_reader(column, pages), decode) {
        (ByteArrayColumnReader(it), None) => typed(it, start, texts, |text| text),
        (FixedLenByteArrayColumnReader(it), None) => typed(it, start, texts, Into::into),
        (ByteArrayColumnReader(it), Some(decode)) => {
            typed(it, start, numbers, move |it| number(decode(it.data())))
        }
        (FixedLenByteArrayColumnReader(it), Some(decode)) => {
            typed(it, start, numbers, move |it| number(decode(it.data())))
        }
        (Int32ColumnReader(it), _) => typed(it, start, numbers, move |it| number(it.into())),
        (Int64ColumnReader(it), _) => typed(it, start, numbers, move |it| number(it as f64)),
        (FloatColumnReader(it), _) => typed(it, start, numbers, f64::from),
        (DoubleColumnReader(it), _) => typed(it, start, numbers, |it| it),
        // Flags and times are no cells.
        (BoolColumnReader(it), _) => typed(it, start, numbers, |_| f64::NAN),
        (Int96ColumnReader(it), _) => typed(it, start, numbers, |_| f64::NAN),
    }
}

/// Where a column's values go.
type List<V> = fn(&mut Slots) -> &mut Vec<V>;

/// A slot that is not `depth` deep is a null.
fn typed<T: DataType<T: Packable>, V: Default + 'static>(
    mut reader: ColumnReaderImpl<T>,
    (depth, skipped, packs): (i16, usize, bool),
    list: List<V>,
    convert: impl Fn(T::T) -> V + Send + 'static,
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
        slots.is_null.extend(depths.iter().map(|&own| own != depth));
        if packs {
            slots.pack(start, depths.iter().map(|own| (depth - own) as u8), values.iter());
        }
        let mut values = values.drain(..).map(&convert);
        if values.len() == count {
            list(slots).extend(values);
        } else {
            let value = |&own| if own == depth { values.next() } else { None }.unwrap_or_default();
            list(slots).extend(depths.iter().map(value));
        }
        depths.clear();
        let texts = (start..slots.texts.len()).filter_map(|slot| slots.text(slot));
        let text_size: usize = texts.map(|text| size_of::<ByteArray>() + text.len()).sum();
        slots.size += count * size_of::<f64>() + text_size;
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
    /// Packs the slots from `start` on. Those whose absence is 0 have a value.
    fn pack<'a>(
        &mut self,
        start: usize,
        absences: impl Iterator<Item = u8>,
        mut values: impl Iterator<Item = &'a (impl Packable + 'a)>,
    ) {
        for (&level, absence) in self.levels[start..].iter().zip(absences) {
            self.packed_rows.extend((level == 0).then_some(self.packed.len()));
            let levels = Levels { repetition: level as u8, absence };
            let value = if absence == 0 { values.next() } else { None };
            packed::push_slot(&mut self.packed, levels, |out| {
                value.iter().for_each(|it| it.pack(out))
            });
        }
    }

    pub fn packed_row(&self, row: usize) -> Option<&[u8]> {
        let end = self.packed_rows.get(row + 1).copied().unwrap_or(self.packed.len());
        Some(&self.packed[*self.packed_rows.get(row)?..end])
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
