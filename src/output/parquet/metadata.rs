//! What Arrow, pandas and Hugging Face say of a Parquet file's columns, kept true as rows and columns change.

use anyhow::{Context, Result};
use parquet::file::metadata::KeyValue;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::arrow::{self, ArrowTypes};
use super::schema::Kind;

const PANDAS: &str = "pandas";
const HUGGING_FACE: &str = "huggingface";

#[derive(Clone, Default)]
pub struct Metadata {
    pub arrow: Option<ArrowTypes>,
    pandas: Option<Value>,
    hugging_face: Option<HuggingFace>,
    others: Vec<(String, String)>,
}

/// Only the features still hold of other rows. A fingerprint or a split's size would not.
#[derive(Clone, Serialize, Deserialize)]
struct HuggingFace {
    info: Info,
}

#[derive(Clone, Serialize, Deserialize)]
struct Info {
    /// As it was written, since the order of its keys matters.
    features: Box<RawValue>,
}

/// Ids that pandas stores as a first value and a step, which hold only while every row is there.
#[derive(Clone, Copy)]
pub struct RangeIndex {
    start: i64,
    step: i64,
}

impl RangeIndex {
    /// `row` counts from 0.
    pub fn id(self, row: u64) -> i64 {
        self.start.wrapping_add(self.step.wrapping_mul(row as i64))
    }
}

impl Metadata {
    pub fn of(pairs: &[KeyValue]) -> Result<Self> {
        let pairs = pairs.iter().cloned().filter_map(|it| Some((it.key, it.value?)));
        let mut others = Vec::from_iter(pairs);
        let arrow = take(&mut others, arrow::KEY).map(|text| ArrowTypes::decode(&text));
        let arrow = arrow.transpose().context("cannot read the Arrow types in its metadata")?;
        for pair in arrow.iter().flat_map(ArrowTypes::pairs) {
            if others.iter().all(|(key, _)| *key != pair.0) {
                others.push(pair);
            }
        }
        let pandas = take(&mut others, PANDAS).and_then(|it| serde_json::from_str(&it).ok());
        let hugging_face =
            take(&mut others, HUGGING_FACE).and_then(|it| serde_json::from_str(&it).ok());
        Ok(Self { arrow, pandas: pandas.filter(Value::is_object), hugging_face, others })
    }

    /// Takes out pandas's range index. Unless it just counts the rows, it must become a column,
    /// which `name_for` names.
    pub fn take_range_index(
        &mut self,
        name_for: impl Fn(&str) -> String,
    ) -> Option<(String, RangeIndex)> {
        let pandas = self.pandas.as_mut()?;
        let indexes = pandas.get_mut("index_columns")?.as_array_mut()?;
        let range = indexes.pop_if(|index| index["kind"] == "range")?;
        let (start, step) = (range["start"].as_i64()?, range["step"].as_i64()?);
        if range["name"].is_null() && (start, step) == (0, 1) {
            return None;
        }
        let name = name_for(range["name"].as_str().unwrap_or("__index_level_0__"));
        indexes.push(name.clone().into());
        pandas.get_mut("columns")?.as_array_mut()?.push(json!({
            "name": range["name"], "field_name": name,
            "pandas_type": "int64", "numpy_type": "int64", "metadata": null,
        }));
        Some((name, RangeIndex { start, step }))
    }

    /// pandas and Hugging Face infer what they are not told. Arrow must know every column, and
    /// the lists of columns that Spark and Avro keep would hide the new one.
    pub fn add_column(&mut self, name: &str, kind: Kind) {
        self.arrow.iter_mut().for_each(|arrow| arrow.add(name, kind));
        self.others.retain(|(key, _)| !key.ends_with("schema") && !key.ends_with("row.metadata"));
    }

    /// What each column's values mean beyond their Parquet type.
    pub fn meanings<'a>(&self, names: impl Iterator<Item = &'a str>) -> Vec<String> {
        let features = self.hugging_face.as_ref().map(|it| it.info.features.get());
        let features: Value =
            features.and_then(|it| serde_json::from_str(it).ok()).unwrap_or_default();
        let indexes = self.pandas.as_ref().and_then(|pandas| pandas["index_columns"].as_array());
        let meaning = |name| {
            let field = self.arrow.as_ref().and_then(|arrow| arrow.column(name));
            let is_index = indexes.is_some_and(|indexes| indexes.contains(&json!(name)));
            let arrow = field.map(arrow::meaning).unwrap_or_default();
            arrow + &labels(&features[name]) + if is_index { "index" } else { "" }
        };
        names.map(meaning).collect()
    }

    /// Keeps what also holds of a later input, whose columns mean the same.
    pub fn merge(&mut self, later: &Self) {
        self.others.retain(|pair| later.others.contains(pair));
    }

    pub fn set_categories(&mut self, name: &str, count: usize) {
        let columns = self.pandas.as_mut().and_then(|it| it.get_mut("columns")?.as_array_mut());
        for column in columns.into_iter().flatten().filter(|it| it["field_name"] == name) {
            if let Some(number) = column.pointer_mut("/metadata/num_categories") {
                *number = count.into();
            }
        }
    }

    pub fn into_pairs(self) -> Vec<KeyValue> {
        let Self { arrow, pandas, hugging_face, mut others } = self;
        others.extend(pandas.map(|it| (PANDAS.into(), it.to_string())));
        let hugging_face = hugging_face.and_then(|it| serde_json::to_string(&it).ok());
        others.extend(hugging_face.map(|it| (HUGGING_FACE.into(), it)));
        let arrow = arrow.map(|arrow| (arrow::KEY.into(), arrow.encode(&others)));
        others.into_iter().chain(arrow).map(|(key, value)| KeyValue::new(key, value)).collect()
    }
}

fn take(pairs: &mut Vec<(String, String)>, key: &str) -> Option<String> {
    pairs.extract_if(.., |pair| pair.0 == key).last().map(|pair| pair.1)
}

/// The names of the class labels in a Hugging Face feature, at any depth.
fn labels(feature: &Value) -> String {
    match feature {
        _ if feature["_type"] == "ClassLabel" => feature["names"].to_string(),
        Value::Object(members) => members.values().map(labels).collect(),
        Value::Array(members) => members.iter().map(labels).collect(),
        _ => String::new(),
    }
}
