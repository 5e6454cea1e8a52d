//! Public corpora, which are not in the repository. `docs/design.md` says how to run these.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use crate::support::*;

fn corpus(name: &str) -> PathBuf {
    let folder = std::env::var_os("LANEDOKU_CORPORA").expect("LANEDOKU_CORPORA names the folder");
    std::path::absolute(folder).unwrap().join(name)
}

fn run_on(name: &str, arguments: &str) -> Ran {
    Sandbox::new().command(arguments).arg(corpus(name)).output().unwrap().into()
}

#[test]
#[ignore = "needs LANEDOKU_CORPORA"]
fn every_corpus_gives_its_known_answers() {
    let (table, mut engines) = (fs::read_to_string(corpus("answers.tsv")).unwrap(), lane_engines());
    if cfg!(debug_assertions) && std::env::var_os("LANEDOKU").is_none() {
        // It needs the full optimiser, without which one hard corpus takes many minutes.
        engines.retain(|engine| *engine != "portable");
        writeln!(std::io::stderr(), "NOT CHECKED: the portable engine; add --release").unwrap();
    }
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let [name, records, solved, _, _, hash] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("unexpected row: {row}");
        };
        let bytes = fs::read(corpus(name)).unwrap();
        for (engine, threads) in engines.iter().flat_map(|engine| [(engine, 1), (engine, 5)]) {
            let arguments = format!("solve --engine {engine} -j{threads}");
            for ran in [run_on(name, &arguments), Sandbox::new().pipe(&arguments, &bytes)] {
                assert_eq!(
                    sha256(ran.exits(i32::from(records != solved))),
                    hash,
                    "{name}: {arguments}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs LANEDOKU_CORPORA"]
fn published_files_give_their_published_results() {
    run_on("as-published/16x16.txt", "solve").refuses("16x16 puzzles");
    assert_eq!(
        sha256(run_on("as-published/codegolf-hard.txt", "solve -f append").exits(0)),
        "b3df4de0e6f9d94b923ff2474db4da792c37e17ed4ad8dca2537fb4d65d35c83"
    );
    let published = fs::read_to_string(corpus("as-published/tdoku-counts.txt")).unwrap();
    let counts: Vec<_> = published.lines().map(|line| line.split(':').nth(1).unwrap()).collect();
    assert_eq!(counts.len(), 43);
    assert_eq!(
        run_on("as-published/tdoku-counts.txt", "count").exits(0).lines().collect::<Vec<_>>(),
        counts
    );
}

#[test]
#[ignore = "needs LANEDOKU_CORPORA"]
fn forms_and_ratings_match_their_labels_under_any_symmetry() {
    let labels = |name: &str| -> Vec<Vec<String>> {
        let table = fs::read_to_string(corpus(&format!("labels/{name}.tsv"))).unwrap();
        assert!(table.lines().count() > 1);
        table.lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect()
    };
    let plain_and_disguised = |arguments: &str, puzzles: String| {
        let disguised = Sandbox::new().pipe("augment --times 1 --seed 1", &puzzles).exits(0);
        [puzzles, disguised].map(|puzzles| Sandbox::new().pipe(arguments, puzzles).exits(0))
    };
    for row in labels("canon") {
        let puzzles = if row[0] == "the first 2000 solutions of typical.txt" {
            run_on("typical.txt", "solve").exits(0).split_inclusive('\n').take(2000).collect()
        } else {
            fs::read_to_string(corpus(&row[0])).unwrap()
        };
        let forms = plain_and_disguised("canon", puzzles);
        assert!(forms.iter().all(|forms| row.contains(&sha256(forms))), "{}", row[0]);
    }
    let typical = labels("typical");
    let expected: String = typical.iter().map(|it| it[1..].join("\t") + "\n").collect();
    let puzzles = fs::read_to_string(corpus("typical.txt")).unwrap();
    let ratings = plain_and_disguised("rate --by depth,search", puzzles.clone());
    assert!(ratings.iter().all(|ratings| *ratings == expected));

    let tenths = |text: &str| text.replace('.', "").parse::<u8>().unwrap();
    // Each pair is a label and our rating.
    let rated = |puzzles: String, labels: Vec<&String>| -> Vec<(u8, u8)> {
        let [plain, disguised] = plain_and_disguised("rate --by se --se-limit 12", puzzles);
        assert!(plain == disguised && plain.lines().count() == labels.len());
        labels.into_iter().map(|it| tenths(it)).zip(plain.lines().map(tenths)).collect()
    };
    let typical = rated(puzzles, typical.iter().map(|it| &it[0]).collect());
    assert!(typical.iter().all(|&(label, ours)| label == ours || label.min(ours) > 44));
    let hardest = labels("se-hard");
    let puzzles = hardest.iter().map(|it| it[0].clone() + "\n").collect();
    let hardest = rated(puzzles, hardest.iter().map(|it| &it[1]).collect());
    for (pairs, range, floors) in [
        (&typical, 45..=119, [99.2, 99.8, 99.8]),
        (&hardest, 89..=103, [70.0, 92.0, 98.0]),
        (&hardest, 106..=119, [30.0, 80.0, 97.0]),
    ] {
        let pairs: Vec<_> = pairs.iter().filter(|(label, _)| range.contains(label)).collect();
        let shares = [0, 1, 2].map(|gap| {
            let within = pairs.iter().filter(|(label, ours)| label.abs_diff(*ours) <= gap);
            100.0 * within.count() as f64 / pairs.len() as f64
        });
        writeln!(std::io::stderr(), "labels {range:?}: {shares:.2?}% within 0, 0.1, 0.2").unwrap();
        assert!(shares.iter().zip(floors).all(|(&share, floor)| share >= floor));
    }
    let hard = labels("hard");
    let expected: String = hard.iter().map(|it| it[1..].join("\t") + "\n").collect();
    let ratings = plain_and_disguised(
        "rate --by depth,search",
        hard.iter().map(|it| it[0].clone() + "\n").collect(),
    );
    assert!(ratings.iter().all(|ratings| *ratings == expected));
}

/// Each line has a technique, a tab, and a position with the removals that HoDoKu expects.
#[test]
#[ignore = "needs LANEDOKU_CORPORA"]
fn hints_give_hodoku_s_removals() {
    let labels = fs::read_to_string(corpus("labels/hodoku.txt")).unwrap();
    assert!(!labels.is_empty());
    for (technique, position) in labels.lines().map(|line| line.split_once('\t').unwrap()) {
        let numbers = |word: &str| [1, 2, 0].map(|at| word.as_bytes()[at] - b'0');
        let mut expected =
            Vec::from_iter(position.split(':').nth(5).unwrap().split(' ').map(numbers));
        expected.sort_unstable();
        let arguments = format!("hint --technique {technique} --all -f jsonl");
        let row = Sandbox::new().pipe(&arguments, position).exits(0);
        let row: serde_json::Value = serde_json::from_str(&row).unwrap();
        let mut steps = row["steps"].as_array().unwrap().iter();
        assert!(steps.any(|step| step["remove"] == serde_json::json!(expected)), "{position}");
    }
}

#[test]
#[ignore = "needs LANEDOKU_CORPORA"]
fn every_puzzle_of_17_clues_is_a_known_one() {
    let sandbox = Sandbox::new();
    sandbox.run("generate 30 --seed 1 --clues 17 -o made.txt").exits(0);
    let mut command = sandbox.command("dedup made.txt --against");
    let ran = Ran::from(command.arg(corpus("17-clue.txt")).output().unwrap());
    assert!(ran.stderr.contains("30 in --against"), "{}", ran.stderr);
}
