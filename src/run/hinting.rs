//! The job of `hint`.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::pipeline::{ENOUGH_OUTPUT, Job, Worker};
use super::positions::{Pasted, PositionReader};
use crate::input::Source;
use crate::ops::hint::HintRequest;
use crate::output::Format;
use crate::output::hints::{Failure, HintRow};
use crate::puzzle::check::clash;
use crate::puzzle::claim::Status;
use crate::puzzle::{Outcome, Position};

/// How many positions a worker takes at a time. Most take microseconds, and a few far longer.
const TOGETHER: usize = 64;

pub struct Hinting {
    pub request: HintRequest,
    pub format: Format,
}

/// Some output, and what its positions came to.
#[derive(Default)]
pub struct Hinted {
    pub bytes: Vec<u8>,
    /// How many have each status.
    pub counts: BTreeMap<&'static str, u64>,
    /// Whether any got no hint.
    pub has_failure: bool,
    /// Each starts with its file and its line.
    pub diagnostics: Vec<String>,
}

/// The positions of all inputs, in parts. A live input's go one at a time.
pub fn parts(
    sources: Vec<Source>,
    is_live: bool,
) -> impl Iterator<Item = Result<(Source, Vec<Pasted>)>> {
    sources.into_iter().flat_map(move |source| {
        let mut reader = None;
        let mut next = move || {
            let reader = match &mut reader {
                Some(reader) => reader,
                None => reader.insert(
                    PositionReader::open(&source, is_live).with_context(|| source.to_string())?,
                ),
            };
            let positions = reader.take(if is_live { 1 } else { TOGETHER })?;
            Ok((!positions.is_empty()).then(|| (source.clone(), positions)))
        };
        std::iter::from_fn(move || next().transpose())
    })
}

impl Job for Hinting {
    type Part = (Source, Vec<Pasted>);
    type Done = Hinted;

    fn run(&self, (source, positions): Self::Part, worker: &Worker<'_, Hinted>) -> Result<()> {
        let mut done = Hinted::default();
        for pasted in positions {
            let parsed = pasted
                .parse()
                .map_err(|cause| Failure { status: Status::Invalid, cause: Some(cause) });
            let result =
                parsed.and_then(|position| match self.request.hint(worker.backend, &position) {
                    Ok(hint) => Ok((position, hint)),
                    Err(outcome) => Err(failure(&position, outcome)),
                });
            let row = HintRow { line: pasted.line, result, request: self.request };
            row.write(&mut done.bytes, self.format);
            *done.counts.entry(row.status()).or_default() += 1;
            done.has_failure |= row.result.is_err();
            if let Err(Failure { status, cause: Some(cause) }) = &row.result {
                done.diagnostics.push(format!("{source}:{}: {}: {cause}", row.line, status.name()));
            }
            if done.bytes.len() >= ENOUGH_OUTPUT {
                worker.emit(std::mem::take(&mut done))?;
            }
        }
        worker.emit(done)
    }
}

fn failure(position: &Position, outcome: Outcome) -> Failure {
    if outcome == Outcome::Multiple {
        return Failure { status: Status::Multiple, cause: None };
    }
    let cause = clash(&position.puzzle).unwrap_or("no grid fits the clues".into());
    Failure { status: Status::Unsolvable, cause: Some(cause) }
}
