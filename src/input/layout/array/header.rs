//! What a NumPy file's header says, and the reading of its values.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use crate::input::cells::Value;
use crate::input::syntax::lines::RECORD_LIMIT;
use crate::puzzle::CELLS;

pub const SIGNATURE: &[u8] = b"\x93NUMPY";

/// The most that NumPy itself accepts.
const LONGEST: usize = 10_000;

const DAMAGED: &str = "its NumPy header is truncated or damaged";

#[derive(Clone, Copy)]
pub struct Header {
    /// The offset of the data.
    pub length: u64,
    pub rows: u64,
    /// Boards in a row: one, or a puzzle and its solution.
    pub boards: usize,
    /// Items in a board, and bytes in an item.
    pub items: usize,
    pub item_size: usize,
    /// A board's extent in each axis after the first, if the array is in Fortran order.
    pub fortran_shape: Option<[usize; 3]>,
    kind: TypeChar,
    is_big_endian: bool,
}

impl Header {
    pub fn read(input: &mut impl Read) -> Result<Self> {
        let mut bytes = vec![0; 12];
        input
            .read_exact(&mut bytes)
            .ok()
            .filter(|()| bytes.starts_with(SIGNATURE))
            .context(DAMAGED)?;
        let length = match bytes[6..] {
            [1, _, a, b, ..] => 10 + usize::from(u16::from_le_bytes([a, b])),
            _ => 12_usize.saturating_add(u32::from_le_bytes(bytes[8..].try_into()?) as usize),
        };
        ensure!((12..=LONGEST).contains(&length), DAMAGED);
        bytes.resize(length, 0);
        input.read_exact(&mut bytes[12..]).ok().context(DAMAGED)?;
        // The crate multiplies the numbers unchecked, and nested brackets make its parser crawl.
        let text = String::from_utf8_lossy(&bytes[10..]);
        let numbers =
            text.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse::<f64>().ok());
        ensure!(
            numbers.map(|it| it.max(1.0)).product::<f64>() < 1e18,
            "its NumPy header claims an impossible size"
        );
        ensure!(
            text.matches(['(', '[', '{']).count() <= 3,
            "it is an array of records; save the puzzles' field alone"
        );
        let header = NpyHeader::from_reader(&bytes[..]).ok().context(DAMAGED)?;

        let DType::Plain(dtype) = header.dtype() else { bail!(DAMAGED) };
        let (kind, item_size) = (dtype.type_char(), dtype.num_bytes().unwrap_or(0));
        let is_text = matches!(kind, TypeChar::ByteStr | TypeChar::UnicodeStr);
        match (kind, item_size) {
            (TypeChar::Object, _) => bail!(
                "it holds pickled objects, which are not safe to read; save it with .astype(str) or as numbers"
            ),
            (TypeChar::Int | TypeChar::Uint, 1 | 2 | 4 | 8) | (TypeChar::Float, 2 | 4 | 8) => {}
            _ => ensure!(
                is_text && item_size > 0,
                "its values are of type {dtype}, expected integers, floats or strings"
            ),
        }
        // Strings of a few characters are single cells.
        let has_whole_strings =
            is_text && item_size >= if kind == TypeChar::ByteStr { CELLS } else { 4 * CELLS };
        let (outer, board): (&[u64], &[usize]) = match header.shape() {
            outer if has_whole_strings => (outer, &[]),
            [outer @ .., 9, 9] => (outer, &[9, 9]),
            [outer @ .., 81] => (outer, &[81]),
            _ => (&[0; 3], &[]),
        };
        let (rows, boards) = match *outer {
            [] => (1, 1),
            [rows] => (rows, 1),
            [rows, boards @ (1 | 2)] => (rows, boards as usize),
            _ => bail!(
                "its shape is {:?}, expected (N, 81) or (N, 9, 9), perhaps with an axis of 2 after N",
                header.shape()
            ),
        };
        let shape = [boards, *board.first().unwrap_or(&1), *board.get(1).unwrap_or(&1)];
        let items = shape[1] * shape[2];
        ensure!(
            item_size <= RECORD_LIMIT / (boards * items),
            "its rows are too long: the limit is 1 MiB"
        );
        let fortran_shape = (header.order() == Order::Fortran).then_some(shape);
        let is_big_endian = dtype.endianness() == Endianness::Big;
        Ok(Self {
            length: length as u64,
            rows,
            boards,
            items,
            item_size,
            fortran_shape,
            kind,
            is_big_endian,
        })
    }

    pub fn row_size(&self) -> usize {
        self.boards * self.items * self.item_size
    }

    /// Hands over one of a row's boards, whose numbers start from `blank`.
    #[inline]
    pub fn with_board<T>(
        &self,
        row: &[u8],
        board: usize,
        blank: f64,
        read: impl FnOnce(Value<'_>) -> T,
    ) -> T {
        let size = self.items * self.item_size;
        let bytes = &row[board * size..][..size];
        match &self.numbers(bytes).map(|numbers| numbers.map(|number| number - blank)) {
            Some(numbers) => read(Value::Numbers(numbers)),
            None => read(Value::Text(&self.text(bytes))),
        }
    }

    /// The values of one board, unless they are text.
    #[inline]
    fn numbers(&self, board: &[u8]) -> Option<[f64; CELLS]> {
        fn each<const N: usize>(
            board: &[u8],
            is_big_endian: bool,
            value: impl Fn([u8; N]) -> f64,
        ) -> [f64; CELLS] {
            let items = &board.as_chunks::<N>().0[..CELLS];
            std::array::from_fn(|cell| {
                let mut bytes = items[cell];
                if is_big_endian {
                    bytes.reverse();
                }
                value(bytes)
            })
        }
        macro_rules! read {
            ($type:ty) => {
                each(board, self.is_big_endian, |bytes| <$type>::from_le_bytes(bytes) as f64)
            };
        }
        Some(match (self.kind, self.item_size) {
            (TypeChar::Uint, 1) => read!(u8),
            (TypeChar::Uint, 2) => read!(u16),
            (TypeChar::Uint, 4) => read!(u32),
            (TypeChar::Uint, _) => read!(u64),
            (TypeChar::Int, 1) => read!(i8),
            (TypeChar::Int, 2) => read!(i16),
            (TypeChar::Int, 4) => read!(i32),
            (TypeChar::Int, _) => read!(i64),
            (TypeChar::Float, 2) => {
                each(board, self.is_big_endian, |it| half::f16::from_le_bytes(it).into())
            }
            (TypeChar::Float, 4) => read!(f32),
            (TypeChar::Float, _) => each(board, self.is_big_endian, f64::from_le_bytes),
            _ => return None,
        })
    }

    /// The text of one board. Single cells get commas between them.
    fn text(&self, board: &[u8]) -> Vec<u8> {
        let decode = |item: &[u8]| -> Vec<u8> {
            let code = if self.is_big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
            let wide = || {
                item.as_chunks().0.iter().map(|&it| char::from_u32(code(it)).unwrap_or('\u{fffd}'))
            };
            let mut text = if self.kind == TypeChar::ByteStr {
                item.to_vec()
            } else {
                String::from_iter(wide()).into()
            };
            text.truncate(text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
            text
        };
        board.chunks(self.item_size).map(decode).collect::<Vec<_>>().join(&b',')
    }
}
