//! Finds units that cannot be filled, such as a box where three digits have only two cells.
//!
//! The sweeps see that only once a guess lands in those cells, which may be the last to be tried.

use crate::puzzle::cell_in;
use crate::solver::lane::grid::Node;
use crate::solver::query::{Candidates, each_candidate};

const UNITS: usize = 27;

/// A check is dear, so each node gets only a few.
const CHECKS: usize = 3;

/// Goes round the units, and stays with one that fails, as it will probably fail again.
#[derive(Clone, Copy)]
pub struct Patrol {
    next: usize,
    suspect: usize,
}

impl Patrol {
    pub const NEW: Self = Self { next: 0, suspect: 0 };

    /// Whether it has found proof that `node` has no solution.
    pub fn refutes(&mut self, node: &Node) -> bool {
        let fails = |unit| !can_fill(std::array::from_fn(|place| node.0[cell_in(unit, place)]));
        if fails(self.suspect) {
            return true;
        }
        let units = self.next..self.next + CHECKS;
        self.next = units.end % UNITS;
        let failed = units.into_iter().find(|&unit| fails(unit));
        self.suspect = failed.unwrap_or(self.suspect);
        failed.is_some()
    }
}

/// Whether the cells can all have different digits: a bipartite matching, by augmenting paths.
fn can_fill(cells: [Candidates; 9]) -> bool {
    let mut matching = Matching { cells, taken: 0, holders: [0; 9] };
    (0..9).all(|cell| matching.give_digit(cell, &mut 0))
}

struct Matching {
    cells: [Candidates; 9],
    taken: Candidates,
    /// The cell that has each taken digit.
    holders: [usize; 9],
}

impl Matching {
    /// Gives `cell` a free digit, or else one whose holder can move on to another.
    fn give_digit(&mut self, cell: usize, tried: &mut Candidates) -> bool {
        let index = |digit: Candidates| digit.trailing_zeros() as usize;
        let untried = self.cells[cell] & !*tried;
        *tried |= untried;
        let digit = each_candidate(untried & !self.taken).next().or_else(|| {
            each_candidate(untried)
                .find(|&digit| self.give_digit(self.holders[index(digit)], tried))
        });
        if let Some(digit) = digit {
            self.taken |= digit;
            self.holders[index(digit)] = cell;
        }
        digit.is_some()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config {
            cases: 2000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        })]

        #[test]
        fn a_unit_can_be_filled_if_any_cells_have_as_many_digits(bits: [[u16; 2]; 9]) {
            let cells = bits.map(|[a, b]| a & b & 0x1ff | 1 << (a >> 13));
            let digits = |set: u16| (0..9).filter(|i| set >> i & 1 != 0).fold(0, |all, i| all | cells[i]);
            let by_hall = (0..512).all(|set| digits(set).count_ones() >= set.count_ones());
            prop_assert_eq!(can_fill(cells), by_hall);
        }
    }
}
