//! Finds the runs in plain text. A *run* is cells that follow each other with no word between.

use super::markup::{EMPTY_CELL, ROW_END};
use crate::puzzle::CELLS;

const NUMBER_WORDS: [&str; 9] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// What a label says that a run is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Row,
    Column,
    Box,
}

/// What the words before a run say that the writer is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    /// Checking a grid, or quoting the puzzle.
    Quotes,
    /// Replacing an earlier answer.
    Revises,
}

/// What stands between a run and the one before it.
#[derive(Clone, Copy, Default)]
pub struct Lead {
    pub words: usize,
    /// Those of the words that have a number, as `r1c2` does.
    pub labels: usize,
    /// Whether a blank line, or a line of words, lies between.
    pub is_apart: bool,
    /// Whether its own line starts with words.
    pub is_worded: bool,
    pub unit: Option<Unit>,
    pub cue: Option<Cue>,
}

#[derive(Clone, Default)]
pub struct Run {
    /// Digits, and marks that may be blanks or only punctuation.
    pub cells: Vec<u8>,
    pub lead: Lead,
    pub line: usize,
    /// Where it ends in the text.
    pub end: usize,
}

impl Run {
    pub fn digits(&self) -> usize {
        self.cells.iter().filter(|cell| cell.is_ascii_digit()).count()
    }
}

pub fn of(text: &str) -> Vec<Run> {
    let mut scanner = Scanner { text, ..Scanner::default() };
    while let Some(next) = text[scanner.at..].chars().next() {
        scanner.take(next);
    }
    scanner.end_run();
    joined(without_coordinates(scanner.runs))
}

#[derive(Default)]
struct Scanner<'a> {
    text: &'a str,
    at: usize,
    runs: Vec<Run>,
    /// The run at hand, or only its lead so far, and its number of digits.
    run: Run,
    digits: usize,
    line: Line,
}

/// What the line at hand has had so far.
#[derive(Default)]
struct Line {
    words: usize,
    has_row: bool,
    has_anything: bool,
    has_unit: bool,
    cue: Option<Cue>,
}

fn is_cell(character: char) -> bool {
    character.is_ascii_digit() || ".-_*?x".contains(character) || character == EMPTY_CELL
}

fn length_while(text: &str, holds: impl Fn(char) -> bool) -> usize {
    text.find(|it| !holds(it)).unwrap_or(text.len())
}

impl Scanner<'_> {
    fn take(&mut self, next: char) {
        let rest = &self.text[self.at..];
        let letters = &rest[..length_while(rest, char::is_alphabetic)];
        if letters.contains(|it| it != 'x') {
            self.word(letters);
        } else if is_cell(next) {
            self.group(&rest[..length_while(rest, is_cell)]);
        } else {
            self.at += next.len_utf8();
            match next {
                '\n' | ROW_END => return self.end_line(next == ROW_END),
                ':' | '=' => self.end_label(),
                '(' | '[' if is_bracketed_cell(rest) => {}
                '(' | '[' | '#' | '/' | '>' | '→' if self.digits == 9 => self.end_run(),
                _ => {}
            }
        }
        self.line.has_anything |= !next.is_whitespace();
    }

    fn word(&mut self, letters: &str) {
        if let Some(at) = NUMBER_WORDS.iter().position(|word| *word == letters) {
            self.at += letters.len();
            return self.push(&[b'1' + at as u8]);
        } else if matches!(letters, "null" | "none") && self.digits > 0 {
            self.at += letters.len();
            return self.push(b"?");
        } else if letters == "and" && self.digits == 8 {
            return self.at += letters.len();
        }
        self.end_run();
        self.at += letters.len();
        // A short number on its end is part of it, as in `row_1`.
        let rest = &self.text[self.at..];
        let joint = usize::from(rest.starts_with('_'));
        let number = length_while(&rest[joint..], |it| it.is_ascii_digit());
        let is_label = (1..=2).contains(&number);
        self.at += if is_label { joint + number } else { 0 };

        let (lead, line) = (&mut self.run.lead, &mut self.line);
        lead.words += 1;
        lead.labels += usize::from(is_label);
        line.words += 1;
        if let Some(unit) = unit_of(letters, is_label).filter(|_| !line.has_unit) {
            (lead.unit, line.has_unit) = (Some(unit), true);
        }
        // "Check the final grid" announces a check.
        if let Some(cue) = cue_of(letters).filter(|_| line.cue != Some(Cue::Quotes)) {
            (lead.cue, line.cue) = (Some(cue), Some(cue));
        }
    }

    /// Takes cells that have nothing between them.
    fn group(&mut self, group: &str) {
        self.at += group.len();
        let after = &self.text[self.at..];
        let is_first = self.digits == 0;
        match group.as_bytes() {
            // The number of an item in a list. NumPy writes every cell so.
            [b'0'..=b'9', b'.'] if is_first && !starts_with_float(after) => self.run.cells.clear(),
            [b'1'..=b'9', b'.'] if self.digits == 9 && starts_with_digit(after) => self.end_run(),
            [digit @ b'0'..=b'9', b'.', b'0'] => self.push(&[*digit]),
            // A sum, or the like.
            [b'1'..=b'9', b'0'..=b'9'] if is_first || self.digits == 9 => self.end_run(),
            [b'1'..=b'9', b'.', row @ ..] if is_first && (8..=10).contains(&row.len()) => {
                self.push(row);
                self.end_run();
            }
            cells if cells.len() >= 9 => {
                self.end_run();
                self.push(cells);
                self.end_run();
            }
            cells => self.push(cells),
        }
    }

    fn push(&mut self, cells: &[u8]) {
        if self.run.cells.is_empty() {
            self.run.lead.is_worded = self.line.words > 0;
        }
        self.run.cells.extend(cells);
        self.run.end = self.at;
        self.digits += cells.iter().filter(|cell| cell.is_ascii_digit()).count();
    }

    /// At a colon, which may follow a row's number, or part a row's boxes.
    fn end_label(&mut self) {
        if self.digits % 9 == 1 && self.run.cells.last().is_some_and(u8::is_ascii_digit) {
            self.run.cells.pop();
            self.digits -= 1;
        }
        if !matches!(self.run.cells.len(), 3 | 6) || self.run.cells.len() > self.digits {
            self.end_run();
        }
    }

    fn end_run(&mut self) {
        let cells = &self.run.cells;
        let is_blank_row = cells.len() == 9 && cells.iter().all(|cell| b"._?x".contains(cell));
        if self.digits > 0 || is_blank_row || (cells.len() == CELLS && cells[0] == b'.') {
            self.line.has_row |= cells.len() > 2;
            let next = Run { line: self.run.line, ..Run::default() };
            self.runs.push(std::mem::replace(&mut self.run, next));
        }
        self.run.cells.clear();
        self.digits = 0;
    }

    fn end_line(&mut self, is_row_end: bool) {
        /// A line of more words is a sentence, and no label for the next line.
        const LONGEST_LABEL: usize = 4;
        self.end_run();
        let Line { words, has_row, has_anything, .. } = std::mem::take(&mut self.line);
        self.run.lead.is_apart |= !has_row && (words > 0 || !(has_anything || is_row_end));
        if has_row || words > LONGEST_LABEL {
            self.run.lead.unit = None;
        }
        self.line.has_anything = is_row_end;
        self.run.line += 1;
    }
}

fn is_bracketed_cell(text: &str) -> bool {
    matches!(text.as_bytes(), [_, b'1'..=b'9', b')' | b']', ..])
}

fn starts_with_digit(text: &str) -> bool {
    matches!(text.as_bytes(), [b' ', b'0'..=b'9', ..]) && !starts_with_float(text)
}

fn starts_with_float(text: &str) -> bool {
    let text = text.strip_prefix(',').unwrap_or(text);
    matches!(text.as_bytes(), [b' ', b'0'..=b'9', b'.', b' ' | b',', ..])
}

fn unit_of(word: &str, has_number: bool) -> Option<Unit> {
    match (word, has_number) {
        ("row" | "line", _) | ("r", true) => Some(Unit::Row),
        ("column" | "col", _) | ("c", true) => Some(Unit::Column),
        ("box" | "block" | "square" | "subgrid" | "region", _) => Some(Unit::Box),
        _ => None,
    }
}

pub fn cue_of(word: &str) -> Option<Cue> {
    let quotes = ["check", "verif", "valid", "confirm", "original", "given", "clue"];
    let revises = [
        "final",
        "corrected",
        "correction",
        "fixed",
        "revised",
        "updated",
        "mistake",
        "wrong",
        "actually",
        "wait",
        "oops",
        "instead",
        "sorry",
        "should",
    ];
    if quotes.iter().any(|stem| word.starts_with(stem)) {
        Some(Cue::Quotes)
    } else {
        revises.contains(&word).then_some(Cue::Revises)
    }
}

/// Makes one run of 81 cells that each come after their row and column.
fn without_coordinates(runs: Vec<Run>) -> Vec<Run> {
    let continues =
        |run: &Run, next: &Run| run.digits().max(next.digits()) <= 3 && next.lead.words <= 2;
    let mut all = Vec::new();
    for series in runs.chunk_by(continues) {
        let digits = series.iter().flat_map(|run| &run.cells).copied().filter(u8::is_ascii_digit);
        let digits = Vec::from_iter(digits);
        let triples = digits.last_chunk::<{ 3 * CELLS }>().map(|last| last.chunks(3));
        let is_in_order = |first: u8| {
            let places = (first..first + 9)
                .flat_map(|row| (first..first + 9).map(move |column| [row, column]));
            triples
                .clone()
                .is_some_and(|triples| triples.zip(places).all(|(it, place)| it[..2] == place))
        };
        if is_in_order(b'0') || is_in_order(b'1') {
            let cells = triples.into_iter().flatten().map(|triple| triple[2]).collect();
            all.push(Run { cells, end: series[series.len() - 1].end, ..series[0] });
        } else {
            all.extend_from_slice(series);
        }
    }
    all
}

/// Joins cells that are written one or three to a line, or that each have a label.
fn joined(runs: Vec<Run>) -> Vec<Run> {
    let continues = |run: &Run, next: &Run| {
        run.digits() == next.digits()
            && matches!(next.digits(), 1 | 3)
            && next.cells.len() < 7
            && next.lead.words == next.lead.labels
    };
    let mut all = Vec::new();
    for series in runs.chunk_by(continues) {
        let cells = || series.iter().flat_map(|run| &run.cells).copied().filter(u8::is_ascii_digit);
        let has_labels = series[1..].iter().any(|run| run.lead.words > 0);
        let count = cells().count();
        match series {
            [first, .., last] if count == CELLS || (count % 9 == 0 && !has_labels) => {
                all.push(Run { cells: cells().collect(), end: last.end, ..*first });
            }
            _ => all.extend_from_slice(series),
        }
    }
    all
}
