//! Trial and error of depth 1, with every trial running at once in a bit of its own.
//!
//! Trial `t` assumes candidate `t`. When it fails, that candidate is ruled out in all the others,
//! which carry on from where they are. Nothing is ever undone, so a copy can also be given a
//! further assumption and carry on.

use super::cover::Groups;
use super::set::Set;
use super::sweep::{Fact, sweep};
use crate::logic::bulk::each_bit;
use crate::solver::{Simd, Vector};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// Only the solution is left.
    Solved,
    Stuck,
    Failed,
}

/// As many trials as a vector has bits.
#[derive(Clone)]
struct Block<V> {
    facts: Vec<Fact<V>>,
    /// For each candidate, the trials in which it was known after the last sweep.
    known: Vec<V>,
    /// The trials that have not failed.
    alive: V,
    /// The trials that cannot fail, since they assume nothing outside the solution.
    safe: V,
}

#[derive(Clone)]
pub struct Trials<T: Simd> {
    simd: T,
    blocks: Vec<Block<T::Vector>>,
    /// The verdict once only safe trials are left.
    ending: Verdict,
}

impl<T: Simd> Trials<T> {
    const BLOCK: usize = 16 * T::Vector::LANES;

    /// `is_true` says of each candidate whether the solution has it.
    #[inline(always)]
    pub fn new(simd: T, is_true: &[bool]) -> Self {
        let (none, count) = (simd.splat(0), is_true.len());
        let mut blocks = Vec::new();
        for (index, is_true) in is_true.chunks(Self::BLOCK).enumerate() {
            let mut facts = vec![Fact { on: none, off: none }; count];
            let (mut alive, mut safe) = (none, none);
            for (lane, is_true) in is_true.chunks(16).enumerate() {
                let mut bits = 0;
                for (bit, &is_true) in is_true.iter().enumerate() {
                    let fact = &mut facts[index * Self::BLOCK + lane * 16 + bit];
                    T::lanes_mut(&mut fact.on)[lane] = 1 << bit;
                    bits |= u16::from(is_true) << bit;
                }
                T::lanes_mut(&mut alive)[lane] = u16::MAX >> (16 - is_true.len());
                T::lanes_mut(&mut safe)[lane] = bits;
            }
            blocks.push(Block { facts, known: vec![none; count], alive, safe });
        }
        Self { simd, blocks, ending: Verdict::Solved }
    }

    pub fn candidates(&self) -> usize {
        self.blocks[0].facts.len()
    }

    /// Becomes `parent` with one of its [`Self::suspects`] assumed. Both must share a cover.
    pub fn branch_from(&mut self, parent: &Self, candidate: usize) {
        let (home, trial) = (&parent.blocks[candidate / Self::BLOCK], candidate % Self::BLOCK);
        let simd = self.simd;
        self.ending = Verdict::Failed;
        simd.enter(
            #[inline(always)]
            || {
                // All that the candidate's own trial found now holds in every trial.
                for (block, old) in self.blocks.iter_mut().zip(&parent.blocks) {
                    for ((fact, old), own) in
                        block.facts.iter_mut().zip(&old.facts).zip(&home.facts)
                    {
                        fact.on = old.on | Self::spread(simd, &own.on, trial);
                        fact.off = old.off | Self::spread(simd, &own.off, trial);
                    }
                    block.known.copy_from_slice(&old.known);
                    (block.alive, block.safe) = (old.alive, simd.splat(0));
                }
                for (index, old) in parent.blocks.iter().enumerate() {
                    self.fail(index, old.facts[candidate].off & old.alive);
                }
            },
        );
    }

    /// Every trial if `trials` has `trial`, or else none.
    #[inline(always)]
    fn spread(simd: T, trials: &T::Vector, trial: usize) -> T::Vector {
        let (lane, bit) = (T::lanes(trials)[trial / 16], simd.splat(1 << (trial % 16)));
        simd.splat(u16::MAX).only_where((simd.splat(lane) & bit).equals(bit))
    }

    /// Ends some trials of a block, and rules out their candidates.
    #[inline(always)]
    fn fail(&mut self, index: usize, trials: T::Vector) {
        self.blocks[index].alive = self.blocks[index].alive.without(trials);
        for (word, bits) in Self::words(&trials).enumerate() {
            for bit in each_bit(bits) {
                self.rule_out(index * Self::BLOCK + word * 64 + bit);
            }
        }
    }

    #[inline(always)]
    pub fn rule_out(&mut self, candidate: usize) {
        for block in &mut self.blocks {
            block.facts[candidate].off = self.simd.splat(u16::MAX);
        }
    }

    /// Runs the trials until there is a verdict.
    pub fn run(&mut self, groups: &Groups) -> Verdict {
        self.simd.enter(
            #[inline(always)]
            || loop {
                let (mut progress, mut doubtful) = (false, self.simd.splat(0));
                for index in 0..self.blocks.len() {
                    progress |= self.advance(index, groups);
                    let block = &self.blocks[index];
                    doubtful = doubtful | block.alive.without(block.safe);
                }
                if self.is_empty(doubtful) {
                    return self.ending;
                }
                if !progress {
                    return Verdict::Stuck;
                }
            },
        )
    }

    /// Runs every trial to its end, and only then rules out those that failed. Returns how many did.
    pub fn round(&mut self, groups: &Groups) -> u32 {
        self.simd.enter(
            #[inline(always)]
            || {
                let mut failures = Vec::with_capacity(self.blocks.len());
                for index in 0..self.blocks.len() {
                    let block = &self.blocks[index];
                    let (doubtful, mut failed) =
                        (block.alive.without(block.safe), self.simd.splat(0));
                    let mut gaining = doubtful;
                    while !self.is_empty(gaining) {
                        (failed, gaining) = self.sweep(index, groups);
                        gaining = gaining.and_without(doubtful, failed);
                    }
                    failures.push(failed);
                }
                let mut count = 0;
                for (index, failed) in failures.into_iter().enumerate() {
                    count += Self::words(&failed).map(u64::count_ones).sum::<u32>();
                    self.fail(index, failed);
                }
                count
            },
        )
    }

    /// Sweeps one block, and returns whether any of its live trials changed.
    #[inline(always)]
    fn advance(&mut self, index: usize, groups: &Groups) -> bool {
        let (failed, learnt) = self.sweep(index, groups);
        self.fail(index, failed);
        !self.is_empty(failed | learnt)
    }

    /// Sweeps one block. Returns those of its live trials that have failed, and those that learnt.
    #[inline(always)]
    fn sweep(&mut self, index: usize, groups: &Groups) -> (T::Vector, T::Vector) {
        let block = &mut self.blocks[index];
        sweep(self.simd, &mut block.facts, groups);
        let (mut failed, mut learnt) = (self.simd.splat(0), self.simd.splat(0));
        for (fact, known) in block.facts.iter().zip(&mut block.known) {
            failed = failed | fact.on & fact.off;
            learnt = learnt | (fact.on | fact.off).without(*known);
            *known = fact.on | fact.off;
        }
        (failed & block.alive, learnt & block.alive)
    }

    /// The candidates that have not been ruled out.
    pub fn alive(&self) -> Set {
        let mut alive = Set::default();
        let words = self.blocks.iter().flat_map(|block| Self::words(&block.alive));
        alive.0.iter_mut().zip(words).for_each(|(word, bits)| *word = bits);
        alive
    }

    /// Each open candidate that might fail, with the number of live trials that rule it out.
    pub fn suspects(&self) -> Vec<(usize, u32)> {
        self.simd.enter(
            #[inline(always)]
            || {
                let mut suspects = Vec::with_capacity(self.candidates());
                for (index, block) in self.blocks.iter().enumerate() {
                    for (word, bits) in Self::words(&block.alive.without(block.safe)).enumerate() {
                        for bit in each_bit(bits) {
                            let candidate = index * Self::BLOCK + word * 64 + bit;
                            if let objections @ 1.. = self.objections(candidate) {
                                suspects.push((candidate, objections));
                            }
                        }
                    }
                }
                suspects
            },
        )
    }

    #[inline(always)]
    fn objections(&self, candidate: usize) -> u32 {
        let mut count = 0;
        for block in &self.blocks {
            for bits in Self::words(&(block.facts[candidate].off & block.alive)) {
                count += bits.count_ones();
            }
        }
        count
    }

    /// Visits each candidate that holds in every live trial.
    pub fn each_placed(&self, mut visit: impl FnMut(usize)) {
        self.simd.enter(
            #[inline(always)]
            || {
                for candidate in 0..self.candidates() {
                    let mut unsure = self.simd.splat(0);
                    for block in &self.blocks {
                        unsure = unsure | block.alive.without(block.facts[candidate].on);
                    }
                    if self.is_empty(unsure) {
                        visit(candidate);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn is_empty(&self, trials: T::Vector) -> bool {
        T::Vector::lanes_where(trials.equals(self.simd.splat(0))) == (1 << T::Vector::LANES) - 1
    }

    /// The bits of `trials`, 64 at a time.
    #[inline(always)]
    fn words(trials: &T::Vector) -> impl Iterator<Item = u64> {
        T::lanes(trials).as_chunks::<4>().0.iter().map(|&[a, b, c, d]| {
            u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32 | u64::from(d) << 48
        })
    }
}
