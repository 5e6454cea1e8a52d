use super::*;
use crate::solver::{Engine, Goal, complete};
use crate::{count, puzzle::cell_in};

const KINDS: [Kind; 4] = [Kind::Unique, Kind::Multiple, Kind::Unsolvable, Kind::Clash];

fn make(engine: Engine, recipe: Recipe, numbers: Range<u64>) -> Vec<Puzzle> {
    complete(engine, Goal::ANY, Drafts::new(recipe, 42, numbers)).into_puzzles().collect()
}

fn clues(puzzle: &Puzzle) -> impl Iterator<Item = usize> {
    (0..81).filter(|&cell| puzzle.0[cell] != 0)
}

fn clashes(puzzle: &Puzzle) -> bool {
    (0..27).any(|unit| {
        let digits: Vec<_> = (0..9).map(|place| puzzle.0[cell_in(unit, place)]).collect();
        (1..=9).any(|digit| digits.iter().filter(|&&other| other == digit).count() > 1)
    })
}

#[test]
fn each_kind_has_its_verdict_and_its_number_of_clues() {
    for (kind, solutions) in KINDS.into_iter().zip([1, 2, 0, 0]) {
        let range = kind.reachable_clues();
        // The two lowest counts of a proper puzzle take too long for a quick test.
        let lowest = if *range.start() >= 20 { range.start() + 2 } else { *range.start() };
        for wanted in [None, Some(lowest), Some(30), Some(*range.end())] {
            for puzzle in make(Engine::fastest(), Recipe { kind, clues: wanted }, 0..10) {
                assert_eq!(count(&puzzle, 2), solutions, "{kind:?} {puzzle}");
                assert_eq!(clashes(&puzzle), kind == Kind::Clash, "{kind:?} {puzzle}");
                assert!(wanted.is_none_or(|wanted| clues(&puzzle).count() == wanted), "{puzzle}");
            }
        }
    }
}

#[test]
fn a_minimal_puzzle_needs_every_clue() {
    for puzzle in crate::generate(3).take(30) {
        for cell in clues(&puzzle) {
            let mut thinner = puzzle;
            thinner.0[cell] = 0;
            assert_eq!(count(&thinner, 2), 2, "{puzzle} without cell {cell}");
        }
    }
}

#[test]
fn a_puzzle_depends_on_neither_its_engine_nor_its_batch() {
    for kind in KINDS {
        let recipe = Recipe { kind, clues: Some(32) };
        let all = make(Engine::fastest(), recipe, 0..40);
        for engine in Engine::available() {
            assert_eq!(make(engine, recipe, 30..40), all[30..], "{}", engine.name());
        }
    }
    let series: Vec<_> = crate::generate(42).take(20).collect();
    assert_eq!(series, make(Engine::Portable, Recipe::MINIMAL, 0..20));
}

#[test]
fn a_disguise_keeps_the_clue_and_solution_counts() {
    let originals = make(Engine::fastest(), Recipe { kind: Kind::Multiple, clues: Some(34) }, 0..5);
    for number in 0..50 {
        let (original, copy) = (originals[number % 5], disguise(&originals, 9, number as u64));
        assert_ne!(copy, original);
        assert_eq!(clues(&copy).count(), 34);
        assert_eq!(count(&copy, 100_000), count(&original, 100_000));
    }
}
