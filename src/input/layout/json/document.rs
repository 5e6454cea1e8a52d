//! Documents, and series of values that span lines.

use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::abridge::Abridged;
use super::fields::Fields;
use super::node::Node;
use super::shape::{Shape, Shaper};
use super::walk::{Visitor, Walker, Want};
use crate::input::cells::{self, Board, is_comment, shows_puzzle};
use crate::input::layout::joined::Joined;
use crate::input::layout::sequential::{Gatherer, Scanner, Sequence, SequentialReader};
use crate::input::plan::{Framing, Layout, LineError, Plan, Probe, Reader, Record, try_on};
use crate::input::request::{Request, Role};
use crate::input::source::{Bytes, Opened};
use crate::input::syntax::json::{skip, skip_filler};
use crate::input::syntax::lines::{RECORD_LIMIT, TooLong};
use crate::input::syntax::stencil::Stencil;
use crate::input::syntax::text::{is_missing_value, unwrapped};

#[derive(Clone)]
struct Document {
    shape: Arc<Shape>,
    fields: Fields,
    sequence: Sequence,
    /// Whether the records are the file's outermost values.
    is_series: bool,
    /// How to read the answers, if they are kept apart from the puzzles.
    answers: Option<Arc<Self>>,
}

pub fn propose(probe: &mut Probe<'_>) -> Vec<Result<Plan>> {
    if memchr::memchr2(b'[', b'{', probe.sample).is_none() {
        return Vec::new();
    }
    let abridge = |text: &[u8]| Abridged::of(&mut Bytes::of_piece(text.to_vec(), 0));
    let mut outline = abridge(probe.sample);
    let is_structured = !outline.has_stray_text && !outline.values.is_empty();
    // What a document holds may lie anywhere in it, unless it is just a list or a series.
    if is_structured && !probe.is_whole && !is_told_by_its_start(&outline, probe) {
        if probe.abridged.is_none() {
            let skim = |bytes: &mut Bytes| match Abridged::of(bytes) {
                // The reader names the line of any other fault. This one may never end.
                Abridged { failure: Some(LineError { line, cause }), .. }
                    if cause.is::<TooLong>() =>
                {
                    Err(cause.context(format!("line {}", line + 1)))
                }
                abridged => Ok(abridged.text),
            };
            match probe.input.read_ahead(skim) {
                Ok(text) => *probe.abridged = Some(text),
                Err(error) => return vec![Err(error)],
            }
        }
        outline = abridge(probe.abridged.as_deref().unwrap_or_default());
    }
    let file = tree(&outline, probe);
    if file.boards == 0 || (!is_structured && probe.request.role == Role::Answers) {
        return Vec::new();
    }
    // A choice names a field of the records or else, where columns are kept apart, one of those.
    let plan = plan(&file, &outline.text, probe, false).or_else(|error| {
        if probe.request.has_choice() {
            plan(&file, &outline.text, probe, true).or(Err(error))
        } else {
            Err(error)
        }
    });
    let finish = |mut plan: Plan| {
        plan.evidence.is_structured = is_structured;
        Plan { trial_text: Some(outline.text.clone()), ..plan }
    };
    if plan.is_err() && !is_structured { Vec::new() } else { vec![plan.map(finish)] }
}

fn tree<'a>(outline: &'a Abridged, probe: &Probe<'_>) -> Node<'a> {
    let mut file = Node::new(None, b"()", probe);
    let value = |(label, span): &'a (Vec<u8>, std::ops::Range<usize>)| {
        Node::new(Some(label), &outline.text[span.clone()], probe)
    };
    file.adopt(outline.values.iter().map(value).collect(), probe.spelling);
    file
}

fn is_told_by_its_start(outline: &Abridged, probe: &Probe<'_>) -> bool {
    match &tree(outline, probe).children[..] {
        [only] => only.key == Some(b"") && only.text.starts_with(b"[") && only.boards > 0,
        values => values.len() > 4,
    }
}

fn plan(
    file: &Node<'_>,
    trial_text: &[u8],
    probe: &Probe<'_>,
    chooses_collection: bool,
) -> Result<Plan> {
    let Probe { request, spelling, .. } = *probe;
    let unchosen = request.without_choices();
    let (for_shape, for_fields) =
        if chooses_collection { (request, &unchosen) } else { (&unchosen, request) };
    let read = |seeks_answers: bool, for_fields: &Request| {
        let mut shaper = Shaper::new(spelling, for_shape, seeks_answers);
        let shape = Arc::new(shaper.shape_of_file(file)?);
        if chooses_collection && !shaper.used_choice {
            return Err(anyhow!("no collection was chosen"));
        }
        let mut records = Vec::new();
        shape.collect(file, &mut records);
        // pandas's `split` names the positions in its rows.
        let members = file.children.iter().take(1).flat_map(|value| &value.children);
        let names =
            members.filter(|member| member.key == Some(b"columns")).flat_map(|it| &it.children);
        let header: Vec<_> = names.map(|name| unwrapped(name.text)).collect();
        let (fields, finish) = Fields::pick(&records, &header, spelling, for_fields)?;
        let is_series = file
            .children
            .iter()
            .any(|it| shape.of_member(it.key, 0).is_some_and(|it| it.is_record()));
        let document =
            Document { shape, fields, sequence: Sequence::default(), is_series, answers: None };
        Ok((document, finish, shaper.answers_in, shaper.notes))
    };

    let (mut document, finish, apart, mut notes) = read(request.role == Role::Answers, for_fields)?;
    document.sequence =
        Sequence::of(&try_on(Arc::new(document.clone()), trial_text).0, request.role);
    let apart = apart.filter(|_| request.role == Role::Answers || !document.fields.has_answers());
    if apart.is_some() && request.role == Role::Pairs {
        let (answers, _, _, more) =
            read(true, &Request { role: Role::Answers, ..unchosen.clone() })?;
        document.answers = Some(Arc::new(answers));
        notes.extend(more);
    }
    let (sequence, framing) =
        (document.sequence, if document.is_series { Framing::Values } else { Framing::Document });
    let mut plan = finish(Plan::new(document, framing, "JSON or nested lists"));
    plan.evidence.beside += apart.as_ref().map_or(0, |_| file.full as usize);
    plan.answers_in = apart.or(plan.answers_in).or(sequence.describe());
    plan.evidence.beside += sequence.pairs;
    plan.notes.extend(notes);
    Ok(plan)
}

impl Document {
    fn scanner(self: &Arc<Self>, bytes: Bytes) -> Box<dyn Reader> {
        let joint: &[u8] = if self.is_series { b"\n" } else { b",\n" };
        let reading = Reading {
            reader: cells::Reader::new(self.fields.spelling),
            open: vec![(Some(Arc::clone(&self.shape)), 0)],
            next: None,
            document: Arc::clone(self),
        };
        SequentialReader::boxed(
            (Walker::default(), reading),
            bytes,
            Gatherer::new(self.fields.role, self.sequence, joint),
        )
    }
}

impl Layout for Document {
    fn reader(self: Arc<Self>, mut input: Opened) -> Result<Box<dyn Reader>> {
        let Some(answers) = &self.answers else { return Ok(self.scanner(input.bytes)) };
        let again = Bytes::of_file(&input.store()?, 0);
        Ok(Box::new(Joined::new(self.scanner(input.bytes), answers.scanner(again))))
    }

    fn boards(&self, row: &[u8]) -> Vec<Board> {
        let (mut boards, mut start) = (Vec::new(), 0);
        while let Ok(end) = skip(row, start, &Stencil::default()) {
            boards.extend(self.fields.boards(row, &row[start..end]));
            start = skip_filler(row, end);
        }
        if self.sequence.pairs > 0 {
            boards.sort_by_key(|board| board.grid().is_full());
        }
        boards
    }
}

struct Reading {
    document: Arc<Document>,
    reader: cells::Reader,
    /// The shape of each open container, if it is read at all, and how many members it has had.
    open: Vec<(Option<Arc<Shape>>, usize)>,
    next: Option<Arc<Shape>>,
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
        let Some((parent, members)) = reading.open.last_mut() else { return Want::Whole };
        reading.next = match parent.as_deref() {
            Some(Shape::Keyed) => return Want::Whole,
            parent => parent.and_then(|parent| parent.of_member(key, *members)).cloned(),
        };
        *members += 1;
        match reading.next.as_deref() {
            Some(Shape::Record) => Want::Whole,
            Some(_) => Want::WholeWithin(0),
            None => Want::WholeWithin(RECORD_LIMIT),
        }
    }

    fn whole(&mut self, line: u64, key: Option<&[u8]>, value: &[u8]) {
        let (Reading { document, reader, open, next }, out) = self;
        if let (Some((Some(parent), _)), Some(key)) = (open.last(), key)
            && matches!(**parent, Shape::Keyed)
        {
            let record = Record { given: reader.puzzle(key), claim: reader.claim(value) };
            out.record(line, &[b"[\"", key, b"\", ", value, b"]"].concat(), record);
        } else if next.is_some() {
            out.record(line, value, document.fields.read(value, reader));
        }
    }

    fn enter(&mut self, _: Option<&[u8]>, _: u8) {
        self.0.open.push((self.0.next.take(), 0));
    }

    fn leave(&mut self, _: u8) {
        self.0.open.pop();
    }

    fn loose(&mut self, line: u64, text: &[u8], is_after_value: bool) {
        let (Reading { reader, .. }, out) = self;
        let after_label = text.rsplit(|byte| b"=:".contains(byte)).next().unwrap_or_default();
        if is_comment(text) || text.starts_with(b"//") || text.starts_with(b"%") {
            if !is_after_value {
                out.comment(line, text, reader.spelling.look(text).is_unsolved());
            }
        } else if shows_puzzle(text) || is_missing_value(after_label) {
            out.label(&text[..text.len() - after_label.len()]);
            out.record(line, text, Record::alone(out.role, text, reader));
        } else if !is_after_value {
            out.words(line, text);
        }
    }

    fn stencil(&self) -> &Stencil {
        &self.0.reader.stencil
    }
}
