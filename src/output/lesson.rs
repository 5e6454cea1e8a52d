//! An explanation as text for a person.

use std::io::Write;

use super::value::{Value, write_box};
use crate::logic::Technique;
use crate::logic::board::{Board, Candidate, ones};
use crate::logic::bulk::PencilGrid;
use crate::ops::explain::Step;
use crate::puzzle::Puzzle;

const WIDTH: usize = 96;
const INDENT: usize = 5;

/// The puzzle, and its numbered steps. The candidates come before each step that needs them.
pub fn write_lesson(out: &mut Vec<u8>, puzzle: &Puzzle, steps: &[Step]) {
    write_box(out, puzzle);
    let (mut grid, mut board) = (*puzzle, Board::new(&PencilGrid::new(puzzle)));
    for (number, step) in (1..).zip(steps) {
        use Technique::{FullHouse, HiddenSingle, NakedSingle};
        let is_single = matches!(step.technique, FullHouse | HiddenSingle | NakedSingle);
        if !is_single {
            out.push(b'\n');
            write_candidates(out, &grid, &board);
        }
        let _ = write!(out, "{number:>3}. {} (", step.technique);
        Value::Tenths(step.se).write_plain(out);
        if is_single {
            let _ = writeln!(out, "): {}", step.text);
        } else {
            out.extend_from_slice(b")\n");
            step.text.lines().for_each(|line| write_wrapped(out, line));
            out.push(b'\n');
        }
        step.remove.iter().for_each(|&triple| board.remove(candidate(triple)));
        for &triple in &step.place {
            board.place(candidate(triple));
            grid.0[candidate(triple).cell()] = triple[2];
        }
    }
    if grid != *puzzle && grid.is_full() {
        write_box(out, &grid);
    }
}

fn candidate(triple: [u8; 3]) -> Candidate {
    let [row, column, digit] = triple.map(|number| usize::from(number) - 1);
    Candidate::new(row * 9 + column, digit)
}

/// Breaks a line between words, and keeps its indentation.
fn write_wrapped(out: &mut Vec<u8>, line: &str) {
    let own = line.len() - line.trim_start().len();
    let mut row = " ".repeat(INDENT + own - 1);
    for word in line.split_whitespace() {
        if row.len() + word.len() >= WIDTH && !row.trim().is_empty() {
            let _ = writeln!(out, "{row}");
            // In a chain, a line that runs on must not look like the next link.
            row = " ".repeat(INDENT + own - 1 + own.min(4));
        }
        row = row + " " + word;
    }
    let _ = writeln!(out, "{row}");
}

/// A filled cell is in brackets, so that it differs from a cell with one candidate.
fn write_candidates(out: &mut Vec<u8>, grid: &Puzzle, board: &Board) {
    let text_of = |cell: usize| match grid.0[cell] {
        0 => ones(board.digits(cell)).map(|digit| char::from(b'1' + digit as u8)).collect(),
        digit => format!("[{digit}]"),
    };
    let cells: Vec<String> = (0..81).map(text_of).collect();
    let width = |column: usize| cells[column..].iter().step_by(9).fold(3, |a, b| b.len().max(a));
    let line = |label: &str, edge: char, entry: &dyn Fn(usize) -> String| {
        let mut line = format!("{label:>4}");
        for column in 0..9 {
            if column % 3 == 0 {
                line.extend([' ', edge]);
            }
            line += &format!(" {:<1$}", entry(column), width(column));
        }
        format!("{line} {edge}")
    };
    let rule = line("", '+', &|_| String::new());
    let rule = format!("{:INDENT$}{}", "", rule.trim_start().replace(' ', "-"));
    let _ = writeln!(out, "{}", line("", ' ', &|column| format!("c{}", column + 1)).trim_end());
    for row in 0..9 {
        if row % 3 == 0 {
            let _ = writeln!(out, "{rule}");
        }
        let entry = |column: usize| cells[row * 9 + column].clone();
        let _ = writeln!(out, "{}", line(&format!("r{}", row + 1), '|', &entry));
    }
    let _ = writeln!(out, "{rule}");
}
