//! Finds the fields that hold answers to a file's puzzles, and the one to check among them.

use anyhow::Result;

use super::tally::Column;
use super::{choosing, replies};
use crate::input::names;
use crate::input::pairing::fit;
use crate::input::request::Request;
use crate::input::syntax::path;
use crate::text::printable;

/// How many columns of puzzles are compared with a column of solutions.
const COLUMNS_COMPARED: usize = 16;

pub struct AnswerField {
    /// It may match several fields of a row.
    pub pattern: Vec<u8>,
    /// Whether each match is an answer of its own. Otherwise the last one counts.
    pub is_sampled: bool,
    /// As `--answer-column` would name it, and in words.
    pub name: String,
    pub place: String,
    /// The tag to look in, if one was asked for and this field is to have it.
    pub tag: Option<String>,
    /// Whether it has solutions as a data set or a solver writes them, rather than replies.
    pub is_truth: bool,
}

/// The fields with answers, the one to check first. An answer file has no `puzzle` to go by.
pub fn find(columns: &[Column], puzzle: Option<usize>, request: &Request) -> Result<Vec<usize>> {
    let rivals = || columns.iter().filter(|it| it.holds_puzzles()).take(COLUMNS_COMPARED);
    let own_fit =
        |column: &Column| puzzle.map_or((0, 0), |at| fit(&column.solutions, &columns[at].puzzles));
    let is_seen =
        |column: &Column| column.boards() > 0 || (puzzle.is_none() && column.verdicts > 0);
    let is_named = |column: &Column| is_seen(column) && names::mentions_answer(&column.name);
    let holds_answers = |&at: &usize| {
        let column @ Column { name, solutions, .. } = &columns[at];
        let is_awaited =
            request.scores_fields && names::ends_in_answer(name) && column.numbers == 0;
        let solves_others = || rivals().any(|it| fit(solutions, &it.puzzles) > own_fit(column));
        (!solutions.is_empty() || is_named(column) || names::is_solution(name) || is_awaited)
            && puzzle.is_none_or(|puzzle| at != puzzle && !solves_others())
    };
    // Nothing here is a count, so that no single value can turn the choice.
    let merit = |&at: &usize| {
        let column @ Column { name, solutions, .. } = &columns[at];
        let by_name = is_named(column).then(|| !names::mentions_prediction(name));
        let by_grids = (own_fit(column).1 > 0, !solutions.is_empty());
        (column.has_tag && is_seen(column), by_name, by_grids, names::is_solution(name))
    };
    let mut found = Vec::from_iter((0..columns.len()).filter(holds_answers));
    let chosen = match &request.answer_column {
        Some(choice) => Some(choosing::named(columns, choice)?),
        None if request.scores_fields => replies::find(columns, puzzle, &found, request)?,
        None => None,
    };
    let attempts = (0..columns.len()).filter(|&at| puzzle.is_none() && is_seen(&columns[at]));
    let checked = chosen.or(found.iter().copied().chain(attempts).max_by_key(merit));
    found.retain(|&at| Some(at) != checked);
    Ok(checked.into_iter().chain(found).collect())
}

impl AnswerField {
    /// One for each of the `found` fields that is read. Fields that one pattern covers become one.
    pub fn all(found: &[&Column], puzzle: Option<&[u8]>, request: &Request) -> Vec<Self> {
        let (mut fields, choice) = (Vec::<Self>::new(), request.answer_column.as_ref());
        let found = &found[..if request.scores_fields { found.len() } else { found.len().min(1) }];
        for Column { path: own, name, place, has_tag, .. } in found {
            if fields.iter().any(|it| path::matches(&it.pattern, own)) {
                continue;
            }
            let is_truth = name.is_empty()
                || names::is_reference(name)
                || (names::is_truth(name) && (found.len() == 1 || !names::has_word_answer(name)));
            let family = family_of(own, request);
            let is_in_family = |other: &[u8]| path::matches(&family, other);
            let (pattern, is_sampled) = match (fields.first(), choice) {
                (None, Some(choice)) => (choice.pattern_for(own), true),
                (None, _) if !request.scores_fields || is_truth => (family, false),
                (Some(first), _) if is_in_family(&first.pattern) => (own.clone(), false),
                // Beside the puzzle are the turns of a chat, of which the last counts.
                _ => (family.clone(), !puzzle.is_some_and(is_in_family)),
            };
            let (name, place) = match &name[..] {
                _ if is_sampled && pattern != *own => {
                    (printable(&pattern), path::describe(&pattern))
                }
                [] => (place.clone(), place.clone()),
                name => (printable(name), place.clone()),
            };
            let tag = request.answer_tag.clone().filter(|_| fields.is_empty() || *has_tag);
            fields.push(Self { pattern, is_sampled, name, place, tag, is_truth });
        }
        fields
    }
}

/// The pattern for the same field in every object of a list, and for each item in a list of replies.
fn family_of(path: &[u8], request: &Request) -> Vec<u8> {
    let mut family = path::in_any_object(path);
    if let Some(dot) = memchr::memrchr(b'.', &family)
        && request.scores_fields
        && path::is_position(&family[dot + 1..])
        && (names::is_reply(path) || names::is_text(path))
    {
        family.splice(dot + 1.., *b"*");
    }
    family
}
