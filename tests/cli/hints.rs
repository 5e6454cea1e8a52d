//! `hint`: what it reads, what it writes, and its pages.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::support::*;

fn input(name: &str) -> String {
    std::fs::read_to_string(in_repository("tests/positions").join(name)).unwrap()
}

fn rows(options: &str, text: &str, status: i32) -> Vec<Value> {
    let lines = Sandbox::new().pipe(&format!("hint -f jsonl {options}"), text).exits(status);
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn steps(options: &str, text: &str) -> Vec<Value> {
    let [row] = &rows(options, text, 0)[..] else { panic!("{text} is one position") };
    assert_eq!((&row["status"], &row["mistakes"]), (&json!("hint"), &json!([])));
    row["steps"].as_array().unwrap().clone()
}

#[test]
fn without_marks_the_steps_end_in_a_digit() {
    let steps = steps("", &input("hint-loop.txt"));
    let placing: Vec<_> = steps.iter().map(|step| step["place"] != json!([])).collect();
    assert!(steps.len() > 1 && placing.iter().position(|&it| it) == Some(steps.len() - 1));
}

#[test]
fn every_form_of_one_position_gets_the_same_new_step() {
    let (marks, puzzle) = (input("marks-729.txt"), input("hint-loop.txt"));
    let digits = |text: &[u8]| Vec::from_iter(text.iter().map(|it| it.saturating_sub(b'0')));
    let lists = marks
        .trim()
        .as_bytes()
        .chunks(9)
        .map(|cell| Vec::from_iter(digits(cell).into_iter().filter(|&it| it != 0)));
    let (lists, cells) = (Vec::from_iter(lists), digits(puzzle.trim().as_bytes()));
    let expected = steps("", &marks);
    assert!(
        expected.len() == 1
            && !expected[0]["remove"].as_array().unwrap().contains(&json!([1, 6, 4]))
    );
    for form in [
        input("marks-boxed.txt"),
        input("marks-boxed.txt").replace('\n', "\r\n").replace('+', "."),
        input("marks-library.txt"),
        json!({ "id": 7, "puzzle": puzzle.trim(), "board": null, "marks": marks.trim() }).to_string(),
        json!({ "puzzle": cells, "marks": lists }).to_string(),
        json!({ "puzzle": Vec::from_iter(cells.chunks(9)), "marks": Vec::from_iter(lists.chunks(9)) }).to_string(),
    ] {
        assert_eq!(steps("", &form), expected, "{form}");
    }
}

#[test]
fn a_grid_without_candidates_is_its_line() {
    let puzzle = input("hint-loop.txt");
    let boxed = Sandbox::new().pipe("canon -f grid", &puzzle).exits(0);
    let bare = String::from_iter(boxed.chars().filter(|it| !"+-| ".contains(*it)));
    let expected = steps("", &bare.replace('\n', ""));
    assert_eq!([steps("", &boxed), steps("", &bare)], [expected.clone(), expected]);
}

#[test]
fn knowing_the_givens_spares_a_chain() {
    let text = input("half-played-harder.txt");
    let [puzzle, board] = text.lines().collect::<Vec<_>>()[..] else { panic!() };
    // Plays on by hints, and gives the highest rating among them.
    let hardest = |givens: &str| {
        let (mut board, mut hardest) = (board.as_bytes().to_vec(), 0.0_f64);
        while board.contains(&b'.') {
            let position = json!({ "puzzle": givens, "board": str::from_utf8(&board).unwrap() });
            let steps = steps("", &position.to_string());
            hardest = steps.iter().map(|step| step["se"].as_f64().unwrap()).fold(hardest, f64::max);
            let placed = &steps[steps.len() - 1]["place"][0];
            let [row, column, digit] = [0, 1, 2].map(|at| placed[at].as_u64().unwrap() as u8);
            board[usize::from(row * 9 + column - 10)] = b'0' + digit;
        }
        hardest
    };
    let object = json!({ "puzzle": puzzle, "board": board }).to_string();
    let mark =
        |(given, digit)| if given == digit { format!("{digit}") } else { format!("+{digit}") };
    let pasted: String = puzzle.chars().zip(board.chars()).map(mark).collect();
    assert_eq!(steps("", &pasted), steps("", &object));
    assert!(hardest(puzzle) < 5.0 && hardest(board) >= 5.0);
}

#[test]
fn each_position_gets_its_status_in_its_place() {
    let (puzzle, solution) = (line("easy", 0), line("easy.answers", 0));
    let blank = puzzle.find('.').unwrap();
    let wrong = solution.as_bytes()[blank] % 9 + 1;
    let mistaken = puzzle.replacen('.', &format!("+{wrong}"), 1);
    let complete = json!({ "puzzle": puzzle, "board": solution });
    let text = format!("# a game\n{mistaken}\n\n{complete}\n{}", one_of_each().join("\n"));
    let found = rows("", &text, 1);
    let summary = Vec::from_iter(
        found.iter().map(|row| format!("{} {}", row["line"], row["status"].as_str().unwrap())),
    );
    assert_eq!(
        summary,
        [
            "2 mistake",
            "4 complete",
            "5 multiple",
            "6 hint",
            "7 unsolvable",
            "8 invalid",
            "9 unsolvable"
        ]
    );
    let mistake =
        json!({ "cell": [blank / 9 + 1, blank % 9 + 1], "digit": wrong, "kind": "wrong-digit" });
    assert_eq!(
        found[0],
        json!({ "line": 2, "status": "mistake", "mistakes": [mistake], "steps": [] })
    );
    let list: Value =
        serde_json::from_str(&Sandbox::new().pipe("hint -f json", &text).exits(1)).unwrap();
    assert_eq!(list, json!(found));
    assert!(Sandbox::new().pipe("hint", mistaken).exits(0).contains("is wrong. Take it out."));
}

#[test]
fn a_damaged_position_is_invalid_with_its_cause() {
    let (puzzle, boxed) = (input("hint-loop.txt").trim().to_owned(), input("marks-boxed.txt"));
    let with = |key: &str, value: Value| json!({ "puzzle": puzzle, key: value }).to_string();
    for (text, cause) in [
        (puzzle[1..].to_owned(), "found 80 cells"),
        (format!("+{puzzle}"), "'+' with no digit"),
        (format!("{puzzle} {puzzle}"), "more than one field"),
        (input("marks-729.txt").replacen('4', "5", 1), "expected 729"),
        (input("marks-library.txt").replace(":416:", ":406:"), "\"406\" among the deleted"),
        (boxed.replacen("467", "4x7", 1), "'x' at r1c1"),
        (boxed.replacen("467", "", 1), "8 cells in row 1"),
        (boxed.replacen("| 467", "# 467", 1), "9 rows, found 8"),
        ("{\"puzzle\": \x1b[31m".into(), "at column"),
        ("{\"board\": []}".into(), "missing field `puzzle`"),
        (with("board", json!(puzzle.replacen('5', ".", 1))), "lacks the given 5 at r1c2"),
        (with("marks", json!(vec![[1]; 80])), "marks: found 80 items"),
        (with("marks", json!(vec![[10]; 81])), "marks: found 10 at r1c1"),
        (with("marks", json!(vec![[0, 1]; 81])), "a blank in a list"),
    ] {
        let ran = Sandbox::new().pipe("hint -f jsonl", format!("{}\n{boxed}", text.trim()));
        assert!(
            ran.stderr.contains("<stdin>:") && ran.stderr.contains(cause),
            "{cause}: {}",
            ran.stderr
        );
        let found: Vec<Value> =
            ran.exits(1).lines().map(|it| serde_json::from_str(it).unwrap()).collect();
        assert_eq!(
            Vec::from_iter(found.iter().map(|row| &row["status"])),
            ["invalid", "hint"],
            "{cause}"
        );
        assert!(found[0]["error"].as_str().unwrap().contains(cause));
    }
    Sandbox::new()
        .pipe("hint", "1".repeat(2 << 20))
        .refuses("<stdin>:1: the line is longer than 1 MiB");
}

#[test]
fn a_technique_goes_by_any_of_its_names() {
    let marks = input("marks-729.txt");
    let all = steps("--technique w-wing --all", &marks);
    assert!(!all.is_empty() && all.iter().all(|step| step["technique"] == "w-wing"));
    assert_eq!(steps("--technique 'W Wing'", &marks), all[..1]);
    assert_eq!(steps("--technique turbot", &marks)[0]["technique"], "turbot-fish");
    assert!(steps("--technique HIDDEN_QUAD", &marks).is_empty());
    assert_eq!(steps("--all", &marks)[0], steps("", &marks)[0]);
    Sandbox::new().run("hint --technique z-wing").refuses("'skyscraper'");
}

#[test]
fn each_position_of_a_pipe_is_answered_before_the_next_is_sent() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("hint -f jsonl --line-buffered").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let (send, answers) = std::sync::mpsc::channel();
    let stdout = BufReader::new(child.stdout.take().unwrap());
    std::thread::spawn(move || stdout.lines().try_for_each(|line| send.send(line.unwrap())));
    for (text, status) in [
        (input("hint-loop.txt"), "hint"),
        ("{\n".into(), "invalid"),
        (input("marks-boxed.txt"), "hint"),
    ] {
        stdin.write_all(text.as_bytes()).unwrap();
        let answer = answers.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
        assert_eq!(serde_json::from_str::<Value>(&answer).unwrap()["status"], status);
    }
    drop(stdin);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_page_draws_each_step_beyond_singles_and_needs_nothing_else() {
    let sandbox = Sandbox::new();
    let rare = std::fs::read_to_string(in_repository("tests/library/explaining/rare.txt")).unwrap();
    sandbox
        .write("in.txt", rare.lines().find(|line| line.ends_with("cell-forcing-chains")).unwrap());
    sandbox.run("explain in.txt -o steps.html").exits(0);
    let (page, row) = (sandbox.read("steps.html"), sandbox.run("explain in.txt -f jsonl").exits(0));
    let row: Value = serde_json::from_str(&row).unwrap();
    let is_drawn = |step: &&Value| {
        !["full-house", "hidden-single", "naked-single"]
            .contains(&step["technique"].as_str().unwrap())
    };
    let steps: Vec<_> = row["steps"].as_array().unwrap().iter().filter(is_drawn).collect();
    let sections: Vec<_> = page.split("<section><h3>").skip(1).collect();
    assert_eq!(sections.len(), steps.len());
    for (section, step) in sections.into_iter().zip(steps) {
        let length = |key: &str| step[key].as_array().unwrap().len();
        let pictures = length("chains").max(1);
        assert_eq!(section.matches("<svg").count(), pictures);
        assert_eq!(section.matches("<path class=\"struck\"").count(), pictures * length("remove"));
        assert!(length("chains") == 0 || section.contains("<path class=\"weak\""));
    }
    assert!(page.starts_with("<!DOCTYPE html>"));
    assert!(["http", "src=", "<script", "@import"].iter().all(|it| !page.contains(it)));
    sandbox.run("solve in.txt -o out.html").refuses("asks for html");
}

#[test]
fn a_user_s_text_stays_text_in_a_page() {
    let page = Sandbox::new()
        .pipe("hint -f html", input("marks-library.txt").replace("416", "<script>"))
        .exits(1);
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script"));
}
