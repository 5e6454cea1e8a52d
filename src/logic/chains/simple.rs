//! Cycles and forcing chains: one chain, whose links are strong and weak in turn.
//!
//! A chain from "`p` is off" to "`q` is on" shows that `p` or `q` is true.
//! - If they are the same candidate, it is true.
//! - Any rival of both is false. Explainer counts it as two more nodes.
//! - If they are rivals, the chain is a cycle, which either holds or is all the other way round.

use super::paths::Paths;
use super::sweep::{Sources, Sweep};
use super::{Links, grade, text};
use crate::logic::Technique::{self, *};
use crate::logic::board::{Board, Candidate, CandidateSet, Literal, PEERS, ones};
use crate::logic::bulk::each_bit;
use crate::logic::step::{Grade, Node, Step, removals};
use crate::logic::words;

/// The techniques that one kind of links gives.
#[derive(Clone, Copy)]
struct Kind {
    links: Links,
    cycle: Technique,
    forcing: Option<Technique>,
}

const ONE_DIGIT: Kind = Kind { links: Links::OneDigit, cycle: XCycle, forcing: Some(XChain) };
const IN_CELLS: Kind = Kind { links: Links::StrongInCells, cycle: YCycle, forcing: None };
const MIXED: Kind = Kind { links: Links::All, cycle: MixedCycle, forcing: Some(ForcingChain) };

fn graded(technique: Technique, nodes: usize) -> Grade {
    grade(technique, technique.base_rating(), nodes)
}

/// The ends of a chain.
#[derive(Clone, Copy)]
pub struct Chain {
    pub grade: Grade,
    links: Links,
    start: Literal,
    end: Literal,
}

impl Chain {
    fn nodes(self, board: &Board, paths: &mut Paths) -> Vec<Node> {
        paths.explore(board, self.links, !self.end, Some(!self.start));
        paths.contrapositive(!self.start)
    }

    pub fn step(self, board: &Board, paths: &mut Paths) -> Step {
        let nodes = self.nodes(board, paths);
        let step = if self.start == !self.end {
            Step::new(self.grade, text::refutation).concluding(self.end)
        } else {
            Step { remove: seeing_both_ways(board, &nodes), ..Step::new(self.grade, text::cycle) }
        };
        Step { chains: vec![nodes], ..step }
    }

    /// The shortest forcing chain that removes `target`, which must have one.
    pub fn shortest_against(target: Candidate, board: &Board, paths: &mut Paths) -> Step {
        let (links, start, end) = (Links::All, target.on(), target.off());
        let step = Self { grade: Grade::of(ForcingChain), links, start, end }.step(board, paths);
        Step { grade: graded(ForcingChain, step.chains[0].len()), ..step }
    }
}

/// The candidates that see their digit both in a node of a cycle that is on and in one that is off.
fn seeing_both_ways(board: &Board, cycle: &[Node]) -> Vec<Candidate> {
    let mut seen = [[0; 2]; 9];
    for literal in cycle.iter().map(|node| node.literal) {
        let candidate = literal.candidate();
        seen[candidate.digit()][usize::from(literal.is_on())] |= PEERS[candidate.cell()];
    }
    let of_digit = |(digit, [off, on]): (usize, [u128; 2])| {
        each_bit(off & on).map(move |cell| Candidate::new(cell, digit))
    };
    seen.into_iter().enumerate().flat_map(of_digit).filter(|&it| board.has(it)).collect()
}

/// The chains that rate at most `paid` or, failing those, the ones that rate lowest.
pub struct ChainSearch<'a> {
    board: &'a Board,
    paths: &'a mut Paths,
    paid: u8,
    /// The highest rating that is still of interest.
    highest: u8,
    found: Vec<(Chain, CandidateSet)>,
}

impl<'a> ChainSearch<'a> {
    fn new(board: &'a Board, paths: &'a mut Paths, paid: u8) -> Self {
        Self { board, paths, paid, highest: u8::MAX, found: Vec::new() }
    }

    /// The chains of any length that use the links of this technique, shortest first.
    pub fn all_like(
        board: &'a Board,
        solution: &CandidateSet,
        paths: &'a mut Paths,
        technique: Technique,
    ) -> Vec<Chain> {
        let mut search = Self::new(board, paths, u8::MAX);
        for kind in [ONE_DIGIT, IN_CELLS, MIXED] {
            if kind.cycle == technique || kind.forcing == Some(technique) {
                search.follow(&mut Sweep::new(board, solution), kind);
            }
        }
        search.found.into_iter().map(|(chain, _)| chain).collect()
    }

    /// Each chain comes with candidates that it removes.
    pub fn run(
        board: &'a Board,
        solution: &CandidateSet,
        paths: &'a mut Paths,
        paid: u8,
    ) -> Vec<(Chain, CandidateSet)> {
        let mut search = Self::new(board, paths, paid);
        let mut sweep = Sweep::new(board, solution);
        // Once the rating covers mixed chains they go first, as they find nearly all the removals.
        let is_paid = paid >= MixedCycle.base_rating();
        for kind in
            if is_paid { [MIXED, ONE_DIGIT, IN_CELLS] } else { [ONE_DIGIT, IN_CELLS, MIXED] }
        {
            search.follow(&mut sweep, kind);
            if is_paid && search.highest == paid {
                break;
            }
        }
        search.found.retain(|(chain, _)| chain.grade.rating <= search.highest);
        search.found
    }

    /// Makes all chains longer by one strong link at a time, while they could be of interest.
    fn follow(&mut self, sweep: &mut Sweep<'_>, kind: Kind) {
        let links = kind.links;
        if kind.cycle.base_rating() > self.highest {
            return;
        }
        sweep.restart(links);
        let mut closed = Vec::new();
        // A chain of two nodes is locked candidates, so the search starts at four.
        for nodes in (4..).step_by(2) {
            if graded(kind.cycle, nodes).rating > self.highest || !sweep.lengthen(&mut closed) {
                return;
            }
            for (end, sources) in closed.drain(..) {
                self.close(sweep, (end, sources), kind, nodes);
            }
            if let Some(grade) = kind.forcing.map(|technique| graded(technique, nodes + 2))
                && grade.rating <= self.highest
            {
                sweep.each_newly_refuted(|target| {
                    let chain = Chain { grade, links, start: target.on(), end: target.off() };
                    self.keep(chain, [target]);
                });
            }
        }
    }

    /// Keeps the chains to `end` from `sources`, which share a group with it.
    fn close(
        &mut self,
        sweep: &Sweep<'_>,
        (end, sources): (Candidate, Sources),
        Kind { links, cycle, forcing }: Kind,
        nodes: usize,
    ) {
        let board = self.board;
        for source in ones(sources).map(|bit| sweep.source(bit)) {
            let chain = |technique| Chain {
                grade: graded(technique, nodes),
                links,
                start: source.off(),
                end: end.on(),
            };
            if source == end {
                forcing.into_iter().for_each(|it| self.keep(chain(it), removals(board, end.on())));
            } else if source.digit() != end.digit() {
                // The cycle is found at each of its weak links, and one in a cell removes nothing.
            } else if cycle != MixedCycle && nodes > 4 {
                self.keep_whole_cycle(chain(cycle));
            } else {
                let shared = end.groups().iter().filter(|(group, _)| group.has(source));
                let members = shared.flat_map(|&(group, _)| board.members(group));
                self.keep(chain(cycle), members.filter(|&it| it != source && it != end));
            }
        }
    }

    /// A cycle also removes what sees two distant nodes. A forcing chain does that too, and only for
    /// a mixed cycle is it never rated higher.
    fn keep_whole_cycle(&mut self, chain: Chain) {
        let nodes = chain.nodes(self.board, self.paths);
        let members: Vec<_> = nodes.iter().map(|node| node.literal.candidate()).collect();
        let (own, seeing) = (words::cells_of(&members), seeing_both_ways(self.board, &nodes));
        self.keep(chain, seeing.into_iter().filter(|it| own >> it.cell() & 1 == 0));
    }

    fn keep(&mut self, chain: Chain, removals: impl IntoIterator<Item = Candidate>) {
        let mut removals = removals.into_iter().peekable();
        if removals.peek().is_some() {
            self.highest = self.highest.min(chain.grade.rating.max(self.paid));
            self.found.push((chain, removals.collect()));
        }
    }
}
