//! Each layout, sound and damaged, with fixtures written from our own puzzles.

mod grids;
mod lists;
mod oracles;
mod properties;
mod round_trip;
mod tables;

use super::invariants::read_all;
use super::request::Request;
use crate::puzzle::Puzzle;
use crate::record::Content;

/// Which puzzle to change before it is written, and how.
type Damage<'a> = Option<(usize, &'a dyn Fn(&str) -> String)>;

/// A few puzzles and their solutions, as text.
fn samples() -> Vec<(String, String)> {
    let puzzles = include_str!("../../../data/minimal.txt").lines();
    let solutions = include_str!("../../../data/minimal.answers.txt").lines();
    puzzles
        .zip(solutions)
        .take(5)
        .map(|(puzzle, solution)| (puzzle.into(), solution.into()))
        .collect()
}

fn puzzles() -> Vec<String> {
    samples().into_iter().map(|(puzzle, _)| puzzle).collect()
}

/// Each record's puzzle, or the cause of its being invalid.
fn records(text: impl AsRef<[u8]>) -> Vec<Result<Puzzle, String>> {
    let text = text.as_ref();
    let entries = read_all(text, &Request::default(), 1 << 18)
        .unwrap_or_else(|error| panic!("{error:#}\n{}", String::from_utf8_lossy(text)));
    let record = |seen: super::invariants::Seen| match seen.content {
        Content::Invalid(cause) => Some(Err(cause.into())),
        _ => seen.puzzle.map(Ok),
    };
    entries.into_iter().filter_map(record).collect()
}

#[track_caller]
fn refusal(text: impl AsRef<[u8]>) -> String {
    let read = read_all(text.as_ref(), &Request::default(), 1 << 18);
    format!("{:#}", read.map(|seen| seen.len()).expect_err("the input is refused"))
}

/// Asserts that `text` holds the sample puzzles, but for an invalid one at `damaged`.
#[track_caller]
fn assert_reads(text: &str, damaged: Option<usize>) {
    let mut expected: Vec<_> = puzzles().iter().map(|puzzle| puzzle.parse().ok()).collect();
    if let Some(index) = damaged {
        expected[index] = None;
    }
    let actual = records(text);
    assert_eq!(
        actual.iter().cloned().map(Result::ok).collect::<Vec<_>>(),
        expected,
        "\n{text}\n{actual:?}"
    );
}

/// The sample puzzles, each written by `record`, with one of them changed by `damage` first.
fn written(record: impl Fn(usize, &str) -> String, damage: Damage<'_>) -> String {
    let text = |(index, puzzle): (usize, &String)| match damage {
        Some((place, damage)) if place == index => record(index, &damage(puzzle)),
        _ => record(index, puzzle),
    };
    puzzles().iter().enumerate().map(text).collect()
}

fn rows_of(puzzle: &str) -> Vec<&str> {
    puzzle.as_bytes().chunks(9).map(|row| str::from_utf8(row).unwrap()).collect()
}

fn spread(row: &str, cell: impl Fn(char) -> String, separator: &str) -> String {
    row.chars().map(cell).collect::<Vec<_>>().join(separator)
}
