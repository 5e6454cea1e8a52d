//! A benchmark as a bar chart.

use super::report::{Report, rate};
use crate::output::svg::Chart;

pub fn chart(report: &Report) -> String {
    let mut chart =
        Chart::new("Puzzles a second, whole command (longer is faster)", &report.conditions());
    for corpus in &report.files {
        chart.heading(&format!("{} ({} puzzles)", corpus.name, corpus.puzzles));
        let medians = corpus.rows.iter().filter_map(|row| corpus.seconds_each(row));
        let shortest = medians.fold(f64::INFINITY, f64::min);
        for row in &corpus.rows {
            let Some((each, ratio)) = corpus.seconds_each(row).zip(corpus.ratio(row)) else {
                let cause =
                    row.failure.as_deref().and_then(|it| it.lines().next()).unwrap_or_default();
                chart.row(&row.name, None, &format!("no figure: {cause}"));
                continue;
            };
            let class = if row.command.is_some() { "peer" } else { "ours" };
            let figure = format!("{}/s ({ratio}x)", rate(each));
            chart.row(&row.name, Some((class, shortest / each)), &figure);
        }
    }
    chart.finish(
        "Each file has its own scale. In brackets: time a puzzle, as a multiple of the first solver's.",
    )
}
