//! The shortest chains from one statement, over links that are on the board already.

use super::Links;
use crate::logic::board::{Board, Group, LITERALS, Literal, count};
use crate::logic::step::{Link, Node};

pub struct Paths {
    /// For each statement, the nodes of its chain, or 0 if it has none.
    nodes: [u16; LITERALS],
    /// The node before it, and the group that links the two.
    previous: [(Literal, Group); LITERALS],
    queue: Vec<Literal>,
}

impl Paths {
    pub fn new() -> Box<Self> {
        Box::new(Self { nodes: [0; _], previous: [Default::default(); _], queue: Vec::new() })
    }

    /// Searches breadth first, and stops early if it reaches `goal`.
    pub fn explore(&mut self, board: &Board, links: Links, start: Literal, goal: Option<Literal>) {
        self.nodes.fill(0);
        self.nodes[start.index()] = 1;
        self.queue.clear();
        self.queue.push(start);
        let mut done = 0;
        while let Some(&literal) = self.queue.get(done)
            && goal.is_none_or(|goal| self.nodes[goal.index()] == 0)
        {
            done += 1;
            for &(group, bit) in literal.candidate().groups() {
                let others = board.mask(group) & !bit;
                if literal.is_on() && links.allow_weak(group) {
                    group.members(others).for_each(|it| self.reach(it.off(), literal, group));
                } else if !literal.is_on() && count(others) == 1 && links.allow_strong(group) {
                    group.members(others).for_each(|it| self.reach(it.on(), literal, group));
                }
            }
        }
    }

    #[inline(always)]
    fn reach(&mut self, literal: Literal, from: Literal, group: Group) {
        if self.nodes[literal.index()] == 0 {
            self.nodes[literal.index()] = self.nodes[from.index()] + 1;
            self.previous[literal.index()] = (from, group);
            self.queue.push(literal);
        }
    }

    /// Each statement that was reached, with the nodes of its chain.
    pub fn reached(&self) -> impl Iterator<Item = (Literal, u16)> {
        self.queue.iter().map(|&literal| (literal, self.nodes[literal.index()]))
    }

    /// The links from `end` back to the start, each with the statement that it leads back to.
    fn links_back(&self, end: Literal) -> impl Iterator<Item = (Literal, Group)> {
        let first = self.previous[end.index()];
        let links = std::iter::successors(Some(first), |(it, _)| Some(self.previous[it.index()]));
        links.take(usize::from(self.nodes[end.index()]) - 1)
    }

    /// The chain to `end` read backwards: if `end` is false, so is the start.
    pub fn contrapositive(&self, end: Literal) -> Vec<Node> {
        let assumption = Node { literal: !end, from: Vec::new(), link: Link::Assumed };
        let consequences = self.links_back(end).enumerate().map(|(index, (literal, group))| Node {
            literal: !literal,
            from: vec![index],
            link: Link::Group(group),
        });
        std::iter::once(assumption).chain(consequences).collect()
    }
}
