//! Writes [packed](crate::packed) rows as a Parquet file, with row groups encoded on many threads.

mod arrow;
mod categories;
mod group;
mod metadata;
mod pages;
mod schema;
pub mod shape;

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};
use std::sync::Arc;

use parquet::basic::{Compression, ZstdLevel};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;

use super::encoders::Encoders;
use super::sink::ZSTD_LEVEL;
use crate::packed;
use group::Group;
pub use metadata::RangeIndex;
use schema::Categories;
pub use schema::{Kind, TableSchema, list_column};

/// The packed bytes of a row group. Its description stays in memory to the end, and grows with
/// the number of columns, so the group does too.
const GROUP_BYTES: usize = 4 << 20;
const GROUP_BYTES_A_COLUMN: usize = 64 << 10;

/// Past this a column is written without a dictionary, which suits words but not grids.
const LARGEST_DICTIONARY: usize = 64 << 10;

/// The packed rows of a group, and the categories that are known by its end.
type Block = (Vec<u8>, BTreeMap<usize, Categories>);

pub struct Table {
    pub schema: TableSchema,
    /// It writes to a buffer, which is emptied after each group.
    writer: SerializedFileWriter<Vec<u8>>,
    encoders: Encoders<Block, Group>,
    rows: Vec<u8>,
    group_bytes: usize,
    /// The leaf columns that have had a value which is not among their categories.
    outgrown: HashSet<usize>,
}

impl Table {
    pub fn new(schema: TableSchema, threads: usize) -> io::Result<Self> {
        let properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::try_new(ZSTD_LEVEL)?))
            .set_dictionary_page_size_limit(LARGEST_DICTIONARY)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true);
        let properties = Arc::new(properties.build());
        let writer = SerializedFileWriter::new(Vec::new(), schema.root(), Arc::clone(&properties))?;
        let leaves = writer.schema_descr().columns().to_vec();
        let group_bytes = GROUP_BYTES + leaves.len() * GROUP_BYTES_A_COLUMN;
        let encode = move |(rows, categories): Block| {
            Ok(Group::encode(&rows.into(), &leaves, &categories, &properties)?)
        };
        let encoders = Encoders::start(threads, encode)?;
        Ok(Self {
            schema,
            writer,
            encoders,
            rows: Vec::new(),
            group_bytes,
            outgrown: HashSet::new(),
        })
    }

    /// Takes whole rows. Where a group ends depends only on the rows, and not on how they came.
    pub fn write(&mut self, mut rows: &[u8], out: &mut dyn Write) -> io::Result<()> {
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
        let rows = std::mem::replace(&mut self.rows, next);
        let oldest = self.encoders.push((rows, self.schema.categories.clone()))?;
        oldest.map_or(Ok(()), |group| self.append(group, out))
    }

    fn append(&mut self, group: Group, out: &mut dyn Write) -> io::Result<()> {
        self.outgrown.extend(&group.outgrown);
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
        for pair in self.schema.into_metadata(&self.outgrown) {
            self.writer.append_key_value_metadata(pair);
        }
        out.write_all(&self.writer.into_inner()?)
    }
}
