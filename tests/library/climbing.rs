//! Puzzles that are climbed to, checked by a plain solver.

use lanedoku::{
    Explainer, Generator, Kind, Measure, Pattern, Puzzle, Sameness, Technique, duplicates, rate,
};

use crate::plain::{self, Verdict};
use crate::{AMBIGUOUS, MINIMAL, puzzles};

fn assert_proper_and_unrelated(made: &[Puzzle], others: &[Puzzle]) {
    let solution = |puzzle| match plain::solve(puzzle, None) {
        Verdict::Solved(digits) => Puzzle::try_from(digits).unwrap(),
        verdict => panic!("{puzzle}: {verdict:?}"),
    };
    let [made, others] = [made, others].map(|it| Vec::from_iter(it.iter().map(solution)));
    assert!(!duplicates(&made, &others, Sameness::Equivalent).contains(&true));
}

fn clues(puzzles: &[Puzzle]) -> Vec<usize> {
    puzzles.iter().map(Puzzle::clues).collect()
}

#[test]
fn a_climb_reaches_each_low_count_of_clues() {
    for (wanted, count) in [(19, 50), (18, 50), (17, 2)] {
        let made = Generator::default().clues(wanted..=wanted).make(1, 0..count).unwrap();
        assert_eq!(clues(&made), vec![wanted as usize; count as usize]);
        assert_proper_and_unrelated(&made, &[]);
    }
}

#[test]
fn a_climb_reaches_depth_two() {
    let made = Generator::default().rated(Measure::Depth, 2..=2).make(1, 0..20).unwrap();
    assert_eq!(made.len(), 20);
    assert!(made.iter().all(plain::outlasts_trials));
    assert_proper_and_unrelated(&made, &[]);
}

#[test]
fn a_climb_reaches_high_ratings() {
    for (wanted, count) in [(92..=92, 3), (94..=119, 3), (101..=119, 1)] {
        let generator = Generator::default().rated(Measure::Se, wanted.clone()).climb();
        let made = generator.make(1, 0..count).unwrap();
        assert_eq!(made.len() as u64, count);
        assert_proper_and_unrelated(&made, &[]);
        for rating in Explainer::default().se_limit(119).rate(&made, &[Measure::Se]) {
            assert!(wanted.contains(&rating.unwrap().get(Measure::Se).unwrap()), "{rating:?}");
        }
    }
}

#[test]
fn a_climb_from_depth_three_finds_more() {
    let starts =
        ["..34.8......7.........26..3......32.25..9..61..1.6.9.5.3....51.6.5....3991......2"
            .parse()
            .unwrap()];
    let generator = Generator::default().rated(Measure::Depth, 3..).climb();
    let made = generator.derived_from(&starts).unwrap().make(1, 0..2).unwrap();
    let depths =
        rate(&made, &[Measure::Depth]).into_iter().map(|rating| rating.unwrap().depth.unwrap());
    assert_eq!(Vec::from_iter(depths), [3, 3]);
    assert_proper_and_unrelated(&made, &starts);
}

#[test]
fn a_climb_meets_clues_and_difficulty_together() {
    let easy = Generator::default().clues(19..=19).rated(Measure::Depth, 0..=0);
    let deep = Generator::default().clues(24..=24).rated(Measure::Depth, 2..=2);
    for (generator, expected) in [(easy, (19, 0)), (deep, (24, 2))] {
        let made = generator.make(1, 0..4).unwrap();
        assert_proper_and_unrelated(&made, &[]);
        for rating in rate(&made, &[Measure::Clues, Measure::Depth]) {
            assert_eq!(rating.map(|it| (it.clues.unwrap(), it.depth.unwrap())), Ok(expected));
        }
    }
}

#[test]
fn a_puzzle_depends_only_on_its_number() {
    let generator = Generator::default().clues(18..=19).kinds(&[Kind::Unique, Kind::Clash]);
    let all = generator.make(3, 0..70).unwrap();
    assert_eq!(clues(&all[..6]), [18, 19, 19, 18, 18, 19]);
    for part in [0..1, 6..7, 45..56] {
        let expected = &all[part.start as usize..part.end as usize];
        assert_eq!(generator.make(3, part).unwrap(), expected);
    }
}

#[test]
fn a_range_mixes_drawn_puzzles_with_climbed_ones() {
    let made = Generator::default().clues(19..=48).make(3, 0..31).unwrap();
    assert_eq!(clues(&made), Vec::from_iter((19..=48).chain([19])));
    assert_proper_and_unrelated(&made, &[]);
}

#[test]
fn a_difficulty_among_twenty_clues_is_reached_from_every_seed() {
    let generator = Generator::default().clues(20..=20).technique(Technique::XyWing);
    for seed in 0..10 {
        let made = generator.make(seed, 0..2).unwrap();
        assert_eq!(clues(&made), [20; 2]);
        for rating in rate(&made, &[Measure::Technique]) {
            assert_eq!(rating.unwrap().technique, Some(Technique::XyWing));
        }
    }
}

#[test]
fn a_climb_keeps_clear_of_references() {
    let generator = Generator::default().clues(19..=19);
    let test = generator.make(1, 0..60).unwrap();
    assert_proper_and_unrelated(&generator.against(&test).make(1, 0..60).unwrap(), &test);
}

#[test]
fn an_open_end_goes_below_twenty_only_if_it_must() {
    assert_eq!(Generator::default().clues(..=20).haul(), None);
    assert_eq!(clues(&Generator::default().clues(..=18).make(1, 0..2).unwrap()), [17, 18]);
}

#[test]
fn a_climb_from_given_puzzles_gives_only_new_ones() {
    for count in [1, 100] {
        let starts = &puzzles(MINIMAL)[..count];
        let given = [starts, &puzzles(AMBIGUOUS)[..3]].concat();
        let derived = Generator::default().climb().derived_from(&given).unwrap();
        assert_eq!(derived.originals(), starts);
        let made = derived.make(1, 0..100).unwrap();
        assert_proper_and_unrelated(&made, starts);
    }
}

#[test]
fn aims_out_of_reach_are_refused() {
    let any = Generator::default;
    for (generator, cause) in [
        (any().clues(16..=16).climb(), "no puzzle with another count"),
        (any().rated(Measure::Depth, 4..).climb(), "no puzzle is known"),
        (any().rated(Measure::Depth, 3..), "ask for a climb"),
        (any().rated(Measure::Se, 101..), "ask for a climb"),
        (any().rated(Measure::Se, 101..).technique(Technique::Nishio).climb(), "do not overlap"),
        (any().clues(19..=19).pattern(Pattern::Mirror), "22 to 81"),
        (any().clues(21..=21).rated(Measure::Clues, 25..), "leaves out some"),
        (any().pattern(Pattern::Mirror).climb(), "no kind or symmetry"),
        (any().clues(70..=70).rated(Measure::Depth, 3..).climb(), "a trial climb found no"),
    ] {
        let refusal = generator.make(1, 0..1).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
