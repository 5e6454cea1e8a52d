//! `verify`.

use std::ops::Range;

use lanedoku::files::{Field, FieldReader};
use lanedoku::{Answer, Judgement, Puzzle, Reason, Verifier};
use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use crate::piece::{Also, Piece};
use crate::rows::{Batch, Row, Rows};
use crate::schedule::{Threads, Workload, in_pieces};
use crate::sink::put;

fn read_answers(
    rows: Rows<'_>,
    range: Range<usize>,
    mut reader: FieldReader,
) -> PyResult<Vec<Answer>> {
    let mut answers = Vec::with_capacity(range.len());
    rows.each(range, |_, row| {
        answers.push(match row {
            Row::Bytes(&digits) => match Puzzle::try_from(digits) {
                Ok(grid) => grid.into(),
                Err(_) => reader.answer(Field::Numbers(&digits.map(f64::from))),
            },
            Row::Field(field) => reader.answer(field),
            Row::Missing => Answer::MISSING,
            Row::Unfit(_) => Answer::other(),
        });
        Ok(())
    })?;
    Ok(answers)
}

/// One judgement for each row, damaged or not.
fn judge(verifier: Verifier, piece: &Piece, answers: &[Answer]) -> Vec<Judgement> {
    if piece.grids.len() == answers.len() {
        return verifier.verify(&piece.grids, answers);
    }
    let to_sound = piece.rows().zip(answers).filter(|(puzzle, _)| puzzle.is_some());
    let to_sound: Vec<_> = to_sound.map(|(_, answer)| answer.clone()).collect();
    let judgements = verifier.verify(&piece.grids, &to_sound);
    let rows = piece.by_row(&judgements).zip(answers);
    rows.map(|(it, answer)| it.copied().unwrap_or_else(|| verifier.verify_damaged(answer)))
        .collect()
}

/// For each row, the place of its verdict among the names, its blanks, and those filled
/// rightly and wrongly.
#[derive(FromPyObject)]
pub struct Marking<'py>(
    PyReadwriteArray1<'py, u8>,
    PyReadwriteArray1<'py, i64>,
    PyReadwriteArray1<'py, i64>,
    PyReadwriteArray1<'py, i64>,
);

/// Returns the verdicts' names, "right" first, and the blanks of the puzzles with one solution.
#[pyfunction]
pub fn verify(
    py: Python<'_>,
    batch: Batch<'_>,
    answers: Batch<'_>,
    rules: (bool, bool, Option<String>),
    threads: Threads,
    mut out: Marking<'_>,
) -> PyResult<(Vec<&'static str>, u64)> {
    let (rows, answers) = (batch.rows()?, answers.rows()?);
    let (strict, unique, tag) = rules;
    let reader = tag.as_deref().into_iter().fold(FieldReader::default(), FieldReader::answer_tag);
    let verifier = Verifier::default().strict(strict).unique(unique);
    let (verdicts, blanks) = (out.0.as_slice_mut()?, out.1.as_slice_mut()?);
    let (blanks_right, blanks_wrong) = (out.2.as_slice_mut()?, out.3.as_slice_mut()?);
    let (mut reasons, mut counted_blanks) = (vec![None], 0);

    let read = |range: Range<usize>| {
        Ok((
            Piece::read(rows, range.clone(), Also::Nothing)?,
            read_answers(answers, range, reader.clone())?,
        ))
    };
    let work = move |(piece, answers): (Piece, Vec<Answer>)| judge(verifier, &piece, &answers);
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
        put(blanks_wrong, start, each().map(|it| it.blanks_wrong.map_or(0, i64::from)));
        counted_blanks +=
            each().map(|it| it.blanks_right.map_or(0, |_| u64::from(it.blanks))).sum::<u64>();
        Ok(())
    };
    in_pieces(py, 0..rows.length, (Workload::LIGHT, threads), read, work, write)?;
    Ok((reasons.iter().map(|it| it.map_or("right", Reason::name)).collect(), counted_blanks))
}
