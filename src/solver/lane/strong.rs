//! The strong sweep, which uses that a triad holds exactly three digits.
//!
//! Sparse grids can hide a contradiction that the ordinary rules only find by trying nearly every
//! filling of the rest. On proper puzzles this sweep costs more than it saves.

use super::grid::Grid;
use crate::solver::boxes::three;
use crate::solver::rules::{allowed, single, union};
use crate::solver::simd::Vector;

#[inline(always)]
pub fn sweep<V: Vector>(cpu: V::Cpu, grid: &mut Grid<V>) {
    for band in 0..3 {
        sweep_chute::<V, 9, 1>(cpu, &mut grid.0[band * 27..][..27]);
    }
    for stack in 0..3 {
        sweep_chute::<V, 1, 9>(cpu, &mut grid.0[stack * 3..][..75]);
    }
}

/// Sweeps a band or stack, whose lines are `ACROSS` cells apart and advance by `ALONG`.
/// Triads are indexed by box, then line.
#[inline(always)]
fn sweep_chute<V: Vector, const ACROSS: usize, const ALONG: usize>(cpu: V::Cpu, chute: &mut [V]) {
    let at = |b: usize, line: usize, place: usize| line * ACROSS + (b * 3 + place) * ALONG;
    let (three, four) = (V::splat(cpu, 3), V::splat(cpu, 4));

    // A triad must hold its singles, and all its candidates if there are only three.
    let mut triads = [[three; 3]; 3];
    let mut must = triads;
    for b in 0..3 {
        for line in 0..3 {
            let cells = three!(|place| chute[at(b, line, place)]);
            let triad = union(cells);
            triads[b][line] = triad;
            must[b][line] = union(three!(|place| single(cpu, cells[place])))
                | triad.only_where(four.exceeds(triad.count_ones()));
        }
    }
    let triads = three!(|b| three!(|line| {
        triads[b][line].without(rest_of_line(&must, b, line) | rest_of_box(&must, b, line))
    }));
    let triads = three!(|b| {
        let lines = allowed(triads[(b + 1) % 3], triads[(b + 2) % 3]);
        three!(|line| triads[b][line] & lines[line])
    });

    for b in 0..3 {
        for line in 0..3 {
            // Three digits with no other place in the line fill the triad, and four break it.
            let triad = triads[b][line];
            let required = triad.without(rest_of_line(&triads, b, line));
            let count = required.count_ones();
            let kept = V::select(three.exceeds(count), triad, required);
            let kept = kept.only_where(four.exceeds(count));
            for place in 0..3 {
                chute[at(b, line, place)] = chute[at(b, line, place)] & kept;
            }
        }
    }
}

#[inline(always)]
fn rest_of_line<V: Vector>(triads: &[[V; 3]; 3], b: usize, line: usize) -> V {
    triads[(b + 1) % 3][line] | triads[(b + 2) % 3][line]
}

#[inline(always)]
fn rest_of_box<V: Vector>(triads: &[[V; 3]; 3], b: usize, line: usize) -> V {
    triads[b][(line + 1) % 3] | triads[b][(line + 2) % 3]
}
