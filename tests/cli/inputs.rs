//! Each file in `tests/inputs/` stands for a kind that was once misread or refused.

use std::fs;

use crate::support::*;

#[test]
fn every_kind_of_file_gives_its_listed_result() {
    let folder = in_repository("tests/inputs");
    let cases = fs::read_to_string(folder.join("cases.tsv")).unwrap();
    assert!(cases.lines().count() > 50);
    let mut failures = Vec::new();
    for case in cases.lines().skip(1) {
        let [name, options, status, messages] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("unexpected row: {case}");
        };
        let expected =
            fs::read_to_string(folder.join(format!("expected/{name}.csv"))).unwrap_or_default();
        let (sandbox, bytes) = (Sandbox::new(), fs::read(folder.join(name)).unwrap());
        for way in ["in", "in --no-mmap", "-"] {
            let ran =
                sandbox.write("in", &bytes).pipe(&format!("solve {way} -f csv {options}"), &bytes);
            let says = |message: &str| ran.stderr.contains(&message.replace('\\', ""));
            if ran.code != status.parse().ok()
                || ran.stdout != expected
                || !messages.split('|').any(says)
            {
                failures.push(format!("{name} as {way}: {:?}\n{}", ran.code, ran.stderr));
                break;
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// A run may read `< FILE`, or pipe one command into another. Each message between bars must come.
#[test]
fn every_listed_run_gives_its_score() {
    let folder = in_repository("tests/inputs");
    let runs = fs::read_to_string(folder.join("runs.tsv")).unwrap();
    assert!(runs.lines().count() > 15);
    let sandbox = Sandbox::new();
    for file in fs::read_dir(&folder).unwrap().map(Result::unwrap).filter(|it| it.path().is_file())
    {
        fs::copy(file.path(), sandbox.path(file.file_name().to_str().unwrap())).unwrap();
    }
    for run in runs.lines().skip(1) {
        let [line, status, messages] = run.split('\t').collect::<Vec<_>>()[..] else {
            panic!("unexpected row: {run}");
        };
        let ran = match (line.split_once(" | "), line.split_once(" < ")) {
            (Some((first, second)), _) => sandbox.pipe(second, sandbox.run(first).exits(0)),
            (_, Some((command, file))) => sandbox.pipe(command, sandbox.read(file)),
            _ => sandbox.run(line),
        };
        let says_all = messages.split('|').all(|message| ran.stderr.contains(message));
        assert!(
            ran.code == status.parse().ok() && says_all,
            "{line}: {:?} {}",
            ran.code,
            ran.stderr
        );
    }
}

#[test]
fn a_comment_or_a_named_column_needs_no_note_but_a_row_of_empty_fields_does() {
    let [first, second] = [0, 1].map(|index| line("easy", index));
    for (input, note) in [
        (format!("# {second}\n#{second}\n{first}\n"), ""),
        (format!("puzzle,hint\n{first},{second}\n"), ""),
        (
            format!("puzzle,rating\n{first},1\n,\n"),
            "<stdin>:3: note: from here on, 1 row of empty fields, skipped\n",
        ),
    ] {
        let ran = Sandbox::new().pipe("solve -q", input);
        assert_eq!(ran.stderr, note);
        assert_eq!(ran.exits(0).trim(), line("easy.answers", 0));
    }
}

#[test]
fn a_puzzle_that_would_go_unread_stops_every_command_until_a_field_is_named() {
    let (sandbox, [first, second]) = (Sandbox::new(), [0, 1].map(|index| line("easy", index)));
    let late = |row: String| data("minimal").replace('\n', ",\n") + &row;
    let solved = sandbox.pipe("solve -f append", data("minimal")).exits(0);
    sandbox.write("train.txt", &second);
    for (input, place, column) in [
        (format!("a,b\n{first},{second}\n"), "in:2: ", "a"),
        (format!("{first} {second}\n"), "in:1: ", "1"),
        (late(format!("{first},{second}\n")), "in:1001: ", "1"),
        (
            String::from_iter(data("minimal").lines().map(|it| format!("{it},{it}\n")))
                + &format!("{first},{second}\n"),
            "in:1001: ",
            "1",
        ),
        (solved.clone() + &format!("{first},{second}\n"), "in:1001: ", "1"),
        (format!("{{\"demo\": \"{second}\",\n\"set\": [\"{first}\"]}}"), "in:1: ", "set"),
    ] {
        sandbox.write("in", input);
        for command in [
            "solve in",
            "dedup train.txt --check --against in",
            "generate 2000 --from in",
            "bench in",
        ] {
            let ran = sandbox.run(command);
            assert!(ran.stderr.contains(place), "{command}: {}", ran.stderr);
            ran.refuses("name the field to read with --column");
        }
        let solved = sandbox.run(&format!("solve in --column {column}")).exits(0);
        assert_eq!(solved.lines().last().unwrap(), line("easy.answers", 0));
    }
    let mixed = format!("id,puzzle\n1,{first}\n#2,{second}\n");
    sandbox.pipe("solve", mixed).refuses("<stdin>:3: this line may be a comment or a row");
}

#[test]
fn line_breaks_in_quoted_fields_are_read_as_any_csv_reader_would() {
    let (sandbox, puzzles) = (Sandbox::new(), data("minimal"));
    let notes = ["Daily puzzle\nby the editor", "Grid 1\n123456789\n\n# \"no\", [yes]\n{", "plain"];
    for (size, first_tall) in [(1, 0), (7, 0), (300, 0), (1000, 900)] {
        for (note, is_first) in notes.iter().flat_map(|note| [(note, true), (note, false)]) {
            let mut table = csv::Writer::from_writer(Vec::new());
            let rows = puzzles.lines().take(size).enumerate();
            let rows = rows.map(|(at, puzzle)| [if at < first_tall { "" } else { note }, puzzle]);
            for mut row in [["note", "puzzle"]].into_iter().chain(rows) {
                row.rotate_left(usize::from(!is_first));
                table.write_record(row).unwrap();
            }
            let table = String::from_utf8(table.into_inner().unwrap()).unwrap();
            assert_eq!(sandbox.pipe("dedup", &table).exits(0), table);
        }
    }
}

#[test]
fn layout_overrules_detection() {
    let (sandbox, [puzzle, solution]) =
        (Sandbox::new(), ["easy", "easy.answers"].map(|it| line(it, 0)));
    let input = format!("{puzzle}\n{solution}\n");
    assert_eq!(sandbox.pipe("count", &input).exits(0), "1\n");
    assert_eq!(sandbox.pipe("count --layout table", &input).exits(0), "1\n1\n");
    sandbox.pipe("count --layout json", &input).refuses("no puzzle in the layout json");
}

#[cfg(unix)]
#[test]
fn names_and_text_are_shown_but_cannot_steer_a_terminal() {
    let sandbox = Sandbox::new();
    let ran = sandbox.write("é\x1b.txt", line("easy", 0) + "\nnaïve\x07").run("solve 'é\x1b.txt'");
    assert!(
        ran.stderr.starts_with("é\\x1b.txt:2: invalid: found 'n' at cell 1 of \"naïve\\x07\""),
        "{}",
        ran.stderr
    );
}

/// The rows of sample puzzle `index`, a line each.
fn nine_lines(index: usize) -> String {
    let puzzle = line("easy", index);
    Vec::from_iter((0..9).map(|row| &puzzle[row * 9..][..9])).join("\n")
}

#[test]
fn a_lost_quote_around_nine_lines_stops_the_run() {
    for (place, (opening, closing)) in (0..5).flat_map(|at| [(at, ("", "\"")), (at, ("\"", ""))]) {
        let row = |at| match at == place {
            true => format!("{at},{opening}{}{closing}\n", nine_lines(at)),
            false => format!("{at},\"{}\"\n", nine_lines(at)),
        };
        let ran = Sandbox::new()
            .pipe("solve", "id,puzzle\n".to_owned() + &[0, 1, 2, 3, 4].map(row).concat());
        ran.refuses("quote");
    }
}

#[test]
fn titled_grids_with_their_results_appended_are_read_again() {
    let sandbox = Sandbox::new();
    for titles in [["Grid 01", "Grid 02", "Grid 03"], ["An easy one", "Monday, hard", "Last: 5"]] {
        let grids = [0, 1, 2].map(|at| format!("{}\n{}\n", titles[at], nine_lines(at))).concat();
        let appended = sandbox.pipe("solve -f append", &grids).exits(0);
        assert_eq!(
            sandbox.pipe("solve", &appended).exits(0),
            sandbox.pipe("solve", grids).exits(0)
        );
        sandbox.pipe("verify", appended).exits(0);
    }
}

#[test]
fn a_lone_chat_is_one_record() {
    let turn = |role, content: String| serde_json::json!({"role": role, "content": content});
    let chat = serde_json::json!({"messages": [
        turn("system", "Be brief.".into()),
        turn("user", format!("Solve:\n{}", nine_lines(0))),
        turn("assistant", line("easy.answers", 0)),
    ]});
    let ran = Sandbox::new().pipe("verify", chat.to_string());
    assert!(ran.stderr.contains("1 record: 1 right"), "{}", ran.stderr);
}

#[test]
fn inputs_with_other_columns_are_refused_and_shards_of_equal_ones_join() {
    let (sandbox, [first, second]) = (Sandbox::new(), [0, 1].map(|at| line("easy", at)));
    for [one, other] in [["", ""], ["puzzle,rating\n", "id,quiz\n"]] {
        sandbox.write("a", format!("{one}{first},7\n")).write("b", format!("{other}1,{second}\n"));
        sandbox.run("augment a b --times 1").refuses("cannot share a file");
        let command = "augment b b b --times 1 --seed 1 -q";
        let whole = sandbox.run(command);
        assert_eq!(whole.stdout.lines().count(), 3 + other.lines().count());
        for count in [2, 3, 7] {
            let shard = |index| sandbox.run(&format!("{command} --shard {index}/{count}")).exits(0);
            assert_eq!(String::from_iter((1..=count).map(shard)), whole.stdout);
        }
    }
}

#[test]
fn puzzles_among_the_nulls_of_a_column_stop_the_run() {
    let puzzles = Vec::from_iter(data("easy").lines().take(200).map(String::from));
    let mut bonus = vec![None; 200];
    bonus[7] = Some([0, 1].map(|at| line("hard", at)));
    let columns = serde_json::json!({"puzzle": puzzles, "bonus": bonus});
    Sandbox::new().pipe("solve", columns.to_string()).refuses("field \"bonus.0\"; name the field");
    let chosen = Sandbox::new().pipe("solve --column puzzle", columns.to_string());
    assert_eq!(chosen.exits(0).lines().count(), 200);
}

#[test]
fn a_solution_that_comes_before_its_puzzle_shifts_nothing() {
    for place in [0, 2, 4] {
        let pair = |at| {
            let mut pair = [line("easy", at), line("easy.answers", at)];
            pair.rotate_left(usize::from(at == place));
            pair.join("\n") + "\n"
        };
        let ran = Sandbox::new().pipe("verify", [0, 1, 2, 3, 4].map(pair).concat());
        assert!(ran.stderr.contains("5 records: 5 right"), "{}", ran.stderr);
    }
}
