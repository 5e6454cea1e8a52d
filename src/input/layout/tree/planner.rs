//! Makes a document's plan from a sample of it.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;

use super::document::{Document, Scan, row_of};
use super::finder::{Found, find};
use super::node::Node;
use super::survey::Survey;
use super::walk::Syntax;
use crate::input::cells::Spelling;
use crate::input::clues::Match;
use crate::input::layout::sequential::Sequence;
use crate::input::names;
use crate::input::plan::{Evidence, Framing, Plan, Probe, try_on};
use crate::input::request::{Request, Role};
use crate::input::syntax::path;
use crate::input::syntax::text::unwrapped;
use crate::text::printable;

/// The plan for a file like `sample`, which `file` is the tree of.
pub fn plan(
    file: &Node<'_>,
    sample: &[u8],
    (syntax, scan): (Syntax, Scan),
    probe: &Probe<'_>,
) -> Result<Plan> {
    // pandas's `split` names the positions in its rows.
    let members = file.children.iter().take(1).flat_map(|value| &value.children);
    let names = members.filter(|member| member.key == Some(b"columns") && !member.has_board());
    let header: Vec<_> =
        names.flat_map(|it| &it.children).map(|name| unwrapped(name.text)).collect();
    let planner = Planner { syntax, scan, spelling: probe.spelling, header, sample };
    // A choice names a field of the records or else, failing that, a path from the top.
    let found = find(file, &probe.request.without_choices(), !planner.header.is_empty());
    planner.plan(file, Found { request: probe.request.clone(), ..found }).or_else(|error| {
        planner.plan(file, find(file, probe.request, !planner.header.is_empty())).or(Err(error))
    })
}

/// The names of the columns beside the one that holds `record`, as in pandas's `to_json`.
fn columns_beside(node: &Node<'_>, record: &Node<'_>) -> Vec<String> {
    /// A sample may hold only the start of a longer column.
    const SURELY_A_COLUMN: usize = 8;
    let holds = |column: &&Node<'_>| column.children.iter().any(|it| std::ptr::eq(it, record));
    let Some(own) = node.children.iter().find(holds) else {
        return node.children.iter().flat_map(|child| columns_beside(child, record)).collect();
    };
    let is_column = |other: &&Node<'_>| {
        let lengths = (own.children.len(), other.children.len());
        let is_as_long = lengths.0 == lengths.1 || lengths.0.min(lengths.1) >= SURELY_A_COLUMN;
        other.kind == own.kind && is_as_long && !other.has_board()
    };
    node.children.iter().filter(is_column).filter_map(|it| it.key).map(printable).collect()
}

struct Planner<'a> {
    syntax: Syntax,
    scan: Scan,
    spelling: Spelling,
    header: Vec<&'a [u8]>,
    sample: &'a [u8],
}

impl Planner<'_> {
    /// The document of one column, and a plan that tells of its fields.
    fn column(&self, found: &Found<'_, '_>) -> Result<(Document, Plan)> {
        let has_puzzle_keys = found.records.iter().any(|record| record.has_puzzle_key);
        let mut survey = Survey::new(&found.request, self.spelling);
        for (row, record) in found.records.iter().enumerate() {
            let text = row_of(record.key.filter(|_| has_puzzle_keys), record.text);
            survey.add(row, &self.syntax.tree(&text));
        }
        survey.name_positions(&self.header);
        let (selection, picked) = survey.select()?;
        let document = Document {
            syntax: self.syntax,
            scan: self.scan,
            spelling: self.spelling,
            route: found.route.clone(),
            has_puzzle_keys,
            selection,
            sequence: Sequence::default(),
            answers: Vec::new(),
            is_joined: false,
        };
        let (framing, name) = match self.syntax {
            Syntax::Xml => (Framing::Cells, "XML"),
            Syntax::Json if found.route.len() == 1 => (Framing::Values, "JSON or nested lists"),
            Syntax::Json => (Framing::Document, "JSON or nested lists"),
        };
        let mut plan = Plan::new(document.clone(), framing, name);
        plan.evidence.beside = Evidence::of(&survey.columns, &picked).beside;
        Ok((document, plan.with_fields(picked)))
    }

    fn plan(&self, file: &Node<'_>, mut found: Found<'_, '_>) -> Result<Plan> {
        let (mut document, mut plan) = self.column(&found)?;
        let Request { role, .. } = found.request;
        let mut apart = std::mem::take(&mut found.answers);
        if role == Role::Pairs && !document.selection.answers.is_empty() {
            apart.clear();
        }
        if role == Role::Answers && !apart.is_empty() && plan.answers_in.is_none() {
            plan.answers_in = Some(path::describe(&found.name));
            plan.answer_fields = vec![printable(&found.name)];
        }
        plan.fields.has_answers_apart = !apart.is_empty();
        plan.fields.outside =
            found.records.first().map_or(Vec::new(), |it| columns_beside(file, it));
        let is_by_order = apart.first().is_some_and(|(_, it)| are_tied_by_order(&found, it));
        for (name, answers) in &apart {
            plan.checks_truth &= plan.answers_in.is_some() || names::is_truth(name);
            plan.answers_in.get_or_insert_with(|| path::describe(name));
            plan.evidence.beside += answers.records.len();
            if role != Role::Puzzles {
                let answers = self.column(answers)?.0.joined(is_by_order);
                document.answers.push((plan.answer_fields.len(), Arc::new(answers)));
                plan.answer_fields.push(printable(name));
            }
        }
        if document.answers.is_empty() {
            let batches = try_on(Arc::new(document.clone()), self.sample).0;
            document.sequence = Sequence::of(&batches, role);
            plan.evidence.beside += document.sequence.pairs;
            plan.answers_in = plan.answers_in.or(document.sequence.describe());
        } else {
            document = document.joined(is_by_order);
        }
        Ok(Plan {
            layout: Arc::new(document),
            objection: found.objection.or(plan.objection),
            ..plan
        })
    }
}

/// Whether two columns have keys of their own, and only their order ties them together.
fn are_tied_by_order(puzzles: &Found<'_, '_>, answers: &Found<'_, '_>) -> bool {
    let keys: HashSet<_> = puzzles.records.iter().map(|record| record.key).collect();
    let column = |found: &Found<'_, '_>| Node::column(&found.records, &found.request);
    answers.records.iter().all(|record| !keys.contains(&record.key))
        && Match::of(&column(answers).solutions, &column(puzzles).puzzles).in_same_row > 0
}
