//! Decides which of a file's fields holds the puzzle, and which hold answers to it.

use std::cmp::Reverse;

use anyhow::{Result, anyhow, bail, ensure};

use super::prediction;
use super::tally::Column;
use crate::input::clues::{Match, is_about};
use crate::input::names;
use crate::input::request::{Choice, Request, Role};
use crate::input::syntax::path;
use crate::text::{printable, quoted};

/// How many columns of puzzles are compared with a column of solutions.
const COLUMNS_COMPARED: usize = 16;

/// A field that holds answers.
#[derive(Clone)]
pub struct AnswerField {
    pub column: usize,
    /// As `--answer-column` would name it.
    pub name: String,
    /// Its place in words.
    pub place: String,
    /// The tag to look in, if one was asked for and this field is to have it.
    pub tag: Option<String>,
    /// Whether it has solutions as a data set or a solver writes them, rather than replies.
    pub is_truth: bool,
}

/// The places of the puzzle and its answers among a file's fields.
#[derive(Clone, Default)]
pub struct Picked {
    /// Absent in an answer file.
    pub puzzle: Option<usize>,
    /// Its place in words, or nothing if it is its whole record.
    pub puzzle_place: String,
    /// The field that is checked, and then any others that are scored.
    pub answers: Vec<AnswerField>,
    /// Fields with boards that the user knows of. All others must be watched.
    pub known: Vec<usize>,
    /// A name for every field, and those of the fields beside the puzzle and its answer.
    pub names: Vec<String>,
    pub other_names: Vec<String>,
    /// In an answer file, the field in which each row has its own puzzle.
    pub own_puzzle: Option<usize>,
}

impl Picked {
    pub fn answer(&self) -> Option<usize> {
        self.answers.first().map(|field| field.column)
    }

    fn name_fields(&mut self, columns: &[Column], puzzle: usize) {
        let answer = self.answer();
        // As the nine elements in which XML may hold a board.
        let is_row = |column: &Column| column.values >= 9 * columns[puzzle].values.max(1);
        for (at, Column { name, .. }) in columns.iter().enumerate() {
            let is_read = at == puzzle || Some(at) == answer;
            self.names.push(match &name[..] {
                [] if at == puzzle => "puzzle".into(),
                [] if is_read => "solution".into(),
                [] => format!("column_{}", at + 1),
                name => String::from_utf8_lossy(name).into(),
            });
            let is_unused = name.is_empty() && columns[at].values == 0;
            let is_other = !(is_read || is_unused || is_row(&columns[at]));
            self.other_names.extend(is_other.then(|| self.names[at].clone()));
        }
    }

    /// The fields that are read in a role, the main one first.
    pub fn read(&self, role: Role) -> Vec<usize> {
        let answers = self.answers.iter().map(|field| field.column);
        let is_read = move |&at: &usize| role != Role::Puzzles && Some(at) != self.puzzle;
        self.puzzle.into_iter().chain(answers.filter(is_read)).chain(self.own_puzzle).collect()
    }
}

/// `describe` names a field by its place. Unless the reading `sees_all_fields`, it cannot be left to
/// stop at a second puzzle.
pub fn pick(
    columns: &[Column],
    request: &Request,
    sees_all_fields: bool,
    describe: impl Fn(usize) -> String,
) -> Result<Picked> {
    let mut picked = Picked::default();
    if columns.is_empty() {
        return Ok(picked);
    }
    if let Some(choice) = &request.column {
        picked.puzzle = Some(find(columns, choice)?);
    } else if request.role != Role::Answers {
        picked.puzzle = Some(likeliest_puzzle(columns));
    }
    picked.puzzle_place = picked.puzzle.map(&describe).unwrap_or_default();

    let mut answers = likely_answers(columns, picked.puzzle, request);
    picked.known.clone_from(&answers);
    let chosen = match &request.answer_column {
        Some(choice) => Some(find(columns, choice)?),
        None if request.scores_fields => {
            prediction::find(columns, picked.puzzle, &answers, request).map_err(|it| anyhow!(it))?
        }
        None => None,
    };
    if let Some(chosen) = chosen {
        answers.retain(|&at| at != chosen);
        answers.insert(0, chosen);
        picked.known.push(chosen);
    }
    if request.role == Role::Answers && request.scores_fields {
        picked.own_puzzle = prediction::own_puzzles(columns, &answers);
    }
    answers.truncate(if request.scores_fields { usize::MAX } else { 1 });
    for (rank, &column) in answers.iter().enumerate() {
        let Column { name, has_tag, .. } = &columns[column];
        let is_truth = name.is_empty()
            || names::is_reference(name)
            || (names::is_truth(name) && (answers.len() == 1 || !names::has_word_answer(name)));
        let name = if name.is_empty() { format!("column {}", column + 1) } else { printable(name) };
        let tag = request.answer_tag.clone().filter(|_| rank == 0 || *has_tag);
        picked.answers.push(AnswerField { column, name, place: describe(column), tag, is_truth });
    }

    let scores_fields = request.scores_fields && !answers.is_empty();
    // Such as a copy of the puzzles in an answer file, or the solutions of puzzles that are not read.
    let is_no_answer = |&at: &usize| {
        let column = &columns[at];
        scores_fields && (column.full > 0 || (column.unsolved > 0 && picked.puzzle.is_none()))
    };
    picked.known.extend((0..columns.len()).filter(is_no_answer));

    let Some(puzzle) = picked.puzzle else { return Ok(picked) };
    picked.name_fields(columns, puzzle);
    refuse_unfit(columns, puzzle, request.column.is_some())?;
    let main = &columns[puzzle];
    // A list of `puzzles` may be one of several.
    let is_named = |at: usize| names::is_one_puzzle(&columns[at].name);
    for at in (0..columns.len()).filter(|&at| at != puzzle && columns[at].unsolved > 0) {
        let other = &columns[at];
        // A name settles a column of puzzles, but not one that has strayed into a few rows.
        let is_settled = request.column.is_some()
            || (is_named(puzzle) && !is_named(at) && other.unsolved * 2 >= main.unsolved);
        if !is_settled && has_own_puzzles(other, main, picked.known.contains(&at)) {
            ensure!(
                sees_all_fields,
                "found puzzles in both {} and {}; name the one to read with --column",
                describe(puzzle.min(at)),
                describe(puzzle.max(at))
            );
            picked.known.retain(|&known| known != at);
        } else {
            picked.known.push(at);
        }
    }
    Ok(picked)
}

/// Whether a column has puzzles that are not those of the `main` one, nor about them.
fn has_own_puzzles(column: &Column, main: &Column, has_answers: bool) -> bool {
    let is_related = |(row, grid): &(usize, _)| {
        let own = main.puzzles.iter().find(|(other, _)| other == row);
        own.is_none_or(|(_, puzzle)| is_about(grid, puzzle) || is_about(puzzle, grid))
    };
    let compared =
        column.puzzles.iter().filter(|(row, _)| main.puzzles.iter().any(|it| it.0 == *row));
    // One puzzle in every row is a prompt's example, and numbers that clash are a mask or the like.
    let is_example = column.unsolved > 1 && column.plausible <= 1 && main.plausible > 1;
    let is_lookalike = column.plausible == 0 && main.plausible > 0;
    let is_about_main = compared.clone().next().is_some() && compared.clone().all(is_related);
    let has_attempts = has_answers && !column.solutions.is_empty();
    !(names::is_reply(&column.name) || has_attempts || is_example || is_lookalike || is_about_main)
}

fn refuse_unfit(columns: &[Column], puzzle: usize, is_chosen: bool) -> Result<()> {
    let column @ Column { name, foreign, .. } = &columns[puzzle];
    if foreign.len() * 2 > column.boards() {
        bail!(foreign[0].refusal());
    }
    ensure!(
        !column.is_rounded(),
        "every puzzle has only zeros after its first 15 digits, as a spreadsheet leaves a long number; export the column again as text, or write blanks as dots if these are meant"
    );
    ensure!(
        is_chosen || columns.len() == 1 || !column.has_only_solutions(),
        "found only solutions, in {}, and no field of puzzles; --column reads it all the same",
        quoted(name)
    );
    Ok(())
}

/// What speaks for a column as the puzzles'. Compared in the order of its fields.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct AsPuzzles {
    holds_puzzles: bool,
    is_named: bool,
    plausible: usize,
    unsolved: usize,
    /// Damaged puzzles beat sound solutions, so that they are reported.
    is_mostly_damaged: bool,
    /// Full grids that are not named as answers.
    full: usize,
    is_mentioned: bool,
    exact: usize,
    boards: usize,
    place: Reverse<usize>,
}

pub fn likeliest_puzzle(columns: &[Column]) -> usize {
    let rows = columns.iter().map(Column::boards).max().unwrap_or(0);
    let likeness = |&at: &usize| {
        let column @ Column { name, .. } = &columns[at];
        let may_be_puzzles = !names::mentions_answer(name);
        AsPuzzles {
            holds_puzzles: column.holds_puzzles(),
            is_named: names::is_puzzle(name)
                || (names::mentions_puzzle(name) && column.boards() > 0),
            plausible: column.plausible,
            unsolved: column.unsolved,
            is_mostly_damaged: may_be_puzzles && column.damaged * 2 >= rows.max(1),
            full: if may_be_puzzles { column.full } else { 0 },
            is_mentioned: names::mentions_puzzle(name),
            exact: column.exact,
            boards: column.boards(),
            place: Reverse(at),
        }
    };
    (0..columns.len()).max_by_key(likeness).unwrap_or(0)
}

/// What speaks for a column as the one to check. Compared in the order of its fields. None is a
/// count, so that no single value can turn the choice.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct AsAnswers {
    has_tag: bool,
    /// The truth in a data set's own file, and a prediction in an answer file.
    is_wanted: bool,
    /// In an answer file: beside the truth, bare solutions are what someone made of it.
    is_attempt: bool,
    is_named: bool,
    solves_puzzles: bool,
    has_solutions: bool,
    is_named_solution: bool,
    place: usize,
}

/// The fields that hold answers to the puzzles, the one to check first.
fn likely_answers(columns: &[Column], puzzle: Option<usize>, request: &Request) -> Vec<usize> {
    let is_answer_file = puzzle.is_none();
    let rivals: Vec<_> =
        columns.iter().filter(|it| it.holds_puzzles()).take(COLUMNS_COMPARED).collect();
    // A pipe is judged by its first line, in which any one field may be null.
    let is_first_line = columns.iter().all(|column| column.plausible <= 1) && request.scores_fields;
    let likeness = |place: usize| {
        let column @ Column { name, solutions, .. } = &columns[place];
        let own = puzzle.map_or(Match::default(), |at| Match::of(solutions, &columns[at].puzzles));
        let solves_others = || rivals.iter().any(|it| Match::of(solutions, &it.puzzles) > own);
        let is_seen = column.boards() > 0 || (is_answer_file && column.verdicts > 0);
        let is_named = is_seen && names::mentions_answer(name);
        let is_prediction = names::mentions_prediction(name);
        let is_awaited = column.awaits_answers() && request.scores_fields;
        let is_wanted = if is_answer_file {
            names::is_prediction(name) || (is_prediction && (is_seen || column.awaits_answers()))
        } else {
            !is_prediction && (is_named || (is_awaited && is_first_line))
        };
        let likeness = AsAnswers {
            has_tag: column.has_tag && is_seen,
            is_wanted,
            is_attempt: is_answer_file
                && !is_wanted
                && column.full > 0
                && column.exact > 0
                && !is_named
                && !names::mentions_puzzle(name),
            is_named,
            solves_puzzles: own.in_any_row > 0,
            has_solutions: !solutions.is_empty(),
            is_named_solution: names::is_solution(name),
            place,
        };
        let holds_answers =
            is_named || is_awaited || likeness.has_solutions || likeness.is_named_solution;
        let is_candidate = holds_answers || is_wanted || (is_answer_file && is_seen);
        let is_own = is_answer_file || (Some(place) != puzzle && !solves_others());
        (is_candidate && is_own).then_some((likeness, holds_answers))
    };
    let mut found: Vec<_> = (0..columns.len()).filter_map(likeness).collect();
    let best = found.iter().map(|(likeness, _)| likeness).max().map(|it| it.place);
    found.retain(|(it, holds_answers)| *holds_answers && Some(it.place) != best);
    best.into_iter().chain(found.iter().map(|(it, _)| it.place)).collect()
}

/// The first column that a choice names.
fn find(columns: &[Column], choice: &Choice) -> Result<usize> {
    let wanted = match choice {
        Choice::Name(wanted) => wanted.as_bytes(),
        Choice::Number(number) if number.get() <= columns.len() => return Ok(number.get() - 1),
        Choice::Number(number) => {
            bail!("there is no column {number}: the records have {} field(s)", columns.len())
        }
    };
    let names = || columns.iter().map(|column| &column.name[..]);
    let exact = names().position(|name| path::matches(wanted, name));
    if let Some(at) = exact.or(names().position(|name| name.eq_ignore_ascii_case(wanted))) {
        return Ok(at);
    }
    let known: Vec<_> = names().filter(|name| !name.is_empty()).take(20).map(quoted).collect();
    if known.is_empty() {
        bail!("there is no column {}: the fields have no names, so give a number", quoted(wanted));
    }
    bail!("there is no column {}: the columns are {}", quoted(wanted), known.join(", "))
}
