//! Decides which of a file's fields holds the puzzle, and which hold answers to it.

use std::cmp::Reverse;

use anyhow::{Result, bail};

use super::cells::foreign::Foreign;
use super::cells::{Fit, Look, Value, Watch, claim_of, has_tag, verdict_of};
use super::clues::{Grids, Match};
use super::names;
use super::prediction;
use super::request::{Choice, Request, Role};
use super::syntax::path;
use super::syntax::text::{has_letter, is_missing_value, unwrapped};
use crate::puzzle::CELLS;
use crate::puzzle::check::has_clash;
use crate::text::{printable, quoted};

/// How many of a column's grids, and how many columns of puzzles, are kept to pair by the clues.
const GRIDS_KEPT: usize = 24;
const COLUMNS_COMPARED: usize = 16;

/// What one field held in the records of the sample.
#[derive(Clone, Default)]
pub struct Column {
    pub name: Vec<u8>,
    values: usize,
    pub unsolved: usize,
    pub full: usize,
    damaged: usize,
    /// Puzzles whose clues do not clash, as any list of small numbers would. An example that is
    /// repeated in every row counts once.
    pub plausible: usize,
    /// Boards that fill the field, and boards that at least start it.
    pub exact: usize,
    pub leading: usize,
    pub verdicts: usize,
    pub numbers: usize,
    /// Texts of one word, and of several.
    pub words: usize,
    pub sentences: usize,
    /// Texts that tell of a failure to answer.
    pub failures: usize,
    pub has_tag: bool,
    foreign: Vec<Foreign>,
    pub puzzles: Grids,
    pub solutions: Grids,
}

impl Column {
    pub fn named(self, name: &[u8]) -> Self {
        Self { name: name.to_vec(), ..self }
    }

    /// Takes note of the field of one row. `look` is what `value` appears to hold.
    pub fn tally(&mut self, row: usize, look: Look, value: Value<'_>, request: &Request) {
        let mut solution = None;
        self.values += 1;
        match look {
            Look::Unsolved(grid, _) => {
                let is_new = self.puzzles.last().is_none_or(|(_, last)| *last != grid);
                self.unsolved += 1;
                self.plausible += usize::from(is_new && !has_clash(&grid));
                self.puzzles.extend((self.puzzles.len() < GRIDS_KEPT).then_some((row, grid)));
            }
            Look::Full(grid, _) => {
                self.full += 1;
                solution = Some(grid);
            }
            Look::Damaged(foreign) => {
                self.damaged += 1;
                self.foreign.extend(foreign);
            }
            Look::Other => {}
        }
        self.exact += usize::from(look.fit() == Some(Fit::Exact));
        self.leading += usize::from(look.fit().is_some_and(|fit| fit != Fit::Inside));
        let has_room = self.solutions.len() < GRIDS_KEPT;
        if let Value::Text(text) = value {
            self.verdicts += usize::from(verdict_of(text).is_some());
            self.numbers += usize::from(look == Look::Other && is_number(text));
            self.has_tag |= request.answer_tag.as_ref().is_some_and(|tag| has_tag(text, tag));
            let is_bare = look.fit() == Some(Fit::Exact);
            let words = if request.scores_fields && !is_bare { count_words(text) } else { 0 };
            self.words += usize::from(words == 1);
            self.sentences += usize::from(words > 1);
            self.failures += usize::from(words > 0 && names::tells_of_failure(text));
            // A reply may quote its puzzle before it solves it, or write its grid in any markup.
            let may_hold_more = !is_bare && (look != Look::Other || request.scores_fields);
            if has_room && may_hold_more && solution.is_none() && text.len() > CELLS {
                solution = claim_of(text).grid().copied().filter(|grid| grid.is_full());
            }
        }
        self.solutions.extend(solution.filter(|_| has_room).map(|grid| (row, grid)));
    }

    pub fn boards(&self) -> usize {
        self.unsolved + self.full + self.damaged
    }

    /// Whether it has full grids alone, under a name for answers.
    pub fn has_only_solutions(&self) -> bool {
        self.unsolved == 0 && self.full > 0 && names::mentions_answer(&self.name)
    }

    /// Whether it has boards, and no words around or among them.
    pub fn is_bare(&self) -> bool {
        self.exact > 0 && self.sentences == 0
    }

    pub fn holds_puzzles(&self) -> bool {
        self.unsolved > 0 && !names::mentions_answer(&self.name)
    }

    /// Whether its name alone shows that it is for answers, though none may have come yet.
    fn awaits_answers(&self) -> bool {
        names::ends_in_answer(&self.name) && self.numbers == 0
    }
}

fn is_number(text: &[u8]) -> bool {
    str::from_utf8(text).is_ok_and(|text| text.parse::<f64>().is_ok_and(f64::is_finite))
}

/// Counts up to two. A status word, a number or a flag is none.
fn count_words(text: &[u8]) -> usize {
    let text = unwrapped(text);
    let is_flag = [&b"true"[..], b"false"].iter().any(|flag| text.eq_ignore_ascii_case(flag));
    if is_flag || is_missing_value(text) || is_number(text) || verdict_of(text).is_some() {
        return 0;
    }
    text.split(u8::is_ascii_whitespace).filter(|word| has_letter(word)).take(2).count()
}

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
    pub watch: Watch,
    /// A name for every field, and those of the fields beside the puzzle and its answer.
    pub names: Vec<String>,
    pub other_names: Vec<String>,
    pub notes: Vec<String>,
    /// In an answer file, the field in which each row has its own puzzle.
    pub own_puzzle: Option<usize>,
    /// Asks which field to score, if that is unclear.
    pub question: Option<String>,
    /// Why the file should not be read so.
    pub objection: Option<String>,
}

impl Picked {
    pub fn answer(&self) -> Option<usize> {
        self.answers.first().map(|field| field.column)
    }

    /// The field that makes a record one: its puzzle or, in an answer file, its answer.
    pub fn main(&self) -> Option<usize> {
        self.puzzle.or(self.answer())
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
            self.other_names
                .extend((!is_read && !is_row(&columns[at])).then(|| self.names[at].clone()));
        }
    }

    /// The fields that are read in a role, the main one first.
    pub fn read(&self, role: Role) -> impl Iterator<Item = usize> {
        let answers = self.answers.iter().map(|field| field.column);
        let is_read = move |&at: &usize| role != Role::Puzzles && Some(at) != self.puzzle;
        self.puzzle.into_iter().chain(answers.filter(is_read)).chain(self.own_puzzle)
    }
}

/// `describe` names a field by its place.
pub fn pick(
    columns: &[Column],
    request: &Request,
    describe: impl Fn(usize) -> String,
) -> Result<Picked> {
    let mut picked = Picked::default();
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
            let found = prediction::find(columns, picked.puzzle, &answers, request);
            found.map_err(|question| picked.question = Some(question)).ok().flatten()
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
    picked.watch = Watch { puzzles: picked.puzzle.is_some(), answers: scores_fields };
    // Such as a copy of the puzzles in an answer file, or the solutions of puzzles that are not read.
    let is_no_answer = |&at: &usize| {
        let column = &columns[at];
        scores_fields && (column.full > 0 || (column.unsolved > 0 && picked.puzzle.is_none()))
    };
    picked.known.extend((0..columns.len()).filter(is_no_answer));

    let Some(puzzle) = picked.puzzle else { return Ok(picked) };
    picked.name_fields(columns, puzzle);
    let others = || (0..columns.len()).filter(move |&at| at != puzzle);
    let is_rival = |&at: &usize| {
        let column = &columns[at];
        let has_attempts = answers.contains(&at)
            && Match::of(&column.puzzles, &columns[puzzle].puzzles).in_same_row > 0;
        column.holds_puzzles()
            && !has_attempts
            && (column.plausible > 0 || columns[puzzle].plausible == 0)
    };
    let rivals: Vec<_> = others().filter(is_rival).collect();
    if let ([first, more @ ..], None) = (&rivals[..], &request.column) {
        let more =
            if more.is_empty() { String::new() } else { format!(", as do {} more", more.len()) };
        let place = describe(*first);
        picked.notes.push(format!(
            "{place} holds puzzles too{more}, which were not read; --column chooses"
        ));
    }
    // Such as a mask, whose numbers only look like a board.
    let is_lookalike = |&at: &usize| columns[at].unsolved > 0 && columns[at].plausible == 0;
    let lookalikes: Vec<_> = others().filter(is_lookalike).collect();
    picked.known.extend(rivals.into_iter().chain(lookalikes));
    picked.objection = objection(&columns[puzzle], columns.len() > 1 && request.column.is_none());
    Ok(picked)
}

fn objection(column: &Column, is_one_of_several: bool) -> Option<String> {
    let Column { name, foreign, .. } = column;
    if foreign.len() * 2 > column.boards() {
        return Some(foreign[0].refusal());
    }
    (is_one_of_several && column.has_only_solutions()).then(|| {
        format!(
            "found only solutions, in {}, and no field of puzzles; --column reads it all the same",
            quoted(name)
        )
    })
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

fn likeliest_puzzle(columns: &[Column]) -> usize {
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
pub fn find(columns: &[Column], choice: &Choice) -> Result<usize> {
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
