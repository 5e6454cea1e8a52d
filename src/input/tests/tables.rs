use super::*;

/// Each is a heading and a row: `N` is a number, `P` the puzzle and `S` its solution.
const TABLES: [(&str, &str); 26] = [
    ("0,1\n", "1N,P"),
    ("Top 1465, 2006\npuzzle,rating\n", "P,N"),
    ("#,puzzle,solution\n", "N,P,S"),
    ("sudoku_string\n", "P"),
    ("", "P"),
    ("5\n", "P"),
    ("My puzzles, set 2\n2024-01-15\n----------\n\n", "  P  "),
    ("# comment\npuzzle\n", "\"P\""),
    ("quizzes,solutions\n", "P,S"),
    ("", "P,S"),
    ("", "S,P"),
    ("solution,puzzle\n", "S,P"),
    ("id,puzzle,solution,clues\n", "N,P,S,24"),
    ("source,question,answer,rating\n", "\"forum, page N\",P,S,1.5"),
    (",puzzle,solution\n", "N,P,S"),
    (",0,1\n", "N,P,S"),
    ("Title,,\n,,\nnr,givens_text,full\n", "N,P,S\n,,"),
    ("\"id\";\"puzzle\";\"solution\"\n", "\"N\";\"P\";\"S\""),
    ("sep=;\nid;puzzle\n", "N;=\"P\""),
    ("id\tpuzzle\tnote\n", "N\tP\ta remark"),
    ("", "0a1b2c3d4e5N P  7.2"),
    ("", "P:1:S"),
    ("id | puzzle | solution\n", "N | P | S"),
    ("", "id N: P, S"),
    ("note,puzzle,solution\n", "\"two\nlines, \"\"quoted\"\"\",P,S"),
    ("puzzle,note\n", "P,\"ends with a line break\n\""),
];

fn table(heading: &str, row: &str, damage: Damage<'_>) -> String {
    let record = |index: usize, puzzle: &str| {
        let row = row.replace('N', &index.to_string()).replace('S', &samples()[index].1);
        row.replace('P', puzzle) + "\n"
    };
    heading.to_owned() + &written(record, damage)
}

#[test]
fn every_table_is_read_with_every_line_end() {
    for (heading, row) in TABLES {
        let text = table(heading, row, None);
        for end in ["\n", "\r\n", "\r"] {
            assert_reads(&text.replace('\n', end), None);
            assert_reads(&format!("\u{feff}{}", text.trim_end().replace('\n', end)), None);
        }
    }
}

#[test]
fn a_markdown_fence_is_no_record() {
    assert_reads(&(table("```csv\npuzzle,solution\n", "P,S", None) + "```\n"), None);
}

#[test]
fn every_blank_is_read() {
    for blank in ["0", "_", "*", "-"] {
        assert_reads(&written(|_, puzzle| puzzle.replace('.', blank) + "\n", None), None);
    }
}

#[test]
fn one_damaged_record_is_invalid_in_its_place() {
    let damages: [&dyn Fn(&str) -> String; 12] = [
        &|puzzle| puzzle.replace('.', "?"),
        &|_| "4,3002E+78".into(),
        &|puzzle| puzzle[..80].into(),
        &|puzzle| puzzle[..30].into(),
        &|_| "..3.7".into(),
        &|puzzle| format!("{puzzle}5"),
        &|puzzle| format!("{}x{}", &puzzle[..40], &puzzle[41..]),
        &|puzzle| format!("{}é{}", &puzzle[..40], &puzzle[41..]),
        &|puzzle| format!("#{}", &puzzle[1..]),
        &|_| "4.3002E+78".into(),
        &|_| "#NAME?".into(),
        &|puzzle| format!("7{}", puzzle[3..].replace('.', "0")),
    ];
    for (heading, row) in TABLES {
        for damage in damages {
            for place in [0, 2, 4] {
                assert_reads(&table(heading, row, Some((place, damage))), Some(place));
            }
        }
    }
}

#[test]
fn a_lost_puzzle_never_falls_through_to_its_solution() {
    for place in [0, 2, 4] {
        for (heading, row) in
            [("", "P,S"), ("", "P S"), ("", "S,P"), ("id,puzzle,solution\n", "N,P,S")]
        {
            assert_reads(&table(heading, row, Some((place, &|_| String::new()))), Some(place));
        }
    }
    let solution = &samples()[0].1;
    for text in [format!("4.3002E+78,{solution}"), format!("puzzle,solution\n,{solution}")] {
        assert!(matches!(records(&text)[..], [Err(_)]), "{text}");
    }
}

#[test]
fn quotes_mean_what_rfc_4180_says() {
    let with_notes =
        |notes: [&str; 5]| written(|at, puzzle| format!("{puzzle},{}\n", notes[at]), None);
    assert_reads(&with_notes(["a", "5\" disk", "\"so\" she said", "\"\"\"\"", "e"]), None);
    assert_eq!(records(with_notes(["a", "\"b\nc\"", "\"\n\n#\n\"", "d", "e"])).len(), 5);
    assert!(
        refusal(with_notes(["a", "\"b", "c", "d", "e"])).starts_with("<stdin>:2: a quoted field")
    );
    assert!(
        refusal(with_notes(["a", "b", "\"c", "\"d\"", "e"]))
            .starts_with("<stdin>:3: a quoted field")
    );
    // These quotes are sound, and make a note of two puzzles.
    assert!(
        refusal(with_notes(["a", "\"b", "c", "d\"", "e"]))
            .starts_with("<stdin>:2: found puzzles in both")
    );
}

#[test]
fn puzzles_that_a_spreadsheet_has_rounded_are_refused() {
    let rounded = |_, puzzle: &str| {
        let digits = puzzle.replace('.', "0");
        let zeros = digits.len() - digits.trim_start_matches('0').len();
        format!("{:0<81}\n", &digits[..zeros + 15])
    };
    assert!(refusal(written(rounded, None)).contains("as a spreadsheet leaves a long number"));
    assert_eq!(records(format!("{:0<81}\n{:0<81}\n", "123456789", "11")).len(), 2);
}

#[test]
fn files_joined_by_cat_are_read_whole() {
    for (heading, row) in TABLES {
        let text = format!("\u{feff}{}", table(heading, row, None));
        let twice = records(text.repeat(2));
        assert!(twice.len() == 10 && twice.iter().all(Result::is_ok), "{text}\n{twice:?}");
    }
}

#[test]
fn causes_say_what_was_found_and_expected() {
    let puzzle = &puzzles()[0];
    let cause = |line: &str| records(format!("{puzzle}\n{line}\n"))[1].clone().unwrap_err();
    assert!(cause(&puzzle[..80]).starts_with("found 80 cells"));
    assert!(cause(&format!("12\x1b{}", &puzzle[3..])).starts_with("found '\\x1b' at cell 3"));
    assert!(cause("4.3002E+78").contains("a spreadsheet turned the puzzle into a number"));
    assert!(cause(&"4".repeat(79)).contains("stripped leading zeros"));
}

#[test]
fn other_things_are_refused_by_name() {
    let cases: [(Vec<u8>, &str); 15] = [
        (br#"{"input": "1030\n0402\n2100\n0021"}"#.into(), "4x4"),
        (format!(":0000:x:{}:416::\n", puzzles()[0]).into(), "`hint`"),
        ("1.D....4.A58....".repeat(16).into(), "16x16"),
        ("1 0 13 0 0 0 0 4 0 10 5 8 0 0 0 0\n".repeat(16).into(), "16x16"),
        ("1.D....4.A58....\n".repeat(16).into(), "16x16"),
        ("| 12 3 456 | 78 9 12 | 4 56 78 |\n".repeat(9).into(), "boxed pencil-mark"),
        ("1 . . 4\n. 4 1 .\n".repeat(2).into(), "4x4"),
        ("1.3.56\n".repeat(6).into(), "6x6"),
        (b"id,puzzle\n".into(), "only a header"),
        (b"PAR1\x15\x04".into(), "Parquet"),
        (b"name,age\nAda,36\n".into(), "no puzzle"),
        (b"<!DOCTYPE html>\n<html>".into(), "HTML"),
        (puzzles()[0].bytes().flat_map(|byte| [byte, 0]).collect(), "UTF-16"),
        (format!("# {}\n", puzzles()[0]).into(), "starts with `#`"),
        (vec![b'1'; 3 << 20], "1 MiB"),
    ];
    for (text, name) in cases {
        let read = read_all(&text, &Request::default(), 1 << 18).map(|seen| seen.len());
        assert!(format!("{read:?}").contains(name), "{name}: {read:?}");
    }
}

#[test]
fn the_size_limit_is_exact() {
    let line = |length: usize| format!("{0}\n{0},{1}\r\n", puzzles()[0], "x".repeat(length - 82));
    assert_eq!(records(line(1 << 20)).len(), 2);
    assert!(refusal(line((1 << 20) + 1)).starts_with("<stdin>:2: the line or record is too long"));
}

#[test]
fn a_first_row_under_a_header_is_a_record() {
    for (heading, row) in [("puzzle\n", "P"), ("name,puzzle\n", "easy,P")] {
        assert_reads(&table(heading, row, Some((0, &|_| "NaN".into()))), Some(0));
    }
}

#[test]
fn a_solution_is_not_taken_for_a_puzzle_that_moved_or_is_unreadable() {
    let (puzzle, solution) = &samples()[0];
    let sound = format!("{puzzle},{solution}\n").repeat(2);
    for last in [format!("{solution},{puzzle}"), solution.clone()] {
        assert!(matches!(records(format!("{sound}{last}"))[..], [Ok(_), Ok(_), Err(_)]), "{last}");
    }
    let joined = refusal(format!("{sound}{puzzle},{solution}{puzzle},{solution}"));
    assert!(joined.starts_with("<stdin>:3: found two records in one line"));
    for text in [
        format!(",{solution}"),
        format!("{},{solution}", puzzle.replace('.', "~")),
        format!("puzzle_str,solution_str\nlost,{solution}"),
    ] {
        assert!(matches!(records(&text)[..], [Err(_)]), "{text}");
    }
}

#[test]
fn a_name_before_the_puzzle_may_have_any_number_of_words() {
    assert_reads(
        &written(|index, puzzle| format!("{}{puzzle}\n", "name ".repeat(1 + index % 2)), None),
        None,
    );
}

#[test]
fn a_first_row_that_has_only_its_label_is_a_record() {
    for (heading, row) in [
        (",0\n", "N,P"),
        ("", "N,P"),
        ("", "N. P"),
        ("", "N P"),
        ("", "0a1b2c3d4e5N P  7.2"),
        ("", "Game N: P"),
    ] {
        for lost in ["NULL", ""].into_iter().filter(|lost| (row, *lost) != ("N P", "")) {
            assert_reads(&table(heading, row, Some((0, &|_| lost.into()))), Some(0));
        }
        assert_reads(&table("5\n5 puzzles\n", row, None), None);
    }
}

#[test]
fn a_prompt_never_falls_through_to_its_completion() {
    let prompt = "Fill in this grid and reply with its digits alone: P.";
    let row = format!("{{\"a\": \"{prompt}\", \"b\": \"S\"}}");
    assert_reads(&table("", &row, None), None);
    assert_reads(&table("", &row, Some((0, &|puzzle| puzzle[..70].into()))), Some(0));
    assert!(
        refusal(table("prompt,completion\n", "see image N,S", None)).contains("only solutions")
    );
}

#[test]
fn a_lost_line_end_stops_the_run() {
    for row in ["P", "P,N", "P,easy", "P,S,N", "{\"puzzle\": \"P\"}"] {
        let mut text = table("", row, None);
        text.remove(text.match_indices('\n').nth(2).unwrap().0);
        assert!(refusal(text).starts_with("<stdin>:3: found two records in one line"), "{row}");
    }
}
