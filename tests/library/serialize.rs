//! The `serde` feature.

use lanedoku::*;
use serde_json::{from_value, json, to_value};

use crate::{MINIMAL, puzzles, solution_of};

#[test]
fn grids_are_strings_and_are_checked_as_they_are_read() {
    let puzzle = puzzles(MINIMAL)[0];
    let (solution, marks) = (solution_of(&puzzle), PencilMarks::from(puzzle));
    let saved = to_value((puzzle, solution, marks)).unwrap();
    assert_eq!(saved, json!([puzzle.to_string(), solution.to_string(), marks.to_string()]));
    assert_eq!(from_value(saved).ok(), Some((puzzle, solution, marks)));
    assert!(from_value::<Puzzle>(json!("123")).is_err());
    assert!(from_value::<Solution>(json!("1".repeat(81))).is_err());
}

#[test]
fn results_come_back_as_they_were() {
    let puzzle = puzzles(MINIMAL)[0];
    let rating = rate(&[puzzle], &[Measure::Clues])[0].unwrap();
    assert_eq!(to_value(rating).unwrap()["depth"], json!(null));
    let mark = Verifier::default().verify(&[puzzle], &[Answer::MISSING])[0];
    let results = (rating, solve(&puzzle), Outcome::Multiple, mark);
    assert_eq!(from_value(to_value(results).unwrap()).ok(), Some(results));
}
