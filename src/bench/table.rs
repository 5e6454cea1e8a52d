//! A benchmark as text.

use super::cases;
use super::report::{Corpus, Report, Summary, Timings, rate, three_figures};
use crate::text::printable;

pub fn table(report: &Report, baseline: Option<&Report>) -> String {
    let mut lines = vec![format!("CPU: {}", report.conditions())];
    lines.extend(baseline.map(|baseline| format!("baseline: {}", baseline.conditions())));
    for row in report.files.iter().take(1).flat_map(|corpus| &corpus.rows) {
        lines.extend(row.command.as_ref().map(|command| format!("{}: {command}", row.name)));
    }
    for corpus in &report.files {
        lines.extend([String::new(), format!("{}: {} puzzles", corpus.name, corpus.puzzles)]);
        let width =
            corpus.rows.iter().map(|row| printable(&row.name).chars().count()).fold(6, usize::max);
        let line = |name: &str, cells: &[String]| {
            cells.iter().fold(format!("{:width$}", printable(name)), |line, cell| {
                format!("{line}  {cell:>12}")
            })
        };
        let mut heading =
            vec!["threads", "solver alone", "median", "spread", "puzzles/s", "time ratio"];
        heading.extend(has_samples(corpus).then_some("puzzles"));
        heading.extend(baseline.map(|_| "time change"));
        lines.push(line("solver", &heading.into_iter().map(String::from).collect::<Vec<_>>()));
        for row in &corpus.rows {
            let mut failure = row.failure.as_deref().unwrap_or_default().lines();
            let cause = || vec![format!("no figure: {}", failure.next().unwrap_or_default())];
            lines.push(line(&row.name, &figures(corpus, row, baseline).unwrap_or_else(cause)));
            lines.extend(failure.map(|detail| format!("    {detail}")));
        }
        lines.extend(cases::table(corpus));
    }
    lines.iter().map(|line| printable(line) + "\n").collect()
}

/// Whether some solver took only a part of the puzzles.
fn has_samples(corpus: &Corpus) -> bool {
    corpus.rows.iter().any(|row| row.puzzles.is_some())
}

fn figures(corpus: &Corpus, row: &Timings, baseline: Option<&Report>) -> Option<Vec<String>> {
    let (whole, each) = (row.whole()?, corpus.seconds_each(row)?);
    let or_dash = |cell: Option<String>| cell.unwrap_or("-".into());
    let mut cells = vec![
        or_dash(row.threads.map(|threads| threads.to_string())),
        or_dash(Summary::of(&row.solver_seconds).map(|alone| duration(alone.median))),
        duration(whole.median),
        format!("{:.1}%", (whole.worst - whole.best) / whole.median * 100.0),
        rate(each),
        format!("{}x", corpus.ratio(row)?),
    ];
    cells.extend(has_samples(corpus).then(|| corpus.puzzles_of(row).to_string()));
    cells.extend(baseline.map(|baseline| {
        let before = seconds_per_puzzle(baseline, &corpus.name, &row.name);
        let change = |before: f64| (each / before - 1.0) * 100.0;
        before.map_or("no baseline".into(), |before| format!("{:+.1}%", change(before)))
    }));
    Some(cells)
}

/// A corpus is known by its file name, wherever the file was.
fn seconds_per_puzzle(report: &Report, corpus: &str, row: &str) -> Option<f64> {
    let file_name = |name| std::path::Path::new(name).file_name();
    let exact = report.files.iter().find(|other| other.name == corpus);
    let corpus = exact.or_else(|| {
        report.files.iter().find(|other| file_name(other.name.as_str()) == file_name(corpus))
    })?;
    corpus.seconds_each(corpus.rows.iter().find(|other| other.name == row)?)
}

fn duration(seconds: f64) -> String {
    match seconds {
        1.0.. => format!("{} s", three_figures(seconds)),
        0.001.. => format!("{} ms", three_figures(seconds * 1e3)),
        _ => format!("{} us", three_figures(seconds * 1e6)),
    }
}
