//! Reads single fields of a user's rows, by their names.

use std::borrow::Cow;

use anyhow::Result;

use super::conversion::Fields;
use super::field::Field;
use super::json;
use super::route::{Route, Source};
use crate::input::Plan;
use crate::output::Format;
use crate::output::value::Value;

/// The rows of a Parquet file must have been read whole.
pub struct FieldPicker(Route);

impl FieldPicker {
    pub fn new(plan: &Plan) -> Result<Self> {
        Route::for_reading(plan).map(Self)
    }

    /// The names of the fields that can be picked.
    pub fn names(&self) -> &[String] {
        if matches!(self.0.source, Source::Grids) { &[] } else { &self.0.names }
    }

    pub fn has(&self, name: &str) -> bool {
        self.names().iter().any(|own| own == name)
    }

    /// The text of a field in a row, unless it is null or absent. Dots lead into JSON objects.
    pub fn pick(&self, row: &[u8], name: &str) -> Result<Option<Vec<u8>>> {
        let fields = Fields::of(&self.0, Format::Jsonl, (row, Value::Null, None), || Ok(0))?;
        text_at(&fields.named(&self.0), name.as_bytes())
    }
}

fn text_at(fields: &[(Cow<'_, [u8]>, Field<'_>)], path: &[u8]) -> Result<Option<Vec<u8>>> {
    for (name, field) in fields {
        match (path.strip_prefix(&**name), field) {
            (Some([]), Field::Text(text) | Field::Json(text)) => return Ok(Some(text.to_vec())),
            (Some([b'.', rest @ ..]), Field::Json(text)) => {
                return text_at(&json::fields(text)?, rest);
            }
            _ => {}
        }
    }
    Ok(None)
}
