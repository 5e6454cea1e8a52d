//! How a file writes a single cell.

use std::ops::Range;

use crate::input::syntax::stencil::Stencil;
use crate::input::syntax::text::{span_in, unwrapped};
use crate::puzzle::PencilMarks;
use crate::puzzle::{CELLS, Puzzle, digit_of};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spelling {
    /// Any of `. 0 _ * -` is a blank.
    #[default]
    Common,
    /// This character is the only blank.
    Blank(u8),
    /// Nine characters for each cell, with a dot for each digit that is ruled out.
    Marks,
}

/// A cell's digit, 0 for a blank or `None` if unreadable, and where it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    pub digit: Option<u8>,
    pub span: Range<usize>,
}

impl Spelling {
    pub const OTHERS: [Self; 6] = [
        Self::Blank(b'x'),
        Self::Blank(b'X'),
        Self::Blank(b'?'),
        Self::Blank(b'+'),
        Self::Blank(b' '),
        Self::Marks,
    ];

    /// A quick test, which spares most text the search for a board.
    pub fn may_spell(self, text: &[u8]) -> bool {
        match self {
            Self::Common => true,
            // Among words, only its place could show that a space is a cell.
            Self::Blank(b' ') if text.iter().any(u8::is_ascii_alphabetic) => false,
            Self::Blank(blank) => text.contains(&blank),
            Self::Marks => text.len() >= 9 * CELLS,
        }
    }

    #[inline]
    pub fn digit(self, byte: u8) -> Option<u8> {
        match self {
            Self::Blank(blank) if !matches!(byte, b'1'..=b'9') => (byte == blank).then_some(0),
            _ => digit_of(byte),
        }
    }

    /// The digit of a word that stands for one cell. NumPy and pandas may write it as a float.
    pub fn word(self, word: &[u8]) -> Option<u8> {
        match *word {
            [byte] => self.digit(byte),
            [first @ b'0'..=b'9', b'.', ..] => {
                let value: f64 = str::from_utf8(word).ok()?.parse().ok()?;
                self.digit(first).filter(|&digit| f64::from(digit) == value)
            }
            [] if self == Self::Blank(b' ') => Some(0),
            _ if matches!(self, Self::Blank(_)) => None,
            _ => matches!(word, b"" | b"null" | b"None" | b"nan" | b"NaN").then_some(0),
        }
    }

    /// The cell that a word of `text` stands for, with or without quotes.
    pub fn cell(self, text: &[u8], span: Range<usize>) -> Cell {
        Cell { digit: self.word(unwrapped(&text[span.clone()])), span }
    }

    /// A cell for each byte in a range of `text`.
    pub fn characters(self, text: &[u8], span: Range<usize>) -> Vec<Cell> {
        span.map(|at| Cell { digit: self.digit(text[at]), span: at..at + 1 }).collect()
    }

    /// A field without quotes and padding, though 81 cells keep their spaces.
    #[inline]
    pub fn unwrap(self, field: &[u8]) -> &[u8] {
        match field {
            [b'"', cells @ .., b'"'] | [b'\'', cells @ .., b'\''] | cells
                if cells.len() == CELLS =>
            {
                cells
            }
            _ => unwrapped(field),
        }
    }

    /// Exactly 81 cell characters.
    #[inline]
    pub fn plain(self, text: &[u8]) -> Option<Puzzle> {
        let Self::Blank(blank) = self else { return Puzzle::from_ascii(text) };
        let text: &[u8; CELLS] = text.try_into().ok()?;
        let dotted = text.map(|byte| match byte {
            b'1'..=b'9' => byte,
            _ if byte == blank => b'.',
            _ => b'!',
        });
        Puzzle::from_ascii(&dotted)
    }

    pub fn marks(self, field: &[u8]) -> Option<Box<PencilMarks>> {
        if self == Self::Marks {
            PencilMarks::from_ascii(unwrapped(field)).map(Box::new)
        } else {
            None
        }
    }

    /// For the summary.
    pub fn describe(self) -> String {
        match self {
            Self::Common => String::new(),
            Self::Blank(blank) => format!(", with '{}' for a blank", char::from(blank)),
            Self::Marks => ", as pencil marks".into(),
        }
    }
}

/// The one character for a word that is a cell under some spelling.
pub fn cell_character(word: &[u8]) -> Option<u8> {
    match *unwrapped(word) {
        [byte] => (digit_of(byte).is_some() || Spelling::OTHERS.contains(&Spelling::Blank(byte)))
            .then_some(byte),
        ref word => Spelling::Common.word(word).map(|digit| b'0' + digit),
    }
}

/// A stencil for text like this, if its cells differ only in one character each.
pub fn stencil_of(text: &[u8], cells: &[Cell]) -> Option<Stencil> {
    let first = &text[cells.first()?.span.clone()];
    let hole = span_in(first, Some(unwrapped(first)).filter(|word| !word.is_empty())?).start;
    let mut zero = None;
    for cell in cells {
        let word = &text[cell.span.clone()];
        let byte = *word.get(hole)?;
        let is_alike = word[..hole] == first[..hole] && word[hole + 1..] == first[hole + 1..];
        // A row of dashes or stars would be a rule.
        let is_plain = match cell.digit? {
            0 => b".0xX?+".contains(&byte) && *zero.get_or_insert(byte) == byte,
            digit => byte == b'0' + digit,
        };
        if !is_alike || !is_plain {
            return None;
        }
    }
    Some(Stencil::new(text, cells.iter().map(|it| (it.span.start + hole) as u32).collect(), zero))
}
