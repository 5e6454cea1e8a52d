//! An output's name picks its format, and a user's rows keep every column on the way there.

use serde_json::{Value, json};

use crate::support::*;

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn pair(index: usize) -> (String, String) {
    (line("minimal", index), line("minimal.answers", index))
}

#[test]
fn a_name_gives_what_its_format_does() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", data("sample"));
    let commands = [
        "solve in.txt",
        "canon in.txt",
        "generate 3 --seed 1",
        "augment in.txt --times 2 --seed 1",
        "dedup in.txt",
    ];
    for command in commands {
        for format in ["csv", "tsv", "jsonl", "json", "parquet", "npy"] {
            for compression in ["", ".gz", ".zst"] {
                let (named, told) = (format!("a.{format}{compression}"), format!("b{compression}"));
                sandbox.run(&format!("{command} -o {named} -q")).exits(0);
                sandbox.run(&format!("{command} -o {told} -f {format} -q")).exits(0);
                let bytes = |name: &str| std::fs::read(sandbox.path(name)).unwrap();
                assert_eq!(bytes(&named), bytes(&told), "{command} -o {named}");
                sandbox.run(&format!("solve {named}")).exits(0);
            }
        }
    }
    sandbox.run("solve in.txt -o list.json").exits(0);
    assert_eq!(
        sandbox.json("list.json"),
        json!(objects(&sandbox.run("solve in.txt -f jsonl").exits(0)))
    );
    sandbox.run("solve in.txt -o bare.csv -f line").exits(0);
    assert_eq!(sandbox.read("bare.csv"), sandbox.run("solve in.txt").exits(0));
}

#[test]
fn a_name_that_cannot_be_honoured_is_refused() {
    let sandbox = Sandbox::new();
    let (puzzle, solution) = pair(0);
    sandbox.write("in.csv", format!("puzzle,solution\n{puzzle},{solution}\n"));
    for (arguments, cause) in [
        ("solve in.csv -o x.pdf", "writes no .pdf"),
        ("generate 1 -f csv -o x.XLSX.gz", "writes no .xlsx"),
        ("rate in.csv -o x.npy", "asks for npy"),
        ("explain in.csv -o x.csv", "asks for csv"),
        ("dedup in.csv -o x.npy", "\"solution\") cannot be carried"),
    ] {
        sandbox.run(arguments).refuses(cause);
        assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 1, "{arguments}");
    }
}

#[test]
fn text_stays_text_through_every_format() {
    let sandbox = Sandbox::new();
    let [a, b, c] = [0, 1, 2].map(|at| line("minimal", at).replace('.', "0"));
    let table =
        format!("id,puzzle,\"a, b\"\n007,{a},\"say \"\"hi\"\"\nété\"\n1e5,{b},\"\"\n\"#3\",{c},\n");
    sandbox.write("0.csv", &table);
    let names = ["0.csv", "1.jsonl", "2.parquet", "3.json", "4.tsv", "5.parquet", "6.csv"];
    for [from, to] in names.array_windows() {
        sandbox.run(&format!("dedup {from} -o {to} -q")).exits(0);
    }
    assert_eq!(sandbox.read("6.csv"), table);
    let expected = [
        json!({"id": "007", "puzzle": a, "a, b": "say \"hi\"\nété"}),
        json!({"id": "1e5", "puzzle": b, "a, b": ""}),
        json!({"id": "#3", "puzzle": c, "a, b": null}),
    ];
    assert_eq!(objects(&sandbox.read("1.jsonl")), expected);
}

#[test]
fn json_keeps_its_types_and_its_late_keys() {
    let sandbox = Sandbox::new();
    let record = |(at, puzzle): (usize, &str)| {
        let nested = [
            json!(null),
            json!([]),
            json!([{"a": [1, null], "b": null}, null, {"a": [], "b": true}]),
        ];
        let score = if at < 900 { json!(at) } else { json!(0.5) };
        let mut record = json!({"puzzle": puzzle, "nested": nested[at % 3], "score": score});
        if at == 999 {
            record["verylate"] = "here".into();
        }
        record
    };
    let mut records = Vec::from_iter(data("minimal").lines().enumerate().map(record));
    sandbox.write("in.jsonl", String::from_iter(records.iter().map(|it| format!("{it}\n"))));
    sandbox.run("dedup in.jsonl -o out.parquet").exits(0);
    for record in &mut records {
        (record["score"], record["verylate"]) =
            (record["score"].as_f64().into(), record["verylate"].take());
    }
    assert_eq!(objects(&sandbox.run("dedup out.parquet -f jsonl").exits(0)), records);
    let table = sandbox.run("dedup in.jsonl -f csv").exits(0);
    assert!(table.starts_with("nested,puzzle,score,verylate\n") && table.ends_with(",0.5,here\n"));
}

#[test]
fn what_cannot_be_carried_is_refused_by_name() {
    let sandbox = Sandbox::new();
    let (a, b) = (line("minimal", 0), line("minimal", 1));
    sandbox.write(
        "mixed.jsonl",
        format!("{}\n{}\n", json!({"puzzle": a, "id": 1}), json!({"puzzle": b, "id": "x"})),
    );
    sandbox
        .run("dedup mixed.jsonl -o x.parquet")
        .refuses("mixed.jsonl:2: column \"id\" cannot be carried");
    sandbox.write("latin.csv", [format!("puzzle,note\n{a},caf").as_bytes(), b"\xe9\n"].concat());
    sandbox
        .run("dedup latin.csv -o x.jsonl")
        .refuses("latin.csv:2: column \"note\" cannot be carried");
    sandbox.write(
        "games.xml",
        format!("<all><game data=\"{a}\" by=\"me\"/><game data=\"{b}\" by=\"you\"/></all>"),
    );
    sandbox.run("dedup games.xml").refuses("field \"by\" cannot be carried");
    assert_eq!(sandbox.run("dedup games.xml -f line").exits(0), format!("{a}\n{b}\n"));
}

#[test]
fn append_adds_keys_and_columns_under_free_names() {
    let sandbox = Sandbox::new();
    let ((puzzle, solution), many) = (pair(0), line("ambiguous", 0));
    let clues = puzzle.bytes().filter(u8::is_ascii_digit).count();
    sandbox.write(
        "in.jsonl",
        format!("{}\n{{'puzzle': '{many}'}}\n{{broken\n", json!({"puzzle": puzzle, "result": 1})),
    );
    let expected = [
        json!({"puzzle": puzzle, "result": 1, "result_2": solution}),
        json!({"puzzle": many, "result_2": "multiple"}),
        json!({"unread": "{broken", "result_2": "invalid"}),
    ];
    assert_eq!(objects(&sandbox.run("solve in.jsonl -f append").exits(1)), expected);

    sandbox.write("in.csv", format!("puzzle,clues\n{puzzle},x\n{many},y\n"));
    let rows = format!("{puzzle},x,{clues}\n{many},y,multiple\n");
    let twice = sandbox.run("rate in.csv in.csv --by clues -f append").exits(1);
    assert_eq!(twice, format!("puzzle,clues,clues_2\n{rows}{rows}"));
    sandbox.run("rate in.csv --by clues -f append -o rated.parquet").exits(1);
    let expected = [
        json!({"puzzle": puzzle, "clues": "x", "clues_2": clues, "status": "solved"}),
        json!({"puzzle": many, "clues": "y", "clues_2": null, "status": "multiple"}),
    ];
    assert_eq!(objects(&sandbox.run("dedup rated.parquet -f jsonl").exits(0)), expected);
}

#[test]
fn inputs_that_do_not_agree_are_refused() {
    let sandbox = Sandbox::new();
    let (a, b) = (line("minimal", 0), line("minimal", 1));
    sandbox
        .write("a.csv", format!("puzzle,id\n{a},1\n"))
        .write("b.csv", format!("puzzle,source\n{b},x\n"));
    sandbox.write("c.txt", format!("{b}\n")).write("empty.txt", "");
    for command in ["dedup", "solve -f append", "augment --times 1", "dedup -f parquet"] {
        for other in ["b.csv", "c.txt"] {
            sandbox
                .run(&format!("{command} a.csv {other}"))
                .refuses("cannot share a file with those of a.csv");
        }
        sandbox.run(&format!("{command} empty.txt a.csv empty.txt")).exits(0);
    }
    assert_eq!(sandbox.run("dedup a.csv b.csv c.txt -f line").exits(0), format!("{a}\n{b}\n"));
}

#[test]
fn the_columns_of_a_json_object_stay_with_their_puzzles() {
    let ((a, first), (b, second)) = (pair(0), pair(1));
    let expected = json!([
        {"x": a, "y": first, "n": 1, "index": "0"},
        {"x": b, "y": second, "n": 2, "index": "1"},
    ]);
    let index = ["0", "1", "2"];
    for input in [
        json!({"x": [a, b, a], "y": [first, second, first], "n": [1, 2, 3], "index": index}),
        json!({"x": {"0": a, "1": b}, "y": {"0": first, "1": second}, "n": {"0": 1, "1": 2}}),
        json!({"columns": ["x", "y"], "data": [[a, first], [b, second]], "n": [1, 2], "index": index[..2]}),
    ] {
        let kept = Sandbox::new().pipe("dedup", input.to_string()).exits(0);
        assert_eq!(serde_json::from_str::<Value>(&kept).unwrap(), expected);
        let table = Sandbox::new().pipe("dedup -f csv", input.to_string()).exits(0);
        let rows = format!("{a},{first},1,0\n{b},{second},2,1\n");
        let index_first = format!("{a},{first},0,1\n{b},{second},1,2\n");
        let has_map = input["x"].is_object();
        assert_eq!(
            table,
            if has_map {
                format!("x,y,n,index\n{rows}")
            } else {
                format!("x,y,index,n\n{index_first}")
            }
        );
    }
}

#[test]
fn augment_moves_a_mask_and_refuses_other_values() {
    let record = |puzzle: &str| {
        let clues = Vec::from_iter(puzzle.chars().map(|cell| cell != '.'));
        let blanks =
            String::from_iter(clues.iter().map(|&is_clue| if is_clue { '0' } else { '1' }));
        let numbers = Vec::from_iter(clues.iter().map(|&is_clue| u8::from(is_clue)));
        json!({"puzzle": puzzle, "clues": clues, "blanks": blanks, "square": Vec::from_iter(numbers.chunks(9))})
    };
    let (sandbox, mut original) = (Sandbox::new(), record(&line("minimal", 0)));
    let copies =
        objects(&sandbox.pipe("augment --times 5 --seed 1", original.to_string()).exits(0));
    assert_eq!(copies.len(), 5);
    for copy in copies {
        assert_ne!(copy, original);
        assert_eq!(copy, record(copy["puzzle"].as_str().unwrap()));
    }
    let weights = Vec::from_iter((0..81).map(|cell| f64::from(cell) / 7.0));
    for other in [
        json!(weights),
        json!(line("minimal", 1)),
        json!(vec![[1, 2]; 80].into_iter().chain([[3, 4]]).collect::<Vec<_>>()),
    ] {
        original["zother"] = other;
        let ran =
            sandbox.pipe("augment --times 1 --column puzzle", format!("{original}\n{original}\n"));
        ran.refuses(":1: column \"zother\" holds 81 values");
    }
    let (puzzle, solution) = pair(0);
    let damaged = format!("puzzle,solution\n{puzzle},{solution}\n{puzzle},{}\n", &solution[1..]);
    sandbox.pipe("augment --times 1", damaged).refuses(":3: its solution is damaged");
}

#[test]
fn count_marks_what_passes_its_default_limit() {
    let (sandbox, input) =
        (Sandbox::new(), format!("{}\n{}\n", line("minimal", 0), ".".repeat(81)));
    let ran = sandbox.pipe("count -q", &input);
    assert!(ran.stderr.contains(":2: too-many"), "{}", ran.stderr);
    assert_eq!(ran.exits(1), "1\ntoo-many\n");
    assert_eq!(sandbox.pipe("count --limit 1000", &input).exits(0), "1\n1000\n");
}

#[test]
fn no_flipped_bit_of_our_parquet_gives_other_puzzles() {
    let sandbox = Sandbox::new();
    sandbox.run("generate 40 --seed 1 -o whole.parquet").exits(0);
    let expected = sandbox.run("canon whole.parquet").exits(0);
    let whole = std::fs::read(sandbox.path("whole.parquet")).unwrap();
    let mut refused = 0;
    for bit in (0..whole.len() * 8).step_by((whole.len() * 8 / 300) | 1) {
        let mut bytes = whole.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        let ran = sandbox.write("flipped.parquet", bytes).run("canon flipped.parquet");
        assert!(ran.code != Some(0) || ran.stdout == expected, "bit {bit}");
        refused += usize::from(ran.code == Some(2));
    }
    assert!(refused > 50, "{refused}");
}
