//! Shortens a document to its outline and the first members of each collection.

use std::ops::Range;

use super::walk::{Visitor, Walker, Want};
use crate::input::cells::{self, is_comment, shows_puzzle};
use crate::input::plan::LineError;
use crate::input::source::Bytes;
use crate::input::syntax::json::{after_value, closing, skip};
use crate::input::syntax::lines::RECORD_LIMIT;
use crate::input::syntax::stencil::Stencil;
use crate::input::syntax::text::is_count;

/// How much is kept of a list, of an object with named members, and of everything.
const LIST_BYTES: usize = 32 << 10;
const OBJECT_BYTES: usize = 1 << 20;
const ALL_BYTES: usize = 4 << 20;
const FEWEST_MEMBERS: usize = 8;

/// A container that has been entered.
struct Open {
    /// Where its copy starts, or `None` if it is left out.
    start: Option<usize>,
    bracket: u8,
    members: usize,
}

/// A well-formed document like the original, and its outermost values' labels and places.
#[derive(Default)]
pub struct Abridged {
    pub text: Vec<u8>,
    pub values: Vec<(Vec<u8>, Range<usize>)>,
    /// Whether a puzzle stands outside brackets before the first value, or other text beside it.
    pub has_stray_text: bool,
    pub failure: Option<LineError>,
    open: Vec<Open>,
    keeps_next: bool,
    /// It learns how boards are written, so that most of them can be passed in one step.
    reader: cells::Reader,
}

impl Abridged {
    pub fn of(bytes: &mut Bytes) -> Self {
        let (mut abridged, mut walker) = (Self::default(), Walker::default());
        abridged.failure = loop {
            match walker.step(bytes, &mut abridged) {
                Ok(true) => {}
                end => break end.err(),
            }
        };
        while let Some(open) = abridged.open.last() {
            abridged.leave(open.bracket);
        }
        abridged
    }

    fn begin(&mut self, key: Option<&[u8]>) {
        match key {
            Some(label) if self.open.is_empty() => {
                // Such as the fields before a list in a table.
                self.has_stray_text |=
                    self.values.len() < 4 && !matches!(label, [] | [.., b'=' | b':' | b'(']);
                self.text.extend(label);
                self.values.push((label.to_vec(), self.text.len()..self.text.len()));
            }
            Some(key) => {
                let quote: &[u8] =
                    if key.contains(&b'"') && !key.contains(&b'\\') { b"'" } else { b"\"" };
                self.text.extend([quote, key, quote, b":"].concat());
            }
            None => {}
        }
    }

    fn end(&mut self) {
        if let Some((_, span)) = self.values.last_mut().filter(|_| self.open.is_empty()) {
            span.end = self.text.len();
        }
        self.text.push(if self.open.is_empty() { b'\n' } else { b',' });
    }
}

impl Visitor for Abridged {
    fn meet(&mut self, key: Option<&[u8]>, _: bool) -> Want {
        let room = if key.is_none_or(is_count) { LIST_BYTES } else { OBJECT_BYTES };
        let length = self.text.len();
        self.keeps_next = length < ALL_BYTES
            && self.open.last_mut().is_none_or(|Open { start, members, .. }| {
                *members += 1;
                start.is_some_and(|start| length - start < room || *members <= FEWEST_MEMBERS)
            });
        Want::WholeWithin(if self.keeps_next { LIST_BYTES } else { RECORD_LIMIT })
    }

    fn whole(&mut self, _: u64, key: Option<&[u8]>, value: &[u8]) {
        if self.keeps_next && self.open.last().is_some_and(|open| open.members <= FEWEST_MEMBERS) {
            for start in memchr::memchr_iter(b'[', value).take(4) {
                if let Ok(end) = skip(value, start, self.stencil()) {
                    let _ = self.reader.puzzle(&value[start..end]);
                }
            }
        }
        if self.keeps_next {
            self.begin(key);
            self.text.extend(value);
            self.end();
        }
    }

    fn enter(&mut self, key: Option<&[u8]>, opening: u8) {
        if self.keeps_next {
            self.begin(key);
            self.text.push(opening);
        }
        let bracket = closing(&[opening]).unwrap_or(opening);
        self.open.push(Open {
            start: self.keeps_next.then_some(self.text.len()),
            bracket,
            members: 0,
        });
    }

    fn leave(&mut self, bracket: u8) {
        if self.open.pop().is_some_and(|open| open.start.is_some()) {
            self.text.push(bracket);
            self.end();
        }
    }

    fn loose(&mut self, _: u64, text: &[u8], is_after_value: bool) {
        self.has_stray_text |= match self.values.len() {
            0 => shows_puzzle(text) && !is_comment(text),
            1 => is_after_value && !after_value(text).is_empty(),
            _ => false,
        };
        if self.text.len() < OBJECT_BYTES && !is_after_value {
            self.text.extend([text, b"\n"].concat());
        }
    }

    fn stencil(&self) -> &Stencil {
        &self.reader.stencil
    }
}
