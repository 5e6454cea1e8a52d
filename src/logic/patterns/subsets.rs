//! Naked subsets, hidden subsets and fish.
//!
//! All are one rule. Nine *items* must each take a different one of nine *options*; if some items
//! have only as many options between them, no other item may take those.

use std::array::from_fn;

use super::Accept;
use super::cover::Cover;
use crate::logic::Technique::{self, *};
use crate::logic::board::{Board, COLUMNS, Group, ROWS, UNITS, Unit, count, ones};
use crate::logic::step::Step;
use crate::logic::words;
use crate::puzzle::cell_in;

#[derive(Clone, Copy)]
pub enum Table {
    /// A unit's cells take digits.
    Naked(Unit),
    /// A unit's digits take cells.
    Hidden(Unit),
    /// For a digit, rows take columns or columns take rows. Each is given by its first unit.
    Fish { digit: usize, items: Unit, options: Unit },
}

/// `IN_ORDER` says that the board has no smaller subset or fish, which spares some work.
pub fn naked<const SIZE: usize, const IN_ORDER: bool>(
    board: &Board,
    accept: Accept<'_>,
) -> Option<Step> {
    in_tables(board, UNITS.map(Table::Naked), (SIZE, IN_ORDER), accept)
}

pub fn hidden<const SIZE: usize, const IN_ORDER: bool>(
    board: &Board,
    accept: Accept<'_>,
) -> Option<Step> {
    in_tables(board, UNITS.map(Table::Hidden), (SIZE, IN_ORDER), accept)
}

pub fn fish<const SIZE: usize, const IN_ORDER: bool>(
    board: &Board,
    accept: Accept<'_>,
) -> Option<Step> {
    let tables = |digit| [ROWS.start, COLUMNS.start].map(|line| Table::of_fish(digit, line));
    in_tables(board, (0..9).flat_map(tables), (SIZE, IN_ORDER), accept)
}

fn in_tables(
    board: &Board,
    mut tables: impl Iterator<Item = Table>,
    (size, is_in_order): (usize, bool),
    accept: Accept<'_>,
) -> Option<Step> {
    // The other items make a subset too, and if that is smaller it may have been found already.
    let least_open = if is_in_order { 2 * size } else { size + 1 };
    tables.find_map(|table| {
        let masks = table.masks(board);
        if masks.iter().filter(|&&options| options != 0).count() < least_open {
            return None;
        }
        find_subset(&masks, size, &mut |items, options| {
            accept(table.cover_if_it_removes(board, items, options)?.step(board))
        })
    })
}

/// The first thing that `accept` makes of `size` items with as many options between them. Both
/// are given as a bit for each. Items with fewer than two options take no part.
pub fn find_subset<T>(
    masks: &[u16; 9],
    size: usize,
    accept: &mut dyn FnMut(u16, u16) -> Option<T>,
) -> Option<T> {
    let is_eligible = |item: usize| (2..=size).contains(&count(masks[item]));
    let eligible = (0..9).fold(0, |items, item| items | u16::from(is_eligible(item)) << item);
    grow(masks, size, eligible, (0, 0), accept)
}

fn grow<T>(
    masks: &[u16; 9],
    size: usize,
    untried: u16,
    (items, options): (u16, u16),
    accept: &mut dyn FnMut(u16, u16) -> Option<T>,
) -> Option<T> {
    if count(items) == size {
        return accept(items, options);
    }
    if count(items | untried) < size {
        return None;
    }
    ones(untried).filter(|&item| count(options | masks[item]) <= size).find_map(|item| {
        let later = untried & !1 << item;
        grow(masks, size, later, (items | 1 << item, options | masks[item]), accept)
    })
}

impl Table {
    /// The one whose items are lines of the same kind as `line`.
    pub fn of_fish(digit: usize, line: Unit) -> Self {
        let (items, options) = if ROWS.contains(&line) { (ROWS, COLUMNS) } else { (COLUMNS, ROWS) };
        Self::Fish { digit, items: items.start, options: options.start }
    }

    /// The group whose members are this item's options.
    #[inline(always)]
    fn item(self, index: usize) -> Group {
        match self {
            Self::Naked(unit) => Group::of_cell(cell_in(unit, index)),
            Self::Hidden(unit) => Group::of_unit(unit, index),
            Self::Fish { digit, items, .. } => Group::of_unit(items + index, digit),
        }
    }

    /// The group whose members are the items that may take this option.
    #[inline(always)]
    fn option(self, index: usize) -> Group {
        match self {
            Self::Naked(unit) => Self::Hidden(unit).item(index),
            Self::Hidden(unit) => Self::Naked(unit).item(index),
            Self::Fish { digit, options, .. } => Group::of_unit(options + index, digit),
        }
    }

    /// Each item's options.
    #[inline(always)]
    pub fn masks(self, board: &Board) -> [u16; 9] {
        from_fn(|item| board.mask(self.item(item)))
    }

    /// The pair that has these two options, if it removes anything.
    #[inline(always)]
    pub fn pair_with(self, board: &Board, options: u16) -> Option<Cover> {
        let takers = ones(options).fold(u16::MAX, |all, it| all & board.mask(self.option(it)));
        if count(takers) < 2 {
            return None;
        }
        let is_in_pair = |item| board.mask(self.item(item)) == options;
        let items = ones(takers).fold(0, |items, it| items | u16::from(is_in_pair(it)) << it);
        if count(items) == 2 { self.cover_if_it_removes(board, items, options) } else { None }
    }

    pub fn cover_if_it_removes(self, board: &Board, items: u16, options: u16) -> Option<Cover> {
        if ones(options).all(|option| board.mask(self.option(option)) & !items == 0) {
            return None;
        }
        let (by_size, reason): ([Technique; 3], fn(&Step) -> String) = match self {
            Self::Naked(_) => ([NakedPair, NakedTriple, NakedQuad], naked_reason),
            Self::Hidden(_) => ([HiddenPair, HiddenTriple, HiddenQuad], hidden_reason),
            Self::Fish { .. } => ([XWing, Swordfish, Jellyfish], fish_reason),
        };
        let groups = ones(items).zip(ones(options));
        let groups = groups.map(|(item, option)| (self.item(item), self.option(option)));
        Some(Cover::new(by_size[count(items) - 2], reason, groups))
    }
}

fn naked_reason(step: &Step) -> String {
    let (cells, digits) = (words::cells(step.cells, "and"), words::digits(step.digits, "and"));
    let unit = words::unit(step.units[0]);
    format!("{cells} can hold only {digits}, which leaves none of those for the rest of {unit}.")
}

pub fn hidden_reason(step: &Step) -> String {
    let (cells, digits) = (words::cells(step.cells, "and"), words::digits(step.digits, "and"));
    let unit = words::unit(step.units[0]);
    format!("In {unit}, {digits} fit only in {cells}, which leaves no room there for other digits.")
}

fn fish_reason(step: &Step) -> String {
    let (bases, covers) = step.units.split_at(step.units.len() / 2);
    let (bases, covers) = (words::units(bases), words::units(covers));
    let (digit, cells) = (words::digits(step.digits, ""), words::cells(step.cells, "and"));
    format!(
        "In {bases}, {digit} fits only in {covers}. Whichever way, those get all their {digit}s \
         from among {cells}."
    )
}
