//! Every column of a row, [packed](crate::packed) for a Parquet output.

use std::collections::{HashSet, VecDeque};

use anyhow::{Context, Result, ensure};
use parquet::column::page::{Page, PageReader};
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::DataType;
use parquet::file::reader::FileReader;
use parquet::schema::types::ColumnDescPtr;

use super::field::Field;
use super::file::Parquet;
use super::levels::Limited;
use crate::input::cells::{self, Board, Cell, Fit};
use crate::packed::{self, Levels, Packable, with_type_of};
use crate::puzzle::CELLS;

const ROWS_AT_ONCE: usize = 64;

/// Adds the slots of one column's next row.
pub type Packer = Box<dyn FnMut(&mut Vec<u8>) -> Result<()> + Send>;

/// Starts after `skipped` rows.
pub fn packer(pages: Box<dyn PageReader>, column: ColumnDescPtr, skipped: usize) -> Result<Packer> {
    ensure!(column.max_def_level() <= u8::MAX.into(), "a column is nested over 255 levels deep");
    with_type_of!(column, typed(pages, column, skipped))
}

fn typed<T: DataType<T: Packable>>(
    pages: Box<dyn PageReader>,
    column: ColumnDescPtr,
    skipped: usize,
) -> Result<Packer> {
    let highest = column.max_def_level();
    let pages = Box::new(Limited::new(pages, column.max_rep_level()));
    let mut reader = ColumnReaderImpl::<T>::new(column, pages);
    reader.skip_records(skipped)?;
    let (mut slots, mut values) = (VecDeque::new(), Vec::new().into_iter());
    Ok(Box::new(move |out| {
        if slots.is_empty() {
            let (mut defined, mut repeated, mut read) = (Vec::new(), Vec::new(), Vec::new());
            let (.., count) = reader.read_records(
                ROWS_AT_ONCE,
                Some(&mut defined),
                Some(&mut repeated),
                &mut read,
            )?;
            slots.extend((0..count).map(|at| Levels {
                repetition: repeated.get(at).map_or(0, |&level| level as u8),
                absence: defined.get(at).map_or(0, |level| (highest - level) as u8),
            }));
            values = read.into_iter();
        }
        let first = slots.pop_front().filter(|first| first.repetition == 0);
        let first = first.context("a column has fewer rows than its group")?;
        let rest = std::iter::from_fn(|| slots.pop_front_if(|next| next.repetition > 0));
        for levels in [first].into_iter().chain(rest) {
            let value = if levels.absence == 0 { values.next() } else { None };
            packed::push_slot(out, levels, |out| value.iter().for_each(|it| it.pack(out)));
        }
        Ok(())
    }))
}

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
