//! `rate`'s levels and limits, `solve --rate` and `explain`.

use serde_json::{Value, json};

use crate::support::*;

/// Arto Inkala's AI Escargot, which rates 10.5 or 10.6, as it is turned.
const ESCARGOT: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

/// One puzzle for each rare technique, each with its rating.
fn rare() -> String {
    std::fs::read_to_string(in_repository("tests/library/explaining/rare.txt")).unwrap()
}

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_rating_above_the_limit_gets_a_note_and_still_has_a_level() {
    let sandbox = Sandbox::new();
    let ran =
        sandbox.pipe("rate --by se,level,technique --se-limit 9.5 --stats run.json", ESCARGOT);
    assert!(ran.stderr.contains("1 puzzle rated above the limit"), "{}", ran.stderr);
    assert_eq!(ran.exits(0), "-\textreme\t-\n");
    assert_eq!(sandbox.json("run.json")["unrated"], 1);

    let ran = sandbox.pipe("rate --by se,level,technique", ESCARGOT);
    assert!(!ran.stderr.contains("note") && ran.stderr.contains("extreme"), "{}", ran.stderr);
    assert_eq!(ran.exits(0), "10.6\textreme\tnested-chains\n");
    sandbox.run("rate --se-limit 9.55").refuses("a rating such as 9.5");
}

#[test]
fn an_unknown_figure_keeps_its_place_between_spaces() {
    let ran = Sandbox::new()
        .pipe("rate --by se,clues --se-limit 9 -f append", format!("{ESCARGOT} snail\n"));
    assert_eq!(ran.exits(0), format!("{ESCARGOT} snail - 23\n"));
}

#[test]
fn solve_adds_the_columns_that_rate_gives() {
    let (sandbox, records) = (Sandbox::new(), rare() + &one_of_each().join("\n"));
    let run = |arguments: &str| objects(&sandbox.pipe(arguments, &records).exits(1));
    let mut expected = run("solve -f jsonl");
    for (row, rating) in expected.iter_mut().zip(run("rate --by level,se -f jsonl")) {
        (row["level"], row["se"]) = (rating["level"].clone(), rating["se"].clone());
    }
    assert_eq!(run("solve --rate level,se -f jsonl"), expected);
    let table = sandbox.pipe("solve --rate level -f csv", &records).exits(1);
    assert!(table.starts_with("puzzle,solution,level,status\n"));
    sandbox.run("solve --rate se --solution any").refuses("--solution unique");
    sandbox.run("solve --rate se -f npy").refuses("a format with columns");
    sandbox.run("solve --rate se,se").refuses("--rate names a measure twice");
}

#[test]
fn explain_gives_each_record_a_line_and_no_steps_without_one_solution() {
    let rows = objects(&Sandbox::new().pipe("explain -f jsonl", one_of_each().join("\n")).exits(1));
    let statuses: Vec<_> = rows.iter().map(|row| row["status"].as_str().unwrap()).collect();
    assert_eq!(statuses, ["multiple", "solved", "unsolvable", "invalid", "unsolvable"]);
    for (number, row) in (1..).zip(&rows) {
        assert_eq!(row["line"], number);
        assert_eq!(row["steps"].as_array().unwrap().is_empty(), number != 2);
    }
    let text = Sandbox::new().pipe("explain", one_of_each().join("\n")).exits(1);
    let headings: Vec<_> = text.lines().filter(|line| line.starts_with("Line")).collect();
    assert_eq!(headings[2..], ["Line 3: unsolvable", "Line 4: invalid", "Line 5: unsolvable"]);
}

/// No key may ever be dropped.
#[test]
fn a_step_has_its_documented_keys() {
    let puzzle = rare().lines().find(|line| line.ends_with("x-chain")).unwrap().to_owned();
    let row = objects(&Sandbox::new().pipe("explain -f jsonl", puzzle).exits(0)).remove(0);
    let keys =
        |object: &Value| object.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ");
    assert_eq!(keys(&row), "line puzzle se status steps");
    let step = row["steps"].as_array().unwrap().iter().find(|it| it["se"] == json!(6.6)).unwrap();
    assert_eq!(
        keys(step),
        "cells chains digits extras helpers links pattern place position remove se technique text type units"
    );
    let node = &step["chains"][0][1];
    assert_eq!(keys(node), "candidate from on step unit");
    assert!(["row", "column", "box"].contains(&&*keys(&node["unit"])));
}

#[test]
fn steps_are_the_same_on_every_engine_and_thread_count() {
    let explain =
        |options: String| Sandbox::new().pipe(&format!("explain {options}"), rare()).exits(0);
    let expected = explain("-j1".into());
    assert!(expected.lines().all(|line| line.len() <= 100));
    for engine in lane_engines() {
        assert!(explain(format!("-j3 --engine {engine}")) == expected, "{engine}");
    }
}

#[test]
fn steps_stop_at_the_limit_with_a_note() {
    let ran = Sandbox::new().pipe("explain --se-limit 9.5", ESCARGOT);
    assert!(ran.stderr.contains("leave out --se-limit"), "{}", ran.stderr);
    let text = ran.exits(0);
    assert!(text.starts_with("Line 1: se above --se-limit\n") && text.contains("\nUnfinished: "));
    for (limit, status) in [("--se-limit 9.5", "unfinished"), ("", "solved")] {
        let rows = Sandbox::new().pipe(&format!("explain -f jsonl {limit}"), ESCARGOT).exits(0);
        assert_eq!(objects(&rows)[0]["status"], status);
    }
}

#[test]
fn ep_and_ed_are_ratings_in_every_format() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "in.txt",
        std::fs::read_to_string(in_repository("tests/positions/hint-loop.txt")).unwrap(),
    );
    let steps = objects(&sandbox.run("explain in.txt -f jsonl").exits(0)).remove(0)["steps"].take();
    let ran = sandbox.run("rate in.txt --by ep,ed -f jsonl");
    assert!(ran.stderr.contains(&format!(" {} ", steps[0]["se"])), "{}", ran.stderr);
    let row = objects(&ran.exits(0)).remove(0);
    assert!(row["ed"] == steps[0]["se"] && row["ep"].as_f64() >= row["ed"].as_f64());
    sandbox.run("rate in.txt --by ep,ed -o rated.parquet").exits(0);
    let stored = objects(&sandbox.run("dedup rated.parquet -f jsonl").exits(0)).remove(0);
    assert_eq!([&stored["ep"], &stored["ed"]], [&row["ep"], &row["ed"]]);
}
