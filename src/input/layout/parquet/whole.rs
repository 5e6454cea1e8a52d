//! What is needed to write a Parquet file's rows again, once they are [packed](crate::packed).

use std::collections::HashSet;

use anyhow::{Context, Result};
use parquet::column::page::Page;
use parquet::file::reader::FileReader;

use super::field::Field;
use super::file::Parquet;
use crate::input::cells::{self, Board, Cell, Fit};
use crate::packed;
use crate::puzzle::CELLS;

/// The texts in a column's dictionary pages, in order, unless they take more than `most` bytes.
pub fn dictionary(file: &Parquet, column: usize, most: usize) -> Result<Option<Vec<Vec<u8>>>> {
    let (mut texts, mut seen, mut size) = (Vec::new(), HashSet::new(), 0);
    for group in 0..file.num_row_groups() {
        let page = file.get_row_group(group)?.get_column_page_reader(column)?.get_next_page()?;
        let Some(Page::DictionaryPage { buf, .. }) = page else { continue };
        let mut rest = &buf[..];
        while let Some((length, after)) = rest.split_first_chunk() {
            let text;
            (text, rest) = after
                .split_at_checked(u32::from_le_bytes(*length) as usize)
                .context("a dictionary is cut short")?;
            if seen.insert(text.to_vec()) {
                texts.push(text.to_vec());
                size += text.len();
            }
            if size > most {
                return Ok(None);
            }
        }
    }
    Ok(Some(texts))
}

/// The boards in a packed row: those in a text, and those whose cells or rows are a field's slots.
pub fn boards(row: &[u8], fields: &[Field], reader: &cells::Reader) -> Vec<Board> {
    let mut slots = packed::rows(row).flat_map(|range| packed::slots(row, range)).peekable();
    let mut boards = Vec::new();
    for field in fields {
        let mut cells = Vec::new();
        while let Some((_, slot)) = slots.next_if(|(column, _)| field.columns.contains(column)) {
            match &row[slot.value.clone()] {
                text if text.len() >= CELLS => boards.extend(reader.boards(row, text)),
                _ => cells.extend(match reader.cells_of(row, slot.value)[..] {
                    [Cell { digit, .. }] => vec![Cell { digit, span: slot.content }],
                    ref nine => nine.to_vec(),
                }),
            }
        }
        let board = |cells: &[Cell]| Board { cells: cells.to_vec(), fit: Fit::Exact };
        if cells.len() % CELLS == 0 {
            boards.extend(cells.chunks(CELLS).map(board));
        }
    }
    boards
}
