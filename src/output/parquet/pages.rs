//! Writes pages with checksums, which the `parquet` crate checks but does not write.

use parquet::column::page::{CompressedPage, Page, PageWriteSpec, PageWriter};
use parquet::errors::{ParquetError, Result};

/// The types of Thrift's compact protocol, in which a page's header is written.
const INTEGER: u8 = 5;
const STRUCT: u8 = 12;
const END_OF_STRUCT: u8 = 0;

/// Adds the pages of one column to a buffer.
pub struct CheckedPages<'a>(pub &'a mut Vec<u8>);

impl PageWriter for CheckedPages<'_> {
    fn write_page(&mut self, page: CompressedPage) -> Result<PageWriteSpec> {
        let (offset, out) = (self.0.len(), &mut *self.0);
        let (count, encoding) = (page.num_values().try_into()?, page.encoding() as i32);
        let sizes = (page.uncompressed_size().try_into()?, page.compressed_size().try_into()?);
        let checksum = crc32fast::hash(page.data()) as i32;
        // Fields 1 to 4 of `PageHeader`. Field 5 describes a data page, and 7 a dictionary.
        push_integers(out, &[page.page_type() as i32, sizes.0, sizes.1, checksum]);
        match *page.compressed_page() {
            Page::DataPage { def_level_encoding, rep_level_encoding, .. } => {
                out.push(field_after(1, STRUCT));
                let levels = (def_level_encoding as i32, rep_level_encoding as i32);
                push_integers(out, &[count, encoding, levels.0, levels.1]);
            }
            Page::DictionaryPage { .. } => {
                out.push(field_after(3, STRUCT));
                push_integers(out, &[count, encoding]);
            }
            Page::DataPageV2 { .. } => return Err(ParquetError::NYI("version 2 pages".into())),
        }
        out.extend([END_OF_STRUCT; 2]);
        let header_size = out.len() - offset;
        out.extend_from_slice(page.data());
        Ok(PageWriteSpec {
            page_type: page.page_type(),
            uncompressed_size: header_size + page.uncompressed_size(),
            compressed_size: header_size + page.compressed_size(),
            num_values: page.num_values(),
            offset: offset as u64,
            bytes_written: (out.len() - offset) as u64,
        })
    }

    fn close(&mut self) -> Result<()> {
        Ok(())
    }
}

/// The start of a field whose number is `step` above the last one's.
fn field_after(step: u8, kind: u8) -> u8 {
    step << 4 | kind
}

fn push_integers(out: &mut Vec<u8>, fields: &[i32]) {
    for &value in fields {
        out.push(field_after(1, INTEGER));
        let zigzag = (value << 1) ^ (value >> 31);
        push_varint(out, u64::from(zigzag as u32));
    }
}

/// Seven bits to a byte, the lowest first.
pub fn push_varint(out: &mut Vec<u8>, mut value: u64) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}
