//! `solve` and `count`: answers, order, statuses and statistics.

use crate::support::*;

const SAMPLES: [&str; 5] = ["easy", "minimal", "hard", "ambiguous", "unsolvable"];

fn all_samples(suffix: &str) -> String {
    SAMPLES.map(|name| data(&format!("{name}{suffix}"))).concat()
}

#[test]
fn answers_do_not_depend_on_engine_threads_or_mapping() {
    let (sandbox, puzzles, answers) = (Sandbox::new(), all_samples(""), all_samples(".answers"));
    sandbox.write("all.txt", &puzzles);
    for engine in lane_engines() {
        for way in ["all.txt -j1", "all.txt -j5", "all.txt --no-mmap -j2", "-j3"] {
            let output = sandbox.pipe(&format!("solve --engine {engine} {way}"), &puzzles).exits(1);
            assert!(output == answers, "{engine} {way}");
        }
    }
    assert_eq!(
        sandbox.pipe("solve --engine backtrack", data("easy")).exits(0),
        data("easy.answers")
    );
}

#[test]
fn a_file_of_many_windows_keeps_its_order_and_line_numbers() {
    let sandbox = Sandbox::new();
    sandbox.write("big.txt", data("easy").replace('\n', "\r\n").repeat(120) + "bad");
    for way in ["", "--no-mmap"] {
        let ran = sandbox.run(&format!("solve big.txt {way}"));
        assert!(ran.stderr.starts_with("big.txt:120001: invalid"), "{}", ran.stderr);
        assert!(ran.exits(1) == data("easy.answers").repeat(120) + "invalid\n");
    }
}

#[test]
fn a_quoted_line_break_is_honoured_past_the_sample() {
    let rows = data("easy").replace('\n', ",plain\n").repeat(15);
    let text = format!("{rows}{}", data("easy").replace('\n', ",\"two\nlines\"\n"));
    assert!(Sandbox::new().pipe("solve", text).exits(0) == data("easy.answers").repeat(16));
}

#[test]
fn each_status_keeps_its_place_and_has_its_diagnostic() {
    let sandbox = Sandbox::new();
    let ran = sandbox.write("in.txt", one_of_each().join("\n")).run("solve in.txt -q");
    assert_eq!(
        ran.stderr,
        "in.txt:3: unsolvable: no grid fits the clues\n\
         in.txt:4: invalid: found 3 cells in \"1.3\", expected 81\n\
         in.txt:5: unsolvable: the clues at r1c1 and r1c2 clash: both are 1\n"
    );
    let solution = line("easy.answers", 0);
    assert_eq!(ran.exits(1), format!("multiple\n{solution}\nunsolvable\ninvalid\nunsolvable\n"));
}

#[test]
fn only_ten_diagnostics_are_shown() {
    let ran = Sandbox::new().pipe("solve -q", line("easy", 0) + &"\nx".repeat(25));
    assert_eq!(ran.stderr.lines().count(), 11);
    assert!(ran.stderr.ends_with("... and 15 more\n"));
}

#[test]
fn empty_input_gives_empty_output() {
    for format in ["line", "append", "csv", "jsonl", "grid", "list"] {
        assert_eq!(Sandbox::new().run(&format!("solve -f {format}")).exits(0), "");
    }
}

#[test]
fn files_of_different_layouts_are_solved_in_turn() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.txt", line("easy", 0))
        .write("b.csv", format!("id,puzzle\n7,{}", line("easy", 2)));
    let ran =
        sandbox.pipe("solve a.txt - b.csv", format!("{{\"puzzle\": \"{}\"}}", line("easy", 1)));
    assert!(ran.stderr.contains("b.csv: comma-separated fields, puzzles in column 2 (\"puzzle\")"));
    assert_eq!(ran.exits(0), data("easy.answers")[..3 * 82]);
}

#[test]
fn column_overrides_detection() {
    let (first, second) = (line("easy", 0), line("easy", 1));
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", format!("puzzle,Other\n{first},{second}\n"));
    sandbox.write("in.jsonl", format!("{{\"puzzle\":\"{first}\",\"other\":\"{second}\"}}\n"));
    for file in ["in.csv", "in.jsonl"] {
        for column in ["2", "other"] {
            let output = sandbox.run(&format!("solve {file} --column {column}")).exits(0);
            assert_eq!(output.trim(), line("easy.answers", 1));
        }
        sandbox.run(&format!("solve {file} --column nope")).refuses("the columns are \"puzzle\"");
        sandbox.run(&format!("solve {file} --column 3")).refuses("no column 3");
    }
}

#[test]
fn any_and_smallest_solve_ambiguous_puzzles() {
    let sandbox = Sandbox::new();
    sandbox.run("generate 200 --seed 1 --kind multiple --clues 32 -o in.txt").exits(0);
    let smallest = sandbox.run("solve in.txt --solution smallest").exits(0);
    assert_eq!(smallest, sandbox.run("solve in.txt --solution any --engine backtrack").exits(0));
    let any = sandbox.run("solve in.txt --solution any").exits(0);
    assert_eq!(sandbox.pipe("verify in.txt -", any).exits(0), "");
}

#[test]
fn counts_are_exact_up_to_the_limit() {
    let sandbox = Sandbox::new();
    let counts = data("ambiguous.counts");
    assert_eq!(sandbox.pipe("count --limit 1000000", data("ambiguous")).exits(0), counts);
    let counts: Vec<u64> = counts.lines().map(|count| count.parse().unwrap()).collect();
    let ran = sandbox.pipe("count --limit 20", data("ambiguous"));
    let reached = counts.iter().filter(|&&count| count >= 20).count();
    assert!(ran.stderr.contains(&format!(" {reached} reached the limit of 20")));
    assert_eq!(
        ran.exits(0),
        counts.iter().map(|count| format!("{}\n", count.min(&20))).collect::<String>()
    );
}

#[test]
fn statistics_count_every_status() {
    let sandbox = Sandbox::new();
    sandbox.pipe("solve --stats s.json -j3 --engine portable", all_samples("") + "x\n").exits(1);
    let stats = sandbox.json("s.json");
    let expected = [
        ("version", 1),
        ("records", 5001),
        ("solved", 3000),
        ("multiple", 1000),
        ("unsolvable", 1000),
        ("invalid", 1),
        ("threads", 3),
    ];
    for (key, value) in expected {
        assert_eq!(stats[key], value, "{key}");
    }
    assert_eq!(stats["engine"], "portable");
    for key in ["guesses", "wall_seconds", "puzzles_per_second"] {
        assert!(stats[key].as_f64().unwrap() > 0.0, "{key}");
    }
    let histogram = stats["details"]["guess_histogram"].as_array().unwrap();
    assert_eq!(histogram.iter().map(|count| count.as_u64().unwrap()).sum::<u64>(), 5000);
    assert_eq!(stats["details"]["hardest"].as_array().unwrap().len(), 10);
}

#[test]
fn a_run_that_cannot_start_says_why() {
    let sandbox = Sandbox::new();
    let lacking = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    sandbox.run(&format!("solve --engine {lacking}")).refuses("portable, backtrack");
    sandbox.run("solve absent.txt").refuses("absent.txt");
    sandbox.run("solve .").refuses("directory");
    sandbox.run("solve - -").refuses("only once");
    sandbox.run("solve --guesses").refuses("named columns");
    sandbox.run("solve -j 0").refuses("--threads");
    sandbox.run("count -f grid").refuses("possible values");
    sandbox.pipe("solve", "Dear diary,\n").refuses("found no puzzle");
}

#[test]
fn every_command_has_an_example_and_completions() {
    let sandbox = Sandbox::new();
    let script = sandbox.run("completions bash").exits(0);
    let help = sandbox.run("--help").exits(0);
    let commands = "solve count solutions verify generate split trace dedup canon rate augment minimize bench stats completions";
    for command in commands.split(' ') {
        assert!(help.contains(&format!("\n  {command} ")), "{help}");
        assert!(
            sandbox
                .run(&format!("{command} --help"))
                .exits(0)
                .contains(&format!("\n  lanedoku {command} "))
        );
        assert!(script.contains(&format!("lanedoku,{command})")));
    }
}
