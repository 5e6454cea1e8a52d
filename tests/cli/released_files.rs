//! The files that release 94072cf stored still open whole.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Row;
use serde_json::{Value, json};

use crate::support::*;

fn stored(name: &str) -> PathBuf {
    in_repository("tests/released/94072cf").join(name)
}

fn stored_lines(name: &str, count: usize) -> Vec<Value> {
    let text = fs::read_to_string(stored(name)).unwrap();
    let lines: Vec<_> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.len(), count, "{name}");
    lines
}

/// Each row's names and typed values.
fn rows_of(path: &Path) -> Vec<Row> {
    let file = SerializedFileReader::new(File::open(path).unwrap()).unwrap();
    file.get_row_iter(None).unwrap().map(Result::unwrap).collect()
}

#[test]
fn every_row_and_column_of_its_parquet_files_is_read() {
    let sandbox = Sandbox::new();
    for sample in stored_lines("parquet.jsonl", 16) {
        let name = sample["file"].as_str().unwrap();
        fs::copy(stored(name), sandbox.path(name)).unwrap();
        let solved = sandbox.run(&format!("solve {name}"));
        assert_eq!(json!(Vec::from_iter(solved.stdout.lines())), sample["solve"], "{name}");

        // No file repeats a puzzle, so this copies them all.
        let copied = sandbox.run(&format!("dedup {name} --exact -f parquet -o copy.parquet"));
        assert!(matches!(copied.code, Some(0 | 1)), "{name}: {}", copied.stderr);
        let rows = rows_of(&sandbox.path("copy.parquet"));
        assert_eq!(rows, rows_of(&stored(name)), "{name}");
        let columns = Vec::from_iter(rows[0].get_column_iter().map(|(name, _)| name));
        assert_eq!(json!(columns), sample["columns"], "{name}");
    }
}

/// The statistics that are the same however a run is split.
fn results_of(statistics: &Value) -> Value {
    let mut results = statistics.as_object().unwrap().clone();
    for key in ["guesses", "wall_seconds", "puzzles_per_second", "threads", "details"] {
        results.remove(key);
    }
    results.into()
}

#[test]
fn its_statistics_are_read_and_merged() {
    let sandbox = Sandbox::new();
    for run in stored_lines("statistics.jsonl", 10) {
        let (arguments, whole, shards) = (&run["arguments"], &run["whole"], &run["shards"]);
        sandbox.write("whole.json", whole.to_string());
        sandbox.write("1.json", shards[0].to_string()).write("2.json", shards[1].to_string());
        for files in ["whole.json", "2.json 1.json"] {
            sandbox.run(&format!("stats {files} -o merged.json")).exits(0);
            let merged = sandbox.json("merged.json");
            for (key, value) in results_of(whole).as_object().unwrap() {
                assert_eq!(&merged[key], value, "{arguments}, from {files}: {key}");
            }
        }
    }
}

#[test]
fn each_figure_of_its_benchmark_serves_as_a_baseline() {
    let sandbox = Sandbox::new();
    sandbox.write("easy.txt", data("easy"));
    fs::copy(stored("bench.json"), sandbox.path("old.json")).unwrap();
    let mut bench =
        sandbox.command("bench easy.txt --runs 1 --engine portable -j 1,2 --baseline old.json");
    let solver = format!("{} solve -q", shlex::try_quote(&lanedoku()).unwrap());
    bench.args(["--peer", &format!("other={solver}"), "--peer", &format!("broken={solver}")]);
    let table = Ran::from(bench.output().unwrap()).exits(0);
    assert!(table.contains("baseline: AMD EPYC, --solution unique, median of 3"), "{table}");
    let row = |name| table.lines().rfind(|line| line.starts_with(name)).unwrap();
    for name in ["lanedoku portable j1", "lanedoku portable j2", "other"] {
        assert!(row(name).ends_with('%'), "{table}");
    }
    // That solver failed then, so it has no figure to compare with.
    assert!(row("broken").ends_with("no baseline"), "{table}");
}
