//! What releases printed and saved. `tests/released/` only ever grows.

use serde_json::Value;

use crate::support::*;

fn run(arguments: &str) -> Ran {
    let folder = in_repository("tests/released/inputs");
    Sandbox::new().command(arguments).current_dir(folder).output().unwrap().into()
}

/// The wording of an error is no promise.
fn without_wording(output: &str) -> Vec<&str> {
    output.split_inclusive('\n').flat_map(|line| line.split("\"error\":").next()).collect()
}

#[test]
fn every_command_and_format_prints_what_it_did() {
    let runs = std::fs::read_to_string(in_repository("tests/released/runs.jsonl")).unwrap();
    assert!(runs.lines().count() > 60);
    for released in runs.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let arguments = released["arguments"].as_str().unwrap();
        let ran = run(arguments);
        assert_eq!(released["status"], ran.code.unwrap(), "{arguments}: {}", ran.stderr);
        let expected = without_wording(released["stdout"].as_str().unwrap());
        assert_eq!(without_wording(&ran.stdout), expected, "{arguments}");
    }
}

/// Asserts that `new` has every key of `old`, outside `details`, with a value of the same type.
fn assert_keeps_keys(old: &Value, new: &Value) {
    assert_eq!(std::mem::discriminant(old), std::mem::discriminant(new), "{old} became {new}");
    match old {
        Value::Object(members) => members
            .iter()
            .filter(|(key, _)| *key != "details")
            .for_each(|(key, member)| assert_keeps_keys(member, &new[key])),
        Value::Array(items) if !items.is_empty() => assert_keeps_keys(&items[0], &new[0]),
        _ => {}
    }
}

fn saved(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(in_repository("tests/released").join(name)).unwrap())
        .unwrap()
}

#[test]
fn statistics_and_benchmarks_keep_their_keys() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", data("sample"));
    sandbox.run("solve in.txt --shard 1/2 --stats stats.json").exits(0);
    assert_keeps_keys(&saved("stats-v1-shard-1.json"), &sandbox.json("stats.json"));
    sandbox.run("bench in.txt --runs 1 --json bench.json").exits(0);
    assert_keeps_keys(&saved("bench-v1.json"), &sandbox.json("bench.json"));
}

#[test]
fn released_statistics_still_merge() {
    let merged = run("stats ../stats-v1-shard-2.json ../stats-v1-shard-1.json").exits(0);
    let merged: Value = serde_json::from_str(&merged).unwrap();
    assert_eq!([&merged["version"], &merged["records"], &merged["solved"]], [1, 1000, 1000]);
}

#[test]
fn a_released_benchmark_still_serves_as_a_baseline() {
    let sandbox = Sandbox::new();
    sandbox.write("easy.txt", data("easy")).write("old.json", saved("bench-v1.json").to_string());
    let table = sandbox
        .run("bench easy.txt --runs 1 --engine portable -j 1,2 --baseline old.json")
        .exits(0);
    let rows: Vec<_> = table.lines().filter(|line| line.starts_with("lanedoku portable")).collect();
    assert!(rows[0].ends_with('%') && rows[1].ends_with("no baseline"), "{table}");
}
