//! Scores for each value of a column, or of a measure of difficulty.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};

use super::scoring::Share;
use crate::input::Origin;
use crate::logic::{HIGHEST_RATING, Level};
use crate::ops::rate::{Measure, Rate};
use crate::ops::verify::Judgement;
use crate::output::FieldPicker;
use crate::output::value::Value;
use crate::record::Batch;
use crate::solver::Backend;
use crate::text::quoted;

/// A field with more values, or longer ones, is an id or a text rather than a group.
const MOST_GROUPS: usize = 1000;
const LONGEST_VALUE: usize = 1000;

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_964;

/// A field's value, or `None` where a record has none.
pub type Label = Option<String>;

/// For each field, each record's value. A column of the file comes before a measure of that name.
pub fn labels(
    fields: &[String],
    backend: Backend,
    origin: &Origin,
    batch: &Batch,
) -> Result<Vec<Vec<Label>>> {
    if fields.is_empty() {
        return Ok(Vec::new());
    }
    let picker = FieldPicker::new(&origin.plan)?;
    let labels_of = |field: &String| match field.parse() {
        _ if picker.has(field) => column(&picker, field, origin, batch),
        Ok(measure) => Ok(measured(measure, backend, batch)),
        Err(_) => {
            let columns = picker.names.iter().take(20).map(|name| quoted(name.as_bytes()));
            let measures = Measure::ALL.iter().map(|measure| measure.name().to_owned());
            let known = Vec::from_iter(columns.chain(measures)).join(", ");
            let field = quoted(field.as_bytes());
            bail!("{}: found no column {field}; --group-by takes {known}", origin.source)
        }
    };
    fields.iter().map(labels_of).collect()
}

fn column(picker: &FieldPicker, name: &str, origin: &Origin, batch: &Batch) -> Result<Vec<Label>> {
    let mut labels = Vec::new();
    for (entry, puzzle) in batch.records() {
        let text = match picker.pick(batch.text_of(entry), name) {
            Ok(text) => text,
            // A damaged row still counts, with no value.
            Err(_) if puzzle.is_none() => None,
            Err(cause) => return Err(cause.context(origin.place(batch.line_of(entry))?)),
        };
        if text.as_ref().is_some_and(|text| text.len() > LONGEST_VALUE) {
            let (place, name) = (origin.place(batch.line_of(entry))?, quoted(name.as_bytes()));
            bail!("{place}: column {name} has over {LONGEST_VALUE} bytes, too many for --group-by");
        }
        labels.push(text.map(|text| String::from_utf8_lossy(&text).into()));
    }
    Ok(labels)
}

fn measured(measure: Measure, backend: Backend, batch: &Batch) -> Vec<Label> {
    let rate = Rate { measures: vec![measure], se_limit: HIGHEST_RATING };
    let ratings = rate.each(backend, &batch.puzzles);
    let columns = rate.columns(&ratings);
    let label = |at: usize| {
        let mut text = Vec::new();
        Value::in_column(&columns[0], at).write_plain(&mut text);
        String::from_utf8(text).ok().filter(|text| ratings[at].is_ok() && !text.is_empty())
    };
    batch.indexed().filter(|(entry, _)| entry.is_record()).map(|(_, at)| label(at?)).collect()
}

/// The score of the records that share a value.
#[derive(Clone, Copy, Default)]
pub struct Group {
    pub answers: Share,
    pub puzzles: u64,
    blanks: u64,
    blanks_right: u64,
}

impl Group {
    /// One puzzle's.
    pub fn of(judgements: impl Iterator<Item = Judgement>) -> Self {
        let mut group = Self { puzzles: 1, ..Self::default() };
        for judgement in judgements {
            group.answers.count(judgement.is_right());
            group.blanks += judgement.blanks_right.map_or(0, |_| judgement.blanks.into());
            group.blanks_right += judgement.blanks_right.map_or(0, u64::from);
        }
        group
    }

    fn add(&mut self, other: Self) {
        self.answers.add(other.answers);
        self.puzzles += other.puzzles;
        self.blanks += other.blanks;
        self.blanks_right += other.blanks_right;
    }

    pub fn share(self) -> f64 {
        self.answers.right as f64 / self.answers.records as f64
    }

    pub fn cell_accuracy(self) -> Option<f64> {
        (self.blanks > 0).then(|| self.blanks_right as f64 / self.blanks as f64)
    }

    /// Wilson's 95% interval for the share. Samples for one puzzle are not independent, so the
    /// sample size is the number of puzzles.
    pub fn interval(self) -> [f64; 2] {
        let (share, size) = (self.share(), self.puzzles as f64);
        let centre = share * size + Z * Z / 2.0;
        let margin = Z * (share * (1.0 - share) * size + Z * Z / 4.0).sqrt();
        let [low, high] = [centre - margin, centre + margin].map(|end| end / (size + Z * Z));
        [low.clamp(0.0, share), high.clamp(share, 1.0)]
    }
}

/// The groups of one field.
#[derive(Clone, Default)]
pub struct Groups(BTreeMap<Label, Group>);

impl Groups {
    pub fn count(&mut self, label: Label, group: Group) {
        self.0.entry(label).or_default().add(group);
    }

    /// Adds later records' groups of the field with this name.
    pub fn add(&mut self, other: Self, field: &str) -> Result<()> {
        other.0.into_iter().for_each(|(label, group)| self.count(label, group));
        ensure!(
            self.0.len() <= MOST_GROUPS,
            "{} has over {MOST_GROUPS} values, too many for --group-by",
            quoted(field.as_bytes())
        );
        Ok(())
    }

    /// Numbers and levels in rising order, then other values, and last the records with none.
    pub fn in_order(&self) -> Vec<(Option<&str>, Group)> {
        let rank = |label: Option<&str>| {
            let Some(text) = label else { return f64::INFINITY };
            let level = text.parse().map(|level: Level| f64::from(*level.ratings().start()));
            level.or(text.parse()).unwrap_or(f64::MAX)
        };
        let mut groups = Vec::from_iter(self.0.iter().map(|(label, it)| (label.as_deref(), *it)));
        groups.sort_by(|one, other| rank(one.0).total_cmp(&rank(other.0)));
        groups
    }
}
