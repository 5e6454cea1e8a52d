//! Draws puzzles until a filter accepts one for each number.
//!
//! A *draw* is one grid with randomness of its own, so any number of them can be made at once. A
//! puzzle is the first of its draws that meets its recipe and passes the filter.
//!
//! No limit on a puzzle's own draws could both end promptly and never fail in a long series. So a
//! puzzle that is slow to come only sets off a *trial* of its recipe, which is the same for every
//! seed. If that finds a puzzle, the recipe is in reach and the drawing goes on with no limit.

use std::collections::VecDeque;
use std::ops::Range;

use super::draft::{OnMiss, make_each};
use super::reach::OutOfReach;
use super::recipe::Recipe;
use crate::puzzle::Puzzle;
use crate::puzzle::random::Random;
use crate::solver::Backend;

/// Says for each puzzle whether to keep it. A verdict must depend on that puzzle alone.
pub type Keep<'a> = &'a dyn Fn(&[Puzzle]) -> Vec<bool>;

/// Draws that are made and judged together.
const ROUND: u64 = 256;

/// The last few puzzles share this many draws, which still fill the lanes.
const LEAST_ROUND: u64 = 32;

/// The failed draws of one puzzle that set off a trial.
const PATIENCE: u64 = 4096;

/// A trial fails once the filter has refused this many puzzles, and is cut short at this many draws.
const TRIAL_PUZZLES: u64 = 200 * ROUND;
const TRIAL_DRAWS: u64 = 1200 * ROUND;

/// A trial takes the draws of this seed and number, which no series reaches.
const TRIAL_SEED: u64 = 0;
const TRIAL_NUMBER: u64 = u64::MAX;

/// Some draws for one puzzle.
struct Draws {
    number: u64,
    recipe: Recipe,
    range: Range<u64>,
}

pub struct Sieve<'a> {
    backend: Backend,
    seed: u64,
    keep: Keep<'a>,
    /// The recipes that have passed a trial.
    in_reach: Vec<Recipe>,
}

impl<'a> Sieve<'a> {
    pub fn new(backend: Backend, seed: u64, keep: Keep<'a>) -> Self {
        Self { backend, seed, keep, in_reach: Vec::new() }
    }

    /// A puzzle for each of `wanted`, whose numbers rise. The first in line get ever more of each
    /// round, so a hopeless filter costs one puzzle's patience and not that of all.
    pub fn make(
        &mut self,
        wanted: impl Iterator<Item = (u64, Recipe)>,
    ) -> Result<Vec<Puzzle>, OutOfReach> {
        let mut waiting: VecDeque<_> =
            wanted.map(|(number, recipe)| Draws { number, recipe, range: 0..0 }).collect();
        let mut made = Vec::new();
        while !waiting.is_empty() {
            let round = next_round(&mut waiting);
            let (firsts, _) = self.first_kept(self.seed, &round);
            let mut unlucky = Vec::new();
            for (draws, first) in round.into_iter().zip(firsts) {
                match first {
                    Some(puzzle) => made.push((draws.number, puzzle)),
                    None => unlucky.push(draws),
                }
            }
            for draws in unlucky.iter().filter(|draws| draws.range.end == PATIENCE) {
                self.put_on_trial(draws.recipe)?;
            }
            for draws in unlucky.into_iter().rev() {
                waiting.push_front(draws);
            }
        }
        made.sort_unstable_by_key(|&(number, _)| number);
        Ok(made.into_iter().map(|(_, puzzle)| puzzle).collect())
    }

    fn put_on_trial(&mut self, recipe: Recipe) -> Result<(), OutOfReach> {
        if !self.in_reach.contains(&recipe) {
            self.try_out(recipe)?;
            self.in_reach.push(recipe);
        }
        Ok(())
    }

    fn try_out(&self, recipe: Recipe) -> Result<(), OutOfReach> {
        let (mut drawn, mut judged) = (0, 0);
        while judged < TRIAL_PUZZLES {
            // So few draws get down to this count of clues that their failure says nothing about
            // the filter. Minimal puzzles are the nearest that come in numbers.
            if drawn >= TRIAL_DRAWS && recipe.clues.is_some() {
                return self.try_out(Recipe { clues: None, ..recipe });
            }
            let draws = Draws { number: TRIAL_NUMBER, recipe, range: drawn..drawn + ROUND };
            let (firsts, puzzles) = self.first_kept(TRIAL_SEED, &[draws]);
            if firsts[0].is_some() {
                return Ok(());
            }
            drawn += ROUND;
            judged += puzzles as u64;
        }
        Err(OutOfReach::Filter { recipe, judged })
    }

    /// The first kept puzzle among each of these, and how many puzzles were judged.
    fn first_kept(&self, seed: u64, round: &[Draws]) -> (Vec<Option<Puzzle>>, usize) {
        let each_draw = || {
            let owners = round.iter().enumerate();
            owners.flat_map(|(owner, draws)| draws.range.clone().map(move |draw| (owner, draw)))
        };
        let recipes = each_draw().map(|(owner, draw)| {
            (round[owner].recipe, Random::for_draw(seed, round[owner].number, draw))
        });
        let drawn = make_each(self.backend, recipes, OnMiss::GiveUp);
        let (owners, puzzles): (Vec<_>, Vec<_>) = each_draw()
            .zip(drawn)
            .filter_map(|((owner, _), puzzle)| Some((owner, puzzle?)))
            .unzip();
        let verdicts = (self.keep)(&puzzles);
        assert_eq!(verdicts.len(), puzzles.len(), "a filter judges every puzzle");
        let mut firsts = vec![None; round.len()];
        for index in (0..puzzles.len()).filter(|&index| verdicts[index]) {
            firsts[owners[index]].get_or_insert(puzzles[index]);
        }
        (firsts, puzzles.len())
    }
}

/// Takes puzzles from the front, and moves each on to its next draws, until there is a round of them.
fn next_round(waiting: &mut VecDeque<Draws>) -> Vec<Draws> {
    let share = LEAST_ROUND.div_ceil(waiting.len() as u64);
    let (mut round, mut total) = (Vec::new(), 0);
    while total < ROUND
        && let Some(draws) = waiting.pop_front()
    {
        // Draws past the first that is kept are wasted, so their number grows only slowly.
        let start = draws.range.end;
        let end = start + (start / 8).clamp(share, ROUND);
        let end = if start < PATIENCE { end.min(PATIENCE) } else { end };
        total += end - start;
        round.push(Draws { range: start..end, ..draws });
    }
    round
}
