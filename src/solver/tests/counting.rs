//! Counts on sparse grids.

use super::exact_cover::ExactCover;
use super::{answers, vector_backends};
use crate::ops::generate::disguise;
use crate::puzzle::Puzzle;
use crate::solver::query::candidates_of;
use crate::solver::{Backend, Goal, bulk, list_each, solve_marks_each};

/// These disguises of a 17-clue puzzle, with only their first `clues` clues. The tests name ones
/// whose counts are large enough to matter, and small enough to check.
fn thinned(clues: usize, disguises: &[u64]) -> Vec<Puzzle> {
    let proper =
        ".......1.4.........2...........5.4.7..8...3....1.9....3..4..2...5.1........8.6...";
    let thin = |&number: &u64| {
        let mut puzzle = disguise(&proper.parse().unwrap(), 1, number);
        puzzle.0.iter_mut().filter(|digit| **digit != 0).skip(clues).for_each(|digit| *digit = 0);
        puzzle
    };
    disguises.iter().map(thin).collect()
}

fn counts(backend: Backend, limit: u64, puzzles: &[Puzzle]) -> Vec<u64> {
    answers(backend, Goal::Count(limit), puzzles).iter().map(|found| found.solutions).collect()
}

/// Listing visits each solution in the lanes, whatever the limit.
fn listed(puzzles: &[Puzzle]) -> Vec<u64> {
    let mut counts = vec![0; puzzles.len()];
    list_each(Backend::fastest(), u64::MAX, puzzles, |index, _| counts[index] += 1);
    counts
}

/// The exact-cover search counts fewer solutions than this in about a second.
const CHECKABLE: u64 = 12_000;

#[test]
fn sparse_counts_agree_with_exact_cover() {
    let mut puzzles = thinned(16, &Vec::from_iter(0..150));
    puzzles.retain(|puzzle| counts(Backend::fastest(), CHECKABLE, &[*puzzle]) != [CHECKABLE]);
    let puzzles = puzzles[..10].to_vec();
    let oracle = ExactCover::new();
    let expected: Vec<_> = puzzles.iter().map(|puzzle| oracle.count(puzzle)).collect();
    assert!(expected.iter().any(|&count| count > bulk::LANE_LIMIT), "{expected:?}");
    assert!(expected.iter().any(|&count| count < bulk::LANE_LIMIT), "{expected:?}");
    for backend in vector_backends() {
        for limit in [bulk::LOWEST_LIMIT - 1, bulk::LOWEST_LIMIT, u64::MAX] {
            assert_eq!(counts(backend, limit, &puzzles), expected, "{} {limit}", backend.name());
        }
    }
}

#[test]
fn a_bulk_count_is_exact_and_stops_at_its_limit() {
    let puzzles = [thinned(15, &[18]), thinned(16, &[82])].concat();
    let expected = listed(&puzzles);
    let most = *expected.iter().max().unwrap();
    assert!(most > bulk::LOWEST_LIMIT, "{expected:?}");
    for backend in vector_backends() {
        for limit in [most - 1, most, most + 1] {
            let expected: Vec<_> = expected.iter().map(|&count| count.min(limit)).collect();
            assert_eq!(counts(backend, limit, &puzzles), expected, "{} {limit}", backend.name());
        }
        assert_eq!(counts(backend, 1_000_000, &[Puzzle::BLANK]), [1_000_000], "{}", backend.name());
    }
}

#[test]
fn an_empty_band_or_stack_is_counted_in_branches() {
    let grid = "123456789456789123789123456214365897365897214897214365531642978642978531978531642";
    let mut puzzle: Puzzle = grid.parse().unwrap();
    puzzle.0[..36].fill(0);
    puzzle.0.iter_mut().step_by(9).for_each(|digit| *digit = 0);
    puzzle.0.iter_mut().skip(4).step_by(9).for_each(|digit| *digit = 0);
    puzzle.0.iter_mut().skip(8).step_by(9).for_each(|digit| *digit = 0);
    let expected = listed(&[puzzle])[0];
    assert!(expected > bulk::LANE_LIMIT, "{expected}");
    let puzzles: Vec<_> = (0..4).map(|number| disguise(&puzzle, 2, number)).collect();
    for backend in vector_backends() {
        assert_eq!(counts(backend, u64::MAX, &puzzles), [expected; 4], "{}", backend.name());
    }
}

#[test]
fn the_bulk_counts_of_complementary_marks_add_up() {
    let puzzle = thinned(15, &[1])[0];
    let whole = listed(&[puzzle])[0];
    for cell in (0..81).step_by(10) {
        let marks = [0x0f3, !0x0f3].map(|digits| {
            let mut marks = puzzle.0.map(candidates_of);
            marks[cell] &= digits;
            marks
        });
        let mut sum = 0;
        solve_marks_each(Backend::fastest(), Goal::Count(u64::MAX), &marks, |_, found| {
            sum += found.solutions
        });
        assert_eq!(sum, whole, "cell {cell}");
    }
}
