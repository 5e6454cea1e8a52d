//! Our scanners against `csv` and `serde_json`, on well-formed text.

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

use super::super::syntax::fields::Dialect;
use super::super::syntax::json;
use super::super::syntax::lines::split_by;
use super::super::syntax::stencil::Stencil;

fn text() -> impl Strategy<Value = String> {
    "[a-c1 ,;:#/'\"\\\\\n\r\t{}\\[\\]é😀]{0,8}"
}

fn value() -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        Just(Value::Null),
        any::<i32>().prop_map(Value::from),
        text().prop_map(Value::from)
    ];
    scalar.prop_recursive(4, 40, 5, |inner| {
        let object = btree_map(text(), inner.clone(), 0..5)
            .prop_map(|it| Value::Object(it.into_iter().collect()));
        prop_oneof![vec(inner, 0..5).prop_map(Value::from), object]
    })
}

fn rebuilt(text: &[u8]) -> Value {
    let string = |raw: &[u8]| String::from_utf8(json::unescape(raw).0).unwrap();
    let members = json::members(text);
    match text {
        [b'[', ..] => members.map(|(_, member)| rebuilt(member)).collect(),
        [b'{', ..] => {
            members.map(|(key, member)| (string(key.unwrap()), rebuilt(member))).collect()
        }
        [b'"', inside @ .., _] => string(inside).into(),
        word => serde_json::from_slice(word).unwrap(),
    }
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn json_is_scanned_as_serde_json_parses_it(value in value()) {
        let escaped = value.to_string().replace('é', "\\u00e9").replace('😀', "\\ud83d\\ude00");
        for text in [value.to_string(), format!("{value:#}"), escaped] {
            let skip = |length: usize| json::skip(&text.as_bytes()[..length], 0, &Stencil::default());
            prop_assert_eq!(skip(text.len()), Ok(text.len()));
            prop_assert_eq!(rebuilt(text.as_bytes()), serde_json::from_str::<Value>(&text).unwrap());
            prop_assert!(value.is_number() || value.is_null() || skip(text.len() - 1) == Err(json::Stop::OutOfText));
        }
    }

    #[test]
    fn fields_are_split_as_csv_splits_them(rows in vec(vec(text(), 2..5), 1..6), which in 0..3_usize, quotes_all: bool) {
        let separator = b",;\t"[which];
        let style = if quotes_all { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
        let mut writer = csv::WriterBuilder::new().delimiter(separator).flexible(true).quote_style(style).from_writer(Vec::new());
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
        let text = writer.into_inner().unwrap();
        let mut reader = csv::ReaderBuilder::new().delimiter(separator).flexible(true).has_headers(false).from_reader(&text[..]);
        let expected: Vec<Vec<String>> = reader.records().map(|it| it.unwrap().iter().map(|it| it.trim().into()).collect()).collect();

        let dialect = Dialect { separator };
        let fields = |(_, row)| dialect.fields(row).map(|it| String::from_utf8_lossy(it).replace("\"\"", "\"")).collect();
        let actual: Vec<Vec<String>> = split_by(&text, |text, start| dialect.row_end(text, start).unwrap()).map(fields).collect();
        prop_assert_eq!(actual, expected);
    }
}
