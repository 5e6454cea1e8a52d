//! The notation that players use: `r4c7` is the cell in row 4 and column 7.

use super::board::{Candidate, CellSet, Literal, Unit, ones};
use super::bulk::each_bit;
use super::step::Step;

pub fn cell(cell: usize) -> String {
    format!("r{}c{}", cell / 9 + 1, cell % 9 + 1)
}

pub fn digit(digit: usize) -> String {
    (digit + 1).to_string()
}

pub fn unit(unit: Unit) -> String {
    format!("{} {}", ["row", "column", "box"][unit / 9], unit % 9 + 1)
}

/// `a`, `a and b`, or `a, b and c`.
pub fn list(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

pub fn cells(cells: CellSet, conjunction: &str) -> String {
    list(each_bit(cells).map(cell), conjunction)
}

pub fn digits(digits: u16, conjunction: &str) -> String {
    list(ones(digits).map(digit), conjunction)
}

/// Units of one kind: `rows 2 and 8`.
pub fn units(units: &[Unit]) -> String {
    let numbers = units.iter().fold(0, |numbers, unit| numbers | 1 << (unit % 9));
    format!("{} {}", ["rows", "columns", "boxes"][units[0] / 9], digits(numbers, "and"))
}

pub fn cells_of(candidates: &[Candidate]) -> CellSet {
    candidates.iter().fold(0, |cells, candidate| cells | 1 << candidate.cell())
}

pub fn digits_of(candidates: &[Candidate]) -> u16 {
    candidates.iter().fold(0, |digits, candidate| digits | 1 << candidate.digit())
}

/// Each cell of `candidates`, with a bit for each of its digits among them.
pub fn by_cell(candidates: &[Candidate]) -> impl Iterator<Item = (usize, u16)> {
    each_bit(cells_of(candidates)).map(|cell| {
        let own = candidates.iter().filter(|candidate| candidate.cell() == cell);
        (cell, own.fold(0, |digits, candidate| digits | 1 << candidate.digit()))
    })
}

/// Cells with their candidates: `r1c2 (3 or 5) and r1c7 (5 or 8)`.
pub fn marked_cells(candidates: &[Candidate], conjunction: &str) -> String {
    let marked = |(own, held)| format!("{} ({})", cell(own), digits(held, "or"));
    list(by_cell(candidates).map(marked), conjunction)
}

pub fn statement(literal: Literal) -> String {
    let (candidate, verb) = (literal.candidate(), if literal.is_on() { "is" } else { "is not" });
    format!("{} {verb} {}", cell(candidate.cell()), digit(candidate.digit()))
}

/// That none of `candidates` is true. Cells that lose the same digits are named together.
pub fn denial(candidates: &[Candidate]) -> String {
    let mut losses: Vec<(CellSet, u16)> = Vec::new();
    for (cell, lost) in by_cell(candidates) {
        match losses.iter_mut().find(|(_, digits)| *digits == lost) {
            Some((cells, _)) => *cells |= 1 << cell,
            None => losses.push((1 << cell, lost)),
        }
    }
    let clauses = losses.into_iter().map(|(losers, lost)| {
        let verb = if losers.is_power_of_two() { "is" } else { "are" };
        format!("{} {verb} not {}", cells(losers, "and"), digits(lost, "or"))
    });
    clauses.collect::<Vec<_>>().join("; ")
}

/// The last sentence of an argument that puts a digit in one of some cells.
pub fn one_must_be(holders: CellSet, held: usize) -> String {
    let them = if holders.count_ones() == 2 { "both" } else { "them all" };
    let (holders, held) = (cells(holders, "and"), digit(held));
    format!("One of {holders} must therefore be {held}, and no cell that sees {them} can be.")
}

/// A step's reason, and what follows from it.
pub fn text(step: &Step) -> String {
    let found = step.place.map_or_else(|| denial(&step.remove), |placed| statement(placed.on()));
    format!("{} So {found}.", (step.reason)(step))
}
