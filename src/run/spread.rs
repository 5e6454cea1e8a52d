//! How a measure's values are spread, as numbers, text and a chart.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::logic::{Level, Technique};
use crate::ops::rate::Measure;
use crate::ops::{Column, ColumnType, Results, Schema};
use crate::output::svg::Chart;
use crate::puzzle::claim::Status;

/// The key for a value that is not known.
const UNKNOWN: &str = "-";

/// The last rating of each group of Sudoku Explainer's rules, in tenths.
const SE_GROUPS: [u64; 13] = [15, 20, 25, 28, 34, 40, 44, 62, 69, 74, 84, 89, 95];

const BAR_LENGTH: u64 = 40;

/// For each measure, how many puzzles have each value.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Spread(BTreeMap<String, BTreeMap<String, u64>>);

impl Spread {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn count(&mut self, schema: &Schema, results: &Results) {
        for ((name, kind), column) in schema.columns.iter().zip(&results.columns) {
            let rated =
                (0..results.status.len()).filter(|&row| results.status[row] == Status::Solved);
            let counts = match column {
                Column::Numbers(numbers) => {
                    counted(rated.map(|row| Some(numbers[row])), |it| it.to_string())
                }
                Column::Tenths(tenths) => {
                    counted(rated.map(|row| tenths[row]), |it| show(*kind, it.into()))
                }
                Column::Words(words) => counted(rated.map(|row| words[row]), String::from),
                _ => continue,
            };
            self.add(&Self([(name.to_string(), counts)].into()));
        }
    }

    pub fn add(&mut self, other: &Self) {
        for (name, counts) in &other.0 {
            let totals = self.0.entry(name.clone()).or_default();
            for (value, &count) in counts {
                let total = totals.entry(value.clone()).or_default();
                *total = total.saturating_add(count);
            }
        }
    }

    /// Each measure's name, and a few labelled counts.
    fn histograms(&self) -> impl Iterator<Item = (&'static str, Vec<(String, u64)>)> {
        Measure::ALL
            .into_iter()
            .filter_map(|measure| {
                Some((measure.name(), bins(measure, self.0.get(measure.name())?)))
            })
            .filter(|it| !it.1.is_empty())
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        let name_width = self.histograms().fold(6, |width, (name, _)| name.len().max(width));
        let labels = self.histograms().flat_map(|(_, bins)| bins);
        let label_width = labels.fold(9, |width, (label, _)| label.len().max(width));
        for (name, bins) in self.histograms() {
            let most = bins.iter().map(|(_, count)| *count).max().unwrap_or(0).max(1);
            for (at, (label, count)) in bins.iter().enumerate() {
                let bar = "#"
                    .repeat((u128::from(*count) * u128::from(BAR_LENGTH)).div_ceil(most.into())
                        as usize);
                text += &format!(
                    "{:<name_width$} {label:>label_width$} {count:>9} {bar}\n",
                    if at == 0 { name } else { "" }
                );
            }
        }
        text
    }

    pub fn chart(&self, subtitle: &str) -> String {
        let mut chart = Chart::new("Puzzles by difficulty", subtitle);
        for (name, bins) in self.histograms() {
            chart.heading(name);
            let counts = || bins.iter().map(|(_, count)| *count as f64);
            let (most, all) = (counts().fold(1.0, f64::max), counts().sum::<f64>());
            for ((label, _), count) in bins.iter().zip(counts()) {
                chart.row(
                    label,
                    Some(("ours", count / most)),
                    &format!("{count} ({:.1}%)", count / all * 100.0),
                );
            }
        }
        chart.finish("Each measure has its own scale. Only puzzles with one solution are rated.")
    }
}

/// How often each value comes, by its text.
fn counted<T: Ord>(
    values: impl Iterator<Item = Option<T>>,
    text: impl Fn(T) -> String,
) -> BTreeMap<String, u64> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    let shown = |(value, count): (Option<T>, u64)| (value.map_or(UNKNOWN.into(), &text), count);
    counts.into_iter().map(shown).collect()
}

fn show(kind: ColumnType, value: u64) -> String {
    if kind == ColumnType::Tenths {
        format!("{}.{}", value / 10, value % 10)
    } else {
        value.to_string()
    }
}

fn bins(measure: Measure, counts: &BTreeMap<String, u64>) -> Vec<(String, u64)> {
    let named = |word: &str| Some((word.to_owned(), *counts.get(word)?));
    let mut bins: Vec<_> = match measure {
        Measure::Level => Level::ALL.iter().filter_map(|level| named(level.name())).collect(),
        Measure::Technique => Technique::ALL.iter().filter_map(|it| named(it.name())).collect(),
        _ => ranges(measure, counts),
    };
    bins.extend(counts.get(UNKNOWN).map(|&count| ("unrated".into(), count)));
    bins
}

/// Ratings go by their group of rules, search sizes by powers of two, and others in eight steps.
fn ranges(measure: Measure, counts: &BTreeMap<String, u64>) -> Vec<(String, u64)> {
    let parsed = counts
        .iter()
        .filter_map(|(value, &count)| Some((value.replace('.', "").parse().ok()?, count)));
    let values: BTreeMap<u64, u64> = parsed.collect();
    let (lowest, highest) =
        (values.keys().next().copied().unwrap_or(0), values.keys().last().copied().unwrap_or(0));
    let bin_of = |value: u64| match measure {
        _ if measure.is_rating() => SE_GROUPS.partition_point(|&last| last < value) as u64,
        Measure::Search => (u64::BITS - value.leading_zeros()).into(),
        _ => (value - lowest) / ((highest - lowest) / 8 + 1),
    };
    let values: Vec<_> = values.into_iter().collect();
    let bin = |bin: &[(u64, u64)]| {
        let [first, last] = [0, bin.len() - 1].map(|at| show(measure.column_type(), bin[at].0));
        let count = bin.iter().fold(0, |sum: u64, (_, count)| sum.saturating_add(*count));
        (if bin.len() == 1 { first } else { format!("{first}-{last}") }, count)
    };
    values.chunk_by(|a, b| bin_of(a.0) == bin_of(b.0)).map(bin).collect()
}
