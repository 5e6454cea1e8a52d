//! Tells a table's titles and header from its first record, which may be damaged.

use super::Table;
use crate::input::cells::{Look, is_stub, shows_puzzle, verdict_of};
use crate::input::layout::by_line::{LineLayout, Preamble};
use crate::input::names;
use crate::input::request::{Choice, Request, Role};
use crate::input::syntax::text::{
    has_letter, is_count, is_date, is_missing_value, is_separator, trim, unwrapped,
};

/// The header's fields, and the preamble. `sound_row` is the first that has a board.
pub fn find(
    table: &Table,
    sample: &[u8],
    sound_row: &[Vec<u8>],
    request: &Request,
) -> (Vec<Vec<u8>>, Preamble) {
    let is_chosen = |field: &[u8]| {
        let mut choices = request.column.iter().chain(&request.answer_column);
        choices.any(|choice| matches!(choice, Choice::Name(name) if name.as_bytes() == field))
    };
    let is_above = |(_, row): &(usize, &[u8])| !shows_puzzle(row) || is_cell_header(table, row);
    let owned = |fields: &[&[u8]]| Vec::from_iter(fields.iter().map(|field| field.to_vec()));
    let mut header = Vec::new();
    if request.role == Role::Answers {
        // Any other line is an answer, even one such as `Puzzle has no solution.`
        let (mut preamble, mut is_first) = (Preamble::default(), true);
        for (start, row) in table.content(sample).take(100).take_while(is_above) {
            let fields: Vec<_> = table.fields(row).collect();
            let is_word = |field: &&[u8]| {
                field.iter().all(|&byte| byte.is_ascii_alphabetic() || byte == b'_')
            };
            let fits = fields.len() > 1
                && fields.len() == sound_row.len()
                && table.dialect.separator != b' ';
            let is_header = names_answers(row)
                || is_cell_header(table, row)
                || fields.iter().any(|field| is_chosen(field))
                || (fits && (fields.iter().all(is_word) || is_numbered(&fields)));
            if is_header
                && header.is_empty()
                && !fields.iter().any(|field| verdict_of(field).is_some())
            {
                header = owned(&fields);
            } else if !(is_first && is_opener(trim(row))) {
                is_first = false;
                continue;
            }
            (preamble.length, is_first) = ((start + row.len()) as u64, false);
            preamble.titles.push(trim(row).to_vec());
        }
        return (header, preamble);
    }

    // Whatever stands above a header that names the puzzle is a title.
    let names_puzzle = |(_, row)| table.fields(row).nth(table.column).is_some_and(names::is_puzzle);
    let mut is_title = table.content(sample).take_while(is_above).any(names_puzzle);
    let preamble = Preamble::find(table.content(sample), |row| {
        let fields: Vec<_> = table.fields(row).collect();
        let is_labelled =
            sound_row.get(..table.column).is_some_and(|it| has_label_like(&fields, it));
        if matches!(fields[..], [only] if is_chosen(only))
            || is_cell_header(table, row)
            || (!shows_puzzle(row) && is_header(table, &fields, &header, is_labelled))
        {
            is_title &= !fields.iter().any(|name| names::is_puzzle(name));
            header = owned(&fields);
            return false;
        }
        shows_puzzle(row)
            || (!header.is_empty() && !table.merged.is_empty())
            || fields.iter().any(|field| table.spelling.look(field).is_sound())
            || (!is_title && (is_labelled || is_broken_record(table, &fields, &header)))
    });
    (header, preamble)
}

/// A count, or Excel's note of the separator. `0` could be a count of solutions.
fn is_opener(row: &[u8]) -> bool {
    (is_count(row) && row != b"0") || matches!(row, [b's', b'e', b'p', b'=', _])
}

/// Whether a row is the names of an answer file's columns, and not a verdict in words.
fn names_answers(row: &[u8]) -> bool {
    let parts =
        |is_break: fn(&u8) -> bool| row.split(is_break).map(unwrapped).filter(|it| !it.is_empty());
    let fields = || parts(|byte| b",;\t|".contains(byte));
    let is_name = |field: &[u8]| {
        field.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
            && names::mentions_answer(field)
    };
    parts(|&byte| is_separator(byte)).all(names::is_known) && has_letter(row)
        || (fields().all(|field| field.len() < 40) && fields().any(is_name))
}

/// Whether a row names columns that hold one cell each.
fn is_cell_header(table: &Table, row: &[u8]) -> bool {
    let names = table.dialect.fields(row).skip(table.merged.start).take(table.merged.len());
    names.filter(|name| table.spelling.word(name).is_none() && !is_missing_value(name)).count() > 60
}

/// pandas numbers the columns that have no names.
fn is_numbered(fields: &[&[u8]]) -> bool {
    let filled = fields.iter().filter(|field| !field.is_empty());
    filled.enumerate().all(|(index, field)| *field == index.to_string().as_bytes())
}

/// Whether a row before the first record is a header, and no worse than `known`.
fn is_header(table: &Table, fields: &[&[u8]], known: &[Vec<u8>], is_labelled: bool) -> bool {
    let own = fields.get(table.column).copied().unwrap_or_default();
    if fields.iter().any(|field| table.spelling.look(field) != Look::Other) || is_missing_value(own)
    {
        return false;
    }
    let filled = || fields.iter().filter(|field| !field.is_empty());
    match fields {
        [name] => {
            let is_identifier = name.contains(&b'_') && !name.contains(&b' ');
            let is_aligned = table.dialect.separator == b' ' && table.column == 1;
            (*table.widths.start() == 1 || is_aligned)
                && (known.is_empty() || !name.eq_ignore_ascii_case(b"unsolved"))
                && (names::is_puzzle(name) || (is_identifier && names::mentions_puzzle(name)))
        }
        // The words of a title are fields too, when spaces separate them.
        _ if table.dialect.separator == b' ' && !table.widths.contains(&fields.len()) => {
            fields.iter().all(|field| names::is_known(field))
                || (table.widths.contains(&(fields.len() + 1))
                    && fields
                        .get(table.column.wrapping_sub(1))
                        .is_some_and(|it| names::is_puzzle(it)))
        }
        // Under a header, a word such as `unsolved` stands in place of a puzzle.
        _ if names::is_puzzle(own) => {
            !known.get(table.column).is_some_and(|name| names::is_puzzle(name))
                || known.iter().filter(|name| !name.is_empty()).count() < filled().count()
                || fields.iter().all(|field| names::is_known(field))
        }
        _ if known.iter().any(|name| names::is_known(name)) || *table.widths.end() == 1 => false,
        // Under a header, a row with no puzzle is a record whose puzzle is missing.
        _ if own.is_empty() && !known.is_empty() => false,
        [b"", b"0"] => true,
        _ => {
            filled().count() >= 2
                && (is_numbered(fields)
                    || (!is_labelled && filled().all(|field| has_letter(field))))
        }
    }
}

/// Whether a row starts with a number or a hash like `label`, which stands before the first puzzle.
fn has_label_like(fields: &[&[u8]], label: &[Vec<u8>]) -> bool {
    let Some(own) = fields.get(..label.len()) else { return false };
    let (own, label) = (&own.concat()[..], &label.concat()[..]);
    let number = |text: &[u8]| str::from_utf8(text).ok()?.parse::<u32>().ok();
    match (number(own), number(label)) {
        (Some(own), Some(next)) => fields.len() > 1 && own.checked_add(1) == Some(next),
        _ => {
            let is_alike =
                |(a, b): (&u8, &u8)| a == b || (a.is_ascii_hexdigit() && b.is_ascii_hexdigit());
            own.len() == label.len()
                && own.iter().zip(label).all(is_alike)
                && own.iter().any(u8::is_ascii_digit)
                && !is_date(own)
        }
    }
}

/// Whether a row with no trace of a whole puzzle is a record all the same. Skipping a record would
/// shift every answer, so doubt goes this way.
fn is_broken_record(table: &Table, fields: &[&[u8]], header: &[Vec<u8>]) -> bool {
    let filled = fields.iter().filter(|field| !field.is_empty()).count();
    let has_number =
        fields.iter().any(|field| !has_letter(field) && field.iter().any(u8::is_ascii_digit));
    let is_spaced = table.dialect.separator == b' ';
    let fits = fields.len() > 1 && table.widths.contains(&fields.len()) && !is_spaced;
    let is_under_header = header.get(table.column).is_some_and(|name| names::is_puzzle(name))
        && match fields {
            [word] => has_letter(word) && !word.contains(&b' '),
            _ => fields.iter().any(|field| has_letter(field)) && !is_spaced,
        };
    fields.get(table.column).is_some_and(|field| is_stub(field) || is_missing_value(field))
        || filled == 0
        || is_under_header
        || (header.len() > 1 && (has_number || (fits && fields.iter().any(|it| has_letter(it)))))
        || (fits && filled > 1 && has_number && !fields.iter().any(|field| is_date(field)))
        || (fits
            && fields.get(table.column).is_some_and(|it| it.is_empty())
            && has_number
            && table.column > 0)
}
