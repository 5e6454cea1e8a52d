//! Why puzzles cannot be made.

use std::ops::RangeInclusive;

use super::recipe::{FEWEST_CLUES, Kind, Recipe};
use crate::puzzle::CELLS;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OutOfReach {
    #[error("no kind of puzzle was given; name at least one")]
    NoKind,
    #[error("the range of clues {fewest}..{most} is empty; put the lower count first")]
    EmptyRange { fewest: usize, most: usize },
    #[error(
        "a clue count of {clues} is out of reach: {recipe} can be made with {} to {} clues{}",
        reach.start(),
        reach.end(),
        if recipe.kind == Kind::Unique && !(FEWEST_CLUES..=CELLS).contains(clues) {
            "; no puzzle with another count has exactly one solution"
        } else {
            "; for others, start from a file of such puzzles"
        }
    )]
    Clues { clues: usize, recipe: Recipe, reach: RangeInclusive<usize> },
    #[error(
        "that difficulty is out of reach: none of {judged} {recipe} had it; \
         widen its range, change the number of clues, or start from a file of such puzzles"
    )]
    Filter { recipe: Recipe, judged: u64 },
    #[error(
        "that aim is out of reach: a trial climb found no such puzzle; \
         widen its ranges, or climb from a file of puzzles that are near it"
    )]
    Climb,
    #[error(
        "there are too few distinct {recipe}: {draws} draws gave only ones that are already made \
         or ruled out; ask for fewer puzzles, or allow more clues"
    )]
    TooFew { recipe: Recipe, draws: u64 },
    #[error(
        "there are too few distinct puzzles within reach: a climb found hundreds that are already \
         made or ruled out; ask for fewer, widen the ranges, or climb from other puzzles"
    )]
    NoNewFind,
    #[error("the climb was stopped")]
    Stopped,
}
