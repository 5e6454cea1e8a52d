//! A benchmark as an SVG bar chart. It paints its own background, so any page can show it.

use super::report::{Corpus, Report, three_figures};

const WIDTH: usize = 760;
const MARGIN: usize = 20;
const ROW_HEIGHT: usize = 22;
const LABEL_LENGTH: usize = 24;
const BAR_LEFT: usize = 200;
const BAR_LENGTH: f64 = 370.0;

const STYLE: &str = "text{font:13px system-ui,sans-serif;fill:#1f2328}\
    .title{font-size:16px}.title,.corpus{font-weight:600}.note{fill:#59636e}\
    .page{fill:#fff;stroke:#8c959f}.ours{fill:#0969da}.peer{fill:#8c959f}\
    @media(prefers-color-scheme:dark){text{fill:#f0f6fc}.note{fill:#9198a1}\
    .page{fill:#151b23}.ours{fill:#4493f8}}";

pub fn chart(report: &Report) -> String {
    const TITLE: &str = "Puzzles a second, whole command (longer is faster)";
    let mut shapes =
        vec![text(MARGIN, 32, "title", TITLE), text(MARGIN, 52, "note", &report.conditions())];
    let mut y = 56;
    for corpus in &report.files {
        y += ROW_HEIGHT + 8;
        draw_corpus(corpus, y, &mut shapes);
        y += corpus.rows.len() * ROW_HEIGHT;
    }
    let legend =
        "Each file has its own scale. In brackets: time as a multiple of the first solver's.";
    shapes.push(text(MARGIN, y + 30, "note", legend));
    let height = y + 30 + MARGIN;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
         viewBox=\"0 0 {WIDTH} {height}\" role=\"img\">\n<title>{TITLE}</title>\n<style>{STYLE}</style>\n\
         <rect class=\"page\" x=\"0.5\" y=\"0.5\" width=\"{}\" height=\"{}\" rx=\"8\"/>\n{}\n</svg>\n",
        WIDTH - 1,
        height - 1,
        shapes.join("\n"),
    )
}

/// `y` is the baseline of the corpus's heading.
fn draw_corpus(corpus: &Corpus, mut y: usize, shapes: &mut Vec<String>) {
    let heading = format!("{} ({} puzzles)", shortened(&corpus.name, 70), corpus.puzzles);
    shapes.push(text(MARGIN, y, "corpus", &heading));
    let medians = corpus.rows.iter().filter_map(|row| Some(row.whole()?.median));
    let shortest = medians.fold(f64::INFINITY, f64::min);
    for row in &corpus.rows {
        y += ROW_HEIGHT;
        shapes.push(text(MARGIN, y, "name", &shortened(&row.name, LABEL_LENGTH)));
        let Some((whole, reference)) = row.whole().zip(corpus.reference()) else {
            let failure = shortened(row.failure.as_deref().unwrap_or_default(), 60);
            shapes.push(text(BAR_LEFT, y, "note", &format!("no figure: {failure}")));
            continue;
        };
        let length = (BAR_LENGTH * shortest / whole.median).max(1.0) as usize;
        let class = if row.command.is_some() { "peer" } else { "ours" };
        shapes.push(format!(
            "<rect class=\"{class}\" x=\"{BAR_LEFT}\" y=\"{}\" width=\"{length}\" height=\"16\" rx=\"2\"/>",
            y - 13
        ));
        let figure = format!(
            "{}/s ({}x)",
            corpus.rate(whole.median),
            three_figures(whole.median / reference.median)
        );
        shapes.push(text(BAR_LEFT + length + 8, y, "figure", &figure));
    }
}

fn shortened(text: &str, length: usize) -> String {
    let ellipsis = (text.chars().count() > length).then_some('…');
    text.chars().take(length).chain(ellipsis).collect()
}

fn text(x: usize, y: usize, class: &str, content: &str) -> String {
    let escaped = content
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(char::is_control, " ");
    format!("<text class=\"{class}\" x=\"{x}\" y=\"{y}\">{escaped}</text>")
}
