//! Charts of labelled bars. One paints its own background, so any page can show it.

use crate::text::printable;

const WIDTH: usize = 760;
const MARGIN: usize = 20;
const ROW_HEIGHT: usize = 22;
const BAR_LEFT: usize = 200;
const BAR_LENGTH: f64 = 370.0;

const STYLE: &str = "text{font:13px system-ui,sans-serif;fill:#1f2328}\
    .title{font-size:16px}.title,.corpus{font-weight:600}.note{fill:#59636e}\
    .page{fill:#fff;stroke:#8c959f}.ours{fill:#0969da}.peer{fill:#8c959f}\
    .interval{fill:none;stroke:#d4760a;stroke-width:2}\
    @media(prefers-color-scheme:dark){text{fill:#f0f6fc}.note{fill:#9198a1}\
    .page{fill:#151b23}.ours{fill:#4493f8}}";

pub struct Chart {
    title: &'static str,
    shapes: Vec<String>,
    /// The last row's baseline.
    y: usize,
}

impl Chart {
    pub fn new(title: &'static str, subtitle: &str) -> Self {
        let shapes =
            vec![text(MARGIN, 32, "title", title, 90), text(MARGIN, 52, "note", subtitle, 110)];
        Self { title, shapes, y: 56 }
    }

    pub fn heading(&mut self, heading: &str) {
        self.y += ROW_HEIGHT + 8;
        self.shapes.push(text(MARGIN, self.y, "corpus", heading, 95));
    }

    /// A row with a bar of this share of the full length, if it has one, and then a remark.
    pub fn row(&mut self, label: &str, bar: Option<(&str, f64)>, remark: &str) {
        self.label(label);
        let Some((class, share)) = bar else {
            return self.shapes.push(text(BAR_LEFT, self.y, "note", remark, 72));
        };
        let end = self.bar(class, share);
        self.shapes.push(text(end + 8, self.y, "figure", remark, 30));
    }

    /// A row with a bar, and a line over the interval in which its true share lies.
    pub fn estimate(&mut self, label: &str, share: f64, interval: [f64; 2], remark: &str) {
        self.label(label);
        self.bar("ours", share);
        let ([low, high], top) = (interval.map(position), self.y - 9);
        self.shapes
            .push(format!("<path class=\"interval\" d=\"M{low} {top}v8m0-4H{high}m0-4v8\"/>"));
        self.shapes.push(text(high + 8, self.y, "figure", remark, 30));
    }

    fn label(&mut self, label: &str) {
        self.y += ROW_HEIGHT;
        self.shapes.push(text(MARGIN, self.y, "name", label, 24));
    }

    /// Returns where the bar ends.
    fn bar(&mut self, class: &str, share: f64) -> usize {
        let (length, top) = (position(share) - BAR_LEFT, self.y - 13);
        self.shapes.push(format!(
            "<rect class=\"{class}\" x=\"{BAR_LEFT}\" y=\"{top}\" width=\"{length}\" height=\"16\" rx=\"2\"/>"
        ));
        position(share)
    }

    pub fn finish(mut self, legend: &str) -> String {
        self.shapes.push(text(MARGIN, self.y + 30, "note", legend, 110));
        let (title, height) = (self.title, self.y + 30 + MARGIN);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\" role=\"img\">\n<title>{title}</title>\n<style>{STYLE}</style>\n\
             <rect class=\"page\" x=\"0.5\" y=\"0.5\" width=\"{}\" height=\"{}\" rx=\"8\"/>\n{}\n</svg>\n",
            WIDTH - 1,
            height - 1,
            self.shapes.join("\n"),
        )
    }
}

/// Where a bar of this share of the full length ends.
fn position(share: f64) -> usize {
    BAR_LEFT + (BAR_LENGTH * share).ceil() as usize
}

/// Shows at most `length` characters.
fn text(x: usize, y: usize, class: &str, content: &str, length: usize) -> String {
    let content = printable(content);
    let ellipsis = (content.chars().count() > length).then_some('…');
    let shown: String = content.chars().take(length).chain(ellipsis).collect();
    let escaped = escape(&shown);
    format!("<text class=\"{class}\" x=\"{x}\" y=\"{y}\">{escaped}</text>")
}

/// Text as the content of an element.
pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
