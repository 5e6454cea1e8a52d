//! What a Parquet schema means, whichever of the format's spellings its writer chose.
//!
//! A slot's *definition level* counts the optional and repeated nodes above it that are present.
//! Its *repetition level* says which of the lists above it the slot continues.

use std::ops::Range;

use parquet::basic::{ConvertedType, LogicalType, Repetition, TimeUnit, Type as Physical};
use parquet::schema::types::{Type, TypePtr};

/// A column, or a part of a nested one.
#[derive(Clone, PartialEq)]
pub struct Shape {
    /// The lowest definition level at which it is not null.
    pub defined: u8,
    /// The leaf columns that store it.
    pub leaves: Range<usize>,
    pub form: Form,
}

#[derive(Clone, PartialEq)]
pub enum Form {
    Leaf(Physical, Scalar),
    Struct(Vec<(String, Shape)>),
    /// With the repetition level of its later members. A map is a list of keys with values.
    List(u8, Box<Shape>),
}

#[derive(Clone, PartialEq)]
pub enum Scalar {
    Bool,
    Integer {
        bits: i8,
        is_signed: bool,
    },
    Float,
    HalfFloat,
    Decimal {
        scale: i32,
        precision: i32,
    },
    Text,
    Bytes,
    Uuid,
    Date,
    Time {
        per_second: i64,
    },
    Timestamp {
        per_second: i64,
        is_utc: bool,
    },
    /// The old timestamp of twelve bytes.
    JulianTimestamp,
    /// A type that has no text, by its name.
    Other(String),
}

/// Each column's name and shape.
pub fn columns_of(schema: &Type) -> Vec<(String, Shape)> {
    members(schema.get_fields(), Place::default())
}

/// The levels above a node, and its first leaf.
#[derive(Clone, Copy, Default)]
struct Place {
    defined: u8,
    repeated: u8,
    leaf: usize,
}

impl Place {
    fn inside_list(self) -> Self {
        let (defined, repeated) = (self.defined.saturating_add(1), self.repeated.saturating_add(1));
        Self { defined, repeated, ..self }
    }
}

fn members(fields: &[TypePtr], mut place: Place) -> Vec<(String, Shape)> {
    let member = |field: &TypePtr| {
        let shape = Shape::of(field, place);
        place.leaf = shape.leaves.end;
        (field.name().to_owned(), shape)
    };
    fields.iter().map(member).collect()
}

impl Shape {
    fn of(node: &Type, place: Place) -> Self {
        match node.get_basic_info().repetition() {
            Repetition::REQUIRED => Self::of_value(node, place),
            Repetition::OPTIONAL => {
                Self::of_value(node, Place { defined: place.defined.saturating_add(1), ..place })
            }
            Repetition::REPEATED => Self::list(place, Self::of_value(node, place.inside_list())),
        }
    }

    fn list(place: Place, member: Self) -> Self {
        let leaves = member.leaves.clone();
        let form = Form::List(place.inside_list().repeated, Box::new(member));
        Self { defined: place.defined, leaves, form }
    }

    /// A node whose own repetition `place` already counts.
    fn of_value(node: &Type, place: Place) -> Self {
        let Place { defined, leaf, .. } = place;
        if node.is_primitive() {
            let form = Form::Leaf(node.get_physical_type(), Scalar::of(node));
            return Self { defined, leaves: leaf..leaf + 1, form };
        }
        let is_list = node.get_basic_info().converted_type() != ConvertedType::NONE;
        match node.get_fields() {
            [only] if is_list && only.get_basic_info().repetition() == Repetition::REPEATED => {
                // Old writers name the repeated group so where it is itself the member.
                let is_member = only.name() == "array" || only.name().ends_with("_tuple");
                let member = match only.is_group().then(|| only.get_fields()) {
                    Some([member]) if !is_member => Self::of(member, place.inside_list()),
                    _ => Self::of_value(only, place.inside_list()),
                };
                Self::list(place, member)
            }
            fields => {
                let members = members(fields, place);
                let end = members.last().map_or(leaf, |(_, last)| last.leaves.end);
                Self { defined, leaves: leaf..end, form: Form::Struct(members) }
            }
        }
    }

    /// Whether the slots of `other` can be stored as this.
    pub fn can_hold(&self, other: &Self) -> bool {
        self.form == other.form && self.defined >= other.defined
    }
}

impl Scalar {
    fn of(leaf: &Type) -> Self {
        use ConvertedType::*;
        let per_second = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS => 1_000,
            TimeUnit::MICROS => 1_000_000,
            TimeUnit::NANOS => 1_000_000_000,
        };
        let integer = |bits, is_signed| Self::Integer { bits, is_signed };
        let info = leaf.get_basic_info();
        match (info.logical_type_ref(), info.converted_type()) {
            (Some(LogicalType::Timestamp(it)), _) => Self::Timestamp {
                per_second: per_second(&it.unit),
                is_utc: it.is_adjusted_to_u_t_c,
            },
            (Some(LogicalType::Time(it)), _) => Self::Time { per_second: per_second(&it.unit) },
            (Some(LogicalType::Uuid), _) => Self::Uuid,
            (Some(LogicalType::Float16), _) => Self::HalfFloat,
            (_, UTF8 | ENUM | JSON) => Self::Text,
            (_, DECIMAL) => {
                Self::Decimal { scale: leaf.get_scale(), precision: leaf.get_precision() }
            }
            (_, DATE) => Self::Date,
            (_, TIME_MILLIS) => Self::Time { per_second: 1_000 },
            (_, TIME_MICROS) => Self::Time { per_second: 1_000_000 },
            (_, TIMESTAMP_MILLIS) => Self::Timestamp { per_second: 1_000, is_utc: true },
            (_, TIMESTAMP_MICROS) => Self::Timestamp { per_second: 1_000_000, is_utc: true },
            (_, it @ (INT_8 | UINT_8)) => integer(8, it == INT_8),
            (_, it @ (INT_16 | UINT_16)) => integer(16, it == INT_16),
            (_, it @ (INT_32 | UINT_32)) => integer(32, it == INT_32),
            (_, it @ (INT_64 | UINT_64)) => integer(64, it == INT_64),
            (None, NONE) => match leaf.get_physical_type() {
                Physical::BOOLEAN => Self::Bool,
                Physical::INT32 => integer(32, true),
                Physical::INT64 => integer(64, true),
                Physical::INT96 => Self::JulianTimestamp,
                Physical::FLOAT | Physical::DOUBLE => Self::Float,
                Physical::BYTE_ARRAY => Self::Bytes,
                Physical::FIXED_LEN_BYTE_ARRAY => match leaf {
                    Type::PrimitiveType { type_length, .. } => {
                        Self::Other(format!("{type_length} bytes"))
                    }
                    Type::GroupType { .. } => Self::Bytes,
                },
            },
            (Some(other), NONE) => Self::Other(format!("{other:?}")),
            (_, other) => Self::Other(other.to_string()),
        }
    }
}
