//! `generate`: lists of levels and techniques, and the supply of the easiest and the hardest.

use crate::support::*;

#[test]
fn a_list_takes_turns_however_it_is_run() {
    let sandbox = Sandbox::new();
    for (measure, list) in
        [("level", "easy,medium,hard,diabolical"), ("technique", "xy-wing,pointing")]
    {
        let generate = |options: &str| {
            sandbox.run(&format!("generate --seed 1 --{measure} {list} {options}")).exits(0)
        };
        let puzzles = generate("40 -j1");
        let rated = sandbox.pipe(&format!("rate --by {measure}"), &puzzles).exits(0);
        assert!(rated.lines().eq(list.split(',').cycle().take(40)), "{rated}");
        assert_eq!(sandbox.pipe("minimize", &puzzles).exits(0), puzzles);
        assert_eq!(generate("13 -j3 --engine portable"), puzzles[..13 * 82]);
    }
}

#[test]
fn each_level_gets_every_count_of_clues() {
    let generate = "generate 4 --seed 1 --level easy,medium --clues 30..31 --rate level,clues";
    let rows = Sandbox::new().run(generate).exits(0);
    let rated = Vec::from_iter(rows.lines().map(|row| &row[82..]));
    assert_eq!(rated, ["easy\t30", "medium\t30", "easy\t31", "medium\t31"]);
}

#[test]
fn easy_and_extreme_puzzles_are_minimal_symmetric_and_distinct() {
    let sandbox = Sandbox::new();
    type Partner = fn(usize) -> usize;
    let partners: [(&str, Partner); 3] = [
        ("", |cell| cell),
        ("--symmetry rotational", |cell| 80 - cell),
        ("--symmetry diagonal", |cell| cell % 9 * 9 + cell / 9),
    ];
    for (symmetry, partner) in partners {
        let generate = format!("generate --seed 1 --level extreme,easy {symmetry}");
        let puzzles = sandbox.run(&format!("{generate} 24 -j1")).exits(0);
        assert_eq!(
            sandbox.pipe("rate --by level", &puzzles).exits(0),
            "extreme\neasy\n".repeat(12)
        );
        sandbox.pipe("dedup --by solution --check", &puzzles).exits(0);
        let mut thinner = String::new();
        for puzzle in puzzles.lines().map(str::as_bytes) {
            for cell in (0..81).filter(|&cell| puzzle[cell] != b'.') {
                assert_ne!(puzzle[partner(cell)], b'.');
                let is_kept = |at| at != cell && at != partner(cell);
                thinner.extend(
                    (0..81).map(|at| if is_kept(at) { char::from(puzzle[at]) } else { '.' }),
                );
                thinner.push('\n');
            }
        }
        assert!(sandbox.pipe("solve", thinner).exits(1).lines().all(|it| it == "multiple"));
        let shorter = sandbox.run(&format!("{generate} 5 -j2 --engine portable")).exits(0);
        assert_eq!(shorter, puzzles[..5 * 82]);
    }
}

#[test]
fn a_list_that_cannot_be_met_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", data("sample"));
    sandbox.run("generate 2 --level easy,hard --se 3..").refuses("do not overlap");
    sandbox.run("generate 2 --level easy,hard --from in.txt").refuses("cannot take turns");
    sandbox.run("generate 2 --level easy,tough").refuses("diabolical");
}
