//! Takes a row apart into fields, and writes those in a format with named columns.

use std::borrow::Cow;

use anyhow::{Context, Result, bail, ensure};

use super::assembly::Assembly;
use super::field::{Field, cannot_carry, write_delimited_row, write_string};
use super::json;
use super::route::{Route, Source};
use crate::output::Format;
use crate::output::value::Value;
use crate::packed;
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Status;

#[derive(Default)]
pub struct Fields<'a> {
    /// The slots that go from one Parquet file to another as they are. The values follow them.
    slots: &'a [u8],
    values: Vec<Field<'a>>,
    /// The values' names, if the record has its own.
    keys: Option<Vec<Cow<'a, [u8]>>>,
}

impl<'a> Fields<'a> {
    /// `number` gives the row's place in its file, from 0.
    pub fn of(
        route: &Route,
        format: Format,
        (text, puzzle, solution): (&'a [u8], Value<'a>, Option<&'a Puzzle>),
        number: impl FnOnce() -> Result<u64>,
    ) -> Result<Self> {
        let (mut fields, width) = (Self::default(), route.names.len());
        let values = &mut fields.values;
        values.reserve(width + route.added.len());
        match &route.source {
            Source::Grids => {
                // A row of empty fields would be skipped when it is read again.
                let is_marked = format.separator().is_some() && matches!(puzzle, Value::Null);
                let puzzle = if is_marked { Value::Word(Status::Invalid.name()) } else { puzzle };
                values.extend([puzzle, solution.into()].into_iter().take(width).map(Field::Ours));
            }
            Source::Delimited(dialect) => {
                values.extend(dialect.texts(text).map(|it| it.map_or(Field::NULL, Field::Text)));
                let has_no_more = values.iter().skip(width).all(|it| matches!(it, Field::Ours(_)));
                ensure!(has_no_more, "found {} fields, expected at most {width}", values.len());
                values.resize_with(width, || Field::NULL);
            }
            Source::Json => {
                let keys;
                (keys, *values) = json::fields(text)?.into_iter().unzip();
                fields.keys = Some(keys);
            }
            Source::Parquet(columns, index) => {
                if format == Format::Parquet {
                    fields.slots = &text[packed::rows(text).next().unwrap_or_default()];
                } else {
                    let mut assembly = Assembly::of(text);
                    for (name, shape) in columns {
                        values.push(assembly.take(shape).with_context(|| cannot_carry(name))?);
                    }
                }
                if let Some(index) = index {
                    values.push(Field::Json(index.id(number()?).to_string().into_bytes().into()));
                }
            }
        }
        Ok(fields)
    }

    /// Each value with its name.
    pub fn named(self, route: &'a Route) -> Vec<(Cow<'a, [u8]>, Field<'a>)> {
        let own = || route.names.iter().map(|name| name.as_bytes().into()).collect();
        self.keys.unwrap_or_else(own).into_iter().zip(self.values).collect()
    }

    pub fn write(
        self,
        out: &mut Vec<u8>,
        route: &Route,
        format: Format,
        results: &[Value<'a>],
    ) -> Result<()> {
        let Self { slots, mut values, keys } = self;
        values.extend(results.iter().copied().map(Field::Ours));
        let added = route.added.iter().map(|(name, _)| name.as_bytes());
        let own = if keys.is_some() { &[] } else { &route.names[..] };
        let keys = keys.iter().flatten().map(|key| &**key);
        if let Some(name) = added.clone().find(|&name| keys.clone().any(|key| key == name)) {
            bail!(
                "{}: the first rows lack it, and a result has taken its name",
                cannot_carry(name)
            );
        }
        let mut named = own.iter().map(String::as_bytes).chain(keys).chain(added).zip(&values);
        if format.is_json() || route.is_spooled() {
            return format.write_object_with(out, |out| {
                named.try_for_each(|(name, field)| {
                    write_string(out, name)?;
                    out.push(b':');
                    field.write_json(out).with_context(|| cannot_carry(name))?;
                    out.push(b',');
                    Ok(())
                })
            });
        }
        if let Some(separator) = format.separator() {
            write_delimited_row(out, separator, &values);
            return Ok(());
        }
        packed::push_row(out, |out| {
            out.extend_from_slice(slots);
            named
                .try_for_each(|(name, it)| it.write_packed(out).with_context(|| cannot_carry(name)))
        })
    }
}
