//! Cycles and forcing chains: one chain, whose links are strong and weak in turn.
//!
//! A chain from "`p` is off" to "`q` is on" shows that `p` or `q` is true.
//! - If they are the same candidate, it is true.
//! - If they share a unit and digit, the chain is a cycle, and the unit's other places are false.
//! - Any rival of both is false. Explainer counts it as two more nodes.
//!
//! One end of a chain is in the solution, which has at most 64 open cells. So one word follows the
//! chains from every such end at once, a bit for each.

use super::paths::Paths;
use super::{Links, grade, text};
use crate::logic::Technique::{self, *};
use crate::logic::board::{
    Board, CANDIDATES, Candidate, CandidateSet, GROUPS, Group, Literal, ones,
};
use crate::logic::step::{Grade, Step, removals};

/// For each kind of links, the names of a cycle and of a forcing chain.
const KINDS: [(Links, Technique, Option<Technique>); 3] = [
    (Links::OneDigit, XCycle, Some(XChain)),
    (Links::StrongInCells, YCycle, None),
    (Links::All, MixedCycle, Some(ForcingChain)),
];

/// The ends of a chain.
#[derive(Clone, Copy)]
pub struct Chain {
    pub grade: Grade,
    links: Links,
    start: Literal,
    end: Literal,
}

impl Chain {
    fn is_cycle(self) -> bool {
        self.start != !self.end
    }

    pub fn removals(self, board: &Board) -> CandidateSet {
        if self.is_cycle() {
            between(board, self.start.candidate(), self.end.candidate()).collect()
        } else {
            removals(board, self.end).collect()
        }
    }

    /// The shortest forcing chain that removes `target`, which must have one.
    pub fn shortest_against(target: Candidate, board: &Board, paths: &mut Paths) -> Step {
        paths.explore(board, Links::All, target.on(), Some(target.off()));
        let chain = paths.contrapositive(target.off());
        let grade = grade(ForcingChain, ForcingChain.base_rating(), chain.len());
        Step { chains: vec![chain], ..Step::new(grade, text::refutation).concluding(target.off()) }
    }

    pub fn step(self, board: &Board) -> Step {
        let mut paths = Paths::new();
        paths.explore(board, self.links, !self.end, Some(!self.start));
        let chain = paths.contrapositive(!self.start);
        if !self.is_cycle() {
            let step = Step::new(self.grade, text::refutation).concluding(self.end);
            return Step { chains: vec![chain], ..step };
        }
        // Every weak link of a cycle is as good as the one that closes it.
        let mut remove = self.removals(board);
        for pair in chain.windows(2) {
            if pair[0].literal.is_on() {
                let [on, off] = [&pair[0], &pair[1]].map(|node| node.literal.candidate());
                remove |= between(board, on, off).collect();
            }
        }
        let remove = remove.iter().collect();
        Step { remove, chains: vec![chain], ..Step::new(self.grade, text::cycle) }
    }
}

/// The other members of the units' groups that have both `a` and `b`.
fn between(board: &Board, a: Candidate, b: Candidate) -> impl Iterator<Item = Candidate> {
    let shared = a.groups()[1..].iter().filter(move |(group, _)| group.has(b));
    shared.flat_map(|&(group, _)| board.members(group)).filter(move |&it| it != a && it != b)
}

/// The chains that rate at most `paid` or, failing those, the ones that rate lowest. Only those
/// count that remove something in `wanted`, and nothing else if they place a digit.
pub fn survey(
    board: &Board,
    solution: &CandidateSet,
    wanted: &CandidateSet,
    paid: u8,
) -> Vec<Chain> {
    let mut survey = Survey::new(board, solution, wanted, paid);
    let strong_links = board.strong_links();
    for kind in KINDS {
        survey.follow(&strong_links, kind);
    }
    let highest = survey.highest;
    survey.chains.retain(|chain| chain.grade.rating <= highest);
    survey.chains
}

/// A bit for each true candidate, standing for the assumption that it is off.
type Sources = u64;

/// The sources that turn on at least one member of a group, and at least two.
#[derive(Clone, Copy, Default)]
struct Lit {
    once: Sources,
    twice: Sources,
}

struct Survey<'a> {
    board: &'a Board,
    wanted: &'a CandidateSet,
    /// By the number of their bit.
    sources: Vec<Candidate>,
    /// For each group, the bit of its true member.
    source_in: [Sources; GROUPS],
    paid: u8,
    /// The highest rating that is still of interest.
    highest: u8,
    chains: Vec<Chain>,
}

impl<'a> Survey<'a> {
    fn new(board: &'a Board, solution: &CandidateSet, wanted: &'a CandidateSet, paid: u8) -> Self {
        let sources: Vec<_> = (board.candidates() & *solution).iter().collect();
        let mut source_in = [0; GROUPS];
        for (bit, source) in sources.iter().enumerate() {
            source.groups().iter().for_each(|(group, _)| source_in[group.index()] = 1 << bit);
        }
        Self { board, wanted, sources, source_in, paid, highest: u8::MAX, chains: Vec::new() }
    }

    /// The candidate's own bit, or none if it is false.
    fn source_of(&self, candidate: Candidate) -> Sources {
        let groups = candidate.groups();
        groups.iter().fold(!0, |bit, (group, _)| bit & self.source_in[group.index()])
    }

    /// Makes all chains longer by one strong link at a time, while they could be of interest.
    fn follow(
        &mut self,
        strong_links: &[Group],
        (links, cycle, forcing): (Links, Technique, Option<Technique>),
    ) {
        let graded = |technique: Technique, nodes| grade(technique, technique.base_rating(), nodes);
        if cycle.base_rating() > self.highest {
            return;
        }
        // Each strong link in both directions: if the first is off, the second is on.
        let mut arrows = Vec::with_capacity(2 * strong_links.len());
        for &link in strong_links.iter().filter(|&&link| links.allow_strong(link)) {
            let [a, b] = self.board.ends(link);
            arrows.extend([(a, b), (b, a)]);
        }
        let mut targets = Vec::new();
        if forcing.is_some() {
            targets
                .extend(self.wanted.iter().map(|target| (target, self.rivals_of(target, links))));
        }
        let (mut on, mut lit) = ([0; CANDIDATES], [Lit::default(); GROUPS]);
        let mut reached: Vec<_> = arrows.iter().map(|&(a, b)| (b, self.source_of(a))).collect();
        for nodes in (2..).step_by(2) {
            if graded(cycle, nodes).rating > self.highest {
                return;
            }
            let mut is_growing = false;
            for &(end, sources) in &reached {
                let fresh = sources & !on[end.index()];
                on[end.index()] |= fresh;
                is_growing |= fresh != 0;
                let mut near = 0;
                for (group, _) in end.groups() {
                    let lit = &mut lit[group.index()];
                    (lit.twice, lit.once) = (lit.twice | lit.once & fresh, lit.once | fresh);
                    near |= self.source_in[group.index()];
                }
                if fresh & near != 0 && nodes > 2 {
                    let grades = (graded(cycle, nodes), forcing.map(|it| graded(it, nodes)));
                    self.close(end, fresh & near, links, grades);
                }
            }
            if !is_growing {
                return;
            }
            let off = |candidate: Candidate| {
                let own = on[candidate.index()];
                weak_groups(candidate, links).iter().fold(0, |off, (group, _)| {
                    off | lit[group.index()].twice | lit[group.index()].once & !own
                })
            };
            if let Some(grade) = forcing.map(|technique| graded(technique, nodes + 2)) {
                targets.retain(|&(target, rivals)| {
                    let is_false = off(target) & rivals != 0;
                    if is_false {
                        self.keep(Chain { grade, links, start: target.on(), end: target.off() });
                    }
                    !is_false
                });
            }
            for (reached, &(a, b)) in reached.iter_mut().zip(&arrows) {
                *reached = (b, off(a));
            }
        }
    }

    /// The sources that a false candidate has a weak link to.
    fn rivals_of(&self, candidate: Candidate, links: Links) -> Sources {
        let groups = weak_groups(candidate, links);
        groups.iter().fold(0, |rivals, (group, _)| rivals | self.source_in[group.index()])
    }

    /// Keeps the chains to `end` from `sources`, which share a group with it.
    fn close(
        &mut self,
        end: Candidate,
        sources: Sources,
        links: Links,
        (cycle, forcing): (Grade, Option<Grade>),
    ) {
        for bit in ones(sources) {
            let source = self.sources[bit];
            let is_wanted = |candidate| self.wanted.has(candidate);
            let grade = if source == end {
                forcing.filter(|_| removals(self.board, end.on()).all(is_wanted))
            } else {
                between(self.board, source, end).any(is_wanted).then_some(cycle)
            };
            if let Some(grade) = grade {
                self.keep(Chain { grade, links, start: source.off(), end: end.on() });
            }
        }
    }

    fn keep(&mut self, chain: Chain) {
        self.highest = self.highest.min(chain.grade.rating.max(self.paid));
        self.chains.push(chain);
    }
}

#[inline(always)]
fn weak_groups(candidate: Candidate, links: Links) -> [(Group, u16); 4] {
    let mut groups = *candidate.groups();
    if links == Links::OneDigit {
        // Taking the box twice in place of the cell keeps the loops free of branches.
        groups[0] = groups[1];
    }
    groups
}
