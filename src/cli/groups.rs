//! The scores of `verify --group-by`, as statistics, a table and a chart.

use serde::Serialize;

use crate::output::svg::Chart;
use crate::run::grouping::{Group, Groups};
use crate::text::printable;

/// What stands for the records that have no value.
const NO_VALUE: &str = "(none)";

#[derive(Serialize)]
pub struct GroupCounts {
    value: Option<String>,
    records: u64,
    right: u64,
    puzzles: u64,
    interval: [f64; 2],
    cell_accuracy: Option<f64>,
}

pub fn counts(groups: &Groups) -> Vec<GroupCounts> {
    let counts = |(value, group): (Option<&str>, Group)| GroupCounts {
        value: value.map(String::from),
        records: group.answers.records,
        right: group.answers.right,
        puzzles: group.puzzles,
        interval: group.interval(),
        cell_accuracy: group.cell_accuracy(),
    };
    groups.in_order().into_iter().map(counts).collect()
}

/// It is rounded down, so that 100% means all.
fn percent(share: f64) -> String {
    format!("{:.1}%", (share * 1000.0 + 1e-9).floor() / 10.0)
}

fn interval(group: Group) -> String {
    let [low, high] = group.interval().map(|end| end * 100.0);
    format!("{low:.1}-{high:.1}%")
}

/// Its lines, each after a line break.
pub fn table(field: &str, groups: &Groups) -> String {
    let heading = [field, "records", "right", "share", "95% interval", "cell accuracy"];
    let mut rows = vec![heading.map(printable)];
    rows.extend(groups.in_order().into_iter().map(|(value, group)| {
        [
            printable(value.unwrap_or(NO_VALUE)),
            group.answers.records.to_string(),
            group.answers.right.to_string(),
            percent(group.share()),
            interval(group),
            group.cell_accuracy().map_or("-".into(), percent),
        ]
    }));
    let width = rows.iter().map(|row| row[0].chars().count()).max().unwrap_or(0);
    let line = |[value, records, right, share, interval, cells]: &[String; 6]| {
        format!("\n{value:width$} {records:>9} {right:>9} {share:>7} {interval:>13} {cells:>14}")
    };
    rows.iter().map(line).collect()
}

pub fn chart(fields: &[(String, Groups)], subtitle: &str) -> String {
    let mut chart = Chart::new("Answers that are right", subtitle);
    for (field, groups) in fields {
        chart.heading(field);
        for (value, group) in groups.in_order() {
            let remark = format!("{} of {}", percent(group.share()), group.answers.records);
            chart.estimate(value.unwrap_or(NO_VALUE), group.share(), group.interval(), &remark);
        }
    }
    chart.finish("Each line spans a 95% interval.")
}
