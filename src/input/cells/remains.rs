//! Whether text that is no board was one. Damage must make a record, where other words make none.

use super::spelling::Spelling;
use crate::input::syntax::text::{
    is_count, is_date, is_digits, is_separator, is_spreadsheet_error, trim,
};
use crate::puzzle::{CELLS, is_cell};

fn count(text: &[u8], wanted: fn(u8) -> bool) -> usize {
    text.iter().filter(|&&byte| wanted(byte)).count()
}

/// Dashes and stars are cells too, but are as often rules.
fn is_telling(byte: u8) -> bool {
    byte.is_ascii_digit() || byte == b'.'
}

/// Whether it is nearly all cells, however few, and no ordinary number or date.
pub fn is_stub(word: &[u8]) -> bool {
    count(word, is_telling) > 0
        && count(word, is_cell) * 10 >= word.len() * 9
        && !is_count(word)
        && !is_date(word)
}

/// Whether a word clearly was a puzzle.
pub fn was_puzzle(word: &[u8]) -> bool {
    let is_float = || word.len() < 30 && Spelling::Common.word(word).is_some();
    let is_long_stub = word.len() >= 24 && is_stub(word) && !is_float();
    is_huge_number(word)
        || is_spreadsheet_error(word)
        || (count(word, is_telling) >= 15 && (is_long_stub || has_other_blanks(word)))
}

/// Whether text has the digits of a solution, and neither those of a puzzle nor those of both.
pub fn was_solution(text: &[u8]) -> bool {
    (64..100).contains(&count(text, |byte| matches!(byte, b'1'..=b'9')))
}

/// If text is a puzzle of which a spreadsheet may have kept just 15 digits: from its first clue to
/// its last.
pub fn rounded_digits(text: &[u8]) -> Option<&[u8]> {
    let is_clue = |&byte: &u8| byte != b'0';
    let kept = &text[text.iter().position(is_clue)?..=text.iter().rposition(is_clue)?];
    ((50..=CELLS).contains(&text.len()) && is_digits(text) && kept.len() <= 15).then_some(kept)
}

/// Such as `4.3002E+78`: scientific notation for a number about as long as a puzzle.
pub fn is_huge_number(text: &[u8]) -> bool {
    let Some(at) = text.iter().position(|byte| byte.eq_ignore_ascii_case(&b'e')) else {
        return false;
    };
    matches!(text[at + 1..], [b'+', b'4'..=b'8', b'0'..=b'9'] | [b'+', b'0', b'4'..=b'8', _])
        && match &text[..at] {
            [b'1'..=b'9', b'.' | b',', digits @ ..] => is_digits(digits),
            // Splitting at a decimal comma leaves only the fraction.
            digits => !digits.is_empty() && is_digits(digits),
        }
}

/// Whether text is about as long as a puzzle, and has clues among blanks such as `x` or spaces.
fn has_other_blanks(text: &[u8]) -> bool {
    let mut letters = text.iter().filter(|byte| byte.is_ascii_alphabetic());
    let first_letter = letters.next();
    (50..=2 * CELLS + 2).contains(&text.len())
        && count(text, |byte| byte.is_ascii_digit()) >= 15
        && !text.contains(&0)
        && letters.all(|letter| Some(letter) == first_letter)
}

/// Whether a line has a puzzle anywhere in it, or what is left of one.
pub fn shows_puzzle(line: &[u8]) -> bool {
    let is_break =
        |&byte: &u8| !is_cell(byte) && (is_separator(byte) || b"\"'[]{}=<>/&".contains(&byte));
    let cells = || trim(line).iter().filter(|&&byte| !is_separator(byte));
    let is_grid_row = || {
        cells().count() == 9
            && cells().all(|&byte| is_telling(byte))
            && !is_count(trim(line))
            && !is_date(trim(line))
    };
    let small_words = || line.split(is_break).filter(|it| matches!(it, [b'.' | b'0'..=b'9']));
    line.split(is_break).any(|word| was_puzzle(word) || Spelling::Common.plain(word).is_some())
        || small_words().count() >= if line.contains(&b']') { 24 } else { 60 }
        || has_other_blanks(trim(line))
        || is_grid_row()
}
