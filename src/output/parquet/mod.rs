//! Writes [packed](crate::packed) rows as a Parquet file, with row groups encoded on many threads.

mod group;

use std::io::{self, Write};
use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical, ZstdLevel};
use parquet::errors::Result;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;

use super::encoders::Encoders;
use super::sink::ZSTD_LEVEL;
use crate::packed::{self, Columns};
use group::Group;

/// The packed bytes of a row group. Its description stays in memory to the end, and grows with
/// the number of columns, so the group does too.
const GROUP_BYTES: usize = 4 << 20;
const GROUP_BYTES_A_COLUMN: usize = 64 << 10;

/// Past this a column is written without a dictionary, which suits words but not grids.
const LARGEST_DICTIONARY: usize = 64 << 10;

/// The columns of our own tables. A name has one type in every command.
fn columns_named(names: &[&str]) -> Result<Columns> {
    let column = |&name: &&str| {
        let builder = match name {
            "line" | "count" | "guesses" | "clues" | "depth" | "search" | "blanks"
            | "blanks_right" => Type::primitive_type_builder(name, Physical::INT64),
            "se" => Type::primitive_type_builder(name, Physical::DOUBLE),
            _ => Type::primitive_type_builder(name, Physical::BYTE_ARRAY)
                .with_logical_type(Some(LogicalType::String)),
        };
        builder.with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
    };
    let fields = names.iter().map(column).collect::<Result<_>>()?;
    let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
    Ok(Columns { schema: Arc::new(schema), metadata: None })
}

pub struct Table {
    columns: Columns,
    /// The columns for rows that bring none of their own.
    own_columns: Columns,
    threads: usize,
    has_rows: bool,
    /// It writes to a buffer, which is emptied after each group.
    writer: SerializedFileWriter<Vec<u8>>,
    encoders: Encoders<Group>,
    rows: Vec<u8>,
    group_bytes: usize,
}

impl Table {
    pub fn new(names: &[&str], threads: usize) -> io::Result<Self> {
        let columns = columns_named(names)?;
        Self::start(columns.clone(), columns, threads)
    }

    fn start(columns: Columns, own_columns: Columns, threads: usize) -> io::Result<Self> {
        let properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::try_new(ZSTD_LEVEL)?))
            .set_dictionary_page_size_limit(LARGEST_DICTIONARY)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true)
            .set_key_value_metadata(columns.metadata.clone());
        let (schema, properties) = (Arc::clone(&columns.schema), Arc::new(properties.build()));
        let writer = SerializedFileWriter::new(Vec::new(), schema, Arc::clone(&properties))?;
        let leaves = writer.schema_descr().columns().to_vec();
        let group_bytes = GROUP_BYTES + leaves.len() * GROUP_BYTES_A_COLUMN;
        let encode = move |rows: Vec<u8>| Ok(Group::encode(&rows.into(), &leaves, &properties)?);
        let encoders = Encoders::start(threads, encode)?;
        Ok(Self {
            columns,
            own_columns,
            threads,
            has_rows: false,
            writer,
            encoders,
            rows: Vec::new(),
            group_bytes,
        })
    }

    /// The columns can change only before the first row, whose input also gives the metadata.
    pub fn use_columns(&mut self, columns: Option<&Columns>) -> anyhow::Result<()> {
        let columns = columns.unwrap_or(&self.own_columns);
        if self.has_rows {
            anyhow::ensure!(
                columns.schema.get_fields() == self.columns.schema.get_fields(),
                "its columns or their types differ from those of the input before it, so the two cannot share a Parquet file"
            );
        } else if *columns != self.columns {
            *self = Self::start(columns.clone(), self.own_columns.clone(), self.threads)?;
        }
        Ok(())
    }

    /// Takes whole rows. Where a group ends depends only on the rows, and not on how they came.
    pub fn write(&mut self, mut rows: &[u8], out: &mut dyn Write) -> io::Result<()> {
        self.has_rows |= !rows.is_empty();
        while self.rows.len() + rows.len() >= self.group_bytes {
            let room = self.group_bytes - self.rows.len();
            let end = packed::rows(rows).map(|row| row.end).find(|&end| end >= room);
            let last;
            (last, rows) = rows.split_at(end.unwrap_or(rows.len()));
            self.rows.extend_from_slice(last);
            self.end_group(out)?;
        }
        self.rows.extend_from_slice(rows);
        Ok(())
    }

    fn end_group(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let next = Vec::with_capacity(self.rows.capacity());
        let oldest = self.encoders.push(std::mem::replace(&mut self.rows, next))?;
        oldest.map_or(Ok(()), |group| self.append(group, out))
    }

    fn append(&mut self, group: Group, out: &mut dyn Write) -> io::Result<()> {
        group.append_to(&mut self.writer)?;
        out.write_all(&std::mem::take(self.writer.inner_mut()))
    }

    pub fn finish(mut self, out: &mut dyn Write) -> io::Result<()> {
        if !self.rows.is_empty() {
            self.end_group(out)?;
        }
        while let Some(group) = self.encoders.pop()? {
            self.append(group, out)?;
        }
        out.write_all(&self.writer.into_inner()?)
    }
}
