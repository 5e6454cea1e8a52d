//! Why puzzles cannot be made.

use std::ops::RangeInclusive;

use super::recipe::Recipe;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OutOfReach {
    #[error("no kind of puzzle was given; name at least one")]
    NoKind,
    #[error("the range of clues {fewest}..{most} is empty; put the lower count first")]
    EmptyRange { fewest: usize, most: usize },
    #[error(
        "a clue count of {clues} is out of reach: {recipe} can be made with {} to {} clues; \
         for others, start from a file of such puzzles",
        reach.start(),
        reach.end()
    )]
    Clues { clues: usize, recipe: Recipe, reach: RangeInclusive<usize> },
    #[error(
        "that difficulty is out of reach: none of {judged} {recipe} had it; \
         widen its range, change the number of clues, or start from a file of such puzzles"
    )]
    Filter { recipe: Recipe, judged: u64 },
}
