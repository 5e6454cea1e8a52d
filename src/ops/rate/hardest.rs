//! A puzzle's hardest step, and its first ones.

use crate::logic::board::Board;
use crate::logic::bulk::PencilGrid;
use crate::logic::game::Until;
use crate::logic::step::{Grade, Step};
use crate::logic::{Relabelling, Technique, basic, bulk, game};
use crate::ops::canon::canon;
use crate::puzzle::symmetry::Symmetry;
use crate::puzzle::{Digits, Puzzle};
use crate::solver::{Backend, Goal, Kernel, Simd, solve_each};

/// The first step with the highest rating, unless that is above `limit`. The puzzle must have one
/// solution and a blank.
pub fn hardest_step(backend: Backend, puzzle: &Puzzle, limit: u8) -> Option<Grade> {
    match backend.run_kernel(BasicRating(puzzle)) {
        Some(rating) => Some(Grade { rating, technique: Technique::basic_with(rating) })
            .filter(|grade| grade.rating <= limit),
        None if limit <= Technique::XyzWing.base_rating() => None,
        None => {
            let (form, solution) = canonical(backend, puzzle);
            game::play(backend, (&form, &solution), limit, Until::Solved, None)
        }
    }
}

/// The rating of the first step, and the highest up to the first digit that is placed. Each is `None`
/// if it is above `limit`. The puzzle must have one solution.
pub fn opening(backend: Backend, puzzle: &Puzzle, limit: u8) -> (Option<u8>, Option<u8>) {
    if puzzle.is_full() {
        return (Some(0), Some(0));
    }
    let (mut board, mut steps) = (Board::new(&PencilGrid::new(puzzle)), Vec::<Step>::new());
    while steps.last().is_none_or(|step| step.place.is_none()) {
        let Some(next) = basic::next(&mut board) else {
            let (form, solution) = canonical(backend, puzzle);
            game::play(backend, (&form, &solution), limit, Until::FirstDigit, Some(&mut steps));
            break;
        };
        steps.push(next.step());
    }
    let up_to_a_digit =
        steps.iter().position(|step| step.place.is_some()).map(|last| &steps[..=last]);
    let highest_of =
        |steps: &[Step]| steps.iter().map(|it| it.grade.rating).max().filter(|&it| it <= limit);
    (steps.get(..1).and_then(highest_of), up_to_a_digit.and_then(highest_of))
}

/// For a puzzle on which the basic techniques stall: the steps from there on that are within
/// `limit`, and whether they solve it.
pub fn later_steps(
    backend: Backend,
    (puzzle, solution): (&Puzzle, &Digits),
    limit: u8,
) -> (Vec<Step>, bool) {
    let ((form, its_solution), mut steps) = (canonical(backend, puzzle), Vec::new());
    let is_solved =
        game::play(backend, (&form, &its_solution), limit, Until::Solved, Some(&mut steps))
            .is_some();
    let symmetry = Symmetry::between((puzzle, solution), (&form, &its_solution));
    let relabelling = Relabelling::undoing(symmetry.expect("a form is equivalent to its puzzle"));
    steps.iter_mut().for_each(|step| relabelling.apply(step));
    (steps, is_solved)
}

/// Above 4.4 the order of steps matters a little. Working on the canonical form gives equivalent
/// puzzles the same order.
fn canonical(backend: Backend, puzzle: &Puzzle) -> (Puzzle, Digits) {
    let (form, mut solution) = (canon(puzzle), Puzzle::BLANK.0);
    solve_each(backend, Goal::ANY, &[form], |_, found| solution = found.first);
    (form, solution)
}

struct BasicRating<'a>(&'a Puzzle);

impl Kernel for BasicRating<'_> {
    type Output = Option<u8>;

    fn run<T: Simd>(self, simd: T) -> Option<u8> {
        bulk::rating(simd, self.0)
    }
}
