//! Follows every simple chain on a board at once.
//!
//! A chain shows that one of its ends is true, so it may be read from an end that the solution has.
//! There are at most 64 open cells, so each such *source* gets a bit of one word.

use super::Links;
use crate::logic::board::{Board, CANDIDATES, Candidate, CandidateSet, GROUPS, Group};

/// A bit for each true candidate, standing for the assumption that it is off.
pub type Sources = u64;

/// The sources that turn on at least one member of a group, and at least two.
#[derive(Clone, Copy, Default)]
struct Lit {
    once: Sources,
    twice: Sources,
}

pub struct Sweep<'a> {
    board: &'a Board,
    strong_links: Vec<Group>,
    /// By the number of their bit.
    sources: Vec<Candidate>,
    /// For each group, the bit of its true member.
    source_in: [Sources; GROUPS],
    false_ones: Vec<Candidate>,

    links: Links,
    /// Each strong link in both directions, as a candidate that is off and the one that is then on.
    arrows: Vec<[Candidate; 2]>,
    /// For each arrow, the sources that turn off its first candidate.
    arriving: Vec<Sources>,
    /// The false candidates that no chain has removed.
    standing: Vec<Candidate>,
    /// For each candidate, the sources that turn it on.
    on: [Sources; CANDIDATES],
    lit: [Lit; GROUPS],
}

impl<'a> Sweep<'a> {
    pub fn new(board: &'a Board, solution: &CandidateSet) -> Self {
        let open = board.candidates();
        let (sources, mut source_in) = ((open & *solution).to_vec(), [0; GROUPS]);
        for (bit, source) in sources.iter().enumerate() {
            source.groups().iter().for_each(|(group, _)| source_in[group.index()] = 1 << bit);
        }
        Self {
            board,
            strong_links: board.strong_links(),
            sources,
            source_in,
            false_ones: (open - *solution).to_vec(),
            links: Links::All,
            arrows: Vec::with_capacity(256),
            arriving: Vec::with_capacity(256),
            standing: Vec::new(),
            on: [0; _],
            lit: [Lit::default(); _],
        }
    }

    pub fn source(&self, bit: usize) -> Candidate {
        self.sources[bit]
    }

    /// Begins with the chains of one strong link.
    pub fn restart(&mut self, links: Links) {
        self.links = links;
        self.standing.clone_from(&self.false_ones);
        self.on.fill(0);
        self.lit.fill(Lit::default());
        self.arrows.clear();
        for index in 0..self.strong_links.len() {
            let link = self.strong_links[index];
            if links.allow_strong(link) {
                let [a, b] = self.board.ends(link);
                self.arrows.extend([[a, b], [b, a]]);
                let source = self.source_in[link.index()];
                let is_a = self.source(source.trailing_zeros() as usize) == a;
                self.turn_on(if is_a { b } else { a }, source);
            }
        }
    }

    /// Adds a weak and a strong link to every chain, and returns whether any got further. `closed`
    /// gets each new end with the sources that it shares a group with.
    pub fn lengthen(&mut self, closed: &mut Vec<(Candidate, Sources)>) -> bool {
        let mut arriving = std::mem::take(&mut self.arriving);
        arriving.clear();
        arriving.extend(self.arrows.iter().map(|&[first, _]| self.off(first)));
        let mut news = 0;
        for (index, &sources) in arriving.iter().enumerate() {
            let [_, end] = self.arrows[index];
            let fresh = self.turn_on(end, sources);
            news |= fresh;
            if fresh & self.sources_beside(end) != 0 {
                closed.push((end, fresh & self.sources_beside(end)));
            }
        }
        self.arriving = arriving;
        news != 0
    }

    /// Visits, once, each candidate that is a rival of both ends of a chain.
    pub fn each_newly_refuted(&mut self, mut visit: impl FnMut(Candidate)) {
        let mut index = 0;
        while let Some(&target) = self.standing.get(index) {
            if self.off(target) & self.sources_beside(target) == 0 {
                index += 1;
            } else {
                visit(self.standing.swap_remove(index));
            }
        }
    }

    /// Returns the sources that are new to it.
    #[inline(always)]
    fn turn_on(&mut self, candidate: Candidate, sources: Sources) -> Sources {
        let fresh = sources & !self.on[candidate.index()];
        self.on[candidate.index()] |= fresh;
        for (group, _) in candidate.groups() {
            let lit = &mut self.lit[group.index()];
            lit.twice |= lit.once & fresh;
            lit.once |= fresh;
        }
        fresh
    }

    /// The sources that turn on a rival.
    #[inline(always)]
    fn off(&self, candidate: Candidate) -> Sources {
        let (mut once, mut twice) = (0, 0);
        for group in self.weak_groups(candidate) {
            once |= self.lit[group.index()].once;
            twice |= self.lit[group.index()].twice;
        }
        twice | once & !self.on[candidate.index()]
    }

    /// The sources that are its rivals, or itself.
    #[inline(always)]
    fn sources_beside(&self, candidate: Candidate) -> Sources {
        let groups = self.weak_groups(candidate);
        groups.iter().fold(0, |sources, group| sources | self.source_in[group.index()])
    }

    #[inline(always)]
    fn weak_groups(&self, candidate: Candidate) -> [Group; 4] {
        let groups = candidate.groups();
        // Taking the box twice in place of the cell keeps the loops free of branches.
        let first = usize::from(self.links == Links::OneDigit);
        [groups[first].0, groups[1].0, groups[2].0, groups[3].0]
    }
}
