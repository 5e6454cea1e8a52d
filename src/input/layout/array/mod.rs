//! NumPy arrays: an npy file, or the arrays of an npz.

mod header;

use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::joined::Joined;
use crate::input::cells::{self, Spelling};
use crate::input::columns::{self, AnswerField, Column};
use crate::input::plan::{Framing, Layout, LineError, Piece, Plan, Probe, Reader, Record, Skipped};
use crate::input::request::{Request, Role};
use crate::input::source::{Bytes, Member, Opened, Stored};
use crate::puzzle::claim::Claim;
use crate::record::{Batch, Text};
use crate::text::quoted;
use header::{Header, SIGNATURE};

const ROWS_SAMPLED: u64 = 200;

/// One board of each row of an array.
#[derive(Clone)]
struct Place {
    member: Option<Member>,
    array: usize,
    board: usize,
}

struct Arrays {
    role: Role,
    spelling: Spelling,
    /// The puzzles or, in an answer file, the answers.
    main: Place,
    /// The fields of answers besides that, each with its place among all of them.
    answers: Vec<(usize, Place)>,
    tag: Option<String>,
}

pub fn propose(probe: &mut Probe<'_>) -> Vec<Result<Plan>> {
    let is_ours = probe.sample.starts_with(SIGNATURE) || !probe.input.arrays.is_empty();
    if is_ours { vec![plan(probe)] } else { Vec::new() }
}

fn plan(probe: &mut Probe<'_>) -> Result<Plan> {
    let (role, spelling) = (probe.request.role, probe.spelling);
    let members: Vec<_> = probe.input.arrays.iter().cloned().map(Some).collect();
    let (mut places, mut columns, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    for (array, member) in
        if members.is_empty() { vec![None] } else { members }.into_iter().enumerate()
    {
        let name = member
            .as_ref()
            .map_or(&b""[..], |it| &it.name[..it.name.len() - ".npy".len()])
            .to_vec();
        let input = match &member {
            Some(member) => Opened::of_bytes(Bytes::streamed(member.open(|raw| raw)?)),
            None => probe.input.store().map(|stored| Opened::of_file(&stored))?,
        };
        let (tallies, fault) =
            match Cursor::open(input).and_then(|it| it.survey(spelling, probe.request)) {
                Ok(tallies) => (tallies, None),
                Err(fault) => (vec![Column::default()], Some(fault)),
            };
        for (board, column) in tallies.into_iter().enumerate() {
            places.push(Place { member: member.clone(), array, board });
            columns.push(column.renamed(&name));
        }
        faults.push(fault.map(|it| {
            if name.is_empty() { it } else { it.context(format!("array {}", quoted(&name))) }
        }));
    }
    let describe = |at: usize| match (
        &columns[at].name[..],
        places.iter().filter(|it| it.array == places[at].array).count(),
    ) {
        (b"", 1) => String::new(),
        (b"", _) => format!("column {}", at + 1),
        (name, _) => format!("array {}", quoted(name)),
    };
    let picked = columns::pick(&columns, probe.request, describe)?;
    let main = places[picked.main().unwrap_or(0)].clone();
    let is_read =
        |(_, it): &(usize, &AnswerField)| role != Role::Puzzles && Some(it.column) != picked.main();
    let answers = picked.answers.iter().enumerate().filter(is_read);
    let answers: Vec<_> = answers.map(|(field, it)| (field, places[it.column].clone())).collect();
    let read: Vec<_> =
        [&main].into_iter().chain(answers.iter().map(|it| &it.1)).map(|it| it.array).collect();
    if let Some(fault) = read.into_iter().find_map(|array| faults[array].take()) {
        return Err(fault);
    }
    let tag = probe.request.answer_tag.clone();
    let plan =
        Plan::new(Arrays { role, spelling, main, answers, tag }, Framing::Cells, "a NumPy array");
    Ok(plan.with_fields(picked, describe))
}

impl Layout for Arrays {
    fn reader(self: Arc<Self>, input: Opened) -> Result<Box<dyn Reader>> {
        let Self { role, spelling, main, answers, tag } = &*self;
        let open = |place: &Place| {
            Ok::<_, anyhow::Error>(match &place.member {
                Some(member) => Opened::of_bytes(Bytes::streamed(member.open(|raw| raw)?)),
                None => Opened::of_file(input.stored.as_ref().context("it cannot be read twice")?),
            })
        };
        let rows = |place: &Place, role, answer| -> Result<Box<dyn Reader>> {
            let cursor = Cursor::open(open(place)?)?;
            Ok(Box::new(ArrayReader {
                cursor,
                role,
                spelling: *spelling,
                board: place.board,
                answer,
                tag: tag.clone(),
            }))
        };
        match &answers[..] {
            [] => rows(main, *role, None),
            [(0, own)] if own.array == main.array => rows(main, *role, Some(own.board)),
            _ => {
                let open = |(field, place): &(usize, Place)| {
                    Ok((*field, rows(place, Role::Answers, None)?))
                };
                let answers: Vec<_> = answers.iter().map(open).collect::<Result<_>>()?;
                Ok(Joined::boxed(rows(main, *role, None)?, answers))
            }
        }
    }
}

/// Gives an array's rows in order, however they are stored.
struct Cursor {
    header: Header,
    bytes: Bytes,
    stored: Option<Stored>,
    rows: Range<u64>,
}

impl Cursor {
    fn open(mut input: Opened) -> Result<Self> {
        let header = Header::read(&mut input.bytes.peek(16 << 10)?)?;
        if header.fortran_shape.is_some() {
            input.store()?;
        }
        let claimed = header.length + header.rows * header.row_size() as u64;
        match input.stored.as_ref().map(|stored| stored.length) {
            Some(length) if length < claimed => bail!(
                "it is truncated: its header claims {} rows, or {claimed} bytes, but it has {length}",
                header.rows
            ),
            Some(length) if length > claimed => bail!(
                "it has {} bytes after its array, as when several are saved to one file",
                length - claimed
            ),
            _ => {}
        }
        input.bytes.peek(header.length as usize)?;
        input.bytes.skip(header.length as usize);
        Ok(Self { header, bytes: input.bytes, stored: input.stored, rows: 0..header.rows })
    }

    /// Up to `most` rows, in C order.
    fn take(&mut self, most: u64) -> Result<Text> {
        let Header { length, rows: all, item_size, fortran_shape, .. } = self.header;
        let (first, count) = (self.rows.start, most.min(self.rows.end - self.rows.start) as usize);
        let size = count * self.header.row_size();
        self.rows.start += count as u64;
        let (Some([boards, lines, places]), Some(stored)) = (fortran_shape, &self.stored) else {
            // Looking one byte further has an archive's checksum tested at the end.
            ensure!(
                self.bytes.peek(size + 1)?.len() >= size,
                "it is truncated: its header claims {all} rows"
            );
            return Ok(self.bytes.take_block(size).load());
        };
        let (mut block, mut run) = (vec![0; size], vec![0; count * item_size]);
        for item in 0..boards * lines * places {
            let stored_at = item / (lines * places)
                + boards * (item / places % lines + lines * (item % places));
            let start = length + (stored_at as u64 * all + first) * item_size as u64;
            stored.section(start..u64::MAX).read_exact(&mut run).map_err(io::Error::other)?;
            for (row, value) in block.chunks_mut(self.header.row_size()).zip(run.chunks(item_size))
            {
                row[item * item_size..][..item_size].copy_from_slice(value);
            }
        }
        Ok(Text::Owned(block))
    }

    /// What each board of the first rows holds.
    fn survey(mut self, spelling: Spelling, request: &Request) -> Result<Vec<Column>> {
        let header = self.header;
        let block = self.take(ROWS_SAMPLED.min((1 << 20) / header.row_size() as u64))?;
        let mut columns = vec![Column::default(); header.boards];
        for (row, bytes) in block.chunks(header.row_size()).enumerate() {
            for (board, column) in columns.iter_mut().enumerate() {
                header.with_board(bytes, board, |it| {
                    column.tally(row, it.look(spelling), it, request)
                });
            }
        }
        Ok(columns)
    }
}

struct ArrayReader {
    cursor: Cursor,
    role: Role,
    spelling: Spelling,
    board: usize,
    answer: Option<usize>,
    tag: Option<String>,
}

impl Reader for ArrayReader {
    fn next(&mut self, size: usize) -> Result<Option<Piece>, LineError> {
        if self.cursor.rows.is_empty() {
            return Ok(None);
        }
        let Self { cursor: Cursor { header, .. }, role, spelling, board, answer, .. } = *self;
        let tag = self.tag.clone();
        // Wide values would otherwise make for small batches.
        let most = (size * header.item_size.min(4) / header.row_size()).max(1);
        let block = self.cursor.take(most as u64).map_err(|error| LineError::at(0, error))?;
        Ok(Some(Box::new(move || {
            let (mut batch, mut reader) = (Batch::default(), cells::Reader::new(spelling));
            for row in block.chunks(header.row_size()) {
                let mut claim =
                    |at| header.with_board(row, at, |it| it.claim(&mut reader, tag.as_deref()));
                let record = if role == Role::Answers {
                    Record::answer(claim(board))
                } else {
                    let claim = answer.map_or(Claim::Missing, claim);
                    Record::new(header.with_board(row, board, |it| it.puzzle(&mut reader)), claim)
                };
                let line = batch.lines;
                record.add_to(&mut batch, role, line, 0..0);
                batch.lines += 1;
            }
            batch
        })))
    }

    fn position(&self) -> u64 {
        self.cursor.header.length + self.cursor.rows.start * self.cursor.header.row_size() as u64
    }

    fn narrow(&mut self, range: Range<u64>) -> Result<Skipped> {
        let header = self.cursor.header;
        let row =
            |offset: u64| offset.saturating_sub(header.length).div_ceil(header.row_size() as u64);
        self.cursor.rows = row(range.start).min(header.rows)..row(range.end).min(header.rows);
        let stored = self.cursor.stored.as_ref().context("--shard cannot split it")?;
        self.cursor.bytes = Bytes::of_file(stored, self.position());
        Ok(Skipped::Rows(self.cursor.rows.start))
    }
}
