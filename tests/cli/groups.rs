//! `verify --group-by`, and `verify --format append`.

use serde_json::{Value, json};

use crate::support::*;

/// Of 30 replies, model 10 gets all its ten right, and model 9 five of its twenty.
fn with_replies() -> Sandbox {
    let (sandbox, puzzles, solutions) = (Sandbox::new(), data("minimal"), data("minimal.answers"));
    let rows = puzzles.lines().zip(solutions.lines()).take(30).enumerate();
    let rows = rows.map(|(at, (puzzle, solution))| {
        let (model, reply) =
            (if at < 10 { 10 } else { 9 }, if at < 15 { solution } else { "no idea" });
        let note = (at == 0).then_some("<\x1b");
        let row =
            json!({"puzzle": puzzle, "response": reply, "model": model, "meta": {"note": note}});
        format!("{row}\n")
    });
    sandbox.write("in.jsonl", String::from_iter(rows));
    sandbox
}

#[test]
fn each_value_of_a_column_gets_its_score_in_any_format() {
    let sandbox = with_replies();
    for name in ["in.jsonl", "in.csv", "in.parquet"] {
        if name != "in.jsonl" {
            sandbox.run(&format!("dedup in.jsonl -o {name}")).exits(0);
        }
        let ran = sandbox.run(&format!("verify {name} --group-by model --stats s.json"));
        let words = Vec::from_iter(ran.stderr.split_whitespace()).join(" ");
        // These are the intervals that tables of Wilson's give for 5 of 20 and for 10 of 10.
        assert!(words.contains("9 20 5 25.0% 11.2-46.9%"), "{words}");
        assert!(words.contains("10 10 10 100.0% 72.2-100.0% 100.0%"), "{words}");
        let groups = &sandbox.json("s.json")["groups"]["model"];
        assert_eq!([&groups[0]["value"], &groups[0]["right"]], [&json!("9"), &json!(5)]);
        assert!((0.2..0.3).contains(&groups[0]["cell_accuracy"].as_f64().unwrap()));
    }
}

#[test]
fn a_measure_groups_where_no_column_has_its_name() {
    let sandbox = with_replies();
    sandbox.run("verify in.jsonl --group-by level --stats s.json").exits(1);
    let (levels, statistics) =
        (sandbox.run("rate in.jsonl --by level").exits(0), sandbox.json("s.json"));
    let expected = ["easy", "medium", "hard", "diabolical", "extreme"].map(|level| {
        let count = |rows| levels.lines().take(rows).filter(|it| *it == level).count();
        json!([level, count(30), count(15)])
    });
    let groups = statistics["groups"]["level"].as_array().unwrap().iter();
    let found = Vec::from_iter(groups.map(|it| json!([it["value"], it["records"], it["right"]])));
    assert_eq!(found, Vec::from_iter(expected.into_iter().filter(|it| it[1] != 0)));

    sandbox.write("own.jsonl", sandbox.read("in.jsonl").replace("model", "level"));
    sandbox.run("verify own.jsonl --group-by level --stats s.json").exits(1);
    assert_eq!(sandbox.json("s.json")["groups"]["level"][1]["value"], "10");
}

#[test]
fn values_stay_text_in_the_table_and_the_chart() {
    let sandbox = with_replies();
    let ran = sandbox.run("verify in.jsonl --group-by meta.note,model --plot c.svg");
    let chart = sandbox.read("c.svg");
    assert!(ran.stderr.contains("<\\x1b") && ran.stderr.contains("(none)"), "{}", ran.stderr);
    sandbox.run("dedup in.jsonl -o in.parquet").exits(0);
    assert!(sandbox.run("verify in.parquet --group-by meta.note").stderr.contains("<\\x1b"));
    assert!(chart.contains("&lt;\\x1b") && chart.matches("class=\"interval\"").count() == 4);
}

#[test]
fn a_field_that_makes_no_groups_is_refused() {
    let sandbox = with_replies();
    let ran = sandbox.run("verify in.jsonl --group-by modle -f csv");
    assert_eq!(ran.stdout, "");
    ran.refuses("found no column \"modle\"");
    sandbox.run("verify in.jsonl --plot c.svg").refuses("--group-by");
    let row = format!("{},{}", line("easy", 0), line("easy.answers", 0));
    let rows = String::from_iter((0..1001).map(|id| format!("{id},{row}\n")));
    sandbox
        .pipe("verify --group-by id", format!("id,puzzle,solution\n{rows}"))
        .refuses("over 1000");
}

#[test]
fn append_adds_the_marks_to_each_row() {
    let sandbox = with_replies();
    let rows = sandbox.run("verify in.jsonl -f append").exits(1);
    let rows: Vec<Value> = rows.lines().map(|row| serde_json::from_str(row).unwrap()).collect();
    assert_eq!(rows.len(), 30);
    assert_eq!([&rows[14]["verdict"], &rows[15]["verdict"]], ["right", "wrong-verdict"]);
    assert!(rows[14]["model"] == 9 && rows[14]["blanks"] == rows[14]["blanks_right"]);

    let puzzles = format!("id,puzzle\na,{}\nb,{}\n", line("easy", 0), line("easy", 1));
    sandbox.write("p.csv", puzzles).write("a.txt", line("easy.answers", 0) + "\nunsolvable\n");
    let ran = sandbox.run("verify p.csv a.txt -f append --keep wrong --group-by id");
    let blanks = line("easy", 1).matches('.').count();
    let row = format!("b,{},wrong-verdict,{blanks},0,0", line("easy", 1));
    assert_eq!(
        ran.exits(1),
        format!("id,puzzle,verdict,blanks,blanks_right,blanks_wrong\n{row}\n")
    );
}
