//! A sample of a document, as a tree that knows where its boards are.

use super::walk::{rows_of_element, value_of};
use crate::input::cells::{Look, glance, stencil_of_list};
use crate::input::syntax::stencil::Stencil;
use crate::input::syntax::text::{is_count, is_missing_value};
use crate::input::syntax::{json, xml};
use crate::puzzle::{CELLS, Puzzle};

/// How much is sampled of a list, and of an object with named members. A few members always are.
const LIST_BYTES: usize = 32 << 10;
const OBJECT_BYTES: usize = 1 << 20;
const FEWEST_MEMBERS: usize = 8;
const MOST_NODES: usize = 200_000;

/// No board in brackets is longer, however it is indented.
pub const LONGEST_BOARD: usize = 16 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Null,
    /// A number, a string, or a board however it is written.
    Scalar,
    List,
    Object,
    Element,
}

pub struct Node<'a> {
    pub key: Option<&'a [u8]>,
    pub text: &'a [u8],
    pub kind: Kind,
    /// Its first members, and the count of all. A board has none.
    pub children: Vec<Node<'a>>,
    pub length: usize,
    /// The board that it is, or the puzzle that is its key.
    board: Option<Box<Look>>,
}

/// Makes the nodes of JSON, in one pass over text that may be broken or cut short.
#[derive(Default)]
pub struct Sampler {
    /// How the boards are written, so that most can be passed in one step.
    pub stencil: Stencil,
    has_met_puzzle: bool,
    nodes: usize,
}

impl Sampler {
    /// The value that `text` starts with. A broken one takes all of the text.
    pub fn node<'a>(&mut self, key: Option<&'a [u8]>, text: &'a [u8], depth: usize) -> Node<'a> {
        self.nodes += 1;
        let bracket = json::closing(text).filter(|_| depth < json::MAX_DEPTH);
        let reach = if bracket.is_some() { text.len().min(LONGEST_BOARD) } else { text.len() };
        let whole = json::skip(&text[..reach], 0, &self.stencil).ok().map(|end| &text[..end]);
        let puzzle_key =
            key.filter(|key| key.len() == CELLS).map(glance).filter(|it| it.is_unsolved());
        let look = puzzle_key.or(whole.map(|it| value_of(it).glance().0)).unwrap_or(Look::Other);
        let Some(bracket) = bracket.filter(|_| look == Look::Other || whole.is_none()) else {
            let text = whole.unwrap_or(text);
            if bracket.is_some() && look.is_sound() && !self.has_met_puzzle {
                self.stencil = stencil_of_list(text).unwrap_or_default();
                self.has_met_puzzle = look.is_unsolved();
            }
            let is_null = look == Look::Other && is_missing_value(text);
            return Node::leaf(key, text, if is_null { Kind::Null } else { Kind::Scalar }, look);
        };
        let kind = if bracket == b'}' { Kind::Object } else { Kind::List };
        let mut node = Node::leaf(key, text, kind, Look::Other);
        let end = json::each_member(text, 0, |key, start| {
            let room = if key.is_none_or(is_count) { LIST_BYTES } else { OBJECT_BYTES };
            node.length += 1;
            if self.nodes >= MOST_NODES || (start > room && node.length > FEWEST_MEMBERS) {
                return json::skip(text, start, &self.stencil);
            }
            let child = self.node(key, &text[start..], depth + 1);
            let end = start + child.text.len();
            node.children.push(child);
            Ok(end)
        });
        Node { text: &text[..end.unwrap_or(text.len())], ..node }
    }
}

impl<'a> Node<'a> {
    /// The file itself, whose members are its outermost values.
    pub fn of_file(children: Vec<Self>) -> Self {
        Self { children, ..Self::leaf(None, b"", Kind::Object, Look::Other) }
    }

    fn leaf(key: Option<&'a [u8]>, text: &'a [u8], kind: Kind, look: Look) -> Self {
        let board = (look != Look::Other).then(|| Box::new(look));
        Self { key, text, kind, children: Vec::new(), length: 0, board }
    }

    pub fn of_xml(name: &'a [u8], text: &'a [u8], depth: usize) -> Self {
        if !text.starts_with(b"<") || depth == json::MAX_DEPTH {
            return Self::leaf(Some(name), text, Kind::Scalar, glance(text));
        }
        let look = rows_of_element(text).map_or(Look::Other, |rows| glance(&rows));
        let mut node = Self::leaf(Some(name), text, Kind::Element, look);
        if look == Look::Other {
            let members = xml::members(text).filter(|(name, _)| *name != xml::REMARK);
            node.children = members.map(|(name, it)| Self::of_xml(name, it, depth + 1)).collect();
        }
        match &mut node.children[..] {
            [only] if only.key == Some(b"") => {
                Self { board: only.board.take(), children: Vec::new(), ..node }
            }
            _ => node,
        }
    }

    pub fn with_key(self, key: &'a [u8]) -> Self {
        Self { key: Some(key), ..self }
    }

    pub fn is_container(&self) -> bool {
        !self.children.is_empty()
    }

    pub fn look(&self) -> Look {
        self.board.as_deref().copied().unwrap_or(Look::Other)
    }

    pub fn has_puzzle_key(&self) -> bool {
        self.key.is_some_and(|key| key.len() == CELLS) && self.look().is_unsolved()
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
