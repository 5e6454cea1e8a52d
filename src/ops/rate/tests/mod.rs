//! Every engine against the reference.

mod reference;

use super::*;
use crate::ops::generate::{Clues, Design, Kind, disguise};
use crate::puzzle::CELLS;
use crate::puzzle::random::Random;
use reference::Grid;

/// The first with each rating among seed 1's minimal puzzles.
const BY_RATING: [(u8, &str); 16] = [
    (12, "8....75....93.....2....5..84.3......7...2.98.......2......521.49.4....3.....7...5"),
    (15, "8.......6.3....8.1...9...4.1..6.5.84...23....7.....2..32.............569..58.9..."),
    (17, "..18...5.....274..76.3..9.....9..723.7............81......3....9...4.26..2......."),
    (20, "...8...64.2..4......1..9......38....5..92..1.7.3...5.....4..3.235.....8..9...865."),
    (23, ".4...795........62.9.8..4..46.3.....9....814..756..3.....1.5.......3.5..1.7......"),
    (25, "9.2.5...3...8.4..7..6...2....1.....8.......2....9.6....8.....7.....3..4541.7.9..."),
    (26, "6.9.........7...9.3...1..26.3.......41.5....7...87.1....2.......8......4.7...251."),
    (28, ".8....6...9..8...4.4.5....2.2.....5.917.....8..5...9.......976....74..3...2.1...."),
    (30, "..95...2.........9.41....7.6.....2.5....8....5....7186.....3...3..21..5..1...64.."),
    (32, "..4..39...7.6.....21...5...9...8..6.8.1.....4.4...7..1..5.21..3......5....27..1.."),
    (34, ".2.8....4...5.23..1.7...5...........2..1...455..6...1.4.3.8........157......3..6."),
    (36, "9.2.7..............4.83..67...71.9..1.5..6.3...82....5..4.....1.........6.9...45."),
    (38, "9..2....3.83...1..1..7......3.8294.....4.......53.6..762..........9..8....9..271."),
    (40, ".5.....3.9.6.3.....1...2.5..9371..6.7.....1.....5...4......76.2..76........4.83.."),
    (42, ".2..4...898.5.....1..........8.........98.2135...7....3.2...7.....1924......6..5."),
    (44, "1..4..96...8..9..7....68...4.18..3..9...34...7......2...7.....1......49.6..9....."),
];

/// Arto Inkala's AI Escargot, JPF's Easter Monster and tarek's Golden Nugget.
const DEPTH_TWO: [&str; 3] = [
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..",
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1",
    ".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7.....",
];

/// Philip Newman's Loki, the first puzzle known to have depth 3.
const LOKI: &str =
    "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6..";

/// The reference knows the techniques up to this rating.
const BASIC_LIMIT: u8 = 44;

const NUMBERS: [Measure; 4] = [Measure::Clues, Measure::Se, Measure::Depth, Measure::Search];

fn rate(
    backend: Backend,
    puzzles: &[Puzzle],
    measures: &[Measure],
) -> Vec<Result<Rating, Outcome>> {
    Rate { measures: measures.to_vec(), se_limit: BASIC_LIMIT }.each(backend, puzzles)
}

fn parse(text: &str) -> Puzzle {
    text.parse().unwrap()
}

fn generated(kind: Kind, clues: Option<usize>, count: u64) -> impl Iterator<Item = Puzzle> {
    let design = Design { kinds: vec![kind], clues: clues.map(Clues::exactly), symmetry: None };
    design.make(Backend::fastest(), clues.unwrap_or(0) as u64, 0..count, None).unwrap().into_iter()
}

/// Grids with every number of clues: part of a solution, and the same with one cell redrawn.
fn every_density() -> Vec<Puzzle> {
    let mut grids = Vec::new();
    for (clues, mut grid) in generated(Kind::Unique, Some(CELLS), 82).enumerate() {
        let mut random = Random::new(7, clues as u64);
        for &cell in &random.permutation::<CELLS>()[clues..] {
            grid.0[usize::from(cell)] = 0;
        }
        grids.push(grid);
        grid.0[random.below(CELLS)] = 1 + random.below(9) as u8;
        grids.push(grid);
    }
    grids
}

fn by_definition(puzzle: &Puzzle) -> Result<Rating, Outcome> {
    let mut outcome = Outcome::Unsolvable;
    solve_each(Backend::fastest(), Goal::UNIQUE, &[*puzzle], |_, found| outcome = found.outcome());
    outcome.solution().ok_or(outcome)?;
    Ok(Rating {
        clues: Some(puzzle.0.iter().filter(|&&digit| digit != 0).count() as u8),
        se: Grid::new(puzzle).se(),
        depth: Some(Grid::new(puzzle).depth()),
        search: Some(Grid::new(&canon(puzzle)).branch_points()),
        ..Rating::default()
    })
}

/// Checks each puzzle on every engine, in a different symmetry on each, and returns its rating.
fn checked(puzzles: &[Puzzle]) -> Vec<Result<Rating, Outcome>> {
    let expected: Vec<_> = puzzles.iter().map(by_definition).collect();
    // Plain backtracking is too slow on sparse grids.
    let backends = Backend::available().filter(|backend| !matches!(backend, Backend::Backtrack));
    for (seed, backend) in (0..).zip(backends) {
        for (number, (puzzle, expected)) in (0..).zip(puzzles.iter().zip(&expected)) {
            let disguised = disguise(puzzle, seed, number);
            let rated = rate(backend, &[disguised], &NUMBERS);
            assert_eq!(rated, [*expected], "{disguised} on {}", backend.name());
        }
    }
    expected
}

#[test]
fn singles_match_the_reference_at_every_density() {
    let mut endings = Vec::new();
    for grid in every_density().into_iter().chain(generated(Kind::Unsolvable, Some(30), 50)) {
        let mut marks = PencilGrid::new(&grid);
        let ending = marks.apply_singles();
        let found = (ending != Singles::Fail).then(|| {
            (ending == Singles::Solve, std::array::from_fn(|cell| marks.candidates.digits_at(cell)))
        });
        let expected = Grid::new(&grid).after_singles();
        assert_eq!(found, expected.map(|grid| (grid.is_full(), grid.candidates)), "{grid}");
        endings.push(ending);
    }
    assert!([Singles::Solve, Singles::Stall, Singles::Fail].iter().all(|e| endings.contains(e)));
}

#[test]
fn ratings_match_the_reference_at_every_density() {
    let ratings = checked(&every_density());
    assert!(ratings.contains(&Err(Outcome::Multiple)));
    assert!(ratings.contains(&Err(Outcome::Unsolvable)));
    let solved = Rating { depth: Some(0), search: Some(0), ..Rating::default() };
    assert!(ratings.contains(&Ok(Rating { clues: Some(80), se: Some(10), ..solved })));
    assert!(ratings.contains(&Ok(Rating { clues: Some(81), se: Some(0), ..solved })));
}

#[test]
fn minimal_puzzles_match_the_reference() {
    let ratings = checked(&generated(Kind::Unique, None, 80).collect::<Vec<_>>());
    assert!(ratings.iter().flatten().any(|rating| rating.se.is_none()));
}

#[test]
fn each_rule_gives_its_rating() {
    let ratings = checked(&BY_RATING.map(|(_, text)| parse(text)));
    for (rating, (se, _)) in ratings.iter().zip(BY_RATING) {
        assert_eq!(rating.unwrap().se, Some(se));
    }
}

#[test]
fn famous_puzzles_have_depth_two() {
    for rating in checked(&DEPTH_TWO.map(parse)) {
        assert_eq!(rating.unwrap().depth, Some(2));
    }
}

#[test]
fn loki_has_depth_three() {
    for (seed, backend) in (0..).zip(Backend::available()) {
        let rated = rate(backend, &[disguise(&parse(LOKI), seed, 0)], &[Measure::Depth]);
        assert_eq!(rated[0].unwrap().depth, Some(3), "{}", backend.name());
    }
}

#[test]
fn only_the_measures_asked_for_are_given() {
    let mut puzzles = BY_RATING.map(|(_, text)| parse(text)).to_vec();
    puzzles.insert(5, Puzzle::BLANK);
    let all: Vec<_> = puzzles.iter().map(by_definition).collect();
    for measure in NUMBERS {
        let part = |all: Rating| match measure {
            Measure::Clues => Rating { clues: all.clues, ..Rating::default() },
            Measure::Se => Rating { se: all.se, ..Rating::default() },
            Measure::Depth => Rating { depth: all.depth, ..Rating::default() },
            _ => Rating { search: all.search, ..Rating::default() },
        };
        let expected: Vec<_> = all.iter().map(|rating| rating.map(part)).collect();
        assert_eq!(rate(Backend::Backtrack, &puzzles, &[measure]), expected, "{}", measure.name());
    }
}
