//! Where the puzzle and its answer lie within each record.

use std::collections::HashMap;

use anyhow::Result;

use super::node::{Node, look};
use crate::input::cells::{self, Board, Spelling, or_verdict};
use crate::input::columns::{self, Column};
use crate::input::plan::{Evidence, Plan, Record};
use crate::input::request::{Request, Role};
use crate::input::syntax::json::{members, unescape};
use crate::input::syntax::stencil::Stencil;
use crate::input::syntax::text::span_in;
use crate::puzzle::claim::Claim;
use crate::record::Given;
use crate::text::quoted;

/// Past this many fields, only those that hold boards or lie at the top are told apart.
const FIELDS_LISTED: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Step<K> {
    Key(K),
    Position(usize),
}

type Path = Vec<Step<Vec<u8>>>;

/// The fields of the sampled records, as a tree in which each knows its parent. A long key is thus
/// handled once, however many fields lie under it.
#[derive(Default)]
struct Tally<'a> {
    steps: Vec<(Option<usize>, Step<&'a [u8]>)>,
    places: HashMap<(Option<usize>, Step<&'a [u8]>), usize>,
    /// Each column's place among the steps, and the other way round. A bare board has none.
    leaves: Vec<Option<usize>>,
    column_of: HashMap<Option<usize>, usize>,
    columns: Vec<Column>,
}

impl<'a> Tally<'a> {
    fn add(&mut self, node: &Node<'a>, place: Option<usize>, spelling: Spelling) {
        if node.children.is_empty() {
            let column = *self.column_of.entry(place).or_insert_with(|| {
                self.leaves.push(place);
                self.columns.push(Column::default());
                self.columns.len() - 1
            });
            let look = if node.is_board { look(node.text, spelling) } else { cells::Look::Other };
            self.columns[column].tally(look, node.text);
        }
        for (position, child) in node.children.iter().enumerate() {
            let is_at_top = place.is_none() && child.children.is_empty();
            if child.boards > 0 || is_at_top || self.columns.len() < FIELDS_LISTED {
                let step = (place, child.key.map_or(Step::Position(position), Step::Key));
                let place = *self.places.entry(step).or_insert_with(|| {
                    self.steps.push(step);
                    self.steps.len() - 1
                });
                self.add(child, Some(place), spelling);
            }
        }
    }

    fn path(&self, column: usize) -> Vec<Step<&'a [u8]>> {
        let places = std::iter::successors(self.leaves[column], |&place| self.steps[place].0);
        let mut path: Vec<_> = places.map(|place| self.steps[place].1).collect();
        path.reverse();
        path
    }

    /// `header` names the positions in a row.
    fn name(&self, column: usize, header: &[&[u8]]) -> Vec<u8> {
        let part = |(depth, step): (usize, Step<&[u8]>)| match step {
            Step::Key(key) => unescape(&key[..key.len().min(200)]).0,
            Step::Position(at) if depth == 0 && at < header.len() => unescape(header[at]).0,
            Step::Position(at) => at.to_string().into(),
        };
        self.path(column).into_iter().enumerate().map(part).collect::<Vec<_>>().join(&b'.')
    }
}

#[derive(Clone)]
pub struct Fields {
    pub role: Role,
    pub spelling: Spelling,
    puzzle: Path,
    puzzle_name: String,
    answer: Option<Path>,
    is_chosen: bool,
}

impl Fields {
    /// Also gives a function that adds what was found to a plan.
    pub fn pick(
        records: &[&Node<'_>],
        header: &[&[u8]],
        spelling: Spelling,
        request: &Request,
    ) -> Result<(Self, impl FnOnce(Plan) -> Plan + use<>)> {
        let mut tally = Tally::default();
        records.iter().for_each(|record| tally.add(record, None, spelling));
        let mut columns = std::mem::take(&mut tally.columns);
        columns.iter_mut().enumerate().for_each(|(at, it)| it.name = tally.name(at, header));
        let names: Vec<_> = columns
            .iter()
            .map(|it| {
                if it.name.is_empty() {
                    String::new()
                } else {
                    format!("field {}", quoted(&it.name))
                }
            })
            .collect();
        columns.resize(columns.len().max(1), Column::default());
        let describe = move |at: usize| names.get(at).cloned().unwrap_or_default();
        let picked = columns::pick(&columns, request, &describe)?;
        let path = |column: usize| -> Path {
            let own = |step| match step {
                Step::Key(key) => Step::Key(<[u8]>::to_vec(key)),
                Step::Position(at) => Step::Position(at),
            };
            if records.is_empty() {
                Path::new()
            } else {
                tally.path(column).into_iter().map(own).collect()
            }
        };
        let fields = Self {
            role: request.role,
            spelling,
            puzzle: picked.puzzle.map(path).unwrap_or_default(),
            puzzle_name: picked.puzzle.map(&describe).unwrap_or_default(),
            answer: picked.answer.map(path),
            is_chosen: request.column.is_some(),
        };
        let Evidence { beside, .. } = Evidence::of(&columns, &picked);
        let finish = move |mut plan: Plan| {
            plan.evidence.beside += beside;
            plan.with_fields(picked, describe)
        };
        Ok((fields, finish))
    }

    pub fn has_answers(&self) -> bool {
        self.answer.is_some()
    }

    /// A record may be a bare board, though others have fields.
    fn puzzle_field<'a>(&self, record: &'a [u8], stencil: &Stencil) -> Option<&'a [u8]> {
        let is_bare =
            || !record.starts_with(b"{") && !matches!(self.puzzle[..], [Step::Position(_), ..]);
        follow(record, &self.puzzle, stencil).or_else(|| is_bare().then_some(record))
    }

    fn puzzle(&self, record: &[u8], reader: &mut cells::Reader) -> Result<Given, String> {
        let field = self.puzzle_field(record, &reader.stencil);
        let given =
            reader.puzzle(field.ok_or_else(|| format!("found no {}", self.puzzle_name))?)?;
        let is_full = matches!(&given, Given::Grid(grid) if grid.is_full());
        if is_full
            && !self.is_chosen
            && !self.puzzle.is_empty()
            && self.spelling.look(record).is_unsolved()
        {
            return Err(format!(
                "found a solution in {}, expected the puzzle: fields have moved",
                self.puzzle_name
            ));
        }
        Ok(given)
    }

    fn claim(&self, record: &[u8], reader: &mut cells::Reader) -> Claim {
        let has_fields = record.starts_with(b"{")
            || matches!(self.answer.as_deref(), Some([Step::Position(_), ..]));
        let claim = match self.answer.as_ref().and_then(|it| follow(record, it, &reader.stencil)) {
            Some(field) => reader.claim(field),
            None if self.role == Role::Answers && !has_fields => reader.claim(record),
            None => reader.claim(b""),
        };
        or_verdict(claim, members(record, &reader.stencil).map(|(_, value)| value))
    }

    pub fn read(&self, record: &[u8], reader: &mut cells::Reader) -> Record {
        let claim =
            if self.role == Role::Puzzles { Claim::Missing } else { self.claim(record, reader) };
        match self.role {
            Role::Answers => Record::answer(claim),
            _ => Record { given: self.puzzle(record, reader), claim },
        }
    }

    /// The boards of a record that lies in `row`.
    pub fn boards(&self, row: &[u8], record: &[u8]) -> Vec<Board> {
        let stencil = Stencil::default();
        let answer = self.answer.as_ref().and_then(|path| follow(record, path, &stencil));
        let board = |field: &[u8]| {
            let offset = span_in(row, field).start;
            Some(self.spelling.board(field).ok()?.shifted(|at| at + offset))
        };
        self.puzzle_field(record, &stencil).into_iter().chain(answer).filter_map(board).collect()
    }
}

fn follow<'a>(record: &'a [u8], path: &Path, stencil: &Stencil) -> Option<&'a [u8]> {
    path.iter().try_fold(record, |value, step| {
        let mut members = members(value, stencil);
        let member = match step {
            Step::Key(wanted) => members.find(|(key, _)| *key == Some(wanted)),
            Step::Position(at) => members.nth(*at).filter(|(key, _)| key.is_none()),
        };
        member.map(|(_, value)| value)
    })
}
