//! The score of `verify`: adds it up, and gives it as statistics and in words.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;

use super::console::{Console, pace};
use super::groups::{self, GroupCounts};
use super::setup::Session;
use crate::input::{Origin, Source};
use crate::ops::verify::Reason;
use crate::run::grouping::Groups;
use crate::run::scoring::{Failures, Score, Share};
use crate::text::plural;

pub struct Scorecard {
    pub score: Score,
    /// Each field of `--group-by`, with its groups.
    groups: Vec<(String, Groups)>,
    /// The file that had the answers, once some of it has been read.
    pub checked: Option<Arc<Origin>>,
}

impl Scorecard {
    pub fn new(group_by: &[String]) -> Self {
        let groups = group_by.iter().map(|field| (field.clone(), Groups::default())).collect();
        Self { score: Score::default(), groups, checked: None }
    }

    pub fn add(&mut self, score: Score, groups: Vec<Groups>) -> Result<()> {
        self.score.add(score);
        self.groups.iter_mut().zip(groups).try_for_each(|((field, all), more)| all.add(more, field))
    }

    /// Puts the outputs in place, with a chart as any other output, and gives the score.
    pub fn conclude(
        self,
        mut session: Session,
        answer_source: Option<Source>,
        console: &mut Console,
    ) -> Result<()> {
        let (score, plan) = (&self.score, self.checked.as_ref().map(|origin| &origin.plan));
        let names = plan.iter().flat_map(|plan| &plan.answers).map(|field| field.name.clone());
        let names = Vec::from_iter(names);
        let fields = score.by_field(&names);
        console.has_failed_record = score.answers.wrong() > 0;
        offset_notes(score).for_each(|note| console.say(note));
        let checked = match (answer_source, plan.and_then(|plan| plan.answers_in())) {
            (Some(source), Some(place)) => format!("answers in {place} of {source}"),
            (Some(source), None) => format!("answers in {source}, each record as a whole"),
            (None, Some(place)) if plan.is_some_and(|it| !it.checks_truth()) => {
                format!("answers in {place}")
            }
            (None, place) => format!("solutions in {}", place.unwrap_or("no field")),
        };
        if let Some(chart) = &mut session.other_output {
            chart.write_report(&groups::chart(&self.groups, &format!("The {checked}")))?;
        }
        let counts = Counts::of(score, &fields, &self.groups);
        let statistics = session.finish(counts, score.answers.records, console)?;
        let (summary, pace) = (summary(score, &fields), pace(&statistics));
        let tables =
            String::from_iter(self.groups.iter().map(|(field, it)| groups::table(field, it)));
        console.summarise(format!("checked the {checked}\n{summary}{tables}\n{pace}"));
        Ok(())
    }
}

#[derive(Serialize)]
struct Counts {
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
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    groups: BTreeMap<String, Vec<GroupCounts>>,
}

impl Counts {
    fn of(score: &Score, fields: &[(&str, Share)], groups: &[(String, Groups)]) -> Self {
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
            groups: groups.iter().map(|(field, it)| (field.clone(), groups::counts(it))).collect(),
        }
    }
}

/// A note for each shift of all values that would make some wrong answers right.
fn offset_notes(score: &Score) -> impl Iterator<Item = String> {
    score.offsets.iter().map(|(&offset, &count)| {
        let (answers, change) =
            (plural(count, "wrong answer"), if offset > 0 { "more" } else { "less" });
        format!("note: {answers} would be right if every value were one {change}")
    })
}

fn summary(score: &Score, fields: &[(&str, Share)]) -> String {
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
