//! A sample of a document, as a tree that knows where its boards are.

use super::walk::{look, rows_of_element};
use crate::input::cells::{Look, Spelling, Value};
use crate::input::columns::Column;
use crate::input::request::Request;
use crate::input::syntax::text::is_missing_value;
use crate::input::syntax::{json, xml};

/// A list's later members say nothing new.
const MOST_LISTED: usize = 1000;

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
    /// Empty for a board.
    pub children: Vec<Node<'a>>,
    /// The board that it is, or the puzzle that is its key.
    board: Option<Box<Look>>,
    pub has_puzzle_key: bool,
}

impl<'a> Node<'a> {
    /// The file itself, whose members are its outermost values.
    pub fn of_file(children: Vec<Self>) -> Self {
        Self { children, ..Self::leaf(None, b"", Kind::Object, Look::Other) }
    }

    fn leaf(key: Option<&'a [u8]>, text: &'a [u8], kind: Kind, look: Look) -> Self {
        let board = (look != Look::Other).then(|| Box::new(look));
        Self { key, text, kind, children: Vec::new(), board, has_puzzle_key: false }
    }

    pub fn of_json(key: Option<&'a [u8]>, text: &'a [u8], spelling: Spelling) -> Self {
        if let Some(key) = key.filter(|key| spelling.plain(key).is_some_and(|it| !it.is_full())) {
            let node = Self::leaf(Some(key), text, Kind::Scalar, spelling.look(key));
            return Self { has_puzzle_key: true, ..node };
        }
        let look = look(Value::Text(text), spelling);
        let (kind, most) = match json::closing(text) {
            _ if is_missing_value(text) => (Kind::Null, 0),
            Some(b'}') if look == Look::Other => (Kind::Object, usize::MAX),
            Some(_) if look == Look::Other => (Kind::List, MOST_LISTED),
            _ => (Kind::Scalar, 0),
        };
        let children =
            json::members(text).take(most).map(|(key, it)| Self::of_json(key, it, spelling));
        Self { children: children.collect(), ..Self::leaf(key, text, kind, look) }
    }

    pub fn of_xml(name: &'a [u8], text: &'a [u8], depth: usize, spelling: Spelling) -> Self {
        if !text.starts_with(b"<") || depth == json::MAX_DEPTH {
            return Self::leaf(Some(name), text, Kind::Scalar, spelling.look(text));
        }
        let look = rows_of_element(text).map_or(Look::Other, |rows| spelling.look(&rows));
        let mut node = Self::leaf(Some(name), text, Kind::Element, look);
        if look == Look::Other {
            let members = xml::members(text).filter(|(name, _)| *name != xml::REMARK);
            node.children =
                members.map(|(name, it)| Self::of_xml(name, it, depth + 1, spelling)).collect();
        }
        match &mut node.children[..] {
            [only] if only.key == Some(b"") => {
                Self { board: only.board.take(), children: Vec::new(), ..node }
            }
            _ => node,
        }
    }

    pub fn is_container(&self) -> bool {
        !self.children.is_empty()
    }

    pub fn look(&self) -> Look {
        self.board.as_deref().copied().unwrap_or(Look::Other)
    }

    /// Whether it is or holds a value that passes a test.
    pub fn has(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children.iter().any(|child| child.has(test))
    }

    pub fn has_board(&self) -> bool {
        self.has(&|node| node.board.is_some())
    }

    pub fn has_puzzle(&self) -> bool {
        self.has(&|node| node.look().is_unsolved())
    }

    pub fn has_solution(&self) -> bool {
        self.has(&|node| matches!(node.look(), Look::Full(..)))
    }

    /// Everything in these values, as if it were one column.
    pub fn column(values: &[&Self], request: &Request) -> Column {
        let mut column = Column::default();
        let mut pending: Vec<_> = values.iter().rev().copied().collect();
        while let Some(node) = pending.pop() {
            pending.extend(node.children.iter().rev());
            if !node.is_container() {
                column.tally(column.boards(), node.look(), Value::Text(node.text), request);
            }
        }
        column
    }
}
