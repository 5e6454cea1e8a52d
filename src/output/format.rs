//! The result formats.

use std::io::Write;

use crate::input::{Chunk, Content, Entry};
use crate::puzzle::check::clash;
use crate::puzzle::{CELLS, Puzzle};
use crate::solver::Found;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The 81 digits, or else the status word
    Line,
    /// The input line, then the result
    Append,
    /// Rows of puzzle, solution and status
    Csv,
    /// One JSON object on each line
    Jsonl,
    /// A boxed grid, for people
    Grid,
    /// Nine JSON lists of nine strings, or null
    List,
}

/// A record with what the engine found, or with the cause of its being invalid.
pub type Answer<'a> = Result<(&'a Puzzle, &'a Found), &'a str>;

#[derive(Clone, Copy)]
pub struct Renderer {
    pub format: Format,
    /// Whether the result is the number of solutions.
    pub counts: bool,
    pub with_guesses: bool,
}

impl Renderer {
    /// What comes before the first record.
    pub fn heading(&self) -> String {
        let columns = if self.counts { "puzzle,count" } else { "puzzle,solution,status" };
        let guesses = if self.with_guesses { ",guesses" } else { "" };
        if self.format == Format::Csv { format!("{columns}{guesses}\n") } else { String::new() }
    }

    /// Writes any entry of a chunk. `lines_before` makes its line the whole file's.
    #[inline]
    pub fn write_entry(
        &self,
        out: &mut Vec<u8>,
        chunk: &Chunk,
        entry: &Entry,
        found: &Found,
        lines_before: u64,
    ) {
        if self.format == Format::Append {
            self.write_original(out, chunk, entry);
        }
        match &entry.content {
            Content::Puzzle(puzzle) => {
                self.write(out, lines_before + entry.line, Ok((puzzle, found)))
            }
            Content::Invalid(cause) => self.write(out, lines_before + entry.line, Err(cause)),
            Content::Header | Content::Note => {}
        }
    }

    #[inline(always)]
    pub fn write(&self, out: &mut Vec<u8>, line: u64, answer: Answer<'_>) {
        match self.format {
            Format::Line | Format::Append => self.write_result(out, answer),
            Format::Csv => self.write_csv(out, answer),
            Format::Jsonl => self.write_json(out, line, answer),
            Format::Grid | Format::List => match solution(answer) {
                Some(solution) => return write_puzzle(out, self.format, &solution),
                None if self.format == Format::List => out.extend_from_slice(b"null"),
                None => out.extend_from_slice(&[status(answer), b"\n"].concat()),
            },
        }
        out.push(b'\n');
    }

    #[inline(always)]
    fn write_result(&self, out: &mut Vec<u8>, answer: Answer<'_>) {
        match answer {
            Ok((_, found)) if self.counts => write_number(out, found.solutions),
            Ok((_, found)) if found.solutions == 1 => write_digits(out, found),
            _ => out.extend_from_slice(status(answer)),
        }
    }

    /// For `append`: all of a note or header, or what comes before a record's result.
    fn write_original(&self, out: &mut Vec<u8>, chunk: &Chunk, entry: &Entry) {
        let (layout, text) = (&chunk.origin.layout, chunk.text_of(entry));
        let is_one_line = layout.is_by_line() || !entry.content.is_record();
        match entry.content.puzzle() {
            _ if is_one_line => out.extend_from_slice(text),
            Some(puzzle) => out.extend_from_slice(&puzzle.to_ascii()),
            None => {}
        }
        if entry.content == Content::Note {
            return out.push(b'\n');
        }
        let missing_fields = layout
            .table()
            .filter(|table| table.names.len() > 1)
            .map_or(0, |table| table.names.len().saturating_sub(table.fields(text).count()));
        out.extend(std::iter::repeat_n(layout.separator(), missing_fields + 1));
        if entry.content == Content::Header {
            out.extend_from_slice(if self.counts { b"count\n" } else { b"result\n" });
        }
    }

    #[inline(never)]
    fn write_csv(&self, out: &mut Vec<u8>, answer: Answer<'_>) {
        if let Ok((puzzle, _)) = answer {
            out.extend_from_slice(&puzzle.to_ascii());
        }
        out.push(b',');
        if self.counts || solution(answer).is_some() {
            self.write_result(out, answer);
        }
        if !self.counts {
            out.push(b',');
            out.extend_from_slice(status(answer));
        }
        if self.with_guesses {
            out.push(b',');
            write_number(out, guesses(answer));
        }
    }

    #[inline(never)]
    fn write_json(&self, out: &mut Vec<u8>, line: u64, answer: Answer<'_>) {
        out.extend_from_slice(b"{\"line\":");
        write_number(out, line);
        write_member(out, "puzzle", answer.ok().map(|(puzzle, _)| puzzle.to_ascii()));
        match answer {
            Ok((_, found)) if self.counts => {
                out.extend_from_slice(b",\"count\":");
                write_number(out, found.solutions);
            }
            _ if self.counts => write_member(out, "count", Some(status(answer))),
            _ => {
                write_member(out, "status", Some(status(answer)));
                write_member(out, "solution", solution(answer).map(Puzzle::to_ascii));
            }
        }
        let error = match answer {
            Ok((puzzle, found)) if found.solutions == 0 && !self.counts => clash(puzzle),
            Ok(_) => None,
            Err(cause) => Some(cause.into()),
        };
        if let Some(error) = error {
            out.extend_from_slice(b",\"error\":");
            out.extend_from_slice(serde_json::Value::from(error).to_string().as_bytes());
        }
        if self.with_guesses {
            out.extend_from_slice(b",\"guesses\":");
            write_number(out, guesses(answer));
        }
        out.push(b'}');
    }
}

fn status(answer: Answer<'_>) -> &'static [u8] {
    match answer.map(|(_, found)| found.solutions) {
        Ok(0) => b"unsolvable",
        Ok(1) => b"solved",
        Ok(_) => b"multiple",
        Err(_) => b"invalid",
    }
}

fn solution(answer: Answer<'_>) -> Option<Puzzle> {
    answer.ok().filter(|(_, found)| found.solutions == 1).map(|(_, found)| Puzzle(found.first))
}

fn guesses(answer: Answer<'_>) -> u64 {
    answer.map_or(0, |(_, found)| found.guesses)
}

#[inline(always)]
fn write_digits(out: &mut Vec<u8>, found: &Found) {
    let mut digits = found.first;
    digits.iter_mut().for_each(|digit| *digit |= b'0');
    out.extend_from_slice(&digits);
}

fn write_number(out: &mut Vec<u8>, number: u64) {
    write!(out, "{number}").expect("a vector takes any write");
}

/// A JSON member whose value is null, or a string that needs no escapes.
fn write_member(out: &mut Vec<u8>, key: &str, value: Option<impl AsRef<[u8]>>) {
    let (quote, text): (&[u8], &[u8]) =
        value.as_ref().map_or((b"", b"null"), |text| (b"\"", text.as_ref()));
    for part in [b",\"", key.as_bytes(), b"\":", quote, text, quote] {
        out.extend_from_slice(part);
    }
}

/// Writes a grid alone: as a box, a list or, for any other format, a line.
pub fn write_puzzle(out: &mut Vec<u8>, format: Format, puzzle: &Puzzle) {
    const RULE: &[u8] = b"+-------+-------+-------+\n";
    let cells: [u8; CELLS] = puzzle.to_ascii();
    match format {
        Format::Grid => {
            for (index, &[a, b, c]) in cells.as_chunks().0.iter().enumerate() {
                out.extend_from_slice(if index % 9 == 0 { RULE } else { b"" });
                out.extend_from_slice(&[b'|', b' ', a, b' ', b, b' ', c, b' ']);
                out.extend_from_slice(if index % 3 == 2 { b"|\n" } else { b"" });
            }
            out.extend_from_slice(RULE);
        }
        Format::List => {
            for (index, &cell) in cells.iter().enumerate() {
                out.extend_from_slice(match index {
                    0 => b"[[",
                    _ if index % 9 == 0 => b"],[",
                    _ => b",",
                });
                out.extend_from_slice(&[b'"', cell, b'"']);
            }
            out.extend_from_slice(b"]]");
        }
        _ => out.extend_from_slice(&cells),
    }
    out.push(b'\n');
}
