//! `verify`.

use std::ops::Range;

use lanedoku::__private::{
    Backend, CellReader, Claim, Judgement, Reason, Rules, Spelling, claim_of_numbers, puzzle_of,
};
use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use crate::piece::{Also, Piece};
use crate::rows::{Batch, Row, Rows};
use crate::schedule::{Effort, Threads, in_pieces};
use crate::sink::put;

fn read_claims(answers: Rows<'_>, range: Range<usize>) -> PyResult<Vec<Claim>> {
    let (mut claims, mut reader) =
        (Vec::with_capacity(range.len()), CellReader::new(Spelling::Common));
    answers.each(range, |_, row| {
        claims.push(match row {
            Row::Bytes(&digits) => puzzle_of(digits)
                .map_or_else(|| claim_of_numbers(&digits.map(f64::from)), Claim::Grid),
            Row::Numbers(values) => claim_of_numbers(values),
            Row::Text(text) => reader.claim(text),
            Row::Missing => Claim::Missing,
            Row::Unfit(cause) => Claim::Text { shown: cause.into(), is_remains: false },
        });
        Ok(())
    })?;
    Ok(claims)
}

/// For each row, the place of its verdict among the names, its blanks, and those filled rightly.
#[derive(FromPyObject)]
pub struct Marking<'py>(
    PyReadwriteArray1<'py, u8>,
    PyReadwriteArray1<'py, i64>,
    PyReadwriteArray1<'py, i64>,
);

/// Returns the verdicts' names, "right" first, and the blanks of the puzzles with one solution.
#[pyfunction]
pub fn verify(
    py: Python<'_>,
    batch: Batch<'_>,
    answers: Batch<'_>,
    strict: bool,
    unique: bool,
    threads: Threads,
    mut out: Marking<'_>,
) -> PyResult<(Vec<&'static str>, u64)> {
    let (rows, answers) = (batch.rows()?, answers.rows()?);
    let rules =
        Rules { counts_cells: true, is_strict: strict, must_be_unique: unique, is_own: false };
    let (verdicts, blanks, blanks_right) =
        (out.0.as_slice_mut()?, out.1.as_slice_mut()?, out.2.as_slice_mut()?);
    let (mut reasons, mut counted_blanks) = (vec![None], 0);

    let read = |range: Range<usize>| {
        Ok((Piece::read(rows, range.clone(), Also::Nothing)?, read_claims(answers, range)?))
    };
    let work = move |(piece, claims): (Piece, Vec<Claim>)| {
        rules.verify(Backend::fastest(), &Vec::from_iter(piece.rows()), &claims)
    };
    let write = |start, judgements: Vec<Judgement>| {
        let place_of = |judgement: &Judgement| {
            reasons.iter().position(|&it| it == judgement.reason).unwrap_or_else(|| {
                reasons.push(judgement.reason);
                reasons.len() - 1
            }) as u8
        };
        let each = || judgements.iter();
        put(verdicts, start, each().map(place_of));
        put(blanks, start, each().map(|it| it.blanks.into()));
        put(blanks_right, start, each().map(|it| it.blanks_right.map_or(0, i64::from)));
        counted_blanks +=
            each().map(|it| it.blanks_right.map_or(0, |_| u64::from(it.blanks))).sum::<u64>();
        Ok(())
    };
    in_pieces(py, 0..rows.length, (Effort::LIGHT, threads), read, work, write)?;
    Ok((reasons.iter().map(|it| it.map_or("right", Reason::name)).collect(), counted_blanks))
}
