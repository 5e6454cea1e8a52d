//! What the code for trees needs to know of how one is written.

use crate::input::cells::{self, Board, Look};
use crate::input::rows::{Row, Visitor};
use crate::input::syntax::json::Stop;
use crate::input::syntax::path::Path;

/// A member's key or label. In a list it has none.
pub type Key<'a> = Option<&'a [u8]>;

/// What comes next in a container. Each has an offset: for a member its start, and else its end.
pub enum Item<'a> {
    Member(Key<'a>, usize),
    /// A member that is plain text, and has been read.
    Leaf(Key<'a>, &'a [u8], usize),
    /// A title or a comment, or nothing.
    Words(&'a [u8], usize),
    End(usize),
}

pub trait Syntax: Clone + Send + Sync + 'static {
    /// What messages call a container.
    const CONTAINER: &str;

    /// Whether a row's key tells it from the others, and so must be written back with it.
    const KEYS_ARE_IDS: bool;

    /// The state of a container that has been entered. The default is the file itself.
    type Open: Default + Send;

    /// Enters the container that `text` starts with, if any, and says where its items start.
    fn enter(text: &[u8]) -> Option<(Self::Open, usize)>;

    /// What `text` starts with. It is not empty.
    fn item<'a>(text: &'a [u8], open: &mut Self::Open) -> Result<Item<'a>, Stop>;

    /// The length of the value that `text` starts with.
    fn length(&self, text: &[u8]) -> Result<usize, Stop>;

    fn explain(stop: Stop, text: &[u8]) -> String;

    /// What a value is as a whole. A board may teach it how the next are written.
    fn glance(&mut self, value: &[u8]) -> Look;

    /// Visits each field in a value.
    fn walk(&self, value: &[u8], path: &mut Path, visitor: &mut dyn Visitor);

    /// Every board in a row's text, if rows can be written back.
    fn boards(&self, _row: &[u8], _cells: &cells::Reader) -> Vec<Board> {
        Vec::new()
    }
}

/// A value, as a row.
pub struct Branch<'a, S>(pub &'a S, pub &'a [u8]);

impl<S: Syntax> Row for Branch<'_, S> {
    fn walk(&self, path: &mut Path, visitor: &mut dyn Visitor) {
        self.0.walk(self.1, path, visitor);
    }
}
