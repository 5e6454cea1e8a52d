//! A board in brackets: nine rows, as lists or strings, or 81 cells flat.

use std::ops::Range;

use super::fault::Fault;
use super::foreign;
use super::spelling::{Cell, Spelling};
use crate::input::syntax::json::{closing, ends_word, skip_filler};
use crate::input::syntax::text::{is_separator, mostly, span_in, unwrapped};
use crate::puzzle::CELLS;

/// More than any board that has a name.
const MOST_WORDS: usize = 700;

type Word = Range<usize>;

enum Item {
    Word(Word),
    Row(Vec<Word>),
}

pub struct List {
    items: Vec<Item>,
    pub end: usize,
}

/// The list that `text` starts with, if it is at most two deep and has no keys.
pub fn parse(text: &[u8]) -> Option<List> {
    let (outer, mut inner) = (closing(text)?, None);
    let (mut items, mut at) = (Vec::new(), 1);
    for _ in 0..MOST_WORDS {
        at = skip_filler(text, at);
        let byte = *text.get(at)?;
        if let Some(bracket) = closing(&text[at..]) {
            inner.replace(bracket).is_none().then(|| items.push(Item::Row(Vec::new())))?;
        } else if byte == inner.unwrap_or(outer) {
            if inner.take().is_none() {
                return Some(List { items, end: at + 1 });
            }
        } else {
            let word = at..at + word_length(&text[at..])?;
            at = word.end - 1;
            match items.last_mut() {
                Some(Item::Row(row)) if inner.is_some() => row.push(word),
                _ => items.push(Item::Word(word)),
            }
        }
        at += 1;
    }
    None
}

/// A word may have any number of quotes around it, since CSV doubles them.
fn word_length(text: &[u8]) -> Option<usize> {
    let quote @ (b'"' | b'\'') = text[0] else {
        return text.iter().position(|&byte| ends_word(byte)).filter(|&length| length > 0);
    };
    let past_quotes = |at: usize| at + text[at..].iter().take_while(|&&byte| byte == quote).count();
    let opened = past_quotes(0);
    if opened % 2 == 0 && matches!(text.get(opened)?, b',' | b']' | b'}' | b')' | b'\r' | b'\n') {
        return Some(opened);
    }
    Some(past_quotes(opened + memchr::memchr(quote, &text[opened..])?))
}

impl List {
    pub fn cells(&self, text: &[u8], spelling: Spelling) -> Result<Vec<Cell>, Fault> {
        let is_small = |word: &Word| {
            let word = unwrapped(&text[word.clone()]);
            word.len() <= 4 || spelling.word(word).is_some()
        };
        let cells_of = |item: &Item| match item {
            Item::Row(words) => words.iter().map(|it| spelling.cell(text, it.clone())).collect(),
            Item::Word(word) if is_small(word) => vec![spelling.cell(text, word.clone())],
            Item::Word(word) => {
                let row = span_in(text, unwrapped(&text[word.clone()]));
                let mut cells = spelling.characters(text, row);
                cells.retain(|cell| !is_separator(text[cell.span.start]));
                cells
            }
        };
        let rows: Vec<Vec<Cell>> = self.items.iter().map(cells_of).collect();
        let (count, total) = (rows.len(), rows.iter().map(Vec::len).sum());
        let is_flat = count >= 60 && mostly(&rows, |row| row.len() == 1);
        let width = if is_flat { 1 } else { 9 };
        let stray = rows.iter().position(|row| row.len() != width);
        if total == CELLS && stray.is_none() {
            return Ok(rows.concat());
        }
        let is_square = is_flat || rows.iter().all(|row| row.len() == count);
        let foreign = foreign::by_cell_count(total).filter(|_| is_square);
        let cause = match (foreign, stray) {
            (Some(kind), _) => kind.cause(),
            _ if is_flat => format!("found a list of {total} cells, expected 81"),
            (_, Some(row)) if count == 9 => {
                format!("found {} cells in row {}, expected 9", rows[row].len(), row + 1)
            }
            _ => format!("found a list of {count} rows, expected 9"),
        };
        let is_row = |(item, cells): (&Item, &Vec<Cell>)| match item {
            Item::Row(words) => (4..=25).contains(&words.len()) && words.iter().all(is_small),
            Item::Word(_) => cells.len() == 9 && mostly(cells, |cell| cell.digit.is_some()),
        };
        let has_rows = (4..=25).contains(&count) && mostly(self.items.iter().zip(&rows), is_row);
        let is_legible = mostly(rows.iter().flatten(), |cell| cell.digit.is_some());
        let has_long_word =
            |item: &Item| matches!(item, Item::Row(words) if !words.iter().all(is_small));
        let was_flat =
            is_flat && is_legible && total < count + 9 && !self.items.iter().any(has_long_word);
        let was_puzzle = has_rows || was_flat;
        Err(Fault { cause, was_puzzle, foreign })
    }
}
