//! Tells a table's titles and header from its first row, which may be damaged.
//!
//! Of the lines above the first board, the header is the one that looks most like names. Titles
//! stand above it, and rows below it.

use super::Delimited;
use crate::input::cells::{cell_character, glance, is_stub, shows_puzzle};
use crate::input::layout::by_line::{LineLayout, Preamble};
use crate::input::names;
use crate::input::syntax::text::{has_letter, is_date, is_missing_value};

/// A header is looked for among this many lines.
const MOST_TITLES: usize = 5000;

/// Finds the header and the preamble. `label` is what stands before the sample's first board, and
/// `chosen` the names that the user gave.
pub fn find(table: &mut Delimited, sample: &[u8], label: &[u8], chosen: &[&[u8]]) {
    let is_above = |(_, row): &(usize, &[u8])| {
        is_cell_header(table, row)
            || !(shows_puzzle(row) || table.fields(row).any(|it| glance(it).is_sound()))
    };
    let above = Vec::from_iter(table.content(sample).take_while(is_above).take(MOST_TITLES));
    let ranks = above.iter().map(|(_, row)| likeness(table, row, label, chosen));
    let header_at = ranks.zip(0..).filter_map(|(rank, at)| Some((rank?, at))).max().map(|it| it.1);
    let header = header_at.map_or(&b""[..], |at| above[at].1);
    // Where `cat` has repeated a header among the first rows, its first copy counts.
    let titles = above.iter().position(|(_, row)| *row == header).map_or(0, |at| at + 1);
    let is_title = |(_, row): &&(usize, &[u8])| !is_row(table, row, header_at.is_some(), label);
    let length = titles + above[titles..].iter().take_while(is_title).count();
    table.preamble = Preamble::of(&above[..length]);
    if header_at.is_some() {
        table.header = table.fields(header).map(<[u8]>::to_vec).collect();
        table.header_text = header.to_vec();
    }
}

/// How much a line looks like a header, if at all. Compared in the order of its fields.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    known_names: usize,
    has_likely_name: bool,
    is_as_wide: bool,
}

fn likeness(table: &Delimited, row: &[u8], label: &[u8], chosen: &[&[u8]]) -> Option<Likeness> {
    let fields = Vec::from_iter(table.fields(row));
    let filled = || fields.iter().copied().filter(|field| !field.is_empty());
    // pandas aligns columns with spaces, and leaves its index without a name.
    let is_as_wide = table.widths.contains(&fields.len())
        || (table.is_spaced() && table.widths.contains(&(fields.len() + 1)));
    // In a row, `unsolved` stands in place of a puzzle.
    let is_known = |name: &[u8]| names::is_known(name) && !name.eq_ignore_ascii_case(b"unsolved");
    let known_names = filled().filter(|name| is_known(name) || chosen.contains(name)).count();
    let has_likely_name = filled().any(names::is_likely_column);
    let is_header = if is_cell_header(table, row) {
        true
    } else if filled().any(is_missing_value) {
        false
    } else if fields.len() == 1 || table.is_spaced() {
        // The words of a title are fields too, when spaces separate them.
        (is_as_wide && (known_names > 0 || has_likely_name))
            || known_names == fields.len().max(2)
            || (table.widths.contains(&fields.len()) && fields.len() > 1 && is_numbered(&fields))
    } else if known_names > 0 {
        *table.widths.end() > 1 || filled().all(|name| !name.contains(&b' '))
    } else {
        let are_words =
            filled().count() > 1 && filled().all(has_letter) && !has_label(&fields, label);
        *table.widths.end() > 1
            && (are_words || is_numbered(&fields) || (has_likely_name && fields[0].is_empty()))
    };
    is_header.then_some(Likeness { known_names, has_likely_name, is_as_wide })
}

/// Whether a row names columns that hold one cell each.
fn is_cell_header(table: &Delimited, row: &[u8]) -> bool {
    let names = table.dialect.fields(row).skip(table.merged.start).take(table.merged.len());
    names.filter(|name| cell_character(name).is_none() && !is_missing_value(name)).count() > 60
}

/// pandas numbers the columns that have no names.
fn is_numbered(fields: &[&[u8]]) -> bool {
    let names = fields.strip_prefix(&[&b""[..]]).unwrap_or(fields);
    names.iter().enumerate().all(|(index, name)| *name == index.to_string().as_bytes())
}

/// Whether a line with no trace of a board is a row all the same. Skipping a row would shift every
/// result, so doubt goes this way.
fn is_row(table: &Delimited, row: &[u8], is_under_header: bool, label: &[u8]) -> bool {
    let fields = Vec::from_iter(table.fields(row));
    let has_number = fields.iter().any(|it| !has_letter(it) && it.iter().any(u8::is_ascii_digit));
    let has_word = fields.iter().any(|field| has_letter(field));
    let is_like_others = match fields[..] {
        [word] if *table.widths.start() == 1 => {
            is_under_header && has_word && !word.contains(&b' ')
        }
        _ if is_under_header => has_number || (has_word && !table.is_spaced()),
        _ => {
            table.widths.contains(&fields.len())
                && !table.is_spaced()
                && has_number
                && !fields.iter().any(|field| is_date(field))
                && (table.labels > 0 || fields.iter().filter(|it| !it.is_empty()).count() > 1)
        }
    };
    let is_lost = |field: &&[u8]| is_stub(field) || is_missing_value(field);
    is_like_others
        || has_label(&fields, label)
        || fields.get(table.labels).is_some_and(is_lost)
        || fields.iter().all(|field| field.is_empty())
}

/// Whether a line starts with the number before `label`, or with a hash or name like it.
fn has_label(fields: &[&[u8]], label: &[u8]) -> bool {
    let number = |text: &[u8]| str::from_utf8(text).ok()?.parse::<u32>().ok();
    if let Some((own, next)) = number(fields[0]).zip(number(label)) {
        return fields.len() > 1 && own.checked_add(1) == Some(next);
    }
    let text = fields.concat();
    let is_alike = |(a, b): (&u8, &u8)| a == b || (a.is_ascii_hexdigit() && b.is_ascii_hexdigit());
    text.get(..label.len()).is_some_and(|own| {
        own.iter().zip(label).all(is_alike) && own.iter().any(u8::is_ascii_digit) && !is_date(own)
    }) && number(label).is_none()
}
