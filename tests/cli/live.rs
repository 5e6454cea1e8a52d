//! `--line-buffered`: each answer comes while the input is still open.

use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::time::Duration;

use crate::support::*;

/// Sends each question, and waits for its answer before the next.
fn converse(sandbox: &Sandbox, arguments: &str, questions: &[String]) -> String {
    let mut child = sandbox.command(&format!("{arguments} --line-buffered")).spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(stdout).lines().try_for_each(|it| sender.send(it.unwrap()))
    });
    let mut answers = String::new();
    for question in questions {
        writeln!(stdin, "{question}").unwrap();
        answers += &(lines.recv_timeout(Duration::from_secs(20)).expect(question) + "\n");
    }
    drop(stdin);
    child.wait().unwrap();
    answers + &lines.iter().map(|line| line + "\n").collect::<String>()
}

#[test]
fn every_command_answers_each_line_as_it_arrives() {
    let (sandbox, records) = (Sandbox::new(), one_of_each());
    let commands = [
        "solve",
        "solve -f jsonl",
        "count",
        "canon",
        "rate",
        "minimize",
        "solutions --limit 1",
        "augment --times 1 --seed 1",
    ];
    for command in commands {
        assert_eq!(
            converse(&sandbox, command, &records),
            sandbox.pipe(command, records.join("\n")).stdout,
            "{command}"
        );
    }
}

#[test]
fn a_conversation_may_start_with_nonsense_a_header_or_json() {
    let (sandbox, puzzle, solution) = (Sandbox::new(), line("easy", 0), line("easy.answers", 0));
    let expected = format!("invalid\n{solution}\ninvalid\n");
    for questions in [
        ["hello".into(), puzzle.clone(), "bye".into()],
        ["id,puzzle\n1,".into(), format!("2,{puzzle}"), "3,".into()],
        ["{\"q\": null}".into(), format!("{{\"q\": \"{puzzle}\"}}"), "{".into()],
    ] {
        assert_eq!(converse(&sandbox, "solve", &questions), expected);
        assert_eq!(
            converse(&sandbox, "solve -f jsonl", &questions).lines().last().unwrap()[8..9],
            questions.join("\n").lines().count().to_string()
        );
    }
    sandbox.write("in.txt", format!("{puzzle}\n").repeat(2));
    let verdicts = converse(&sandbox, "verify in.txt - -f jsonl", &["oops".into(), solution]);
    assert_eq!(Vec::from_iter(verdicts.lines().map(|it| it.contains("\"right\""))), [false, true]);
    sandbox.run("solve --line-buffered -f npy").refuses("cannot write npy");
}

#[test]
fn comments_under_a_header_are_handed_on_and_not_kept() {
    let lines = ["id,puzzle\n# first".into(), "# second".into(), format!("1,{}", line("easy", 0))];
    let answers = converse(&Sandbox::new(), "solve -f append", &lines[..2]);
    assert_eq!(answers, "# first\n# second\n");
    let ran = Sandbox::new().pipe("solve -f jsonl --line-buffered", lines.join("\n"));
    assert!(ran.exits(0).starts_with("{\"line\":4,"));
}
