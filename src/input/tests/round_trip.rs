//! Known puzzles, written in every layout at every size, must come back exactly.

use super::super::invariants::read_all;
use super::super::request::{Request, Role};
use super::{rows_of, spread};
use crate::puzzle::Puzzle;
use crate::puzzle::random::Random;
use crate::record::Content;

/// A record's puzzle, unless it is missing, and its solution.
type Pair = (Option<&'static str>, &'static str);

struct Set {
    pairs: Vec<Pair>,
    /// The names of further fields.
    extras: Vec<String>,
    board: fn(&str) -> String,
}

fn nested(cells: &str, cell: fn(char) -> String, joint: &str) -> String {
    let rows = rows_of(cells).into_iter().map(|row| format!("[{}]", spread(row, cell, ", ")));
    format!("[{}]", Vec::from_iter(rows).join(joint))
}

const BOARDS: [fn(&str) -> String; 6] = [
    |cells| format!("\"{cells}\""),
    |cells| format!("\"{}\"", cells.replace('.', "x")),
    |cells| format!("\"Solve this one:\\n{}\\nThanks\"", rows_of(cells).join("\\n")),
    |cells| nested(&cells.replace('.', "0"), String::from, ", "),
    |cells| nested(cells, |cell| format!("\"{cell}\""), ","),
    |cells| format!("[{}]", spread(&cells.replace('.', "0"), |cell| format!("{cell}.0"), ",")),
];

impl Set {
    /// Each column's name and JSON values. The puzzles are neither first nor last.
    fn columns(&self, puzzle: &str, solution: &str) -> Vec<(String, Vec<String>)> {
        let numbers =
            |step: usize| (0..self.pairs.len()).map(|at| (at * step % 7).to_string()).collect();
        let mut columns: Vec<_> =
            (1..).zip(&self.extras).map(|(step, name)| (name.clone(), numbers(step))).collect();
        let puzzles = self.pairs.iter().map(|(puzzle, _)| puzzle.map_or("null".into(), self.board));
        columns.insert(columns.len() / 2, (puzzle.into(), puzzles.collect()));
        columns.insert(
            0,
            (solution.into(), self.pairs.iter().map(|(_, it)| format!("\"{it}\"")).collect()),
        );
        columns
    }

    fn rows(&self, field: impl Fn(&str, &str) -> String, joint: &str) -> Vec<String> {
        let columns = self.columns("puzzle", "solution");
        let row = |at: usize| {
            Vec::from_iter(columns.iter().map(|(name, values)| field(name, &values[at])))
                .join(joint)
        };
        (0..self.pairs.len()).map(row).collect()
    }

    fn objects(&self, joint: &str) -> Vec<String> {
        Vec::from_iter(self.rows(member, joint).iter().map(|row| format!("{{{row}}}")))
    }

    fn names(&self, joint: &str) -> String {
        Vec::from_iter(
            self.columns("puzzle", "solution").iter().map(|(name, _)| format!("\"{name}\"")),
        )
        .join(joint)
    }

    fn table(&self, separator: &str) -> String {
        let field = |_: &str, value: &str| match value {
            "null" => String::new(),
            _ if value.starts_with('[') => format!("\"{}\"", value.replace('"', "\"\"")),
            _ => value.replace("\\n", "\n"),
        };
        format!("{}\n{}\n", self.names(separator), self.rows(field, separator).join("\n"))
    }

    fn apart(&self, puzzle: &str, solution: &str, column: fn(&[String]) -> String) -> String {
        let columns = self.columns(puzzle, solution);
        format!(
            "{{{}}}",
            Vec::from_iter(columns.iter().map(|(name, values)| member(name, &column(values))))
                .join(",\n")
        )
    }

    fn each(&self, record: impl Fn(usize, Pair) -> String) -> String {
        self.pairs.iter().enumerate().map(|(at, &pair)| record(at, pair)).collect()
    }
}

fn member(name: &str, value: &str) -> String {
    format!("\"{name}\": {value}")
}

fn list(values: &[String]) -> String {
    format!("[{}]", values.join(", "))
}

fn numbered(values: &[String]) -> String {
    format!(
        "{{{}}}",
        Vec::from_iter(values.iter().enumerate().map(|(at, it)| member(&at.to_string(), it)))
            .join(",")
    )
}

fn spaced(cells: &str) -> String {
    rows_of(cells).into_iter().map(|row| spread(row, String::from, " ") + "\n").collect()
}

/// Each layout's name, whether it holds the solutions, and its writer.
type Writer = (&'static str, bool, fn(&Set) -> String);

const LAYOUTS: [Writer; 19] = [
    ("csv of lists", true, |set| {
        let field =
            |it: Option<&str>| it.map_or(String::new(), |it| format!("\"{}\"", BOARDS[3](it)));
        "id,x,y\n".to_owned()
            + &set.each(|at, (it, solution)| {
                format!("{at},{},{}\n", field(it), field(Some(solution)))
            })
    }),
    ("labelled lines", true, |set| {
        set.each(|_, (it, solution)| format!("Q: {}\nA: {solution}\n", it.unwrap_or("N/A")))
    }),
    ("lines", false, |set| set.each(|_, (it, _)| format!("{}\n", it.unwrap_or("N/A")))),
    ("one column", false, |set| {
        "puzzle\n".to_owned() + &set.each(|_, (it, _)| format!("{}\r\n", it.unwrap_or("\"\"")))
    }),
    ("csv", true, |set| set.table(",")),
    ("tsv", true, |set| set.table("\t")),
    ("81 columns", false, |set| {
        let header: String = (0..81).map(|at| format!(",{at}")).collect();
        let cells = |it: Option<&str>| {
            it.map_or(",".repeat(80), |it| spread(&it.replace('.', "0"), String::from, ","))
        };
        header + "\n" + &set.each(|at, (it, _)| format!("{at},{}\n", cells(it)))
    }),
    ("json lines", true, |set| set.objects(", ").join("\n")),
    ("records", true, |set| list(&set.objects(",\n  "))),
    ("index", true, |set| numbered(&set.objects(","))),
    ("wrapped", true, |set| {
        format!("{{\"version\": 2, \"data\": {}, \"tags\": [1]}}", list(&set.objects(",")))
    }),
    ("split", true, |set| {
        let rows = Vec::from_iter(
            set.rows(|_, value| value.into(), ",").iter().map(|row| format!("[{row}]")),
        );
        let index = Vec::from_iter((0..rows.len()).map(|at| at.to_string()));
        format!(
            "{{\"columns\":[{}],\"index\":{},\"data\":{}}}",
            set.names(","),
            list(&index),
            list(&rows)
        )
    }),
    ("columns", true, |set| set.apart("puzzle", "solution", numbered)),
    ("parallel lists", true, |set| set.apart("X", "y", list)),
    ("grids", false, |set| set.each(|_, (it, _)| it.map_or("null\n".into(), spaced) + "\n")),
    ("titled grids", true, |set| {
        set.each(|at, (it, solution)| {
            format!(
                "Board {at}\n{}\nFilled in\n{}\n",
                it.map_or(String::new(), spaced),
                spaced(solution)
            )
        })
    }),
    ("alternating lines", true, |set| {
        set.each(|_, (it, solution)| format!("{}\n{solution}\n", it.unwrap_or("N/A")))
    }),
    ("labelled lists", true, |set| {
        set.each(|_, (it, solution)| {
            format!(
                "board = {}\nanswer = {}\n",
                it.map_or("None".into(), BOARDS[3]),
                BOARDS[3](solution)
            )
        })
    }),
    ("xml", false, |set| {
        format!(
            "<all>{}</all>",
            set.each(|at, (it, _)| format!("<game id=\"{at}\" data=\"{}\"/>", it.unwrap_or("")))
        )
    }),
];

fn set(size: usize, random: &mut Random) -> Set {
    let puzzles = Vec::from_iter(include_str!("../../../data/minimal.txt").lines());
    let solutions = Vec::from_iter(include_str!("../../../data/minimal.answers.txt").lines());
    let (rarity, extras) = (
        [6, 50, usize::MAX >> 33][random.below(3)],
        [1, 2, 5, 210][random.below(if size < 100 { 4 } else { 3 })],
    );
    let mut pairs: Vec<_> = (0..size)
        .map(|_| (random.below(1000), random.below(rarity)))
        .map(|(at, luck)| ((luck > 0).then(|| puzzles[at]), solutions[at]))
        .collect();
    // With hardly any puzzles, a file cannot show what it is.
    for pair in pairs.iter_mut().rev().take(3) {
        pair.0 = solutions.iter().position(|it| *it == pair.1).map(|at| puzzles[at]);
    }
    Set {
        pairs,
        extras: (0..extras).map(|at| format!("extra{at}")).collect(),
        board: BOARDS[random.below(BOARDS.len())],
    }
}

#[test]
fn every_layout_gives_its_records_back_at_every_size() {
    // Around a board's 9 rows and 81 cells, the records that are sampled, and each sample's size.
    let sizes = [2, 5, 8, 9, 10, 16, 59, 60, 80, 81, 82, 199, 201, 310, 1001, 2500, 14_000];
    let mut failures = Vec::new();
    for (number, (size, (name, has_solutions, write))) in
        (0..).zip(sizes.into_iter().flat_map(|it| LAYOUTS.map(|layout| (it, layout))))
    {
        let set = set(size, &mut Random::new(1, number));
        let text = write(&set);
        let grid = |text: &str| text.parse::<Puzzle>().ok();
        let expected = set.pairs.iter().map(|(puzzle, solution)| {
            (puzzle.and_then(grid), grid(solution).filter(|_| has_solutions))
        });
        let request = Request {
            role: if has_solutions { Role::Pairs } else { Role::Puzzles },
            ..Request::default()
        };
        let actual = read_all(text.as_bytes(), &request, 1 << 16).map(|seen| {
            let records = seen
                .into_iter()
                .filter(|it| !matches!(it.content, Content::Note | Content::Header));
            Vec::from_iter(
                records.map(|it| (it.puzzle, it.claim.and_then(|it| it.grid().copied()))),
            )
        });
        if !actual.as_ref().is_ok_and(|actual| expected.clone().eq(actual.iter().copied())) {
            let outcome = actual.map(|it| (it.len(), expected.zip(it).position(|(a, b)| a != b)));
            failures.push(format!(
                "{name}, {size} rows, case {number}: {:?} {:.150?}",
                outcome.map_err(|it| it.to_string()),
                text.replace('\n', "|")
            ));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_long_key_over_many_fields_takes_linear_time() {
    let fields = Vec::from_iter((0..30_000).map(|at| format!("\"f{at}\": {at}"))).join(",");
    let puzzle = &super::puzzles()[0];
    let line = format!("{{\"{}\": {{{fields}}}, \"puzzle\": \"{puzzle}\"}}\n", "k".repeat(400_000));
    let start = std::time::Instant::now();
    assert_eq!(super::records(line), [Ok(puzzle.parse().unwrap())]);
    // Far above what it takes, and below what copying the key for each field would.
    assert!(start.elapsed().as_secs() < 5);
}

#[test]
fn solutions_do_not_stand_in_for_many_missing_puzzles() {
    for (name, _, write) in
        LAYOUTS.iter().filter(|it| ["csv of lists", "json lines"].contains(&it.0))
    {
        let mut set = set(700, &mut Random::new(1, 0));
        set.pairs[..400].iter_mut().for_each(|pair| pair.0 = None);
        let text = write(&set).replace("\"puzzle\"", "\"x\"").replace("\"solution\"", "\"y\"");
        let expected = set.pairs.iter().map(|(puzzle, _)| puzzle.map(|it| it.parse().unwrap()));
        assert!(super::records(text).into_iter().map(Result::ok).eq(expected), "{name}");
    }
}
