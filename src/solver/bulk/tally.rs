//! Counts a grid's solutions from its six chutes.
//!
//! A solution is a plan for each chute such that all nine crossings agree. Once the three stacks
//! have their plans the bands are independent, and the counts of their agreeing plans multiply.

use super::chute::{BoxMarks, Chute};
use super::crossing::{Block, Crossing, blocks_for, insert, merge};

/// For each band, the plans that agree with the stacks chosen so far.
type Live = [Vec<Block>; 3];

/// One stack's turn in the search.
struct Turn<'a> {
    stack: &'a Chute,
    /// The stack's place in each band.
    place: usize,
    /// By band.
    crossings: Vec<Crossing>,
}

impl Turn<'_> {
    /// Sets `options` to the stack's plans that agree with some live plan of every band.
    #[inline(always)]
    fn options(&self, bands: &[Chute; 3], live: &Live, [options, scratch]: &mut [Vec<Block>; 2]) {
        options.fill([u64::MAX; 4]);
        for band in 0..3 {
            scratch.fill(Block::default());
            for plan in members(&live[band]) {
                let split = bands[band].plans[plan][self.place];
                merge(scratch, self.crossings[band].stack_plans.of(split.into()), |a, b| a | b);
            }
            merge(options, scratch, |a, b| a & b);
        }
    }

    #[inline(always)]
    fn agreeing(&self, plan: usize, band: usize) -> &[Block] {
        self.crossings[band].band_plans.of(self.stack.plans[plan][band].into())
    }

    #[inline(always)]
    fn choose(&self, plan: usize, before: &Live, after: &mut Live) {
        for band in 0..3 {
            after[band].copy_from_slice(&before[band]);
            merge(&mut after[band], self.agreeing(plan, band), |a, b| a & b);
        }
    }

    /// The solutions in which this last stack has `plan`.
    #[inline(always)]
    fn finish(&self, plan: usize, live: &Live) -> u64 {
        let mut product = 1;
        for (band, live) in live.iter().enumerate() {
            let mut count = 0;
            for (a, b) in live.iter().zip(self.agreeing(plan, band)) {
                for word in 0..4 {
                    count += u64::from((a[word] & b[word]).count_ones());
                }
            }
            product *= count;
        }
        product
    }
}

/// A measure of the work of [`count`] with these chutes as its stacks.
pub fn effort(stacks: &[Chute; 3]) -> usize {
    let mut plans = stacks.each_ref().map(|stack| stack.plans.len());
    plans.sort_unstable();
    plans[0] * plans[1]
}

/// The number of solutions, or any number from `limit` up. `marks` goes by stack and then band.
#[inline(always)]
pub fn count(
    bands: &[Chute; 3],
    stacks: &[Chute; 3],
    marks: &[[BoxMarks; 3]; 3],
    limit: u64,
) -> u64 {
    // The last stack is searched a word at a time, so it should have the most plans.
    let mut order = [0, 1, 2];
    order.sort_by_key(|&place| stacks[place].plans.len());
    let mut turns = order.map(|place| Turn { stack: &stacks[place], place, crossings: Vec::new() });
    for Turn { stack, place, crossings } in &mut turns {
        for (index, band) in bands.iter().enumerate() {
            crossings.push(Crossing::new((band, *place), (stack, index), &marks[*place][index]));
        }
    }
    let all: Live = bands.each_ref().map(every_plan);
    let (mut after_first, mut after_second) = (all.clone(), all.clone());
    let [mut firsts, mut seconds, mut thirds] =
        order.map(|place| [0; 2].map(|_| every_plan(&stacks[place])));
    let mut total = 0;
    turns[0].options(bands, &all, &mut firsts);
    for first in members(&firsts[0]) {
        turns[0].choose(first, &all, &mut after_first);
        turns[1].options(bands, &after_first, &mut seconds);
        for second in members(&seconds[0]) {
            turns[1].choose(second, &after_first, &mut after_second);
            turns[2].options(bands, &after_second, &mut thirds);
            for third in members(&thirds[0]) {
                total += turns[2].finish(third, &after_second);
            }
            if total >= limit {
                return total;
            }
        }
    }
    total
}

fn every_plan(chute: &Chute) -> Vec<Block> {
    let mut set = vec![Block::default(); blocks_for(chute.plans.len())];
    (0..chute.plans.len()).for_each(|plan| insert(&mut set, plan));
    set
}

/// The plans in a set of at most 64 words. Empty words are skipped without a test on each.
#[inline(always)]
fn members(set: &[Block]) -> impl Iterator<Item = usize> {
    let words = set.as_flattened();
    let mut occupied = 0_u64;
    for (index, &word) in words.iter().enumerate() {
        occupied |= u64::from(word != 0) << index;
    }
    let (mut index, mut word) = (0, 0_u64);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            if word == 0 {
                index = occupied.trailing_zeros() as usize;
                word = *words.get(index)?;
                occupied &= occupied - 1;
            }
            let plan = index * 64 + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(plan)
        },
    )
}
