//! Documents, and series of values that span lines.

use anyhow::Result;

use super::abridge::Abridged;
use super::walk::{Visitor, Walker, Want};
use crate::input::cells::{Value, is_comment, shows_puzzle};
use crate::input::layout::sequential::{Gatherer, Scanner, SequentialReader};
use crate::input::layout::tree::{self, Next, Node, Reading, Syntax};
use crate::input::plan::{LineError, Plan, Probe, Reader, Record};
use crate::input::request::Role;
use crate::input::source::Bytes;
use crate::input::syntax::lines::{RECORD_LIMIT, TooLong};
use crate::input::syntax::stencil::Stencil;
use crate::input::syntax::text::is_missing_value;

pub fn propose(probe: &mut Probe<'_>) -> Vec<Result<Plan>> {
    if memchr::memchr2(b'[', b'{', probe.sample).is_none() {
        return Vec::new();
    }
    let abridge = |text: &[u8]| Abridged::of(&mut Bytes::of_piece(text.to_vec(), 0));
    let mut outline = abridge(probe.sample);
    let is_structured = !outline.has_stray_text && !outline.values.is_empty();
    // What a document holds may lie anywhere in it, unless it is just a list or a series.
    if is_structured && !probe.is_whole && !is_told_by_its_start(&nodes(&outline, probe)) {
        if probe.abridged.is_none() {
            match probe.input.read_ahead(skim) {
                Ok(text) => *probe.abridged = Some(text),
                Err(error) => return vec![Err(error)],
            }
        }
        outline = abridge(probe.abridged.as_deref().unwrap_or_default());
    }
    let file = nodes(&outline, probe);
    let column = Node::column(&[&file], probe.request);
    let has_records = match probe.request.role {
        Role::Answers => is_structured && column.boards() + column.verdicts > 0,
        _ => column.boards() > 0,
    };
    match has_records.then(|| tree::plan(&file, &outline.text, (Syntax::Json, scan), probe)) {
        Some(Ok(mut plan)) => {
            plan.evidence.is_structured = is_structured;
            vec![Ok(Plan { trial_text: Some(outline.text.clone()), ..plan })]
        }
        failure => failure.filter(|_| is_structured).into_iter().collect(),
    }
}

/// A short document like the whole of this one.
fn skim(bytes: &mut Bytes) -> Result<Vec<u8>> {
    match Abridged::of(bytes) {
        // The reader names the line of any other fault. This one may never end.
        Abridged { failure: Some(LineError { line, cause }), .. } if cause.is::<TooLong>() => {
            Err(cause.context(format!("line {}", line + 1)))
        }
        abridged => Ok(abridged.text),
    }
}

fn nodes<'a>(outline: &'a Abridged, probe: &Probe<'_>) -> Node<'a> {
    let values = outline.values.iter().map(|(label, span)| {
        Node::of_json(Some(label), &outline.text[span.clone()], probe.spelling)
    });
    Node::of_file(values.collect())
}

fn is_told_by_its_start(file: &Node<'_>) -> bool {
    match &file.children[..] {
        [only] => only.key == Some(b"") && only.text.starts_with(b"[") && only.has_board(),
        values => values.len() > 4,
    }
}

fn scan(reading: Reading, bytes: Bytes, out: Gatherer) -> Box<dyn Reader> {
    SequentialReader::boxed((Walker::default(), reading), bytes, out)
}

impl Scanner for (Walker, Reading) {
    fn step(&mut self, bytes: &mut Bytes, out: &mut Gatherer) -> Result<bool, LineError> {
        self.0.step(bytes, &mut (&mut self.1, out))
    }
}

impl Visitor for (&mut Reading, &mut Gatherer) {
    fn meet(&mut self, key: Option<&[u8]>, is_outermost: bool) -> Want {
        let (reading, out) = self;
        if let Some(label) = key.filter(|label| is_outermost && !label.is_empty()) {
            out.label(label);
        }
        match reading.meet(key) {
            Next::Record => Want::Whole,
            Next::Collection => Want::WholeWithin(0),
            Next::Other => Want::WholeWithin(RECORD_LIMIT),
        }
    }

    fn whole(&mut self, line: u64, key: Option<&[u8]>, value: &[u8]) {
        self.0.take(line, key, value, self.1);
    }

    fn enter(&mut self, _: Option<&[u8]>, _: u8) {
        self.0.enter();
    }

    fn leave(&mut self, _: u8) {
        self.0.leave();
    }

    fn loose(&mut self, line: u64, text: &[u8], is_after_value: bool) {
        let (reading, out) = self;
        let after_label = text.rsplit(|byte| b"=:".contains(byte)).next().unwrap_or_default();
        if reading.is_joined_answers() {
        } else if is_comment(text) || text.starts_with(b"%") {
            out.commented(line, text, reading.reader.spelling);
            if !is_after_value {
                out.title(line, text);
            }
        } else if shows_puzzle(text) || is_missing_value(after_label) {
            out.label(&text[..text.len() - after_label.len()]);
            let record = Record::alone(out.role, Value::Text(text), &mut reading.reader);
            reading.record(line, text, record, out);
        } else if !is_after_value {
            out.words(line, text);
        }
    }

    fn stencil(&self) -> &Stencil {
        &self.0.reader.stencil
    }
}
