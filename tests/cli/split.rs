//! `split`: no leak, no lost row, and the same parts however it is run.

use crate::support::*;

const HALVES: &str = "--into a=0.5,b=0.5";

fn sorted_lines(text: &str) -> Vec<&str> {
    let mut lines = Vec::from_iter(text.lines());
    lines.sort_unstable();
    lines
}

#[test]
fn disguises_and_relatives_do_not_leak_and_no_row_is_lost() {
    let sandbox = Sandbox::new();
    let originals =
        data("minimal") + &data("ambiguous")[..82 * 100] + &data("unsolvable")[..82 * 50];
    sandbox.write("in.txt", &originals).write("minimal.txt", data("minimal"));
    let disguises = sandbox.run("augment in.txt --times 1 --seed 1").exits(0);
    let relatives = sandbox.run("generate 500 --seed 1 --from minimal.txt --clues 40").exits(0);
    let all = originals + &disguises + &relatives;
    sandbox.write("all.txt", &all).run("split all.txt --into a=0.8,b=0.2 -o 'new/{}.txt'").exits(0);
    sandbox
        .run("dedup new/b.txt --against new/a.txt --by solution --keep repeats --pairs p")
        .exits(0);
    assert!(!sandbox.read("p").contains("a.txt") && sandbox.read("p").contains("b.txt"));
    let [a, b] = ["new/a.txt", "new/b.txt"].map(|name| sandbox.read(name));
    assert!((450..670).contains(&b.lines().count()), "{}", b.lines().count());
    assert_eq!(sorted_lines(&(a + &b)), sorted_lines(&all));
}

/// A change to this hash moves rows between users' parts.
#[test]
fn a_row_keeps_its_part_for_ever() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", data("minimal") + &data("ambiguous")[..82 * 50]);
    let part = |options: &str| {
        sandbox.run(&format!("split {options} {HALVES} -o {{}}.txt")).exits(0);
        sandbox.read("a.txt")
    };
    let whole = part("in.txt -j1");
    assert_eq!(sha256(&whole), "d196f95d98bd36a5e0993f58db9a2caafdf0b512353a7a977e7e0a496734ba6a");
    assert_eq!(part("in.txt -j3 --engine portable"), whole);
    assert_ne!(part("in.txt --seed 1"), whole);
    let puzzles = Vec::from_iter(sandbox.read("in.txt").lines().map(|it| it.parse().unwrap()));
    let parts = lanedoku::split(&puzzles, &[0.5, 0.5], 0).unwrap();
    let first = puzzles.iter().zip(parts).filter(|(_, part)| *part == 0);
    assert_eq!(String::from_iter(first.map(|(puzzle, _)| format!("{puzzle}\n"))), whole);
}

#[test]
fn shards_join_to_the_whole_with_every_column() {
    let sandbox = Sandbox::new();
    let rows =
        data("easy").lines().enumerate().map(|(id, it)| format!("{id},{it}\n")).collect::<String>();
    sandbox.write("in.csv", format!("id,puzzle\n{rows}1000,1.3\n"));
    sandbox.run(&format!("split in.csv {HALVES} -o {{}}.csv --stats all.json")).exits(1);
    assert!(sandbox.read("a.csv").ends_with("1000,1.3\n"));
    for shard in 1..=3 {
        let outputs = format!("-o {{}}{shard}.csv --stats {shard}.json");
        sandbox.run(&format!("split in.csv {HALVES} --shard {shard}/3 {outputs}")).exits(shard / 3);
    }
    for part in ["a", "b"] {
        let joined = String::from_iter((1..=3).map(|it| sandbox.read(&format!("{part}{it}.csv"))));
        assert!(
            joined.starts_with("id,puzzle\n") && joined == sandbox.read(&format!("{part}.csv"))
        );
    }
    sandbox.run("stats 1.json 2.json 3.json -o merged.json").exits(0);
    let parts = &sandbox.json("merged.json")["parts"];
    assert_eq!(parts, &sandbox.json("all.json")["parts"]);
    assert_eq!(parts["b"], sandbox.read("b.csv").lines().count() - 1);
}

#[test]
fn a_puzzle_with_several_solutions_goes_by_the_one_in_its_row() {
    let sandbox = Sandbox::new();
    // Each solution comes once with its own puzzle, and once with only its first five rows.
    let (puzzles, solutions) = (data("minimal"), data("minimal.answers"));
    let rows = puzzles.lines().zip(solutions.lines()).take(60).map(|(puzzle, solution)| {
        format!("{puzzle},{solution}\n{:.<81},{solution}\n", &solution[..45])
    });
    sandbox.write("in.csv", format!("puzzle,solution\n{}", String::from_iter(rows)));
    sandbox.run(&format!("split in.csv {HALVES} -o {{}}.csv")).exits(0);
    let pairs = sandbox.run("dedup a.csv --against b.csv --check --pairs -").exits(0);
    assert_eq!(pairs, "");
    sandbox
        .run(&format!("split in.csv {HALVES} -o {{}}.csv --shard 1/2"))
        .refuses("without --shard");

    let blank = ".".repeat(81);
    let rows = solutions.lines().take(40).map(|solution| format!("{blank},{solution}\n"));
    sandbox.write("in.csv", format!("puzzle,solution\n{}", String::from_iter(rows)));
    sandbox.run(&format!("split in.csv {HALVES} -o {{}}.tsv")).refuses("would leak");
    assert!(!sandbox.path("a.tsv").exists() && !sandbox.path("b.tsv").exists());
}

#[test]
fn a_request_that_cannot_be_met_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", data("sample"));
    for (options, message) in [
        ("--into a=0.5,b=0.4 -o {}.txt", "add up to 0.9, expected 1"),
        ("--into a=1.5,b=-0.5 -o {}.txt", "above 0"),
        ("--into a=NaN -o {}.txt", "above 0"),
        ("--into a=0.5,A=0.5 -o {}.txt", "twice"),
        ("--into ../a=1 -o {}.txt", "letters, digits"),
        ("--into a -o {}.txt", "NAME=SHARE"),
        ("--into a=1 -o a.txt", "needs {}"),
        ("--into a=1", "needs {}"),
        ("--into a=0.5,in=0.5 -o {}.txt", "also an input"),
        ("--into a=1 -o {}.txt --column level", "level"),
    ] {
        sandbox.run(&format!("split in.txt {options}")).refuses(message);
        assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 1, "{options}");
    }
}
