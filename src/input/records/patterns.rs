//! Turns the chosen fields into patterns for paths, which may match several fields of a row.

use super::columns::Picked;
use super::selection::AnswerPath;
use crate::input::names;
use crate::input::request::{Choice, Request};
use crate::input::syntax::path;
use crate::text::printable;

/// What is left of a choice after the `keys` that it starts with.
pub fn within(choice: &Option<Choice>, keys: &[Vec<u8>]) -> Option<Choice> {
    let Some(Choice::Name(name)) = choice else { return choice.clone() };
    let mut steps = name.split('.').peekable();
    let used = keys
        .iter()
        .filter(|key| steps.next_if(|step| step.as_bytes() == &key[..]).is_some())
        .count();
    steps.next_if(|step| used > 0 && *step == "*");
    Some(Vec::from_iter(steps).join(".")).filter(|rest| !rest.is_empty()).map(Choice::Name)
}

/// A field's path, or the user's pattern for it.
pub fn pattern(choice: &Option<Choice>, path: &[u8]) -> Vec<u8> {
    match choice {
        Some(Choice::Name(name)) if name.contains('*') && path::matches(name.as_bytes(), path) => {
            name.as_bytes().to_vec()
        }
        _ => path.to_vec(),
    }
}

/// A pattern for each field of answers. Fields that one pattern covers become one.
pub fn answer_paths(
    picked: &mut Picked,
    paths: &[Vec<u8>],
    puzzle: Option<&[u8]>,
    request: &Request,
) -> Vec<AnswerPath> {
    let (choice, mut answers) = (&request.answer_column, Vec::<AnswerPath>::new());
    picked.answers.retain_mut(|field| {
        let own = &paths[field.column];
        if answers.iter().any(|it| path::matches(&it.pattern, own)) {
            return false;
        }
        let mut family = path::in_any_object(own);
        // Each item in a list of replies is a sample.
        if let Some(dot) = memchr::memrchr(b'.', &family)
            && request.scores_fields
            && path::is_position(&family[dot + 1..])
            && (names::is_reply(own) || names::is_text(own))
        {
            family.splice(dot + 1.., *b"*");
        }
        let is_in_family = |other: &[u8]| path::matches(&family, other);
        let (pattern, is_sampled) = match answers.first() {
            None if choice.is_some() => (pattern(choice, own), true),
            None if !request.scores_fields || field.is_truth => (family, false),
            Some(first) if is_in_family(&first.pattern) => (own.clone(), false),
            // Beside the puzzle are the turns of a chat, of which the last counts.
            _ => (family.clone(), !puzzle.is_some_and(is_in_family)),
        };
        if is_sampled && pattern != *own {
            (field.name, field.place) = (printable(&pattern), path::describe(&pattern));
        }
        answers.push(AnswerPath {
            pattern,
            is_sampled,
            tag: field.tag.clone(),
            is_truth: field.is_truth,
        });
        true
    });
    answers
}
