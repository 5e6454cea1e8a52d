//! How each peer did on a suite, as text.

use std::collections::BTreeMap;

use super::report::{CaseResult, Corpus};
use crate::text::printable;

const WORDS: [(CaseResult, &str); 4] = [
    (CaseResult::Wrong, "wrong"),
    (CaseResult::Crashed, "crashed"),
    (CaseResult::TimedOut, "timed out"),
    (CaseResult::Right, "right"),
];

/// A line for each thing that the cases test, with the number of the first such case.
pub fn table(corpus: &Corpus) -> Vec<String> {
    let is_tried = |cases: &[CaseResult]| !cases.is_empty() && cases.len() == corpus.tests.len();
    let peers = Vec::from_iter(corpus.rows.iter().filter(|row| is_tried(&row.cases)));
    if peers.is_empty() {
        return Vec::new();
    }
    let mut by_text = BTreeMap::<_, Vec<usize>>::new();
    for (at, tests) in corpus.tests.iter().enumerate() {
        by_text.entry(tests).or_default().push(at);
    }
    let mut kinds = Vec::from_iter(by_text);
    kinds.sort_by_key(|(_, cases)| cases[0]);

    let mut rows = vec![vec!["case".to_owned(), "tests".to_owned()]];
    rows[0].extend(peers.iter().map(|peer| printable(&peer.name)));
    for (tests, cases) in kinds {
        let mut row = vec![(cases[0] + 1).to_string(), printable(tests)];
        row.extend(peers.iter().map(|peer| in_words(&peer.cases, &cases)));
        rows.push(row);
    }
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths = Vec::from_iter((0..rows[0].len()).filter_map(width));
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .zip(&widths)
            .map(|(cell, &width)| cell.clone() + &" ".repeat(width + 2 - cell.chars().count()));
        String::from_iter(cells).trim_end().to_owned()
    };
    [String::new()].into_iter().chain(rows.iter().map(line)).collect()
}

/// Such as "right", or "2 wrong from case 38, 18 right".
fn in_words(results: &[CaseResult], cases: &[usize]) -> String {
    let words = WORDS.iter().filter_map(|&(result, word)| {
        let mut alike = cases.iter().filter(|&&at| results[at] == result);
        let (first, count) = (alike.next()? + 1, alike.count() + 1);
        Some(match result {
            _ if count == cases.len() => word.to_owned(),
            CaseResult::Right => format!("{count} {word}"),
            _ => format!("{count} {word} from case {first}"),
        })
    });
    Vec::from_iter(words).join(", ")
}
