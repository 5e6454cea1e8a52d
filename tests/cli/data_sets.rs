//! `canon`, `dedup`, `rate`, `augment`, `minimize` and `solutions`, and what `generate` adds for them.

use std::collections::BTreeSet;

use crate::support::*;

fn head(name: &str, lines: usize) -> String {
    data(name).lines().take(lines).map(|line| format!("{line}\n")).collect()
}

fn run(arguments: &str, input: &str, status: i32) -> String {
    Sandbox::new().pipe(arguments, input).exits(status)
}

fn clues(puzzle: &str) -> usize {
    puzzle.matches(|cell| cell != '.').count()
}

#[test]
fn symmetries_share_their_form_and_their_rating() {
    let puzzles = head("hard", 20) + &head("ambiguous", 5);
    let copies = run("augment --times 3 --seed 1", &puzzles, 0);
    assert_eq!(BTreeSet::from_iter(copies.lines()).len(), 75);
    for (command, status) in [("canon", 0), ("rate", 1)] {
        let thrice: String =
            run(command, &puzzles, status).lines().map(|it| format!("{it}\n").repeat(3)).collect();
        assert_eq!(run(command, &copies, status), thrice);
    }
    assert_eq!(run("canon", &format!("{:.<81}", "7"), 0), format!("{:.>81}\n", "1"));
}

#[test]
fn each_command_keeps_a_damaged_record_in_its_place() {
    let ([many, one, ..], input) = (one_of_each(), one_of_each().join("\n"));
    assert_eq!(
        run("rate --by depth,clues", &input, 1),
        "multiple\n0\t40\nunsolvable\ninvalid\nunsolvable\n"
    );
    assert!(
        run("rate -f csv --by clues", &input, 1)
            .starts_with(&format!("puzzle,status,clues\n{many},multiple,\n{one},solved,40\n"))
    );
    assert_eq!(
        run("rate -f append --by clues,depth", &format!("puzzle\n{many}\n{one}"), 1),
        format!("puzzle,clues,depth\n{many},multiple,\n{one},40,0\n")
    );
    for command in ["canon", "minimize", "augment --times 1 -f line"] {
        assert_eq!(run(command, &input, 1).lines().nth(3), Some("invalid"), "{command}");
    }
    assert_eq!(run("dedup", &input, 1), input + "\n");
}

#[test]
fn a_rating_above_the_limit_is_absent_in_every_format() {
    let hard = run("generate 1 --seed 1 --se 4.5..", "", 0);
    assert_eq!(run("rate --by se --se-limit 4.4", &hard, 0), "-\n");
    assert!(run("rate --by se --se-limit 4.4 -f csv", &hard, 0).ends_with(",solved,\n"));
    assert!(
        run("rate --by se --se-limit 4.4 -f jsonl", &hard, 0)
            .ends_with("\"status\":\"solved\",\"se\":null}\n")
    );
}

#[test]
fn a_spread_is_shown_drawn_and_merged() {
    let sandbox = Sandbox::new();
    let ran =
        sandbox.write("in.txt", data("easy")).run("rate in.txt --plot c.svg --stats all.json");
    assert!(ran.stderr.contains("clues         40      1000 ####"), "{}", ran.stderr);
    assert!(sandbox.read("c.svg").contains(">1000 (100.0%)<"));
    for part in 1..=2 {
        sandbox.run(&format!("rate in.txt --shard {part}/2 --stats {part}.json")).exits(0);
    }
    sandbox.run("stats 1.json 2.json -o merged.json").exits(0);
    assert_eq!(sandbox.json("merged.json")["spread"], sandbox.json("all.json")["spread"]);
}

#[test]
fn dedup_keeps_rows_and_names_twins() {
    let [a, b, c] = [0, 1, 2].map(|index| line("minimal", index));
    let [a2, c2] = [&a, &c].map(|it| run("augment --times 1 --seed 1", it, 0).trim().to_owned());
    let rows = [&a, &b, &a, &a2, &c2].map(|puzzle| format!("\"x, y\",{puzzle}\r\n"));
    let (sandbox, header) = (Sandbox::new(), "note,puzzle\r\n");
    sandbox.write("in.csv", header.to_owned() + &rows.concat()).write("old.txt", &c);
    let kept = |places: &[usize]| {
        header.to_owned() + &places.iter().map(|&at| &rows[at][..]).collect::<String>()
    };
    assert_eq!(sandbox.run("dedup in.csv").exits(0), kept(&[0, 1, 4]));
    assert_eq!(sandbox.run("dedup in.csv in.csv --exact").exits(0), kept(&[0, 1, 3, 4]));
    let ran =
        sandbox.run("dedup in.csv --against old.txt --column puzzle --keep repeats --pairs p.tsv");
    assert!(
        ran.stderr
            .contains("5 records: 2 distinct, 1 exact repeat, 1 disguised repeat, 1 in --against"),
        "{}",
        ran.stderr
    );
    assert_eq!(ran.exits(0), kept(&[2, 3, 4]));
    assert_eq!(
        sandbox.read("p.tsv"),
        "in.csv:4\tin.csv:2\nin.csv:5\tin.csv:2\nin.csv:6\told.txt:1\n"
    );
    assert_eq!(sandbox.run("dedup in.csv --check").exits(1), "");
    assert_eq!(sandbox.run("dedup old.txt --check").exits(0), "");
    sandbox.run("dedup in.csv --against old.txt -o old.txt").refuses("is also an input");
}

#[test]
fn dedup_by_solution_finds_the_leak_between_two_sets_with_other_clues() {
    let sandbox = Sandbox::new();
    sandbox.write("test.txt", head("minimal", 20));
    let fewer_clues = run("minimize --seed 1", &head("minimal.answers", 15), 0);
    sandbox.write("train.csv", run("solve -f csv", &fewer_clues, 0));
    sandbox.run("augment train.csv --times 1 --seed 1 -o moved.csv").exits(0);
    let kept = |options| {
        sandbox.run(&format!("dedup test.txt --against {options}")).exits(0).lines().count()
    };
    assert_eq!(kept("train.csv --by puzzle"), 20);
    assert_eq!(kept("moved.csv --by solution"), 5);
    assert_eq!(kept("train.csv --by solution --exact"), 5);
    assert_eq!(kept("moved.csv --by solution --exact"), 20);
}

#[test]
fn dedup_by_solution_uses_a_rows_own_only_where_it_is_right_and_needed() {
    let (puzzle, solution) = (line("minimal", 0), line("minimal.answers", 0));
    let (ambiguous, other) = (format!("{:.<81}", &solution[..20]), line("minimal.answers", 1));
    let rows = [
        format!("{puzzle},{other}\n"),
        format!("{},{other}\n", line("minimal", 1)),
        format!("{ambiguous},{other}\n"),
        format!("{ambiguous},{solution}\n"),
        format!("{ambiguous},\n"),
    ];
    let ran = Sandbox::new().pipe("dedup --by solution --check --pairs -", rows.concat());
    assert_eq!(ran.exits(1), "<stdin>:4\t<stdin>:1\n<stdin>:5\t<stdin>:3\n");
}

/// Files with a field that the copies would lose or not fit, and that field.
const UNMOVABLE: [(&str, &str); 3] = [
    ("puzzle-in-a-note.csv", "column \"note\""),
    ("apostrophe.xml", "field \"note\""),
    ("other-column-brotli.parquet", "column \"note\""),
];

#[test]
fn augment_keeps_every_files_spelling_and_solutions() {
    let folder = in_repository("tests/inputs");
    let cases = std::fs::read_to_string(folder.join("cases.tsv")).unwrap();
    let sound = cases.lines().filter_map(|case| case.strip_suffix("\t\t0\t"));
    assert!(sound.clone().count() > 35);
    for name in sound {
        let sandbox = Sandbox::new();
        sandbox.write("in", std::fs::read(folder.join(name)).unwrap());
        let ran = sandbox.run("augment in --times 2 --seed 3 -o out");
        if let Some((_, cause)) = UNMOVABLE.iter().find(|(unmovable, _)| *unmovable == name) {
            ran.refuses(cause);
            continue;
        }
        assert_eq!(ran.code, Some(0), "{name}: {}", ran.stderr);
        let alone = sandbox.run("augment in --times 2 --seed 3 -f line").exits(0);
        assert_eq!(
            sandbox.run("solve out -f csv").stdout,
            run("solve -f csv", &alone, 0),
            "{name}"
        );
        assert_eq!(sandbox.run("verify out").code, sandbox.run("verify in").code, "{name}");
    }
    let (puzzle, solution) = (line("easy", 0).replace('.', "0"), line("easy.answers", 0));
    let row = run(
        "augment --times 1 --seed 1",
        &format!("id;puzzle;solution\n7;=\"{puzzle}\"; {solution}\n"),
        0,
    );
    assert_eq!(
        row.replace(|it: char| ('1'..='9').contains(&it), "0"),
        format!("id;puzzle;solution\n0;=\"{0}\"; {0}\n", "0".repeat(81))
    );
}

#[test]
fn minimize_leaves_only_what_is_needed() {
    assert_eq!(run("minimize --seed 4", &head("minimal", 50), 0), head("minimal", 50));
    let (plain, seeded) =
        (run("minimize", &head("easy", 50), 0), run("minimize --seed 1", &head("easy", 50), 0));
    assert_ne!(plain, seeded);
    for minimal in [plain, seeded] {
        assert_eq!(run("solve", &minimal, 0), head("easy.answers", 50));
        assert_eq!(run("minimize --seed 2", &minimal, 0), minimal);
    }
}

#[test]
fn solutions_are_all_there_and_in_order() {
    let listed = run("solutions --limit 1000000 -j2", &data("ambiguous"), 0);
    let rows: Vec<(usize, &str)> = listed
        .lines()
        .map(|it| it.split_once('\t').unwrap())
        .map(|(line, it)| (line.parse().unwrap(), it))
        .collect();
    assert!(rows.is_sorted_by(|a, b| a < b));
    let counts: String =
        rows.chunk_by(|a, b| a.0 == b.0).map(|it| format!("{}\n", it.len())).collect();
    assert_eq!(counts, data("ambiguous.counts"));
    let puzzles: Vec<_> = data("ambiguous").lines().map(String::from).collect();
    let pairs: String =
        rows.iter().map(|(line, it)| format!("{},{it}\n", puzzles[line - 1])).collect();
    assert_eq!(run("verify -q", &pairs, 0), "");
    let solution = line("easy.answers", 0);
    assert_eq!(
        run("solutions --limit 1", &one_of_each().join("\n"), 1),
        format!("1\ttoo-many\n2\t{solution}\n3\tunsolvable\n4\tinvalid\n5\tunsolvable\n")
    );
}

#[test]
fn pencil_marks_are_solved_or_refused_by_name() {
    let marks = |puzzle: &str| -> String {
        puzzle
            .chars()
            .flat_map(|cell| {
                ('1'..='9').map(move |digit| if cell == '.' || cell == digit { digit } else { '.' })
            })
            .collect()
    };
    let plain = head("hard", 5) + &head("ambiguous", 5) + &head("unsolvable", 5);
    let input: String = plain.lines().map(|it| marks(it) + "\n").collect();
    for (command, status) in
        [("solve", 1), ("solve --solution smallest", 1), ("count", 0), ("solutions", 1)]
    {
        assert_eq!(run(command, &input, status), run(command, &plain, status));
    }
    assert_eq!(
        run("count -f csv", &input[..729], 0),
        format!("puzzle,count\n{},1\n", &input[..729])
    );
    assert_eq!(
        run("count", &format!("{}\n{}", ".".repeat(729), "2".repeat(729)), 1),
        "0\ninvalid\n"
    );
    for command in [
        "canon",
        "dedup",
        "rate",
        "augment --times 1",
        "minimize",
        "verify",
        "bench",
        "generate 1 --from -",
        "solve -f case",
    ] {
        Sandbox::new().pipe(command, &input).refuses("pencil-mark");
    }
}

#[test]
fn shards_of_the_data_set_commands_join_to_the_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", format!("puzzle\n{}{}", head("easy", 9), one_of_each().join("\n")));
    for command in [
        "canon -f csv",
        "rate -f jsonl",
        "minimize --seed 1",
        "solutions",
        "augment --times 2 --seed 1",
    ] {
        let parts: String = (1..=4)
            .map(|part| sandbox.run(&format!("{command} in.csv --shard {part}/4")).stdout)
            .collect();
        assert_eq!(parts, sandbox.run(&format!("{command} in.csv")).exits(1), "{command}");
    }
}

#[test]
fn generate_meets_its_ranges() {
    let spread = run("generate 12 --seed 1 --clues 30..33 --symmetry rotational", "", 0);
    assert_eq!(Vec::from_iter(spread.lines().map(clues)), [30, 31, 32, 33].repeat(3));
    assert!(
        spread
            .lines()
            .all(|it| it.chars().zip(it.chars().rev()).all(|(a, b)| (a == '.') == (b == '.')))
    );
    let mixed = run("generate 4 --seed 1 --kind multiple,unsolvable", "", 0);
    assert_eq!(run("solve", &mixed, 1), "multiple\nunsolvable\n".repeat(2));
    assert_eq!(
        run("rate --by se,depth", &run("generate 9 --seed 1 --se 2.6 --depth 1..", "", 0), 0),
        "2.6\t1\n".repeat(9)
    );
    for options in ["--depth 3", "--se 12..", "--clues 10..30", "--se 1.5 --kind clash"] {
        assert_eq!(
            Sandbox::new().run(&format!("generate 5 --seed 1 {options}")).code,
            Some(2),
            "{options}"
        );
    }

    let graded = run("generate 8 --seed 1 --from - --clues 40..43", &head("minimal", 3), 0);
    assert_eq!(Vec::from_iter(graded.lines().map(clues)), [40, 41, 42, 43].repeat(2));
    run("solve", &graded, 0);
    let chosen = run("generate 30 --seed 1 --from - --search 0", &head("minimal", 20), 0);
    assert_eq!(run("rate --by search", &chosen, 0), "0\n".repeat(30));
    Sandbox::new()
        .pipe("generate 1 --from - --depth 3", head("minimal", 20))
        .refuses("no puzzle of that kind");
}

#[test]
fn a_large_file_is_gone_round_as_a_pipe_is() {
    let (sandbox, puzzles) = (Sandbox::new(), data("easy").repeat(110) + &line("hard", 0));
    let from = |name| {
        sandbox
            .write("in.txt", &puzzles)
            .pipe(&format!("generate 250000 --seed 1 --from {name}"), &puzzles)
            .exits(0)
    };
    let made = from("in.txt");
    assert!(made == from("-"));
    assert_eq!(
        Vec::from_iter((0..).zip(made.lines()).filter(|(_, it)| clues(it) != 40).map(|it| it.0)),
        [110_000, 220_001]
    );
}
