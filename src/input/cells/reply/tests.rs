//! Replies in the forms that language models write. The forms are model-invented.

use proptest::prelude::*;

use crate::input::cells::claim_of;
use crate::puzzle::Puzzle;
use crate::puzzle::claim::{Claim, Status};

const PUZZLE: &str =
    "..1..85......3548.85..4..2..3.596.1...8..3.9.5..8..3.6..59....219.4....8.....2951";
const RIGHT: &str =
    "941278563726135489853649127237596814468713295519824376385961742192457638674382951";
const WRONG: &str =
    "941278563726135489853649127237596814468713295519824376385961742192457638674382159";
/// Its first row looks like the numbers of the columns.
const COUNTING: &str =
    "123456789456789123789123456214365897365897214897214365531642978642978531978531642";

/// The text before the rows, a row, a cell, what parts cells, what parts rows, and the text after.
/// `@` is the content, and `%` a row's number. A `~` in what parts two things shows only at a box's edge.
const FORMS: &[[&str; 6]] = &[
    ["", "@", "@", "", "", "."],
    ["", "@", "@", "", "\n", ""],
    ["", "@", "@", "", " ", ""],
    ["", "@", "@", "", "/", ""],
    ["", "@", "@", "", "-", ""],
    ["", "@", "@", ",", ",", ""],
    ["", "@", "@", " ", "; ", "."],
    ["", "@", "@", "-", "\n", ""],
    ["", "@", "@", "~ ", "\n~\n", ""],
    ["", "@", "@", "\t", "\r\n", ""],
    ["", "@", "@", " ", "\n\n", ""],
    ["", "@", "@", " ~: ", "\n", ""],
    ["", "@", "**@**", "", "\n", ""],
    ["", "@", "*@*", " ", "\n", ""],
    ["", "@", "__@__", " ", "\n", ""],
    ["", "@", "[@]", "", "\n", ""],
    ["", "@", "(@)", " ", "\n", ""],
    ["", "@", "@\u{fe0f}\u{20e3}", "", "\n", ""],
    ["", "@", "\x1b[1;32m@\x1b[0m", " ", "\n", ""],
    ["```text\n", "@", "@", " ~| ", "\n~------+-------+------\n", "\n```"],
    ["", "- @", "@", " ", "\n", ""],
    ["", "* `@`", "@", ", ", "\n", ""],
    ["", "> @", "@", " ", "\n", ""],
    ["", "%. @", "@", "", "\n", ""],
    ["", "%. @", "@", " ", " ", ""],
    ["", "%) @", "@", ", ", "\n", ""],
    ["", "**%.** @.", "@", " ", "\n", ""],
    ["", "%: @", "@", " ", "\n", ""],
    ["", "[%] @", "@", " ", "\n", ""],
    ["", "Row %: @", "@", " ", "\n", ""],
    ["", "Row %: @", "@", ", ", ", ", "."],
    ["", "Row % - @", "@", " ", "\n", ""],
    ["", "Row % → @ ✓", "@", " ", "\n", ""],
    ["", "- **Row %:** [@] (sum = 45)", "@", ", ", "\n", ""],
    ["", "%. Row %: @ (has 1-9)", "@", " ", "\n", ""],
    ["", "### Row %\n@", "@", " ", "\n\n", ""],
    ["", "Row %: @\nThis follows from the singles.", "@", " ", "\n\n", ""],
    ["", "Zeile %: @", "@", " ", "\n", ""],
    ["", "第%行：@", "@", "，", "\n", ""],
    ["", "@   <- row %", "@", " ", "\n", ""],
    ["", "@ | 45", "@", " ", "\n", ""],
    ["", "@", "@", " ", "\n~Next band:\n", ""],
    ["", "@", "r%c1=@", ", ", "\n", ""],
    ["    1 2 3   4 5 6   7 8 9\n  +---+\n", "% | @ | %", "@", " ~| ", "\n~  +---+\n", "\n  +---+"],
    ["  1 2 3 4 5 6 7 8 9\n", "A @", "@", " ", "\n", "\n  1 2 3 4 5 6 7 8 9"],
    ["|1|2|3|4|5|6|7|8|9|\n|-|-|-|-|-|-|-|-|-|\n", "|@|", "@", "|", "\n", ""],
    ["| | | | | | | | | |\n|:-:|:-:|\n", "| @ |", "@", " | ~| ", "\n", ""],
    ["| Row | C1 | C2 | C3 |\n|---|---|\n", "| Row % | @ |", "@", " | ", "\n", ""],
    ["| r\\c | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n", "| **%** | @ |", "@", " | ", "\n", ""],
    ["╔═══╤═══╗\n", "║ @ ║", "@", " │ ", "\n╟───┼───╢\n", "\n╚═══╧═══╝"],
    [
        "$$\\boxed{\\begin{array}{|*{3}{c|}}\\hline ",
        "@",
        "@",
        "&",
        "\\\\ \\hline ",
        "\\end{array}}$$",
    ],
    ["\\begin{bmatrix}\n", "@", "\\textbf{@}", " & ", " \\\\[2pt]\n", "\n\\end{bmatrix}"],
    [
        "\\begin{tabular}{|p{1cm}|}\n",
        "@",
        "\\textcolor{red!50}{@}",
        " & ",
        " \\\\ \\cline{1-9}\n",
        "",
    ],
    ["\\begin{array}{c|c} &1&2&3&4&5&6&7&8&9\\\\\n", "% & @", "@", " & ", "\\\\\n", "\\end{array}"],
    ["\\begin{aligned}", "\\text{Row %: } & @", "@", "\\,", "\\\\", "\\end{aligned}"],
    ["<table border=\"1\">", "<tr>@</tr>", "<td class=\"c1\">@</td>", "", "", "</table>"],
    [
        "<table>\n",
        "<tr>\n  <th>%</th>\n  @\n</tr>",
        "<td><b>@</b></td>",
        "\n  ",
        "\n",
        "\n</table>",
    ],
    ["<p>", "@", "@", "&nbsp;", "<br/>", "</p>"],
    ["<grid>", "<row n=\"%\">@</row>", "@", "", "", "</grid>"],
    ["{\"solution\": [", "[@]", "@", ", ", ", ", "], \"steps\": 51}"],
    ["{\"solution\": \"", "@", "@", " ", "\\n", "\"}"],
    ["[\n", "  [\n@\n  ]", "    @", ",\n", ",\n", "\n]"],
    ["{", "\"%\": [@]", "\"@\"", ",", ", ", "}"],
    ["[", "{\"row\": %, \"columns\": [@]}", "@", ",", ",\n", "]"],
    ["grid:\n", "  row_%:\n@", "    - @", "\n", "\n", ""],
    ["int grid[9][9] = {\n", "  {@}, // row %", "@", ", ", "\n", "\n};"],
    ["array([", "[@]", "@.", " ", "\n ", "])"],
    ["(", "(@)", "@.0", ", ", ", ", ")"],
    ["", "@   %", "@", " ", "\n", ""],
    ["", "%.@", "@", "", "\n", ""],
    ["", "% | @", "(@)", " ", "\n", ""],
    ["", "grid[%] = [@]", "@", ", ", "\n", ""],
];

fn written(grid: &str, [start, row, cell, between_cells, between_rows, end]: [&str; 6]) -> String {
    let joined = |items: Vec<String>, between: &str| {
        let (always, at_edge) = between.split_once('~').unwrap_or((between, ""));
        Vec::from_iter(items.chunks(3).map(|three| three.join(always)))
            .join(&[always, at_edge].concat())
    };
    let rows = grid.as_bytes().chunks(9).zip(1..).map(|(digits, number)| {
        let cells = digits.iter().map(|&it| cell.replace('@', &char::from(it).to_string()));
        row.replace('@', &joined(cells.collect(), between_cells)).replace('%', &format!("{number}"))
    });
    format!("{start}{}{end}", joined(rows.collect(), between_rows))
}

fn lines(grid: &str, row: &str) -> String {
    written(grid, ["", row, "@", " ", "\n", ""])
}

fn reordered(grid: &str, place: impl Fn(usize, usize) -> usize) -> String {
    (0..81).map(|at| char::from(grid.as_bytes()[place(at / 9, at % 9)])).collect()
}

fn by_columns(grid: &str) -> String {
    reordered(grid, |column, row| row * 9 + column)
}

fn by_boxes(grid: &str) -> String {
    reordered(grid, |unit, cell| unit / 3 * 27 + unit % 3 * 3 + cell / 3 * 9 + cell % 3)
}

/// The reply's claim, which must be the same as plain text and as a JSON string.
fn read(reply: &str) -> Claim {
    let claim = claim_of(reply.as_bytes());
    assert_eq!(claim_of(serde_json::to_string(reply).unwrap().as_bytes()), claim, "{reply}");
    claim
}

/// Checks the grid of each reply, and shows all that are misread.
#[track_caller]
fn assert_grids<'a>(cases: impl IntoIterator<Item = (String, Option<&'a str>)>) {
    let misread = cases.into_iter().filter_map(|(reply, grid)| {
        let (claim, grid) = (read(&reply), grid.map(|it| it.parse::<Puzzle>().unwrap()));
        (claim.grid() != grid.as_ref()).then(|| format!("{reply:?}\n=> {claim:?}"))
    });
    let misread = Vec::from_iter(misread);
    assert!(misread.is_empty(), "{} misread:\n{}", misread.len(), misread.join("\n\n"));
}

#[test]
fn the_last_grid_is_read_in_every_form() {
    assert_grids(FORMS.iter().flat_map(|&form| {
        let [right, wrong] = [RIGHT, WRONG].map(|grid| written(grid, form));
        let (draft, puzzle) = (lines(RIGHT, "@"), lines(PUZZLE, "@"));
        [
            (right.clone(), Some(RIGHT)),
            (format!("Here it is.\n{}", written(COUNTING, form)), Some(COUNTING)),
            (format!("Given:\n{puzzle}\n\nSo in 9x9 form:\n{right}\nEach has 1-9."), Some(RIGHT)),
            (format!("A try:\n{draft}\nNo, rather:\n{wrong}"), Some(WRONG)),
            (format!("A try:\n{wrong}\n\nFinal answer:\n\n{right}"), Some(RIGHT)),
        ]
    }));
}

#[test]
fn checks_after_a_grid_change_nothing() {
    let afterwords = |grid: &str| {
        let (columns, boxes) = (by_columns(grid), by_boxes(grid));
        [
            lines(&columns, "Column %: @"),
            format!("Check the columns:\n{}", lines(&columns, "@")),
            format!("Check the columns:\n{}", lines(&by_columns(COUNTING), "- Col %: @ ✓")),
            format!("Rows:\n{}\nBoxes:\n{}", lines(grid, "R%: @"), lines(&boxes, "Box %: @")),
            written(&boxes, ["", "Box %:\n@", "@", " ~\n", "\n\n", ""]),
            lines(grid, "Row %: @ -> 1 2 3 4 5 6 7 8 9"),
            lines(&"123456789".repeat(9), "Row %: @ ✓"),
            format!("Verify:\n{}\nand so on.", lines(&grid[..45], "Row %: @")),
            format!("Row 1: {}\nColumn 1: {}\nBox 1: {}", &grid[..9], &columns[..9], &boxes[..9]),
            lines(grid, "Row % sums to 45"),
            format!("The puzzle was:\n{}", lines(PUZZLE, "@")),
            format!("It keeps the clues of {PUZZLE}."),
            "Every unit has 1, 2, 3, 4, 5, 6, 7, 8, 9. There are no multiple solutions.".into(),
            (0..50)
                .map(|at| format!("{at}. ({}, {}) = {}\n", at / 9, at % 9, &grid[at..=at]))
                .collect(),
            format!("Sorry for the wait. The top row is {}.", &grid[..9]),
            "Any other digit in r1c1 leaves no solution.".into(),
        ]
    };
    for grid in [RIGHT, WRONG] {
        let answers = [grid.into(), lines(grid, "@"), lines(grid, "Row %: @")];
        let banded = written(grid, ["", "@", "@", " ", "\n~\n", ""]);
        assert_grids(answers.iter().chain([&banded]).flat_map(|answer| {
            let with =
                move |after: String| ["\n", "\n\n"].map(|gap| format!("So:\n{answer}{gap}{after}"));
            afterwords(grid).into_iter().flat_map(with).map(|reply| (reply, Some(grid)))
        }));
    }
}

#[test]
fn no_draft_counts_if_a_later_grid_cannot_be_read() {
    let triples = (0..80).map(|at| format!("({}, {}) is {}", at / 9, at % 9, &WRONG[at..=at]));
    let finals = [
        RIGHT[..80].into(),
        format!("{RIGHT}1"),
        lines(&RIGHT[..72], "@"),
        lines(&RIGHT[..40], "Row %: @"),
        lines(&format!("{RIGHT}{}", &RIGHT[..9]), "@"),
        lines(RIGHT, "@").replacen("5 6 3", "5 6", 1),
        lines(RIGHT, "@").replacen("5 6 3", "5 6 3 3", 1),
        lines(RIGHT, "@").replacen("5 6 3", "5 A 3", 1),
        Vec::from_iter(triples).join("\n"),
    ];
    let retractions = [
        format!("Final answer:\n{}", lines(&RIGHT[..12], "@")),
        "Oops, row 9 is 6 7 4 3 8 2 1 5 9.".into(),
        "That is wrong. I give up.".into(),
        "Actually, the puzzle has no solution.".into(),
    ];
    let afterwords = finals.iter().map(|it| format!("Here it is:\n{it}")).chain(retractions);
    assert_grids(afterwords.map(|it| (format!("A try:\n{}\n{it}", lines(RIGHT, "@")), None)));
}

#[test]
fn other_orders_and_digits_are_read() {
    let wide = RIGHT.chars().map(|it| char::from_u32(u32::from(it) + 0xfee0).unwrap());
    let beside =
        (0..9).map(|at| format!("{}  ->  {}\n", &PUZZLE[at * 9..][..9], &RIGHT[at * 9..][..9]));
    let replies = [
        lines(&by_columns(RIGHT), "Column %: @"),
        lines(&by_boxes(RIGHT), "Box %: @"),
        format!("{WRONG}\nCorrected:\n{}", lines(&by_columns(RIGHT), "Column %: @")),
        format!("答案是{}。", String::from_iter(wide)),
        lines(RIGHT, "@").replace('9', "nine"),
        beside.collect(),
        (0..81)
            .map(|at| format!("({}, {}): {}\n", at / 9 + 1, at % 9 + 1, &RIGHT[at..=at]))
            .collect(),
        lines(RIGHT, "Row % is @.").replace(" 3.", " and 3."),
        format!("The last row is {}\n{}", &RIGHT[72..], lines(RIGHT, "@")),
        format!("Not {WRONG} but {RIGHT}, with every box right"),
    ];
    assert_grids(replies.map(|reply| (reply, Some(RIGHT))));
}

#[test]
fn an_unfinished_grid_is_read_with_any_blank() {
    let half = format!("{}{}", &RIGHT[..40], &PUZZLE[40..]);
    let with = |blank, row| lines(&half, row).replace('.', blank);
    let table = written(&half, ["", "| % | @ |", "@", " | ", "\n", ""]).replace('.', " ");
    let grids = [with("_", "Row %: @"), with("0", "%) @"), with("?", "- @"), with("x", "@"), table];
    let reply = |grid| format!("From {PUZZLE} I got:\n{grid}\nI give up.");
    assert_grids(grids.map(|grid| (reply(grid), Some(&half[..]))));
}

#[test]
fn only_the_final_answer_counts() {
    let chat = |role| {
        format!(
            r#"[{{"role": "assistant", "content": "{WRONG}"}}, {{"role": "{role}", "content": "{RIGHT}"}}]"#
        )
    };
    assert_grids([
        (format!("<think><answer>{RIGHT}</answer></think>I do not know."), None),
        (format!("<think>So far {RIGHT}"), None),
        (format!("So far {RIGHT}</think>No idea."), None),
        (format!("{RIGHT} <answer>no idea</answer>"), None),
        (format!("<tool_response>{RIGHT}</tool_response>Done."), None),
        (format!("<ANSWER>{WRONG}</ANSWER> or {RIGHT}"), Some(WRONG)),
        (format!("<answer>{WRONG}</answer><think>{RIGHT}</think>"), Some(WRONG)),
        (format!("<answer>{WRONG}</answer> No: <answer>{RIGHT}"), Some(RIGHT)),
        (format!("<answer>{RIGHT}</answer> is in <answer> tags."), Some(RIGHT)),
        (chat("tool"), Some(WRONG)),
        (chat("assistant"), Some(RIGHT)),
    ]);
}

#[test]
fn only_words_about_the_puzzle_are_a_verdict() {
    use Status::{Multiple, Unsolvable};
    let cases = [
        ("Puzzle has no solution.", Some(Unsolvable)),
        ("Puzzle is not possible.", Some(Unsolvable)),
        ("UNSAT", Some(Unsolvable)),
        ("This invalid puzzle doesn't have a valid solution. Sorry!", Some(Unsolvable)),
        ("There are 12 solutions to the puzzle.", Some(Multiple)),
        ("It has **more than one** solution", Some(Multiple)),
        ("It has no unique solution, as there are multiple solutions.", Some(Multiple)),
        ("Segmentation fault", None),
        ("TIMEOUT: no solution found", None),
        ("multiple errors occurred", None),
        ("multiple, unsolvable", None),
        ("It is not unsolvable.", None),
        ("Is it unsolvable?", None),
        ("It may have multiple solutions.", None),
        ("That leads to no solution. I give up.", None),
        ("I cannot solve this", None),
        ("139", None),
    ];
    for (reply, expected) in cases {
        let status = match read(reply) {
            Claim::Verdict { status, is_alone: false } => Some(status),
            Claim::Text { .. } => None,
            other => panic!("{reply}: {other:?}"),
        };
        assert_eq!(status, expected, "{reply}");
    }
    assert_eq!(read("There is no unique solution."), Claim::Improper);
    assert_eq!(
        read("<answer>multiple</answer>"),
        Claim::Verdict { status: Multiple, is_alone: true }
    );
    assert_eq!(read(""), Claim::Missing);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_reply_that_is_cut_short_never_gives_another_full_grid(form in 0..FORMS.len(), cut in 0..2000_usize) {
        let reply = written(RIGHT, FORMS[form]);
        let reply = String::from_iter(reply.chars().take(cut % reply.len()));
        let grid = claim_of(reply.as_bytes()).grid().copied().filter(Puzzle::is_full);
        // Above eight rows, the numbers of the columns cannot be told from a first row.
        let under_numbers = format!("123456789{}", &RIGHT[..72]);
        prop_assert!(grid.is_none_or(|it| [RIGHT, &under_numbers].contains(&&*it.to_string())), "{reply}");
    }
}
