//! XML with a puzzle in an attribute or an element of one name, as OpenSudoku writes.
//!
//! Only tags are scanned, so that a damaged file loses no more than its damaged records.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use memchr::{memchr, memmem};

use super::sequential::{Gatherer, Scanner, Sequence, SequentialReader};
use crate::input::cells::{self, Look};
use crate::input::columns::{self, Column};
use crate::input::plan::{
    Evidence, Framing, Layout, LineError, Plan, Probe, Reader, Record, try_on,
};
use crate::input::request::Role;
use crate::input::source::{Bytes, Opened};
use crate::input::syntax::lines::{RECORD_VIEW, count_line_ends, too_long};
use crate::input::syntax::text::trim;
use crate::text::quoted;

/// A tag or comment, with the text after it.
struct Tag<'a> {
    name: &'a [u8],
    inside: &'a [u8],
    text: &'a [u8],
    length: usize,
}

impl<'a> Tag<'a> {
    /// The first tag in `view`, unless it is never closed.
    fn first(view: &'a [u8]) -> Option<Self> {
        let start = memchr(b'<', view)? + 1;
        let closer: &[u8] = if view[start..].starts_with(b"!--") { b"-->" } else { b">" };
        let end = start + memmem::find(&view[start..], closer)?;
        let length = memchr(b'<', &view[end..]).map_or(view.len(), |gap| end + gap);
        let inside = view[start..end].strip_suffix(b"/").unwrap_or(&view[start..end]);
        let name = inside.split(u8::is_ascii_whitespace).next()?;
        Some(Self { name, inside, text: &view[end + closer.len()..length], length })
    }

    /// Each attribute's name and value, and last the text, with no name.
    fn fields(&self) -> impl Iterator<Item = (&'a [u8], &'a [u8])> {
        let mut parts = self.inside.split(|byte| b"\"'".contains(byte));
        let attribute = move || {
            let name = trim(trim(parts.next()?).strip_suffix(b"=")?);
            Some((name.rsplit(u8::is_ascii_whitespace).next()?, parts.next()?))
        };
        std::iter::from_fn(attribute).chain([(&b""[..], self.text)])
    }
}

#[derive(Clone)]
struct Markup {
    element: Vec<u8>,
    attribute: Vec<u8>,
    role: Role,
    sequence: Sequence,
    reader: cells::Reader,
    line: u64,
}

pub fn propose(probe: &mut Probe<'_>) -> Vec<Result<Plan>> {
    let (mut places, mut columns) = (Vec::new(), Vec::<Column>::new());
    let mut rest = Some(trim(probe.sample)).filter(|it| it.starts_with(b"<")).unwrap_or_default();
    while let Some(tag) = Tag::first(rest).filter(|_| places.len() < 100) {
        for (name, value) in
            tag.fields().filter(|_| tag.name.first().is_some_and(u8::is_ascii_alphabetic))
        {
            let look = probe.spelling.look(value);
            if look != Look::Other {
                let at =
                    places.iter().position(|&it| it == (tag.name, name)).unwrap_or_else(|| {
                        places.push((tag.name, name));
                        columns.push(Column::named(if name.is_empty() { tag.name } else { name }));
                        places.len() - 1
                    });
                columns[at].tally(look, value);
            }
        }
        rest = &rest[tag.length..];
    }
    if columns.iter().all(|column| column.unsolved + column.full == 0) {
        return Vec::new();
    }
    let describe = |at: usize| quoted(&columns[at].name);
    let plan = columns::pick(&columns, probe.request, describe).map(|mut picked| {
        let evidence = Evidence { is_structured: true, ..Evidence::of(&columns, &picked) };
        let (element, attribute) = places[picked.puzzle.or(picked.answer).unwrap_or(0)];
        picked.answer = picked.answer.filter(|_| picked.puzzle.is_none());
        let (role, reader) = (probe.request.role, cells::Reader::new(probe.spelling));
        let mut markup = Markup {
            element: element.into(),
            attribute: attribute.into(),
            role,
            sequence: Sequence::default(),
            reader,
            line: 0,
        };
        markup.sequence = Sequence::of(&try_on(Arc::new(markup.clone()), probe.sample).0, role);
        let pairs = markup.sequence.describe();
        let plan = Plan::new(markup, Framing::Cells, "XML").with_fields(picked, describe);
        Plan { evidence, answers_in: pairs.or(plan.answers_in), ..plan }
    });
    vec![plan]
}

impl Layout for Markup {
    fn reader(self: Arc<Self>, input: Opened) -> Result<Box<dyn Reader>> {
        let out = Gatherer::new(self.role, self.sequence, b"");
        Ok(SequentialReader::boxed(Self::clone(&self), input.bytes, out))
    }
}

impl Scanner for Markup {
    fn step(&mut self, bytes: &mut Bytes, out: &mut Gatherer) -> Result<bool, LineError> {
        let view = bytes.peek(RECORD_VIEW).map_err(|error| LineError::at(self.line, error))?;
        let tag = match Tag::first(view) {
            _ if view.is_empty() => return Ok(false),
            Some(tag) if tag.length < RECORD_VIEW => tag,
            _ if view.len() == RECORD_VIEW => return Err(LineError::at(self.line, too_long())),
            _ => return Err(LineError::at(self.line, anyhow!("the tag here is never closed"))),
        };
        if tag.name == self.element {
            let value = tag.fields().find(|(name, _)| *name == self.attribute);
            let value = value.map_or(&b""[..], |(_, value)| value);
            out.record(self.line, b"", Record::alone(self.role, value, &mut self.reader));
        } else if tag.name.starts_with(b"!--")
            && self.reader.spelling.look(tag.inside).is_unsolved()
        {
            out.commented_puzzle(self.line);
        }
        let length = tag.length;
        self.line += count_line_ends(&view[..length]);
        bytes.skip(length);
        Ok(true)
    }
}
