use super::*;

type BoardWriter = fn(&str) -> String;

fn nested(
    puzzle: &str,
    cell: impl Fn(char) -> String,
    between_cells: &str,
    between_rows: &str,
) -> String {
    let rows: Vec<_> = rows_of(puzzle)
        .iter()
        .map(|row| format!("[{}]", spread(row, &cell, between_cells)))
        .collect();
    format!("[{}]", rows.join(between_rows))
}

const PYTHON: BoardWriter = |puzzle| nested(puzzle, |cell| format!("'{cell}'"), ", ", ", ");
const NUMBERS: BoardWriter = |puzzle| nested(&puzzle.replace('.', "0"), String::from, ",", ",");
const TALL: BoardWriter = |puzzle| nested(puzzle, |cell| format!("\"{cell}\""), ",\n  ", ",\n");
const NUMPY: BoardWriter = |puzzle| nested(&puzzle.replace('.', "0"), String::from, " ", "\n ");
const NULLS: BoardWriter =
    |puzzle| nested(puzzle, |cell| cell.to_string().replace('.', "null"), ",", ",");
const ROWS: BoardWriter = |puzzle| format!("{:?}", rows_of(puzzle));
const FLAT: BoardWriter =
    |puzzle| format!("[{}]", spread(&puzzle.replace('.', "0"), String::from, ", "));
const STRING: BoardWriter = |puzzle| format!("\"{puzzle}\"");

/// The start, each record with `B` for its board and `S` for its solution, what joins them, the end.
const DOCUMENTS: [(&str, &str, &str, &str); 15] = [
    ("{\"version2\": 1, \"results\": [", "{\"puzzle\": B, \"solution\": \"S\"}", ",", "]}"),
    ("{", "\"setN\": B", ",\n", "}"),
    ("", "{\"initial_board\": B, \"steps\": [\"S\", \"S\"]}", "\n", "\n"),
    ("[", "B", ",", "]"),
    ("puzzles = [\n", "  B", ",\n", ",\n]\n"),
    ("[\n", "  {\n    \"id\": N,\n    \"solution\": \"S\",\n    \"board\":\n B\n  }", ",\n", "\n]"),
    ("{\"tags\": [\"a\", \"b\"], \"puzzles\": [", "B", ", ", "], \"count\": 5}"),
    ("{\"data\": {\"rows\": [", "{\"q\": B, \"a\": \"S\"}", ",", "]}}"),
    ("{\"puzzle\": {", "\"N\": B", ",", "}, \"solution\": {\"0\": \"none\"}}"),
    ("[", "[N, B, \"S\"]", ",", "]"),
    ("", "{\"id\": N, \"solution\": \"S\", \"puzzle\": B}", "\n", "\n"),
    ("", "{\"meta\": {\"note\": \"a \\\"]\\\" b\"}, \"task\": {\"grid\": B}}", "\n\n", ""),
    ("# boards\nSome title\n", "{'puzzle': B}", "\n", "\n"),
    ("const all = [", "B", ",\n", "];\n"),
    (
        "",
        r#"{"messages": [{"role": "user", "text": B}, {"role": "model", "text": "S"}]}"#,
        "\n",
        "",
    ),
];
const BOARDS_ALONE: [(&str, &str, &str, &str); 3] = [
    ("", "B", "\n", "\n"),
    ("", "gridN = B", "\n\n", ""),
    ("", "board: list[list[str]] = np.array(B);", "\n", ""),
];

fn document(
    (start, record, joint, end): (&str, &str, &str, &str),
    board: BoardWriter,
    damage: Damage<'_>,
) -> String {
    let record = |index: usize, puzzle: &str| {
        let record =
            record.replace('N', &index.to_string()).replace("\"S\"", &STRING(&samples()[index].1));
        record.replace('B', &board(puzzle)) + if index < 4 { joint } else { end }
    };
    start.to_owned() + &written(record, damage)
}

fn each_document(check: impl Fn((&str, &str, &str, &str), BoardWriter)) {
    for board in [PYTHON, NUMBERS, TALL, NUMPY, NULLS, ROWS, FLAT] {
        DOCUMENTS.into_iter().chain(BOARDS_ALONE).for_each(|form| check(form, board));
    }
    DOCUMENTS.into_iter().for_each(|form| check(form, STRING));
}

#[test]
fn every_document_is_read() {
    each_document(|form, board| {
        assert_reads(&document(form, board, None), None);
        assert_reads(
            &format!("\u{feff}{}", document(form, board, None).replace('\n', "\r\n")),
            None,
        );
    });
}

#[test]
fn one_damaged_board_is_invalid_in_its_place() {
    let damages: [&dyn Fn(&str) -> String; 4] = [
        &|puzzle| puzzle[..80].into(),
        &|puzzle| puzzle[..72].into(),
        &|puzzle| format!("{puzzle}5"),
        &|puzzle| format!("{}x{}", &puzzle[..40], &puzzle[41..]),
    ];
    each_document(|form, board| {
        for (place, damage) in
            [0, 2, 4].into_iter().flat_map(|place| damages.map(|damage| (place, damage)))
        {
            assert_reads(&document(form, board, Some((place, damage))), Some(place));
        }
    });
}

#[test]
fn a_line_that_is_cut_short_swallows_no_other() {
    for record in ["B", "{\"puzzle\": B}"] {
        for place in [0, 2, 4] {
            let line = |index: usize, puzzle: &str| {
                let line = record.replace('B', &NUMBERS(puzzle));
                line[..if index == place { 50 } else { line.len() }].to_owned() + "\n"
            };
            assert_reads(&written(line, None), Some(place));
        }
    }
}

#[test]
fn unmatched_brackets_in_a_document_stop_the_run() {
    let text = document(DOCUMENTS[4], NUMBERS, None);
    assert!(refusal(&text[..text.len() - 2]).starts_with("<stdin>:1: the list or object"));
    assert!(refusal(text.replacen("]]", "]}", 1)).starts_with("<stdin>:2: found '}'"));
}

#[test]
fn a_document_on_one_line_may_pass_the_limit_for_a_record() {
    let boards = vec![NUMBERS(&puzzles()[0]); 20_000].join(",");
    let solutions = vec![NUMBERS(&samples()[0].1); 20_000].join(",");
    let read = records(format!("{{\"puzzles\": [{boards}], \"solutions\": [{solutions}]}}"));
    assert!(read.len() == 20_000 && read.iter().all(Result::is_ok));
}

#[test]
fn a_field_of_a_table_may_hold_a_board() {
    assert_reads(&written(|index, puzzle| format!("{index},\"{}\"\n", PYTHON(puzzle)), None), None);
    assert_reads(
        &written(|index, puzzle| format!("{index},\"{}\"\n", rows_of(puzzle).join("\n")), None),
        None,
    );
}

#[test]
fn larger_boards_are_refused_by_name() {
    assert!(refusal(format!("{:?}", [[0; 16]; 16])).contains("16x16"));
}

#[test]
fn lists_in_fields_may_have_doubled_quotes_or_a_solution_beside_them() {
    let doubled = |puzzle: &str| PYTHON(puzzle).replace('\'', "\"\"");
    assert_reads(
        &written(|index, puzzle| format!("{index},\"{}\"\n", doubled(puzzle)), None),
        None,
    );
    let row = |index: usize, puzzle: &str| {
        format!("{}\t{}\n", NUMBERS(puzzle), NUMBERS(&samples()[index].1))
    };
    assert_reads(&written(row, None), None);
}

#[test]
fn no_puzzle_of_a_mixed_file_goes_unreported() {
    let [first, second] = [0, 1].map(|index| puzzles()[index].clone());
    let read = records(format!("[\"{first}\", \"{second}\"]\n[\"{first}\"]\n"));
    assert!(matches!(read[..], [Ok(_), Ok(_), Ok(_)]), "{read:?}");
    let read = records(format!("{}\n\n{}\n", rows_of(&first).join("\n"), NUMBERS(&second)));
    assert!(matches!(read[..], [Ok(_), Ok(_)]), "{read:?}");
    let read = records(format!("{{\"1\": \"oops\", \"2\": \"{second}\"}}"));
    assert!(matches!(read[..], [Err(_), Ok(_)]), "{read:?}");
    assert!(
        refusal(format!("{}\n{}", NUMPY(&first), &NUMPY(&second)[1..]))
            .contains("matching bracket")
    );
}

#[test]
fn solutions_beside_their_puzzles_are_no_records() {
    let each = |form: &str, joint: &str| {
        let record = |(index, (puzzle, solution)): (usize, &(String, String))| {
            let record = form.replace('N', &index.to_string());
            record
                .replace('P', puzzle)
                .replace('S', solution)
                .replace('B', &NUMBERS(puzzle))
                .replace('F', &NUMBERS(solution))
        };
        samples().iter().enumerate().map(record).collect::<Vec<_>>().join(joint)
    };
    let [x, y, numbered_x, numbered_y] =
        ["B", "F", r#""N": "P""#, r#""N": "S""#].map(|form| each(form, ", "));
    for text in [
        format!(r#"{{"inputs": [{x}], "labels": [{y}]}}"#),
        format!(r#"{{"y": {{{numbered_y}}}, "x": {{{numbered_x}}}}}"#),
        format!("x = [{x}]\ny = [{y}]\n"),
        format!("{{{}}}", each(r#""P": "S""#, ",\n")),
        each("Input: board = B\nOutput: F\n", "\n"),
        each("board = B\nsolution = F\n", ""),
    ] {
        assert_reads(&text, None);
    }
    let unrelated = samples()[0].1.chars().rev().collect::<String>();
    assert_eq!(records(format!(r#"{{"easy": [{x}], "done": ["{unrelated}"]}}"#)).len(), 6);
}

#[test]
fn an_empty_list_in_the_first_row_of_a_table_is_invalid() {
    for separator in [',', '\t'] {
        let row = |index: usize, puzzle: &str| {
            let puzzle = if index == 0 { "[]".into() } else { format!("\"{}\"", NUMBERS(puzzle)) };
            format!("{puzzle}{separator}\"{}\"\n", NUMBERS(&samples()[index].1))
        };
        assert_reads(&format!("puzzle{separator}solution\n{}", written(row, None)), Some(0));
    }
}

#[test]
fn collections_are_columns_or_follow_each_other() {
    let list = |texts: &[String]| format!("{texts:?}");
    let (puzzles, solutions): (Vec<_>, Vec<_>) = samples().into_iter().unzip();
    let [x, y] = [&puzzles, &solutions].map(|all| [list(&all[..3]), list(&all[3..])]);
    let (all, ids) = (list(&puzzles), "[1, 2, 3, 4, 5]");
    for text in [
        format!(r#"{{"easy": {}, "hard": {}}}"#, x[0], x[1]),
        format!(
            r#"{{"train": {{"x": {}, "y": {}}}, "test": {{"x": {}, "y": {}}}}}"#,
            x[0], y[0], x[1], y[1]
        ),
        format!(
            r#"{{"q": {{"a": {}, "b": {}}}, "solutions": {{"a": {}, "b": {}}}}}"#,
            x[0], x[1], y[0], y[1]
        ),
        format!("{{\"x\": {}, \"y\": {}}}\n{{\"x\": {}, \"y\": {}}}\n", x[0], y[0], x[1], y[1]),
        format!(r#"{{"id": {ids}, "start": {all}}}"#),
        format!(r#"{{"valid": {}, "no_solution": {}}}"#, x[0], x[1]),
        format!(r#"{{"version": [1, 2], "puzzles": {}, "hard": {}}}"#, x[0], x[1]),
    ] {
        assert_reads(&text, None);
    }
    for text in [
        format!(
            r#"{{"x_train": {}, "y_train": {}, "x_test": {}, "y_test": {}}}"#,
            x[0], y[0], x[1], y[1]
        ),
        format!(
            r#"{{"puzzles": {}, "solutions": {}, "hard": {}}}"#,
            x[0],
            y[0],
            list(&puzzles[2..])
        ),
        format!(r#"{{"id": [1, 2], "a": {}, "b": {}}}"#, list(&puzzles[..2]), x[1]),
        format!(r#"{{"example": "{}", "puzzles": {}}}"#, puzzles[4], x[0]),
    ] {
        assert!(refusal(&text).contains("name the field to read with --column"), "{text}");
    }
}

#[test]
fn labelled_lists_of_any_boards_are_collections() {
    let forms: [fn(&String) -> String; 2] =
        [|it| format!("'{}'", it.replace('.', " ")), |it| format!("'Solve {it} now'")];
    for form in forms {
        let list = Vec::from_iter(puzzles().iter().map(form)).join(", ");
        let solutions = Vec::from_iter(samples().into_iter().map(|(_, solution)| solution));
        assert_reads(&format!("x = [{list}]\ny = {solutions:?}\n"), None);
    }
}

#[test]
fn deep_nesting_takes_little_time() {
    let list = format!("{:?}", puzzles());
    assert_reads(&format!("{}{list}{}", r#"{"a": "#.repeat(60), "}".repeat(60)), None);
    let start = std::time::Instant::now();
    let forks = format!(r#"{{"a": {list}, "b": "#).repeat(60) + &list + &"}".repeat(60);
    let read = read_all(forks.as_bytes(), &Request::default(), 1 << 18);
    // No one route leads to all of these, so they must not pass for a sound file.
    let is_invalid =
        |seen: &crate::input::invariants::Seen| matches!(seen.content, Content::Invalid(_));
    assert!(read.unwrap().iter().any(is_invalid));
    assert!(start.elapsed().as_secs() < 20);
}

#[test]
fn a_word_in_a_map_of_puzzles_is_invalid_in_its_place() {
    let member =
        |at: usize, puzzle: &str| format!("\"{}\": \"{puzzle}\",", ["a", "b", "c", "d", "e"][at]);
    assert_reads(&format!("{{{}}}", written(member, Some((1, &|_| "lost".into())))), Some(1));
}
