use std::cell::Cell;
use std::ops::Range;

use super::board::Board;
use super::*;
use crate::ops::dedup::digest;
use crate::puzzle::Puzzle;
use crate::puzzle::random::Random;
use crate::puzzle::{cell_in, units_of};
use crate::solver::Backend;
use crate::{count, solve};

const PATTERNS: [Option<ClueSymmetry>; 4] = [
    None,
    Some(ClueSymmetry::Rotational),
    Some(ClueSymmetry::Mirror),
    Some(ClueSymmetry::Diagonal),
];

fn design(kind: Kind, clues: Option<usize>, symmetry: Option<ClueSymmetry>) -> Design {
    Design { kinds: vec![kind], clues: clues.map(Clues::exactly), symmetry }
}

fn make(design: &Design, numbers: Range<u64>) -> Vec<Puzzle> {
    design.make(Backend::fastest(), 42, numbers, None).expect("within reach")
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

fn kind_of(puzzle: &Puzzle) -> Kind {
    match count(puzzle, 2) {
        0 if clashes(puzzle) => Kind::Clash,
        0 => Kind::Unsolvable,
        1 => Kind::Unique,
        _ => Kind::Multiple,
    }
}

fn image_of(cell: usize, symmetry: Option<ClueSymmetry>) -> usize {
    let (row, column) = (cell / 9, cell % 9);
    let (row, column) = match symmetry {
        None => (row, column),
        Some(ClueSymmetry::Rotational) => (8 - row, 8 - column),
        Some(ClueSymmetry::Mirror) => (row, 8 - column),
        Some(ClueSymmetry::Diagonal) => (column, row),
    };
    row * 9 + column
}

/// A filter that passes about one puzzle in `odds`.
fn one_in(odds: u128) -> impl Fn(&[Puzzle]) -> Vec<bool> {
    move |puzzles| puzzles.iter().map(|puzzle| digest(puzzle).is_multiple_of(odds)).collect()
}

#[test]
fn each_kind_has_its_verdict_its_pattern_and_its_number_of_clues() {
    for (kind, symmetry) in Kind::ALL.into_iter().flat_map(|kind| PATTERNS.map(|p| (kind, p))) {
        let (fewest, most) = kind.sampled_clues(symmetry).into_inner();
        // The lowest counts of a proper puzzle take too long for a quick test.
        let fewest = if fewest >= 17 { fewest + 4 } else { fewest };
        for wanted in [None, Some(fewest), Some(fewest + 1), Some(30), Some(most - 1), Some(most)] {
            let puzzles = make(&design(kind, wanted, symmetry), 0..4);
            assert_eq!(puzzles.len(), 4);
            for puzzle in puzzles {
                assert_eq!(kind_of(&puzzle), kind, "{puzzle}");
                assert!(wanted.is_none_or(|wanted| clues(&puzzle).count() == wanted), "{puzzle}");
                assert!(
                    clues(&puzzle).all(|cell| puzzle.0[image_of(cell, symmetry)] != 0),
                    "{puzzle}"
                );
            }
        }
    }
}

#[test]
fn a_minimal_puzzle_needs_every_clue_or_pair() {
    for symmetry in PATTERNS {
        for puzzle in make(&design(Kind::Unique, None, symmetry), 0..15) {
            for cell in clues(&puzzle) {
                let mut thinner = puzzle;
                (thinner.0[cell], thinner.0[image_of(cell, symmetry)]) = (0, 0);
                assert_eq!(count(&thinner, 2), 2, "{puzzle} without cell {cell}");
            }
        }
    }
}

#[test]
fn a_puzzle_depends_on_neither_its_engine_nor_its_batch() {
    for symmetry in [None, Some(ClueSymmetry::Mirror)] {
        let design = Design { kinds: Kind::ALL.into(), clues: Some(Clues::exactly(32)), symmetry };
        let all = make(&design, 0..40);
        for backend in Backend::available() {
            assert_eq!(design.make(backend, 42, 30..40, None), Ok(all[30..].into()), "{backend:?}");
        }
    }
    let series: Vec<_> = crate::generate(42).take(20).collect();
    assert_eq!(Design::default().make(Backend::Portable, 42, 0..20, None), Ok(series));
}

#[test]
fn kinds_take_turns_and_each_goes_round_the_counts() {
    let kinds = [Kind::Unique, Kind::Clash];
    let range = Clues { fewest: Some(40), most: Some(43) };
    let puzzles = make(&Design { kinds: kinds.into(), clues: Some(range), symmetry: None }, 0..8);
    for (number, clues) in (0..).zip([40, 42, 41, 43, 42, 40, 43, 41]) {
        let alone = design(kinds[number as usize % 2], Some(clues), None);
        assert_eq!(make(&alone, number..number + 1), [puzzles[number as usize]]);
    }
}

#[test]
fn open_ends_stop_where_each_kind_does() {
    let counts = |kind, fewest, most| {
        let design =
            Design { kinds: vec![kind], clues: Some(Clues { fewest, most }), symmetry: None };
        make(&design, 0..4).iter().map(Puzzle::clues).collect::<Vec<_>>()
    };
    assert_eq!(counts(Kind::Unique, Some(79), None), [79, 80, 81, 79]);
    assert_eq!(counts(Kind::Multiple, Some(76), None), [76, 77, 76, 77]);
    assert_eq!(counts(Kind::Clash, None, Some(4)), [2, 3, 4, 2]);
}

#[test]
fn plans_out_of_reach_are_refused() {
    let refusal = |kinds: &[Kind], fewest, most| {
        let design =
            Design { kinds: kinds.into(), clues: Some(Clues { fewest, most }), symmetry: None };
        design.make(Backend::fastest(), 1, 0..1, None).expect_err("out of reach").to_string()
    };
    assert!(refusal(&[Kind::Unique], Some(16), Some(30)).contains("17 to 81"));
    assert!(refusal(&[Kind::Unique], None, Some(16)).contains("of 16 is out of reach"));
    assert!(refusal(&[Kind::Unique, Kind::Multiple], Some(78), None).contains("0 to 77"));
    assert!(refusal(&[Kind::Unique], Some(40), Some(30)).contains("empty"));
    assert!(refusal(&[], None, None).contains("no kind"));
}

#[test]
fn a_filtered_puzzle_passes_and_does_not_depend_on_its_batch() {
    let design = design(Kind::Clash, Some(80), None);
    // The longer odds outlast some puzzles' patience.
    for (odds, count) in [(5, 300), (3000, 6)] {
        let keep = one_in(odds);
        let make =
            |numbers| design.make(Backend::fastest(), 1, numbers, Some(&keep)).expect("in reach");
        let all = make(0..count);
        assert_eq!(keep(&all), vec![true; count as usize]);
        assert_eq!([make(0..1), make(1..count)].concat(), all);
    }
}

#[test]
fn a_hopeless_filter_ends_after_one_trial_in_large_batches() {
    let (calls, judged) = (Cell::new(0), Cell::new(0));
    let keep = |puzzles: &[Puzzle]| {
        calls.set(calls.get() + 1);
        judged.set(judged.get() + puzzles.len());
        vec![false; puzzles.len()]
    };
    let made =
        design(Kind::Unique, Some(81), None).make(Backend::fastest(), 1, 0..1 << 40, Some(&keep));
    assert!(matches!(made, Err(OutOfReach::Filter { .. })), "{made:?}");
    assert!(judged.get() < 70_000 && judged.get() / calls.get() >= 256, "{judged:?} {calls:?}");
}

#[test]
fn a_count_that_is_seldom_drawn_does_not_fail_its_filter() {
    // It refuses every puzzle until it is shown one with another count.
    let has_relented = Cell::new(false);
    let keep = |puzzles: &[Puzzle]| {
        has_relented.set(has_relented.get() || puzzles.iter().any(|it| it.clues() != 21));
        vec![has_relented.get(); puzzles.len()]
    };
    let made = design(Kind::Unique, Some(21), None).make(Backend::fastest(), 1, 0..1, Some(&keep));
    assert_eq!(made.map(|puzzles| puzzles[0].clues()), Ok(21));
}

#[test]
fn a_board_forces_exactly_the_singles() {
    let mut random = Random::new(1, 0);
    for clues in 0..81 {
        let solution = fill::random_full(&mut random);
        let (mut board, order) = (Board::new(&Puzzle(solution)), random.permutation::<81>());
        order[clues..].iter().for_each(|&cell| board.clear(cell.into()));
        let digits = board.puzzle.0;
        let members = |unit| (0..9).map(move |place| cell_in(unit, place));
        let fits = |cell: usize, digit| {
            let mut peers = units_of(cell).into_iter().flat_map(members);
            digits[cell] == 0 && peers.all(|peer| digits[peer] != digit)
        };
        for cell in (0..81).filter(|&cell| digits[cell] == 0) {
            let digit = solution[cell];
            let is_naked = (1..=9).filter(|&digit| fits(cell, digit)).count() == 1;
            let is_hidden = |unit| members(unit).filter(|&cell| fits(cell, digit)).count() == 1;
            let is_single = is_naked || units_of(cell).into_iter().any(is_hidden);
            assert_eq!(board.forces(cell, digit), is_single, "{} {cell}", board.puzzle);
            assert_eq!(Board::new(&board.puzzle).forces(cell, digit), is_single);
        }
    }
}

#[test]
fn a_swap_is_a_second_solution() {
    let (mut random, mut swaps_found) = (Random::new(2, 0), 0);
    for clues in 25..65 {
        let solution = fill::random_full(&mut random);
        let (mut board, order) = (Board::new(&Puzzle(solution)), random.permutation::<81>());
        order[clues..].iter().for_each(|&cell| board.clear(cell.into()));
        let swaps = swaps::Swaps::of(&solution);
        for cell in (0..81).filter(|&cell| swaps.can_change(&board, cell)) {
            let is_possible = |digit| {
                let mut guess = board.puzzle;
                guess.0[cell] = digit;
                count(&guess, 1) == 1
            };
            assert_eq!(board.puzzle.0[cell], 0);
            assert!((1..=9).any(|digit| digit != solution[cell] && is_possible(digit)));
            swaps_found += 1;
        }
    }
    assert!(swaps_found > 50, "{swaps_found}");
}

#[test]
fn a_disguise_keeps_the_clue_and_solution_counts() {
    let originals = make(&design(Kind::Multiple, Some(34), None), 0..5);
    for (original, number) in originals.iter().cycle().zip(0..50) {
        let copy = disguise(original, 9, number);
        assert_ne!(&copy, original);
        assert_eq!(clues(&copy).count(), 34);
        assert_eq!(count(&copy, 100_000), count(original, 100_000));
    }
}

#[test]
fn added_clues_keep_the_old_ones_and_the_solution() {
    let puzzle = make(&design(Kind::Unique, Some(26), None), 0..1)[0];
    let solution = solve(&puzzle).solution().expect("one solution");
    for target in [0, 26, 27, 50, 81, 90] {
        let fuller = add_clues(&puzzle, &solution, target, 1, 2);
        assert_eq!(clues(&fuller).count(), target.clamp(26, 81));
        assert!(clues(&puzzle).all(|cell| fuller.0[cell] == puzzle.0[cell]));
        assert_eq!(solve(&fuller).solution(), Some(solution));
    }
    assert_ne!(add_clues(&puzzle, &solution, 50, 1, 2), add_clues(&puzzle, &solution, 50, 1, 3));
}
