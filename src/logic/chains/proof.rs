//! The part of a trial that a fact rests on: its size, and its nodes.

use super::inner::InnerSearch;
use super::trial::{Cause, Fact, Trial};
use crate::logic::board::{Board, CandidateSet, Literal};
use crate::logic::step::{Link, Node};

/// A fact, with the place of its trial.
type End = (usize, Literal);

pub struct Proofs<'a> {
    start: &'a Board,
    trials: &'a mut [Trial],
    inner: &'a mut InnerSearch,
}

/// The statements that a proof is known to need: those that are off, and those that are on.
#[derive(Default)]
struct Needed([CandidateSet; 2]);

impl Needed {
    fn has(&self, literal: Literal) -> bool {
        self.0[usize::from(literal.is_on())].has(literal.candidate())
    }

    /// Returns 1 if it is new, and otherwise 0.
    fn add(&mut self, literal: Literal) -> usize {
        let is_new = !self.has(literal);
        self.0[usize::from(literal.is_on())].insert(literal.candidate());
        is_new.into()
    }
}

impl<'a> Proofs<'a> {
    pub fn new(start: &'a Board, trials: &'a mut [Trial], inner: &'a mut InnerSearch) -> Self {
        Self { start, trials, inner }
    }

    /// The nodes as Explainer counts them, unless they are more than `most`: a fact counts once for
    /// each end that needs it, and an inner step's chains count once in all.
    pub fn nodes(&mut self, ends: &[End], most: usize) -> Option<usize> {
        let (mut nodes, mut counted) = (0, Vec::new());
        for &(place, end) in ends {
            let mut needed = Needed::default();
            nodes += needed.add(end);
            for index in (0..self.trials[place].facts.len()).rev() {
                let fact = self.trials[place].facts[index];
                if !needed.has(fact.literal) {
                    continue;
                }
                self.each_parent(place, fact, |parent| nodes += needed.add(parent));
                if let Cause::Inner(step) = fact.cause {
                    let support =
                        self.inner.support(self.start, &mut self.trials[place], step.into());
                    if support.nodes > 0 && !counted.contains(&support.fingerprint) {
                        counted.push(support.fingerprint);
                        nodes += support.nodes;
                    }
                }
                if nodes > most {
                    return None;
                }
            }
        }
        Some(nodes)
    }

    /// One chain for each trial among `ends`.
    pub fn chains(&mut self, ends: &[End]) -> Vec<Vec<Node>> {
        ends.chunk_by(|a, b| a.0 == b.0).map(|ends| self.chain(ends)).collect()
    }

    fn chain(&mut self, ends: &[End]) -> Vec<Node> {
        let (place, mut needed) = (ends[0].0, Needed::default());
        for &(_, end) in ends {
            needed.add(end);
        }
        let mut facts = self.trials[place].facts.clone();
        for &fact in facts.iter().rev() {
            if needed.has(fact.literal) {
                self.each_parent(place, fact, |parent| _ = needed.add(parent));
            }
        }
        // An inner step may not need the assumption, but a chain starts with it.
        needed.add(facts[0].literal);
        facts.retain(|fact| needed.has(fact.literal));
        facts.iter().map(|&fact| self.node(place, fact, &facts)).collect()
    }

    fn node(&mut self, place: usize, fact: Fact, chain: &[Fact]) -> Node {
        let (mut from, candidate) = (Vec::new(), fact.literal.candidate());
        self.each_parent(place, fact, |parent| {
            from.extend(chain.iter().position(|earlier| earlier.literal == parent));
        });
        from.sort_unstable();
        let link = match fact.cause {
            Cause::Assumed => Link::Assumed,
            Cause::LastIn(group) => Link::Group(group),
            Cause::Rival(rival) => {
                let shared = rival.groups().iter().find(|(group, _)| group.has(candidate));
                Link::Group(shared.expect("rivals share a group").0)
            }
            Cause::Inner(step) => {
                let mut step = self.inner.step(self.start, &self.trials[place], step.into());
                step.remove.retain(|&removed| removed == candidate);
                Link::Step(Box::new(step))
            }
        };
        Node { literal: fact.literal, from, link }
    }

    #[inline(always)]
    fn each_parent(&mut self, place: usize, fact: Fact, mut visit: impl FnMut(Literal)) {
        match fact.cause {
            Cause::Assumed => {}
            Cause::Rival(rival) => visit(rival.on()),
            Cause::LastIn(group) => {
                let others = self.start.members(group).filter(|&it| it != fact.literal.candidate());
                others.for_each(|other| visit(other.off()));
            }
            Cause::Inner(step) => {
                let support = self.inner.support(self.start, &mut self.trials[place], step.into());
                support.needs.iter().for_each(|need| visit(need.off()));
            }
        }
    }
}
