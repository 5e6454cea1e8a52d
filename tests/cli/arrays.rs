//! NumPy and Parquet files, in and out.

use std::fs;

use crate::support::*;

fn input(name: &str) -> Vec<u8> {
    fs::read(in_repository("tests/inputs").join(name)).unwrap()
}

fn npy(descr: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

#[test]
fn arrays_are_written_alike_everywhere_and_read_again() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", data("easy") + &line("ambiguous", 0));
    for name in ["a.npy", "a.npy.gz"] {
        sandbox.run(&format!("solve in.txt -f npy -o {name}")).exits(1);
        let ran = sandbox.run(&format!("solve {name} --solution smallest"));
        assert!(ran.exits(0).starts_with(&data("easy.answers")));
    }
    let written = fs::read(sandbox.path("a.npy")).unwrap();
    assert!(written.len() == 128 + 1001 * 81 && written.ends_with(&[0; 81]));
    assert!(sandbox.command("solve in.txt -f npy").output().unwrap().stdout == written);
    sandbox.run("solve in.txt -o b.npy").exits(1);
    assert!(fs::read(sandbox.path("b.npy")).unwrap() == written);
}

#[test]
fn a_case_has_its_input_and_what_is_expected() {
    let sandbox = Sandbox::new();
    let cases = sandbox.run("generate 2 --seed 2 --kind unique,clash -f case").exits(0);
    let cases: Vec<serde_json::Value> =
        cases.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    let cells = |board: &serde_json::Value| {
        serde_json::from_value::<[[char; 9]; 9]>(board.clone()).unwrap().concat()
    };
    let table = sandbox.run("generate 2 --seed 2 --kind unique,clash -f csv").exits(0);
    let [input, expected] = ["input", "expected"].map(|it| String::from_iter(cells(&cases[0][it])));
    assert_eq!(table.lines().nth(1).unwrap(), format!("{input},{expected},solved"));
    assert!(cases[1]["expected"].is_null());
}

#[test]
fn shards_of_arrays_join_to_the_whole() {
    for name in
        ["flat-uint8.npy", "fortran-big-endian.npy", "polars-with-null.parquet", "lists.parquet"]
    {
        let sandbox = Sandbox::new();
        sandbox.write("in", input(name));
        for (format, count) in [("csv", 9), ("jsonl", 3)] {
            let command = format!("solve in -f {format}");
            let parts: String = (1..=count)
                .map(|it| sandbox.run(&format!("{command} --shard {it}/{count}")).stdout)
                .collect();
            assert_eq!(parts, sandbox.run(&command).stdout, "{name}");
        }
    }
}

#[test]
fn arrays_give_their_solutions_and_their_cells() {
    let sandbox = Sandbox::new();
    let pairs = sandbox.pipe("verify --keep right", input("named.npz")).exits(0);
    assert_eq!(sandbox.pipe("verify --keep right", input("pairs-float.npy")).exits(0), pairs);
    assert_eq!(sandbox.pipe("dedup", input("named.npz")).exits(0), pairs);
    let puzzles = sandbox.pipe("dedup -f line", input("pandas.parquet")).exits(0);
    let solutions = sandbox.pipe("solve --column solutions", input("named.npz")).exits(0);
    let expected = puzzles.lines().zip(solutions.lines()).map(|(a, b)| format!("{a},{b}\n"));
    assert_eq!(pairs, String::from_iter(expected));
    sandbox.pipe("solve --column nope", input("named.npz")).refuses("\"quizzes\"");
}

#[test]
fn a_value_that_is_no_digit_spoils_only_its_row() {
    let mut values = [0_f32; 162];
    values[90] = 0.5;
    let ran = Sandbox::new()
        .pipe("count --limit 1", npy("<f4", "(2, 81)", &values.map(f32::to_le_bytes).concat()));
    assert!(ran.stderr.starts_with("<stdin>:2: invalid: found 0.5 at r2c1"), "{}", ran.stderr);
    assert_eq!(ran.exits(1), "1\ninvalid\n");
}

#[test]
fn a_damaged_or_lying_header_is_refused() {
    let parquet = input("pandas.parquet");
    let cases = [
        (npy("|u1", "(1000000000000, 81)", &[0; 81]), "truncated"),
        (npy("|u1", "(99999999999999999999, 81)", &[]), "impossible size"),
        (npy("|u1", "(1, 81)", &[0; 162]), "81 bytes after its array"),
        (npy("|u1", "(2, 80)", &[0; 160]), "its shape is [2, 80]"),
        (npy("<U999999999", "(1,)", &[]), "too long"),
        (npy("<c8", "(0, 81)", &[]), "expected integers"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff".to_vec(), "damaged"),
        (parquet[..parquet.len() - 9].to_vec(), "Parquet"),
        ([&parquet[..4], &[0xff; 400], &parquet[404..]].concat(), "Parquet"),
    ];
    for (bytes, message) in cases {
        Sandbox::new().pipe("solve", bytes).refuses(message);
    }
}

#[test]
fn tokens_are_one_higher_in_and_out() {
    let sandbox = Sandbox::new();
    sandbox.write("theirs.npy", input("plus-one.npy")).write("in.txt", data("easy"));
    sandbox.run("solve theirs.npy").refuses("--tokens");
    sandbox.run("solve theirs.npy --tokens").exits(0);
    sandbox.run("dedup in.txt --tokens -o inputs.npy").exits(0);
    sandbox.run("solve inputs.npy --tokens -o labels.npy").exits(0);
    sandbox.run("generate 1000 --seed 2 --tokens -o new.npy").exits(0);
    for (name, sample) in [("inputs", "easy"), ("labels", "easy.answers"), ("new", "minimal")] {
        let cells = data(sample).replace('\n', "").replace('.', "0");
        let written = fs::read(sandbox.path(&format!("{name}.npy"))).unwrap();
        assert!(cells.bytes().map(|cell| cell - b'0' + 1).eq(written[128..].iter().copied()));
    }
    sandbox.run("verify inputs.npy labels.npy --tokens").exits(0);
    sandbox.run("verify in.txt labels.npy").exits(1);
}
