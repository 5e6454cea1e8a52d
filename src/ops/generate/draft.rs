//! Puzzles in the making. Each starts from a random full grid, loses clues in a random order, and
//! is then spoilt if its kind calls for that.

use super::fill::random_full;
use super::recipe::{Kind, Recipe};
use super::thinning::Thinning;
use crate::puzzle::random::Random;
use crate::puzzle::{CELLS, Digits, Puzzle};
use crate::solver::{
    ALL_DIGITS, Backend, Candidates, Found, Goal, Next, Query, Tasks, complete, only,
};

/// What to do when a grid does not lead to the recipe.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnMiss {
    StartOver,
    GiveUp,
}

/// Makes a puzzle for each recipe, together so that their checks fill the lanes.
pub fn make_each(
    backend: Backend,
    recipes: impl Iterator<Item = (Recipe, Random)>,
    on_miss: OnMiss,
) -> Vec<Option<Puzzle>> {
    let drafts =
        recipes.map(|(recipe, random)| Draft::new(backend, recipe, random, on_miss)).collect();
    complete(backend, Goal::ANY, Drafts(drafts)).0.iter().map(|draft| draft.finished).collect()
}

struct Drafts(Vec<Draft>);

impl Tasks for Drafts {
    fn count(&self) -> usize {
        self.0.len()
    }

    #[inline]
    fn query(&self, task: usize) -> Option<Query<'_>> {
        self.0[task].thinning.query()
    }

    #[inline]
    fn learn(&mut self, task: usize, found: &Found) -> Next {
        let draft = &mut self.0[task];
        draft.thinning.learn(found);
        draft.advance()
    }
}

struct Draft {
    backend: Backend,
    recipe: Recipe,
    on_miss: OnMiss,
    random: Random,
    thinning: Thinning,
    finished: Option<Puzzle>,
}

impl Draft {
    fn new(backend: Backend, recipe: Recipe, mut random: Random, on_miss: OnMiss) -> Self {
        let thinning = start(backend, recipe, &mut random);
        let mut draft = Self { backend, recipe, on_miss, random, thinning, finished: None };
        draft.advance();
        draft
    }

    /// Goes on until the engine is needed or the draft is over.
    #[inline]
    fn advance(&mut self) -> Next {
        while self.thinning.query().is_none() {
            self.finished = self.finish();
            if self.finished.is_some() || self.on_miss == OnMiss::GiveUp {
                return Next::Done;
            }
            self.thinning = start(self.backend, self.recipe, &mut self.random);
        }
        Next::AskAgain
    }

    /// Turns what thinning left into the kind that was asked for.
    #[inline(never)]
    fn finish(&mut self) -> Option<Puzzle> {
        if !self.thinning.is_on_target() {
            return None;
        }
        match (self.recipe.kind, self.recipe.clues) {
            (Kind::Unique, _) => {}
            // The puzzle is minimal here, so any clue will do.
            (Kind::Multiple, None) => self.thinning.remove_first_clue(),
            (Kind::Multiple, Some(clues)) => {
                for cell in swappable_rectangle(self.thinning.solution())? {
                    self.thinning.remove_with_partner(cell);
                }
                self.thinning.thin_to(clues);
            }
            (Kind::Unsolvable, _) => return self.with_wrong_clue(|free, right| free & !right),
            (Kind::Clash, _) => return self.with_wrong_clue(|free, _| ALL_DIGITS & !free),
        }
        self.thinning.is_on_target().then(|| *self.thinning.puzzle())
    }

    /// Adds a last clue, among the digits that `wanted` picks from a blank cell's candidates and
    /// its digit in the solution. Under a symmetry the cell has a partner, which gets its right digit.
    fn with_wrong_clue(
        &mut self,
        wanted: impl Fn(Candidates, Candidates) -> Candidates,
    ) -> Option<Puzzle> {
        let (board, solution) = (self.thinning.board(), self.thinning.solution());
        let mut choices = Vec::with_capacity(CELLS * 9);
        for cell in (0..CELLS).filter(|&cell| board.puzzle.0[cell] == 0) {
            let partner = self.thinning.partner(cell);
            let digits = match self.recipe.symmetry {
                None => wanted(board.candidates(cell), only(solution[cell])),
                Some(_) if partner == cell => continue,
                Some(_) => {
                    wanted(board.candidates(cell), only(solution[cell])) & !only(solution[partner])
                }
            };
            choices.extend((1..=9).filter(|&d| digits & only(d) != 0).map(|d| (cell, d)));
        }
        let (cell, digit) = self.random.choose(&choices)?;
        let (mut puzzle, partner) = (board.puzzle, self.thinning.partner(cell));
        puzzle.0[partner] = solution[partner];
        puzzle.0[cell] = digit;
        Some(puzzle)
    }
}

/// Draws a grid and an order, and removes the clues that can go before the engine is needed.
fn start(backend: Backend, recipe: Recipe, random: &mut Random) -> Thinning {
    let grid = random_full(random);
    let mut thinning = Thinning::new(&Puzzle(grid), grid, random.permutation(), recipe.symmetry);
    if recipe.stays_easy {
        thinning.thin_easily_to(backend, recipe.clues);
    }
    let added_last = if recipe.symmetry.is_some() { 2 } else { 1 };
    match (recipe.kind, recipe.clues) {
        (_, None) => thinning.thin_uniquely_to(None),
        (Kind::Unique, clues) => thinning.thin_uniquely_to(clues),
        (Kind::Multiple, Some(_)) => {}
        (Kind::Unsolvable, Some(clues)) => thinning.thin_uniquely_to(Some(clues - added_last)),
        (Kind::Clash, Some(clues)) => thinning.thin_to(clues - added_last),
    }
    thinning
}

/// In a full grid, four cells in two rows of a band whose two digits could swap.
fn swappable_rectangle(digits: &Digits) -> Option<[usize; 4]> {
    let row_pairs = (0..9).map(|row| (row * 9, (row / 3 * 3 + (row + 1) % 3) * 9));
    let mut rectangles = row_pairs.flat_map(|(top, bottom)| {
        (0..9).flat_map(move |left| {
            (0..left).map(move |right| [top + left, top + right, bottom + left, bottom + right])
        })
    });
    rectangles.find(|&[a, b, c, d]| digits[a] == digits[d] && digits[b] == digits[c])
}
