//! The size of a plain backtracking search.

use crate::logic::bulk::Layers;
use crate::logic::bulk::each_bit;
use crate::logic::bulk::{PencilGrid, Singles};
use crate::puzzle::Puzzle;
use crate::solver::Simd;

/// The branch points in the whole tree of a search that applies singles, and then tries each
/// candidate of the first cell with the fewest.
pub fn branch_points(simd: impl Simd, puzzle: &Puzzle) -> u64 {
    simd.enter(
        #[inline(always)]
        || {
            let mut untried = Vec::with_capacity(16);
            untried.push(PencilGrid::new(puzzle));
            let mut count = 0;
            while let Some(mut marks) = untried.pop() {
                if marks.apply_singles() != Singles::Stall {
                    continue;
                }
                count += 1;
                let cell = first_with_fewest(&marks.candidates);
                for digit in each_bit(marks.candidates.digits_at(cell)) {
                    let (mut branch, mut guess) = (marks, Layers::NONE);
                    guess.insert(cell, digit);
                    branch.place(&guess);
                    untried.push(branch);
                }
            }
            count
        },
    )
}

/// Among the cells with several candidates.
#[inline(always)]
pub fn first_with_fewest(candidates: &Layers) -> usize {
    let [_, several, over_two] = candidates.more_than();
    let mut fewest = several - over_two;
    if fewest.is_empty() {
        let more = candidates.more_than::<10>();
        let mut by_count = more[2..].windows(2).map(|pair| pair[0] - pair[1]);
        fewest = by_count.find(|cells| !cells.is_empty()).expect("singles stall on open cells");
    }
    fewest.bits().trailing_zeros() as usize
}
