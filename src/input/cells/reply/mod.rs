//! Finds what a reply finally says: a grid under any markup and labels, a verdict, or neither.
//!
//! Each step knows nothing of the next. `final_part` drops reasoning and other speakers, `markup`
//! makes plain text of the rest, `runs` finds the digits that stand together, `blocks` stacks them
//! as rows, and `last_grid` tells the answer from drafts and checks. `verdict` reads the words.

mod blocks;
mod final_part;
mod last_grid;
mod markup;
mod runs;
#[cfg(test)]
mod tests;
mod verdict;

use super::spelling::Spelling;
use super::{Look, remains};
use crate::input::syntax::text::{is_missing_value, unwrapped};
use crate::puzzle::claim::Claim;
use crate::text::excerpt;
pub use final_part::{has_tag, is_assistant};

/// With a `tag`, a reply that lacks it claims nothing.
pub fn claim(field: &[u8], tag: Option<&str>) -> Claim {
    let reply = final_part::text_of(field);
    let whole = unwrapped(reply.as_bytes());
    if is_placeholder(whole) {
        return Claim::Missing;
    }
    let other = |remark: &str, was_puzzle| Claim::Text {
        shown: (excerpt(whole, 100) + remark).into(),
        was_puzzle,
    };
    let Some(answer) = final_part::answer_in(&reply, tag) else {
        return other(&format!(", with no <{}>", tag.unwrap_or_default()), false);
    };
    let text = markup::plain(&answer);
    let last = last_grid::find(blocks::of(runs::of(&text)));
    let after = &text[last.end..];
    match last.grid {
        Some(grid) if grid.is_full() => match verdict::after_solution(after) {
            verdict::Afterword::Nothing => Claim::Grid(grid),
            verdict::Afterword::Verdict(claim) => claim,
            verdict::Afterword::GivesUp => other(", which gives up after its grid", false),
        },
        // It may be a copy of the puzzle, which a verdict is about.
        Some(grid) => verdict::of_count(after)
            .or_else(|| verdict::of(if last.is_only { &text } else { after }))
            .unwrap_or(Claim::Grid(grid)),
        None => verdict::of(&text).unwrap_or_else(|| {
            let is_one_line = !whole.contains(&b'\n');
            if is_one_line && matches!(Spelling::Common.look(whole), Look::Damaged(_)) {
                other(&format!(" ({} characters)", whole.len()), true)
            } else if last.end > 0 {
                other(", whose last grid is not nine rows of nine", remains::was_solution(whole))
            } else {
                other("", false)
            }
        }),
    }
}

/// Nothing, or what tools and people write for nothing.
fn is_placeholder(text: &[u8]) -> bool {
    matches!(text, b"" | b"-" | b"?" | b"[]") || is_missing_value(text)
}
