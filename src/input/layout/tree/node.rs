//! A sample of a document, as a tree that knows where its boards are.

use super::syntax::{Item, Key, Syntax};
use crate::input::cells::{Look, glance};
use crate::input::syntax::json::MAX_DEPTH;
use crate::input::syntax::text::{is_count, is_missing_value};
use crate::puzzle::{CELLS, Puzzle};

/// Sampled are a container's first few members, those in its first bytes, and many that have names.
const FEWEST_MEMBERS: usize = 8;
const FIRST_BYTES: usize = 32 << 10;
const MOST_NAMED: usize = 5000;
const MOST_NODES: usize = 500_000;

/// No board in brackets or tags is longer, however it is indented.
pub const LONGEST_BOARD: usize = 16 << 10;

#[derive(Default)]
pub struct Node<'a> {
    pub key: Key<'a>,
    pub text: &'a [u8],
    /// Its first members, and the count of all. A board has none.
    pub children: Vec<Node<'a>>,
    pub length: usize,
    /// The board that it is, or the puzzle that is its key.
    board: Option<Box<Look>>,
}

/// Makes nodes in one pass over text that may be broken or cut short.
#[derive(Default)]
pub struct Sampler<S> {
    pub syntax: S,
    nodes: usize,
}

impl<S: Syntax> Sampler<S> {
    /// The file itself, whose members are its outermost values.
    pub fn file<'a>(&mut self, text: &'a [u8]) -> Node<'a> {
        self.container(None, text, (S::Open::default(), 0), 0)
    }

    /// The value that `text` starts with. A broken one takes all of the text.
    pub fn value<'a>(&mut self, key: Key<'a>, text: &'a [u8], depth: usize) -> Node<'a> {
        let opening = S::enter(text).filter(|_| depth < MAX_DEPTH);
        let reach = if opening.is_some() { text.len().min(LONGEST_BOARD) } else { text.len() };
        let whole = self.syntax.length(&text[..reach]).ok().map(|end| &text[..end]);
        let look = whole.map(|it| puzzle_in(key).unwrap_or_else(|| self.syntax.glance(it)));
        match (opening, look) {
            (Some(opening), None | Some(Look::Other)) => self.container(key, text, opening, depth),
            _ => Node::leaf(key, whole.unwrap_or(text), look.unwrap_or(Look::Other)),
        }
    }

    fn container<'a>(
        &mut self,
        key: Key<'a>,
        text: &'a [u8],
        (mut open, mut at): (S::Open, usize),
        depth: usize,
    ) -> Node<'a> {
        let mut node = Node::leaf(key, text, Look::Other);
        // Once half of the nodes are used, the rest go to the containers that are already open.
        let is_early = self.nodes < MOST_NODES / 2;
        while let rest @ [_, ..] = &text[at..] {
            let has_nodes = self.nodes < MOST_NODES;
            let is_sampled = |key: Key<'_>| {
                let is_named = key.is_some_and(|key| !is_count(key)) && node.length < MOST_NAMED;
                let is_first = node.length < FEWEST_MEMBERS;
                has_nodes && (is_first || (is_early && (is_named || at <= FIRST_BYTES)))
            };
            let (child, end) = match S::item(rest, &mut open) {
                Err(_) => break,
                Ok(Item::End(end)) => return Node { text: &text[..at + end], ..node },
                Ok(Item::Words(_, end)) => {
                    at += end;
                    continue;
                }
                Ok(Item::Leaf(key, leaf, end)) => {
                    (is_sampled(key).then(|| Node::leaf(key, leaf, glance(leaf))), end)
                }
                Ok(Item::Member(key, start)) if is_sampled(key) => {
                    let child = self.value(key, &rest[start..], depth + 1);
                    let end = start + child.text.len();
                    (Some(child), end)
                }
                Ok(Item::Member(_, start)) => {
                    (None, self.syntax.length(&rest[start..]).map_or(rest.len(), |it| start + it))
                }
            };
            self.nodes += usize::from(child.is_some());
            node.children.extend(child);
            (node.length, at) = (node.length + 1, at + end);
        }
        node
    }
}

/// A map may have puzzles for its keys.
pub fn puzzle_in(key: Key<'_>) -> Option<Look> {
    key.filter(|key| key.len() == CELLS).map(glance).filter(|look| look.is_unsolved())
}

impl<'a> Node<'a> {
    fn leaf(key: Key<'a>, text: &'a [u8], look: Look) -> Self {
        let board = (look != Look::Other).then(|| Box::new(look));
        Self { key, text, board, ..Self::default() }
    }

    pub fn is_container(&self) -> bool {
        !self.children.is_empty()
    }

    /// Whether its members have names, and not just places or numbers.
    pub fn has_names(&self) -> bool {
        !self.children.iter().all(|child| child.key.is_none_or(is_count))
    }

    pub fn is_null(&self) -> bool {
        is_missing_value(self.text)
    }

    pub fn look(&self) -> Look {
        self.board.as_deref().copied().unwrap_or(Look::Other)
    }

    /// The first value in it, or itself, that passes a test.
    pub fn find(&self, test: &impl Fn(&Self) -> bool) -> Option<&Self> {
        if test(self) { Some(self) } else { self.children.iter().find_map(|it| it.find(test)) }
    }

    pub fn has_board(&self) -> bool {
        self.find(&|node| node.board.is_some()).is_some()
    }

    pub fn has_puzzle(&self) -> bool {
        self.find(&|node| node.look().is_unsolved()).is_some()
    }

    pub fn full_grid(&self) -> Option<Puzzle> {
        self.find(&|node| matches!(node.look(), Look::Full(..)))?.look().grid()
    }
}
