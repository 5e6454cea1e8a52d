//! Sets do not overlap by accident.

use crate::support::*;

fn lines(name: &str, range: std::ops::Range<usize>) -> String {
    range.map(|index| line(name, index) + "\n").collect()
}

/// Other puzzles, with symmetries of these puzzles' solutions.
fn with_other_clues(puzzles: &str) -> String {
    let arguments = format!("generate {} --seed 1 --from - --clues 50", puzzles.lines().count());
    Sandbox::new().pipe(&arguments, puzzles).exits(0)
}

#[test]
fn a_reference_matches_by_its_solution_unless_an_option_says_otherwise() {
    let (sandbox, clean) = (Sandbox::new(), lines("minimal", 5..9));
    // Rows that share a solution only with each other have not leaked.
    let clean = clean.clone() + &with_other_clues(&clean) + &lines("minimal.answers", 5..6);
    let leaks = with_other_clues(&lines("minimal", 0..3)) + &lines("minimal.answers", 3..4);
    sandbox.write("test.txt", lines("minimal", 0..5)).write("train.txt", leaks + &clean);
    let dedup = |options| sandbox.run(&format!("dedup train.txt --against test.txt {options}"));
    assert_eq!(dedup("").exits(0), clean);
    let pairs = String::from_iter((1..=4).map(|it| format!("train.txt:{it}\ttest.txt:{it}\n")));
    assert_eq!(dedup("--check --pairs -").exits(1), pairs);
    assert_eq!(dedup("--by solution").exits(0), lines("minimal", 5..9));
    for options in ["--by puzzle", "--exact"] {
        assert_eq!(dedup(options).exits(0), sandbox.read("train.txt"));
    }
}

#[test]
fn an_ambiguous_puzzle_matches_by_its_clues_and_by_the_solution_in_its_row() {
    let (sandbox, ambiguous) = (Sandbox::new(), line("ambiguous", 0));
    let solution = sandbox.pipe("solve --solution smallest", &ambiguous).stdout;
    sandbox.write("test.csv", format!("puzzle,solution\n{ambiguous},{solution}"));
    let relative = sandbox.pipe("minimize", &solution).exits(0);
    let train = format!("{ambiguous}\n{relative}{}", lines("ambiguous", 1..2));
    for options in ["", "--by solution"] {
        let kept = sandbox.pipe(&format!("dedup --against test.csv {options}"), &train).exits(0);
        assert_eq!(kept, lines("ambiguous", 1..2), "{options}");
    }
}

#[test]
fn every_file_after_against_is_a_reference_or_the_run_stops() {
    let (sandbox, train) = (Sandbox::new(), lines("minimal", 0..5));
    sandbox.write("train", &train);
    for (index, name) in ["a", "b", "c"].into_iter().enumerate() {
        sandbox.write(name, lines("minimal", index..index + 1));
    }
    for (arguments, first_kept) in [
        ("train --against a b c", 3),
        ("- --against a b c", 3),
        ("--against a b c -q train", 3),
        ("--against a b c -- train", 3),
        ("--against a train", 1),
        ("--against a --against b train", 2),
        ("--against a train --against b", 2),
        ("--against a --against b", 2),
    ] {
        let kept = sandbox.pipe(&format!("dedup {arguments}"), &train).exits(0);
        assert_eq!(kept, lines("minimal", first_kept..5), "{arguments}");
    }
    sandbox.run("dedup --against a b train").refuses("name the inputs first");
}

#[test]
fn a_check_that_saw_nothing_does_not_pass() {
    let sandbox = Sandbox::new();
    sandbox.write("a", line("minimal", 0)).write("b", line("minimal", 1)).write("empty", "");
    sandbox.write("header.csv", "puzzle,solution\n");
    sandbox.run("dedup a --against b --check").exits(0);
    for files in ["a --against empty", "a --against b empty", "empty --against a", "empty"] {
        sandbox.run(&format!("dedup {files} --check -q")).refuses("empty: found no puzzle");
    }
    assert_ne!(sandbox.run("dedup a --against header.csv --check").code, Some(0));
    assert_eq!(sandbox.run("dedup a --against empty").exits(0), lines("minimal", 0..1));
}
