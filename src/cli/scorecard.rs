//! The score of `verify`, as statistics and in words.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::ops::verify::Reason;
use crate::run::scoring::{Failures, Score, Share};
use crate::text::plural;

#[derive(Serialize)]
pub struct Counts {
    records: u64,
    right: u64,
    wrong: u64,
    reasons: BTreeMap<&'static str, u64>,
    lenient: u64,
    cell_accuracy: Option<f64>,
    #[serde(flatten)]
    failures: Failures,
    puzzles: Share,
    fields: BTreeMap<String, Share>,
}

impl Counts {
    pub fn of(score: &Score, fields: &[(&str, Share)]) -> Self {
        Self {
            records: score.answers.records,
            right: score.answers.right,
            wrong: score.answers.wrong(),
            reasons: score.reasons.iter().map(|(reason, &count)| (reason.name(), count)).collect(),
            lenient: score.lenient,
            cell_accuracy: score.cell_accuracy(),
            failures: score.failures,
            puzzles: score.puzzles,
            fields: fields.iter().map(|&(name, share)| (name.into(), share)).collect(),
        }
    }
}

/// A note for each shift of all values that would make some wrong answers right.
pub fn offset_notes(score: &Score) -> impl Iterator<Item = String> {
    score.offsets.iter().map(|(&offset, &count)| {
        let (answers, change) =
            (plural(count, "wrong answer"), if offset > 0 { "more" } else { "less" });
        format!("note: {answers} would be right if every value were one {change}")
    })
}

pub fn summary(score: &Score, fields: &[(&str, Share)]) -> String {
    let Score { answers, puzzles, failures, blanks, blanks_right, .. } = *score;
    let (right, wrong) = (answers.right, answers.wrong());
    let mut text = format!("{}: {right} right, {wrong} wrong", plural(right + wrong, "record"));
    if wrong > 0 {
        let reasons: Vec<_> = score
            .reasons
            .iter()
            .map(|(reason, count)| format!("{count} {}", reason.name()))
            .collect();
        text += &format!(" ({})", reasons.join(", "));
    }
    // Rounded down, so that 100% means all.
    let share = |part: u64, all: u64| {
        format!("{:.2}%", (u128::from(part) * 10_000 / u128::from(all)) as f64 / 100.0)
    };
    if right + wrong > 0 {
        text += &format!("\n{} right", share(right, right + wrong));
    }
    if blanks > 0 {
        text += &format!(
            ", cell accuracy {} ({blanks_right} of {blanks} blanks)",
            share(blanks_right, blanks)
        );
    }
    let Failures { no_grid, unfinished, false_verdict } = failures;
    if no_grid + unfinished + false_verdict > 0 {
        text += &format!(
            "\n{no_grid} with no grid, {unfinished} with an unfinished one, {false_verdict} with a false verdict"
        );
    }
    if answers.records - score.reasons.get(&Reason::Extra).unwrap_or(&0) > puzzles.records {
        text += &format!("\n{} of {} puzzles have a right answer", puzzles.right, puzzles.records);
    }
    for (name, Share { records, right }) in fields.iter().filter(|_| fields.len() > 1) {
        text += &format!("\n{name}: {right} of {records} right");
    }
    text
}
