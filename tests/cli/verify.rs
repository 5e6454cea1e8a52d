//! `verify`: what it accepts, and the reason for all else.

use crate::support::*;

#[test]
fn every_format_of_solve_is_accepted() {
    let records = one_of_each();
    let each =
        |row: &str| records.iter().map(|record| row.replace('P', record)).collect::<String>();
    let rows = (0..9).map(|row| format!("{}\n", &records[1][row * 9..][..9])).collect::<String>();
    let inputs = [
        each("P\n"),
        format!("Title\n5\n# note\n{}", each("P\n\n")),
        format!("id;puzzle;note\n{}", each("1;P;\"two\nlines\"\n")),
        each("{\"puzzle\": \"P\"}\n"),
        format!("Grid 01\n{rows}Grid 02\n{rows}"),
    ];
    let sandbox = Sandbox::new();
    for input in inputs {
        for format in ["line", "append", "csv", "jsonl", "grid"] {
            let answers =
                sandbox.write("in.txt", &input).run(&format!("solve in.txt -f {format}")).stdout;
            assert_eq!(
                sandbox.pipe("verify in.txt - --unique", &answers).exits(0),
                "",
                "{answers}"
            );
        }
    }
}

#[test]
fn other_solvers_verdicts_are_claims_and_never_titles() {
    let [many, one, none, ..] = one_of_each();
    let (sandbox, solution) = (Sandbox::new(), line("easy.answers", 0));
    sandbox.write("in.txt", format!("{none}\n{one}\n{many}\n"));
    for (answers, report) in [
        (format!("Puzzle has no solution.\n{solution}\nThere are 2 solutions.\n"), ""),
        (format!("Solution: none\n{solution}\nNo unique solution\n"), ""),
        (format!("{none}:0:\n{one}:1:{solution}\n{many}:2:\n"), ""),
        (format!("Solution,\nPuzzle has no solution.,\n{solution},\nmultiple,\n"), ""),
        (format!("3\n{none},none\n{one},{solution}\n{many},none"), "3\twrong-verdict\n"),
        (format!("{none}:2:\n{one}:1:{solution}\n{many}:2:\n"), "1\twrong-verdict\n"),
        (
            format!("error,unsolved\n{solution}\nError: infeasible\n"),
            "1\twrong-verdict\n3\twrong-verdict\n",
        ),
    ] {
        let ran = sandbox.pipe("verify in.txt -", &answers);
        assert_eq!(ran.exits((!report.is_empty()).into()), report, "{answers}");
    }
}

#[test]
fn each_wrong_answer_has_its_reason() {
    let [many, one, none, invalid, _] = one_of_each();
    let (sandbox, solution) = (Sandbox::new(), line("easy.answers", 0));
    let changed_at = |cell: usize| {
        let digit = if &solution[cell..=cell] == "1" { "2" } else { "1" };
        format!("{}{digit}{}", &solution[..cell], &solution[cell + 1..])
    };
    let cases = [
        (&one, changed_at(one.find(|cell| cell != '.').unwrap()), "clue-changed"),
        (&one, changed_at(one.find('.').unwrap()), "rule-broken"),
        (&many, sandbox.pipe("solve --solution any", &many).exits(0), "not-unique"),
        (&one, "multiple".into(), "wrong-verdict"),
        (&one, "No solution".into(), "wrong-verdict"),
        (&one, solution[..80].into(), "wrong-verdict"),
        (&many, "unsolvable".into(), "wrong-verdict"),
        (&none, "multiple".into(), "wrong-verdict"),
        (&none, "invalid".into(), "wrong-verdict"),
        (&invalid, solution.clone(), "invalid"),
        (&one, String::new(), "missing"),
    ];
    for (puzzle, answer, reason) in cases {
        sandbox.write("in.txt", format!("# two puzzles\n{one}\n{puzzle}\n"));
        let report =
            sandbox.pipe("verify in.txt - --unique", format!("{solution}\n{answer}")).exits(1);
        assert_eq!(report, format!("3\t{reason}\n"), "{answer}");
    }
    let ran =
        sandbox.write("in.txt", &one).pipe("verify in.txt -", format!("{solution}\n{solution}\n"));
    assert_eq!(ran.exits(1), "2\textra\n");
}

#[test]
fn swapped_and_dropped_lines_are_caught() {
    let (sandbox, answers) = (Sandbox::new(), data("easy.answers").repeat(30));
    sandbox.write("in.txt", data("easy").repeat(30));
    let mut lines: Vec<_> = answers.lines().collect();
    lines.swap(100, 20_001);
    let report = sandbox.pipe("verify in.txt -", lines.join("\n")).exits(1);
    assert_eq!(report, "101\tclue-changed\n20002\tclue-changed\n");
    lines.swap(100, 20_001);
    lines.remove(29_998);
    let report = sandbox.pipe("verify in.txt -", lines.join("\n")).exits(1);
    assert_eq!(report, "29999\tclue-changed\n30000\tmissing\n");
}

#[test]
fn a_data_set_is_cleaned_by_its_own_solutions() {
    let row = |index, solution: &str| format!("{solution},{},{index}\r\n", line("easy", index));
    let solution = |index| line("easy.answers", index);
    let right = row(0, &solution(0)) + &row(1, &solution(1));
    let wrong = row(2, &solution(3)) + &row(3, &solution(3)[1..]) + &row(4, "");
    let (sandbox, header) = (Sandbox::new(), "solution,puzzle,id\r\n");
    sandbox.write("in.csv", format!("{header}{right}{wrong}"));
    assert_eq!(sandbox.run("verify in.csv").exits(1), "4\tclue-changed\n5\tinvalid\n6\tmissing\n");
    assert_eq!(sandbox.run("verify in.csv --keep right").exits(1), format!("{header}{right}"));
    assert_eq!(sandbox.run("verify in.csv --keep wrong").exits(1), format!("{header}{wrong}"));
    sandbox.pipe("verify", data("easy")).refuses("no solution column");
}

#[test]
fn our_own_data_sets_verify_alone() {
    let sandbox = Sandbox::new();
    for kind in ["unique", "multiple", "unsolvable", "clash"] {
        for format in ["csv", "jsonl"] {
            let set =
                sandbox.run(&format!("generate 20 --seed 1 --kind {kind} -f {format}")).exits(0);
            assert_eq!(sandbox.pipe("verify --unique", set).exits(0), "", "{kind} {format}");
        }
    }
}

#[test]
fn a_placeholder_in_a_solution_column_is_no_verdict() {
    let [many, one, none, ..] = one_of_each();
    let set = format!("{one},{}\n{many},N/A\n{none},\n", line("easy.answers", 0));
    assert_eq!(Sandbox::new().pipe("verify", set).exits(1), "2\tmissing\n3\tmissing\n");
}

#[test]
fn only_one_count_heads_an_answer_file() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", format!("{0}\n{0}\n", line("ambiguous", 0)));
    assert_eq!(
        sandbox.pipe("verify in.txt -", "2\n7\n7\n").exits(1),
        "1\twrong-verdict\n2\twrong-verdict\n"
    );
}
