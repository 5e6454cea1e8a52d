//! Cuts an input into positions. Each is a line, or the nine rows of a grid.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, Result, ensure};

use crate::input::Source;
use crate::puzzle::{Position, pasted};
use crate::text::printable;

const LONGEST_LINE: u64 = 1 << 20;

/// The text of one position.
pub struct Pasted {
    /// Where it starts, from 1.
    pub line: u64,
    text: String,
}

impl Pasted {
    /// An error is the cause, fit to show.
    pub fn parse(&self) -> Result<Position, String> {
        let parsed = if self.text.starts_with('{') {
            // The only line that counts is the file's.
            serde_json::from_str(&self.text)
                .map_err(|it| it.to_string().replace(" line 1 column", " column"))
        } else {
            self.text.parse::<Position>().map_err(|error| error.to_string())
        };
        parsed.map_err(printable)
    }
}

pub struct PositionReader {
    source: Source,
    stream: BufReader<Box<dyn Read + Send>>,
    /// Fails if the input is a file that has changed.
    check: Box<dyn Fn() -> Result<()> + Send>,
    lines_read: u64,
    /// A line that ended a grid too soon, and is still to be used.
    held: Option<String>,
}

impl PositionReader {
    /// A live reader never waits for more than the position at hand, so it unpacks nothing.
    pub fn open(source: &Source, is_live: bool) -> Result<Self> {
        let (stream, watch): (Box<dyn Read + Send>, _) = if is_live {
            (Box::new(source.stream()?), None)
        } else {
            let opened = source.open(false)?;
            (Box::new(opened.bytes), opened.watch)
        };
        let check = Box::new(move || watch.as_ref().map_or(Ok(()), |watch| watch.check()));
        Ok(Self {
            source: source.clone(),
            stream: BufReader::new(stream),
            check,
            lines_read: 0,
            held: None,
        })
    }

    /// Up to `most` positions, or none at the end.
    pub fn take(&mut self, most: usize) -> Result<Vec<Pasted>> {
        let positions = std::iter::from_fn(|| self.position().transpose()).take(most).collect();
        (self.check)().with_context(|| self.source.to_string())?;
        let place = || format!("{}:{}", self.source, self.lines_read);
        Result::with_context(positions, place)
    }

    fn position(&mut self) -> Result<Option<Pasted>> {
        while let Some(text) = self.line()? {
            if text.is_empty() || text.starts_with('#') || pasted::is_border(&text) {
                continue;
            }
            let line = self.lines_read;
            let text = if pasted::is_row(&text) { self.grid(text)? } else { text };
            return Ok(Some(Pasted { line, text }));
        }
        Ok(None)
    }

    /// The rows from this one on. A grid that lacks some ends at any other line, or at two borders.
    fn grid(&mut self, first: String) -> Result<String> {
        let (mut rows, mut gap) = (vec![first], 0);
        while rows.len() < 9
            && gap < 2
            && let Some(line) = self.line()?
        {
            // An empty line may stand between bands.
            if pasted::is_border(&line) || (line.is_empty() && rows.len() % 3 == 0) {
                gap += 1;
            } else if pasted::is_row(&line) || line.starts_with('|') {
                rows.push(line);
                gap = 0;
            } else {
                self.held = Some(line);
                break;
            }
        }
        Ok(rows.join("\n"))
    }

    fn line(&mut self) -> Result<Option<String>> {
        if let Some(line) = self.held.take() {
            return Ok(Some(line));
        }
        let mut bytes = Vec::new();
        self.lines_read += 1;
        (&mut self.stream).take(LONGEST_LINE + 1).read_until(b'\n', &mut bytes)?;
        ensure!(
            bytes.len() as u64 <= LONGEST_LINE || bytes.ends_with(b"\n"),
            "the line is longer than 1 MiB"
        );
        let text = String::from_utf8_lossy(&bytes);
        Ok((!bytes.is_empty()).then(|| text.trim_start_matches('\u{feff}').trim().to_owned()))
    }
}
