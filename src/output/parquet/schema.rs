//! The columns of a Parquet output: our own, an input's, or both.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use parquet::basic::{LogicalType, Repetition, Type as Physical};
use parquet::file::metadata::KeyValue;
use parquet::schema::types::{SchemaDescriptor, Type, TypePtr};

use super::arrow;
use super::metadata::Metadata;
use super::shape::{self, Shape};
use crate::ops::{ColumnType, Heading};
use crate::packed;
use crate::text::quoted;

/// Every row group repeats a column's categories, so more bytes of them are not kept in order.
const LARGEST_CATEGORIES: usize = 1 << 20;

/// The type of a column that we make.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Text,
    Integer,
    Float,
    Bool,
}

impl Kind {
    /// The type of a result's values.
    pub fn of_result(kind: ColumnType) -> Self {
        match kind {
            ColumnType::Text | ColumnType::Steps | ColumnType::Words => Self::Text,
            ColumnType::Integer | ColumnType::Integers => Self::Integer,
            ColumnType::Tenths => Self::Float,
        }
    }

    /// A column that may hold nulls.
    pub fn column(self, name: &str) -> TypePtr {
        let (physical, logical) = match self {
            Self::Text => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
            Self::Integer => (Physical::INT64, None),
            Self::Float => (Physical::DOUBLE, None),
            Self::Bool => (Physical::BOOLEAN, None),
        };
        let builder = Type::primitive_type_builder(name, physical).with_logical_type(logical);
        Arc::new(builder.with_repetition(Repetition::OPTIONAL).build().expect("the types agree"))
    }
}

/// A column of lists, which may hold nulls.
pub fn list_column(name: &str, element: TypePtr) -> TypePtr {
    let entries = Type::group_type_builder("list").with_repetition(Repetition::REPEATED);
    let entries = entries.with_fields(vec![element]).build().expect("a group takes any fields");
    let list = Type::group_type_builder(name).with_repetition(Repetition::OPTIONAL);
    let list = list.with_logical_type(Some(LogicalType::List)).with_fields(vec![Arc::new(entries)]);
    Arc::new(list.build().expect("a group takes any fields"))
}

#[derive(Clone)]
pub struct Categories {
    /// In their order. `None` if they are too many to keep.
    pub values: Option<Arc<Vec<Vec<u8>>>>,
    is_ordered: bool,
}

#[derive(Clone, Default)]
pub struct TableSchema {
    fields: Vec<TypePtr>,
    pub metadata: Metadata,
    /// By leaf column.
    pub categories: BTreeMap<usize, Categories>,
}

impl TableSchema {
    pub fn of_fields(fields: Vec<TypePtr>) -> Self {
        Self { fields, ..Self::default() }
    }

    pub fn of_results(columns: &[Heading]) -> Self {
        let column = |&(name, kind): &Heading| match kind {
            ColumnType::Integers | ColumnType::Words => {
                list_column(name, Kind::of_result(kind).column("element"))
            }
            _ => Kind::of_result(kind).column(name),
        };
        Self::of_fields(columns.iter().map(column).collect())
    }

    pub fn of_input(columns: &packed::Columns) -> Result<Self> {
        let metadata = Metadata::of(&columns.metadata)?;
        Ok(Self { metadata, ..Self::of_fields(columns.schema.get_fields().to_vec()) })
    }

    /// Reads the input's categories, which only a Parquet output needs.
    pub fn read_categories(&mut self, columns: &packed::Columns) -> Result<()> {
        let leaves = SchemaDescriptor::new(Arc::clone(&columns.schema));
        let encodings = self.metadata.arrow.iter_mut().flat_map(|arrow| arrow.leaves());
        for ((at, leaf), encoding) in leaves.columns().iter().enumerate().zip(encodings) {
            let Some(encoding) = encoding.filter(|_| leaf.physical_type() == Physical::BYTE_ARRAY)
            else {
                continue;
            };
            let values = (columns.dictionary)(at, LARGEST_CATEGORIES)?.map(Arc::new);
            ensure!(
                values.is_some() || !encoding.is_ordered,
                "column {} cannot be carried: it has over 1 MiB of ordered categories",
                quoted(leaf.name().as_bytes())
            );
            self.categories.insert(at, Categories { values, is_ordered: encoding.is_ordered });
        }
        Ok(())
    }

    pub fn add(&mut self, name: &str, kind: Kind) {
        self.fields.push(kind.column(name));
        self.metadata.add_column(name, kind);
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|field| field.name())
    }

    pub fn root(&self) -> TypePtr {
        let builder = Type::group_type_builder("schema").with_fields(self.fields.clone());
        Arc::new(builder.build().expect("a group takes any fields"))
    }

    pub fn shapes(&self) -> Vec<(String, Shape)> {
        shape::columns_of(&self.root())
    }

    pub fn has_durations(&self, name: &str) -> bool {
        self.metadata
            .arrow
            .as_ref()
            .and_then(|it| it.column(name))
            .is_some_and(arrow::has_durations)
    }

    /// Makes room for the rows of a later input with the same names, or says which column differs.
    pub fn merge(&mut self, later: &Self) -> Result<()> {
        let meanings = |schema: &Self| schema.metadata.meanings(schema.names());
        let own = self.shapes().into_iter().zip(meanings(self));
        let others = later.shapes().into_iter().zip(meanings(later));
        for (((name, shape), meaning), ((_, later_shape), later_meaning)) in own.zip(others) {
            let agree = |leaf| self.merge_categories(leaf, later);
            let difference = if !shape.can_hold(&later_shape) {
                "type"
            } else if meaning != later_meaning || !shape.leaves.into_iter().all(agree) {
                "labels, categories or unit"
            } else {
                continue;
            };
            bail!(
                "column {} differs in its {difference} from that of the input before, so the two cannot share a file",
                quoted(name.as_bytes())
            );
        }
        self.metadata.merge(&later.metadata);
        Ok(())
    }

    /// Says whether the two agree. Categories without an order are joined.
    fn merge_categories(&mut self, leaf: usize, later: &Self) -> bool {
        let (Some(own), Some(later)) =
            (self.categories.get_mut(&leaf), later.categories.get(&leaf))
        else {
            return true;
        };
        let (Some(values), Some(more)) = (&mut own.values, &later.values) else {
            own.values = None;
            return true;
        };
        // A file with no rows has no dictionary.
        if own.is_ordered && !values.is_empty() && !more.is_empty() {
            return values == more;
        }
        let known: HashSet<_> = values.iter().collect();
        let new = Vec::from_iter(more.iter().filter(|it| !known.contains(it)).cloned());
        Arc::make_mut(values).extend(new);
        own.values.take_if(|it| it.iter().map(Vec::len).sum::<usize>() > LARGEST_CATEGORIES);
        true
    }

    /// The file's metadata. In the leaves of `outgrown`, values came that are no known category.
    pub fn into_metadata(mut self, outgrown: &HashSet<usize>) -> Vec<KeyValue> {
        let shapes = self.shapes();
        let count = |leaf: &usize| {
            let values = self.categories.get(leaf)?.values.as_ref();
            values.filter(|_| !outgrown.contains(leaf)).map(|values| values.len())
        };
        let encodings = self.metadata.arrow.iter_mut().flat_map(|arrow| arrow.leaves());
        for (leaf, encoding) in
            encodings.enumerate().filter(|(at, _)| self.categories.contains_key(at))
        {
            encoding.into_iter().for_each(|encoding| arrow::make_room(encoding, count(&leaf)));
        }
        for (name, shape) in shapes {
            if let Some(count) = count(&shape.leaves.start) {
                self.metadata.set_categories(&name, count);
            }
        }
        self.metadata.into_pairs()
    }
}
