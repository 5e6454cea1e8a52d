//! Decides which of a file's fields holds the puzzle, and which its answer.

use std::cmp::Reverse;

use anyhow::{Result, bail};

use super::cells::{Fit, Look};
use super::names;
use super::request::{Choice, Request, Role};
use super::syntax::text::unwrapped;
use crate::puzzle::check::has_clash;
use crate::puzzle::claim::Status;
use crate::text::quoted;

/// What one field held in the records of the sample.
#[derive(Clone, Default)]
pub struct Column {
    pub name: Vec<u8>,
    pub unsolved: usize,
    pub full: usize,
    pub damaged: usize,
    /// Puzzles whose clues do not clash, as any list of small numbers would.
    pub plausible: usize,
    /// Boards that fill the field, and boards that at least start it.
    pub exact: usize,
    pub leading: usize,
    pub verdicts: usize,
}

impl Column {
    pub fn named(name: &[u8]) -> Self {
        Self { name: name.to_vec(), ..Self::default() }
    }

    pub fn tally(&mut self, look: Look, text: &[u8]) {
        match look {
            Look::Unsolved(grid, fit) | Look::Full(grid, fit) => {
                *(if look.is_full() { &mut self.full } else { &mut self.unsolved }) += 1;
                self.plausible += usize::from(look.is_unsolved() && !has_clash(&grid));
                self.exact += usize::from(fit == Fit::Exact);
                self.leading += usize::from(fit != Fit::Inside);
            }
            Look::Damaged => self.damaged += 1,
            Look::Other => self.verdicts += usize::from(is_verdict(text)),
        }
    }

    pub fn boards(&self) -> usize {
        self.unsolved + self.full + self.damaged
    }
}

pub fn is_verdict(field: &[u8]) -> bool {
    Status::of_verdict(unwrapped(field)).is_some()
}

/// The places of the puzzle and its answer among a file's fields.
#[derive(Clone, Default)]
pub struct Picked {
    /// Absent in an answer file.
    pub puzzle: Option<usize>,
    pub answer: Option<usize>,
    /// Names the fields that would have served as well.
    pub notes: Vec<String>,
    /// Why the file should not be read so.
    pub objection: Option<String>,
}

/// `describe` names a field by its place.
pub fn pick(
    columns: &[Column],
    request: &Request,
    describe: impl Fn(usize) -> String,
) -> Result<Picked> {
    let mut picked = Picked::default();
    let all = || 0..columns.len();
    let is_puzzles =
        |at: usize| columns[at].unsolved > 0 && !names::mentions_answer(&columns[at].name);
    if let Some(choice) = &request.column {
        picked.puzzle = Some(find(columns, choice)?);
    } else if request.role != Role::Answers {
        let puzzle = likeliest_puzzle(columns);
        let Column { name, unsolved, full, plausible, .. } = &columns[puzzle];
        if *unsolved == 0 && *full > 0 && columns.len() > 1 && names::mentions_answer(name) {
            picked.objection = Some(format!(
                "found only solutions, in {}, and no field of puzzles; --column reads it all the same",
                quoted(name)
            ));
        }
        let is_rival =
            |&at: &usize| at != puzzle && is_puzzles(at) && columns[at].plausible * 2 >= *plausible;
        picked.notes.extend(all().find(is_rival).map(|rival| {
            format!("{} holds puzzles too, which were not read; --column chooses", describe(rival))
        }));
        picked.puzzle = Some(puzzle);
    }
    if let Some(choice) = &request.answer_column {
        picked.answer = Some(find(columns, choice)?);
        return Ok(picked);
    }

    let likeness = |&at: &usize| {
        let column @ Column { name, full, verdicts, .. } = &columns[at];
        let is_seen = column.boards() > 0 || (request.role == Role::Answers && *verdicts > 0);
        let is_named = names::mentions_answer(name) && is_seen;
        if request.role == Role::Answers {
            let is_prediction =
                names::is_prediction(name) || (is_seen && names::mentions_prediction(name));
            // Beside the truth, a column of nothing but solutions is what someone made of it.
            let is_attempt = *full > 0
                && column.exact > 0
                && !names::mentions_answer(name)
                && !names::mentions_puzzle(name);
            let rank = 2 * usize::from(is_prediction) + usize::from(is_attempt && !is_prediction);
            [
                rank,
                is_named.into(),
                (*full > 0).into(),
                names::is_solution(name).into(),
                is_seen.into(),
            ]
        } else {
            [is_named.into(), *full, names::is_solution(name).into(), 0, 0]
        }
    };
    let others = || all().filter(|&at| Some(at) != picked.puzzle);
    let answer = others().filter(|at| likeness(at) != [0; 5]).max_by_key(likeness);
    let is_rival = |&at: &usize| {
        Some(at) != answer && (columns[at].full > 0 || names::is_prediction(&columns[at].name))
    };
    let rival =
        others().find(is_rival).filter(|_| request.role != Role::Puzzles && answer.is_some());
    picked.notes.extend(rival.map(|rival| {
        format!(
            "{} may hold answers too, and was not used; --answer-column chooses",
            describe(rival)
        )
    }));
    Ok(Picked { answer, ..picked })
}

/// A column of damaged puzzles beats a column of sound solutions, so that it is reported.
fn likeliest_puzzle(columns: &[Column]) -> usize {
    let rows = columns.iter().map(Column::boards).max().unwrap_or(0);
    let likeness = |&at: &usize| {
        let column @ Column { name, unsolved, full, damaged, plausible, exact, .. } = &columns[at];
        let as_puzzles = |count: &usize| if names::mentions_answer(name) { 0 } else { *count };
        let mentioned = names::mentions_puzzle(name);
        let named = names::is_puzzle(name) || (mentioned && column.boards() > 0);
        let mostly_damaged = as_puzzles(damaged) * 2 >= rows.max(1);
        let first_signs = (as_puzzles(unsolved) > 0, named, plausible, unsolved, mostly_damaged);
        (first_signs, as_puzzles(full), mentioned, exact, full, damaged, Reverse(at))
    };
    (0..columns.len()).max_by_key(likeness).unwrap_or(0)
}

pub fn find(columns: &[Column], choice: &Choice) -> Result<usize> {
    let wanted = match choice {
        Choice::Name(wanted) => wanted.as_bytes(),
        Choice::Number(number) if number.get() <= columns.len() => return Ok(number.get() - 1),
        Choice::Number(number) => {
            bail!("there is no column {number}: the records have {} field(s)", columns.len())
        }
    };
    let names = || columns.iter().map(|column| &column.name[..]);
    let exact = names().position(|name| name == wanted);
    if let Some(at) = exact.or(names().position(|name| name.eq_ignore_ascii_case(wanted))) {
        return Ok(at);
    }
    let known: Vec<_> = names().filter(|name| !name.is_empty()).take(20).map(quoted).collect();
    if known.is_empty() {
        bail!("there is no column {}: the fields have no names, so give a number", quoted(wanted));
    }
    bail!("there is no column {}: the columns are {}", quoted(wanted), known.join(", "))
}
