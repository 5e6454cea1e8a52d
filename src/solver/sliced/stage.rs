//! Moves grids between bytes and planes.
//!
//! Each lane owns 96 nibbles: its 81 digits, three for its guesses and one for its solutions. They keep
//! their values from one exchange to the next, so a first solution waits here until its search ends.

use super::plane::{Nibble, boxed, lanes_of};
use crate::puzzle::{CELLS, Digits};
use crate::solver::query::Found;
use crate::solver::simd::{Vector, bytes, bytes_mut, riffle};

/// A *piece* is 16 bytes of one lane: a run of 16 nibbles in their low halves, and the next above.
const PIECES: usize = 3;
const PIECE_BITS: usize = 128;

pub struct Stage<V>(Box<[[V; PIECE_BITS]; PIECES]>);

/// The piece of a nibble, and its first bit there.
const fn place_of(nibble: usize) -> (usize, usize) {
    (nibble / 32, nibble % 16 * 8 + nibble % 32 / 16 * 4)
}

impl<V: Vector> Stage<V> {
    #[inline(always)]
    pub fn new(none: V) -> Self {
        Self(boxed([none; PIECE_BITS]))
    }

    #[inline(always)]
    pub fn digit(&mut self, cell: usize) -> &mut Nibble<V> {
        let (piece, bit) = place_of(cell);
        &mut self.0[piece].as_chunks_mut().0[bit / 4]
    }

    /// One nibble of the count, from 0 for the lowest.
    #[inline(always)]
    pub fn guesses(&mut self, nibble: usize) -> &mut Nibble<V> {
        self.digit(CELLS + nibble)
    }

    #[inline(always)]
    pub fn solutions(&mut self) -> &mut Nibble<V> {
        self.digit(CELLS + 3)
    }

    /// Lanes may be read and written only after this, and planes only after [`Self::make_planes`].
    #[inline(always)]
    pub fn make_pieces(&mut self, cpu: V::Cpu) {
        for planes in self.0.iter_mut() {
            transpose_bits(cpu, planes);
            transpose_words(planes);
        }
    }

    #[inline(always)]
    pub fn make_planes(&mut self, cpu: V::Cpu) {
        for planes in self.0.iter_mut() {
            transpose_words(planes);
            transpose_bits(cpu, planes);
        }
    }

    /// A lane's place among the pieces of one kind.
    #[inline(always)]
    fn index_of(lane: usize) -> usize {
        lane % PIECE_BITS * (lanes_of::<V>() / PIECE_BITS) + lane / PIECE_BITS
    }

    /// Gives a lane these digits, and zero for its counts.
    #[inline(always)]
    pub fn write(&mut self, lane: usize, digits: &Digits) {
        let mut words = [0; 4 * PIECES];
        for (word, &eight) in words.iter_mut().zip(digits.as_chunks().0) {
            *word = u64::from_le_bytes(eight);
        }
        words[CELLS / 8] = digits[CELLS - 1].into();
        for (planes, &[a, b, c, d]) in self.0.iter_mut().zip(words.as_chunks().0) {
            let piece = &mut bytes_mut(planes).as_chunks_mut::<16>().0[Self::index_of(lane)];
            piece[..8].copy_from_slice(&(a | c << 4).to_le_bytes());
            piece[8..].copy_from_slice(&(b | d << 4).to_le_bytes());
        }
    }

    #[inline(always)]
    pub fn read(&self, lane: usize) -> Found {
        let word = |index: usize| {
            let piece = &bytes(&self.0[index / 4]).as_chunks::<16>().0[Self::index_of(lane)];
            let both = u64::from_le_bytes(piece.as_chunks().0[index % 2]);
            (both >> (index / 2 % 2 * 4) & 0x0f0f_0f0f_0f0f_0f0f).to_le_bytes()
        };
        let [last, low, middle, high, solutions, ..] = word(CELLS / 8);
        let mut first = [last; CELLS];
        for (index, eight) in first.as_chunks_mut().0.iter_mut().enumerate() {
            *eight = word(index);
        }
        let guesses = u64::from(low | middle << 4) | u64::from(high) << 8;
        Found { solutions: solutions.into(), guesses, first }
    }
}

/// Transposes the 8x8 words that every 16th vector holds in each octet.
#[inline(always)]
fn transpose_words<V: Vector>(planes: &mut [V; PIECE_BITS]) {
    for first in 0..16 {
        let mut run = [planes[first]; 8];
        for index in 1..8 {
            run[index] = planes[first + 16 * index];
        }
        for (index, plane) in riffle(riffle(riffle(run))).into_iter().enumerate() {
            planes[first + 16 * index] = plane;
        }
    }
}

/// Transposes the 16x16 bits that each run of 16 vectors holds at each word.
#[inline(always)]
fn transpose_bits<V: Vector>(cpu: V::Cpu, planes: &mut [V; PIECE_BITS]) {
    for run in planes.as_chunks_mut().0 {
        swap_bits::<V, 8>(run, V::splat(cpu, 0x00ff));
        swap_bits::<V, 4>(run, V::splat(cpu, 0x0f0f));
        swap_bits::<V, 2>(run, V::splat(cpu, 0x3333));
        swap_bits::<V, 1>(run, V::splat(cpu, 0x5555));
    }
}

/// Swaps the `low` bits of each vector with the others of the vector `GAP` before it.
#[inline(always)]
fn swap_bits<V: Vector, const GAP: i32>(run: &mut [V; 16], low: V) {
    let gap = GAP as usize;
    for pair in 0..8 {
        let first = pair / gap * 2 * gap + pair % gap;
        let (a, b) = (run[first], run[first + gap]);
        run[first] = low.picks(a, b.shift_left::<GAP>());
        run[first + gap] = low.picks(a.shift_right::<GAP>(), b);
    }
}
