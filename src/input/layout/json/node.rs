//! A sampled value as a tree that knows where its boards are.

use crate::input::cells::{Look, Spelling};
use crate::input::columns::is_verdict;
use crate::input::plan::Probe;
use crate::input::request::Role;
use crate::input::syntax::json::{closing, members};
use crate::input::syntax::stencil::Stencil;
use crate::puzzle::{CELLS, Puzzle};

/// A list's later members say nothing new.
const MOST_LISTED: usize = 1000;

pub struct Node<'a> {
    pub key: Option<&'a [u8]>,
    pub text: &'a [u8],
    /// Empty for a board, however it is written.
    pub children: Vec<Node<'a>>,
    pub is_board: bool,
    /// The boards in it, sound or not. In an answer file, status words count too.
    pub boards: u32,
    pub unsolved: u32,
    pub full: u32,
}

impl<'a> Node<'a> {
    pub fn new(key: Option<&'a [u8]>, text: &'a [u8], probe: &Probe<'_>) -> Self {
        let look = look(text, probe.spelling);
        let is_board =
            look != Look::Other || (probe.request.role == Role::Answers && is_verdict(text));
        let (unsolved, full) = (look.is_unsolved().into(), look.is_full().into());
        let mut node = Self {
            key,
            text,
            children: Vec::new(),
            is_board,
            boards: is_board.into(),
            unsolved,
            full,
        };
        if !is_board {
            let most = if text.starts_with(b"{") { usize::MAX } else { MOST_LISTED };
            let stencil = Stencil::default();
            let children = members(text, &stencil).take(most);
            node.adopt(
                children.map(|(key, text)| Self::new(key, text, probe)).collect(),
                probe.spelling,
            );
        }
        node
    }

    pub fn adopt(&mut self, children: Vec<Self>, spelling: Spelling) {
        for child in &children {
            let keyed = u32::from(child.has_puzzle_key(spelling));
            self.boards += child.boards + keyed;
            self.unsolved += child.unsolved + keyed;
            self.full += child.full;
        }
        self.children = children;
    }

    pub fn has_puzzle_key(&self, spelling: Spelling) -> bool {
        self.key.is_some_and(|key| key.len() == CELLS && spelling.look(key).is_unsolved())
    }

    /// Adds its sound boards to `grids`, up to a few.
    pub fn leading_grids(&self, spelling: Spelling, grids: &mut Vec<Puzzle>) {
        const ENOUGH: usize = 8;
        if self.is_board
            && let Look::Unsolved(grid, _) | Look::Full(grid, _) = look(self.text, spelling)
        {
            grids.push(grid);
        }
        for child in self.children.iter().filter(|child| child.boards > 0) {
            if grids.len() < ENOUGH {
                child.leading_grids(spelling, grids);
            }
        }
    }
}

pub fn look(value: &[u8], spelling: Spelling) -> Look {
    if closing(value).is_some() { spelling.look_of_list(value) } else { spelling.look(value) }
}
