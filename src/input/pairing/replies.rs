//! Decides which field a run scores. A model's replies are scored wherever a file has them, so that
//! the truth beside them never passes in their place.

use anyhow::{Result, bail};

use super::clues::{by_row, is_about};
use crate::input::names;
use crate::input::request::{Request, Role};
use crate::input::syntax::path;
use crate::input::tally::Column;
use crate::puzzle::Puzzle;
use crate::text::quoted;

/// Why a field may hold predictions, from the weakest reason to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    /// It has words, which may be replies without a grid.
    Words,
    /// It has a name for replies, but nothing in it.
    EmptyButNamed,
    /// It has solutions, or is what someone wrote.
    Answers,
    Named,
    Tagged,
}

/// The field of predictions or else of the truth, if the file shows one, or a message that asks for
/// it. `likely` lists the fields that have answers.
pub fn find(
    columns: &[Column],
    puzzle: Option<usize>,
    likely: &[usize],
    request: &Request,
) -> Result<Option<usize>> {
    let named = |at: &usize| Some(*at) != puzzle && !columns[*at].name.is_empty();
    let truth = truth_among(columns, &Vec::from_iter(likely.iter().copied().filter(named)));
    // A few rows may have words in a field of their own.
    let rows = columns.iter().map(|column| column.values).max().unwrap_or(0);
    let is_stray = |at: usize, sign| sign == Sign::Words && columns[at].values * 2 < rows;
    let sign = |at: usize| {
        sign_of(&columns[at], likely.contains(&at), puzzle.map(|at| &columns[at]), request.role)
            .filter(|&it| !is_stray(at, it))
    };
    let mut signs = Vec::from_iter(
        (0..columns.len())
            .filter(named)
            .filter(|at| !truth.contains(at))
            .filter_map(|at| Some((sign(at)?, at))),
    );
    let Some(&(best, _)) = signs.iter().max() else { return Ok(truth.first().copied()) };
    let has_words = signs.iter().find(|(sign, _)| *sign == Sign::Words).map(|&(_, at)| at);
    signs.retain(|(sign, _)| *sign == best);
    // Of a list's items, prefer one with solutions, as its path becomes the pattern for the rest.
    let by_merit = |&at: &usize| (!columns[at].solutions.is_empty(), columns[at].sentences > 0, at);
    let chosen = signs.iter().map(|&(_, at)| at).max_by_key(by_merit).unwrap_or_default();
    let other =
        signs.iter().map(|&(_, at)| at).find(|&at| !are_one_field(&columns[at], &columns[chosen]));
    let rival = match best {
        Sign::Words => other.or(likely.iter().copied().find(|&at| at != chosen)),
        // Bare solutions under an unknown name may be the truth.
        Sign::Answers if truth.is_empty() && columns[chosen].is_bare() => other.or(has_words),
        // Of `solution` and `answer`, either may be the model's.
        Sign::Answers if names::is_truth(&columns[chosen].name) => {
            other.or(truth.iter().copied().find(|&at| !names::is_reference(&columns[at].name)))
        }
        // A few stray grids are no model's run.
        Sign::Answers => {
            other.or(truth.first().copied().filter(|&at| is_sparse(&columns[chosen], &columns[at])))
        }
        _ => other,
    };
    match rival {
        None if best == Sign::Words && request.role == Role::Pairs => Ok(None),
        None => Ok(Some(chosen)),
        Some(rival) => bail!(
            "cannot tell whether to score {} or {}; name the field with --answer-column",
            quoted(&path::in_any_object(&columns[chosen].name)),
            quoted(&path::in_any_object(&columns[rival].name)),
        ),
    }
}

/// The fields that hold the truth: those named most plainly for it.
fn truth_among(columns: &[Column], fields: &[usize]) -> Vec<usize> {
    let plainness = |&at: &usize| {
        let name = &columns[at].name;
        names::is_truth(name).then(|| (names::is_reference(name), !names::has_word_answer(name)))
    };
    let best = fields.iter().filter_map(plainness).max();
    fields.iter().copied().filter(|at| best.is_some() && plainness(at) == best).collect()
}

fn sign_of(column: &Column, is_likely: bool, puzzles: Option<&Column>, role: Role) -> Option<Sign> {
    let name = &column.name;
    let goes_further =
        |[grid, own]: [&Puzzle; 2]| grid.clues() > own.clues() && is_about(grid, own);
    let has_unfinished =
        puzzles.is_some_and(|it| by_row(&column.puzzles, &it.puzzles).any(goes_further));
    let has_solutions = is_likely && (!column.solutions.is_empty() || column.full > 0);
    let has_text = column.sentences > 0 || column.words > 0;
    let has_content = has_solutions || has_text || column.boards() > 0 || column.verdicts > 0;
    let is_model_name = names::is_model(name) && !has_solutions && column.failures == 0;
    if names::is_remark(name)
        || is_model_name
        || names::is_reference(name)
        || (column.numbers > 0 && !has_content)
    {
        None
    } else if column.has_tag && has_solutions {
        Some(Sign::Tagged)
    } else if names::is_reply(name) {
        Some(if has_content { Sign::Named } else { Sign::EmptyButNamed })
    } else if names::mentions_prediction(name) && (column.boards() > 0 || column.sentences > 0) {
        Some(Sign::Named)
    } else if names::mentions_puzzle(name) || (column.is_bare() && !is_likely && !has_unfinished) {
        None
    } else if has_solutions || (has_text && (names::is_text(name) || names::is_truth(name))) {
        Some(Sign::Answers)
    } else {
        // A data set has single words for its own ends, such as the name of a collection.
        let is_attempt = column.unsolved + column.sentences + column.failures + column.verdicts > 0
            || column.damaged * 2 > column.values
            || (role == Role::Answers && has_text);
        is_attempt.then_some(Sign::Words)
    }
}

fn is_sparse(column: &Column, truth: &Column) -> bool {
    (column.exact + column.words + column.sentences) * 2 <= truth.boards()
}

/// Whether two paths differ only in their places in lists, or one lies inside the other.
fn are_one_field(first: &Column, second: &Column) -> bool {
    let keys = |name| path::steps(name).filter(|step| !path::is_position(step));
    keys(&first.name).zip(keys(&second.name)).all(|(a, b)| a == b)
}
