use super::*;

type RowWriter = fn(&str) -> String;

const BARE: RowWriter = |row| row.replace('.', "0");
const DASHED: RowWriter = |row| row.replace('.', "-");
const SPACED: RowWriter = |row| spread(row, String::from, " ");
const BOXED: RowWriter = |row| {
    let groups = row.as_bytes().chunks(3).map(|group| SPACED(str::from_utf8(group).unwrap()));
    format!("| {} |", groups.collect::<Vec<_>>().join(" | "))
};
const DRAWN: RowWriter = |row| BOXED(row).replace('|', "│");
const CSV: RowWriter = |row| spread(row, |cell| cell.to_string().replace('.', ""), ",");
const TSV: RowWriter = |row| CSV(row).replace(',', "\t");
const MARKDOWN: RowWriter = |row| format!("| {} |", CSV(row).replace(',', " | "));

/// How rows are written, and what stands before a grid, between its bands and after it.
type Style = (RowWriter, &'static str, &'static str, &'static str);

const SEPARATED: [Style; 18] = [
    (BARE, "Grid 0N\n", "", ""),
    (BARE, "P1000N\n", "", ""),
    (BARE, "N\n", "", "\n"),
    (BARE, "# puzzle N\n", "", ""),
    (DASHED, "", "", "\n"),
    (SPACED, "", "\n", "\n\n"),
    (SPACED, "", "------+-------+------\n", "=====================\n"),
    (
        BOXED,
        "+-------+-------+-------+\n",
        "+-------+-------+-------+\n",
        "+-------+-------+-------+\n",
    ),
    (BOXED, "Puzzle N (hard)\n*-----------*\n", "|---+---+---|\n", "*-----------*\n\n"),
    (DRAWN, "┌───────┐\n", "├───────┤\n", "└───────┘\n"),
    (CSV, "", "", "\n"),
    (CSV, "Grid N,,,,,,,,\n", "", ""),
    (TSV, "", "", "\n"),
    (MARKDOWN, "|---|---|---|---|---|---|---|---|---|\n", "", "\n"),
    (SPACED, "N.12.2024\n", "", ""),
    (BARE, "2024/12/N\n", "", ""),
    (BARE, "Grid N (one solution)\n", "", ""),
    (CSV, "2024-01-0N,,,,,,,,\n", "", ""),
];
const UNSEPARATED: [Style; 4] =
    [(BARE, "", "", ""), (CSV, "", "", ""), (SPACED, "", "\n", "\n"), (CSV, "", "", ",,,,,,,,\n")];

/// `edit` may change the rows of each grid.
fn grids((row, before, between, after): Style, edit: impl Fn(usize, &mut Vec<String>)) -> String {
    let record = |index: usize, puzzle: &str| {
        let mut rows = rows_of(puzzle).into_iter().map(String::from).collect();
        edit(index, &mut rows);
        let band = |rows: &[String]| rows.iter().map(|text| row(text) + "\n").collect::<String>();
        let bands: Vec<_> = rows.chunks(3).map(band).collect();
        before.replace('N', &(index + 1).to_string()) + &bands.join(between) + after
    };
    written(record, None)
}

#[test]
fn every_style_is_read() {
    for style in SEPARATED.into_iter().chain(UNSEPARATED) {
        let text = grids(style, |_, _| {});
        assert_reads(&text, None);
        assert_reads(&text.replace('\n', "\r\n"), None);
    }
}

#[test]
fn no_pattern_of_clues_hides_a_row() {
    // Some patterns spell dates, such as `1958.4.36` and `48.5.1963`.
    let rows = ["195824736", "482571963"].into_iter().flat_map(|digits| {
        (0..1 << 9).map(move |clues| {
            let cell = |(at, digit)| if clues >> at & 1 == 1 { digit } else { '.' };
            digits.char_indices().map(cell).collect::<String>()
        })
    });
    let rows: Vec<_> = rows.collect();
    for style in SEPARATED.into_iter().chain(UNSEPARATED) {
        for (place, patterns) in (0..9).cycle().zip(rows.chunks_exact(4)) {
            let mut expected = puzzles();
            for (puzzle, row) in expected.iter_mut().zip(patterns) {
                puzzle.replace_range(place * 9..place * 9 + 9, row);
            }
            let text =
                grids(style, |index, rows| rows[place] = rows_of(&expected[index])[place].into());
            let expected: Vec<_> = expected.iter().map(|text| Ok(text.parse().unwrap())).collect();
            assert_eq!(records(&text), expected, "\n{text}");
        }
    }
}

#[test]
fn a_row_of_blanks_is_a_row() {
    for style in SEPARATED.into_iter().chain(UNSEPARATED) {
        for row in [0, 4, 8] {
            let read = records(grids(style, |_, rows| rows[row] = ".........".into()));
            let is_blank = |puzzle: &Puzzle| puzzle.0[row * 9..][..9] == [0; 9];
            assert!(
                read.len() == 5 && read.iter().all(|puzzle| puzzle.as_ref().is_ok_and(is_blank)),
                "{style:?} {read:?}"
            );
        }
    }
}

#[test]
fn a_damaged_row_spoils_only_its_grid() {
    for style in SEPARATED.into_iter().chain(UNSEPARATED) {
        for damage in ["12.45.78", "12.45.78..", "12.4x.789"] {
            for (place, row) in [(0, 0), (2, 4), (4, 8)] {
                let edit = |index, rows: &mut Vec<String>| {
                    if index == place {
                        rows[row] = damage.into();
                    }
                };
                assert_reads(&grids(style, edit), Some(place));
            }
        }
    }
}

#[test]
fn a_missing_or_extra_row_spoils_only_a_separated_grid() {
    for style in SEPARATED {
        for place in [0, 2, 4] {
            let resized = |length| {
                grids(style, |index, rows| {
                    rows.resize(if index == place { length } else { 9 }, "1.3.5.7.9".into())
                })
            };
            assert_reads(&resized(8), Some(place));
            assert_reads(&resized(10), Some(place));
        }
    }
}

#[test]
fn unseparated_rows_must_divide_by_nine() {
    for style in &UNSEPARATED[..3] {
        let text = grids(*style, |index, rows| rows.truncate(if index == 1 { 8 } else { 9 }));
        assert!(refusal(text).starts_with("<stdin>:1: found 44 grid rows"));
    }
}

#[test]
fn text_in_place_of_a_row_makes_one_invalid_grid_unless_it_hides_the_end() {
    let with = |junk: &'static str, row: usize| {
        grids(SEPARATED[0], move |index, rows| {
            rows[row] = if index == 2 { junk.into() } else { rows[row].clone() }
        })
    };
    for (junk, row) in [("300", 4), ("oops", 0), ("oops", 8)] {
        assert_reads(&with(junk, row), Some(2));
    }
    for junk in ["oops", "9E+08"] {
        assert!(
            refusal(with(junk, 4)).starts_with("<stdin>:22: found 4 grid rows from here, and 4")
        );
    }
}

#[test]
fn a_blank_line_or_a_comment_inside_one_grid_changes_nothing() {
    for stray in ["\n", "# checked\n"] {
        let mut text = grids(SEPARATED[4], |_, _| {});
        text.insert_str(2 * 91 + 40, stray);
        assert_reads(&text, None);
    }
}

#[test]
fn a_grid_with_an_unknown_blank_is_invalid_and_not_lost() {
    let edit = |index, rows: &mut Vec<String>| {
        if index == 1 {
            rows.iter_mut().for_each(|row| *row = row.replace('.', "x"));
        }
    };
    assert_reads(&grids(SEPARATED[0], edit), Some(1));
}

#[test]
fn short_grids_with_titles_of_their_own_are_not_joined() {
    let read =
        records(grids(SEPARATED[0], |index, rows| rows.truncate(if index < 2 { 4 } else { 9 })));
    assert!(matches!(read[..], [Err(_), Err(_), Ok(_), Ok(_), Ok(_)]), "{read:?}");
}

#[test]
fn a_grid_that_lost_its_blanks_is_invalid_and_not_lost() {
    for style in [SEPARATED[0], SEPARATED[4], SEPARATED[5], SEPARATED[8]] {
        for (place, blank) in (0..5).flat_map(|place| [(place, " "), (place, "")]) {
            let edit = |index, rows: &mut Vec<String>| {
                if index == place {
                    rows.iter_mut().for_each(|row| *row = row.replace('.', blank));
                }
            };
            assert_reads(&grids(style, edit), Some(place));
        }
    }
}

#[test]
fn a_title_with_no_grid_is_invalid() {
    for place in [0, 2, 4] {
        let edit = |index, rows: &mut Vec<String>| rows.retain(|_| index != place);
        assert_reads(&grids(SEPARATED[0], edit), Some(place));
    }
    assert_reads(&grids((BARE, "", "", "Guesses: 2\n\n"), |_, _| {}), None);
}

#[test]
fn a_short_or_long_grid_between_rows_of_empty_fields_stops_the_run() {
    for (place, length) in [0, 2].into_iter().flat_map(|place| [0, 4, 8, 10].map(|n| (place, n))) {
        let edit = |index, rows: &mut Vec<String>| {
            rows.resize(if index == place { length } else { 9 }, "1.3.5.7.9".into());
        };
        assert!(refusal(grids(UNSEPARATED[3], edit)).contains("a row is missing or extra"));
    }
}

#[test]
fn numbered_columns_are_a_header() {
    assert_reads(&format!("0,1,2,3,4,5,6,7,8\n{}", grids(UNSEPARATED[1], |_, _| {})), None);
    assert_reads(&grids((CSV, "0,1,2,3,4,5,6,7,8\n", "", "\n"), |_, _| {}), None);
}

#[test]
fn the_empty_rows_of_sparse_grids_are_no_spacers() {
    // Keeping two of the digits leaves about half of the rows empty.
    let sparse =
        include_str!("../../../data/minimal.txt").replace(|c| ('3'..='9').contains(&c), ".");
    let expected: Vec<_> = sparse.lines().map(|line| Ok(line.parse().unwrap())).collect();
    for after in ["", ",,,,,,,,\n"] {
        let grid =
            |line| rows_of(line).into_iter().map(|row| CSV(row) + "\n").collect::<String>() + after;
        assert!(records(sparse.lines().map(grid).collect::<String>()) == expected, "{after:?}");
    }
}
