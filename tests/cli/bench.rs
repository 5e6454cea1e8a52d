//! `bench`: peers, their failures, and saved runs.

use crate::support::*;

fn with_puzzles() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("easy.txt", data("easy").replace('.', "0"));
    sandbox
}

fn peer(name: &str, arguments: &str) -> String {
    let command = format!("{name}=\"{}\" {arguments}", lanedoku());
    format!("--peer {}", shlex::try_quote(&command).unwrap())
}

#[test]
fn every_solver_gets_its_samples() {
    let sandbox = with_puzzles();
    let peers =
        peer("filter", "solve -f csv") + " " + &peer("files", "solve {input} --output={output}");
    let options =
        "--first 50 --runs 3 -j 1,2 --engine portable,backtrack --json b.json --plot b.svg";
    let table = sandbox.run(&format!("bench easy.txt {options} {peers}")).exits(0);
    assert!(
        table.contains("--solution unique")
            && table.contains("solve -f csv")
            && table.contains("1.00x")
    );

    let corpus = &sandbox.json("b.json")["files"][0];
    assert_eq!(corpus["puzzles"], 50);
    let samples = |key: &str| -> Vec<_> {
        corpus["rows"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row[key].as_array().unwrap().len())
            .collect()
    };
    assert_eq!(samples("command_seconds"), [3; 6]);
    assert_eq!(samples("solver_seconds"), [3, 3, 3, 3, 0, 0]);
    let chart = sandbox.read("b.svg");
    assert_eq!(
        [chart.matches("class=\"ours\"").count(), chart.matches("class=\"peer\"").count()],
        [4, 2]
    );
}

#[cfg(unix)]
#[test]
fn a_failing_peer_gets_a_cause_and_no_figure() {
    let sandbox = with_puzzles();
    for (command, cause) in [
        ("cat", "wrong answer for puzzle 1: wrong-verdict"),
        ("true", "wrong answer for puzzle 1: missing"),
        ("sh -c \"echo oops >&2; exit 1\"", "crashed or failed (exit status: 1): oops"),
        ("sleep 60", "timed out after 2 s"),
        ("./absent", "cannot run ./absent"),
    ] {
        let arguments = format!(
            "bench easy.txt --first 5 --runs 1 --timeout 2 --json b.json --peer 'bad={command}'"
        );
        let table = sandbox.run(&arguments).exits(1);
        assert!(table.contains(&format!("no figure: {cause}")), "{table}");
        assert_eq!(
            sandbox.json("b.json")["files"][0]["rows"][1]["command_seconds"],
            serde_json::json!([])
        );
    }
}

#[test]
fn a_chart_is_not_written_under_another_formats_name() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", data("sample")).run("bench in.txt --plot c.png").refuses("only SVG");
    assert!(!sandbox.path("c.png").exists());
}

#[cfg(unix)]
#[test]
fn a_failure_shows_what_to_act_on() {
    let (sandbox, solution) = (with_puzzles(), line("easy.answers", 0));
    let table = |peer: &str| {
        sandbox
            .write("peer.sh", peer)
            .run("bench easy.txt --first 5 --runs 1 --timeout 1 --peer 'bad=sh peer.sh'")
            .exits(1)
    };
    let wrong = table(&format!("yes {solution} | head -n 5"));
    let details = format!(
        "    puzzle    {}\n    expected  {}\n    actual    {solution}\n",
        line("easy", 1),
        line("easy.answers", 1)
    );
    assert!(
        wrong.contains("puzzle 2: clue-changed: at r1c") && wrong.ends_with(&details),
        "{wrong}"
    );
    let crashed = table(&format!("echo {solution}; seq 100000 >&2; kill -SEGV $$"));
    assert!(crashed.contains("it wrote 1 of 5 answers\n    it may fail on any input"), "{crashed}");
    assert!(crashed.ends_with("stderr: 99999\n    stderr: 100000\n"), "{crashed}");
    let noisy = table("yes noise >&2");
    assert!(
        noisy.contains("timed out after 1 s\n    it wrote 0 of 5") && noisy.len() < 2000,
        "{noisy}"
    );
}

#[cfg(unix)]
#[test]
fn the_puzzle_at_fault_is_found_though_the_solver_buffers() {
    let (sandbox, culprit) = (with_puzzles(), line("easy", 136));
    for (fault, words) in [("sleep 60", "timed out after 1 s"), ("exit 3", "crashed or failed")] {
        let solver = format!("grep -qF {culprit} \"$1\" && {fault}; cat \"$1\"");
        let command = "bench easy.txt --runs 1 --timeout 1 --peer 'bad=sh peer.sh {input}'";
        let table = sandbox.write("peer.sh", solver).run(command).exits(1);
        let blame = format!("puzzle 137 is at fault: given only that, it {words}");
        assert!(table.contains("it wrote 0 of 1000") && table.contains(&blame), "{table}");
        assert!(table.contains(&culprit), "{table}");
    }
    let solver = "[ $(wc -l < \"$1\") -le 300 ]";
    let command = "bench easy.txt --runs 1 --peer 'small=sh peer.sh {input}'";
    let table = sandbox.write("peer.sh", solver).run(command).exits(1);
    assert!(table.contains("no one puzzle is at fault"), "{table}");
}

#[cfg(unix)]
#[test]
fn a_peer_passes_only_with_true_verdicts() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", data("ambiguous"));
    let bench = |words: &str, options: &str| {
        let peer = format!("--peer 'mine=sed \"s/.*/{words}/\"'");
        sandbox.run(&format!("bench in.txt --first 5 --runs 1 {peer} {options}"))
    };
    bench("It has multiple solutions.", "").exits(0);
    for (words, options) in [("&", ""), ("Segmentation fault", ""), ("Not unique", "--strict")] {
        assert!(bench(words, options).exits(1).contains("puzzle 1: wrong-verdict"), "{words}");
    }
}

#[cfg(unix)]
#[test]
fn names_stay_text_in_the_table_and_the_chart() {
    let (sandbox, name) = (Sandbox::new(), "a\x1b\u{fffe}<\n");
    let arguments = format!("bench '{name}' --runs 1 --plot c.svg --peer '{name}b=cat'");
    let table = sandbox.write(name, data("sample")).run(&arguments).exits(1);
    for (text, shown) in
        [(table, "a\\x1b\\u{fffe}<\\n"), (sandbox.read("c.svg"), "a\\x1b\\u{fffe}&lt;\\n")]
    {
        assert!(!text.contains(['\x1b', '\u{fffe}']) && text.matches(shown).count() >= 2, "{text}");
    }
}

#[cfg(unix)]
#[test]
fn a_slow_peer_takes_what_fits_in_the_budget() {
    let sandbox = with_puzzles();
    // It takes 20 ms a puzzle, and keeps the last input that it had.
    let solver =
        "sleep $(awk 'END { print NR / 50 }' \"$1\"); cp \"$1\" last.txt; \"$2\" solve \"$1\"";
    let peer = format!("--peer 'slow=sh peer.sh {{input}} \"{}\"'", lanedoku());
    let command = format!("bench easy.txt -j1 --runs 1 --budget 1 --json b.json {peer}");
    let table = sandbox.write("peer.sh", solver).run(&command).exits(0);
    let taken = sandbox.read("last.txt");
    assert!((1..=50).contains(&taken.lines().count()), "{table}");
    let report = sandbox.json("b.json");
    let rows = &report["files"][0]["rows"];
    assert_eq!(rows[1]["puzzles"], taken.lines().count());
    let each = |at: usize| {
        rows[at]["command_seconds"][0].as_f64().unwrap()
            / rows[at]["puzzles"].as_f64().unwrap_or(1000.0)
    };
    let cells = Vec::from_iter(table.lines().last().unwrap().split_whitespace().rev());
    let ratio: f64 = cells[1].trim_end_matches('x').parse().unwrap();
    assert_eq!(cells[0], taken.lines().count().to_string());
    assert!((ratio / (each(1) / each(0)) - 1.0).abs() < 0.02, "{table}");
    sandbox.run("bench easy.txt --budget 5 --timeout 5").refuses("shorter than --timeout");
}

#[cfg(unix)]
#[test]
fn on_a_suite_no_fault_hides_another() {
    let sandbox = Sandbox::new();
    let texts = ["hangs", "crashes", "errs", "fine\x1b", "errs"];
    let rows = texts.iter().enumerate().map(|(at, text)| format!("{},{text}\n", line("easy", at)));
    sandbox.write("suite.csv", format!("puzzle,tests\n{}", String::from_iter(rows)));
    sandbox.run("dedup suite.csv -o suite.parquet").exits(0);
    let [hangs, crashes, errs] = [0, 1, 4].map(|at| line("easy", at));
    let faults = format!("{hangs}) sleep 60;; {crashes}) exit 3;; {errs}) echo unsolvable;;");
    sandbox
        .write("peer.sh", format!("case $(cat \"$1\") in {faults} *) \"$2\" solve \"$1\";; esac"));
    let peers =
        format!("--peer 'bad=sh peer.sh {{input}} \"{}\"' {}", lanedoku(), peer("good", "solve"));
    for name in ["suite.csv", "suite.parquet"] {
        let table = sandbox
            .run(&format!("bench {name} --runs 1 --timeout 2 --json b.json {peers}"))
            .exits(1);
        let words = Vec::from_iter(table.split_whitespace()).join(" ");
        let cases = "case tests bad good 1 hangs timed out right 2 crashes crashed right \
                     3 errs 1 wrong from case 5, 1 right right 4 fine\\x1b right right";
        assert!(words.contains("it failed 3 of 5 cases") && words.ends_with(cases), "{table}");
        let rows = &sandbox.json("b.json")["files"][0]["rows"];
        assert_eq!(
            rows[1]["cases"],
            serde_json::json!(["timed-out", "crashed", "right", "right", "wrong"])
        );
        assert!(rows[2]["failure"].is_null());
    }
}
