//! The open part of a puzzle as an exact-cover problem.

use super::set::Set;
use crate::logic::bulk::Layers;
use crate::logic::bulk::each_bit;
use crate::puzzle::{CELLS, Digits, units_of};

/// One for each cell, and for each digit in each unit.
const GROUPS: usize = 4 * CELLS;

/// Numbered candidates.
pub struct Cover {
    /// For each candidate, whether the solution has it.
    pub is_true: Vec<bool>,
    pub groups: Groups,
}

/// Sets of two or more candidates, exactly one of which is true.
pub struct Groups {
    /// The members of each group in turn, smallest groups first.
    members: Vec<u16>,
    /// For each size, where its groups end in `members`.
    ends: [usize; 10],
}

impl Cover {
    /// `candidates` must be those of the open cells, with no single among them.
    #[inline(always)]
    pub fn new(candidates: &Layers, solution: &Digits) -> Self {
        let (mut list, mut count) = ([(0_u8, 0_u8); 9 * CELLS], 0);
        let mut sizes = [0_u8; GROUPS];
        for digit in 0..9 {
            for cell in each_bit(candidates.of(digit).bits()) {
                list[count] = (cell as u8, digit as u8);
                count += 1;
                for group in groups_of(cell, digit) {
                    sizes[group] += 1;
                }
            }
        }
        let mut ends = [0; 10];
        for size in 2..10 {
            let groups: u16 = sizes.iter().map(|&other| u16::from(other == size as u8)).sum();
            ends[size] = ends[size - 1] + size * usize::from(groups);
        }
        let (mut next, mut free) = ([0_u16; GROUPS], ends.map(|end| end as u16));
        for (next, size) in next.iter_mut().zip(sizes) {
            free[usize::from(size)] -= u16::from(size);
            *next = free[usize::from(size)];
        }
        let (mut members, mut is_true) = (vec![0; 4 * count], vec![false; count]);
        for (candidate, &(cell, digit)) in list[..count].iter().enumerate() {
            is_true[candidate] = solution[usize::from(cell)] == digit + 1;
            for group in groups_of(cell.into(), digit.into()) {
                members[usize::from(next[group])] = candidate as u16;
                next[group] += 1;
            }
        }
        Self { is_true, groups: Groups { members, ends } }
    }
}

impl Groups {
    /// The members of each group that has `SIZE` of them.
    #[inline(always)]
    pub fn of_size<const SIZE: usize>(&self) -> &[[u16; SIZE]] {
        self.members[self.ends[SIZE - 1]..self.ends[SIZE]].as_chunks().0
    }

    /// What is left of the groups among the `alive` candidates, once singles are placed.
    pub fn among(&self, alive: &Set) -> Self {
        let mut by_size: [Vec<u16>; 10] = Default::default();
        for size in 2..10 {
            for group in self.members[self.ends[size - 1]..self.ends[size]].chunks_exact(size) {
                let (mut left, mut count) = ([0; 9], 0);
                for &member in group {
                    left[count] = member;
                    count += usize::from(alive.has(member.into()));
                }
                by_size[count].extend_from_slice(&left[..count]);
            }
        }
        let mut groups = Self { members: Vec::with_capacity(self.members.len()), ends: [0; 10] };
        for (end, members) in groups.ends.iter_mut().zip(&by_size).skip(2) {
            groups.members.extend_from_slice(members);
            *end = groups.members.len();
        }
        groups
    }
}

#[inline(always)]
fn groups_of(cell: usize, digit: usize) -> [usize; 4] {
    static UNITS: [[usize; 3]; CELLS] = {
        let (mut units, mut cell) = ([[0; 3]; CELLS], 0);
        while cell < CELLS {
            units[cell] = units_of(cell);
            cell += 1;
        }
        units
    };
    let ([row, column, square], first) = (UNITS[cell], CELLS + digit * 27);
    [cell, first + row, first + column, first + square]
}
