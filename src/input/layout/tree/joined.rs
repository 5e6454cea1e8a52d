//! For files that keep their answers apart from their puzzles: reads both, and joins them by key.

use std::collections::{HashMap, VecDeque};

use anyhow::anyhow;

use crate::input::plan::{LineError, Piece, Reader};
use crate::puzzle::claim::Claim;
use crate::record::{Answers, FurtherClaim};

/// How many answers may wait for their puzzles, where the keys come in another order.
const MOST_WAITING: usize = 50_000;

pub struct Joined {
    records: Box<dyn Reader>,
    columns: Vec<AnswerColumn>,
}

struct AnswerColumn {
    /// Its place among the fields that hold answers.
    field: usize,
    reader: Box<dyn Reader>,
    ahead: VecDeque<(u64, Answers)>,
    waiting: HashMap<u64, Answers>,
}

impl AnswerColumn {
    fn next(&mut self, size: usize) -> Result<Option<(u64, Answers)>, LineError> {
        while self.ahead.is_empty()
            && let Some(mut batch) = self.reader.next_batch(size)?
        {
            let answers = batch.take_answers();
            self.ahead.extend(batch.keys.into_iter().zip(answers));
        }
        Ok(self.ahead.pop_front())
    }

    fn take(&mut self, wanted: u64, size: usize) -> Result<Answers, LineError> {
        if !self.waiting.is_empty()
            && let Some(answers) = self.waiting.remove(&wanted)
        {
            return Ok(answers);
        }
        while self.waiting.len() < MOST_WAITING
            && let Some((key, answers)) = self.next(size)?
        {
            if key == wanted {
                return Ok(answers);
            }
            self.waiting.insert(key, answers);
        }
        Ok(Answers { first: Claim::Missing, further: Vec::new() })
    }
}

impl Joined {
    /// Each reader of answers comes with its place among the fields that hold them.
    pub fn boxed(
        records: Box<dyn Reader>,
        answers: impl IntoIterator<Item = (usize, Box<dyn Reader>)>,
    ) -> Box<dyn Reader> {
        let column = |(field, reader)| AnswerColumn {
            field,
            reader,
            ahead: VecDeque::new(),
            waiting: HashMap::new(),
        };
        Box::new(Self { records, columns: answers.into_iter().map(column).collect() })
    }
}

impl Reader for Joined {
    fn next(&mut self, size: usize) -> Result<Option<Piece>, LineError> {
        let Some(mut batch) = self.records.next_batch(size)? else {
            for column in self.columns.iter_mut().filter(|column| column.field == 0) {
                if !column.waiting.is_empty() || column.next(size)?.is_some() {
                    let cause = anyhow!(
                        "it holds more solutions than puzzles, or some under other keys, or over {MOST_WAITING} out of order"
                    );
                    return Err(LineError::at(0, cause));
                }
            }
            return Ok(None);
        };
        for (record, &key) in batch.keys.iter().enumerate() {
            for column in &mut self.columns {
                let (Answers { first, further }, field) = (column.take(key, size)?, column.field);
                if field == 0 {
                    batch.claims[record] = first;
                } else {
                    batch.further_claims.push(FurtherClaim { record, field, claim: first });
                }
                let samples =
                    further.into_iter().map(|(_, claim)| FurtherClaim { record, field, claim });
                batch.further_claims.extend(samples);
            }
        }
        batch.further_claims.sort_by_key(|further| further.record);
        Ok(Some(Box::new(|| Ok(batch))))
    }

    fn position(&self) -> u64 {
        self.records.position()
    }
}
