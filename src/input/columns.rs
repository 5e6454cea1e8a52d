//! Decides which of a file's fields holds the puzzle, and which its solution.

use std::cmp::Reverse;
use std::num::NonZeroUsize;
use std::str::FromStr;

use anyhow::{Result, bail, ensure};

use super::cells::Look;
use super::text::quoted;

const PUZZLE_NAMES: [&str; 11] = [
    "puzzle", "quiz", "quizze", "question", "problem", "board", "grid", "sudoku", "given", "input",
    "unsolved",
];
const SOLUTION_NAMES: [&str; 8] =
    ["solution", "answer", "solved", "result", "output", "target", "completion", "response"];

fn is_one_of(name: &[u8], names: &[&str]) -> bool {
    let name = name.to_ascii_lowercase();
    let singular = name.strip_suffix(b"s").unwrap_or(&name);
    names.iter().any(|known| known.as_bytes() == singular)
}

fn has_word_of(name: &[u8], names: &[&str]) -> bool {
    name.split(|byte| !byte.is_ascii_alphabetic()).any(|word| is_one_of(word, names))
}

/// Such as `puzzle` or `Quizzes`, but not `puzzle_id`.
pub fn is_puzzle_name(name: &[u8]) -> bool {
    is_one_of(name, &PUZZLE_NAMES)
}

/// Such as `puzzle_id` or `initial_board`.
pub fn mentions_puzzle(name: &[u8]) -> bool {
    has_word_of(name, &PUZZLE_NAMES)
}

/// Such as `solutions` or `solved_board`.
pub fn mentions_solution(name: &[u8]) -> bool {
    has_word_of(name, &SOLUTION_NAMES)
}

/// A name that only a header would have.
pub fn is_known_name(name: &[u8]) -> bool {
    is_puzzle_name(name) || is_one_of(name, &SOLUTION_NAMES) || is_one_of(name, &["id", "statu"])
}

/// The user's own choice of the puzzle's field.
#[derive(Clone, Debug)]
pub enum Choice {
    Name(String),
    Number(NonZeroUsize),
}

impl FromStr for Choice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse::<usize>() {
            Ok(number) => NonZeroUsize::new(number).map(Self::Number).ok_or("columns count from 1"),
            Err(_) => Ok(Self::Name(text.into())),
        }
    }
}

/// What one field held in the rows of the sample.
#[derive(Clone, Default)]
pub struct Column {
    pub name: Vec<u8>,
    pub unsolved: usize,
    pub full: usize,
    pub damaged: usize,
}

impl Column {
    pub fn tally(&mut self, look: Look) {
        match look {
            Look::Unsolved => self.unsolved += 1,
            Look::Full => self.full += 1,
            Look::Damaged => self.damaged += 1,
            Look::Other => {}
        }
    }

    pub fn evidence(&self) -> usize {
        self.unsolved + self.full + self.damaged
    }
}

/// The places of the puzzle and its solution among a file's fields.
#[derive(Clone, Copy)]
pub struct Picked {
    pub puzzle: usize,
    pub solution: Option<usize>,
}

pub fn pick(columns: &[Column], choice: Option<&Choice>) -> Result<Picked> {
    let puzzle = match choice {
        Some(choice) => find(columns, choice)?,
        None => likeliest_puzzle(columns),
    };
    if let (None, [_, _, ..], Some(column)) = (choice, columns, columns.get(puzzle)) {
        ensure!(
            column.unsolved > 0 || column.full == 0 || !mentions_solution(&column.name),
            "found only solutions, in {}, and no field of puzzles; --column reads it all the same",
            quoted(&column.name)
        );
    }
    let likeness = |&index: &usize| {
        let column = &columns[index];
        let named = mentions_solution(&column.name);
        (named && column.evidence() > 0, column.full, is_one_of(&column.name, &SOLUTION_NAMES[..2]))
    };
    let others = (0..columns.len()).filter(|&index| index != puzzle);
    let solution = others.filter(|index| likeness(index) != (false, 0, false)).max_by_key(likeness);
    Ok(Picked { puzzle, solution })
}

/// A column of damaged puzzles beats a column of sound solutions, so that it is reported.
fn likeliest_puzzle(columns: &[Column]) -> usize {
    let rows = columns.iter().map(Column::evidence).max().unwrap_or(0);
    let likeness = |&index: &usize| {
        let Column { name, unsolved, full, damaged } = &columns[index];
        let is_solution = mentions_solution(name);
        let mentioned = mentions_puzzle(name) && !is_solution;
        let named = mentioned && (is_puzzle_name(name) || columns[index].evidence() > 0);
        let as_puzzles = |count: usize| if is_solution { 0 } else { count };
        let mostly_damaged = as_puzzles(*damaged) * 2 >= rows.max(1);
        let first_signs = (as_puzzles(*unsolved) > 0, named, *unsolved, mostly_damaged);
        (first_signs, as_puzzles(*full), mentioned, *full, *damaged, Reverse(index))
    };
    (0..columns.len()).max_by_key(likeness).unwrap_or(0)
}

fn find(columns: &[Column], choice: &Choice) -> Result<usize> {
    match choice {
        Choice::Number(number) if number.get() <= columns.len() => Ok(number.get() - 1),
        Choice::Number(number) => {
            bail!("there is no column {number}: the records have {} field(s)", columns.len())
        }
        Choice::Name(wanted) => {
            let names = || columns.iter().map(|column| &column.name[..]);
            let exact = names().position(|name| name == wanted.as_bytes());
            if let Some(index) =
                exact.or(names().position(|name| name.eq_ignore_ascii_case(wanted.as_bytes())))
            {
                return Ok(index);
            }
            let known: Vec<_> =
                names().filter(|name| !name.is_empty()).take(20).map(quoted).collect();
            if known.is_empty() {
                bail!("there is no column {wanted:?}: the file has no header, so give a number");
            }
            bail!("there is no column {wanted:?}: the columns are {}", known.join(", "))
        }
    }
}
