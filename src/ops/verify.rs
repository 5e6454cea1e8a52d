//! Judges what is claimed about each puzzle.

use crate::puzzle::check::{cell_name, clash, keeps_clues, obeys_rules};
use crate::puzzle::claim::{Claim, Status};
use crate::puzzle::{CELLS, Puzzle};
use crate::solver::{Backend, Found, Goal, solve_each};

/// Why an answer is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Reason {
    /// The puzzle is damaged, and the answer does not say so.
    Invalid,
    /// The grid differs from one of the puzzle's clues.
    ClueChanged,
    /// A row, column or box of the grid lacks a digit.
    RuleBroken,
    /// The grid is a solution, but not the only one.
    NotUnique,
    /// The answer is neither a full grid nor a true verdict.
    WrongVerdict,
    /// There is no answer, or an empty one.
    Missing,
    /// There is no puzzle.
    Extra,
}

impl Reason {
    /// As the command spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Invalid => "invalid",
            Self::ClueChanged => "clue-changed",
            Self::RuleBroken => "rule-broken",
            Self::NotUnique => "not-unique",
            Self::WrongVerdict => "wrong-verdict",
            Self::Missing => "missing",
            Self::Extra => "extra",
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rules {
    pub must_be_unique: bool,
    /// Whether a verdict must be its status word, and not plain words.
    pub is_strict: bool,
    /// Whether the claims are a data set's own, in which an unfinished grid is damage.
    pub is_own: bool,
    /// Whether to count the blanks that are filled rightly, which takes solving every puzzle.
    pub counts_cells: bool,
}

/// The marking of one answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Judgement {
    /// `None` if the answer is right.
    pub reason: Option<Reason>,
    /// Whether it is a true verdict in plain words, which strict rules fail.
    pub is_lenient: bool,
    /// The puzzle's blanks.
    pub blanks: u8,
    /// Those filled as in the solution, if the puzzle has exactly one.
    pub blanks_right: Option<u8>,
    /// Those filled with another digit, if the puzzle has exactly one solution.
    pub blanks_wrong: Option<u8>,
}

impl Judgement {
    /// Whether the answer is right.
    pub fn is_right(&self) -> bool {
        self.reason.is_none()
    }
}

impl Rules {
    /// Why a claim is wrong, and whether it is in plain words. `status` is asked only if needed.
    #[inline]
    fn judge(
        self,
        puzzle: Option<&Puzzle>,
        claim: &Claim,
        status: impl FnOnce() -> Status,
    ) -> (Option<Reason>, bool) {
        let unless = |holds: bool, reason| (!holds).then_some(reason);
        match (puzzle, claim) {
            (None, Claim::Verdict { status: Status::Invalid, is_alone }) => (None, !is_alone),
            (None, _) => (Some(Reason::Invalid), false),
            (Some(puzzle), Claim::Grid(grid)) if grid.is_full() => {
                let reason = unless(keeps_clues(puzzle, grid), Reason::ClueChanged)
                    .or_else(|| unless(obeys_rules(grid), Reason::RuleBroken))
                    .or_else(|| {
                        unless(
                            !self.must_be_unique || status() == Status::Solved,
                            Reason::NotUnique,
                        )
                    });
                (reason, false)
            }
            (_, Claim::Verdict { status: claimed, is_alone }) => {
                (unless(status() == *claimed, Reason::WrongVerdict), !is_alone)
            }
            (_, Claim::Improper) => {
                (unless(status() != Status::Solved, Reason::WrongVerdict), true)
            }
            (_, Claim::Missing) => (Some(Reason::Missing), false),
            (_, Claim::Grid(_) | Claim::Text { was_puzzle: true, .. }) if self.is_own => {
                (Some(Reason::Invalid), false)
            }
            (Some(puzzle), Claim::Grid(grid)) if overwrites_clue(puzzle, grid) => {
                (Some(Reason::ClueChanged), false)
            }
            (_, Claim::Grid(_) | Claim::Text { .. }) => (Some(Reason::WrongVerdict), false),
        }
    }

    #[inline]
    fn judgement(
        self,
        puzzle: Option<&Puzzle>,
        claim: &Claim,
        found: Option<&Found>,
        asked: &mut bool,
    ) -> Judgement {
        let solution = found.filter(|found| found.solutions == 1).map(|found| &found.first);
        let blanks = puzzle.map_or(0, |puzzle| (CELLS - puzzle.clues()) as u8);
        if solution.is_some() && claim.grid().map(|grid| &grid.0) == solution {
            let (blanks_right, blanks_wrong) = (Some(blanks), Some(0));
            return Judgement { blanks, blanks_right, blanks_wrong, ..Judgement::default() };
        }
        let status = || {
            *asked = true;
            Status::of_count(found.map_or(0, |found| found.solutions))
        };
        let (reason, is_loose) = self.judge(puzzle, claim, status);
        let answer = claim.grid().unwrap_or(&Puzzle::BLANK);
        let count_filled = |is_right: bool| {
            let (puzzle, solution) = puzzle.zip(solution)?;
            let is_filled = |cell: usize| (puzzle.0[cell] == 0) & (answer.0[cell] != 0);
            let counts = |cell| is_filled(cell) & ((answer.0[cell] == solution[cell]) == is_right);
            Some((0..CELLS).map(|cell| u8::from(counts(cell))).sum())
        };
        let (blanks_right, blanks_wrong) = (count_filled(true), count_filled(false));
        let reason = reason.or((is_loose && self.is_strict).then_some(Reason::WrongVerdict));
        Judgement {
            reason,
            is_lenient: is_loose && reason.is_none(),
            blanks,
            blanks_right,
            blanks_wrong,
        }
    }

    /// Judges `count` pairs, which `pair` gives by their place. An invalid record has no puzzle.
    pub fn verify<'a>(
        self,
        backend: Backend,
        count: usize,
        pair: impl Fn(usize) -> (Option<&'a Puzzle>, &'a Claim),
    ) -> Vec<Judgement> {
        let (mut places, mut doubtful) = (Vec::new(), Vec::new());
        let mut judgements = vec![Judgement::default(); count];
        for (place, judgement) in judgements.iter_mut().enumerate() {
            let (puzzle, claim) = pair(place);
            let mut needs_solver = self.counts_cells && puzzle.is_some();
            if !needs_solver {
                *judgement = self.judgement(puzzle, claim, None, &mut needs_solver);
            }
            if needs_solver {
                places.push(place);
                doubtful.extend(puzzle);
            }
        }
        solve_each(backend, Goal::UNIQUE, &doubtful, |index, found| {
            let (puzzle, claim) = pair(places[index]);
            judgements[places[index]] = self.judgement(puzzle, claim, Some(found), &mut false);
        });
        judgements
    }
}

/// Whether an unfinished grid has another digit in the place of a clue.
fn overwrites_clue(puzzle: &Puzzle, grid: &Puzzle) -> bool {
    puzzle.0.iter().zip(&grid.0).any(|(&clue, &digit)| clue != 0 && digit != 0 && clue != digit)
}

/// What would have to be added to every value of a wrong answer, 1 or -1, to make it a solution.
pub fn offset_of(puzzle: &Puzzle, answer: &Puzzle) -> Option<i8> {
    // A 10 was read as a blank.
    let one_less = answer.0.map(|digit| if digit == 0 { 9 } else { digit - 1 });
    let one_more = answer.0.map(|digit| (digit + 1) % 10);
    let is_solution = |digits| keeps_clues(puzzle, &Puzzle(digits)) && obeys_rules(&Puzzle(digits));
    [(1, one_more), (-1, one_less)].into_iter().find(|it| is_solution(it.1)).map(|it| it.0)
}

/// What was expected and what came, for a claim that is wrong.
pub struct Difference {
    /// The cell at fault, if one is.
    pub cell: Option<String>,
    pub expected: String,
    pub actual: String,
}

impl Difference {
    pub fn of(backend: Backend, puzzle: &Puzzle, claim: &Claim) -> Self {
        let mut found = Found::NOTHING;
        solve_each(backend, Goal::UNIQUE, &[*puzzle], |_, answer| found = *answer);
        let solution = Some(Puzzle(found.first)).filter(|_| found.solutions == 1);
        let cell = claim.grid().and_then(|grid| {
            let differs = |truth: &Puzzle, what| {
                let cell = (0..CELLS).find(|&it| truth.0[it] != 0 && truth.0[it] != grid.0[it])?;
                let came =
                    if grid.0[cell] == 0 { "no digit".into() } else { grid.0[cell].to_string() };
                Some(format!(
                    "at {} expected {what}{}, found {came}",
                    cell_name(cell),
                    truth.0[cell]
                ))
            };
            (differs(puzzle, "the clue "))
                .or_else(|| differs(solution.as_ref()?, ""))
                .or_else(|| Some(clash(grid)?.replace("clues", "digits")))
        });
        let actual = match claim {
            Claim::Grid(grid) => grid.to_string(),
            Claim::Verdict { status, is_alone: true } => status.name().into(),
            Claim::Verdict { status, .. } => format!("{} in other words", status.name()),
            Claim::Text { shown, .. } => shown.to_string(),
            Claim::Improper => "no unique solution".into(),
            Claim::Missing => "nothing".into(),
        };
        let expected =
            solution.map_or(Status::of_count(found.solutions).name().into(), |it| it.to_string());
        Self { cell, expected, actual }
    }
}

impl std::fmt::Display for Difference {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.cell {
            Some(cell) => f.write_str(cell),
            None => write!(f, "expected {}, found {}", self.expected, self.actual),
        }
    }
}
