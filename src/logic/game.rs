//! Solves a puzzle that the basic techniques cannot, and keeps the grade of its hardest step.
//!
//! The easiest step matters only when the rating has to rise. So each round takes every step of
//! one search that rates no higher than is *paid* for already. That idea is Sukaku Explainer's.

use super::board::{Board, Candidate, CandidateSet};
use super::bulk::{self, Layers, PencilGrid};
use super::chains::dynamic::Dynamic;
use super::chains::forcing::Forcing;
use super::chains::{Prover, simple};
use super::order::{self, Search};
use super::step::{Grade, Step, removals};
use super::{Technique, basic};
use crate::puzzle::{Digits, Puzzle};
use crate::solver::{Backend, Kernel, Simd};

/// The grade of the first step that has the highest rating, unless that is above `limit`. The
/// steps after the first stall of the basic techniques go to `steps`, as far as they were taken.
pub fn play(
    backend: Backend,
    (puzzle, solution): (&Puzzle, &Digits),
    limit: u8,
    steps: Option<&mut Vec<Step>>,
) -> Option<Grade> {
    let mut grid = PencilGrid::new(puzzle);
    let board = backend.run_kernel(Simplify(&mut grid));
    let truth = |(cell, &digit): (usize, &u8)| Candidate::new(cell, usize::from(digit) - 1);
    let solution = solution.iter().enumerate().map(truth).collect();
    let hardest = Grade::of(Technique::XyzWing);
    let mut game = Game { backend, grid, board, solution, hardest, limit, steps };
    let (mut forcing, mut dynamic) = (None, None);
    while !game.grid.open.is_empty() {
        let mut searches = order::advanced().take_while(|search| search.lowest_rating() <= limit);
        searches.find(|&search| match search {
            Search::Pattern(_, find) => game.use_pattern(find),
            Search::SimpleChains => game.use_simple_chains(),
            Search::ForcingChains => game.argue(forcing.get_or_insert_with(Forcing::new)),
            Search::Trials(power) => {
                let dynamic = dynamic.get_or_insert_with(|| Dynamic::new(Some(solution)));
                dynamic.power = power;
                game.argue(dynamic)
            }
        })?;
        if game.hardest.rating > limit {
            return None;
        }
    }
    Some(game.hardest)
}

/// Applies the basic techniques for as long as they make progress.
struct Simplify<'a>(&'a mut PencilGrid);

impl Kernel for Simplify<'_> {
    type Output = Board;

    fn run<T: Simd>(self, simd: T) -> Board {
        bulk::exhaust(simd, self.0);
        simd.enter(
            #[inline(always)]
            || Board::new(self.0),
        )
    }
}

/// The methods that search return whether they found anything.
struct Game<'a> {
    backend: Backend,
    /// Two forms of one position, in which no basic technique applies.
    grid: PencilGrid,
    board: Board,
    solution: CandidateSet,
    hardest: Grade,
    limit: u8,
    steps: Option<&'a mut Vec<Step>>,
}

impl Game<'_> {
    /// Returns whether the grade is within the limit.
    fn pay(&mut self, grade: Grade) -> bool {
        if grade.rating > self.hardest.rating {
            self.hardest = grade;
        }
        grade.rating <= self.limit
    }

    fn remove(&mut self, candidates: impl Iterator<Item = Candidate>) {
        let mut layers = Layers::NONE;
        candidates.for_each(|candidate| layers.insert(candidate.cell(), candidate.digit()));
        self.grid.remove(&layers);
        self.board = self.backend.run_kernel(Simplify(&mut self.grid));
    }

    /// Takes a step, and records it with the basic ones that follow.
    fn take(&mut self, step: Step) {
        let mut board = self.board.clone();
        self.remove(step.removals(&board).iter());
        if let Some(steps) = &mut self.steps {
            step.apply_to(&mut board);
            steps.push(step);
            basic::play(&mut board, |next| steps.push(next.step()));
            debug_assert_eq!(board, self.board);
        }
    }

    /// One step is a round, since it may spoil the next instance.
    fn use_pattern(&mut self, find: order::Find) -> bool {
        let Some(step) = find(&self.board) else { return false };
        if self.pay(step.grade) {
            self.take(step);
        }
        true
    }

    fn use_simple_chains(&mut self) -> bool {
        let false_ones = self.board.candidates() - self.solution;
        let chains = simple::survey(&self.board, &self.solution, &false_ones, self.hardest.rating);
        let Some(easiest) = chains.iter().map(|chain| chain.grade).min_by_key(|it| it.rank())
        else {
            return false;
        };
        if self.pay(easiest) {
            let removals = chains.iter().map(|chain| chain.removals(&self.board));
            let removals = removals.fold(CandidateSet::NONE, |all, own| all | own);
            match self.steps {
                None => self.remove(removals.iter()),
                Some(_) => self.remove_chain_by_chain(removals),
            }
        }
        true
    }

    /// Ends in the same position as removing all at once, because a chain holds until singles
    /// reach its conclusion.
    fn remove_chain_by_chain(&mut self, wanted: CandidateSet) {
        loop {
            let (board, wanted) = (&self.board, wanted & self.board.candidates());
            let chains = simple::survey(board, &self.solution, &wanted, 0);
            let leaves_no_single = |chain: &simple::Chain| {
                !(chain.removals(board) & wanted).iter().any(|it| board.has_strong_link(it))
            };
            let best = chains.into_iter().min_by_key(|it| (it.grade.rank(), leaves_no_single(it)));
            let Some(chain) = best else { return };
            let mut step = chain.step(board);
            step.remove.retain(|&candidate| wanted.has(candidate));
            self.take(step);
        }
    }

    fn argue(&mut self, prover: &mut impl Prover) -> bool {
        let arguments = prover.survey(&self.board, self.hardest.rating);
        let Some(shortest) = arguments.first() else { return false };
        if !self.pay(shortest.grade) {
            return true;
        }
        for argument in arguments {
            if self.board.has(argument.conclusion.candidate())
                && let Some(argument) = prover.renew(&self.board, argument, self.hardest.rating)
            {
                match self.steps {
                    None => self.remove(removals(&self.board, argument.conclusion)),
                    Some(_) => {
                        let step = prover.step(&self.board, argument);
                        self.take(step);
                    }
                }
            }
        }
        true
    }
}
