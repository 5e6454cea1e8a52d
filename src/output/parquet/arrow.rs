//! The Arrow types that PyArrow and Polars keep in a Parquet file's metadata, and prefer to its own.

use anyhow::{Context, Result};
use arrow_format::ipc::planus::{Builder, ReadAsRoot};
use arrow_format::ipc::{self, Field, KeyValue, Message, MessageHeader, Type};
use base64::prelude::{BASE64_STANDARD, Engine};

use super::schema::Kind;

pub const KEY: &str = "ARROW:schema";

/// A message starts with this and its length, but old writers left this out.
const MARKER: [u8; 4] = [0xff; 4];

#[derive(Clone)]
pub struct ArrowTypes {
    version: ipc::MetadataVersion,
    schema: ipc::Schema,
}

impl ArrowTypes {
    pub fn decode(text: &str) -> Result<Self> {
        let bytes = BASE64_STANDARD.decode(text)?;
        let message =
            bytes.strip_prefix(&MARKER).unwrap_or(&bytes).get(4..).context("no length")?;
        match Message::try_from(ipc::MessageRef::read_as_root(message)?)? {
            Message { version, header: Some(MessageHeader::Schema(schema)), .. } => {
                Ok(Self { version, schema: *schema })
            }
            _ => anyhow::bail!("it is no schema"),
        }
    }

    /// Arrow keeps a copy of the file's other metadata, which is all that PyArrow reads.
    pub fn encode(mut self, pairs: &[(String, String)]) -> String {
        let pair = |(key, value): &(String, String)| KeyValue {
            key: Some(key.clone()),
            value: Some(value.clone()),
        };
        self.schema.custom_metadata = Some(pairs.iter().map(pair).collect());
        let header = Some(MessageHeader::Schema(Box::new(self.schema)));
        let message = Message { version: self.version, header, ..Message::default() };
        let mut bytes = Builder::new().finish(message, None).to_vec();
        bytes.resize(bytes.len().next_multiple_of(8), 0);
        BASE64_STANDARD.encode([&MARKER, &(bytes.len() as u32).to_le_bytes(), &bytes[..]].concat())
    }

    pub fn pairs(&self) -> impl Iterator<Item = (String, String)> {
        let pairs = self.schema.custom_metadata.iter().flatten().cloned();
        pairs.filter_map(|pair| pair.key.zip(pair.value))
    }

    pub fn column(&self, name: &str) -> Option<&Field> {
        self.schema.fields.iter().flatten().find(|field| field.name.as_deref() == Some(name))
    }

    pub fn add(&mut self, name: &str, kind: Kind) {
        let type_ = Some(match kind {
            Kind::Text => Type::Utf8(Box::default()),
            Kind::Integer => Type::Int(Box::new(ipc::Int { bit_width: 64, is_signed: true })),
            Kind::Float => Type::FloatingPoint(Box::new(ipc::FloatingPoint {
                precision: ipc::Precision::Double,
            })),
            Kind::Bool => Type::Bool(Box::default()),
        });
        let (name, children) = (Some(name.into()), Some(Vec::new()));
        let field = Field { name, nullable: true, type_, children, ..Field::default() };
        self.schema.fields.get_or_insert_default().push(field);
    }

    /// For each leaf column, how it is indexed if it holds categories.
    pub fn leaves(&mut self) -> Vec<Option<&mut ipc::DictionaryEncoding>> {
        let mut pending = Vec::from_iter(self.schema.fields.iter_mut().flatten().rev());
        let mut leaves = Vec::new();
        while let Some(Field { children, dictionary, .. }) = pending.pop() {
            match children.as_mut().filter(|children| !children.is_empty()) {
                Some(children) => pending.extend(children.iter_mut().rev()),
                None => leaves.push(dictionary.as_deref_mut()),
            }
        }
        leaves
    }
}

/// Widens the indexes of categories, if there may be more than they can number.
pub fn make_room(encoding: &mut ipc::DictionaryEncoding, categories: Option<usize>) {
    if let Some(index) = encoding.index_type.as_mut().filter(|it| (2..32).contains(&it.bit_width)) {
        let room = 1 << (index.bit_width - i32::from(index.is_signed));
        if categories.is_none_or(|count| count > room) {
            index.bit_width = 32;
        }
    }
}

/// What a column's Arrow type adds to its Parquet type, such as a unit or an enum's values.
pub fn meaning(field: &Field) -> String {
    let mut meaning = match &field.type_ {
        Some(Type::Duration(it)) => format!("{it:?}"),
        Some(Type::FixedSizeList(it)) => format!("{it:?}"),
        _ => String::new(),
    };
    if field.dictionary.as_ref().is_some_and(|it| it.is_ordered) {
        meaning += "ordered";
    }
    for KeyValue { key, value } in field.custom_metadata.iter().flatten() {
        if key.as_deref() != Some("PARQUET:field_id") {
            meaning += &format!("{key:?}={value:?}");
        }
    }
    meaning.extend(field.children.iter().flatten().map(self::meaning));
    meaning
}

/// Whether a column has numbers whose unit only its Arrow type gives.
pub fn has_durations(field: &Field) -> bool {
    matches!(field.type_, Some(Type::Duration(_)))
        || field.children.iter().flatten().any(has_durations)
}
