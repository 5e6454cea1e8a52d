//! Puzzles, solving, counting and verifying.

use lanedoku::*;

use crate::{AMBIGUOUS, MINIMAL, UNSOLVABLE, puzzles, solution_of};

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
    assert!(solutions.eq(include_str!("../../data/minimal.answers.txt").lines()));
    assert_eq!(solve_batch(&[]), []);
}

#[test]
fn counts_stop_at_the_limit() {
    let counts = include_str!("../../data/ambiguous.counts.txt").lines();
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

#[test]
fn a_puzzle_is_made_from_digits_and_read_by_cell() {
    let puzzle = puzzles(MINIMAL)[0];
    let mut digits = puzzle.digits();
    assert_eq!(Puzzle::try_from(digits), Ok(puzzle));
    assert_eq!(puzzle.clues(), digits.iter().filter(|&&digit| digit != 0).count());
    assert!((0..81).all(|at| puzzle[at] == digits[at] && puzzle[(at / 9, at % 9)] == digits[at]));
    digits[80] = 10;
    assert!(Puzzle::try_from(digits).unwrap_err().to_string().contains("10"));

    let full = Puzzle::from(solution_of(&puzzle));
    assert_eq!(full.clues(), 81);
    assert!(Puzzle::BLANK < puzzle && puzzle < full);
}

#[test]
fn any_solution_is_one_of_those_listed_and_the_smallest_is_the_first() {
    let batch = &puzzles(AMBIGUOUS)[..50];
    let any = solve_batch_with(batch, SolveMode::Any);
    let smallest = solve_batch_with(batch, SolveMode::Smallest);
    let counts = count_batch(batch, u64::MAX);
    for (at, list) in solutions(batch, u64::MAX).into_iter().enumerate() {
        let list = list.unwrap();
        assert_eq!([list.len() as u64, count(&batch[at], u64::MAX)], [counts[at]; 2]);
        assert!(list.contains(&any[at].solution().unwrap()));
        assert_eq!(smallest[at], Outcome::Solved(list[0]));
        assert_eq!(solve_with(&batch[at], SolveMode::Smallest), smallest[at]);
    }
    assert_eq!(solutions(batch, 1), vec![None; 50]);
    assert_eq!(count_batch(batch, 0), [0; 50]);
}

#[test]
fn ruling_out_a_digit_of_the_solution_leaves_none() {
    let puzzle = puzzles(MINIMAL)[0];
    let (solution, mut marks) = (solution_of(&puzzle), PencilMarks::from(puzzle));
    assert_eq!(PencilMarks::solve_batch(&[marks], SolveMode::Unique), [Outcome::Solved(solution)]);
    marks.rule_out(40, solution[40]);
    assert_eq!(PencilMarks::count_batch(&[marks], 2), [0]);
}

#[test]
fn a_verifier_is_as_strict_as_it_is_told() {
    let (proper, ambiguous) = (puzzles(MINIMAL)[0], puzzles(AMBIGUOUS)[0]);
    let one_of_many = solve_with(&ambiguous, SolveMode::Any);
    let batch = [proper, proper, ambiguous, ambiguous];
    let answers = [solve(&proper).into(), Answer::MISSING, one_of_many.into(), Answer::other()];
    let right = |verifier: Verifier| -> Vec<bool> {
        verifier.verify(&batch, &answers).iter().map(|mark| mark.is_right()).collect()
    };
    assert_eq!(right(Verifier::default()), [true, false, true, false]);
    assert_eq!(right(Verifier::default().strict(true)), [true, false, true, false]);
    assert_eq!(right(Verifier::default().unique(true)), [true, false, false, false]);
}
