//! The job of `generate --suite`: makes runs of cases, with their answers if the format has room.

use std::ops::Range;

use anyhow::Result;

use super::generating::Written;
use super::pipeline::{Job, Worker};
use crate::ops::ColumnType::Text;
use crate::ops::Heading;
use crate::ops::parallel::solve_all;
use crate::ops::suite::{TestCase, suite};
use crate::output::Format;
use crate::output::value::{Value, write_list};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Status;
use crate::solver::{Found, Goal};

/// The column that says what each case is for.
pub const TESTS: &str = "tests";

pub const SUITE_COLUMNS: [Heading; 4] =
    [("puzzle", Text), ("solution", Text), ("status", Text), (TESTS, Text)];

pub struct MakingSuite {
    pub seed: u64,
    pub format: Format,
}

impl MakingSuite {
    fn write(&self, out: &mut Vec<u8>, line: u64, case: &TestCase, found: &Found) {
        let (status, tests) = (Status::of_count(found.solutions).name(), case.tests);
        let solution = found.outcome().solution().map(Puzzle::from);
        let (puzzle, answer) = (Value::Grid(&case.puzzle), Value::from(solution.as_ref()));
        match self.format {
            Format::Csv | Format::Tsv | Format::Parquet => {
                let values = [puzzle, answer, Value::Word(status), Value::Word(tests)];
                self.format
                    .write_row(out, SUITE_COLUMNS.map(|(name, _)| name).into_iter().zip(values));
            }
            Format::Jsonl | Format::Json => self.format.write_row(
                out,
                [
                    ("line", Value::Number(line)),
                    ("puzzle", puzzle),
                    ("status", Value::Word(status)),
                    ("solution", answer),
                    (TESTS, Value::Word(tests)),
                ],
            ),
            Format::Case => {
                out.extend_from_slice(br#"{"input":"#);
                write_list(out, Some(&case.puzzle));
                out.extend_from_slice(br#","expected":"#);
                write_list(out, solution.as_ref());
                out.extend(format!(",\"status\":\"{status}\",\"tests\":\"{tests}\"}}\n").bytes());
            }
            other => other.write_grid(out, Ok(&case.puzzle)),
        }
    }
}

impl Job for MakingSuite {
    type Part = Range<u64>;
    type Done = Written;

    fn run(&self, numbers: Range<u64>, worker: &Worker<'_, Self::Done>) -> Result<()> {
        let cases = suite(worker.backend, self.seed, numbers.clone());
        let puzzles: Vec<_> = cases.iter().map(|case| case.puzzle).collect();
        let answers = solve_all(worker.backend, Goal::UNIQUE, &puzzles, |found| *found);
        let mut bytes = Vec::new();
        for ((number, case), found) in numbers.zip(&cases).zip(&answers) {
            self.write(&mut bytes, number + 1, case, found);
        }
        worker.emit(Written { bytes, puzzles: cases.len() as u64, unrated: 0 })
    }
}
