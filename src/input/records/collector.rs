//! Puts the records of some rows into a batch, with the titles and headers between them.

use std::sync::Arc;

use anyhow::Result;

use super::plan::Plan;
use super::reader::{Record, RowReader};
use crate::input::cells::Spelling;
use crate::input::request::Role;
use crate::input::rows::{Between, Framing, LineError, Place, Row, Shortcut, Sink};
use crate::input::syntax::path;
use crate::record::{Aside, Batch, Content, FurtherClaim};

pub struct Collector {
    pub reader: RowReader,
    pub role: Role,
    pub batch: Batch,
    /// The first, after which the batch is of no use.
    pub failure: Option<LineError>,
    shortcut: Option<Shortcut>,
    solutions_outside: usize,
}

impl Collector {
    pub fn new(plan: Arc<Plan>) -> Self {
        let (role, shortcut) = (plan.request.role, shortcut_for(&plan));
        Self {
            reader: RowReader::new(plan),
            role,
            batch: Batch::default(),
            failure: None,
            shortcut,
            solutions_outside: 0,
        }
    }

    #[inline]
    pub fn unless_failed<T>(&mut self, line: u64, outcome: Result<T>) -> Option<T> {
        outcome.map_err(|cause| self.failure.get_or_insert(LineError::at(line, cause))).ok()
    }

    #[inline]
    pub fn push(&mut self, place: Place<'_>, Record { given, answers, late_answers }: Record) {
        let (record, batch) = (self.batch.claims.len(), &mut self.batch);
        batch.push_puzzle(place.line, place.span(), given);
        if self.role != Role::Puzzles {
            batch.claims.push(answers.first);
            let further = |(field, claim)| FurtherClaim { record, field, claim };
            batch.further_claims.extend(answers.further.into_iter().map(further));
            let late = |field: String| (Aside::UnreadAnswer(field.into()), place.line);
            batch.asides.extend(late_answers.into_iter().map(late));
        }
    }
}

impl Sink for Collector {
    fn row(&mut self, place: Place<'_>, row: &dyn Row) {
        let record = self.reader.read(place.text, row);
        if let Some(record) = self.unless_failed(place.line, record) {
            self.push(place, record);
        }
    }

    /// In an answer file, what is empty may be a failed answer, and so is kept as a note with no text.
    fn between(&mut self, place: Place<'_>, kind: Between) {
        let (batch, line) = (&mut self.batch, place.line);
        batch.has_header |= kind == Between::Header;
        match kind {
            Between::Header | Between::RepeatedHeader => {
                batch.push(line, place.span(), Content::Header)
            }
            Between::Title => batch.push(line, place.span(), Content::Note),
            Between::Blank | Between::EmptyFields if self.role == Role::Answers => {
                batch.push(line, 0..0, Content::Note);
            }
            Between::EmptyFields => batch.asides.push((Aside::EmptyFields, line)),
            Between::Blank | Between::Label => {}
        }
    }

    /// In an answer file, such a member may stand for a failed answer, so its place is kept.
    fn outside(&mut self, line: u64, key: &[u8], value: &dyn Row) {
        let RowReader { plan, cells, .. } = &self.reader;
        let outcome = plan.accounts.check_outside((key, value), &mut self.solutions_outside, cells);
        self.unless_failed(line, outcome);
        if self.role == Role::Answers {
            self.batch.push(line, 0..0, Content::Header);
        }
    }

    fn shortcut(&mut self) -> Option<(&Shortcut, &mut Batch)> {
        Some((self.shortcut.as_ref()?, &mut self.batch))
    }
}

fn shortcut_for(plan: &Plan) -> Option<Shortcut> {
    let puzzle = plan.puzzle.as_ref().map_or(Some(None), |it| path::position_of(it).map(Some))?;
    let answer = match &plan.answers[..] {
        _ if plan.request.role == Role::Puzzles => None,
        _ if plan.request.answer_tag.is_some() => return None,
        [only] => Some(path::position_of(&only.pattern).filter(|&at| Some(at) != puzzle)?),
        [] if plan.reads_whole_line && puzzle.is_none() && plan.table.names.len() == 1 => Some(0),
        _ => return None,
    };
    let ignored = plan.wanted.ignored.iter().filter_map(|it| path::position_of(it)).collect();
    let is_bare = plan.answers.is_empty() && plan.table.names.len() <= 1;
    // Between spaces, a later field's place is not told by counting separators.
    let is_countable = puzzle.max(answer) == Some(0) || plan.table.framing != Framing::Fields(b' ');
    (plan.spelling == Spelling::Common && is_countable).then_some(Shortcut {
        puzzle,
        answer,
        ignored,
        is_bare,
    })
}
