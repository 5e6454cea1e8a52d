//! A Parquet row as a tree of paths and values.

use std::ops::Range;

use parquet::basic::{Repetition, Type as Physical};
use parquet::schema::types::{SchemaDescriptor, Type};

use super::column::{Slots, encoded_number};
use crate::input::cells::foreign::Foreign;
use crate::input::cells::{Fault, Value};
use crate::input::rows::{Row, Visitor};
use crate::input::syntax::path::Path;
use crate::input::syntax::text::without_digits;
use crate::puzzle::CELLS;

/// A board's row or cell is never longer than this, as a list of numbers or as text.
const LONGEST_ROW: usize = 30;

pub const NULL: Value<'static> = Value::Text(b"null");

#[derive(Clone)]
enum Step {
    Name(String),
    List,
}

/// One column of the file, or 81 that hold a cell each.
#[derive(Clone)]
pub struct Field {
    steps: Vec<Step>,
    pub columns: Range<usize>,
    is_text: bool,
}

impl Field {
    pub fn all_in(schema: &SchemaDescriptor) -> Vec<Self> {
        let mut paths = Vec::new();
        schema
            .root_schema()
            .get_fields()
            .iter()
            .for_each(|it| add_paths(it, Vec::new(), &mut paths));
        let fields =
            paths.into_iter().zip(schema.columns()).enumerate().map(|(at, (steps, column))| {
                let is_bytes = matches!(
                    column.physical_type(),
                    Physical::BYTE_ARRAY | Physical::FIXED_LEN_BYTE_ARRAY
                );
                Self {
                    steps,
                    columns: at..at + 1,
                    is_text: is_bytes && encoded_number(column).is_none(),
                }
            });
        // A board's columns are all named alike.
        let stem = |field: &Self| match &field.steps[..] {
            [Step::Name(name)] => Some((without_digits(name.as_bytes()), field.is_text)),
            _ => None,
        };
        let merge = |run: &[Self]| match run.len() % CELLS {
            0 => run
                .chunks(CELLS)
                .map(|it| Self {
                    columns: it[0].columns.start..it[CELLS - 1].columns.end,
                    ..it[0].clone()
                })
                .collect(),
            _ => run.to_vec(),
        };
        Vec::from_iter(fields)
            .chunk_by(|a, b| stem(a).is_some() && stem(a) == stem(b))
            .flat_map(merge)
            .collect()
    }

    /// Its path, as far as its first list.
    pub fn name(&self) -> String {
        let names = self.steps.iter().map_while(|step| match step {
            Step::Name(name) => Some(&name[..]),
            Step::List => None,
        });
        Vec::from_iter(names).join(".")
    }

    pub fn can_hold_board(&self) -> bool {
        self.is_text || self.columns.len() == CELLS || matches!(self.steps.last(), Some(Step::List))
    }
}

fn add_paths(node: &Type, mut steps: Vec<Step>, paths: &mut Vec<Vec<Step>>) {
    // The format's own names for the levels of a list are left out.
    if steps.is_empty()
        || !["list", "element", "item", "array", "bag", "key_value"].contains(&node.name())
    {
        steps.push(Step::Name(node.name().into()));
    }
    let info = node.get_basic_info();
    if info.has_repetition() && info.repetition() == Repetition::REPEATED {
        steps.push(Step::List);
    }
    match node {
        Type::PrimitiveType { .. } => paths.push(steps),
        Type::GroupType { fields, .. } => {
            fields.iter().for_each(|it| add_paths(it, steps.clone(), paths))
        }
    }
}

/// Goes through the rows of some fields, given the slots of each column of their file.
pub struct RowCursor<'a> {
    fields: Vec<(&'a Field, &'a [Slots], Range<usize>)>,
}

impl<'a> RowCursor<'a> {
    /// It stands before the first row.
    pub fn new(fields: &'a [Field], slots: &'a [Slots]) -> Self {
        Self { fields: fields.iter().map(|it| (it, &slots[it.columns.clone()], 0..0)).collect() }
    }

    pub fn advance(&mut self) {
        for (_, slots, row) in &mut self.fields {
            *row = member_at(&slots[0], row.end..slots[0].levels.len(), 0);
        }
    }
}

/// The first member in these slots of a list at this level, where level 0 is the list of all rows.
#[inline]
fn member_at(slots: &Slots, range: Range<usize>, level: i16) -> Range<usize> {
    let later = slots.levels.get(range.start + 1..range.end).unwrap_or_default();
    range.start..range.end.min(range.start + 1 + later.iter().take_while(|&&it| it > level).count())
}

impl Row for RowCursor<'_> {
    #[inline]
    fn walk(&self, path: &mut Path, visitor: &mut dyn Visitor) {
        for (field, slots, row) in self.fields.iter().filter(|(.., row)| !row.is_empty()) {
            walk(slots, row.clone(), &field.steps, 1, path, visitor);
        }
    }
}

/// `level` is that of the next list among the steps.
fn walk(
    columns: &[Slots],
    range: Range<usize>,
    steps: &[Step],
    level: i16,
    path: &mut Path,
    visitor: &mut dyn Visitor,
) {
    let (slots, first) = (&columns[0], range.start);
    let is_null = range.len() == 1 && columns.iter().all(|it| it.is_null[first]);
    let looks_whole = || match slots.texts.is_empty() {
        true => steps.len() == 1 || member_at(slots, range.clone(), level).len() <= LONGEST_ROW,
        false => {
            is_null
                || (range.len() >= 9
                    && range
                        .clone()
                        .all(|at| slots.text(at).is_none_or(|it| it.len() <= LONGEST_ROW)))
        }
    };
    match steps {
        [Step::Name(name), rest @ ..] => {
            let parent = path.enter(Some(name.as_bytes()), 0);
            walk(columns, range, rest, level, path, visitor);
            path.leave(parent);
        }
        [] if is_null => visitor.field(path.as_bytes(), NULL),
        [] if columns.len() == CELLS && !slots.texts.is_empty() => {
            let texts = Vec::from_iter(columns.iter().map(|it| it.text(first).unwrap_or_default()));
            visitor.field(path.as_bytes(), Value::Text(&texts.join(&b',')));
        }
        [] if columns.len() == CELLS => visit_cells(|cell| (&columns[cell], first), path, visitor),
        [] => match slots.text(first) {
            Some(text) => visitor.field(path.as_bytes(), Value::Text(text)),
            None if slots.number(first).is_nan() => visitor.field(path.as_bytes(), NULL),
            None => {
                let number = format!("{:e}", slots.number(first)).replace('e', "e+");
                visitor.field(path.as_bytes(), Value::Text(number.replace("e+-", "e-").as_bytes()));
            }
        },
        [Step::List] | [Step::List, Step::List]
            if visitor.takes_whole(path.as_bytes(), true).unwrap_or_else(looks_whole) =>
        {
            if is_null
                || (slots.texts.is_empty() && range.clone().all(|at| slots.number(at).is_nan()))
            {
                return visitor.field(path.as_bytes(), NULL);
            }
            let starts_row = |at: usize| slots.levels[first + at] <= level;
            let is_square = range.len() == CELLS
                && (steps.len() == 1 || (0..CELLS).all(|at| starts_row(at) == (at % 9 == 0)));
            visit_list(slots, range, is_square, path, visitor);
        }
        [Step::List, rest @ ..] => {
            let (mut start, mut position) = (first, 0);
            while start < range.end {
                let member = member_at(slots, start..range.end, level);
                let parent = path.enter(None, position);
                (start, position) = (member.end, position + 1);
                walk(columns, member, rest, level + 1, path, visitor);
                path.leave(parent);
            }
        }
    }
}

/// Visits a list that is meant to be one board.
fn visit_list(
    slots: &Slots,
    range: Range<usize>,
    is_square: bool,
    path: &Path,
    visitor: &mut dyn Visitor,
) {
    if !slots.texts.is_empty() {
        let texts: Vec<_> = range.map(|at| slots.text(at).unwrap_or_default()).collect();
        let text = texts.join(if is_square { &b',' } else { &b'\n' });
        visitor.field(path.as_bytes(), Value::Text(&text));
    } else if is_square {
        visit_cells(|cell| (slots, range.start + cell), path, visitor);
    } else {
        visitor.field(path.as_bytes(), Value::Unfit(&Fault::of_list(range.len())));
    }
}

/// Visits the board whose cells lie in these slots. A null is a blank.
#[inline]
fn visit_cells<'a>(
    place: impl Fn(usize) -> (&'a Slots, usize),
    path: &Path,
    visitor: &mut dyn Visitor,
) {
    let numbers = std::array::from_fn(|cell| place(cell).0.number(place(cell).1));
    let is_null = |cell: usize| place(cell).0.is_null[place(cell).1];
    let values = (0..CELLS).map(|cell| (!is_null(cell)).then_some(numbers[cell]));
    match (0..CELLS).any(is_null).then(|| Foreign::of_values(values)).flatten() {
        Some(kind) => visitor.field(path.as_bytes(), Value::Unfit(&Fault::of_foreign(kind))),
        None => visitor.field(path.as_bytes(), Value::Numbers(&numbers)),
    }
}
