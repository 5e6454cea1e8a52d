//! Chooses a file's layout: the first in a list that fits its start, and shows records there.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::cells::{foreign, shows_puzzle};
use super::layout::{array, content_lines, delimited, grid, json, parquet, xml};
use super::names;
use super::records::{Plan, Survey};
use super::request::{Choice, Request, Role};
use super::rows::{Framing, Probe, Table};
use super::source::Opened;
use super::syntax::lines::{RECORD_VIEW, TooLong, lines, whole_lines};
use super::syntax::text::{is_separator, mostly};
use crate::text::quoted;

/// The names for `--layout`.
pub const LAYOUTS: [&str; 7] = ["npy", "parquet", "xml", "jsonl", "json", "table", "grid"];

type Test = fn(&mut Probe<'_>) -> Result<Option<Table>>;

/// From the surest sign to the weakest.
const TESTS: [(&str, Test); 10] = [
    ("npy", array::table),
    ("parquet", parquet::table),
    ("table", delimited::with_quoted_lines),
    ("xml", xml::table),
    ("jsonl", json::lines::table),
    ("json", json::document::alone),
    ("grid", grid::titled_or_tall),
    ("table", delimited::any),
    ("json", json::document::among_text),
    ("grid", grid::any),
];

/// The sample grows through these sizes until it has shown enough.
const SAMPLE_SIZES: [usize; 3] = [24 << 10, 192 << 10, RECORD_VIEW];
const ENOUGH_RECORDS: usize = 8;

pub fn detect(input: &mut Opened, request: &Request) -> Result<Plan> {
    let (table, survey) = find_table(input, request)?;
    let plan_for = |request: &Request| match Plan::new(&table, &survey, request) {
        Err(_) if request.may_lack_choice => Plan::new(&table, &survey, &request.without_choices()),
        plan => plan,
    };
    let plan = plan_for(request)?;
    // Where a row is put together to be written back, its solution must be read too.
    let has_rows = table.framing.is_by_line() || table.framing == Framing::Packed;
    match request.keeps_rows && request.role == Role::Puzzles && !has_rows {
        true if plan.answers_in().is_some() => {
            plan_for(&Request { role: Role::Pairs, ..request.clone() })
        }
        _ => Ok(plan),
    }
}

/// For an input that has nothing to go by.
pub fn bare_plan(request: &Request) -> Result<Plan> {
    Plan::new(&delimited::bare(), &Survey::with_positions(1), &request.without_choices())
}

pub fn find_table(input: &mut Opened, request: &Request) -> Result<(Table, Survey)> {
    let names =
        request.column.iter().chain(&request.answer_column).filter_map(|choice| match choice {
            Choice::Name(name) => Some(name.as_bytes()),
            Choice::Number(_) => None,
        });
    for size in SAMPLE_SIZES {
        let mut sample = input.bytes.peek(size)?.to_vec();
        let is_whole = sample.len() < size;
        let is_last = is_whole || size == RECORD_VIEW;
        if !is_whole && (whole_lines(&sample) > size / 2 || !is_last) {
            sample.truncate(whole_lines(&sample).max(8));
        }
        let mut probe = Probe {
            sample: &sample,
            is_whole,
            input,
            names: names.clone().collect(),
            has_tokens: request.has_tokens,
        };
        let is_short = lines(&sample).nth(ENOUGH_RECORDS).is_none();
        let found = first_fit(&mut probe, request, !is_last && is_short)?;
        // Full grids alone may be the solutions of puzzles that are missing so far.
        let count =
            if request.role == Role::Answers { Survey::sound_boards } else { Survey::puzzles };
        match found {
            Some((table, survey))
                if is_last || table.needs_all || count(&survey) >= ENOUGH_RECORDS =>
            {
                if !matches!(table.framing, Framing::Cells | Framing::Packed) {
                    refuse_foreign(&sample, &survey, request)?;
                }
                return Ok((table, survey));
            }
            None if is_last => {
                refuse_foreign(&sample, &Survey::default(), request)?;
                return nothing_found(&probe, request);
            }
            _ => {}
        }
    }
    unreachable!("the largest sample settles the matter")
}

/// With `only_binary`, the sample is too short to judge text by.
fn first_fit(
    probe: &mut Probe<'_>,
    request: &Request,
    only_binary: bool,
) -> Result<Option<(Table, Survey)>> {
    for (name, test) in TESTS {
        let is_binary = matches!(name, "npy" | "parquet");
        // Replies with tags in them are text, and a grid has no tag.
        let is_ruled_out = request.layout.as_ref().is_some_and(|layout| layout != name)
            || (request.answer_tag.is_some() && name == "xml")
            || (only_binary && !is_binary);
        let Some(table) = (if is_ruled_out { None } else { test(probe)? }) else { continue };
        let input = match table.needs_all {
            true => probe.input.again()?,
            false => Opened::of_piece(probe.sample.to_vec(), 0),
        };
        let mut survey = Survey::with_positions(table.names.len());
        let failure = Arc::clone(&table.layout).sample(input, &mut survey).err();
        // The reading meets such a fault again, and names its line.
        let is_broken = match failure {
            Some(failure) if is_binary => return Err(failure.cause),
            Some(failure) => {
                failure.cause.is::<TooLong>()
                    || name == "grid"
                    || lines(probe.sample).any(shows_puzzle)
            }
            None => false,
        };
        let is_series = table.framing.is_by_line()
            && request.layout.is_none()
            && survey.has_solution_rows(&table);
        if !is_series
            && (is_binary || is_broken || survey.has_records() || request.role == Role::Answers)
        {
            ensure!(
                request.answer_tag.is_none() || table.framing != Framing::Grids,
                "it holds grids, and --answer-tag needs each reply in a line or field of its own"
            );
            return Ok(Some((table, survey)));
        }
    }
    Ok(None)
}

/// Refuses text that is mostly puzzles of another kind, or would lose a part of them.
fn refuse_foreign(sample: &[u8], survey: &Survey, request: &Request) -> Result<()> {
    ensure!(
        !is_utf16(sample),
        "it seems to be UTF-16 text without a byte-order mark; save it as UTF-8"
    );
    ensure!(
        !content_lines(sample).any(foreign::has_deleted_candidates),
        "it holds positions with deleted candidates, which only `hint` reads"
    );
    if request.role == Role::Answers || survey.sound_boards() > 0 {
        return Ok(());
    }
    let has_digit = |line: &&[u8]| line.iter().any(u8::is_ascii_digit);
    let kinds =
        Vec::from_iter(content_lines(sample).filter(has_digit).take(50).map(foreign::in_line));
    let is_common =
        |kind: &_| kinds.iter().filter(|it| **it == Some(*kind)).count() * 3 >= kinds.len();
    kinds.iter().flatten().copied().find(is_common).map_or(Ok(()), |kind| bail!(kind.refusal()))
}

fn is_utf16(sample: &[u8]) -> bool {
    let is_zeros = |half| mostly(sample.iter().take(400).skip(half).step_by(2), |&byte| byte == 0);
    sample.len() > 16 && is_zeros(0) != is_zeros(1)
}

/// An empty table if the sample has nothing but comments; else says what it seems to be.
fn nothing_found(probe: &Probe<'_>, request: &Request) -> Result<(Table, Survey)> {
    let Probe { sample, is_whole, .. } = *probe;
    let Some(first) = content_lines(sample).next() else {
        if is_whole && lines(sample).any(|line| line.split(|&byte| byte == b'#').any(shows_puzzle))
        {
            bail!("found no puzzle: every line that has one starts with `#`, as a comment does");
        }
        return Ok((delimited::bare(), Survey::with_positions(1)));
    };
    if let Some(layout) = &request.layout {
        bail!("found no puzzle in the layout {layout}; it starts {}", quoted(first));
    }
    let is_binary = |&byte: &u8| byte < b' ' && !byte.is_ascii_whitespace();
    let kind = match first.trim_ascii_start() {
        _ if sample.iter().any(is_binary) => "binary data",
        [b'<', ..] => "HTML or XML",
        [b'{' | b'[', ..] => "JSON or a list",
        line if line.starts_with(b"version https://git-lfs") => "a Git LFS pointer",
        line if content_lines(sample).count() == 1
            && line.split(|&it| is_separator(it)).any(names::is_puzzle) =>
        {
            bail!("found no puzzle: it seems to be only a header, {}", quoted(first));
        }
        _ => "text",
    };
    bail!(
        "found no puzzle: it seems to be {kind} that starts {}; expected lines of 81 cells, grids of nine rows, or nested lists",
        quoted(first)
    )
}
