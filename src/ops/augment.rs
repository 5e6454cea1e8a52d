//! Copies of puzzles under random symmetries.

use crate::puzzle::symmetry::Symmetry;
use crate::puzzle::{CELLS, Puzzle};
use crate::solver::{Backend, Kernel, Simd, Vector};

/// Each puzzle's index `times` times running, with the symmetry of each copy. That depends on the
/// puzzle's cells and not on its place, so any part of a set gives what the whole does.
pub fn copies(puzzles: &[Puzzle], times: u64, seed: u64) -> Copies<'_> {
    let index = if times == 0 { puzzles.len() } else { 0 };
    Copies { puzzles, times, seed, index, copy: 0 }
}

pub struct Copies<'a> {
    puzzles: &'a [Puzzle],
    times: u64,
    seed: u64,
    /// The puzzle that is next, and which of its copies.
    index: usize,
    copy: u64,
}

impl Copies<'_> {
    /// Passes over some copies without drawing their symmetries.
    pub fn pass_over(&mut self, count: usize) {
        let (ahead, times) = (u128::from(self.copy) + count as u128, u128::from(self.times.max(1)));
        self.index = self.index.saturating_add((ahead / times) as usize);
        self.copy = (ahead % times) as u64;
    }
}

impl Iterator for Copies<'_> {
    type Item = (usize, Symmetry);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let index = self.index;
        let symmetry = Symmetry::for_copy(self.seed, self.puzzles.get(index)?, self.copy);
        self.copy += 1;
        if self.copy == self.times {
            (self.index, self.copy) = (index + 1, 0);
        }
        Some((index, symmetry))
    }
}

/// [`Symmetry::apply`], by shuffling bytes where the engine can.
#[inline]
pub fn image(backend: Backend, symmetry: &Symmetry, grid: &Puzzle) -> Puzzle {
    backend.run_kernel(Image { symmetry, grid })
}

struct Image<'a> {
    symmetry: &'a Symmetry,
    grid: &'a Puzzle,
}

/// The cells, rounded up to whole vectors.
const PADDED: usize = 96;

/// Each cell's row, and its column.
const LINES: [[u8; PADDED]; 2] = {
    let (mut lines, mut cell) = ([[0; PADDED]; 2], 0);
    while cell < CELLS {
        (lines[0][cell], lines[1][cell]) = (cell as u8 / 9, cell as u8 % 9);
        cell += 1;
    }
    lines
};

impl Kernel for Image<'_> {
    type Output = Puzzle;

    #[inline]
    fn run<T: Simd>(self, simd: T) -> Puzzle {
        if !T::Vector::LOOKS_UP_FAST {
            return self.symmetry.apply(self.grid);
        }
        simd.enter(
            #[inline(always)]
            || self.shuffle(simd),
        )
    }
}

impl Image<'_> {
    #[inline(always)]
    fn shuffle<T: Simd>(&self, simd: T) -> Puzzle {
        let (Self { symmetry, grid }, width) = (self, size_of::<T::Vector>());
        let (mut image, last) = ([0; PADDED], [grid.0[CELLS - 1]; 16]);
        for (start, cells) in (0..PADDED).step_by(width).zip(image.chunks_mut(width)) {
            let sources = simd.load_bytes(&LINES[0][start..][..width]).pick_bytes(&symmetry.rows)
                + simd.load_bytes(&LINES[1][start..][..width]).pick_bytes(&symmetry.columns);
            let mut digits = simd.splat(0);
            for (index, run) in (0..).zip(grid.0.as_chunks().0.iter().chain([&last])) {
                // Only the sources that lie in this run end up below 128.
                let places = sources.xor(simd.splat(0x1010 * index)) + simd.splat(0x7070);
                digits = digits | places.pick_bytes(run);
            }
            cells.copy_from_slice(T::bytes(&digits.pick_bytes(&symmetry.labels)));
        }
        Puzzle(*image.first_chunk().expect("it is padded"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_engine_gives_the_plain_image() {
        let grids = include_str!("../../data/minimal.answers.txt").lines().take(3);
        let grids = grids.chain(include_str!("../../data/minimal.txt").lines().take(3));
        let grids: Vec<Puzzle> = grids.map(|line| line.parse().unwrap()).collect();
        for (at, symmetry) in copies(&grids, 200, 1) {
            for backend in Backend::available() {
                let expected = symmetry.apply(&grids[at]);
                assert_eq!(image(backend, &symmetry, &grids[at]), expected, "{}", backend.name());
            }
        }
    }
}
