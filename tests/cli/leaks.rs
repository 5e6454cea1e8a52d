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

#[test]
fn sets_of_one_seed_with_other_options_share_no_solution() {
    let (sandbox, mut all) = (Sandbox::new(), String::new());
    for options in [
        "",
        "--clues 30",
        "--clues 36",
        "--clues 30..36",
        "--clues 30 --symmetry mirror",
        "--symmetry mirror",
        "--symmetry diagonal",
        "--level easy",
        "--depth 0",
        "--search 0",
        "--technique hidden-single",
        "--climb",
        "--kind unique,multiple",
    ] {
        all += &sandbox.run(&format!("generate 20 --seed 1 {options}")).exits(0);
    }
    assert_eq!(sandbox.pipe("dedup --by solution", &all).exits(0), all);
    let plain = sandbox.run("generate 20 --seed 2 --kind unique --against -").exits(0);
    assert_eq!(plain, lines("minimal", 0..20));
}

#[test]
fn new_puzzles_are_distinct_whatever_the_threads_and_the_length() {
    let sandbox = Sandbox::new();
    sandbox.write("one.txt", line("minimal", 0));
    for (count, options, by) in [
        (400, "--kind multiple,clash --clues 2..6", "puzzle"),
        (200, "--kind multiple --clues ..8 --symmetry rotational", "puzzle"),
        (300, "--climb --from one.txt", "solution"),
        (150, "--climb --from one.txt --clues 24..26", "solution"),
    ] {
        let generate = |count, threads| {
            sandbox.run(&format!("generate {count} --seed 1 {options} -j{threads}")).exits(0)
        };
        let all = generate(count, 1);
        assert_eq!(all.lines().count(), count);
        assert_eq!(sandbox.pipe(&format!("dedup --by {by}"), &all).exits(0), all, "{options}");
        assert_eq!(generate(count, 5), all, "{options}");
        assert!(all.starts_with(&generate(count - 27, 3)), "{options}");
    }
}

#[test]
fn a_kind_with_too_few_puzzles_is_refused() {
    let sandbox = Sandbox::new();
    let generate = |options| sandbox.run(&format!("generate --seed 1 {options}"));
    assert_eq!(generate("1 --kind multiple --clues 0").exits(0), format!("{:.<81}\n", ""));
    generate("2 --kind multiple --clues 0").refuses("too few distinct multiple puzzles with 0");
    generate("50 --kind multiple --clues 0..2").refuses("too few distinct multiple puzzles with 2");
    generate("50000 --clues 17").refuses("too few distinct puzzles of 17 clues");
}

#[test]
fn generate_keeps_clear_of_other_sets() {
    let sandbox = Sandbox::new();
    sandbox.write("a", with_other_clues(&lines("minimal", 0..2))).write("b", line("minimal", 3));
    let made = sandbox.run("generate 6 --seed 2 --against a b").exits(0);
    let is_kept = Vec::from_iter((0..6).map(|index| made.contains(&line("minimal", index))));
    assert_eq!(is_kept, [false, false, true, false, true, true]);
    assert_eq!(sandbox.pipe("dedup - --against a b", &made).exits(0).lines().count(), 6);

    let from = "generate 6 --seed 1 --from - --against a b";
    let made = sandbox.pipe(from, lines("minimal", 0..4)).exits(0);
    let form = sandbox.pipe("canon", line("minimal", 2)).exits(0);
    assert_eq!(sandbox.pipe("canon", made).exits(0), form.repeat(6));
    sandbox.pipe(from, line("minimal", 0)).refuses("that --against does not rule out");
    sandbox.pipe("generate 1 --against -", one_of_each().join("\n")).refuses("<stdin>:4: invalid");
    sandbox.run("generate 1 --against a -o a").refuses("is also an input");
}

#[test]
fn the_summary_counts_the_symmetries_of_earlier_puzzles() {
    let (sandbox, file) = (Sandbox::new(), lines("minimal", 0..4) + &lines("minimal", 0..1));
    for (options, summary) in [
        ("4", "4 puzzles made\n"),
        ("5", "5 puzzles made, of which 1 is a symmetry of an earlier one\n"),
        ("12", "12 puzzles made, of which 8 are symmetries of an earlier one\n"),
        ("12 --clues 40", "of which 8 come from the same puzzle as an earlier one\n"),
    ] {
        let ran = sandbox.pipe(&format!("generate {options} --seed 1 --from -"), &file);
        assert!(ran.stderr.contains(summary), "{}", ran.stderr);
    }
}
