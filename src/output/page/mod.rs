//! Steps as a web page, which needs no network and no script.
//!
//! HTML needs no closing tags after the last record, so a page grows, and shards join, as lines do.

mod picture;

use std::io::Write;

use super::lesson::title;
use super::svg::escape;
use crate::ops::explain::Step;
use crate::ops::hint::Mistake;
use crate::puzzle::Position;
use picture::Picture;

/// All that comes before the first record: the style, the shapes that pictures share, and the key.
pub const HEAD: &str = include_str!("head.html");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Singles {
    Drawn,
    InWords,
}

pub fn write_heading(out: &mut Vec<u8>, text: &str) {
    let _ = writeln!(out, "<h2>{}</h2>", escape(text));
}

/// Keeps the line's indentation, which shows how chains nest.
pub fn write_paragraph(out: &mut Vec<u8>, line: &str) {
    let (text, depth) = (escape(line.trim_start()), (line.len() - line.trim_start().len()) / 2);
    let _ = match depth {
        0 => writeln!(out, "<p>{text}</p>"),
        _ => writeln!(out, "<p class=\"link\" style=\"--depth:{depth}\">{text}</p>"),
    };
}

/// A grid with its mistakes, if it has any, beside some sentences.
pub fn write_position(
    out: &mut Vec<u8>,
    position: &Position,
    mistakes: &[Mistake],
    sentences: &[String],
) {
    let picture =
        Picture::of_mistakes(mistakes).draw(position, position.marks.is_some(), "The grid");
    let _ = writeln!(out, "<section><div>{picture}</div><div>");
    sentences.iter().for_each(|sentence| write_paragraph(out, sentence));
    let _ = writeln!(out, "</div></section>");
}

pub fn write_steps<'a>(
    out: &mut Vec<u8>,
    scenes: impl Iterator<Item = (Position, &'a Step)>,
    singles: Singles,
) {
    for (number, (position, step)) in (1..).zip(scenes) {
        let title = format!("{number}. {}", title(step));
        if singles == Singles::InWords && step.technique.is_single() {
            let _ = writeln!(out, "<p class=\"single\"><b>{title}</b> {}</p>", escape(&step.text));
            continue;
        }
        let _ = writeln!(out, "<section><h3>{title}</h3><div>");
        for (picture, caption) in Picture::of_step(step) {
            let caption =
                caption.map(|it| format!("<figcaption>{it}</figcaption>")).unwrap_or_default();
            let _ = writeln!(
                out,
                "<figure>{}{caption}</figure>",
                picture.draw(&position, true, &title)
            );
        }
        let _ = writeln!(out, "</div><div>");
        step.text.lines().for_each(|line| write_paragraph(out, line));
        let _ = writeln!(out, "</div></section>");
    }
}
