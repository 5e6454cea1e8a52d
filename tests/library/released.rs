//! These stop compiling if a released item changes its type or loses a trait.

use std::fmt::{Debug, Display};

use lanedoku::*;

use crate::{MINIMAL, puzzles};

fn is_error<T: std::error::Error + Clone + Eq + Send + Sync>() {}

#[test]
fn the_items_of_2ba880e() {
    fn is_value<T: Copy + Eq + std::hash::Hash + Debug + Display + Send + Sync>() {}
    fn first(mut series: impl Iterator<Item = Puzzle> + Send + 'static) -> Puzzle {
        series.next().unwrap()
    }
    is_value::<Puzzle>();
    is_value::<Solution>();
    is_error::<BoardError>();
    is_error::<ParsePuzzleError>();
    let _: fn(&[Puzzle]) -> Vec<Outcome> = solve_batch;
    let _: fn(&Puzzle, u64) -> u64 = count;
    let _: fn(&mut [[char; 9]; 9]) -> Result<(), BoardError> = solve_board;
    let puzzle = first(generate(2));
    let solution: [u8; 81] = solve(&puzzle).solution().unwrap().digits();
    assert_eq!(puzzle, puzzles(MINIMAL)[0]);
    assert!(puzzle.digits().iter().zip(solution).all(|(&clue, digit)| clue == 0 || clue == digit));
}

#[test]
fn the_items_of_95bc65c() {
    fn is_option<T: Copy + Eq + Debug + Send + Sync>(_: &[T]) {}
    type Pair = (Puzzle, Solution);
    type Lists = Vec<Option<Vec<Solution>>>;
    is_option(&[Sameness::Equivalent, Sameness::Exact]);
    is_option(&[Kind::Unique, Kind::Multiple, Kind::Unsolvable, Kind::Clash]);
    is_option(&[Pattern::Rotational, Pattern::Mirror, Pattern::Diagonal]);
    is_option(&[Measure::Clues, Measure::Se, Measure::Depth, Measure::Search]);
    is_error::<GenerateError>();
    type Results<T> = Vec<Result<T, Outcome>>;
    let _: fn(&[Puzzle]) -> Vec<Puzzle> = canon;
    let _: fn(&[Puzzle], &[Puzzle], Sameness) -> Vec<bool> = duplicates;
    let _: fn(&[Puzzle], u64, u64) -> Vec<Puzzle> = augment;
    let _: fn(&[Pair], u64, u64) -> Vec<Pair> = augment_pairs;
    let _: fn(&[Puzzle], Option<u64>) -> Results<Puzzle> = minimize;
    let _: fn(&[Puzzle], u64) -> Lists = solutions;
    let _: fn(&[Puzzle], &[Measure]) -> Results<Rating> = rate;

    let generator = Generator::default()
        .clues(30..=32)
        .kinds(&[Kind::Unique])
        .pattern(Pattern::Mirror)
        .rated(Measure::Se, 12..=15);
    let made: Result<Vec<Puzzle>, GenerateError> = generator.clone().make(1, 0..1);
    let rating = rate(&made.unwrap(), &[Measure::Clues, Measure::Se, Measure::Depth])[0].unwrap();
    is_option(&[rating, Rating::default()]);
    let (clues, se, depth, _): (Option<u8>, Option<u8>, Option<u8>, Option<u64>) =
        (rating.clues, rating.se, rating.depth, rating.search);
    assert!(matches!((clues, se, depth), (Some(30..=32), Some(12..=15), Some(0))));
}
