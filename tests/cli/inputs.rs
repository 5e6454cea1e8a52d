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
fn what_is_passed_over_gets_a_note_and_changes_no_status() {
    let [first, second] = [0, 1].map(|index| line("easy", index));
    for (input, note) in [
        (
            format!("# {second}\n#{second}\n{first}\n"),
            "<stdin>:1: note: from here on, 2 puzzles in comments",
        ),
        (
            format!("puzzle,rating\n{first},1\n,\n"),
            "<stdin>:3: note: from here on, 1 row of empty fields",
        ),
        (format!("puzzle,hint\n{first},{second}\n"), "column 2 (\"hint\") holds puzzles too"),
        (format!("puzzle,note\n{first},\"a\n{second},b\"\n"), "check for stray quotes"),
    ] {
        let ran = Sandbox::new().pipe("solve -q", input);
        assert!(ran.stderr.contains(note), "{}", ran.stderr);
        assert_eq!(ran.exits(0).trim(), line("easy.answers", 0));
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
