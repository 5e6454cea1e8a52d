//! A position's hint, in each format.

use std::io::Write;

use super::lesson::write_steps;
use super::{Format, page};
use crate::ops::explain::Step;
use crate::ops::hint::{Hint, HintRequest, Mistake};
use crate::puzzle::Position;
use crate::puzzle::claim::Status;

/// Why a position gets no hint.
pub struct Failure {
    pub status: Status,
    pub cause: Option<String>,
}

pub struct HintRow {
    pub line: u64,
    pub result: Result<(Position, Hint), Failure>,
    pub request: HintRequest,
}

#[derive(serde::Serialize)]
struct Object<'a> {
    line: u64,
    status: &'static str,
    mistakes: &'a [Mistake],
    steps: &'a [Step],
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

impl HintRow {
    pub fn status(&self) -> &'static str {
        self.result.as_ref().map_or_else(|failure| failure.status.name(), |(_, hint)| hint.status())
    }

    pub fn write(&self, out: &mut Vec<u8>, format: Format) {
        match format {
            Format::Html => self.write_html(out),
            Format::Text => self.write_text(out),
            _ => self.write_json(out, format),
        }
    }

    fn write_json(&self, out: &mut Vec<u8>, format: Format) {
        let hint = self.result.as_ref().ok().map(|(_, hint)| hint);
        let object = Object {
            line: self.line,
            status: self.status(),
            mistakes: hint.map_or(&[], Hint::mistakes),
            steps: hint.map_or(&[], Hint::steps),
            error: self.result.as_ref().err().and_then(|failure| failure.cause.as_deref()),
        };
        // A member of a list comes with a comma before it.
        let [before, after] = if format == Format::Json { [",\n", ""] } else { ["", "\n"] };
        out.extend_from_slice(before.as_bytes());
        serde_json::to_writer(&mut *out, &object).expect("a vector takes any write");
        out.extend_from_slice(after.as_bytes());
    }

    /// What there is to say apart from any steps.
    fn sentences(&self) -> Vec<String> {
        match (&self.result, self.request.technique) {
            (Err(failure), _) => Vec::from_iter(failure.cause.clone()),
            (Ok((_, Hint::Steps(steps))), Some(technique)) if steps.is_empty() => {
                vec![format!("This position has no {technique}.")]
            }
            (Ok((_, hint)), _) => hint.mistakes().iter().map(Mistake::to_string).collect(),
        }
    }

    fn write_text(&self, out: &mut Vec<u8>) {
        let _ = writeln!(out, "Line {}: {}", self.line, self.status());
        for sentence in self.sentences() {
            let _ = writeln!(out, "     {sentence}");
        }
        if let Ok((position, hint)) = &self.result {
            write_steps(out, position.scenes(hint.steps(), self.request.gives_choices()));
        }
        if !out.ends_with(b"\n\n") {
            out.push(b'\n');
        }
    }

    fn write_html(&self, out: &mut Vec<u8>) {
        page::write_heading(out, &format!("Line {}: {}", self.line, self.status()));
        match &self.result {
            Ok((position, hint)) if !hint.steps().is_empty() => {
                let scenes = position.scenes(hint.steps(), self.request.gives_choices());
                page::write_steps(out, scenes, page::Singles::Drawn);
            }
            Ok((position, hint)) => {
                page::write_position(out, position, hint.mistakes(), &self.sentences())
            }
            Err(_) => self.sentences().iter().for_each(|it| page::write_paragraph(out, it)),
        }
    }
}
