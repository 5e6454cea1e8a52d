//! Arguments as the shells of Windows pass them.

use std::fs;

use crate::support::*;

#[test]
fn wildcards_are_expanded_in_order() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("set[1]")).unwrap();
    for (index, name) in ["a.txt", "b.TXT", "cc.txt", "d.csv", "set[1]/e.txt"].iter().enumerate() {
        sandbox.write(name, line("easy", index));
    }
    for (patterns, indexes) in [
        ("*.txt", &[0, 1, 2][..]),
        ("d.csv ?.txt", &[3, 0, 1]),
        (r"'set[1]\*.txt'", &[4]),
        ("s*/*", &[4]),
        (&format!("'{}'", sandbox.path("*.csv").display()), &[3]),
    ] {
        let expected: Vec<_> = indexes.iter().map(|&index| line("easy.answers", index)).collect();
        let solutions = sandbox.run(&format!("solve {patterns}")).exits(0);
        assert_eq!(Vec::from_iter(solutions.lines()), expected, "{patterns}");
    }
    sandbox.run("solve *.json").refuses("*.json");
}

#[test]
fn a_peer_keeps_its_backslashes() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", data("sample"));
    for folder in ["tools", "my tools"] {
        fs::create_dir(sandbox.path(folder)).unwrap();
        fs::copy(lanedoku(), sandbox.path(folder).join("other.exe")).unwrap();
    }
    let mut command = sandbox.command("bench in.txt --runs 1");
    command.args(["--peer", r"bare=.\tools\other.exe solve"]);
    command.args(["--peer", r#"quoted=".\my tools\other.exe" solve {input} -o {output}"#]);
    let table = Ran::from(command.output().unwrap()).exits(0);
    assert!(table.contains(r"bare: .\tools\other.exe solve"), "{table}");
}
