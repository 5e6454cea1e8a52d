//! Finds the fields of a row that hold answers to its puzzle.

use anyhow::Result;

use super::clues::fit;
use super::replies;
use crate::input::names;
use crate::input::request::Request;
use crate::input::tally::Column;

/// How many columns of puzzles are compared with a column of solutions.
const COLUMNS_COMPARED: usize = 16;

/// The fields with answers. The one to check comes first, which the user may have `chosen`. An answer
/// file has no `puzzle` to go by.
pub fn find(
    columns: &[Column],
    puzzle: Option<usize>,
    chosen: Option<usize>,
    request: &Request,
) -> Result<Vec<usize>> {
    let rivals = || columns.iter().filter(|it| it.holds_puzzles()).take(COLUMNS_COMPARED);
    let own_fit =
        |column: &Column| puzzle.map_or((0, 0), |at| fit(&column.solutions, &columns[at].puzzles));
    let is_seen =
        |column: &Column| column.boards() > 0 || (puzzle.is_none() && column.verdicts > 0);
    let is_named = |column: &Column| is_seen(column) && names::mentions_answer(&column.name);
    let holds_answers = |&at: &usize| {
        let column @ Column { name, solutions, .. } = &columns[at];
        let may_be_empty =
            request.scores_fields && names::ends_in_answer(name) && column.numbers == 0;
        let solves_others = || rivals().any(|it| fit(solutions, &it.puzzles) > own_fit(column));
        (!solutions.is_empty() || is_named(column) || names::is_solution(name) || may_be_empty)
            && puzzle.is_none_or(|puzzle| at != puzzle && !solves_others())
    };
    // Fields are ranked by tests and not by totals, so that one missing value changes nothing.
    let merit = |&at: &usize| {
        let column @ Column { name, solutions, .. } = &columns[at];
        let by_name = is_named(column).then(|| !names::mentions_prediction(name));
        let by_grids = (own_fit(column).1 > 0, !solutions.is_empty());
        (column.has_tag && is_seen(column), by_name, by_grids, names::is_solution(name))
    };
    let mut found = Vec::from_iter((0..columns.len()).filter(holds_answers));
    let chosen = match chosen {
        None if request.scores_fields => replies::find(columns, puzzle, &found, request)?,
        chosen => chosen,
    };
    let attempts = (0..columns.len()).filter(|&at| puzzle.is_none() && is_seen(&columns[at]));
    let checked = chosen.or(found.iter().copied().chain(attempts).max_by_key(merit));
    found.retain(|&at| Some(at) != checked);
    Ok(checked.into_iter().chain(found).collect())
}
