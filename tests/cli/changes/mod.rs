//! One change to a file in any layout loses no puzzle and gives no false score. A file that is still
//! valid gives every result in its right place, and no note excuses it.

mod case;

use crate::support::*;
use case::{Case, Change, Draw};

/// On both sides of a board's 9 rows and 81 cells, the rows that are tallied and listed, and each
/// sample's size. The large ones come seldom.
const SMALL: [usize; 9] = [3, 5, 8, 9, 12, 81, 199, 201, 310];
const LARGE: [usize; 4] = [1001, 2400, 5100, 13_000];

/// Runs `command` on a case for each seed, in the file `in`, and has `check` judge each run that
/// does not stop. `LANEDOKU_CASES` may ask for more of them.
fn for_each_case(
    keys: &[&[&'static str]],
    command: impl Fn(&Case) -> &'static str,
    check: impl Fn(&Ran, &Case) -> Result<(), String>,
) {
    let count = std::env::var("LANEDOKU_CASES").map_or(300, |count| count.parse().unwrap());
    let (sandbox, mut failures, mut compared) = (Sandbox::new(), Vec::new(), 0);
    for seed in 0..count {
        let mut draws = 0;
        let draw: Draw<'_> = &mut |below| {
            draws += 1;
            usize::from_str_radix(&sha256(format!("{seed} {draws} {keys:?}"))[..7], 16).unwrap()
                % below
        };
        let size = if seed % 12 == 0 { LARGE[draw(LARGE.len())] } else { SMALL[draw(SMALL.len())] };
        let case = Case::new(size, keys[draw(keys.len())], draw);
        sandbox.write("in", &case.text).write("puzzles", case.puzzles.join("\n"));
        let ran = sandbox.run(&format!("{} -q -j1", command(&case)));
        compared += usize::from(ran.code != Some(2));
        let verdict = match ran.code {
            Some(0 | 1) => check(&ran, &case),
            // A solution that is damaged, or stands alone, cannot be moved.
            Some(2)
                if case.spoils_a_solution()
                    && ran.stderr.contains("solution")
                    && command(&case).starts_with("augment") =>
            {
                Ok(())
            }
            Some(2) => case.check_stop(&ran.stderr),
            _ => Err(format!("crashed: {}", ran.stderr)),
        };
        if let Err(cause) = verdict {
            failures.push(format!("seed {seed}, {}: {cause}", case.name));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(compared * 10 > count * 7, "only {compared} of {count} cases were compared");
}

#[test]
fn every_puzzle_is_accounted_for() {
    for_each_case(
        &[&["puzzle"], &["puzzle", "solution"]],
        |_| "count in --limit 1 -f csv",
        |ran, case| {
            let puzzle = |row: &str| row.get(..81).map(String::from);
            case.check(ran.stdout.lines().skip(1).map(puzzle).collect())
        },
    );
}

#[test]
fn every_answer_meets_its_own_puzzle() {
    for_each_case(
        &[&["prediction"], &["solution"]],
        |_| "verify puzzles in",
        |ran, case| {
            let (own, last) = (case.place + 1, case.puzzles.len());
            let rows = ran.stdout.lines().filter_map(|row| row.split_once('\t'));
            let (extra, wrong): (Vec<_>, Vec<_>) = rows.partition(|(_, reason)| *reason == "extra");
            let wrong: Vec<usize> = wrong.iter().map(|(line, _)| line.parse().unwrap()).collect();
            // An answer more or less shifts all those after it, which then earn nothing.
            let is_shifted =
                wrong.iter().copied().eq((last + 1).saturating_sub(wrong.len())..=last);
            let is_fair = match case.change {
                Change::Cut => is_shifted && (!wrong.is_empty() || own + 1 >= last),
                Change::DropByte => is_shifted || wrong.len() == 1,
                Change::AddPuzzle | Change::AddList => wrong.iter().all(|&line| line >= own),
                _ if !extra.is_empty() => false,
                Change::Nothing | Change::AddWords | Change::AddLines => wrong.is_empty(),
                _ if case.is_damage() => wrong == [own],
                _ => wrong.is_empty() || wrong == [own],
            };
            if is_fair { Ok(()) } else { Err(format!("wrong: {:?}", &wrong[..wrong.len().min(9)])) }
        },
    );
}

/// The grids in any text, found without the product's help: runs of 81 cells, on one line or nine.
fn grids_in(text: &str) -> Vec<String> {
    let words =
        text.split(|it: char| !it.is_ascii_alphanumeric() && it != '.').filter(|it| !it.is_empty());
    let is_cells = |word: &&str| {
        word.len().is_multiple_of(9) && word.chars().all(|it| it.is_ascii_digit() || it == '.')
    };
    let words: Vec<_> = words.collect();
    let runs = words
        .chunk_by(|a, b| is_cells(a) && is_cells(b) && a.len() == b.len())
        .filter(|run| is_cells(&run[0]));
    let runs = runs.map(<[&str]>::concat).filter(|run| run.len() % 81 == 0);
    runs.flat_map(|run| {
        Vec::from_iter((0..run.len()).step_by(81).map(|at| run[at..at + 81].to_owned()))
    })
    .collect()
}

#[test]
fn after_augment_every_solution_fits() {
    for_each_case(
        &[&["puzzle", "solution"], &["puzzle", "y"], &["puzzle", "solution", "attempt"]],
        // XML cannot be written back with its other fields.
        |case| match case.layout {
            "attributes" | "elements" => "augment in --times 1 --seed 1 -f line",
            _ => "augment in --times 1 --seed 1",
        },
        |ran, case| {
            let grids = Vec::from_iter(ran.stdout.split("\n\n").flat_map(grids_in));
            let fits = |at: usize| {
                let solves = |puzzle: &String| {
                    puzzle
                        .chars()
                        .zip(grids[at].chars())
                        .all(|(clue, digit)| clue == '.' || clue == digit)
                };
                grids[at.saturating_sub(3)..grids.len().min(at + 4)]
                    .iter()
                    .filter(|it| it.contains('.'))
                    .any(solves)
            };
            let unfit = (0..grids.len()).filter(|&at| !fits(at)).count();
            // An invalid record is reported, and written as it was.
            let unlisted = ran
                .stderr
                .split_once("... and ")
                .and_then(|(_, it)| it.split(' ').next()?.parse().ok());
            let excused = 2 * (ran.stderr.matches("invalid:").count() + unlisted.unwrap_or(0));
            let puzzles = grids.iter().filter(|grid| grid.contains('.')).count();
            let fewest = if case.change == Change::Cut { 0 } else { case.puzzles.len() - 2 };
            match (unfit <= excused, puzzles >= fewest) {
                (true, true) => Ok(()),
                (false, _) => Err(format!("{unfit} solutions do not fit")),
                (_, false) => Err(format!("only {puzzles} puzzles were written")),
            }
        },
    );
}
