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
    let mut solutions = first("easy.answers", 20);
    solutions.swap(0, 1);
    let lists = list("a", "p", first("easy", 20)) + &list("b", "s", solutions);
    let ran = Sandbox::new().pipe("verify", format!("<set>{lists}</set>"));
    assert_eq!(ran.exits(1), "2\tclue-changed\n3\tclue-changed\n");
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
            assert_eq!(row.len(), 601);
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
        Sandbox::new()
            .pipe("dedup", &lists)
            .refuses("which of its lists of puzzles \"ids\" belongs to");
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
