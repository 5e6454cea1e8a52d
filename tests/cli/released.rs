//! What releases printed and saved. `tests/released/` only ever grows.
//!
//! The first release's files lie in that folder itself, and each later one has a folder of its own.

use std::process::Output;

use serde_json::Value;

use crate::support::*;

/// The keys of statistics whose values may differ between machines, runs or releases.
const VARYING: [&str; 7] =
    ["lanedoku", "guesses", "wall_seconds", "puzzles_per_second", "threads", "engine", "details"];

/// Requests that a release refused as out of its reach, and that are now met.
const NOW_IN_REACH: [&str; 1] = ["generate 1 --clues 19"];

/// Runs whose output has changed, as `CHANGELOG.md` says. Other tests have their right values.
const CHANGED: [&str; 14] = [
    // Rows keep their columns and their format.
    "solve objects.jsonl -f append",
    "count objects.jsonl -f append",
    "rate objects.jsonl --by depth -f append",
    "augment objects.jsonl --times 2 --seed 9 -f csv",
    "augment objects.jsonl --times 2 --seed 9 -f jsonl",
    // Only a true verdict passes, and there is a further column.
    "verify lines.txt answers.txt",
    "verify lines.txt answers.txt --unique",
    "verify lines.txt answers.txt --unique --keep right",
    "verify lines.txt answers.txt --unique -f csv",
    "verify lines.txt answers.txt --strict -f csv",
    "verify lines.txt answers.txt --strict -f jsonl",
    "verify objects.jsonl replies.jsonl -f csv",
    "verify objects.jsonl replies.jsonl -f jsonl",
    "verify table.csv --answer-column solution -f csv",
];

/// The options that now go into the seed of `generate`.
const SHAPING: [&str; 6] = ["--kind", "--clues", "--se", "--depth", "--search", "--symmetry"];

fn has_changed(arguments: &str) -> bool {
    let is_shaped = arguments.split(' ').any(|word| SHAPING.contains(&word));
    CHANGED.contains(&arguments) || (arguments.starts_with("generate") && is_shaped)
}

fn output_of(arguments: &str) -> Output {
    let folder = in_repository("tests/released/inputs");
    Sandbox::new().command(arguments).current_dir(folder).output().unwrap()
}

fn run(arguments: &str) -> Ran {
    output_of(arguments).into()
}

fn text(name: &str) -> String {
    std::fs::read_to_string(in_repository("tests/released").join(name)).unwrap()
}

fn saved(name: &str) -> Value {
    serde_json::from_str(&text(name)).unwrap()
}

fn saved_lines(name: &str, count: usize) -> Vec<Value> {
    let lines: Vec<_> = text(name).lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!(lines.len(), count, "{name}");
    lines
}

/// The wording of an error is no promise.
fn without_wording(output: &str) -> Vec<&str> {
    output.split_inclusive('\n').flat_map(|line| line.split("\"error\":").next()).collect()
}

#[test]
fn every_command_and_format_prints_what_it_did() {
    for released in [saved_lines("runs.jsonl", 64), saved_lines("95bc65c/runs.jsonl", 119)].concat()
    {
        let arguments = released["arguments"].as_str().unwrap();
        let output = output_of(arguments);
        let (digest, ran) = (sha256(&output.stdout), Ran::from(output));
        if NOW_IN_REACH.contains(&arguments) {
            assert_eq!((released["status"].as_i64(), ran.code), (Some(2), Some(0)), "{arguments}");
            continue;
        }
        assert_eq!(released["status"], ran.code.unwrap(), "{arguments}: {}", ran.stderr);
        if has_changed(arguments) {
            continue;
        }
        // Long or binary output is kept as a digest.
        match released["stdout"].as_str() {
            Some(expected) => {
                assert_eq!(without_wording(&ran.stdout), without_wording(expected), "{arguments}");
            }
            None => assert_eq!(released["sha256"], digest, "{arguments}"),
        }
    }
}

#[test]
fn every_command_keeps_its_options() {
    let commands = text("95bc65c/options.txt");
    assert_eq!(commands.lines().count(), 13);
    for (command, options) in commands.lines().map(|line| line.split_once(' ').unwrap()) {
        let help = run(&format!("{command} --help")).exits(0);
        // Such as `-f, --format <NAME>`, at the start of a line.
        let listed: Vec<_> = help
            .lines()
            .flat_map(|line| line.split_whitespace().take_while(|word| word.starts_with('-')))
            .map(|word| word.trim_end_matches(','))
            .collect();
        for option in options.split(' ') {
            assert!(listed.contains(&option), "{command} has lost {option}");
        }
    }
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(run(&format!("completions {shell}")).exits(0).contains("minimize"), "{shell}");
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

/// Asserts that `new` has every value of `old` that does not vary. It may have more keys.
fn assert_keeps_values(old: &Value, new: &Value, place: &str) {
    match old {
        Value::Object(members) => {
            for (key, member) in members.iter().filter(|(key, _)| !VARYING.contains(&&key[..])) {
                assert_keeps_values(member, &new[key], &format!("{place}: {key}"));
            }
        }
        _ => assert_eq!(new, old, "{place}"),
    }
}

/// Runs a command, which writes its statistics to `name` in the sandbox.
fn write_statistics(arguments: &str, sandbox: &Sandbox, name: &str) {
    let mut command = sandbox.command(arguments);
    command.arg("--stats").arg(sandbox.path(name));
    let output = command.current_dir(in_repository("tests/released/inputs")).output().unwrap();
    let ran = Ran::from(output);
    assert!(matches!(ran.code, Some(0 | 1)), "{arguments}: {}", ran.stderr);
}

#[test]
fn every_command_saves_the_statistics_that_it_did() {
    let sandbox = Sandbox::new();
    for released in saved_lines("95bc65c/statistics.jsonl", 12) {
        let arguments = released["arguments"].as_str().unwrap();
        write_statistics(arguments, &sandbox, "whole.json");
        let whole = sandbox.json("whole.json");
        assert_keeps_keys(&released["whole"], &whole);
        if !has_changed(arguments) {
            assert_keeps_values(&released["whole"], &whole, arguments);
        }
    }
}

#[test]
fn released_shards_merge_with_each_other_and_with_new_ones() {
    let mut runs = saved_lines("95bc65c/statistics.jsonl", 12);
    runs.retain(|released| released["shards"].is_array());
    assert_eq!(runs.len(), 9);
    let sandbox = Sandbox::new();
    for released in runs {
        let arguments = released["arguments"].as_str().unwrap();
        sandbox.write("old-1.json", released["shards"][0].to_string());
        sandbox.write("old-2.json", released["shards"][1].to_string());
        write_statistics(&format!("{arguments} --shard 2/2"), &sandbox, "new-2.json");
        for second in ["old-2.json", "new-2.json"] {
            sandbox.run(&format!("stats {second} old-1.json -o merged.json")).exits(0);
            let place = format!("{arguments}, with {second}");
            assert_keeps_values(&released["whole"], &sandbox.json("merged.json"), &place);
        }
    }
}

#[test]
fn statistics_and_benchmarks_keep_their_keys() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", data("sample"));
    sandbox.run("solve in.txt --shard 1/2 --stats stats.json").exits(0);
    assert_keeps_keys(&saved("stats-v1-shard-1.json"), &sandbox.json("stats.json"));
    sandbox.run("bench in.txt --runs 1 --json bench.json").exits(0);
    assert_keeps_keys(&saved("bench-v1.json"), &sandbox.json("bench.json"));
    assert_keeps_keys(&saved("95bc65c/bench.json"), &sandbox.json("bench.json"));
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
    for name in ["bench-v1.json", "95bc65c/bench.json"] {
        sandbox.write("easy.txt", data("easy")).write("old.json", text(name));
        let table = sandbox
            .run("bench easy.txt --runs 1 --engine portable -j 1,2 --baseline old.json")
            .exits(0);
        let rows: Vec<_> = table.lines().filter(|it| it.starts_with("lanedoku portable")).collect();
        assert!(rows[0].ends_with('%') && rows[1].ends_with("no baseline"), "{name}: {table}");
    }
}
