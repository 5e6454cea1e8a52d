//! Rows on their way to a Parquet file, as plain bytes, so that they travel as any other output does.
//!
//! A row is its length, and then the *slots* of each column in turn. A slot is one value or null:
//! its two levels, which the Parquet format defines, and its value as bytes. Numbers are decimal
//! text, so a board's cells can be moved and relabelled as they are in a text file.

use std::ops::Range;
use std::sync::Arc;

use bytes::Bytes;
use parquet::data_type::{AsBytes, ByteArray, FixedLenByteArray, Int96};
use parquet::file::metadata::KeyValue;
use parquet::schema::types::{ColumnDescPtr, TypePtr};

/// What a Parquet file says of its columns.
#[derive(Clone)]
pub struct Columns {
    pub schema: TypePtr,
    /// Arrow and pandas keep their types here.
    pub metadata: Vec<KeyValue>,
    pub dictionary: Arc<ReadDictionary>,
}

/// Gives the texts in a leaf column's dictionaries, unless they take more than some bytes.
pub type ReadDictionary =
    dyn Fn(usize, usize) -> anyhow::Result<Option<Vec<Vec<u8>>>> + Send + Sync;

/// A length of this or more takes four further bytes.
const LONG: u8 = u8::MAX;

#[derive(Clone, Copy, Default)]
pub struct Levels {
    /// The repetition level. It is 0 in the first slot of each column.
    pub repetition: u8,
    /// How far the definition level is below its column's highest. It is 0 unless the slot is null.
    pub absence: u8,
}

pub struct Slot {
    pub levels: Levels,
    /// All but the repetition level, which belongs to the slot's place and not to its content.
    pub content: Range<usize>,
    pub value: Range<usize>,
}

/// Adds a row, whose slots `fill` pushes.
#[inline]
pub fn push_row<R>(out: &mut Vec<u8>, fill: impl FnOnce(&mut Vec<u8>) -> R) -> R {
    push_with_length(out, fill)
}

/// Adds a slot, whose value `fill` writes.
#[inline]
pub fn push_slot(out: &mut Vec<u8>, levels: Levels, fill: impl FnOnce(&mut Vec<u8>)) {
    out.extend_from_slice(&[levels.repetition, levels.absence]);
    push_with_length(out, fill);
}

#[inline]
fn push_with_length<R>(out: &mut Vec<u8>, fill: impl FnOnce(&mut Vec<u8>) -> R) -> R {
    out.push(LONG);
    let start = out.len();
    let filled = fill(out);
    match out.len() - start {
        short if short < LONG.into() => out[start - 1] = short as u8,
        long => drop(out.splice(start..start, (long as u32).to_le_bytes())),
    }
    filled
}

/// Where the bytes lie whose length is written at `at`.
#[inline]
fn measured(bytes: &[u8], at: usize) -> Range<usize> {
    match bytes[at..] {
        [LONG, a, b, c, d, ..] => at + 5..at + 5 + u32::from_le_bytes([a, b, c, d]) as usize,
        _ => at + 1..at + 1 + usize::from(bytes[at]),
    }
}

/// Where the slots of each row lie.
pub fn rows(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let row_at = |at: usize| (at < bytes.len()).then(|| measured(bytes, at));
    std::iter::successors(row_at(0), move |last| row_at(last.end))
}

/// The slots of a row, each with the number of its column.
pub fn slots(bytes: &[u8], row: Range<usize>) -> impl Iterator<Item = (usize, Slot)> {
    let (mut at, mut columns) = (row.start, 0);
    std::iter::from_fn(move || {
        let &[repetition, absence] = bytes[at..row.end].first_chunk()?;
        let value = measured(bytes, at + 2);
        let content = at + 1..value.end;
        at = value.end;
        columns += usize::from(repetition == 0);
        Some((columns - 1, Slot { levels: Levels { repetition, absence }, content, value }))
    })
}

/// One leaf column of some packed rows.
#[derive(Clone, Default)]
pub struct Unpacked {
    pub definitions: Vec<i16>,
    pub repetitions: Vec<i16>,
    /// Where the values lie. Nulls have none.
    pub values: Vec<Range<usize>>,
}

pub fn unpack(bytes: &[u8], leaves: &[ColumnDescPtr]) -> Vec<Unpacked> {
    let mut columns = vec![Unpacked::default(); leaves.len()];
    for (at, slot) in rows(bytes).flat_map(|row| slots(bytes, row)) {
        let (column, highest) = (&mut columns[at], leaves[at].max_def_level());
        let definition = (highest - i16::from(slot.levels.absence)).max(0);
        column.definitions.push(definition);
        column.repetitions.push(slot.levels.repetition.into());
        if definition == highest {
            column.values.push(slot.value);
        }
    }
    columns
}

/// A value of one of Parquet's physical types.
pub trait Packable: Sized {
    fn pack(&self, out: &mut Vec<u8>);

    /// A null that was moved to a column without nulls has no bytes, and gives 0.
    fn unpack(bytes: &Bytes, value: Range<usize>) -> Self;
}

macro_rules! pack_as_text {
    ($($type:ty),*) => {$(
        impl Packable for $type {
            fn pack(&self, out: &mut Vec<u8>) {
                use std::io::Write;
                write!(out, "{self}").expect("a vector takes any write");
            }

            fn unpack(bytes: &Bytes, value: Range<usize>) -> Self {
                str::from_utf8(&bytes[value]).ok().and_then(|it| it.parse().ok()).unwrap_or_default()
            }
        }
    )*};
}

pack_as_text!(bool, i32, i64, f32, f64);

impl Packable for ByteArray {
    fn pack(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.data());
    }

    fn unpack(bytes: &Bytes, value: Range<usize>) -> Self {
        bytes.slice(value).into()
    }
}

impl Packable for FixedLenByteArray {
    fn pack(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.as_bytes());
    }

    fn unpack(bytes: &Bytes, value: Range<usize>) -> Self {
        ByteArray::unpack(bytes, value).into()
    }
}

impl Packable for Int96 {
    fn pack(&self, out: &mut Vec<u8>) {
        out.extend(self.data().iter().flat_map(|word| word.to_le_bytes()));
    }

    fn unpack(bytes: &Bytes, value: Range<usize>) -> Self {
        Vec::from_iter(bytes[value].as_chunks().0.iter().copied().map(u32::from_le_bytes)).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_of_any_length_come_back_in_their_columns() {
        let lengths = [0, 1, 254, 255, 256, 70_000];
        let mut bytes = Vec::new();
        for length in lengths {
            push_row(&mut bytes, |out| {
                for repetition in [0, 1, 0] {
                    let levels = Levels { repetition, absence: 0 };
                    push_slot(out, levels, |out| out.extend(vec![LONG; length]));
                }
            });
        }
        let shape = |row| Vec::from_iter(slots(&bytes, row).map(|(at, it)| (at, it.value.len())));
        let expected = lengths.map(|length| vec![(0, length), (0, length), (1, length)]);
        assert_eq!(Vec::from_iter(rows(&bytes).map(shape)), expected);
    }
}
