//! The exact bytes of each result format.

use serde_json::{Value, json};

use crate::support::*;

fn output(arguments: &str, input: impl AsRef<[u8]>, code: i32) -> String {
    Sandbox::new().pipe(arguments, input).exits(code)
}

#[test]
fn csv_has_a_row_for_each_status() {
    let ([many, one, none, _, clash], solution) = (one_of_each(), line("easy.answers", 0));
    let input = one_of_each().join("\n").replace('.', "0");
    assert_eq!(
        output("solve -f csv", &input, 1),
        format!(
            "puzzle,solution,status\n{many},,multiple\n{one},{solution},solved\n{none},,unsolvable\n,,invalid\n{clash},,unsolvable\n"
        )
    );
    assert_eq!(
        output("count -f csv --limit 2", &input, 1),
        format!("puzzle,count\n{many},2\n{one},1\n{none},0\n,invalid\n{clash},0\n")
    );
    assert_eq!(
        output("solve -f csv --guesses", &clash, 1),
        format!("puzzle,solution,status,guesses\n{clash},,unsolvable,0\n")
    );
}

#[test]
fn jsonl_has_an_object_for_each_status() {
    let objects = |arguments| -> Vec<Value> {
        let text = output(arguments, format!("# first\n{}", one_of_each().join("\n")), 1);
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let [many, one, none, _, clash] = one_of_each();
    let error = "found 3 cells in \"1.3\", expected 81";
    let expected = [
        json!({"line": 2, "puzzle": many, "status": "multiple", "solution": null}),
        json!({"line": 3, "puzzle": one, "status": "solved", "solution": line("easy.answers", 0)}),
        json!({"line": 4, "puzzle": none, "status": "unsolvable", "solution": null}),
        json!({"line": 5, "puzzle": null, "status": "invalid", "solution": null, "error": error}),
        json!({"line": 6, "puzzle": clash, "status": "unsolvable", "solution": null,
            "error": "the clues at r1c1 and r1c2 clash: both are 1"}),
    ];
    assert_eq!(objects("solve -f jsonl"), expected);
    let expected = [
        json!({"line": 5, "puzzle": null, "count": "invalid", "error": error, "guesses": 0}),
        json!({"line": 6, "puzzle": clash, "count": 0, "guesses": 0}),
    ];
    assert_eq!(objects("count -f jsonl --guesses")[3..], expected);
}

#[test]
fn append_keeps_the_input_as_it_was() {
    let (puzzle, solution) = (line("easy", 0), line("easy.answers", 0));
    assert_eq!(
        output(
            "solve -f append",
            format!("Title\r\nid;puzzle;note\r\n# c\r\n\r\n1; {puzzle};\"a;b\"\r\n2;{puzzle}\r\n3"),
            1
        ),
        format!(
            "Title\nid;puzzle;note;result\n# c\n1; {puzzle};\"a;b\";{solution}\n2;{puzzle};;{solution}\n3;;;invalid\n"
        )
    );
    assert_eq!(
        output("count -f append", format!("puzzle\n{puzzle}"), 0),
        format!("puzzle,count\n{puzzle},1\n")
    );
    let rows: Vec<_> = (0..9).map(|row| &puzzle[row * 9..][..9]).collect();
    assert_eq!(
        output("solve -f append", format!("Grid 01\n{}", rows.join("\n")), 0),
        format!("Grid 01\n{puzzle},{solution}\n")
    );
}

#[test]
fn a_python_board_comes_back_filled() {
    let board = |cells: &str| -> Vec<Vec<char>> {
        cells.chars().collect::<Vec<_>>().chunks(9).map(<[_]>::to_vec).collect()
    };
    let listed = output("solve -f list", format!("grid={:?}", board(&line("easy", 0))), 0);
    assert_eq!(
        serde_json::from_str::<Vec<Vec<char>>>(&listed).unwrap(),
        board(&line("easy.answers", 0))
    );
    assert_eq!(output("solve -f list", line("ambiguous", 0), 1), "null\n");
}

#[test]
fn every_format_of_generate_is_read_again() {
    let answers = output("solve", output("generate 20 --seed 1", "", 0), 0);
    for format in ["csv", "jsonl", "grid", "list"] {
        assert_eq!(
            output("solve", output(&format!("generate 20 --seed 1 -f {format}"), "", 0), 0),
            answers
        );
    }
}
