//! Explanations, against a slow checker that knows only the public steps.

mod chains;
mod grid;
mod hints;
mod patterns;
mod players;

use std::collections::HashSet;
use std::panic::catch_unwind;

use grid::Grid;
use lanedoku::{
    Explainer, Explanation, Level, Measure, Outcome, Puzzle, Step, Technique, augment, explain,
    generate, rate, trace,
};

/// Generated puzzles that need rare techniques, each with the rating that FPGX, a port of
/// Explainer, gives it.
const RARE: &str = include_str!("rare.txt");

/// Arto Inkala's AI Escargot, JPF's Easter Monster and Philip Newman's Loki, with their published ratings.
const FAMOUS: [(&str, u8); 3] = [
    ("1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..", 105),
    ("1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1", 116),
    ("57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6..", 119),
];

fn rare() -> Vec<Puzzle> {
    RARE.lines().map(|line| line[..81].parse().unwrap()).collect()
}

fn prove(grid: &Grid, step: &Step) {
    assert!(step.place.len() + step.remove.len() > 0 && !step.text.is_empty());
    assert!(step.place.iter().chain(&step.remove).all(|candidate| grid.0.contains(candidate)));
    if step.chains.is_empty() {
        patterns::prove(grid, step)
    } else {
        chains::prove(grid, step)
    }
    if let Some(pattern) = step.pattern {
        assert!(players::links(grid, step, pattern).contains(&step.remove[0]));
    }
}

/// Proves each step in turn, and returns the grid that is left.
fn replay(puzzle: &Puzzle, steps: &[Step]) -> Grid {
    let mut grid = Grid::new(puzzle);
    for step in steps {
        assert!(catch_unwind(|| prove(&grid, step)).is_ok(), "in {puzzle}: {}", step.text);
        assert!(step.se <= 15 || !grid.has_hidden_single(), "{puzzle} has an easier step");
        grid = grid.without(step.remove.clone());
        step.place.iter().for_each(|&placed| grid.place(placed));
    }
    grid
}

/// Explanations that solve their puzzles in true steps, and agree with `rate`.
fn checked(puzzles: &[Puzzle]) -> Vec<Explanation> {
    let explanations: Vec<_> = explain(puzzles).into_iter().map(Result::unwrap).collect();
    let ratings = rate(puzzles, &[Measure::Se, Measure::Technique]);
    for ((puzzle, explanation), rating) in puzzles.iter().zip(&explanations).zip(ratings) {
        let (steps, rating) = (&explanation.steps, rating.unwrap());
        assert!(replay(puzzle, steps).0.is_empty());
        assert_eq!(steps.iter().map(|step| step.place.len()).sum::<usize>(), 81 - puzzle.clues());
        let hardest = steps.iter().rev().max_by_key(|step| step.se).unwrap();
        assert_eq!([explanation.se, rating.se], [Some(hardest.se); 2], "{puzzle}");
        assert_eq!(rating.technique, Some(hardest.technique), "{puzzle}");
    }
    explanations
}

#[test]
fn every_step_of_every_technique_is_true() {
    let mut puzzles: Vec<_> = generate(18).take(200).chain(augment(&rare(), 2, 1)).collect();
    puzzles.push(FAMOUS[0].0.parse().unwrap());
    let steps: Vec<_> = checked(&puzzles).into_iter().flat_map(|it| it.steps).collect();
    let used: HashSet<_> = steps.iter().map(|step| step.technique).collect();
    let unused = Technique::ALL.iter().copied().filter(|it| !used.contains(it));
    assert_eq!(Vec::from_iter(unused), hints::PLAYERS);

    let named: HashSet<_> = steps.iter().filter_map(|step| step.pattern).collect();
    use Technique::{Skyscraper, TurbotFish, TwoStringKite, WWing};
    assert!(named.is_superset(&[Skyscraper, TwoStringKite, TurbotFish, WWing].into()), "{named:?}");
}

#[test]
fn a_chain_through_cells_of_two_is_named_an_xy_chain() {
    let puzzles: Vec<_> = generate(19).take(2000).collect();
    let has_one =
        |it: &Explanation| it.steps.iter().any(|step| step.pattern == Some(Technique::XyChain));
    let explanations = puzzles.iter().zip(explain(&puzzles));
    let found: Vec<_> =
        explanations.filter(|(_, it)| it.as_ref().is_ok_and(has_one)).map(|(it, _)| *it).collect();
    assert!(!checked(&found).is_empty());
}

#[test]
fn the_hardest_puzzles_get_true_steps_and_their_published_ratings() {
    for (text, published) in FAMOUS {
        let se = checked(&[text.parse().unwrap()])[0].se.unwrap();
        assert!(se.abs_diff(published) <= 2, "{text} is rated {se}");
    }
}

#[test]
#[ignore = "needs LANEDOKU_PUZZLES, a file with a puzzle on each line"]
fn every_step_in_a_file_is_true() {
    let text = std::fs::read_to_string(std::env::var_os("LANEDOKU_PUZZLES").unwrap()).unwrap();
    let puzzles: Vec<_> = text.lines().map(|line| line[..81].parse().unwrap()).collect();
    assert!(!puzzles.is_empty());
    puzzles.chunks(64).for_each(|some| drop(checked(some)));
}

#[test]
fn the_checker_refuses_a_step_that_has_been_changed() {
    let puzzles = rare();
    let mut refused = HashSet::new();
    for (puzzle, explanation) in puzzles.iter().zip(explain(&puzzles)) {
        let (steps, solution) = (explanation.unwrap().steps, lanedoku::solve(puzzle).solution());
        for (index, step) in steps.iter().enumerate() {
            if let [[row, column, _], ..] = step.remove[..]
                && refused.insert(step.technique)
            {
                let truth = solution.unwrap().digits()[usize::from(row * 9 + column - 10)];
                let (grid, mut wrong) = (replay(puzzle, &steps[..index]), step.clone());
                wrong.remove[0][2] = truth;
                assert!(catch_unwind(|| prove(&grid, &wrong)).is_err(), "{}", step.text);
            }
        }
    }
    assert!(refused.len() > 20);
}

#[test]
fn rare_puzzles_have_explainer_s_ratings_under_any_symmetry() {
    let copies = augment(&rare(), 3, 2);
    let ratings = rate(&copies, &[Measure::Se, Measure::Technique]);
    for (line, ratings) in RARE.lines().zip(ratings.chunks(3)) {
        let label: u8 = line.split(' ').nth(1).unwrap().replace('.', "").parse().unwrap();
        // Which regions Explainer tries depends on how the puzzle is turned.
        let slack = u8::from(line.ends_with("forcing-chains"));
        assert!((label - slack..=label).contains(&ratings[0].unwrap().se.unwrap()), "{line}");
        assert!(ratings.iter().all(|rating| *rating == ratings[0]), "{line}");
    }
}

/// Each is rated otherwise if one rule is not quite Explainer's.
#[test]
fn large_graves_whole_cycles_and_passing_rectangles_are_rated_as_explainer_does() {
    let cases = [
        ("........1.....2345..6..7.8...3..859...8.61....5.2......4.......5....67..6..31....", 60),
        ("........1.....2.3...4..5.62.....671...6.7....37.82..9..4.....5.6..1.8..48..54....", 68),
        ("...........1..2.34.5.367..8.......6...2..5..93..89....1........526....1.93851.6..", 71),
    ];
    let explanations = checked(&cases.map(|(text, _)| text.parse().unwrap()));
    assert!(explanations.iter().map(|it| it.se).eq(cases.map(|(_, se)| Some(se))));
}

#[test]
fn a_limit_ends_the_steps_and_hides_the_rating_but_not_the_level() {
    let measures = [Measure::Se, Measure::Technique, Measure::Level];
    for puzzle in generate(3).take(20).chain(rare()) {
        let whole = explain(&[puzzle]).remove(0).unwrap();
        let rating = rate(&[puzzle], &measures)[0].unwrap();
        let se = whole.se.unwrap();
        assert_eq!(Explainer::default().se_limit(se).rate(&[puzzle], &measures), [Ok(rating)]);

        let lower = Explainer::default().se_limit(se - 1);
        let hidden = lower.rate(&[puzzle], &measures)[0].unwrap();
        assert_eq!((hidden.se, hidden.technique, hidden.level), (None, None, rating.level));
        let part = lower.explain(&[puzzle]).remove(0).unwrap();
        let before = whole.steps.iter().take_while(|step| step.se < se);
        assert!(part.se.is_none() && part.steps.iter().eq(before), "{puzzle}");

        let level =
            [(15, Level::Easy), (25, Level::Medium), (50, Level::Hard), (90, Level::Diabolical)];
        let level = level.into_iter().find(|&(above, _)| se < above).map(|(_, level)| level);
        assert_eq!(rating.level, level.or(Some(Level::Extreme)));
    }
}

#[test]
fn a_count_of_steps_keeps_the_first_ones() {
    let puzzles: Vec<_> = generate(4).take(20).collect();
    for (hint, whole) in
        Explainer::default().steps(1).explain(&puzzles).into_iter().zip(explain(&puzzles))
    {
        let (hint, whole) = (hint.unwrap(), whole.unwrap());
        assert_eq!((hint.se, &hint.steps[..]), (whole.se, &whole.steps[..1]));
    }
}

#[test]
fn ep_and_ed_are_those_of_the_first_steps() {
    // Grids that have been played up to a harder step, so that not every first step is a single.
    let mut puzzles: Vec<_> = generate(6).take(10).collect();
    for (puzzle, explanation) in rare().into_iter().zip(explain(&rare())) {
        let mut digits = puzzle.digits();
        for step in explanation.unwrap().steps.iter().take_while(|step| step.se < 45) {
            step.place.iter().for_each(|it| digits[usize::from(it[0] * 9 + it[1] - 10)] = it[2]);
        }
        puzzles.push(digits.try_into().unwrap());
    }
    let (measures, mut kinds) = ([Measure::Ep, Measure::Ed], HashSet::new());
    let copies = rate(&augment(&puzzles, 1, 1), &measures);
    for ((puzzle, explanation), copy) in puzzles.iter().zip(explain(&puzzles)).zip(copies) {
        let steps = explanation.unwrap().steps;
        let first = steps.split_inclusive(|step| !step.place.is_empty()).next().unwrap();
        let (ep, ed) = (first.iter().map(|step| step.se).max().unwrap(), first[0].se);
        let rating = rate(&[*puzzle], &measures)[0].unwrap();
        assert_eq!((rating.ep, rating.ed, Ok(rating)), (Some(ep), Some(ed), copy), "{puzzle}");
        let limited = Explainer::default().se_limit(ep - 1).rate(&[*puzzle], &measures)[0].unwrap();
        assert_eq!((limited.ep, limited.ed), (None, (ed < ep).then_some(ed)), "{puzzle}");
        kinds.insert((ep > 44, ed > 44));
    }
    assert_eq!(kinds.len(), 3);
}

#[test]
fn a_trace_follows_the_steps() {
    let puzzles: Vec<_> = generate(5).take(50).chain(rare()).collect();
    for (trace, explanation) in trace(&puzzles).into_iter().zip(explain(&puzzles)) {
        let steps = explanation.unwrap().steps;
        let expected = steps.split_inclusive(|step| !step.place.is_empty()).map(|steps| {
            let [row, column, _] = steps.last().unwrap().place[0];
            (row * 9 + column - 10, steps.iter().rev().max_by_key(|it| it.se).unwrap().technique)
        });
        assert_eq!(trace.unwrap(), Vec::from_iter(expected));
    }
}

#[test]
fn only_a_puzzle_with_one_solution_and_a_blank_has_steps() {
    let full = Puzzle::from(lanedoku::solve(&rare()[0]).solution().unwrap());
    let clashing = format!("{:.<81}", "11").parse().unwrap();
    let results = explain(&[full, Puzzle::BLANK, clashing]);
    let summary: Vec<_> = results.into_iter().map(|it| it.map(|it| (it.se, it.steps))).collect();
    assert_eq!(summary, [Ok((Some(0), vec![])), Err(Outcome::Multiple), Err(Outcome::Unsolvable)]);
    let rating = rate(&[full], &[Measure::Level, Measure::Technique])[0].unwrap();
    assert_eq!((rating.level, rating.technique), (Some(Level::Easy), None));
}
