//! Encodes one row group.

use std::ops::Range;
use std::sync::Arc;

use bytes::Bytes;
use parquet::column::writer::ColumnCloseResult;
use parquet::column::writer::{ColumnWriter, get_column_writer, get_typed_column_writer_mut};
use parquet::data_type::DataType;
use parquet::errors::Result;
use parquet::file::properties::WriterPropertiesPtr;
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use crate::packed::{self, Packable, with_type_of};

/// Each column's encoded pages, with their description.
pub struct Group(Vec<(Bytes, ColumnCloseResult)>);

/// One column of some packed rows.
#[derive(Clone, Default)]
struct Unpacked {
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    /// Where the values lie. Nulls have none.
    values: Vec<Range<usize>>,
}

impl Group {
    pub fn encode(
        rows: &Bytes,
        leaves: &[ColumnDescPtr],
        properties: &WriterPropertiesPtr,
    ) -> Result<Self> {
        let encode = |(leaf, column): (&ColumnDescPtr, Unpacked)| {
            let mut pages = TrackedWrite::new(Vec::new());
            let page_writer = Box::new(SerializedPageWriter::new(&mut pages));
            let mut writer = get_column_writer(leaf.clone(), Arc::clone(properties), page_writer);
            with_type_of!(leaf, write_column(&mut writer, rows, column))?;
            let description = writer.close()?;
            Ok((pages.into_inner()?.into(), description))
        };
        leaves.iter().zip(unpack(rows, leaves)).map(encode).collect::<Result<_>>().map(Self)
    }

    pub fn append_to(self, file: &mut SerializedFileWriter<Vec<u8>>) -> Result<()> {
        let mut group = file.next_row_group()?;
        for (pages, description) in self.0 {
            group.append_column(&pages, description)?;
        }
        group.close().map(drop)
    }
}

fn unpack(rows: &[u8], leaves: &[ColumnDescPtr]) -> Vec<Unpacked> {
    let mut columns = vec![Unpacked::default(); leaves.len()];
    for (at, slot) in packed::rows(rows).flat_map(|row| packed::slots(rows, row)) {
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

fn write_column<T: DataType<T: Packable>>(
    writer: &mut ColumnWriter<'_>,
    rows: &Bytes,
    column: Unpacked,
) -> Result<usize> {
    let values = Vec::from_iter(column.values.into_iter().map(|it| T::T::unpack(rows, it)));
    let writer = get_typed_column_writer_mut::<T>(writer);
    writer.write_batch(&values, Some(&column.definitions), Some(&column.repetitions))
}
