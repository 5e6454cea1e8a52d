//! Which plans of a band and of a stack agree on the box that they share.

use super::chute::{BoxMarks, Chute, EACH_FIELD, Packed, pack, unpack};
use crate::solver::query::ALL_DIGITS;

/// Sets of plans are slices of these, a bit for each plan. Whole blocks become vector code.
pub type Block = [u64; 4];

pub fn blocks_for(plans: usize) -> usize {
    plans.div_ceil(256)
}

pub fn insert(set: &mut [Block], plan: usize) {
    set.as_flattened_mut()[plan / 64] |= 1 << (plan % 64);
}

/// Combines each word of `set` with that of `other`.
#[inline(always)]
pub fn merge(set: &mut [Block], other: &[Block], combine: impl Fn(u64, u64) -> u64) {
    for (block, other) in set.iter_mut().zip(other) {
        let [a, b, c, d] = *block;
        *block = [
            combine(a, other[0]),
            combine(b, other[1]),
            combine(c, other[2]),
            combine(d, other[3]),
        ];
    }
}

/// A set of one chute's plans for each of some splits.
pub struct Sets {
    blocks: Vec<Block>,
    width: usize,
}

impl Sets {
    fn empty(splits: usize, chute: &Chute) -> Self {
        let width = blocks_for(chute.plans.len());
        Self { blocks: vec![Block::default(); splits * width], width }
    }

    /// The plans that use each split of one box.
    fn users(chute: &Chute, index: usize) -> Self {
        let mut sets = Self::empty(chute.splits[index].len(), chute);
        for (number, plan) in chute.plans.iter().enumerate() {
            insert(sets.of_mut(plan[index].into()), number);
        }
        sets
    }

    #[inline(always)]
    pub fn of(&self, split: usize) -> &[Block] {
        &self.blocks[split * self.width..][..self.width]
    }

    #[inline(always)]
    fn of_mut(&mut self, split: usize) -> &mut [Block] {
        &mut self.blocks[split * self.width..][..self.width]
    }
}

/// A split by rows and a split by columns fix a box, if each row shares a digit with each column.
pub struct Crossing {
    /// For each of the band's splits, the stack's plans that agree with it.
    pub stack_plans: Sets,
    /// For each of the stack's splits, the band's plans that agree with it.
    pub band_plans: Sets,
}

impl Crossing {
    /// Each chute comes with the box's place in it. `marks` goes by the stack's lines.
    #[inline(always)]
    pub fn new(
        (band, in_band): (&Chute, usize),
        (stack, in_stack): (&Chute, usize),
        marks: &BoxMarks,
    ) -> Self {
        let (by_rows, by_columns) = (&band.splits[in_band], &stack.splits[in_stack]);
        let (band_users, stack_users) = (Sets::users(band, in_band), Sets::users(stack, in_stack));
        let mut stack_plans = Sets::empty(by_rows.len(), stack);
        let mut band_plans = Sets::empty(by_columns.len(), band);
        let mut agreeing = vec![0; by_rows.len()];
        for (j, &columns) in by_columns.iter().enumerate() {
            let columns = unpack(columns);
            let cells = [0, 1, 2].map(|c| pack(marks[c]) & (Packed::from(columns[c]) * EACH_FIELD));
            let mut count = 0;
            for (i, &rows) in by_rows.iter().enumerate() {
                // A field that is not zero carries into its spare bit.
                let filled = |c: usize| (rows & cells[c]) + pack([ALL_DIGITS; 3]);
                let spare = EACH_FIELD << 9;
                agreeing[count] = i;
                count += usize::from(filled(0) & filled(1) & filled(2) & spare == spare);
            }
            for &i in &agreeing[..count] {
                merge(stack_plans.of_mut(i), stack_users.of(j), |a, b| a | b);
                merge(band_plans.of_mut(j), band_users.of(i), |a, b| a | b);
            }
        }
        Self { stack_plans, band_plans }
    }
}
