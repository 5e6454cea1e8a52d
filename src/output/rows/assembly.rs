//! The fields of a [packed](crate::packed) Parquet row, with nested columns as JSON.

use std::ops::Range;

use anyhow::{Context, Result};

use super::field::{Field, write_string};
use super::scalar::field_of;
use crate::output::parquet::shape::{Form, Shape};
use crate::packed::{self, Slot};

/// The slots of one row that have not been used yet.
pub struct Assembly<'a> {
    row: &'a [u8],
    slots: Vec<Slot>,
    /// For each leaf column, its places among the slots.
    unused: Vec<Range<usize>>,
}

impl<'a> Assembly<'a> {
    pub fn of(row: &'a [u8]) -> Self {
        let (mut slots, mut unused) = (Vec::new(), Vec::<Range<usize>>::new());
        for (leaf, slot) in packed::rows(row).flat_map(|range| packed::slots(row, range)) {
            unused.resize(leaf + 1, slots.len()..slots.len());
            unused[leaf].end += 1;
            slots.push(slot);
        }
        Self { row, slots, unused }
    }

    /// The next value of a column, or of a part of one.
    pub fn take(&mut self, shape: &Shape) -> Result<Field<'a>> {
        let (slot, leaf) = self.next_slot(shape).zip(first_leaf(shape)).context("it is damaged")?;
        let (definition, value) =
            (leaf.defined.saturating_sub(slot.levels.absence), slot.value.clone());
        if definition < shape.defined {
            self.pass(shape);
            return Ok(Field::NULL);
        }
        let mut text = Vec::new();
        match &shape.form {
            Form::Leaf(physical, scalar) => {
                self.pass(shape);
                return field_of(&self.row[value], *physical, scalar);
            }
            Form::Struct(members) => {
                text.push(b'{');
                for (at, (name, member)) in members.iter().enumerate() {
                    text.extend((at > 0).then_some(b','));
                    write_string(&mut text, name.as_bytes())?;
                    text.push(b':');
                    self.take(member)?.write_json(&mut text)?;
                }
                text.push(b'}');
            }
            Form::List(..) if definition == shape.defined => {
                self.pass(shape);
                text.extend(b"[]");
            }
            Form::List(level, member) => {
                text.push(b'[');
                self.take(member)?.write_json(&mut text)?;
                while self.next_slot(shape).is_some_and(|slot| slot.levels.repetition == *level) {
                    text.push(b',');
                    self.take(member)?.write_json(&mut text)?;
                }
                text.push(b']');
            }
        }
        Ok(Field::Json(text.into()))
    }

    fn next_slot(&self, shape: &Shape) -> Option<&Slot> {
        Some(&self.slots[self.unused.get(shape.leaves.start)?.clone().next()?])
    }

    /// A value that is not nested further takes one slot in each of its leaves.
    fn pass(&mut self, shape: &Shape) {
        for leaf in shape.leaves.clone() {
            self.unused[leaf].next();
        }
    }
}

fn first_leaf(shape: &Shape) -> Option<&Shape> {
    match &shape.form {
        Form::Leaf(..) => Some(shape),
        Form::Struct(members) => first_leaf(&members.first()?.1),
        Form::List(_, member) => first_leaf(member),
    }
}
