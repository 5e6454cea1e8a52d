//! Parquet files of many pages and row groups, whose parts are decoded on any thread.

use std::sync::Arc;

use parquet::data_type::{ByteArray, ByteArrayType, Int32Type};
use parquet::file::properties::{WriterProperties, WriterVersion};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;

use crate::support::*;

const SCHEMA: &str = "message rows {
    optional binary puzzle (UTF8); optional binary note (UTF8); repeated int32 solution;
}";

#[derive(Clone)]
struct Row {
    /// The puzzle and the note.
    texts: [Option<String>; 2],
    solution: Vec<i32>,
}

fn rows() -> Vec<Row> {
    let row = |(puzzle, solution): (&str, &str)| Row {
        texts: [Some(puzzle.into()), Some("made by us".into())],
        solution: solution.bytes().map(|digit| (digit - b'0').into()).collect(),
    };
    data("easy").lines().zip(data("easy.answers").lines()).map(row).collect()
}

/// Only the second version counts the rows of a page of lists.
fn written(rows: &[Row], group: usize, page: usize, version: WriterVersion) -> Vec<u8> {
    let properties = WriterProperties::builder()
        .set_writer_version(version)
        .set_dictionary_enabled(false)
        .set_write_batch_size(page)
        .set_data_page_row_count_limit(page);
    let schema = Arc::new(parse_message_type(SCHEMA).unwrap());
    let mut file =
        SerializedFileWriter::new(Vec::new(), schema, properties.build().into()).unwrap();
    for rows in rows.chunks(group) {
        let mut group = file.next_row_group().unwrap();
        for field in 0..2 {
            let texts = || rows.iter().map(|row| row.texts[field].as_deref());
            let values = Vec::from_iter(texts().flatten().map(ByteArray::from));
            let depths = Vec::from_iter(texts().map(|text| i16::from(text.is_some())));
            let mut column = group.next_column().unwrap().unwrap();
            column.typed::<ByteArrayType>().write_batch(&values, Some(&depths), None).unwrap();
            column.close().unwrap();
        }
        let mut column = group.next_column().unwrap().unwrap();
        for Row { solution, .. } in rows {
            let levels = Vec::from_iter((0..solution.len()).map(|at| i16::from(at > 0)));
            let depths = vec![1; solution.len()];
            column
                .typed::<Int32Type>()
                .write_batch(solution, Some(&depths), Some(&levels))
                .unwrap();
        }
        column.close().unwrap();
        group.close().unwrap();
    }
    file.into_inner().unwrap()
}

const FORMS: [(usize, usize, WriterVersion); 4] = [
    (1000, 1000, WriterVersion::PARQUET_1_0),
    (1000, 70, WriterVersion::PARQUET_1_0),
    (1000, 3, WriterVersion::PARQUET_2_0),
    (170, 64, WriterVersion::PARQUET_2_0),
];

#[test]
fn one_change_is_reported_at_its_row_for_any_pages_and_threads() {
    type Change = (fn(&mut Row), &'static str);
    let changes: [Change; 4] = [
        (|row| row.texts[0] = None, "invalid: found the missing value"),
        (|row| row.texts[0] = Some(line("easy", 0)[..80].into()), "invalid: found 80 cells"),
        (|row| row.solution.truncate(80), "invalid: "),
        (|row| row.texts[1] = Some(line("hard", 0)), "found puzzles in both"),
    ];
    let sandbox = Sandbox::new();
    for (turn, (group, page, version)) in FORMS.into_iter().enumerate() {
        for (kind, (change, message)) in changes.into_iter().enumerate() {
            let (mut rows, place) = (rows(), [200, 210, 340, 999][(turn + kind) % 4]);
            change(&mut rows[place]);
            sandbox.write("in", written(&rows, group, page, version));
            let ran = sandbox.run(&format!("verify in -j{}", 1 + 5 * kind));
            let end = if message.starts_with("invalid") { ": 999 right" } else { "with --column" };
            let expected = [format!("in:{}: {message}", place + 1), end.into()];
            assert!(
                expected.iter().all(|it| ran.stderr.contains(it)),
                "{expected:?} {}",
                ran.stderr
            );
        }
    }
}

#[test]
fn shards_join_to_the_whole_wherever_pages_end() {
    let sandbox = Sandbox::new();
    for (group, page, version) in FORMS {
        sandbox.write("in", written(&rows(), group, page, version));
        for command in ["solve in -f jsonl -j3", "augment in --times 1 --seed 1 -j3 -f jsonl"] {
            let shard = |index| sandbox.run(&format!("{command} --shard {index}/3")).exits(0);
            let whole = sandbox.run(command).exits(0);
            assert!(
                whole.lines().count() == 1000 && whole == String::from_iter([1, 2, 3].map(shard))
            );
        }
    }
}

#[test]
fn a_shard_decodes_no_page_before_its_own() {
    let mut bytes = written(&rows(), 1000, 50, WriterVersion::PARQUET_1_0);
    let puzzle = line("easy", 420);
    let text = bytes.windows(85).position(|it| it == [&[81, 0, 0, 0], puzzle.as_bytes()].concat());
    // Its length now runs past the end of its page.
    bytes[text.unwrap() + 3] = 0x7f;
    let sandbox = Sandbox::new();
    sandbox.write("in", bytes).run("solve in -j4").refuses("cannot read the Parquet data");
    let second = sandbox.run("solve in --shard 2/2").exits(0);
    assert!(second.lines().count() == 500 && data("easy.answers").ends_with(&second));
}

#[test]
fn a_list_is_held_to_the_limit_for_a_record() {
    for version in [WriterVersion::PARQUET_1_0, WriterVersion::PARQUET_2_0] {
        let mut rows = rows();
        rows[300].solution = vec![0; 140_000];
        Sandbox::new().pipe("verify", written(&rows, 1000, 100, version)).refuses("limit is 1 MiB");
    }
}

#[test]
fn damage_anywhere_prints_no_panic() {
    let (sandbox, sound) =
        (Sandbox::new(), written(&rows()[..3], 2, 1, WriterVersion::PARQUET_2_0));
    let mut refusals = 0;
    for at in (4..sound.len()).step_by(sound.len() / 100) {
        let mut bytes = sound.clone();
        bytes[at] ^= 0xff;
        let ran = sandbox.write("in", bytes).run("verify in -j2");
        assert!(matches!(ran.code, Some(0..=2)) && !ran.stderr.contains("panic"), "{}", ran.stderr);
        refusals += usize::from(ran.code == Some(2));
    }
    assert!(refusals > 10);
}
