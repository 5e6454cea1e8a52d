//! `verify` scores what a model finally said, and passes nothing else.

use std::io::Read;

use serde_json::{Value, json};

use crate::support::*;

const GIVES_UP: &str = "I give up";

/// A row for each of three puzzles, made from the puzzle and its solution.
fn rows(row: impl Fn(&str, &str) -> String) -> String {
    (0..3).map(|at| row(&line("easy", at), &line("easy.answers", at)) + "\n").collect()
}

fn objects(fields: impl Fn(&str) -> Value) -> String {
    rows(|puzzle, solution| {
        let mut record = fields(solution);
        record["puzzle"] = puzzle.into();
        record.to_string()
    })
}

/// The runs that score a file: by itself, and as the answers to its puzzles.
fn both_ways(file: &str, options: &str) -> [Ran; 2] {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", rows(|puzzle, _| puzzle.into())).write("replies", file);
    ["", "in.txt"].map(|first| sandbox.run(&format!("verify {first} replies -f csv {options}")))
}

fn verdicts(ran: &Ran) -> Vec<&str> {
    ran.stdout.lines().skip(1).map(|row| row.split(',').nth(3).unwrap()).collect()
}

#[track_caller]
fn assert_verdicts(file: &str, options: &str, expected: &[&str]) {
    for ran in both_ways(file, options) {
        assert_eq!(verdicts(&ran), expected.repeat(3), "{file}{}", ran.stderr);
        ran.exits(expected.iter().any(|it| *it != "right").into());
    }
}

#[test]
fn each_form_of_reply_is_marked_as_labelled() {
    let file = std::fs::read_to_string(in_repository("tests/inputs/reply-forms.jsonl")).unwrap();
    let labels = Vec::from_iter(file.lines().map(|row| row.contains("\"is_right\": true")));
    let ran = Sandbox::new().pipe("verify -f csv", file);
    assert_eq!(Vec::from_iter(verdicts(&ran).iter().map(|it| *it == "right")), labels);
}

#[test]
fn the_prediction_is_scored_even_if_no_reply_has_a_grid() {
    for name in ["response", "generated_text", "reply", "text", "resps", "model_answer"] {
        for (reply, verdict) in [(GIVES_UP, "wrong-verdict"), ("TIMEOUT", "wrong-verdict")] {
            let lines = objects(|it| json!({"solution": it, name: reply, "model": "Model 2 Pro"}));
            let document = format!("{{\"rows\": [{}]}}", lines.trim().replace('\n', ","));
            let table =
                format!("puzzle,{name},solution\n{}", rows(|p, s| format!("{p},{reply},{s}")));
            for file in [&lines, &document, &table] {
                assert_verdicts(file, "", &[verdict]);
            }
            for file in [&lines, &table] {
                assert_verdicts(file, "--line-buffered", &[verdict]);
            }
        }
    }
    let nested = objects(|it| json!({"target": it, "resps": [[GIVES_UP, format!("It is {it}")]]}));
    assert_verdicts(&nested, "", &["wrong-verdict", "right"]);
    assert_verdicts(
        &objects(|it| json!({"solution": it, "model": GIVES_UP})),
        "",
        &["wrong-verdict"],
    );
    let beside_reference = objects(|it| json!({"expected_answer": it, "answer": GIVES_UP}));
    assert_verdicts(&beside_reference, "", &["wrong-verdict"]);
    let other = line("easy.answers", 9);
    assert_verdicts(&objects(|it| json!({"solution": it, "gpt4": other})), "", &["clue-changed"]);
}

#[test]
fn an_empty_reply_is_missing_and_no_other_field_stands_in() {
    for empty in [json!(null), json!("")] {
        assert_verdicts(&objects(|it| json!({"solution": it, "output": empty})), "", &["missing"]);
    }
    let many = line("ambiguous", 0);
    for reply in [GIVES_UP, ""] {
        let object = json!({"puzzle": many, "status": "multiple", "response": reply}).to_string();
        for file in [object, format!("puzzle,status,response\n{many},multiple,{reply}\n")] {
            assert!(!Sandbox::new().pipe("verify", file).exits(1).is_empty());
        }
    }
}

#[test]
fn an_unclear_field_is_asked_for() {
    let unclear = [
        objects(|it| json!({"solution": it, "mistral": GIVES_UP})),
        objects(|it| json!({"solution": it, "out": "TIMEOUT"})),
        objects(|it| json!({"solution": it, "answer": GIVES_UP})),
        objects(|it| json!({"solution": it, "prediction": it, "response": GIVES_UP})),
        objects(|it| json!({"solution": it, "first": it, "second": it})),
    ];
    for file in unclear {
        both_ways(&file, "").into_iter().for_each(|ran| ran.refuses("with --answer-column"));
        assert_verdicts(&file, "--answer-column solution", &["right"]);
    }
    let data_set = objects(|it| json!({"solution": it, "note": "very hard", "source": "a book"}));
    assert_verdicts(&data_set, "", &["right"]);
    let column = |of: fn(&str, &str) -> String| Vec::from_iter(rows(of).lines().map(String::from));
    let columns = json!({
        "puzzles": column(|puzzle, _| puzzle.into()),
        "solutions": column(|_, solution| solution.into()),
        "responses": column(|_, _| GIVES_UP.into()),
    });
    assert_verdicts(&columns.to_string(), "", &["wrong-verdict"]);
}

#[test]
fn a_table_of_replies_is_split_as_its_header_is() {
    let sandbox = Sandbox::new();
    let reply = |solution: &str| match &solution[..1] {
        "5" => format!("\"Answer:\n{solution}\""),
        _ => format!("Answer: {solution}"),
    };
    let table = format!("id,response\n{}", rows(|_, solution| format!("1,{}", reply(solution))));
    sandbox
        .write("in.txt", rows(|puzzle, _| puzzle.into()))
        .pipe("verify in.txt -", table)
        .exits(0);
}

#[test]
fn only_the_assistants_last_message_counts() {
    let message = |role: &str, content: &str| json!({"role": role, "content": content});
    let chat = |turns: &dyn Fn(&str) -> [Value; 2]| {
        rows(|puzzle, solution| {
            let [first, second] = turns(solution);
            let question = message("user", &format!("Solve {puzzle}"));
            json!({"solution": solution, "messages": [question, first, second]}).to_string()
        })
    };
    let tool_last = chat(&|it| [message("assistant", GIVES_UP), message("tool", it)]);
    assert_verdicts(&tool_last, "", &["wrong-verdict"]);
    assert_verdicts(&tool_last, "--answer-column 'messages.*.content'", &["wrong-verdict"]);
    let retracts = chat(&|it| [message("assistant", it), message("assistant", GIVES_UP)]);
    assert_verdicts(&retracts, "", &["wrong-verdict"]);
    let thanked = chat(&|it| [message("assistant", it), message("user", "Thank you")]);
    assert_verdicts(&thanked, "", &["right"]);
    let thinks = objects(|it| json!({"reply": format!("<think><answer>{it}</answer></think>No.")}));
    for options in ["", "--answer-tag answer"] {
        assert_verdicts(&thinks, options, &["wrong-verdict"]);
    }
}

#[test]
fn rows_that_carry_other_puzzles_stop_the_run() {
    let files = [
        ("", objects(|it| json!({"response": it}))),
        ("", rows(|p, s| json!({"prompt": format!("Solve {p} now"), "output": s}).to_string())),
        ("puzzle,prediction\n", rows(|puzzle, solution| format!("{puzzle},{solution}"))),
        ("", rows(|puzzle, solution| format!("{puzzle},{solution}"))),
    ];
    for (header, rows) in files {
        let reversed = header.to_owned() + &String::from_iter(rows.split_inclusive('\n').rev());
        let [alone, paired] = both_ways(&reversed, "");
        alone.exits(0);
        paired.refuses("not the one at in.txt:1; to score each row by its own puzzle");
    }
}

#[test]
fn a_blank_line_is_an_empty_answer_or_a_gap_as_the_clues_show() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", rows(|puzzle, _| puzzle.into()));
    let [a, b, c] = [0, 1, 2].map(|at| line("easy.answers", at));
    for (answers, report) in [
        (format!("{a}\n\n{c}\n"), "2\tmissing\n"),
        (format!("\n\n{c}\n"), "1\tmissing\n2\tmissing\n"),
        (format!("\n{a}\n\n{b}\n{c}\n\n"), ""),
        (format!("{a}\n\nno\n\n{c}\n\n"), "2\twrong-verdict\n"),
    ] {
        assert_eq!(sandbox.pipe("verify in.txt -", &answers).stdout, report, "{answers}");
    }
}

#[test]
fn a_check_that_saw_nothing_or_did_not_finish_does_not_pass() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.txt", "").write("in.txt", data("easy").repeat(20));
    sandbox.run("verify empty.txt").refuses("found no record");
    sandbox.run("verify empty.txt empty.txt").refuses("found no record");
    sandbox.run("verify in.txt empty.txt").refuses("found no answer");

    sandbox.write("answers.txt", data("easy.answers").repeat(20));
    let mut child = sandbox.command("verify in.txt answers.txt -f csv").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    Ran::from(child.wait_with_output().unwrap()).refuses("closed before the check had finished");
}

#[test]
fn a_second_header_shifts_nothing_and_a_blank_that_nothing_settles_stops_the_run() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", rows(|puzzle, _| puzzle.into()));
    let [a, b, c] = [0, 1, 2].map(|at| line("easy.answers", at));
    for answers in [
        format!("id,response\nint,text\n1,{a}\n2,{b}\n3,{c}\n"),
        format!("id,response\n1,{a}\nnumber,model_output\n2,{b}\n3,{c}\n"),
    ] {
        assert_eq!(sandbox.pipe("verify in.txt -", answers).exits(0), "");
    }
    let ran = sandbox.pipe("verify in.txt -", format!("{a}\n\nno idea\nnone at all\n"));
    ran.refuses("<stdin>:2: cannot tell whether this blank line is an empty answer");
}

#[test]
fn an_empty_answer_is_found_wherever_the_chunks_are_cut() {
    let (sandbox, answers) = (Sandbox::new(), data("easy.answers"));
    sandbox.write("in.txt", data("easy"));
    // Two in three lines have a gap after them, so neither kind of blank line is the rule.
    let line = |(at, answer)| match at % 7 {
        3 => "\n".to_owned(),
        _ => format!("{answer}\n{}", if at % 3 == 0 { "" } else { "\n" }),
    };
    let text = String::from_iter(answers.lines().enumerate().map(line));
    let expected =
        String::from_iter((4..=1000).step_by(7).map(|line| format!("{line}\tmissing\n")));
    for threads in [1, 16] {
        assert_eq!(sandbox.pipe(&format!("verify in.txt - -j{threads}"), &text).exits(1), expected);
    }
}

#[test]
fn the_truth_does_not_pass_for_unfinished_or_late_replies() {
    let unfinished = |puzzle: &str, solution: &str| format!("{}{}", &solution[..40], &puzzle[40..]);
    let cut_off = |_: &str, solution: &str| solution[..70].to_owned();
    for attempt in [&unfinished as &dyn Fn(&str, &str) -> String, &cut_off] {
        let table = "puzzle,solution,gpt4\n".to_owned()
            + &rows(|p, s| format!("{p},{s},{}", attempt(p, s)));
        Sandbox::new().pipe("verify", table).refuses("with --answer-column");
    }
    let (puzzles, solutions) = (data("easy"), data("easy.answers"));
    let early = puzzles
        .lines()
        .zip(solutions.lines())
        .map(|(p, s)| format!("{}\n", json!({"puzzle": p, "solution": s})));
    let late = objects(|it| json!({"solution": it, "response": GIVES_UP}));
    Sandbox::new().pipe("verify", String::from_iter(early) + &late).refuses("with --answer-column");
}
