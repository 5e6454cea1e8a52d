//! Reads what words say of a puzzle: that it has several solutions, or none, or is damaged.

use super::runs::{Cue, cue_of};
use crate::input::syntax::text::{is_count, is_separator, unwrapped};
use crate::puzzle::claim::Claim;
use crate::puzzle::claim::Status::{self, Invalid, Multiple, Unsolvable};

/// Each phrase with its status, or `None` if it says only that there is no unique solution. A `$`
/// ends the sentence or an alternative, and a `#` any number from two. The first that fits a place counts.
const PHRASES: &[(&str, Option<Status>)] = &[
    ("no unique solution", None),
    ("not have unique solution", None),
    ("not uniquely solvable", None),
    ("multiple solution", Some(Multiple)),
    ("multiple $", Some(Multiple)),
    ("many solution", Some(Multiple)),
    ("several solution", Some(Multiple)),
    ("more than one solution", Some(Multiple)),
    ("more than 1 solution", Some(Multiple)),
    ("# solution", Some(Multiple)),
    ("not unique", Some(Multiple)),
    ("non unique", Some(Multiple)),
    ("ambiguous", Some(Multiple)),
    ("unsolvable", Some(Unsolvable)),
    ("insoluble", Some(Unsolvable)),
    ("unsatisfiable", Some(Unsolvable)),
    ("unsat", Some(Unsolvable)),
    ("infeasible", Some(Unsolvable)),
    ("impossible $", Some(Unsolvable)),
    ("impossible to solve", Some(Unsolvable)),
    ("puzzle is not possible", Some(Unsolvable)),
    ("not solvable", Some(Unsolvable)),
    ("not be solved", Some(Unsolvable)),
    ("not have solution", Some(Unsolvable)),
    ("no solution", Some(Unsolvable)),
    ("zero solution", Some(Unsolvable)),
    ("0 solution", Some(Unsolvable)),
    ("solution none", Some(Unsolvable)),
    ("invalid $", Some(Invalid)),
    ("invalid puzzle", Some(Invalid)),
    ("invalid input", Some(Invalid)),
];

/// Words that change nothing in a phrase, as in "no valid solution".
const FILLERS: &[&str] = &["a", "any", "valid", "different", "distinct"];
/// A sentence with one of these is a doubt or a supposition.
const HEDGES: &[&str] =
    &["if", "whether", "maybe", "perhaps", "might", "may", "could", "would", "either", "unless"];
/// A sentence with one of these tells of the solver's failure, and not of the puzzle.
#[rustfmt::skip]
const FAILURES: &[&str] = &[
    "timeout", "timed", "limit", "within", "yet", "fault", "crashed", "killed", "aborted", "memory",
    "panicked", "traceback", "unable",
];
const DENIALS: &[&str] = &["no", "not", "never", "nor", "neither", "without"];

/// What follows a full grid.
pub enum Afterword {
    Nothing,
    Verdict(Claim),
    GivesUp,
}

/// A full grid stands, unless a status word is added to it or the writer takes it back.
pub fn after_solution(text: &str) -> Afterword {
    let words = words_of(text);
    let is_revised = words.iter().any(|word| cue_of(word) == Some(Cue::Revises));
    match of(text) {
        Some(claim @ Claim::Verdict { is_alone: true, .. }) => Afterword::Verdict(claim),
        Some(claim @ Claim::Verdict { status: Unsolvable, .. }) if is_revised => {
            Afterword::Verdict(claim)
        }
        _ if gives_up(&words) => Afterword::GivesUp,
        _ => Afterword::Nothing,
    }
}

/// The verdict of what follows a copy of the puzzle, if it counts solutions as tdoku does.
pub fn of_count(text: &str) -> Option<Claim> {
    let status = match text.trim_end().trim_end_matches(':').as_bytes() {
        b":0" | [b',' | b';' | b'\t' | b' ' | b':', b'n', b'o', b'n', b'e'] => Unsolvable,
        [b':', count @ ..] if is_count(count) && count != b"1" => Multiple,
        _ => return None,
    };
    Some(Claim::Verdict { status, is_alone: false })
}

/// The verdict of the last sentence that has one, unless a failure or a doubt comes later.
pub fn of(text: &str) -> Option<Claim> {
    if let Some(status) = status_word(text) {
        return Some(Claim::Verdict { status, is_alone: true });
    }
    for sentence in text.split_inclusive(['.', '!', '?', '\n']).rev() {
        let words = words_of(sentence);
        let has_any = |list: &[&str]| words.iter().any(|word| list.contains(word));
        if has_any(FAILURES) || gives_up(&words) {
            return None;
        }
        let said = statuses_in(&words);
        if said.is_empty() {
            continue;
        }
        let mut named = said.iter().flatten().filter(|&&it| it != Invalid);
        let status = named.next().or(said.iter().flatten().next()).copied();
        let is_clear = named.all(|&other| Some(other) == status);
        let claim =
            status.map_or(Claim::Improper, |status| Claim::Verdict { status, is_alone: false });
        return (is_clear && !has_any(HEDGES) && !sentence.ends_with('?')).then_some(claim);
    }
    None
}

/// The status word that is all of the text's last field with letters, if no other field is one.
fn status_word(text: &str) -> Option<Status> {
    let fields = text.as_bytes().rsplit(|&it| it == b'\n' || (is_separator(it) && it != b' '));
    let mut statuses =
        fields.filter(|field| field.iter().any(u8::is_ascii_alphabetic)).map(|field| {
            // Between spaces, a copy of the puzzle may come first.
            let start = field.iter().position(u8::is_ascii_alphabetic).unwrap_or(0);
            Status::of_verdict(unwrapped(&field[start..]))
        });
    let last = statuses.next()??;
    statuses.flatten().all(|other| other == last).then_some(last)
}

/// A text's words, with `not` for each of its spellings.
fn words_of(text: &str) -> Vec<&str> {
    let words = text.split(|it: char| !it.is_alphanumeric() && it != '\'');
    let words = words.map(|word| word.trim_matches('\'')).filter(|word| !word.is_empty());
    let plain = words.filter(|word| !FILLERS.contains(word)).map(|word| match word {
        "solutions" => "solution",
        _ if word == "cannot" || word.ends_with("n't") => "not",
        _ => word,
    });
    plain.collect()
}

fn gives_up(words: &[&str]) -> bool {
    words.array_windows().any(|pair| matches!(pair, ["i", "give"] | ["giving", "up"]))
        && words.contains(&"up")
}

/// What each phrase of a sentence says, unless a denial comes shortly before it.
fn statuses_in(words: &[&str]) -> Vec<Option<Status>> {
    const REACH_OF_DENIAL: usize = 3;
    let (mut said, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let found = PHRASES.iter().find(|(phrase, _)| starts_with(&words[at..], phrase));
        let Some(&(phrase, status)) = found else {
            at += 1;
            continue;
        };
        let before = &words[at.saturating_sub(REACH_OF_DENIAL)..at];
        if !before.iter().any(|word| DENIALS.contains(word)) {
            said.push(status);
        }
        at += phrase.split(' ').filter(|word| *word != "$").count();
    }
    said
}

fn starts_with(words: &[&str], phrase: &str) -> bool {
    let mut words = words.iter().copied();
    phrase.split(' ').all(|wanted| match (wanted, words.next()) {
        ("$", word) => matches!(word, None | Some("or" | "unsolvable")),
        ("#", Some(word)) => word == "two" || word.parse::<u64>().is_ok_and(|count| count >= 2),
        (_, word) => word == Some(wanted),
    })
}
