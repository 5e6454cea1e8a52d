//! The library, as a user's crate sees it.

use lanedoku::{
    BoardError, Outcome, ParsePuzzleError, Puzzle, count, solve, solve_batch, solve_board,
};

const MINIMAL: &str = include_str!("../data/minimal.txt");
const AMBIGUOUS: &str = include_str!("../data/ambiguous.txt");
const UNSOLVABLE: &str = include_str!("../data/unsolvable.txt");

fn puzzles(text: &str) -> Vec<Puzzle> {
    text.lines().map(|line| line.parse().unwrap()).collect()
}

fn board(text: &str) -> [[char; 9]; 9] {
    let mut cells = text.chars();
    [[(); 9]; 9].map(|row| row.map(|()| cells.next().unwrap()))
}

#[test]
fn a_batch_keeps_its_order_and_agrees_with_single_calls() {
    let batch = puzzles(&[AMBIGUOUS, MINIMAL, UNSOLVABLE].concat());
    let outcomes = solve_batch(&batch);
    assert_eq!(outcomes, Vec::from_iter(batch.iter().map(solve)));
    assert_eq!(outcomes[..1000], [Outcome::Multiple; 1000]);
    assert_eq!(outcomes[2000..], [Outcome::Unsolvable; 1000]);
    let solutions = outcomes[1000..2000].iter().map(|it| it.solution().unwrap().to_string());
    assert!(solutions.eq(include_str!("../data/minimal.answers.txt").lines()));
    assert_eq!(solve_batch(&[]), []);
}

#[test]
fn counts_stop_at_the_limit() {
    let counts = include_str!("../data/ambiguous.counts.txt").lines();
    for (puzzle, exact) in puzzles(AMBIGUOUS).iter().zip(counts).take(100) {
        let exact: u64 = exact.parse().unwrap();
        for limit in [0, 1, exact - 1, exact, u64::MAX] {
            assert_eq!(count(puzzle, limit), exact.min(limit));
        }
    }
}

#[test]
fn a_board_is_untouched_on_an_error() {
    let error_of = |text: &str| {
        let mut cells = board(text);
        let error = solve_board(&mut cells).unwrap_err();
        assert_eq!(cells, board(text));
        error
    };
    assert_eq!(error_of(AMBIGUOUS), BoardError::Multiple);
    assert_eq!(error_of(UNSOLVABLE), BoardError::Unsolvable);
    assert_eq!(error_of(&format!("{:.<81}", "11")), BoardError::Unsolvable);
    // The low byte of this character is the digit 1.
    let error = error_of(&format!("{}\u{131}{}", &MINIMAL[..11], &MINIMAL[12..81]));
    assert!(matches!(error, BoardError::Character { row: 1, column: 2, found: '\u{131}', .. }));
}

#[test]
fn text_that_is_no_puzzle_has_a_typed_error() {
    let error_of = |text: String| text.parse::<Puzzle>().unwrap_err();
    for length in [0, 80, 82] {
        let error = error_of(".".repeat(length));
        assert!(matches!(error, ParsePuzzleError::Length { found, .. } if found == length));
    }
    // The second is 81 bytes long, and the third 81 characters.
    for (stranger, dots) in [('x', 78), ('é', 77), ('é', 78)] {
        let error = error_of(format!("12{stranger}{}", ".".repeat(dots)));
        assert!(
            matches!(error, ParsePuzzleError::Character { index: 2, found, .. } if found == stranger)
        );
    }
}

/// This stops compiling if a released item changes its type or loses a trait.
#[test]
fn released_items_keep_their_types() {
    use std::fmt::{Debug, Display};
    fn is_value<T: Copy + Eq + std::hash::Hash + Debug + Display + Send + Sync>() {}
    fn is_error<T: std::error::Error + Clone + Eq + Send + Sync>() {}
    fn first(mut series: impl Iterator<Item = Puzzle> + Send + 'static) -> Puzzle {
        series.next().unwrap()
    }
    is_value::<Puzzle>();
    is_value::<lanedoku::Solution>();
    is_error::<BoardError>();
    is_error::<ParsePuzzleError>();
    let _: fn(&[Puzzle]) -> Vec<Outcome> = solve_batch;
    let _: fn(&Puzzle, u64) -> u64 = count;
    let _: fn(&mut [[char; 9]; 9]) -> Result<(), BoardError> = solve_board;
    let puzzle = first(lanedoku::generate(2));
    let solution: [u8; 81] = solve(&puzzle).solution().unwrap().digits();
    assert_eq!(puzzle, puzzles(MINIMAL)[0]);
    assert!(puzzle.digits().iter().zip(solution).all(|(&clue, digit)| clue == 0 || clue == digit));
}
