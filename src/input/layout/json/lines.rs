//! One value on each line.

use std::sync::Arc;

use anyhow::Result;

use crate::input::cells::{self, Board, Spelling, Value, shows_puzzle};
use crate::input::layout::by_line::{Cutter, LineLayout, Preamble, content_lines};
use crate::input::layout::tree::{Node, Selection, Survey, Syntax, are_records, boards_of_json};
use crate::input::plan::{Evidence, Framing, Layout, Plan, Probe, Reader, Record};
use crate::input::request::Role;
use crate::input::source::Opened;
use crate::input::syntax::json::{opening, value_of_line};
use crate::input::syntax::stencil::Stencil;
use crate::input::syntax::text::{is_count, is_missing_value, span_in, trim};

const RECORDS_SEARCHED: usize = 5000;
const RECORDS_SAMPLED: usize = 200;

struct Lines {
    selection: Selection,
    spelling: Spelling,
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
            || opening(line)
                .is_none_or(|at| Node::of_json(None, &line[at..], spelling).has_puzzle())
    };
    lines.truncate(lines.iter().position(is_telling).unwrap_or(0) + RECORDS_SAMPLED);
    // A comma after a value shows that a list encloses the lines.
    let whole = lines.iter().filter(|line| opening(line).is_some() && !trim(line).ends_with(b","));
    let values: Vec<_> =
        whole.filter_map(|line| value_of_line(line, &Stencil::default()).ok()).collect();
    if values.len() * 2 < lines.len() {
        return Vec::new();
    }
    let nodes: Vec<_> = values.iter().map(|text| Node::of_json(None, text, spelling)).collect();
    let is_reply = |node: &Node<'_>| request.role == Role::Answers && node.text.starts_with(b"{");
    if !nodes.iter().any(|node| node.has_board() || is_reply(node))
        || !are_records(&nodes, lines.len(), request)
    {
        return Vec::new();
    }
    let mut survey = Survey::new(request, spelling);
    values.iter().enumerate().for_each(|(row, value)| survey.add(row, &Syntax::Json.tree(value)));
    let rows = content_lines(sample).map(|line| (span_in(sample, line).start, line));
    let preamble = Preamble::find(rows, is_record);
    let plan = survey.select().map(|(selection, picked)| {
        let skipped = preamble.describe(0);
        let has_keys = nodes.iter().any(Node::is_container);
        let name = if has_keys { "JSON Lines" } else { "nested lists, one on each line" };
        let mut plan = Plan::new(Lines { selection, spelling, preamble }, Framing::JsonLines, name);
        plan.evidence.beside = Evidence::of(&survey.columns, &picked).beside;
        plan.evidence.is_structured = true;
        plan = plan.with_fields(picked);
        plan.description += &skipped;
        plan
    });
    vec![plan]
}

impl LineLayout for Lines {
    fn role(&self) -> Role {
        self.selection.role
    }

    fn spelling(&self) -> Spelling {
        self.spelling
    }

    fn preamble(&self) -> &Preamble {
        &self.preamble
    }

    #[inline]
    fn record(&self, row: &[u8], reader: &mut cells::Reader) -> Record {
        match value_of_line(row, &reader.stencil) {
            Ok(value) => self.selection.read(&Syntax::Json.tree(value), reader),
            // What is left of an object may hold the truth, which must not pass for the answer.
            Err(cause) if trim(row).starts_with(b"{") => Record::new(Err(cause), reader.claim(b"")),
            Err(cause) => {
                Record::new(Err(cause), Value::Text(row).claim(reader, self.selection.tag()))
            }
        }
    }
}

impl Layout for Lines {
    fn reader(self: Arc<Self>, input: Opened) -> Result<Box<dyn Reader>> {
        Ok(Cutter::boxed(self, input))
    }

    fn boards(&self, row: &[u8]) -> Vec<Board> {
        boards_of_json(row, self.spelling)
    }
}
