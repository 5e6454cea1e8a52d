//! The fields of a record that is written in JSON, or as one of the literals that are read like it.

use std::borrow::Cow;

use anyhow::Result;

use super::field::{Field, write_string};
use crate::input::json::{self, closing};

/// The column for a line that is no JSON, so that it is not lost.
const UNREAD: &[u8] = b"unread";

/// Each field of a record, with its name. Those of a list are named by their place.
pub fn fields(row: &[u8]) -> Result<Vec<(Cow<'_, [u8]>, Field<'_>)>> {
    let value = json::value_of_line(row, &Default::default()).ok();
    let Some(record) = value.filter(|value| closing(value).is_some()) else {
        return Ok(vec![(UNREAD.into(), Field::Text(row.into()))]);
    };
    let mut fields = Vec::new();
    for (number, (key, value)) in (1..).zip(json::members(record)) {
        let name = key.map_or_else(|| format!("column_{number}").into_bytes().into(), unescaped);
        fields.push((name, field_of(value)?));
    }
    Ok(fields)
}

pub fn field_of(value: &[u8]) -> Result<Field<'_>> {
    Ok(match value {
        _ if closing(value).is_some() => {
            let mut text = Vec::new();
            write_container(&mut text, value)?;
            Field::Json(text.into())
        }
        [b'"' | b'\'', text @ .., _] => Field::Text(unescaped(text)),
        b"null" | b"None" | b"NaN" | b"nan" => Field::NULL,
        b"true" | b"True" => Field::Json(b"true".into()),
        b"false" | b"False" => Field::Json(b"false".into()),
        _ if is_number(value) => Field::Json(value.into()),
        _ => Field::Text(value.into()),
    })
}

pub fn unescaped(text: &[u8]) -> Cow<'_, [u8]> {
    if text.contains(&b'\\') { json::unescape(text).0.into() } else { text.into() }
}

/// Digits after a zero, as in a bare puzzle, are text.
fn is_number(word: &[u8]) -> bool {
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    match digits {
        [b'0'] => true,
        [b'1'..=b'9', ..] if digits.iter().all(u8::is_ascii_digit) => true,
        _ => serde_json::from_slice::<serde_json::Number>(word).is_ok(),
    }
}

/// As strict JSON on one line.
fn write_container(out: &mut Vec<u8>, container: &[u8]) -> Result<()> {
    let is_object =
        json::members(container).next().map_or(container[0] == b'{', |it| it.0.is_some());
    out.push(if is_object { b'{' } else { b'[' });
    for (at, (key, value)) in json::members(container).enumerate() {
        out.extend((at > 0).then_some(b','));
        if is_object {
            write_string(out, &unescaped(key.unwrap_or_default()))?;
            out.push(b':');
        }
        match closing(value) {
            Some(_) => write_container(out, value)?,
            None => field_of(value)?.write_json(out)?,
        }
    }
    out.push(if is_object { b'}' } else { b']' });
    Ok(())
}
