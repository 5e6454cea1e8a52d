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
pub struct FieldPicker {
    route: Route,
    /// The columns that can be picked, and the paths to the fields within them.
    pub names: Vec<String>,
}

impl FieldPicker {
    pub fn new(plan: &Plan) -> Result<Self> {
        let route = Route::for_reading(plan)?;
        let has_fields = !matches!(route.source, Source::Grids);
        let names = if has_fields { plan.field_names.clone() } else { Vec::new() };
        Ok(Self { route, names })
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name)
    }

    /// The text of a field in a row, unless it is null or absent. Dots lead into JSON objects.
    pub fn pick(&self, row: &[u8], name: &str) -> Result<Option<Vec<u8>>> {
        let fields = Fields::of(&self.route, Format::Jsonl, (row, Value::Null, None), || Ok(0))?;
        text_at(&fields.named(&self.route), name.as_bytes())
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
