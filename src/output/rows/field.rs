//! One value of a user's row, on its way from one format to another.

use std::borrow::Cow;

use anyhow::{Result, anyhow};

use crate::output::value::Value;
use crate::packed::{Levels, push_slot};
use crate::text::quoted;

pub enum Field<'a> {
    /// Nothing, or a value that we have worked out.
    Ours(Value<'a>),
    Text(Cow<'a, [u8]>),
    /// A number, a truth value, a list or an object, as JSON.
    Json(Cow<'a, [u8]>),
}

impl Field<'_> {
    pub const NULL: Self = Self::Ours(Value::Null);

    /// As a field of CSV, where null is empty and an empty text is `""`.
    pub fn write_delimited(&self, out: &mut Vec<u8>, separator: u8) {
        match self {
            Self::Ours(value) => value.write_plain(out),
            Self::Text(text) | Self::Json(text) => write_quoted(out, text, separator),
        }
    }

    pub fn write_json(&self, out: &mut Vec<u8>) -> Result<()> {
        match self {
            Self::Ours(value) => value.write_json(out),
            Self::Text(text) => write_string(out, text)?,
            Self::Json(text) => out.extend_from_slice(text),
        }
        Ok(())
    }

    /// As a slot of a column that is not nested.
    pub fn write_packed(&self, out: &mut Vec<u8>) -> Result<()> {
        match self {
            Self::Ours(value) => value.write_slot(out),
            Self::Text(text) | Self::Json(text) => {
                let text = utf8(text)?;
                push_slot(out, Levels::default(), |out| out.extend_from_slice(text.as_bytes()));
            }
        }
        Ok(())
    }
}

pub fn write_delimited_row(out: &mut Vec<u8>, separator: u8, fields: &[Field<'_>]) {
    for (at, field) in fields.iter().enumerate() {
        out.extend((at > 0).then_some(separator));
        field.write_delimited(out, separator);
    }
    out.push(b'\n');
}

/// The start of a message about a value that the output's format cannot hold.
pub fn cannot_carry(column: impl AsRef<[u8]>) -> String {
    format!("column {} cannot be carried", quoted(column.as_ref()))
}

pub fn utf8(text: &[u8]) -> Result<&str> {
    str::from_utf8(text).map_err(|_| anyhow!("it is not UTF-8 text"))
}

pub fn write_string(out: &mut Vec<u8>, text: &[u8]) -> Result<()> {
    Ok(serde_json::to_writer(out, utf8(text)?)?)
}

fn write_quoted(out: &mut Vec<u8>, text: &[u8], separator: u8) {
    // Bare, these would pass for a null or a comment, or lose their padding.
    let has_odd_end = matches!(text, [] | [b'#' | b' ', ..] | [b'/', b'/', ..] | [.., b' ']);
    let is_special = |byte: &u8| matches!(byte, b'"' | b'\n' | b'\r') | (*byte == separator);
    if !has_odd_end && !text.iter().fold(false, |found, byte| found | is_special(byte)) {
        return out.extend_from_slice(text);
    }
    out.push(b'"');
    for part in text.split_inclusive(|&byte| byte == b'"') {
        out.extend_from_slice(part);
        out.extend(part.last().filter(|&&byte| byte == b'"'));
    }
    out.push(b'"');
}

/// `wanted`, or else the first of `wanted_2`, `wanted_3` and so on that is not taken.
pub fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{wanted}_{number}"));
    let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
    names.find(|name| !is_taken(name)).expect("the names do not end")
}
