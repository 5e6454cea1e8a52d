//! Encodes one row group.

use std::collections::BTreeMap;
use std::sync::Arc;

use bytes::Bytes;
use parquet::column::writer::ColumnCloseResult;
use parquet::column::writer::{ColumnWriter, ColumnWriterImpl, get_column_writer};
use parquet::data_type::DataType;
use parquet::errors::Result;
use parquet::file::properties::WriterPropertiesPtr;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::ColumnDescPtr;

use super::categories;
use super::pages::CheckedPages;
use super::schema::Categories;
use crate::packed::{Packable, Unpacked, unpack};

#[derive(Default)]
pub struct Group {
    /// Each column's encoded pages, with their description.
    columns: Vec<(Bytes, ColumnCloseResult)>,
    /// The leaf columns with a value that is not among their categories.
    pub outgrown: Vec<usize>,
}

impl Group {
    pub fn encode(
        rows: &Bytes,
        leaves: &[ColumnDescPtr],
        categories: &BTreeMap<usize, Categories>,
        properties: &WriterPropertiesPtr,
    ) -> Result<Self> {
        let mut group = Self::default();
        for (at, (leaf, column)) in leaves.iter().zip(unpack(rows, leaves)).enumerate() {
            let mut pages = Vec::new();
            let description =
                if let Some(known) = categories.get(&at).and_then(|it| it.values.as_ref()) {
                    let (description, has_more) =
                        categories::encode(&mut pages, rows, (leaf, column), known)?;
                    group.outgrown.extend(has_more.then_some(at));
                    description
                } else {
                    let page_writer = Box::new(CheckedPages(&mut pages));
                    let mut writer =
                        get_column_writer(leaf.clone(), Arc::clone(properties), page_writer);
                    write_column(&mut writer, rows, column)?;
                    writer.close()?
                };
            group.columns.push((pages.into(), description));
        }
        Ok(group)
    }

    pub fn append_to(self, file: &mut SerializedFileWriter<Vec<u8>>) -> Result<()> {
        let mut group = file.next_row_group()?;
        for (pages, description) in self.columns {
            group.append_column(&pages, description)?;
        }
        group.close().map(drop)
    }
}

fn write_column(writer: &mut ColumnWriter<'_>, rows: &Bytes, column: Unpacked) -> Result<usize> {
    match writer {
        ColumnWriter::BoolColumnWriter(it) => write_typed(it, rows, column),
        ColumnWriter::Int32ColumnWriter(it) => write_typed(it, rows, column),
        ColumnWriter::Int64ColumnWriter(it) => write_typed(it, rows, column),
        ColumnWriter::Int96ColumnWriter(it) => write_typed(it, rows, column),
        ColumnWriter::FloatColumnWriter(it) => write_typed(it, rows, column),
        ColumnWriter::DoubleColumnWriter(it) => write_typed(it, rows, column),
        ColumnWriter::ByteArrayColumnWriter(it) => write_typed(it, rows, column),
        ColumnWriter::FixedLenByteArrayColumnWriter(it) => write_typed(it, rows, column),
    }
}

fn write_typed<T: DataType<T: Packable>>(
    writer: &mut ColumnWriterImpl<'_, T>,
    rows: &Bytes,
    column: Unpacked,
) -> Result<usize> {
    let values = Vec::from_iter(column.values.into_iter().map(|it| T::T::unpack(rows, it)));
    writer.write_batch(&values, Some(&column.definitions), Some(&column.repetitions))
}
