//! A suite of the cases that break solvers. They take turns, and all are made from the seed.

mod spoil;

use std::ops::Range;

use super::canon::canon;
use super::climb::{Aim, Climber};
use super::difficulty::Difficulty;
use super::generate::{Clues, Design, FEWEST_CLUES, Kind, disguise};
use super::parallel::aligned;
use super::rate::Measure;
use crate::puzzle::random::Random;
use crate::puzzle::{CELLS, Puzzle};
use crate::solver::{Backend, Found, Goal, solve_each};
use spoil::{Flaw, Unit};

/// A puzzle of a [`suite`](crate::suite), and what it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TestCase {
    /// It may have any number of solutions.
    pub puzzle: Puzzle,
    /// A few words, such as `one blank in the last cell`.
    pub tests: &'static str,
}

type Maker = fn(&Turn) -> Puzzle;

/// The words and the maker of each case. The words need no quotes in CSV.
const CASES: [(&str, Maker); 25] = [
    ("an ordinary puzzle", |turn| turn.drawn(Kind::Unique, None)),
    ("the empty grid", |_| Puzzle::BLANK),
    ("a full grid", |turn| turn.full()),
    ("one blank in the first cell", |turn| spoil::without(turn.full(), 0)),
    ("one blank in the last cell", |turn| spoil::without(turn.full(), CELLS - 1)),
    ("a full grid that breaks only rows", |turn| turn.broken(Unit::Row, 0)),
    ("a full grid that breaks only columns", |turn| turn.broken(Unit::Column, 0)),
    ("a full grid that breaks only boxes", |turn| turn.broken(Unit::Box, 0)),
    ("a nearly full grid that breaks only rows", |turn| turn.broken(Unit::Row, 8)),
    ("a nearly full grid that breaks only columns", |turn| turn.broken(Unit::Column, 8)),
    ("a nearly full grid that breaks only boxes", |turn| turn.broken(Unit::Box, 8)),
    ("two clues that clash among few", |turn| turn.drawn(Kind::Clash, Some(8))),
    ("exactly two solutions with four blanks", |turn| turn.drawn(Kind::Multiple, Some(77))),
    ("exactly two solutions with few clues", |turn| turn.with_two_solutions()),
    ("one clue short of the fewest", |turn| turn.with_too_few_clues()),
    ("a cell with no digit among many clues", |turn| turn.flawed(Flaw::EmptyCell)),
    ("a cell with no digit among few clues", |turn| turn.disguised(spoil::EMPTY_CELL)),
    ("a digit with no place among many clues", |turn| turn.flawed(Flaw::HomelessDigit)),
    ("a digit with no place among few clues", |turn| turn.disguised(spoil::HOMELESS_DIGIT)),
    ("a deep contradiction among many clues", |turn| turn.deeply_flawed()),
    ("a deep contradiction among few clues", |turn| turn.disguised(spoil::CROWDED_BOX)),
    ("the fewest clues that a puzzle can have", |turn| turn.disguised(turn.sparsest)),
    ("trials within trials", |turn| turn.disguised(turn.deep)),
    // The search is measured on the canonical form, and new labels do not change it.
    ("a long run of guesses", |turn| turn.counting_down(canon(&turn.branching))),
    // The canonical form has its emptiest rows first.
    ("the solution that row order reaches last", |turn| turn.counting_down(canon(&turn.sparsest))),
];

/// The cases among this many consecutive numbers share their climbs.
pub const BLOCK: u64 = 500;

/// The search of the puzzle that needs many guesses. Random ones seldom have a tenth of it.
const LONG_SEARCH: u64 = 1000;

/// The cases with these numbers.
pub fn suite(backend: Backend, seed: u64, numbers: Range<u64>) -> Vec<TestCase> {
    let mut cases = Vec::new();
    for block in aligned(numbers, BLOCK) {
        let round_of = |number: u64| (number % BLOCK) as usize / CASES.len();
        let climb = |clues, difficulty, wanted| {
            let climber = Climber { backend, starts: None, watch: &|_, _| true };
            let finds = climber.climb(
                &Aim { clues, symmetry: None, difficulty },
                seed,
                block.start / BLOCK,
                wanted,
            );
            finds.expect("a trial is the same for every seed, and these aims pass theirs")
        };
        let rounds = round_of(block.end - 1) + 1;
        let sparsest = climb(Some(FEWEST_CLUES), Difficulty::default(), 1)[0];
        let deep = climb(None, Difficulty::at_least(Measure::Depth, 2), rounds);
        let branching = climb(None, Difficulty::at_least(Measure::Search, LONG_SEARCH), rounds);
        cases.extend(block.map(|number| {
            let (tests, make) = CASES[(number % CASES.len() as u64) as usize];
            let (deep, branching) = (deep[round_of(number)], branching[round_of(number)]);
            let turn = Turn { backend, seed, number, sparsest, deep, branching };
            TestCase { puzzle: make(&turn), tests }
        }));
    }
    cases
}

/// What one case is made from.
struct Turn {
    backend: Backend,
    seed: u64,
    number: u64,
    /// Puzzles with 17 clues, depth 2 and a long search.
    sparsest: Puzzle,
    deep: Puzzle,
    branching: Puzzle,
}

impl Turn {
    /// It is independent of what [`Self::drawn`] and [`Self::disguised`] draw first.
    fn random(&self) -> Random {
        Random::for_draw(self.seed, self.number, 1)
    }

    fn drawn(&self, kind: Kind, clues: Option<usize>) -> Puzzle {
        self.drawn_until(kind, clues, |_| true)
    }

    fn drawn_until(
        &self,
        kind: Kind,
        clues: Option<usize>,
        is_wanted: impl Fn(&Puzzle) -> bool,
    ) -> Puzzle {
        let design = Design { kinds: vec![kind], clues: clues.map(Clues::exactly), symmetry: None };
        let mut random = self.random();
        loop {
            let puzzles = design.make(self.backend, random.seed(), 0..1, None);
            if let Some(puzzle) = puzzles.expect("the counts are in reach").pop().filter(&is_wanted)
            {
                return puzzle;
            }
        }
    }

    fn disguised(&self, puzzle: Puzzle) -> Puzzle {
        disguise(&puzzle, self.seed, self.number)
    }

    fn full(&self) -> Puzzle {
        self.drawn(Kind::Unique, Some(CELLS))
    }

    fn broken(&self, unit: Unit, blanks: usize) -> Puzzle {
        spoil::broken(self.full(), unit, blanks, &mut Random::new(self.seed, self.number))
    }

    fn with_two_solutions(&self) -> Puzzle {
        self.drawn_until(Kind::Multiple, None, |puzzle| self.solved(puzzle, 3).solutions == 2)
    }

    fn with_too_few_clues(&self) -> Puzzle {
        let puzzle = self.disguised(self.sparsest);
        spoil::without(puzzle, puzzle.0.iter().take_while(|&&digit| digit == 0).count())
    }

    fn flawed(&self, flaw: Flaw) -> Puzzle {
        self.drawn_until(Kind::Unsolvable, Some(32), |puzzle| spoil::flaws(puzzle) == [flaw])
    }

    fn deeply_flawed(&self) -> Puzzle {
        let puzzle = self.disguised(self.deep);
        spoil::with_hidden_error(puzzle, &self.solved(&puzzle, 1).first, &mut self.random())
    }

    /// Relabels the digits so that the solution starts with 987654321.
    fn counting_down(&self, puzzle: Puzzle) -> Puzzle {
        let mut labels = [0; 10];
        for (&digit, label) in self.solved(&puzzle, 1).first.iter().zip((1..=9).rev()) {
            labels[usize::from(digit)] = label;
        }
        Puzzle(puzzle.0.map(|digit| labels[usize::from(digit)]))
    }

    fn solved(&self, puzzle: &Puzzle, limit: u64) -> Found {
        let mut answer = Found::NOTHING;
        solve_each(self.backend, Goal::Count(limit), &[*puzzle], |_, found| answer = *found);
        answer
    }
}
