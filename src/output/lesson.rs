//! An explanation as text for a person.

use std::io::Write;

use super::value::write_box;
use crate::logic::board::ones;
use crate::ops::explain::Step;
use crate::puzzle::{Position, Puzzle};

const WIDTH: usize = 96;
const INDENT: usize = 5;

/// The puzzle, its steps, and the grid that they fill.
pub fn write_lesson(out: &mut Vec<u8>, puzzle: &Puzzle, steps: &[Step]) {
    write_box(out, puzzle);
    let mut position = Position::from(*puzzle);
    write_steps(out, position.scenes(steps, false));
    steps.iter().for_each(|step| position.take(step));
    if position.board != *puzzle && position.board.is_full() {
        write_box(out, &position.board);
    }
}

/// Numbered steps. The candidates come before each step that needs them, unless they were just shown.
pub fn write_steps<'a>(out: &mut Vec<u8>, scenes: impl Iterator<Item = (Position, &'a Step)>) {
    let mut shown = None;
    for (number, (position, step)) in (1..).zip(scenes) {
        if step.technique.is_single() {
            let _ = writeln!(out, "{number:>3}. {}: {}", title(step), step.text);
            continue;
        }
        if shown.replace(position) != Some(position) {
            out.push(b'\n');
            write_candidates(out, &position);
        }
        let _ = writeln!(out, "{number:>3}. {}", title(step));
        step.text.lines().for_each(|line| write_wrapped(out, line));
        out.push(b'\n');
    }
}

/// Such as `x-chain (6.6): skyscraper` or `unique-rectangle (4.5): type 1`.
pub fn title(step: &Step) -> String {
    let pattern = step.pattern.map(|pattern| format!(": {pattern}"));
    let detail = pattern.or(step.kind.map(|kind| format!(": type {kind}"))).unwrap_or_default();
    format!("{} ({}.{}){detail}", step.technique, step.se / 10, step.se % 10)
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
fn write_candidates(out: &mut Vec<u8>, position: &Position) {
    let (grid, board) = (position.board, position.candidates());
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
