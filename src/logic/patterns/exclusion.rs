//! Aligned pair and triplet exclusion.
//!
//! Two or three *base* cells cannot take digits that would leave nothing for a cell that sees them
//! all. A candidate that is in no other way of filling the base is false.

use crate::logic::board::{Board, Candidate, CellSet, PEERS, count, ones};
use crate::logic::bulk::each_bit;
use crate::logic::step::{Grade, Step};
use crate::logic::{Technique, words};

pub fn pair(board: &Board) -> Option<Step> {
    let [open, _, over_two] = board.more_than();
    let small = open & !over_two;
    each_bit(open).find_map(|a| {
        each_bit(later_partners(a, open, small & PEERS[a])).find_map(|b| {
            exclusion(board, [a, b], small & PEERS[a] & PEERS[b], Technique::AlignedPairExclusion)
        })
    })
}

pub fn triplet(board: &Board) -> Option<Step> {
    let [open, _, _, over_three] = board.more_than();
    let small = open & !over_three;
    each_bit(open).find_map(|a| {
        each_bit(later_partners(a, open, small & PEERS[a])).find_map(|b| {
            let seen = small & PEERS[a] & PEERS[b];
            each_bit(later_partners(b, open, seen)).find_map(|c| {
                // Explainer wants one base cell to be small, and to see another.
                let small_base = small & (1 << a | 1 << b | 1 << c);
                if small_base & (PEERS[a] | PEERS[b] | PEERS[c]) == 0 {
                    return None;
                }
                exclusion(board, [a, b, c], seen & PEERS[c], Technique::AlignedTripletExclusion)
            })
        })
    })
}

/// The open cells after `cell` that see at least two of `seen`. With one, a wing would do.
fn later_partners(cell: usize, open: CellSet, seen: CellSet) -> CellSet {
    let (mut once, mut twice) = (0, 0);
    for other in each_bit(seen) {
        twice |= once & PEERS[other];
        once |= PEERS[other];
    }
    twice & open & !1 << cell
}

/// Each of `seen` sees the whole base.
fn exclusion<const N: usize>(
    board: &Board,
    base: [usize; N],
    seen: CellSet,
    technique: Technique,
) -> Option<Step> {
    let digits = base.map(|cell| board.digits(cell));
    let union = digits.iter().fold(0, |union, digits| union | digits);
    let at_risk = |cell: &usize| board.digits(*cell) & !union == 0;
    let mut fillings =
        Fillings { base, digits, victims: [0; _], victim_count: 0, possible: [0; N] };
    for victim in each_bit(seen).filter(at_risk) {
        fillings.victims[fillings.victim_count] = board.digits(victim);
        fillings.victim_count += 1;
    }
    if fillings.victim_count < 2 || fillings.use_every_candidate(0, [0; N]) {
        return None;
    }
    let impossible = |index: usize| {
        let lost = ones(digits[index] & !fillings.possible[index]);
        lost.map(move |digit| Candidate::new(base[index], digit))
    };
    let victims = each_bit(seen).filter(at_risk).fold(0, |cells, cell| cells | 1 << cell);
    Some(Step {
        remove: (0..N).flat_map(impossible).collect(),
        cells: base.iter().fold(0, |cells, cell| cells | 1 << cell),
        digits: union,
        helpers: board.candidates_in(victims).collect(),
        ..Step::new(Grade::of(technique), reason)
    })
}

struct Fillings<const N: usize> {
    base: [usize; N],
    digits: [u16; N],
    /// The digits of each cell that the base could empty. Two cells share at most 13 peers.
    victims: [u16; 13],
    victim_count: usize,
    /// For each base cell, the digits that it has in the fillings found so far.
    possible: [u16; N],
}

impl<const N: usize> Fillings<N> {
    /// Tries each way to fill the base from cell `next` on, until every candidate is possible.
    fn use_every_candidate(&mut self, next: usize, mut chosen: [u16; N]) -> bool {
        let (mut allowed, mut used) = (self.digits[next], 0);
        for (&cell, &digit) in self.base.iter().zip(&chosen) {
            used |= digit;
            allowed &= !(digit * (PEERS[cell] >> self.base[next] & 1) as u16);
        }
        for digits in &self.victims[..self.victim_count] {
            let left = digits & !used;
            allowed &= !(left * u16::from(count(left) == 1));
        }
        if next < N - 1 {
            return ones(allowed).any(|digit| {
                chosen[next] = 1 << digit;
                self.use_every_candidate(next + 1, chosen)
            });
        }
        if allowed != 0 {
            chosen[next] = allowed;
            self.possible.iter_mut().zip(chosen).for_each(|(possible, digit)| *possible |= digit);
        }
        self.possible == self.digits
    }
}

fn reason(step: &Step) -> String {
    let (base, victims) =
        (words::cells(step.cells, "and"), words::marked_cells(&step.helpers, "or"));
    let choices = words::list(step.remove.iter().map(|it| words::statement(it.on())), "or");
    format!(
        "Try each way to fill {base}. Where {choices}, every one repeats a digit in a unit or \
         leaves nothing for {victims}."
    )
}
