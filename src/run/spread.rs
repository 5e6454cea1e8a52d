//! How a measure's values are spread, as numbers, text and a chart.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::ops::{Column, Results, Schema};
use crate::output::svg::Chart;
use crate::puzzle::claim::Status;

/// The key for a value that is not known.
const UNKNOWN: &str = "-";

/// The last rating of each group of Sudoku Explainer's rules, in tenths.
const SE_GROUPS: [u64; 7] = [15, 20, 25, 28, 34, 40, 44];

const BAR_LENGTH: u64 = 40;

/// For each measure, how many puzzles have each value.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Spread(BTreeMap<String, BTreeMap<String, u64>>);

impl Spread {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn count(&mut self, schema: &Schema, results: &Results) {
        for (name, column) in schema.names.iter().zip(&results.columns) {
            let mut counts = BTreeMap::<Option<u64>, u64>::new();
            for row in
                (0..results.status.len()).filter(|&row| results.status[row] == Status::Solved)
            {
                let value = match column {
                    Column::Numbers(numbers) => Some(numbers[row]),
                    Column::Tenths(tenths) => tenths[row].map(u64::from),
                    Column::Grids(_) => None,
                };
                *counts.entry(value).or_default() += 1;
            }
            let shown =
                |value: Option<u64>| value.map_or(UNKNOWN.into(), |value| show(name, value));
            let counts = counts.into_iter().map(|(value, count)| (shown(value), count)).collect();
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
        let names = crate::ops::rate::Measure::ALL.map(|measure| measure.name());
        names
            .into_iter()
            .filter_map(|name| Some((name, bins(name, self.0.get(name)?))))
            .filter(|it| !it.1.is_empty())
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        for (name, bins) in self.histograms() {
            let most = bins.iter().map(|(_, count)| *count).max().unwrap_or(0).max(1);
            for (at, (label, count)) in bins.iter().enumerate() {
                let bar = "#"
                    .repeat((u128::from(*count) * u128::from(BAR_LENGTH)).div_ceil(most.into())
                        as usize);
                text += &format!(
                    "{:<6} {label:>9} {count:>9} {bar}\n",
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

fn show(name: &str, value: u64) -> String {
    if name == "se" { format!("{}.{}", value / 10, value % 10) } else { value.to_string() }
}

/// Ratings go by their group of rules, search sizes by powers of two, and others in eight steps.
fn bins(name: &str, counts: &BTreeMap<String, u64>) -> Vec<(String, u64)> {
    let parsed = counts
        .iter()
        .filter_map(|(value, &count)| Some((value.replace('.', "").parse().ok()?, count)));
    let values: BTreeMap<u64, u64> = parsed.collect();
    let (lowest, highest) =
        (values.keys().next().copied().unwrap_or(0), values.keys().last().copied().unwrap_or(0));
    let bin_of = |value: u64| match name {
        "se" => SE_GROUPS.partition_point(|&last| last < value) as u64,
        "search" => (u64::BITS - value.leading_zeros()).into(),
        _ => (value - lowest) / ((highest - lowest) / 8 + 1),
    };
    let values: Vec<_> = values.into_iter().collect();
    let bin = |bin: &[(u64, u64)]| {
        let (first, last) = (show(name, bin[0].0), show(name, bin[bin.len() - 1].0));
        let count = bin.iter().fold(0, |sum: u64, (_, count)| sum.saturating_add(*count));
        (if bin.len() == 1 { first } else { format!("{first}-{last}") }, count)
    };
    let above = counts.get(UNKNOWN).map(|&count| ("above 4.4".into(), count));
    values.chunk_by(|a, b| bin_of(a.0) == bin_of(b.0)).map(bin).chain(above).collect()
}
