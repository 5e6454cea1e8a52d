//! `verify`, as someone who scores a model uses it.

use serde_json::{Value, json};

use crate::support::*;

fn with_puzzles() -> (Sandbox, [String; 4]) {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", [0, 1, 2, 3].map(|at| line("easy", at)).join("\n"));
    (sandbox, [0, 1, 2, 3].map(|at| line("easy.answers", at)))
}

fn spaced(cells: &str) -> String {
    Vec::from_iter(cells.chars().map(String::from)).join(" ")
}

fn rows(cells: &str) -> String {
    Vec::from_iter(cells.as_bytes().chunks(9).map(|row| spaced(str::from_utf8(row).unwrap())))
        .join("\n")
}

fn nested(cells: &str) -> String {
    format!("[[{}]]", rows(cells).replace(' ', ",").replace('\n', "],["))
}

#[test]
fn answers_are_read_in_every_layout_and_a_damaged_one_shifts_nothing() {
    let (sandbox, solutions) = with_puzzles();
    let other = line("easy.answers", 9);
    type Writer<'a> = (&'a str, &'a dyn Fn(&str) -> String, &'a str, &'a str);
    let writers: [Writer<'_>; 13] = [
        ("id,prediction\n", &|it| format!("1,\"{}\"\n", nested(it)), "2,\n", ""),
        ("sep=;\nid;solution\n", &|it| format!("1;{it}\n"), "2;\n", ""),
        ("", &|it| format!("Solution 1:\n{}\n", rows(it)), "Solution 2:\nunsolvable\n", ""),
        ("solution,gpt4\n", &|it| format!("{other},{it}\n"), "1,no\n", ""),
        ("", &|it| spaced(it) + "\n", "oops\n", ""),
        ("", &|it| nested(it) + "\n", "Error\n", ""),
        ("", &|it| rows(it) + "\n\n", "I cannot\nsolve this\n\n", ""),
        ("", &|it| format!("Sure, not {other} but **{it}**.\n"), "Sorry, no.\n", ""),
        ("", &|it| format!("{}\n", json!({"prediction": it})), "{\"predic\n", ""),
        (
            "",
            &|it| {
                format!(
                    "{}\n",
                    json!({"response": format!("First:\n{}\nNo:\n```\n{}\n```", rows(&other), rows(it))})
                )
            },
            "{}\n",
            "",
        ),
        ("[\n", &|it| format!("{{\"output\": {}}},\n", nested(it)), "{\"output\": null},\n", "]"),
        ("id,completion\n", &|it| format!("1,\"Here:\n{}\"\n", rows(it)), "2,\n", ""),
        ("{\"predictions\": [", &|it| format!("\"{it}\","), "null,", "]}"),
    ];
    for (start, answer, damaged, end) in writers {
        for place in [None, Some(0), Some(2)] {
            let each = solutions
                .iter()
                .enumerate()
                .map(|(at, it)| if place == Some(at) { damaged.into() } else { answer(it) });
            let answers = format!("{start}{}{end}", each.collect::<String>());
            let ran = sandbox.pipe("verify in.txt -", &answers);
            let is_empty = ["2,\n", "2;\n", "{\"predic\n", "{}\n"].contains(&damaged)
                || damaged.contains("null");
            let reason = if is_empty { "missing" } else { "wrong-verdict" };
            assert_eq!(
                ran.stdout,
                place.map_or(String::new(), |at| format!("{}\t{reason}\n", at + 1)),
                "{answers}{}",
                ran.stderr
            );
        }
    }
    let titled = |at: usize| {
        format!(
            "Solution {at}:\n{}\n",
            rows(&if at == 1 { line("easy", 1) } else { solutions[at].clone() })
        )
    };
    assert_eq!(
        sandbox.pipe("verify in.txt -", [0, 1, 2, 3].map(titled).concat()).exits(1),
        "2\twrong-verdict\n"
    );
    sandbox.run("solve in.txt -f npy -o out.npy").exits(0);
    sandbox.run("verify in.txt out.npy --strict").exits(0);
}

#[test]
fn a_prediction_wins_over_the_truth() {
    let (sandbox, solutions) = with_puzzles();
    let row =
        |at: usize| format!("{},{},{}\n", line("easy", at), solutions[at / 2 * 2], solutions[at]);
    sandbox.write(
        "out.csv",
        "question,prediction,answer\n".to_owned() + &[0, 1, 2, 3].map(row).concat(),
    );
    let ran = sandbox.run("verify in.txt out.csv");
    assert!(
        ran.stderr.contains("checked the answers in column 2 (\"prediction\")"),
        "{}",
        ran.stderr
    );
    assert!(ran.stderr.contains("answer: 4 of 4 right") && ran.stderr.contains("50.00% right"));
    assert_eq!(ran.exits(1), "2\tclue-changed\n4\tclue-changed\n");
    sandbox.run("verify in.txt out.csv --answer-column answer").exits(0);
    assert_eq!(sandbox.run("verify out.csv").exits(1), "3\tclue-changed\n5\tclue-changed\n");

    let useless: String = solutions
        .iter()
        .map(|it| format!("{}\n", json!({"answer": it, "output": "no idea"})))
        .collect();
    let ran = sandbox.pipe("verify in.txt -", useless);
    assert_eq!(ran.exits(1).matches("wrong-verdict").count(), 4);
    sandbox.pipe("verify in.txt -", "").refuses("found no answer");
}

#[test]
fn outputs_joined_by_cat_keep_their_places() {
    let (sandbox, _) = with_puzzles();
    sandbox.write("twice.txt", [sandbox.read("in.txt"), sandbox.read("in.txt")].join("\n"));
    let [plain, wider] =
        ["", "--guesses"].map(|it| sandbox.run(&format!("solve in.txt -f csv {it}")).exits(0));
    for joined in [plain.repeat(2), plain.clone() + &wider] {
        assert_eq!(sandbox.pipe("verify twice.txt - --strict", joined).exits(0), "");
    }
}

#[test]
fn strict_passes_only_a_solution_or_the_right_word() {
    let (sandbox, many) = (Sandbox::new(), line("ambiguous", 0));
    sandbox.write("in.txt", format!("{many}\n").repeat(4));
    let answers = format!("multiple\nSegmentation fault\n{many}\nIt has many solutions.\n");
    let ran = sandbox.pipe("verify in.txt - --stats s.json", &answers);
    assert_eq!(ran.exits(1), "2\twrong-verdict\n3\twrong-verdict\n");
    assert_eq!(sandbox.json("s.json")["lenient"], 1);
    assert_eq!(
        sandbox.pipe("verify in.txt - --strict", &answers).exits(1),
        "2\twrong-verdict\n3\twrong-verdict\n4\twrong-verdict\n"
    );
}

#[test]
fn cells_are_scored_and_faults_are_named() {
    let (sandbox, solutions) = with_puzzles();
    let puzzles = [0, 1, 2].map(|at| line("easy", at));
    sandbox.write("in.txt", puzzles.join("\n") + "\n" + &line("ambiguous", 0));
    let cell = puzzles[1].find('.').unwrap();
    let (right, mut wrong) = (&solutions[1][cell..=cell], solutions[1].clone());
    wrong.replace_range(cell..=cell, if right == "1" { "2" } else { "1" });
    let answers = format!("{}\n{wrong}\n{}\nmultiple\n", solutions[0], puzzles[2]);
    let ran = sandbox.pipe("verify in.txt - -f jsonl --stats s.json", &answers);
    let fault = format!(
        "in.txt:2: rule-broken: at r1c{} expected {right}, found {}",
        cell + 1,
        &wrong[cell..=cell]
    );
    assert!(
        ran.stderr.contains(&fault) && ran.stderr.contains("cell accuracy 65.85% (81 of 123"),
        "{}",
        ran.stderr
    );
    let marks: Vec<Value> =
        ran.exits(1).lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!(
        marks[1],
        json!({"line": 2, "puzzle": puzzles[1], "answer": wrong, "verdict": "rule-broken", "blanks": 41, "blanks_right": 40, "blanks_wrong": 1})
    );
    assert_eq!(
        [&marks[3]["answer"], &marks[3]["verdict"], &marks[3]["blanks_right"]],
        [&json!("multiple"), &json!("right"), &Value::Null]
    );
    let stats = sandbox.json("s.json");
    assert_eq!([&stats["records"], &stats["right"], &stats["wrong"]], [4, 2, 2]);
    assert_eq!(stats["reasons"], json!({"rule-broken": 1, "wrong-verdict": 1}));
    assert!((stats["cell_accuracy"].as_f64().unwrap() - 81.0 / 123.0).abs() < 1e-12);
    let table = sandbox.pipe("verify in.txt - -f csv -q", &answers).exits(1);
    assert!(table.starts_with(&format!(
        "line,puzzle,answer,verdict,blanks,blanks_right,blanks_wrong\n1,{},{},right,41,41,0\n",
        puzzles[0], solutions[0]
    )));
}

#[test]
fn kept_rows_of_a_document_are_json() {
    let (sandbox, solutions) = with_puzzles();
    let records =
        [0, 1, 2].map(|at| json!({"puzzle": line("easy", at), "solution": solutions[at % 2]}));
    let kept = |which, records: &[Value]| -> Value {
        serde_json::from_str(
            &sandbox
                .pipe(&format!("verify --keep {which}"), format!("{:#}", json!({"data": records})))
                .stdout,
        )
        .unwrap()
    };
    assert_eq!(kept("right", &records), json!(records[..2]));
    assert_eq!(kept("wrong", &records), json!(records[2..]));
    assert_eq!(kept("wrong", &records[..2]), json!([]));
    let appended = sandbox.pipe("solve -f append", format!("{:#}", json!(records))).exits(0);
    assert_eq!(serde_json::from_str::<Value>(&appended).unwrap()[1]["result"], solutions[1]);
}

#[test]
fn a_model_that_never_answers_is_not_marked_by_the_truth() {
    let (sandbox, solutions) = with_puzzles();
    for (separator, answer) in [(",", ""), (",", "no idea"), ("\t", &solutions[0][..80])] {
        let row = |at: usize| [&line("easy", at), answer, &solutions[at]].join(separator) + "\n";
        let table = "question,prediction,answer\n".replace(',', separator)
            + &[0, 1, 2, 3].map(row).concat();
        assert_eq!(sandbox.pipe("verify in.txt -", table).exits(1).lines().count(), 4);
    }
}

#[test]
fn a_failed_answer_after_a_copy_of_its_puzzle_is_one_record() {
    let (sandbox, solutions) = with_puzzles();
    for failed in
        ["No solution".into(), format!("{}{}", &solutions[2][..40], &line("easy", 2)[40..])]
    {
        let pair = |at: usize| {
            format!("{}\n{}\n", line("easy", at), if at == 2 { &failed } else { &solutions[at] })
        };
        assert_eq!(
            sandbox.pipe("verify in.txt -", [0, 1, 2, 3].map(pair).concat()).exits(1),
            "3\twrong-verdict\n"
        );
    }
}

#[test]
fn a_zero_above_the_answers_is_a_header_if_the_clues_say_so() {
    let (sandbox, [first, second, third, fourth]) = with_puzzles();
    let verify = |lines: &[&str]| sandbox.pipe("verify in.txt -", lines.join("\n")).exits(1);
    assert_eq!(verify(&["0", &second, &third, &fourth]), "1\twrong-verdict\n");
    assert_eq!(verify(&["0", &first, "no", "no", &fourth]), "2\twrong-verdict\n3\twrong-verdict\n");
}

/// A file in which puzzle `at` has the fields that `fields` gives.
fn results(fields: impl Fn(usize) -> Value) -> String {
    let record = |at| {
        let mut record = fields(at);
        record["question"] = format!("Solve this:\n{}\nBe brief.", rows(&line("easy", at))).into();
        format!("{record}\n")
    };
    [0, 1, 2, 3].map(record).concat()
}

#[test]
fn every_field_and_every_sample_is_scored() {
    let (sandbox, solutions) = with_puzzles();
    let reply =
        |at: usize| format!("Try {}. <answer>{}</answer>", solutions[1], rows(&solutions[at]));
    let records = results(|at| {
        json!({
            "expected_answer": solutions[at],
            "model_answer": (at > 0).then(|| &solutions[at / 2 * 2]),
            "samples": [{"text": reply(0)}, {"text": reply(at / 2 * 2)}, {"text": solutions[at]}],
        })
    });
    let document = format!("{{\"n\": 4, \"results\": [{}]}}", records.trim().replace('\n', ",\n"));
    for text in [records, document] {
        let ran = sandbox.write("in", text).run("verify in --stats s.json");
        let scores =
            "model_answer: 1 of 4 right\nexpected_answer: 4 of 4 right\nsamples.*.text: 7 of 12";
        assert!(ran.code == Some(1) && ran.stderr.contains(scores), "{}", ran.stderr);
        let fields = &sandbox.json("s.json")["fields"];
        assert_eq!(fields["model_answer"], json!({"records": 4, "right": 1}));

        let ran = sandbox
            .run("verify in --answer-column 'samples.*.text' --answer-tag answer --stats s.json");
        for part in
            ["in field \"samples.*.text\"", "3 right, 9 wrong", "2 of 4 puzzles have a right"]
        {
            assert!(ran.stderr.contains(part), "{}", ran.stderr);
        }
        assert_eq!(sandbox.json("s.json")["puzzles"], json!({"records": 4, "right": 2}));
    }
}

#[test]
fn a_null_does_not_turn_which_field_is_checked() {
    let (sandbox, solutions) = with_puzzles();
    for (null, status) in [("solution", 0), ("model_answer", 1)] {
        let records = results(|at| {
            let mut record = json!({"solution": solutions[at], "model_answer": solutions[at]});
            record[null] = json!((at > 0).then(|| &solutions[at]));
            record
        });
        for options in ["", "--line-buffered"] {
            let ran = sandbox.pipe(&format!("verify {options}"), &records);
            assert!(ran.stderr.contains("answers in field \"model_answer\""), "{}", ran.stderr);
            ran.exits(status);
        }
    }
}

#[test]
fn failed_replies_are_told_apart_and_an_unfinished_grid_earns_its_cells() {
    let (sandbox, solutions) = with_puzzles();
    let half = format!("{}{}", &solutions[1][..40], &line("easy", 1)[40..]);
    let unfinished =
        format!("Given:\n{}\nI got as far as:\n{}\nSorry.", rows(&line("easy", 1)), rows(&half));
    let replies = ["I give up", &unfinished, "unsolvable", &solutions[3]];
    let records = results(|at| json!({"response": replies[at]}));
    let ran = sandbox.pipe("verify in.txt - -f jsonl --stats s.json", records);
    let kinds = "1 with no grid, 1 with an unfinished one, 1 with a false verdict";
    assert!(ran.stderr.contains(kinds), "{}", ran.stderr);
    let mark: Value = serde_json::from_str(ran.exits(1).lines().nth(1).unwrap()).unwrap();
    assert_eq!(mark["blanks_right"], line("easy", 1)[..40].matches('.').count());
    let stats = sandbox.json("s.json");
    assert_eq!([&stats["no_grid"], &stats["unfinished"], &stats["false_verdict"]], [1, 1, 1]);
}

#[test]
fn answers_that_are_off_by_one_get_a_note() {
    let (sandbox, solutions) = with_puzzles();
    for (zero, change) in [(b'0' - 1, "less"), (b'1', "more")] {
        let values = |at: usize| Vec::from_iter(solutions[at].bytes().map(|digit| digit - zero));
        let ran = sandbox.pipe("verify in.txt -", results(|at| json!({"prediction": values(at)})));
        let note = format!("4 wrong answers would be right if every value were one {change}");
        assert!(ran.code == Some(1) && ran.stderr.contains(&note), "{}", ran.stderr);
    }
}

#[test]
fn answers_in_a_field_that_the_first_rows_lack_stop_the_run() {
    let sandbox = Sandbox::new();
    let (puzzles, solutions) = (data("easy"), data("easy.answers"));
    let rows = puzzles.lines().zip(solutions.lines()).enumerate();
    let late = |at| (at >= 990).then(|| &solutions[..81]);
    let lines = rows.clone().map(|(at, (puzzle, solution))| {
        format!("{}\n", json!({"puzzle": puzzle, "solution": solution, "gpt": late(at)}))
    });
    let table = rows.map(|(at, (puzzle, solution))| {
        format!("{puzzle},{solution},{}\n", late(at).unwrap_or_default())
    });
    sandbox.write("in.txt", &puzzles).write("lines", String::from_iter(lines));
    sandbox.write("table", "puzzle,solution,gpt\n".to_owned() + &String::from_iter(table));
    for files in ["lines", "table", "in.txt lines", "in.txt table"] {
        let verify = |options| sandbox.run(&format!("verify {files} -q {options}"));
        verify("").refuses("name the field to score with --answer-column");
        let ran = verify("--answer-column solution");
        assert!(ran.stderr.contains("note: from here on, 10 answers in"), "{files} {}", ran.stderr);
        ran.exits(0);
    }
}

#[test]
fn lines_that_start_with_a_tag_are_replies_and_not_xml() {
    let (sandbox, solutions) = with_puzzles();
    let reply = |at: usize| {
        format!("<think>{}</think><answer>{}</answer>\n", solutions[at], solutions[at / 2 * 2])
    };
    let ran = sandbox.pipe("verify in.txt - --answer-tag answer", [0, 1, 2, 3].map(reply).concat());
    assert_eq!(ran.exits(1), "2\tclue-changed\n4\tclue-changed\n");
}
