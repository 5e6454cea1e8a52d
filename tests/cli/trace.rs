//! `trace`: its formats, limits and shards. The library's tests check the search itself.

use lanedoku::Event;
use serde_json::{Value, json};

use crate::support::*;

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn json_and_parquet_hold_the_librarys_events() {
    let (sandbox, puzzle) = (Sandbox::new(), line("hard", 0));
    sandbox.write("in.txt", format!("{puzzle}\n{}\n", one_of_each().join("\n")));
    let events = lanedoku::search_trace(&[puzzle.parse().unwrap()], 1 << 20).remove(0).unwrap();
    let spelled = events.iter().map(|event| match event {
        Event::Place([row, column, digit]) => json!(["place", row, column, digit]),
        Event::Guess([row, column, digit]) => json!(["guess", row, column, digit]),
        _ => json!(["back"]),
    });
    let rows = objects(&sandbox.run("trace in.txt --order search").exits(1));
    assert_eq!(rows[0]["events"], Value::from_iter(spelled));
    let statuses = ["solved", "solved", "solved", "unsolvable", "invalid", "unsolvable"];
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row["status"].clone())), statuses);

    sandbox.run("trace in.txt --order search -o out.parquet").exits(1);
    sandbox.run("solve out.parquet --column puzzle -f append -o out.jsonl").exits(1);
    let rows = objects(&sandbox.read("out.jsonl"));
    assert_eq!(rows[0]["events"], Value::from_iter(events.iter().map(|event| event.code())));
    assert_eq!(rows[3]["events"], json!([]));
}

#[test]
fn the_order_of_logic_is_the_librarys() {
    let puzzle = line("hard", 1);
    let trace = lanedoku::trace(&[puzzle.parse().unwrap()]).remove(0).unwrap();
    let input = format!("{puzzle}\n{}", line("ambiguous", 0));
    let rows = objects(&Sandbox::new().pipe("trace", input).exits(1));
    assert_eq!(rows[0]["cells"], Value::from_iter(trace.iter().map(|it| it.0)));
    assert_eq!(rows[0]["techniques"], Value::from_iter(trace.iter().map(|it| it.1.name())));
    assert_eq!((&rows[1]["status"], &rows[1]["cells"]), (&json!("multiple"), &json!([])));
}

#[test]
fn a_long_search_is_marked_and_left_out() {
    let sandbox = Sandbox::new();
    let input = format!("{}\n{}", line("easy", 0), ".".repeat(81));
    let ran = sandbox.pipe("trace --order search --events 80", input);
    assert!(ran.stderr.contains("1 traced, 1 with over 80 events"), "{}", ran.stderr);
    let rows = objects(&ran.exits(1));
    assert_eq!((&rows[1]["status"], &rows[1]["events"]), (&json!("too-long"), &json!([])));
    sandbox.run("trace --events 80").refuses("needs --order search");
    sandbox.run("trace -o out.csv").refuses("can only be written as");
}

#[test]
fn shards_threads_and_engines_change_no_trace() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", &data("hard")[..82 * 300]);
    let trace =
        |options: &str| sandbox.run(&format!("trace in.txt --order search {options}")).exits(0);
    let whole = trace("-j1");
    assert_eq!(whole.lines().count(), 300);
    let engines = lane_engines();
    let shard =
        |(at, engine)| trace(&format!("--shard {at}/{} -j3 --engine {engine}", engines.len()));
    assert!(String::from_iter((1..).zip(&engines).map(shard)) == whole);
}
