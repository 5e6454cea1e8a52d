//! The lane engine, on every instruction set, against the backtracking oracle.

mod counting;
mod exact_cover;
mod sliced;

use std::io::Write;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::query::{Feed, Tag};
use super::*;
use crate::ops::generate::{Clues, Design, Kind, disguise};
use crate::puzzle::random::Random;
use crate::puzzle::{Digits, Puzzle};

/// Just under, at and over each lane count, and enough to refill every lane.
const BATCH_SIZES: [u64; 12] = [0, 1, 7, 8, 9, 15, 16, 17, 31, 32, 33, 70];

fn vector_backends() -> impl Iterator<Item = Backend> {
    Backend::available().filter(|backend| !matches!(backend, Backend::Backtrack))
}

fn answers(backend: Backend, goal: Goal, puzzles: &[Puzzle]) -> Vec<Found> {
    let mut answers = vec![None; puzzles.len()];
    solve_each(backend, goal, puzzles, |index, found| {
        assert!(answers[index].replace(*found).is_none(), "answered twice");
    });
    answers.into_iter().map(|found| found.expect("every puzzle is answered")).collect()
}

/// Puzzles of all four kinds in turn, made without a lane engine.
fn mixed_puzzles(seed: u64, count: u64, clues: usize) -> Vec<Puzzle> {
    let kinds = [Kind::Unique, Kind::Multiple, Kind::Unsolvable, Kind::Clash];
    let make = |number: u64| {
        let kinds = vec![kinds[(seed ^ number) as usize % 4]];
        let design = Design { kinds, clues: Some(Clues::exactly(clues)), symmetry: None };
        design.make(Backend::Backtrack, seed, number..number + 1, None).unwrap()
    };
    (0..count).flat_map(make).collect()
}

fn solves(puzzle: &Puzzle, found: &Found) -> bool {
    let full = Puzzle(found.first);
    puzzle.0.iter().zip(full.0).all(|(&clue, digit)| digit != 0 && (clue == 0 || clue == digit))
        && answers(Backend::Backtrack, Goal::ANY, &[full])[0].solutions == 1
}

#[test]
fn the_engines_under_test_are_shown() {
    let names: Vec<_> = vector_backends().map(Backend::name).collect();
    // Written past the harness's capture, so that a passing run shows it too.
    let note = format!("lane engines under test: {}\n", names.join(", "));
    std::io::stderr().write_all(note.as_bytes()).unwrap();
    assert!(names.contains(&"portable"));
    assert_eq!(names.contains(&"sse2"), cfg!(target_arch = "x86_64"));
    assert_eq!(names.contains(&"neon"), cfg!(target_arch = "aarch64"));
}

proptest! {
    #![proptest_config(Config {
        cases: 4,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn lanes_agree_with_backtracking(seed: u64, clues in 30..45_usize, limit in 3..300_u64) {
        for size in BATCH_SIZES {
            let puzzles = mixed_puzzles(seed.wrapping_add(size), size, clues);
            for goal in [Goal::ANY, Goal::UNIQUE, Goal::Count(limit), Goal::Smallest] {
                let expected = answers(Backend::Backtrack, goal, &puzzles);
                for backend in vector_backends() {
                    let actual = answers(backend, goal, &puzzles);
                    for ((puzzle, actual), expected) in puzzles.iter().zip(&actual).zip(&expected) {
                        let case = format!("{} {goal:?} {puzzle}", backend.name());
                        prop_assert_eq!(actual.solutions, expected.solutions, "{}", case);
                        prop_assert!(actual.solutions == 0 || solves(puzzle, actual), "{}", case);
                        if goal == Goal::Smallest {
                            prop_assert_eq!(actual.outcome(), expected.outcome(), "{}", case);
                        }
                    }
                }
            }
        }
    }
}

#[test]
fn lone_puzzles_agree_with_backtracking() {
    let puzzles = mixed_puzzles(6, 200, 30);
    let marks = pencilled(&puzzles, 6);
    for goal in [Goal::ANY, Goal::UNIQUE, Goal::Count(9)] {
        for (puzzle, marks) in puzzles.iter().zip(&marks) {
            let counts = |backend| {
                let found = answers(backend, goal, &[*puzzle])[0];
                assert!(found.solutions == 0 || solves(puzzle, &found), "{puzzle}");
                let mut narrowed = None;
                solve_marks_each(backend, goal, &[*marks], |_, found| {
                    narrowed = Some(found.solutions)
                });
                (found.solutions, narrowed)
            };
            let expected = counts(Backend::Backtrack);
            for backend in vector_backends() {
                assert_eq!(counts(backend), expected, "{} {goal:?} {puzzle}", backend.name());
            }
        }
    }
}

/// Every way for two clues to clash, in an otherwise empty grid.
fn clashing_pairs() -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    for unit in 0..27 {
        for (first, second) in (0..9).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let mut puzzle = Puzzle([0; 81]);
            let digit = (puzzles.len() % 9 + 1) as u8;
            puzzle.0[crate::puzzle::cell_in(unit, first)] = digit;
            puzzle.0[crate::puzzle::cell_in(unit, second)] = digit;
            puzzles.push(puzzle);
        }
    }
    puzzles
}

#[test]
fn every_pair_of_clashing_clues_is_unsolvable() {
    let puzzles = clashing_pairs();
    for backend in vector_backends() {
        let alone = puzzles.chunks(1).flat_map(|puzzle| answers(backend, Goal::UNIQUE, puzzle));
        for found in answers(backend, Goal::UNIQUE, &puzzles).into_iter().chain(alone) {
            assert_eq!((found.solutions, found.guesses), (0, 0), "{}", backend.name());
        }
    }
}

fn with_one_digit_changed(full: Puzzle) -> Vec<Puzzle> {
    let changed = |(cell, step): (usize, u8)| {
        let mut puzzle = full;
        puzzle.0[cell] = (puzzle.0[cell] + step) % 9 + 1;
        puzzle
    };
    (0..81).flat_map(|cell| (0..8).map(move |step| (cell, step))).map(changed).collect()
}

#[test]
fn a_full_grid_with_any_one_digit_changed_is_unsolvable() {
    let full = mixed_puzzles(0, 1, 81)[0];
    let puzzles = with_one_digit_changed(full);
    for backend in vector_backends() {
        assert_eq!(answers(backend, Goal::UNIQUE, &[full])[0].solutions, 1);
        for batch in puzzles.chunks(1).chain([&puzzles[..]]) {
            assert!(answers(backend, Goal::UNIQUE, batch).iter().all(|found| found.solutions == 0));
        }
    }
}

#[test]
fn the_empty_grid_has_the_known_smallest_solution() {
    let smallest =
        "123456789456789123789123456214365897365897214897214365531642978642978531978531642";
    for backend in Backend::available() {
        let found = answers(backend, Goal::Smallest, &[Puzzle([0; 81])])[0];
        assert_eq!(Puzzle(found.first).to_string(), smallest, "{}", backend.name());
    }
}

/// Checks that every disguise of a grid is found unsolvable within so many guesses.
fn assert_refuted(trap: &str, disguises: u64, most_guesses: u64) {
    let trap: Puzzle = format!("{trap:.<81}").parse().unwrap();
    let puzzles: Vec<_> = (0..disguises).map(|number| disguise(&trap, 1, number)).collect();
    for backend in vector_backends() {
        for Found { solutions, guesses, .. } in answers(backend, Goal::UNIQUE, &puzzles) {
            assert_eq!(solutions, 0);
            assert!(guesses < most_guesses, "{guesses} guesses on {}", backend.name());
        }
    }
}

#[test]
fn four_digits_for_one_triad_are_refuted_at_once() {
    // Digits 1 to 4 can only go in the first row of the first box.
    assert_refuted("............12.34....34.12.", 100, 50);
}

#[test]
fn a_deep_contradiction_in_a_sparse_grid_is_found_soon() {
    // The slowest of ten million random grids for a search that ignores blame.
    let trap = ".......9....1.6........98.7.7...4..6.....1............631...9.4............3.....";
    assert_refuted(trap, 20, 1000);
}

#[test]
fn three_digits_for_two_cells_of_a_box_are_refuted_soon() {
    // Found by climbing on the guess count of a search that checks no matchings: it needs 40,000.
    let trap = "54..2........5...........4.8...9....2................7...8...6...9....52.....6.8.";
    assert_refuted(trap, 20, 1000);
}

/// Has a puzzle ready only at every third call, so lanes keep sharing and giving back branches.
struct Trickle<'a> {
    puzzles: &'a [Puzzle],
    calls: usize,
    counts: Vec<u64>,
}

impl Feed for Trickle<'_> {
    fn pull(&mut self) -> Option<(Tag, Query<'_>)> {
        self.calls += 1;
        let next = self.counts.len();
        let puzzle = self.puzzles.get(next).filter(|_| self.calls.is_multiple_of(3))?;
        self.counts.push(u64::MAX);
        Some((next as Tag, Query::new(puzzle, 500)))
    }

    fn push(&mut self, tag: Tag, found: &Found) {
        self.counts[tag as usize] = found.solutions;
    }
}

#[test]
fn counts_are_exact_when_the_feed_stutters() {
    let puzzles = mixed_puzzles(5, 60, 31);
    let expected = answers(Backend::Backtrack, Goal::Count(500), &puzzles);
    let expected: Vec<_> = expected.iter().map(|found| found.solutions).collect();
    for backend in vector_backends() {
        let mut feed = Trickle { puzzles: &puzzles, calls: 0, counts: Vec::new() };
        while feed.counts.len() < puzzles.len() {
            dispatch::run(backend, &mut feed);
        }
        assert_eq!(feed.counts, expected, "{}", backend.name());
    }
}

/// Pencil marks: the puzzles' clues, with a few digits struck from the blanks.
fn pencilled(puzzles: &[Puzzle], seed: u64) -> Vec<Marks> {
    let mut random = Random::new(seed, 0);
    let mut marks_of = |puzzle: &Puzzle| {
        let mut marks = puzzle.0.map(query::candidates_of);
        let (cells, digits) = (random.permutation::<81>(), random.permutation::<9>());
        for (&cell, digit) in cells.iter().zip(digits) {
            marks[usize::from(cell)] &= !(only(digit + 1) & !only(puzzle.0[usize::from(cell)]));
        }
        marks
    };
    let mut marks: Vec<_> = puzzles.iter().map(&mut marks_of).collect();
    for (marks, cell) in marks.iter_mut().zip([0, 40, 80]) {
        marks[cell] = 0;
    }
    marks
}

#[test]
fn pencil_marks_agree_with_backtracking() {
    let marks = pencilled(&mixed_puzzles(3, 120, 31), 3);
    for goal in [Goal::ANY, Goal::UNIQUE, Goal::Count(500), Goal::Smallest] {
        let answers = |backend| {
            let mut answers = vec![None; marks.len()];
            solve_marks_each(backend, goal, &marks, |index, found| {
                let fixed = goal != Goal::ANY && found.solutions == 1;
                answers[index] = Some((found.solutions, fixed.then_some(found.first)));
            });
            answers
        };
        let expected = answers(Backend::Backtrack);
        assert_eq!(expected[..3], [Some((0, None)); 3]);
        assert!(expected.iter().flatten().filter(|answer| answer.0 > 0).count() > 10);
        for backend in vector_backends() {
            assert_eq!(answers(backend), expected, "{} {goal:?}", backend.name());
        }
    }
}

#[test]
fn listing_agrees_with_backtracking() {
    let puzzles = mixed_puzzles(4, 40, 32);
    let marks = pencilled(&puzzles, 4);
    let lists = |backend, limit| {
        let mut lists: Vec<Vec<Digits>> = vec![Vec::new(); 80];
        list_each(backend, limit, &puzzles, |index, grid| lists[index].push(*grid));
        list_marks_each(backend, limit, &marks, |index, grid| lists[40 + index].push(*grid));
        lists.iter_mut().for_each(|list| list.sort_unstable());
        lists
    };
    let expected = lists(Backend::Backtrack, u64::MAX);
    assert!(expected.iter().any(|list| list.len() > 5));
    for backend in Backend::available() {
        assert!(lists(backend, u64::MAX) == expected, "{}", backend.name());
        for limit in [0, 1, 5] {
            for (some, all) in lists(backend, limit).iter().zip(&expected) {
                assert_eq!(some.len(), all.len().min(limit as usize), "{}", backend.name());
                assert!(
                    some.is_sorted_by(|a, b| a < b) && some.iter().all(|grid| all.contains(grid))
                );
            }
        }
    }
}
