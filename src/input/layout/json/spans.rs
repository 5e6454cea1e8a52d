//! Walks a value once along a route, and notes where its rows lie.

use std::collections::VecDeque;
use std::ops::Range;

use anyhow::anyhow;

use super::columns::Columns;
use crate::input::cells::{Look, Value, shows_puzzle};
use crate::input::layout::tree::{LONGEST_BOARD, Step, Treatment};
use crate::input::syntax::json::{self, Stop};
use crate::input::syntax::stencil::Stencil;
use crate::input::syntax::text::span_in;

/// A value that is no top-level list is held in memory, with a span for each value of its rows.
pub const DOCUMENT_LIMIT: usize = if cfg!(target_pointer_width = "64") { 8 << 30 } else { 1 << 30 };
pub const MOST_VALUES: usize = 200_000_000;

pub fn too_large() -> anyhow::Error {
    anyhow!(
        "a JSON document that is not a list may have 8 GiB and 200 million values; save it as JSON Lines or a list of records"
    )
}

/// Where a member of a container lies. In a list its key is empty.
#[derive(Clone)]
pub struct Span {
    key: Range<usize>,
    pub value: Range<usize>,
}

impl Span {
    pub fn key<'a>(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        self.has_key().then(|| &text[self.key.clone()])
    }

    pub fn has_key(&self) -> bool {
        !self.key.is_empty()
    }
}

pub enum Found {
    Row(Span),
    Rows(Box<Columns>),
    /// A value off the route.
    Outside(Span),
}

pub struct Walk<'a> {
    pub text: &'a [u8],
    pub stencil: &'a Stencil,
    pub found: &'a mut VecDeque<Found>,
    /// How many more values may be noted.
    pub room: usize,
}

impl Walk<'_> {
    /// A board may stand where the sample had a collection.
    pub fn is_board(&self, start: usize) -> bool {
        let text = &self.text[start..self.text.len().min(start + LONGEST_BOARD)];
        let list = json::skip(text, 0, self.stencil).map(|end| Value::Bracketed(&text[..end]));
        list.is_ok_and(|list| list.glance().0 != Look::Other)
    }

    pub fn pass_over(&mut self, part: &[u8]) {
        if !part.is_empty() {
            self.found
                .push_back(Found::Outside(Span { key: 0..0, value: span_in(self.text, part) }));
        }
    }

    /// Notes the member at `start`, and says where it ends. `route` is what is left for its own members.
    pub fn member(
        &mut self,
        key: Option<&[u8]>,
        start: usize,
        treatment: Treatment,
        route: &[Step],
    ) -> Result<usize, Stop> {
        let (text, rest) = (self.text, &self.text[start..]);
        let is_entered = treatment != Treatment::PassOver && json::closing(rest).is_some();
        match route.split_first().filter(|_| is_entered && !self.is_board(start)) {
            Some((Step::Members(filter), route)) => json::each_member(text, start, |key, start| {
                self.member(key, start, filter.treatment(key), route)
            }),
            Some((Step::Columns(columns), _)) => {
                let mut zipped = Columns::new(columns);
                let end = json::each_member(text, start, |key, start| {
                    zipped.add(self, key.unwrap_or_default(), key, start)
                })?;
                self.found.push_back(Found::Rows(Box::new(zipped)));
                Ok(end)
            }
            None => {
                let end = json::skip(text, start, self.stencil)?;
                let is_row = match treatment {
                    Treatment::PassOver => false,
                    Treatment::Follow if route.is_empty() => true,
                    _ => is_entered && !route.is_empty() || shows_puzzle(&text[start..end]),
                };
                let key = key.map_or(0..0, |key| span_in(text, key));
                let span = Span { key, value: start..end };
                self.found.push_back(if is_row { Found::Row(span) } else { Found::Outside(span) });
                self.room = self.room.checked_sub(1).ok_or(Stop::TooMany)?;
                Ok(end)
            }
        }
    }
}
