//! How each field of answers is read.

use crate::input::names;
use crate::input::request::Request;
use crate::input::syntax::path;
use crate::input::tally::Column;
use crate::text::printable;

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

impl AnswerField {
    /// One for each of the `found` fields that is read. Fields that one pattern covers become one.
    pub fn all(
        columns: &[Column],
        found: &[usize],
        puzzle: Option<&[u8]>,
        request: &Request,
    ) -> Vec<Self> {
        let (mut fields, choice) = (Vec::<Self>::new(), request.answer_column.as_ref());
        let found = &found[..if request.scores_fields { found.len() } else { found.len().min(1) }];
        for &at in found {
            let Column { path: own, name, place, has_tag, .. } = &columns[at];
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
                [] => (format!("column {}", at + 1), place.clone()),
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
