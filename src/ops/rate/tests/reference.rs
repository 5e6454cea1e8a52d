//! Each measure straight from its definition, one step at a time.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::puzzle::{CELLS, Puzzle, cell_in, units_of};

type Unit = [usize; 9];

/// A cell and a digit from 0.
type Candidate = (usize, usize);

/// Rows, columns, then boxes.
static UNITS: LazyLock<[Unit; 27]> =
    LazyLock::new(|| from_fn(|unit| from_fn(|place| cell_in(unit, place))));

#[derive(Clone, Copy)]
pub struct Grid {
    /// A placed digit is its cell's only candidate, unless a clash has removed it.
    pub candidates: [u16; CELLS],
    placed: [bool; CELLS],
}

impl Grid {
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut grid = Self { candidates: [0x1ff; CELLS], placed: [false; CELLS] };
        for cell in (0..CELLS).filter(|&cell| puzzle.0[cell] != 0) {
            grid = grid.with((cell, usize::from(puzzle.0[cell] - 1)));
        }
        grid
    }

    fn with(mut self, (cell, digit): Candidate) -> Self {
        let own = self.candidates[cell] & 1 << digit;
        for unit in units_of(cell) {
            for peer in UNITS[unit] {
                self.candidates[peer] &= !(1 << digit);
            }
        }
        (self.candidates[cell], self.placed[cell]) = (own, true);
        self
    }

    pub fn is_full(&self) -> bool {
        !self.placed.contains(&false)
    }

    fn open_cells(&self) -> impl Iterator<Item = usize> {
        (0..CELLS).filter(|&cell| !self.placed[cell])
    }

    fn digits(&self, cell: usize) -> u16 {
        if self.placed[cell] { 0 } else { self.candidates[cell] }
    }

    fn has(&self, (cell, digit): Candidate) -> bool {
        self.digits(cell) >> digit & 1 == 1
    }

    fn cells(&self, unit: &Unit, digit: usize) -> impl Iterator<Item = usize> {
        unit.iter().copied().filter(move |&cell| self.has((cell, digit)))
    }

    fn places(&self, unit: &Unit, digit: usize) -> u16 {
        (0..9).map(|place| u16::from(self.has((unit[place], digit))) << place).sum()
    }

    fn naked_single(&self) -> Option<Candidate> {
        let cell = self.open_cells().find(|&cell| self.digits(cell).is_power_of_two())?;
        Some((cell, self.digits(cell).trailing_zeros() as usize))
    }

    fn hidden_single(&self, units: &[Unit]) -> Option<Candidate> {
        units.iter().find_map(|unit| {
            let (mut once, mut twice) = (0, 0);
            for &cell in unit {
                (once, twice) = (once | self.digits(cell), twice | once & self.digits(cell));
            }
            let digit = members(once & !twice).next()?;
            Some((self.cells(unit, digit).next()?, digit))
        })
    }

    /// `None` if they fail.
    pub fn after_singles(mut self) -> Option<Self> {
        while let Some(single) = self.naked_single().or_else(|| self.hidden_single(&*UNITS)) {
            self = self.with(single);
        }
        let has_every_digit =
            |unit: &Unit| unit.iter().fold(0, |all, &cell| all | self.candidates[cell]) == 0x1ff;
        (!self.candidates.contains(&0) && UNITS.iter().all(has_every_digit)).then_some(self)
    }

    fn after_trials(self, depth: u8) -> Option<Self> {
        let mut grid = self.after_singles()?;
        let mut progress = depth > 0;
        while std::mem::take(&mut progress) {
            for (cell, digit) in (0..9 * CELLS).map(|index| (index / 9, index % 9)) {
                if grid.has((cell, digit))
                    && grid.with((cell, digit)).after_trials(depth - 1).is_none()
                {
                    grid.candidates[cell] &= !(1 << digit);
                    grid = grid.after_singles()?;
                    progress = true;
                }
            }
        }
        Some(grid)
    }

    pub fn depth(self) -> u8 {
        (0..u8::MAX).find(|&depth| self.after_trials(depth).unwrap().is_full()).unwrap()
    }

    pub fn branch_points(self) -> u64 {
        let Some(grid) = self.after_singles().filter(|grid| !grid.is_full()) else { return 0 };
        let cell = grid.open_cells().min_by_key(|&cell| grid.digits(cell).count_ones()).unwrap();
        let branches = members(grid.digits(cell)).map(|digit| grid.with((cell, digit)));
        1 + branches.map(Self::branch_points).sum::<u64>()
    }

    /// Always applies the first instance of the lowest rule.
    pub fn se(mut self) -> Option<u8> {
        let mut highest = 0;
        while !self.is_full() {
            let (rating, next) = (10..=44).find_map(|rating| Some((rating, self.step(rating)?)))?;
            (highest, self) = (highest.max(rating), next);
        }
        Some(highest)
    }

    fn step(&self, rating: u8) -> Option<Self> {
        let (rows, columns, boxes) = (&UNITS[..9], &UNITS[9..18], &UNITS[18..]);
        let lines = &UNITS[..18];
        let place = |single: Option<Candidate>| single.map(|single| self.with(single));
        match rating {
            10 => place(self.last_cell()),
            12 => place(self.hidden_single(boxes)),
            15 => place(self.hidden_single(lines)),
            17 => place(self.direct_locking(boxes, lines)),
            19 => place(self.direct_locking(rows, boxes).or(self.direct_locking(columns, boxes))),
            20 => place(self.direct_hidden_subset(2)),
            23 => place(self.naked_single()),
            25 => place(self.direct_hidden_subset(3)),
            26 => self.locking(boxes, lines),
            28 => self.locking(lines, boxes),
            30 => self.naked_subset(2),
            32 => self.fish(2, rows).or_else(|| self.fish(2, columns)),
            34 => self.hidden_subset(2),
            36 => self.naked_subset(3),
            38 => self.fish(3, rows).or_else(|| self.fish(3, columns)),
            40 => self.hidden_subset(3),
            42 => self.wing(2),
            44 => self.wing(3),
            _ => None,
        }
    }

    /// `None` if that removes nothing.
    fn without(&self, cells: impl Iterator<Item = usize>, digits: u16) -> Option<Self> {
        let mut grid = *self;
        cells.for_each(|cell| grid.candidates[cell] &= !(digits & self.digits(cell)));
        (grid.candidates != self.candidates).then_some(grid)
    }

    fn last_cell(&self) -> Option<Candidate> {
        UNITS.iter().find_map(|unit| {
            let cell = only(unit.iter().copied().filter(|&cell| !self.placed[cell]))?;
            Some((cell, only(members(self.digits(cell)))?))
        })
    }

    /// Each digit that one of `homes` confines to one of `others`, with both units.
    fn locked(&self, homes: &[Unit], others: &[Unit]) -> Vec<(usize, Unit, Unit)> {
        let mut found = Vec::new();
        for (home, digit) in homes.iter().flat_map(|home| (0..9).map(move |digit| (home, digit))) {
            let cells: Vec<_> = self.cells(home, digit).collect();
            let holds_all = |other: &&Unit| cells.iter().all(|cell| other.contains(cell));
            if let Some(other) = others.iter().find(holds_all).filter(|_| cells.len() > 1) {
                found.push((digit, *home, *other));
            }
        }
        found
    }

    fn locking(&self, homes: &[Unit], others: &[Unit]) -> Option<Self> {
        self.locked(homes, others).into_iter().find_map(|(digit, home, other)| {
            self.without(other.into_iter().filter(|cell| !home.contains(cell)), 1 << digit)
        })
    }

    /// The single must be in a unit like the one that confines the digit.
    fn direct_locking(&self, homes: &[Unit], others: &[Unit]) -> Option<Candidate> {
        self.locked(homes, others).into_iter().find_map(|(digit, _, other)| {
            let left = |unit| only(self.cells(unit, digit).filter(|cell| !other.contains(cell)));
            Some((homes.iter().find_map(left)?, digit))
        })
    }

    fn naked_subset(&self, size: u32) -> Option<Self> {
        UNITS.iter().find_map(|unit| {
            subsets(size, unit.map(|cell| self.digits(cell))).find_map(|(places, digits)| {
                self.without(members(!places).map(|place| unit[place]), digits)
            })
        })
    }

    fn hidden_subset(&self, size: u32) -> Option<Self> {
        UNITS.iter().find_map(|unit| {
            subsets(size, from_fn(|digit| self.places(unit, digit))).find_map(|(digits, places)| {
                self.without(members(places).map(|place| unit[place]), !digits)
            })
        })
    }

    /// The single must be in the subset's own unit.
    fn direct_hidden_subset(&self, size: u32) -> Option<Candidate> {
        UNITS.iter().find_map(|unit| {
            let places = from_fn(|digit| self.places(unit, digit));
            subsets(size, places).find_map(|(_, taken)| {
                (0..9).find_map(|digit| Some((unit[only(members(places[digit] & !taken))?], digit)))
            })
        })
    }

    fn fish(&self, size: u32, lines: &[Unit]) -> Option<Self> {
        (0..9).find_map(|digit| {
            let places = from_fn(|line| self.places(&lines[line], digit));
            subsets(size, places).find_map(|(base, places)| {
                let cells = |line: usize| members(places).map(move |place| lines[line][place]);
                self.without(members(!base).flat_map(cells), 1 << digit)
            })
        })
    }

    fn wing(&self, pivot_size: u32) -> Option<Self> {
        let digits = |cell| self.digits(cell);
        let of_size = |size| (0..CELLS).filter(move |&cell| digits(cell).count_ones() == size);
        for pivot in of_size(pivot_size) {
            let pincers: Vec<_> = of_size(2).filter(|&cell| sees(pivot, cell)).collect();
            for (&a, &b) in pincers.iter().flat_map(|a| pincers.iter().map(move |b| (a, b))) {
                let z = digits(a) & digits(b);
                if z.count_ones() == 1 && digits(pivot) | z == digits(a) | digits(b) {
                    let holders = [pivot, a, b].into_iter().filter(|&cell| digits(cell) & z != 0);
                    let sees_all = |&cell: &usize| holders.clone().all(|holder| sees(cell, holder));
                    if let Some(grid) = self.without((0..CELLS).filter(sees_all), z) {
                        return Some(grid);
                    }
                }
            }
        }
        None
    }
}

fn sees(a: usize, b: usize) -> bool {
    a != b && units_of(a).into_iter().zip(units_of(b)).any(|(a, b)| a == b)
}

fn members(set: u16) -> impl Iterator<Item = usize> {
    (0..9).filter(move |member| set >> member & 1 == 1)
}

fn only(mut items: impl Iterator<Item = usize>) -> Option<usize> {
    items.next().filter(|_| items.next().is_none())
}

/// Each `size` items that have several options each, and only `size` in all, with those options.
fn subsets(size: u32, options: [u16; 9]) -> impl Iterator<Item = (u16, u16)> {
    let open: u16 = (0..9).map(|item| u16::from(options[item].count_ones() > 1) << item).sum();
    (0..=open)
        .filter(move |items| items & !open == 0 && items.count_ones() == size)
        .map(move |items| (items, members(items).fold(0, |union, item| union | options[item])))
        .filter(move |(_, union)| union.count_ones() == size)
}
