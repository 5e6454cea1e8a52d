//! JSON and XML documents, whose lists may be columns, follow each other or lie outside the records.

use serde_json::{Map, Value, json};

use crate::support::*;

fn first(name: &str, count: usize) -> Vec<String> {
    data(name).lines().take(count).map(String::from).collect()
}

#[test]
fn a_list_of_solutions_is_a_column_in_xml_too() {
    let list = |name: &str, item: &str, grids: Vec<String>| {
        let items = grids.iter().map(|grid| format!("<{item}>{grid}</{item}>\n"));
        format!("<{name}>\n{}</{name}>", String::from_iter(items))
    };
    let mut solutions = first("easy.answers", 900);
    solutions.swap(0, 1);
    let lists = list("a", "p", first("easy", 900)) + &list("b", "s", solutions);
    let ran = Sandbox::new().pipe("verify", format!("<set>{lists}</set>"));
    assert_eq!(ran.exits(1), "2\tclue-changed\n3\tclue-changed\n");
}

#[test]
fn a_list_of_bare_answers_is_column_1_in_the_statistics() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", first("easy", 3).join("\n"));
    let answers = json!(first("easy.answers", 3)).to_string();
    sandbox.pipe("verify in.txt - --stats s.json", answers).exits(0);
    assert_eq!(sandbox.json("s.json")["fields"], json!({"column 1": {"records": 3, "right": 3}}));
}

#[test]
fn an_error_in_a_map_of_answers_shifts_nothing() {
    let (sandbox, solutions) = (Sandbox::new(), first("easy.answers", 4));
    sandbox.write("in.txt", first("easy", 4).join("\n"));
    for place in 0..4 {
        let answer = |at: usize| match at == place {
            true => json!({"error": "timeout"}),
            false => json!({"response": solutions[at]}),
        };
        let map = json!({"about": {"v": 1}, "b": answer(0), "c": answer(1), "d": answer(2), "e": answer(3)});
        let report = sandbox.pipe("verify in.txt -", map.to_string()).exits(1);
        assert_eq!(report, format!("{}\tmissing\n", place + 1));
    }
}

#[test]
fn lists_of_answers_to_other_puzzles_follow_each_other() {
    let (sandbox, puzzles, solutions) =
        (Sandbox::new(), first("easy", 480), first("easy.answers", 480));
    for (puzzles, solutions) in puzzles.chunks(48).zip(solutions.chunks(48)) {
        let lists = json!({"easy": solutions[..24], "hard": solutions[24..]});
        sandbox.write("in.txt", puzzles.join("\n"));
        assert_eq!(sandbox.pipe("verify in.txt -", lists.to_string()).exits(0), "");
    }
}

#[test]
fn every_column_of_a_wide_and_long_object_is_kept() {
    let puzzles = first("minimal", 1000);
    for prefix in ["", "row"] {
        let column = |value: &dyn Fn(usize) -> Value| {
            Value::from_iter((0..1000).map(|at| (format!("{prefix}{at}"), value(at))))
        };
        let mut table =
            Map::from_iter((0..600).map(|at| (format!("c{at}"), column(&|it| it.into()))));
        table.insert("puzzle".into(), column(&|at| puzzles[at].clone().into()));
        let kept = Sandbox::new().pipe("dedup", Value::from(table).to_string()).exits(0);
        let rows: Vec<Map<String, Value>> = serde_json::from_str(&kept).unwrap();
        assert_eq!(rows.len(), 1000);
        for row in rows {
            assert_eq!(row.len(), 602);
            assert_eq!(row["puzzle"], puzzles[row["c599"].as_u64().unwrap() as usize]);
        }
    }
}

#[test]
fn a_list_that_may_belong_to_some_rows_is_not_dropped_from_them() {
    let puzzles = first("minimal", 5);
    for ids in [json!([7, 8, 9]), json!([5, 6, 7, 8, 9])] {
        let lists = json!({"easy": puzzles[..3], "hard": puzzles[3..], "ids": ids}).to_string();
        assert_eq!(Sandbox::new().pipe("solve", &lists).exits(0).lines().count(), 5);
        Sandbox::new().pipe("dedup", &lists).refuses("whether \"ids\" has a value for each");
    }
}

#[test]
fn a_chosen_list_takes_only_its_own_solutions() {
    let (puzzles, solutions) = (first("easy", 5), first("easy.answers", 5));
    let sets = json!({
        "test": puzzles[3..], "test_solutions": solutions[3..],
        "train": puzzles[..3], "train_solutions": solutions[..3],
    });
    for (name, count) in [("train", 3), ("test", 2)] {
        let ran = Sandbox::new().pipe(&format!("verify --column {name}"), sets.to_string());
        assert!(ran.stderr.contains(&format!("{count} records: {count} right")), "{}", ran.stderr);
    }
}

#[test]
fn a_list_of_puzzles_is_read_whatever_its_name_or_clues() {
    let puzzles = first("minimal", 6);
    let clashing = Vec::from_iter(puzzles[3..].iter().map(|it| format!("11{}", &it[2..])));
    for lists in [
        json!({"easy": puzzles[..3], "no_solution": clashing}),
        json!({"solved": puzzles[..3], "unsolved": puzzles[3..]}),
        json!({"PUZZLES": puzzles[..3], "hard": puzzles[3..]}),
    ] {
        assert_eq!(Sandbox::new().pipe("solve", lists.to_string()).stdout.lines().count(), 6);
    }
}

#[test]
fn a_large_member_between_columns_does_not_part_them() {
    let lists = json!({"a": first("easy", 3), "b": {"sizes": vec![1000; 300_000]}, "c": first("easy.answers", 3)});
    let ran = Sandbox::new().pipe("verify", lists.to_string());
    assert!(ran.stderr.contains("3 records: 3 right"), "{}", ran.stderr);
}

#[test]
fn groups_of_any_size_and_number_follow_each_other() {
    let puzzles = first("minimal", 60);
    let row = |at: usize| json!({"puzzle": puzzles[at]});
    let days = puzzles.chunks(2).enumerate().map(|(at, pair)| (format!("day{at:02}"), json!(pair)));
    for (groups, count) in [
        (json!({"a": {"p": row(0), "q": row(1)}, "b": {"r": row(2)}}), 3),
        (json!({"a": {"p": row(0)}, "b": {"q": row(1), "r": row(2)}}), 3),
        (json!({"a": {"p": row(0)}, "b": {"q": row(1)}}), 2),
        (Value::from_iter(days), 60),
        (json!([puzzles[..2], "a long remark ".repeat(2000), puzzles[2..4]]), 4),
    ] {
        let solved = Sandbox::new().pipe("solve", groups.to_string()).exits(0);
        assert!(solved.lines().eq(first("minimal.answers", count)), "{groups}");
    }
}

#[test]
fn what_lies_outside_the_records_stops_the_commands_that_would_miss_it() {
    let (puzzles, solutions) = (first("easy", 3), first("easy.answers", 3));
    let apart = json!({"data": {"x": puzzles, "y": solutions}, "model": {"replies": solutions}});
    let attempts = [&solutions[0], &solutions[1], &puzzles[2]];
    let unfinished = json!({"data": {"x": puzzles, "y": solutions}, "model": {"gpt": attempts}});
    let rated = json!({"puzzles": puzzles, "meta": {"rating": [1, 2, 3]}});
    let daily = json!({"daily": {"x": puzzles[0]}, "old": [{"x": puzzles[1]}, {"x": puzzles[2]}]});
    for (document, passes, stops, cause) in [
        (&apart, "solve", "verify", "answers outside the records, in field \"model\""),
        (&apart, "dedup --column x", "dedup", "answers outside the records"),
        (&unfinished, "solve --column data.x", "verify", "outside the records, in field \"model\""),
        (&rated, "dedup --column puzzles", "dedup", "whether \"meta\" has a value for each"),
        (&daily, "solve --column old.x", "solve --column x", "puzzle outside the records"),
    ] {
        assert!(Sandbox::new().pipe(passes, document.to_string()).exits(0).lines().count() > 1);
        Sandbox::new().pipe(stops, document.to_string()).refuses(cause);
    }
}

#[test]
fn the_keys_of_a_map_are_written_back_with_its_rows() {
    let [a, b] = [0, 1].map(|at| line("minimal", at));
    for (map, rows) in [
        (
            json!({"k": {"x": a}, "m": {"x": b, "index": 5}}),
            json!([{"x": a, "index": "k"}, {"x": b, "index": 5, "index_2": "m"}]),
        ),
        (json!({"k": a, "m": b}), json!([{"value": a, "index": "k"}, {"value": b, "index": "m"}])),
        (
            json!({"x": {"k": a, "m": b}, "rating": {"m": 7}}),
            json!([{"x": a, "index": "k"}, {"x": b, "rating": 7, "index": "m"}]),
        ),
    ] {
        let kept = Sandbox::new().pipe("dedup", map.to_string()).exits(0);
        assert_eq!(serde_json::from_str::<Value>(&kept).unwrap(), rows);
    }
}
