//! `generate`: a seed's output is a promise.

use crate::support::*;

/// A change to one of these hashes changes the puzzles of users' seeds.
#[test]
fn seeded_output_is_pinned() {
    let golden = [
        ("", "a74c398cf216db6db88dc408fb27c20bce22f798ee7e62a5436243b5cdc50926"),
        ("--kind multiple", "65c4facd42a60d66b9ac3cc5e64533226957d65b6f396905f89ddc60155a2681"),
        ("--kind unsolvable", "c918fc0a772b646edef49c71f134c8f396ad3e66a09c5f8fefed2761b10e338f"),
        ("--kind clash", "358e06e23079d20a4e9beab4f7c160863827c418532f0ca4d241b8dd313b0b95"),
        ("--clues 30", "cf89e6f064852e52c6ba7bc47c44e833de65542981f26f15b169eb21d60b6e51"),
        (
            "--kind multiple --clues 30",
            "1bd39ecb4effeca89e4a85b66039a46a0c5132bb78394a4757fc14cbbfd3fd56",
        ),
        (
            "--kind unsolvable --clues 30",
            "84daf592475508506815b66e7b9f5988251e92b7a0690d4a25a94a617521daff",
        ),
        (
            "--kind clash --clues 30",
            "81f89d5a721eb63695fb5e1c5d55bee011d39910c1e72e21475082e23ac02478",
        ),
        ("--from sample.txt", "fd2acbfefe6d7a0e0ead937e12e370f053deeb2d1a1c2b58fd54086e669e2b3f"),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("sample.txt", data("sample"));
    for (index, engine) in lane_engines().into_iter().enumerate() {
        for (options, hash) in golden {
            let arguments =
                format!("generate 200 --seed 7 --engine {engine} -j{} {options}", index + 1);
            assert_eq!(sha256(sandbox.run(&arguments).exits(0)), hash, "{arguments}");
        }
    }
}

#[test]
fn climbs_and_suites_are_pinned() {
    let sandbox = Sandbox::new();
    sandbox.write("sample.txt", data("sample"));
    let hash_of = |options: &str| sha256(sandbox.run(&format!("generate {options}")).exits(0));
    for (index, engine) in lane_engines().into_iter().enumerate() {
        for (options, hash) in [
            ("60 --clues 19", "0c94e823dd2c453f4c884f8071ea3293071b40ab15668b35a7365247dc0162d7"),
            (
                "60 --climb --from sample.txt --search 30..",
                "2a9574582527fd8e96a78703ec4af4136c7d3450408ee13ac22caf1f8e6b0bb2",
            ),
        ] {
            let options = format!("{options} --seed 7 --engine {engine} -j{}", index + 1);
            assert_eq!(hash_of(&options), hash, "{options}");
        }
    }
    for (options, hash) in [
        ("2 --clues 17", "6a68507d2b1662db7f7ddf5efa0d7320e03451319541482bbc9cf724daf3d17f"),
        ("10 --depth 2", "336711582a9b1fd0c3d9b724ffe5ffdab4f465bae2dff6f82a8a8e72ab10371f"),
        ("50 --suite", "d0c3e732f0da5fca047bed85ee1df6fad8f87688932ff1af531250ceb602e948"),
    ] {
        assert_eq!(hash_of(&format!("{options} --seed 7")), hash, "{options}");
    }
}

#[test]
fn the_library_and_the_samples_follow_the_same_series() {
    let series: String =
        lanedoku::generate(2).take(50).map(|puzzle| format!("{puzzle}\n")).collect();
    assert!(data("minimal").starts_with(&series));
    assert_eq!(Sandbox::new().run("generate 50 --seed 2").exits(0), series);
}

#[test]
fn a_drawn_seed_is_shown_and_repeats_the_run() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("generate 3 -q");
    assert_eq!(sandbox.run(&format!("generate 3 --{}", ran.stderr)).exits(0), ran.exits(0));
}

#[test]
fn csv_and_jsonl_are_what_solve_would_write() {
    let sandbox = Sandbox::new();
    for kind in ["unique", "multiple", "unsolvable", "clash"] {
        let generate = format!("generate 30 --seed 5 --kind {kind}");
        let puzzles = sandbox.run(&generate).exits(0);
        for format in ["csv", "jsonl"] {
            let solved = sandbox.pipe(&format!("solve -f {format}"), &puzzles).stdout;
            assert_eq!(sandbox.run(&format!("{generate} -f {format}")).exits(0), solved);
        }
    }
}

#[test]
fn requests_that_cannot_be_met_are_refused() {
    let sandbox = Sandbox::new();
    for options in ["--clues 16", "--depth 4 --climb", "--clues 82", "--kind multiple --clues 78"] {
        sandbox.run(&format!("generate 1 {options}")).refuses("out of reach");
    }
    sandbox.run("generate 5 --from -").refuses("no puzzle");
    sandbox.pipe("generate 5 --from -", one_of_each().join("\n")).refuses("<stdin>:4: invalid");
}

#[test]
fn a_climb_from_a_file_writes_only_new_puzzles() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", data("sample") + &line("ambiguous", 0));
    let ran = sandbox.run("generate 60 --seed 1 --climb --from in.txt --clues 22 -o new.txt");
    assert!(ran.stderr.contains("were passed over"), "{}", ran.stderr);
    assert_eq!(sandbox.run("rate new.txt --by clues").exits(0), "22\n".repeat(60));
    let kept = sandbox.run("dedup in.txt --against new.txt --by solution").exits(0);
    assert_eq!(kept, sandbox.read("in.txt") + "\n");
    let climb = "generate 1 --climb --from -";
    sandbox.pipe(climb, line("ambiguous", 0)).refuses("no puzzle with exactly one solution");
    sandbox.pipe(climb, one_of_each().join("\n")).refuses("<stdin>:4: invalid");
}

#[test]
fn a_suite_says_the_same_in_every_format() {
    let sandbox = Sandbox::new();
    let suite = |format| sandbox.run(&format!("generate 25 --suite --seed 2 -f {format}")).exits(0);
    let [csv, objects, cases] = ["csv", "jsonl", "case"].map(suite);
    let solved = sandbox.pipe("solve -f csv", &csv).stdout;
    let rows = Vec::from_iter(csv.lines().map(|row| row.rsplit_once(',').unwrap()));
    assert!(rows.iter().map(|(answer, _)| *answer).eq(solved.lines()), "{csv}");
    assert_eq!((rows.len(), rows[0].1), (26, "tests"));
    sandbox.pipe("verify --strict --unique", &csv).exits(0);
    for (lines, answer) in [(objects, "solution"), (cases, "expected")] {
        assert_eq!(lines.lines().count(), 25);
        for (line, (row, tests)) in lines.lines().zip(&rows[1..]) {
            let object: serde_json::Value = serde_json::from_str(line).unwrap();
            assert!(row.ends_with(object["status"].as_str().unwrap()), "{line}");
            assert_eq!(object[answer].is_null(), object["status"] != "solved", "{line}");
            assert_eq!(object["tests"], *tests);
        }
    }
    sandbox.run("generate 25 --suite --clues 30").refuses("cannot be used with");
}

#[test]
fn levels_techniques_and_ratings_are_met() {
    let sandbox = Sandbox::new();
    let levels = ["easy", "medium", "hard", "diabolical", "extreme"].map(|name| ("level", name));
    let techniques = ["hidden-single", "xy-wing", "unique-rectangle", "forcing-chain"];
    let ratings = ["4.5", "7.2", "9.3"].map(|rating| ("se", rating));
    for (measure, value) in
        [&levels[..], &techniques.map(|it| ("technique", it)), &ratings].concat()
    {
        let puzzles = sandbox.run(&format!("generate 2 --seed 1 --{measure} {value}")).exits(0);
        let rated = sandbox.pipe(&format!("rate --by {measure}"), puzzles).exits(0);
        assert_eq!(rated, format!("{value}\n").repeat(2));
    }
    let same = ["--level hard", "--se 2.5..4.9"]
        .map(|it| sandbox.run(&format!("generate 9 --seed 1 {it}")));
    assert_eq!(same[0].stdout, same[1].stdout);
    sandbox.run("generate 1 --level easy --se 3..").refuses("do not overlap");
    sandbox.run("generate 1 --se 10.1..").refuses("ask for a climb");
    sandbox.run("generate 1 --technique guess").refuses("x-wing");
}

#[test]
fn rate_adds_the_columns_that_it_does_to_solve() {
    let sandbox = Sandbox::new();
    let generate = "generate 30 --seed 5 --kind unique,unique,multiple";
    let (puzzles, options) = (sandbox.run(generate).exits(0), "level,se --se-limit 7");
    for format in ["csv", "jsonl"] {
        let solved = sandbox.pipe(&format!("solve -f {format} --rate {options}"), &puzzles).stdout;
        let ran = sandbox.run(&format!("{generate} -f {format} --rate {options}"));
        assert!(ran.stderr.contains("rated above the limit"), "{}", ran.stderr);
        assert_eq!(ran.exits(0), solved);
    }
    let rated = sandbox.pipe(&format!("rate --by {options}"), &puzzles).stdout;
    let rows =
        puzzles.lines().zip(rated.lines()).map(|(puzzle, rating)| format!("{puzzle}\t{rating}\n"));
    assert_eq!(
        sandbox.run(&format!("{generate} --rate {options}")).exits(0),
        String::from_iter(rows)
    );
    sandbox.run("generate 1 --rate se -f grid").refuses("needs a format with columns");
}
