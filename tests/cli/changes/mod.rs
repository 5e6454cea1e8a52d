//! One change to a file in any layout loses no puzzle and gives no false score: every puzzle is a
//! result in its right place, or a note is given, or the run fails.

mod case;

use crate::support::*;
use case::{Case, Change, Draw};

/// On both sides of a board's 9 rows and 81 cells, the rows that are tallied and listed, and each
/// sample's size. The large ones come seldom.
const SMALL: [usize; 9] = [3, 5, 8, 9, 12, 81, 199, 201, 310];
const LARGE: [usize; 4] = [1001, 2400, 5100, 13_000];

/// Gives `check` a case for each seed, in the file `in`. `LANEDOKU_CASES` may ask for more of them.
fn for_each_case(keys: &[&[&'static str]], check: impl Fn(&Sandbox, &Case) -> Result<(), String>) {
    let count = std::env::var("LANEDOKU_CASES").map_or(300, |count| count.parse().unwrap());
    let (sandbox, mut failures) = (Sandbox::new(), Vec::new());
    for seed in 0..count {
        let mut draws = 0;
        let draw: Draw<'_> = &mut |below| {
            draws += 1;
            usize::from_str_radix(&sha256(format!("{seed} {draws} {keys:?}"))[..7], 16).unwrap()
                % below
        };
        let size = if seed % 12 == 0 { LARGE[draw(LARGE.len())] } else { SMALL[draw(SMALL.len())] };
        let case = Case::new(size, keys[draw(keys.len())], draw);
        if let Err(cause) = check(sandbox.write("in", &case.text), &case) {
            failures.push(format!("seed {seed}, {}: {cause}", case.name));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Whether a run told of trouble, which it may do only if there is any.
fn has_told(ran: &Ran, case: &Case) -> Result<bool, String> {
    let has_told = ran.code == Some(2) || ran.stderr.contains("note:");
    if !matches!(ran.code, Some(0..=2)) || (has_told && case.change == Change::Nothing) {
        return Err(format!("{:?}: {}", ran.code, ran.stderr));
    }
    Ok(has_told)
}

#[test]
fn every_puzzle_is_accounted_for() {
    for_each_case(&[&["puzzle"], &["puzzle", "solution"]], |sandbox, case| {
        let ran = sandbox.run("count in --limit 1 -f csv -q -j1");
        let puzzle = |row: &str| row.get(..81).map(String::from);
        if has_told(&ran, case)? {
            Ok(())
        } else {
            case.check(ran.stdout.lines().skip(1).map(puzzle).collect())
        }
    });
}

#[test]
fn every_answer_meets_its_own_puzzle() {
    for_each_case(&[&["prediction"], &["solution"]], |sandbox, case| {
        let ran = sandbox.write("puzzles", case.puzzles.join("\n")).run("verify puzzles in -q -j1");
        let (own, last) = (case.place + 1, case.puzzles.len());
        let rows = ran.stdout.lines().filter_map(|row| row.split_once('\t'));
        let (extra, wrong): (Vec<_>, Vec<_>) = rows.partition(|(_, reason)| *reason == "extra");
        let wrong: Vec<usize> = wrong.iter().map(|(line, _)| line.parse().unwrap()).collect();
        // An answer more or less shifts all those after it, which then earn nothing.
        let is_shifted = wrong.iter().copied().eq(last + 1 - wrong.len()..=last);
        let is_fair = match case.change {
            Change::Cut => is_shifted && (!wrong.is_empty() || own + 1 >= last),
            Change::DropByte => is_shifted || wrong.len() == 1,
            Change::AddPuzzle | Change::AddList => wrong.iter().all(|&line| line >= own),
            _ if !extra.is_empty() => false,
            Change::Nothing => wrong.is_empty(),
            _ if case.is_damage() => wrong == [own],
            _ => wrong.is_empty() || wrong == [own],
        };
        if has_told(&ran, case)? || is_fair {
            Ok(())
        } else {
            Err(format!("wrong: {:?}", &wrong[..wrong.len().min(9)]))
        }
    });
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
        |sandbox, case| {
            let ran = sandbox.run("augment in --times 1 --seed 1 -q -j1");
            // XML and parallel lists cannot be written back with their other fields.
            if ran.code == Some(2) && ran.stderr.contains("\" cannot be carried to this output") {
                return Ok(());
            }
            let grids = grids_in(&ran.stdout);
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
            if has_told(&ran, case)? || unfit <= excused {
                Ok(())
            } else {
                Err(format!("{unfit} solutions do not fit"))
            }
        },
    );
}
