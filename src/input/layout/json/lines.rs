//! One value on each line.

use std::sync::Arc;

use anyhow::Result;

use super::fields::Fields;
use super::node::Node;
use super::shape::Shaper;
use crate::input::cells::{self, Board, Spelling, shows_puzzle};
use crate::input::layout::by_line::{Cutter, LineLayout, Preamble, content_lines};
use crate::input::plan::{Framing, Layout, Plan, Probe, Reader, Record};
use crate::input::request::Role;
use crate::input::source::Opened;
use crate::input::syntax::json::{opening, value_of_line};
use crate::input::syntax::stencil::Stencil;
use crate::input::syntax::text::{is_count, is_missing_value, span_in, trim};
use crate::record::Batch;

const RECORDS_SEARCHED: usize = 5000;
const RECORDS_SAMPLED: usize = 200;

struct Lines {
    fields: Fields,
    preamble: Preamble,
}

/// For a sample in which at least half of the lines are each a whole record.
pub fn propose(probe: &mut Probe<'_>) -> Vec<Result<Plan>> {
    let Probe { sample, spelling, request, .. } = *probe;
    if memchr::memchr2(b'[', b'{', sample).is_none() {
        return Vec::new();
    }
    let is_record = |line: &[u8]| match request.role {
        Role::Answers => !is_count(trim(line)),
        _ => opening(line).is_some() || shows_puzzle(line) || is_missing_value(line),
    };
    let lines = content_lines(sample).skip_while(|line| !is_record(line));
    let mut lines: Vec<_> =
        lines.filter(|line| !is_missing_value(line)).take(RECORDS_SEARCHED).collect();
    // Solutions may stand beside puzzles that are missing so far.
    let is_telling = |line: &&[u8]| {
        request.role == Role::Answers
            || opening(line).is_none_or(|at| Node::new(None, &line[at..], probe).unsolved > 0)
    };
    lines.truncate(lines.iter().position(is_telling).unwrap_or(0) + RECORDS_SAMPLED);
    // A comma after a value shows that a list encloses the lines.
    let whole = lines.iter().filter(|line| opening(line).is_some() && !trim(line).ends_with(b","));
    let values: Vec<_> =
        whole.filter_map(|line| value_of_line(line, &Stencil::default()).ok()).collect();
    if values.len() * 2 < lines.len() {
        return Vec::new();
    }
    let nodes: Vec<_> = values.into_iter().map(|text| Node::new(None, text, probe)).collect();
    let records: Vec<_> = nodes.iter().collect();
    let (unchosen, repeated) = (request.without_choices(), lines.len() > 1);
    let shape =
        Shaper::new(spelling, &unchosen, request.role == Role::Answers).shape(&records, repeated);
    let has_boards = nodes.iter().any(|node| node.boards > 0)
        || (request.role == Role::Answers && nodes.iter().any(|node| node.text.starts_with(b"{")));
    if !has_boards || !shape.is_ok_and(|shape| shape.is_record()) {
        return Vec::new();
    }
    let rows = content_lines(sample).map(|line| (span_in(sample, line).start, line));
    let preamble = Preamble::find(rows, is_record);
    let plan = Fields::pick(&records, &[], spelling, request).map(|(fields, finish)| {
        let skipped = preamble.describe(0);
        let has_keys = nodes.iter().any(|node| !node.is_board);
        let name = if has_keys { "JSON Lines" } else { "nested lists, one on each line" };
        let mut plan = finish(Plan::new(Lines { fields, preamble }, Framing::JsonLines, name));
        plan.description += &skipped;
        plan.evidence.is_structured = true;
        plan
    });
    vec![plan]
}

impl LineLayout for Lines {
    fn role(&self) -> Role {
        self.fields.role
    }

    fn spelling(&self) -> Spelling {
        self.fields.spelling
    }

    fn preamble(&self) -> &Preamble {
        &self.preamble
    }

    fn record(&self, row: &[u8], reader: &mut cells::Reader, _: &mut Batch) -> Record {
        match value_of_line(row, &reader.stencil) {
            Ok(value) => self.fields.read(value, reader),
            // What is left of an object may hold the truth, which must not pass for the answer.
            Err(cause) if trim(row).starts_with(b"{") => {
                Record { given: Err(cause), claim: reader.claim(b"") }
            }
            Err(cause) => Record { given: Err(cause), claim: reader.claim(row) },
        }
    }
}

impl Layout for Lines {
    fn reader(self: Arc<Self>, input: Opened) -> Result<Box<dyn Reader>> {
        Ok(Cutter::boxed(self, input))
    }

    fn boards(&self, row: &[u8]) -> Vec<Board> {
        let value = value_of_line(row, &Stencil::default());
        value.map(|value| self.fields.boards(row, value)).unwrap_or_default()
    }
}
