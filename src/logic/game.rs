//! Solves a puzzle that the basic techniques cannot, and keeps the grade of its hardest step.
//!
//! The easiest step matters only when the rating has to rise. So each round takes every step of
//! one search that rates no higher than is *paid* for already. That idea is Sukaku Explainer's.

use super::board::{Board, Candidate, CandidateSet};
use super::bulk::{self, Layers, PencilGrid};
use super::chains::Prover;
use super::chains::dynamic::Dynamic;
use super::chains::forcing::{Forcing, Regions};
use super::chains::paths::Paths;
use super::chains::simple::{Chain, ChainSearch};
use super::order::{self, Stage};
use super::patterns::unique_loops;
use super::step::{Grade, Step, removals};
use super::{Technique, basic};
use crate::puzzle::{Digits, Puzzle};
use crate::solver::{Backend, Kernel, Simd};

/// When to stop. The round that places the first digit may place more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Until {
    FirstDigit,
    Solved,
}

/// The grade of the first step that has the highest rating, unless that is above `limit`. The
/// steps after the first stall of the basic techniques go to `steps`, as far as they were taken.
pub fn play(
    backend: Backend,
    (puzzle, solution): (&Puzzle, &Digits),
    limit: u8,
    until: Until,
    steps: Option<&mut Vec<Step>>,
) -> Option<Grade> {
    let mut grid = PencilGrid::new(puzzle);
    let board = backend.run_kernel(Simplify(&mut grid));
    let solution = CandidateSet::of_solution(solution);
    let hardest = Grade::of(Technique::XyzWing);
    let mut game = Game {
        backend,
        grid,
        board,
        solution,
        hardest,
        limit,
        steps,
        paths: Paths::new(),
        put_off: Vec::new(),
    };
    let (mut forcing, mut dynamic) = (None, None);
    let open_at_first = game.grid.open.bits();
    while !game.grid.open.is_empty()
        && (until == Until::Solved || game.grid.open.bits() == open_at_first)
    {
        let mut searches = order::advanced().take_while(|search| search.lowest_rating() <= limit);
        game.put_off.clear();
        let has_moved = searches.any(|search| match search {
            Stage::Rare(technique, find) if technique.base_rating() <= game.hardest.rating => {
                game.put_off.push(find);
                false
            }
            Stage::Pattern(_, find) | Stage::Rare(_, find) => game.use_pattern(find),
            Stage::SimpleChains => game.use_simple_chains(),
            Stage::ForcingChains => {
                game.argue(forcing.get_or_insert_with(|| Forcing::new(Regions::Explainer)))
            }
            Stage::Trials(power) => {
                let dynamic = dynamic.get_or_insert_with(|| Dynamic::new(Some(solution)));
                dynamic.power = power;
                game.argue(dynamic)
            }
        });
        if !(has_moved || game.use_what_was_put_off()) || game.hardest.rating > limit {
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
    paths: Box<Paths>,
    /// The searches that this round has passed over, unless the rating has to rise.
    put_off: Vec<order::Find>,
}

impl Game<'_> {
    /// Raises the rating to this grade if it must, and returns whether to take the step. It is not
    /// taken if a search that was put off finds an easier one, or if it is above the limit.
    fn pay(&mut self, grade: Grade) -> bool {
        if grade.rating > self.hardest.rating {
            if self.use_what_was_put_off() {
                return false;
            }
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
        let Some(step) = find(&self.board, &mut Some) else { return false };
        if self.pay(step.grade) {
            self.take(step);
        }
        true
    }

    fn use_what_was_put_off(&mut self) -> bool {
        let step = self.put_off.drain(..).find_map(|find| find(&self.board, &mut Some));
        step.map(|step| self.take(step)).is_some()
    }

    fn use_simple_chains(&mut self) -> bool {
        let start = self.board.clone();
        let mut found =
            ChainSearch::run(&start, &self.solution, &mut self.paths, self.hardest.rating);
        let grades = found.iter().map(|(chain, _)| chain.grade);
        let Some(easiest) = grades.min_by_key(|grade| grade.rank()) else { return false };
        if !self.pay(easiest) {
            return true;
        }
        if found.len() == 1 || !self.order_matters() {
            self.take_chains(&start, &found);
            return true;
        }
        found.sort_by_key(|(chain, _)| chain.grade.rank());
        for one @ (_, removals) in &found {
            if removals.iter().any(|it| self.board.has(it)) {
                self.take_chains(&start, std::slice::from_ref(one));
                if unique_loops::find(&self.board, &mut Some).is_some() {
                    break;
                }
            }
        }
        true
    }

    /// One chain may make a rectangle useful, and the next spoil it. Looking after each chain is
    /// slow, and a rectangle seldom spares more than a simple chain, so it stops once the rating is
    /// beyond those.
    fn order_matters(&self) -> bool {
        self.hardest.rating < Technique::Nishio.base_rating()
            && unique_loops::has_near_rectangle(&self.board)
    }

    /// Takes chains that were found on `start`, each with what it removes.
    fn take_chains(&mut self, start: &Board, chains: &[(Chain, CandidateSet)]) {
        let removals = chains.iter().fold(CandidateSet::NONE, |all, (_, own)| all | *own);
        if self.steps.is_none() {
            self.remove(removals.iter());
        } else {
            let steps =
                chains.iter().map(|(chain, _)| chain.step(start, &mut self.paths)).collect();
            self.take_each(steps, removals);
        }
    }

    /// Takes the simple chains that are still needed to remove `removals`, easiest first. A chain
    /// stays whole until singles reach its conclusion.
    fn take_each(&mut self, mut steps: Vec<Step>, removals: CandidateSet) {
        loop {
            let board = &self.board;
            steps.retain_mut(|step| {
                step.remove.retain(|&it| removals.has(it) && board.has(it));
                step.place.map_or(!step.remove.is_empty(), |placed| board.has(placed))
            });
            let leaves_single =
                |step: &Step| step.removals(board).iter().any(|it| board.has_strong_link(it));
            let order =
                |index: &usize| (steps[*index].grade.rank(), !leaves_single(&steps[*index]));
            let Some(best) = (0..steps.len()).min_by_key(order) else { return };
            self.take(steps.swap_remove(best));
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
