//! Which candidates rule out which others through chains of any length.
//!
//! That tells what a forcing chain can remove, far sooner than finding each chain would. A board's
//! candidates are numbered afresh, since a hard puzzle has a third of the 729.

use super::trial::{Fact, Run};
use crate::logic::board::{Board, CANDIDATES, Candidate, Group, count, ones};

/// The words that hold a set of any board's candidates.
const MOST_WORDS: usize = CANDIDATES.div_ceil(64);

/// Calls a method with the fewest words that suit the board.
macro_rules! with_words {
    ($self:ident.$method:ident($($argument:expr),*)) => {
        match $self.candidates.len().div_ceil(64) {
            ..=4 => $self.$method::<4>($($argument),*),
            5..=6 => $self.$method::<6>($($argument),*),
            _ => $self.$method::<MOST_WORDS>($($argument),*),
        }
    };
}

/// What is known at one moment. Each set uses only as many words as the board needs.
#[derive(Clone, Default)]
struct Relation {
    /// For each open candidate, those that are off if it is on. That is symmetric. One that is off
    /// rules out everything.
    rows: Vec<u64>,
    open: [u64; MOST_WORDS],
    self_defeating: [u64; MOST_WORDS],
}

pub struct Conflicts {
    /// The candidates of the board on which trials start, in order, and the number of each.
    candidates: Vec<Candidate>,
    numbers: [u16; CANDIDATES],
    /// The members of its groups of three and more, by their size.
    groups: [Vec<u16>; 10],
    at_start: Relation,
    now: Relation,
}

/// How many of a run's facts and narrowed groups have been taken in.
#[derive(Clone, Copy, Default)]
pub struct Read {
    facts: usize,
    groups: usize,
}

impl Conflicts {
    pub fn new() -> Self {
        let (at_start, now) = Default::default();
        Self { candidates: Vec::new(), numbers: [0; _], groups: Default::default(), at_start, now }
    }

    /// Must be called before trials on a new board.
    pub fn prepare(&mut self, board: &Board) {
        self.candidates = board.candidates().to_vec();
        for (number, candidate) in (0..).zip(&self.candidates) {
            self.numbers[candidate.index()] = number;
        }
        self.groups.iter_mut().for_each(Vec::clear);
        for group in Group::all().filter(|&group| count(board.mask(group)) > 2) {
            let numbers = board.members(group).map(|member| self.numbers[member.index()]);
            self.groups[count(board.mask(group))].extend(numbers);
        }
        with_words!(self.relate(board));
        self.at_start.clone_from(&self.now);
    }

    fn number(&self, candidate: Candidate) -> usize {
        self.numbers[candidate.index()].into()
    }

    fn relate<const WORDS: usize>(&mut self, board: &Board) {
        let mut relation =
            Relation { rows: vec![0; self.candidates.len() * WORDS], ..Relation::default() };
        for (number, &candidate) in self.candidates.iter().enumerate() {
            relation.open[number / 64] |= 1 << (number % 64);
            for &(group, own) in candidate.groups() {
                for rival in group.members(board.mask(group) & !own).map(|it| self.number(it)) {
                    relation.rows[number * WORDS + rival / 64] |= 1 << (rival % 64);
                }
            }
        }
        for link in board.strong_links() {
            relation.add_link::<WORDS>(board.ends(link).map(|end| self.number(end)));
        }
        self.now = relation;
    }

    /// Takes in what a run has found since it was last `read`.
    pub fn follow(&mut self, run: &Run<'_>, read: &mut Read) {
        if read.facts == 0 {
            self.now.rows.copy_from_slice(&self.at_start.rows);
            (self.now.open, self.now.self_defeating) =
                (self.at_start.open, self.at_start.self_defeating);
        }
        let (facts, groups) = (&run.trial.facts, &run.trial.narrowed);
        with_words!(self.take_in(&run.board, &facts[read.facts..], &groups[read.groups..]));
        *read = Read { facts: facts.len(), groups: groups.len() };
    }

    fn take_in<const WORDS: usize>(&mut self, board: &Board, facts: &[Fact], narrowed: &[Group]) {
        for Fact { literal, .. } in facts {
            let number = self.number(literal.candidate());
            self.now.open[number / 64] &= !(1 << (number % 64));
            self.now.rows.as_chunks_mut::<WORDS>().0[number] =
                [if literal.is_on() { 0 } else { !0 }; WORDS];
        }
        for &link in narrowed.iter().filter(|&&group| count(board.mask(group)) == 2) {
            self.now.add_link::<WORDS>(board.ends(link).map(|end| self.number(end)));
        }
    }

    /// The candidates that rule themselves out.
    pub fn self_defeating(&self, found: &mut Vec<Candidate>) {
        self.list(&self.now.self_defeating, found);
    }

    /// The candidates that every member of some group rules out. Groups of two are left to
    /// [`Self::self_defeating`].
    pub fn ruled_out_by_groups(&self, found: &mut Vec<Candidate>) {
        with_words!(self.list_by_groups(found));
    }

    fn list_by_groups<const WORDS: usize>(&self, found: &mut Vec<Candidate>) {
        let (rows, mut by_any) = (self.now.rows.as_chunks::<WORDS>().0, [0; WORDS]);
        for (size, members) in self.groups.iter().enumerate().skip(3) {
            for group in members.chunks_exact(size) {
                let rows = group.iter().map(|&member| rows[usize::from(member)]);
                let by_all = rows.fold([!0; WORDS], |all, row| zip(all, row, |a, b| a & b));
                by_any = zip(by_any, by_all, |a, b| a | b);
            }
        }
        self.list(&by_any, found);
    }

    /// Gives `found` the open candidates of a set, in order.
    fn list(&self, set: &[u64], found: &mut Vec<Candidate>) {
        found.clear();
        for (word, (set, open)) in set.iter().zip(&self.now.open).enumerate() {
            found.extend(ones(set & open).map(|bit| self.candidates[word * 64 + bit]));
        }
    }
}

impl Relation {
    /// With a strong link, whatever rules out one end rules out all that the other end does.
    #[inline]
    fn add_link<const WORDS: usize>(&mut self, ends: [usize; 2]) {
        let rows = self.rows.as_chunks_mut::<WORDS>().0;
        let open: [u64; WORDS] = std::array::from_fn(|word| self.open[word]);
        let [a, b] = ends.map(|end| zip(rows[end], open, |a, b| a & b));
        for word in 0..WORDS {
            self.self_defeating[word] |= a[word] & b[word];
        }
        for (causes, effects) in [(a, b), (b, a)] {
            for (word, causes) in causes.into_iter().enumerate() {
                for bit in ones(causes) {
                    let row = &mut rows[word * 64 + bit];
                    *row = zip(*row, effects, |a, b| a | b);
                }
            }
        }
    }
}

#[inline(always)]
fn zip<const WORDS: usize>(
    mut a: [u64; WORDS],
    b: [u64; WORDS],
    combine: impl Fn(u64, u64) -> u64,
) -> [u64; WORDS] {
    for word in 0..WORDS {
        a[word] = combine(a[word], b[word]);
    }
    a
}
