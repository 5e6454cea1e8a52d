//! `--shard` and `stats`.

use crate::compression::gzip;
use crate::support::*;

/// Two files with a title, a header, mixed line ends, a damaged row and no last line end.
fn two_files() -> Sandbox {
    let row = |(index, record): (usize, &String)| {
        format!("{index},{record}{}", ["\r\n", "\n", "\r"][index % 3])
    };
    let rows: String = one_of_each().iter().enumerate().map(row).collect();
    let sandbox = Sandbox::new();
    sandbox
        .write("a.csv", format!("Title\r\nid,puzzle\r\n{rows}"))
        .write("b.txt", data("easy")[..400].trim_end());
    sandbox
}

#[test]
fn shards_join_to_the_whole_in_every_format() {
    let sandbox = two_files();
    for options in [
        "solve",
        "solve -f append",
        "solve -f csv",
        "solve -f jsonl --no-mmap",
        "solve -f grid",
        "solve -f list",
        "count -f csv",
    ] {
        // Rows that keep their columns must have the same ones.
        let files = if options.ends_with("append") { "a.csv a.csv" } else { "a.csv b.txt" };
        let command = format!("{options} {files} -q");
        let whole = sandbox.run(&command);
        for count in [1, 2, 7, 23] {
            let shards: Vec<_> = (1..=count)
                .map(|index| sandbox.run(&format!("{command} --shard {index}/{count}")))
                .collect();
            assert_eq!(shards.iter().map(|ran| &ran.stdout[..]).collect::<String>(), whole.stdout);
            assert_eq!(shards.iter().map(|ran| &ran.stderr[..]).collect::<String>(), whole.stderr);
        }
    }
}

#[test]
fn a_shard_may_start_at_any_byte() {
    let (sandbox, text) = (Sandbox::new(), format!("{}\r\n\r\nx\ry\n", line("easy", 0)));
    let whole = sandbox.write("in.txt", &text).run("solve in.txt -f jsonl").exits(1);
    let count = text.len() + 5;
    let shard =
        |index| sandbox.run(&format!("solve in.txt -f jsonl --shard {index}/{count}")).stdout;
    assert_eq!((1..=count).map(shard).collect::<String>(), whole);
}

#[test]
fn input_that_cannot_be_split_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.pipe("solve --shard 1/2", data("easy")).refuses("cannot split a pipe");
    let quoted = format!("{},\"two\nlines\"\n", line("easy", 0));
    let late = data("easy").replace('\n', ",note\n").repeat(20) + &quoted;
    let grids = sandbox.run("generate 5 --seed 1 -f grid").exits(0);
    for contents in [gzip(data("easy")), quoted.into(), late.into(), grids.into()] {
        sandbox.write("in", contents).run("solve in --shard 2/2").refuses("--shard cannot split");
    }
    for shard in ["0/2", "3/2", "1"] {
        sandbox.run(&format!("solve in --shard {shard}")).refuses("expected I/N");
    }
}

#[test]
fn statistics_merge_only_as_a_complete_set() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", data("easy") + &line("hard", 0) + "\nx\n");
    for index in 1..=3 {
        sandbox.run(&format!("solve in.txt --shard {index}/3 --stats {index}.json"));
    }
    sandbox.run("stats 3.json 1.json 2.json -o all.json").exits(0);
    let all = sandbox.json("all.json");
    assert_eq!([&all["records"], &all["solved"], &all["invalid"]], [1002, 1001, 1]);
    assert_eq!(all["details"]["hardest"][0]["line"], 1001);
    assert!(all.get("shard").is_none());

    sandbox.run("stats 1.json 3.json").refuses("missing: 2/3");
    sandbox.run("stats 1.json 2.json 2.json 3.json").refuses("2/3 is repeated");
    sandbox.run("count in.txt --shard 2/3 --stats other.json").exits(0);
    sandbox.run("stats 1.json other.json 3.json").refuses("different runs");
    for options in ["--column 1", "-f csv", "--layout table"] {
        sandbox.run(&format!("solve in.txt --shard 2/3 --stats other.json {options}")).exits(0);
        sandbox.run("stats 1.json other.json 3.json").refuses("different runs");
    }
    sandbox.write("copy.txt", sandbox.read("in.txt"));
    sandbox.run("solve copy.txt --shard 2/3 --stats other.json").exits(0);
    sandbox.run("stats 1.json other.json 3.json").refuses("different runs");
    sandbox.run("solve ./in.txt --shard 2/3 --stats other.json").exits(0);
    sandbox.run("stats 1.json other.json 3.json").exits(0);
    sandbox.run("stats in.txt").refuses("not a statistics file");
    sandbox.pipe("stats -", "{\"version\": 999}").refuses("newer lanedoku");
}
