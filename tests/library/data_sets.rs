//! Generating, comparing, rating, augmenting and minimizing.

use lanedoku::*;

use crate::{AMBIGUOUS, MINIMAL, puzzles, solution_of};

#[test]
fn copies_share_a_canonical_form_and_keep_their_solutions() {
    let originals = &puzzles(MINIMAL)[..40];
    let pairs: Vec<_> = originals.iter().map(|puzzle| (*puzzle, solution_of(puzzle))).collect();
    let (copies, forms) = (augment(originals, 3, 5), canon(originals));
    assert_eq!(canon(&copies), Vec::from_iter(forms.iter().flat_map(|&form| [form; 3])));
    assert_ne!(copies, augment(originals, 3, 6));
    let expected: Vec<_> = copies.iter().map(|copy| (*copy, solution_of(copy))).collect();
    assert_eq!(augment_pairs(&pairs, 3, 5), expected);
}

#[test]
#[should_panic(expected = "pair 1 does not keep its puzzle's clues")]
fn another_puzzles_solution_is_not_augmented() {
    let [first, second, ..] = puzzles(MINIMAL)[..] else { panic!("too few samples") };
    let _ = augment_pairs(&[(first, solution_of(&first)), (second, solution_of(&first))], 1, 5);
}

#[test]
fn a_copy_is_a_duplicate_unless_only_the_same_cells_count() {
    let originals = &puzzles(MINIMAL)[..3];
    let batch = [originals, &augment(originals, 1, 5), &originals[..1]].concat();
    let (no, yes) = (false, true);
    assert_eq!(duplicates(&batch, &[], Sameness::Equivalent), [no, no, no, yes, yes, yes, yes]);
    assert_eq!(duplicates(&batch, &batch[1..2], Sameness::Exact), [no, yes, no, no, no, no, yes]);
    let twins = DuplicateFinder::new(Sameness::Equivalent).add(&batch);
    assert_eq!(twins, [None, None, None, Some(0), Some(1), Some(2), Some(0)]);
}

#[test]
fn a_minimized_puzzle_needs_each_of_its_clues() {
    let solution = solution_of(&puzzles(MINIMAL)[0]);
    for seed in [None, Some(1)] {
        let results = minimize(&[solution.into(), puzzles(AMBIGUOUS)[0]], seed);
        let [Ok(minimal), Err(Outcome::Multiple)] = results[..] else { panic!("{results:?}") };
        assert_eq!(solution_of(&minimal), solution);
        for cell in (0..81).filter(|&cell| minimal[cell] != 0) {
            let mut digits = minimal.digits();
            digits[cell] = 0;
            assert_eq!(solve(&digits.try_into().unwrap()), Outcome::Multiple);
        }
    }
}

#[test]
fn a_measure_that_was_not_asked_for_is_unknown() {
    let batch = [puzzles(MINIMAL)[0], puzzles(AMBIGUOUS)[0]];
    let [Ok(rating), Err(Outcome::Multiple)] = rate(&batch, &[Measure::Clues])[..] else {
        panic!()
    };
    assert_eq!(rating.get(Measure::Clues), Some(batch[0].clues() as u64));
    for measure in [Measure::Se, Measure::Depth, Measure::Search] {
        assert_eq!(rating.get(measure), None);
    }
    assert_eq!((rating.depth, rating.search), (None, None));
}

#[test]
fn a_generator_gives_any_part_of_its_series() {
    assert_eq!(Generator::default().make(2, 10..20).unwrap(), puzzles(MINIMAL)[10..20]);
    let generator = Generator::default().clues(30..33).kinds(&[Kind::Unique, Kind::Multiple]);
    let made = generator.make(1, 0..20).unwrap();
    assert_eq!(on_this_thread(|| generator.make(1, 5..9)).unwrap(), made[5..9]);
    assert!(made.iter().all(|puzzle| (30..33).contains(&puzzle.clues())));
    assert_eq!(count_batch(&made, 2), [1, 2].repeat(10));
    assert!(Generator::default().clues(..=16).make(1, 0..1).is_err());
}

#[test]
fn derived_puzzles_go_round_their_originals() {
    let originals = &puzzles(MINIMAL)[..3];
    let made = Generator::default().derived_from(originals).unwrap().make(1, 0..6).unwrap();
    assert_eq!(canon(&made), canon(originals).repeat(2));
    assert!(Generator::default().derived_from(&[]).unwrap().make(1, 0..1).is_err());
}
