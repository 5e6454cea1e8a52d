//! Encodes a column of categories with its input's dictionary.
//!
//! pandas takes the categories and their order from a column's dictionary page. The `parquet` crate
//! would list only the values that it meets, in the order in which it meets them.

use std::collections::HashMap;

use bytes::Bytes;
use parquet::basic::{Compression, Encoding, ZstdLevel};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::schema::types::ColumnDescPtr;

use super::pages::{CheckedPages, push_varint};
use crate::output::sink::ZSTD_LEVEL;
use crate::packed::Unpacked;

/// Adds a column's pages to `out`. Also says whether it has a value that is not among `known`.
pub fn encode(
    out: &mut Vec<u8>,
    rows: &[u8],
    (leaf, column): (&ColumnDescPtr, Unpacked),
    known: &[Vec<u8>],
) -> Result<(ColumnCloseResult, bool)> {
    let mut dictionary = Vec::from_iter(known.iter().map(Vec::as_slice));
    let mut places: HashMap<_, _> = dictionary.iter().copied().zip(0_u32..).collect();
    let place_of = |value| {
        *places.entry(value).or_insert_with(|| {
            dictionary.push(value);
            dictionary.len() as u32 - 1
        })
    };
    let indexes = Vec::from_iter(column.values.iter().map(|it| &rows[it.clone()]).map(place_of));

    let mut data = Vec::new();
    push_levels(&mut data, &column.repetitions, leaf.max_rep_level());
    push_levels(&mut data, &column.definitions, leaf.max_def_level());
    let bits = (dictionary.len().max(1).ilog2() + 1) as u8;
    data.push(bits);
    push_runs(&mut data, &indexes, bits);
    let mut words = Vec::new();
    for word in &dictionary {
        words.extend((word.len() as u32).to_le_bytes());
        words.extend_from_slice(word);
    }

    let compressed = |plain: &[u8]| zstd::bulk::compress(plain, ZSTD_LEVEL).map(Bytes::from);
    let mut pages = CheckedPages(out);
    let page = Page::DictionaryPage {
        buf: compressed(&words)?,
        num_values: dictionary.len() as u32,
        encoding: Encoding::PLAIN,
        is_sorted: false,
    };
    let first = pages.write_page(CompressedPage::new(page, words.len()))?;
    let page = Page::DataPage {
        buf: compressed(&data)?,
        num_values: column.definitions.len() as u32,
        encoding: Encoding::RLE_DICTIONARY,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    };
    let second = pages.write_page(CompressedPage::new(page, data.len()))?;
    let metadata = ColumnChunkMetaData::builder(leaf.clone())
        .set_compression(Compression::ZSTD(ZstdLevel::try_new(ZSTD_LEVEL)?))
        .set_encodings(vec![Encoding::PLAIN, Encoding::RLE, Encoding::RLE_DICTIONARY])
        .set_num_values(column.definitions.len() as i64)
        .set_total_compressed_size(out.len() as i64)
        .set_total_uncompressed_size((first.uncompressed_size + second.uncompressed_size) as i64)
        .set_dictionary_page_offset(Some(first.offset as i64))
        .set_data_page_offset(second.offset as i64)
        .build()?;
    let description = ColumnCloseResult {
        bytes_written: out.len() as u64,
        rows_written: column.repetitions.iter().filter(|&&level| level == 0).count() as u64,
        metadata,
        bloom_filter: None,
        column_index: None,
        offset_index: None,
    };
    Ok((description, dictionary.len() > known.len()))
}

/// Levels come after their length in bytes. Where all must be 0, there are none.
fn push_levels(out: &mut Vec<u8>, levels: &[i16], highest: i16) {
    if highest > 0 {
        let mut runs = Vec::new();
        let levels = Vec::from_iter(levels.iter().map(|&level| level as u32));
        push_runs(&mut runs, &levels, highest.ilog2() as u8 + 1);
        out.extend((runs.len() as u32).to_le_bytes());
        out.extend(runs);
    }
}

/// Parquet's hybrid encoding, with repeated runs alone, since zstd comes after it.
fn push_runs(out: &mut Vec<u8>, values: &[u32], bits: u8) {
    for run in values.chunk_by(u32::eq) {
        push_varint(out, (run.len() as u64) << 1);
        out.extend_from_slice(&run[0].to_le_bytes()[..bits.div_ceil(8).into()]);
    }
}
