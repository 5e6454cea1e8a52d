//! The sliced engine against the lane engine, on batches that are large enough for it.

use super::*;
use crate::puzzle::check::has_clash;

/// Enough for the widest vectors.
const LARGE: usize = 2048;

fn samples(text: &str) -> Vec<Puzzle> {
    text.lines().map(|line| line.parse().unwrap()).collect()
}

/// Easy, minimal, hard and full grids, of which most have had clues dropped, changed or added.
fn damaged_puzzles(seed: u64, count: usize) -> Vec<Puzzle> {
    let mut sources = vec![samples(include_str!("../../../data/minimal.txt")); 28];
    sources.push(samples(include_str!("../../../data/easy.txt")));
    sources.push(samples(include_str!("../../../data/hard.txt")));
    sources.push(samples(include_str!("../../../data/easy.answers.txt")));
    let mut random = Random::new(seed, 0);
    let make = |number| {
        let source = &sources[random.below(sources.len())];
        let mut puzzle = disguise(&random.choose(source).unwrap(), seed, number);
        for _ in 0..[0, 1, 3, 8, 30][random.below(5)] {
            let (mut changed, cell) = (puzzle, random.below(81));
            changed.0[cell] = if random.below(3) == 0 { random.below(10) as u8 } else { 0 };
            if !has_clash(&changed) || random.below(16) == 0 {
                puzzle = changed;
            }
        }
        puzzle
    };
    (0..count as u64).map(make).collect()
}

/// Checks every answer that the sliced engine gives, and returns how many puzzles it left.
fn check(backend: Backend, limit: u64, puzzles: &[Puzzle], counted: &[Found]) -> usize {
    let mut seen = vec![0; puzzles.len()];
    let left = dispatch::try_sliced(backend, Goal::Count(limit), puzzles, &mut |index, found| {
        let (puzzle, expected) = (&puzzles[index], &counted[index]);
        let case = || format!("{} at limit {limit}: {puzzle}", backend.name());
        assert_eq!(found.solutions, expected.solutions.min(limit), "{}", case());
        match expected.solutions {
            0 => {}
            1 => assert_eq!(found.first, expected.first, "{}", case()),
            _ => assert!(solves(puzzle, found), "{}", case()),
        }
        seen[index] += 1;
    });
    let left = left.expect("the batch is large enough");
    left.iter().for_each(|&index| seen[index] += 1);
    assert!(seen.iter().all(|&times| times == 1), "{}", backend.name());
    left.len()
}

/// A limit of 3 is beyond the sliced engine.
fn counted(puzzles: &[Puzzle]) -> Vec<Found> {
    answers(Backend::fastest(), Goal::Count(3), puzzles)
}

#[test]
fn it_answers_most_puzzles_of_every_kind_as_the_lanes_do() {
    let puzzles = damaged_puzzles(1, LARGE + 777);
    let counted = counted(&puzzles);
    for solutions in 0..=3 {
        assert!(counted.iter().filter(|found| found.solutions == solutions).count() > 5);
    }
    for backend in vector_backends() {
        for (limit, size) in [(1, LARGE), (2, puzzles.len())] {
            let left = check(backend, limit, &puzzles[..size], &counted);
            assert!(left < size / 4, "{} left {left}", backend.name());
        }
    }
}

#[test]
fn every_clash_and_every_wrong_digit_of_a_full_grid_is_found() {
    let full = samples(include_str!("../../../data/easy.answers.txt"))[0];
    let mut puzzles = clashing_pairs();
    puzzles.extend(with_one_digit_changed(full));
    // Here only a guess or a single completes the clash.
    puzzles.extend(with_one_digit_changed(full).into_iter().map(|mut puzzle| {
        puzzle.0.iter_mut().step_by(2).for_each(|digit| *digit = 0);
        puzzle
    }));
    let counted = counted(&puzzles);
    for backend in vector_backends() {
        assert!(check(backend, 2, &puzzles, &counted) < puzzles.len() / 10, "{}", backend.name());
    }
}

#[test]
fn a_batch_that_it_mostly_gives_up_is_still_answered() {
    let mut puzzles = damaged_puzzles(2, LARGE);
    puzzles.iter_mut().step_by(2).for_each(|puzzle| puzzle.0[9..].fill(0));
    let (backend, counted) = (Backend::fastest(), counted(&puzzles));
    assert!(check(backend, 2, &puzzles, &counted) > LARGE / 2);
    for (found, expected) in answers(backend, Goal::UNIQUE, &puzzles).iter().zip(&counted) {
        assert_eq!(found.outcome(), expected.outcome());
    }
}

/// So many hard puzzles that a batch which starts with them goes over to guessing orders.
fn hard_start() -> Vec<Puzzle> {
    let hard = samples(include_str!("../../../data/hard.txt"));
    (0..3 * LARGE).map(|at| disguise(&hard[at % hard.len()], 1, at as u64)).collect()
}

#[test]
fn guesses_are_counted_and_orders_need_fewer() {
    let puzzles = hard_start();
    for backend in vector_backends() {
        let mut guesses = Vec::new();
        dispatch::try_sliced(backend, Goal::UNIQUE, &puzzles, &mut |_, found| {
            guesses.push(found.guesses)
        });
        assert!(guesses.len() > puzzles.len() / 2);
        assert!(guesses.iter().all(|&count| count <= 512));
        assert!(guesses.iter().any(|&count| count > 16));
        // Guessing cells takes about ten guesses on these.
        let last: u64 = guesses.iter().rev().take(1000).sum();
        assert!((1000..6000).contains(&last), "{}: {last}", backend.name());
    }
}

#[test]
fn guessing_orders_answers_every_kind_as_the_lanes_do() {
    let mut puzzles = hard_start();
    puzzles.extend(damaged_puzzles(3, LARGE));
    puzzles.extend(clashing_pairs());
    let counted = counted(&puzzles);
    for backend in vector_backends() {
        for limit in [1, 2] {
            let left = check(backend, limit, &puzzles, &counted);
            assert!(left < LARGE / 3, "{} left {left}", backend.name());
        }
    }
}
