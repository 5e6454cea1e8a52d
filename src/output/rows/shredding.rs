//! Finds the type that all of a JSON field's values share, and cuts them into Parquet's slots.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use parquet::basic::Repetition;
use parquet::schema::types::{Type, TypePtr};

use super::field::{Field, cannot_carry, utf8};
use super::json::{field_of, unescaped};
use crate::input::json;
use crate::output::parquet::{Kind, list_column};
use crate::packed::{Levels, push_slot};
use crate::text::quoted;

/// Keys that are data, such as ids, would each become a column.
const MOST_KEYS: usize = 2000;

/// A double holds every whole number up to this.
const LARGEST_EXACT: u64 = 1 << f64::MANTISSA_DIGITS;

#[derive(Default)]
pub enum JsonType {
    /// Only nulls have come.
    #[default]
    Unknown,
    Bool,
    Text,
    Number(Numbers),
    List(Box<Self>),
    Object(Keys),
}

#[derive(Clone, Copy, Default)]
pub struct Numbers {
    has_fraction: bool,
    /// Whole numbers that a double would round, and those beyond 64 bits.
    has_large: bool,
    has_huge: bool,
}

/// The members of some objects, in the order in which they first came.
#[derive(Default)]
pub struct Keys(pub Vec<(String, JsonType)>);

impl Keys {
    /// The place of a key, which is added if it is new. Most objects have theirs in one order, so
    /// the search starts at `expected`.
    pub fn place_of(&mut self, key: &[u8], expected: usize) -> Result<usize> {
        let count = self.0.len();
        let mut places = (expected.min(count)..count).chain(0..expected.min(count));
        if let Some(place) = places.find(|&at| self.0[at].0.as_bytes() == key) {
            return Ok(place);
        }
        ensure!(count < MOST_KEYS, "found over {MOST_KEYS} different keys, which no table suits");
        self.0.push((utf8(key)?.into(), JsonType::Unknown));
        Ok(count)
    }

    /// The object's value for each key.
    pub fn values<'a>(&mut self, object: &'a [u8]) -> Result<Vec<&'a [u8]>> {
        let (mut values, mut expected) = (Vec::<&[u8]>::new(), 0);
        for (key, value) in json::members(object) {
            let key = unescaped(key.unwrap_or_default());
            let place = self.place_of(&key, expected)?;
            values.resize(self.0.len(), b"");
            ensure!(values[place].is_empty(), "found the key {} twice", quoted(&key));
            (values[place], expected) = (value, place + 1);
        }
        values.resize(self.0.len(), b"");
        values.iter_mut().filter(|value| value.is_empty()).for_each(|value| *value = b"null");
        Ok(values)
    }

    /// Widens the members' types to hold an object's values.
    pub fn admit(&mut self, object: &[u8]) -> Result<()> {
        for (value, (name, kind)) in self.values(object)?.into_iter().zip(&mut self.0) {
            kind.admit(value).with_context(|| cannot_carry(&name))?;
        }
        Ok(())
    }

    pub fn columns(&self) -> Result<Vec<TypePtr>> {
        let column = |(name, kind): &(String, JsonType)| {
            kind.column(name).with_context(|| cannot_carry(name))
        };
        self.0.iter().map(column).collect()
    }

    /// Adds an object's slots to the leaf columns, of which its own come first.
    pub fn shred(&mut self, object: &[u8], leaves: &mut [Vec<u8>], at: Depth) -> Result<()> {
        let mut first = 0;
        for (value, (_, kind)) in self.values(object)?.into_iter().zip(&mut self.0) {
            kind.shred(value, &mut leaves[first..], at)?;
            first += kind.leaves();
        }
        Ok(())
    }

    pub fn leaves(&self) -> usize {
        self.0.iter().map(|(_, kind)| kind.leaves()).sum()
    }
}

/// How many lists a value is inside, and which of them it continues.
#[derive(Clone, Copy, Default)]
pub struct Depth {
    lists: u8,
    repetition: u8,
}

impl JsonType {
    fn of(value: &[u8]) -> Self {
        match value[0] {
            b'n' => Self::Unknown,
            b't' | b'f' => Self::Bool,
            b'"' => Self::Text,
            b'[' => Self::List(Box::default()),
            b'{' => Self::Object(Keys::default()),
            _ => Self::Number(Numbers::default()),
        }
    }

    /// `value` is strict JSON.
    fn admit(&mut self, value: &[u8]) -> Result<()> {
        if matches!(self, Self::Unknown) {
            *self = Self::of(value);
        }
        match (self, value[0]) {
            (_, b'n') | (Self::Bool, b't' | b'f') | (Self::Text, b'"') => {}
            (Self::List(member), b'[') => {
                json::members(value).try_for_each(|it| member.admit(it.1))?
            }
            (Self::Object(keys), b'{') => keys.admit(value)?,
            (Self::Number(numbers), b'-' | b'0'..=b'9') => match utf8(value)?.parse::<i64>() {
                Ok(whole) => numbers.has_large |= whole.unsigned_abs() > LARGEST_EXACT,
                Err(_) if value[1..].iter().all(u8::is_ascii_digit) => numbers.has_huge = true,
                Err(_) => numbers.has_fraction = true,
            },
            _ => bail!("{} differs in type from the values before it", quoted(value)),
        }
        Ok(())
    }

    fn column(&self, name: &str) -> Result<TypePtr> {
        let kind = match self {
            Self::Unknown | Self::Text => Kind::Text,
            Self::Bool => Kind::Bool,
            // No type of number holds all of these, such as puzzles of 81 digits, so their digits stay.
            Self::Number(it) if it.has_huge || (it.has_large && it.has_fraction) => Kind::Text,
            Self::Number(it) if it.has_fraction => Kind::Float,
            Self::Number(_) => Kind::Integer,
            Self::List(member) => return Ok(list_column(name, member.column("element")?)),
            Self::Object(keys) => {
                ensure!(!keys.0.is_empty(), "Parquet has no type for empty objects");
                let group = Type::group_type_builder(name).with_repetition(Repetition::OPTIONAL);
                return Ok(Arc::new(group.with_fields(keys.columns()?).build()?));
            }
        };
        Ok(kind.column(name))
    }

    fn leaves(&self) -> usize {
        match self {
            Self::List(member) => member.leaves(),
            Self::Object(keys) => keys.leaves(),
            _ => 1,
        }
    }

    fn shred(&mut self, value: &[u8], leaves: &mut [Vec<u8>], at: Depth) -> Result<()> {
        match self {
            _ if value == b"null" => self.push_absent(leaves, at.repetition, 1),
            Self::List(member) if value == b"[]" => member.push_absent(leaves, at.repetition, 2),
            Self::List(member) => {
                let (lists, mut repetition) = (at.lists + 1, at.repetition);
                for (_, value) in json::members(value) {
                    member.shred(value, leaves, Depth { lists, repetition })?;
                    repetition = lists;
                }
            }
            Self::Object(keys) => keys.shred(value, leaves, at)?,
            _ => {
                if let Field::Text(text) | Field::Json(text) = field_of(value)? {
                    let levels = Levels { repetition: at.repetition, absence: 0 };
                    push_slot(&mut leaves[0], levels, |out| out.extend_from_slice(&text));
                }
            }
        }
        Ok(())
    }

    /// Adds a null to each leaf. `absence` counts the levels that are missing down to this node.
    /// Below it, a member of an object is one more, and a member of a list two.
    fn push_absent(&self, leaves: &mut [Vec<u8>], repetition: u8, absence: u8) {
        match self {
            Self::List(member) => member.push_absent(leaves, repetition, absence + 2),
            Self::Object(keys) => {
                let mut first = 0;
                for (_, kind) in &keys.0 {
                    kind.push_absent(&mut leaves[first..], repetition, absence + 1);
                    first += kind.leaves();
                }
            }
            _ => push_slot(&mut leaves[0], Levels { repetition, absence }, |_| {}),
        }
    }
}

impl From<Kind> for JsonType {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Text => Self::Text,
            Kind::Bool => Self::Bool,
            _ => Self::Number(Numbers { has_fraction: kind == Kind::Float, ..Numbers::default() }),
        }
    }
}
