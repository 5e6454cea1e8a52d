//! Reads the puzzles that `generate --from` derives others from, in bounded memory.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail, ensure};

use super::pipeline::Workers;
use super::report::refuse_marks;
use crate::input::{Chunk, Inputs, Origin, ReadOptions, Source};
use crate::ops::dedup::{Comparison, Finder};
use crate::ops::parallel::in_pieces;
use crate::ops::series::Series;
use crate::puzzle::Puzzle;

/// A file of up to this many puzzles is held in memory. A larger one is read again for each round.
const HELD: u64 = 100_000;

/// Consecutive originals, and the number of the puzzle that comes from the first of them.
pub struct Window {
    pub originals: Arc<Vec<Puzzle>>,
    pub first: u64,
}

/// Counts the puzzles that come from the same original as an earlier one, or from a symmetry of it.
pub struct Reuse {
    /// How many originals the file has, once it has been read to its end.
    round: Arc<OnceLock<u64>>,
    /// How many of the first were compared, and how many of those repeat an earlier one.
    compared: u64,
    repeats: u64,
}

impl Reuse {
    /// That count among the puzzles that were `made`, and whether it is exact or a lower bound.
    pub fn among(&self, made: u64) -> (u64, bool) {
        let originals = self.round.get().map_or(made, |&round| round.min(made));
        (made - originals + self.repeats, originals <= self.compared)
    }
}

/// The suitable puzzles of a file.
pub struct Originals {
    source: Source,
    series: Series,
    workers: Workers,
    pool: rayon::ThreadPool,
    /// `None` once the whole file is held.
    chunks: Option<Inputs>,
    is_pipe: bool,
    held: Window,
    /// How many puzzles are to be made.
    wanted: u64,
    round: Arc<OnceLock<u64>>,
    pub origin: Option<Arc<Origin>>,
    pub passed_over: u64,
}

impl Originals {
    /// Reads enough to refuse most bad files before anything is written.
    pub fn open(
        source: &Source,
        options: ReadOptions,
        series: Series,
        workers: Workers,
        wanted: u64,
    ) -> Result<Self> {
        let chunks = Inputs::new(vec![source.clone()], options, 1)?;
        let mut originals = Self {
            source: source.clone(),
            series,
            workers,
            pool: workers.pool()?,
            is_pipe: chunks.total_progress().is_none(),
            chunks: Some(chunks),
            held: Window { originals: Arc::default(), first: 0 },
            wanted: wanted.max(1),
            round: Arc::default(),
            origin: None,
            passed_over: 0,
        };
        originals.read_up_to(originals.wanted.min(HELD))?;
        Ok(originals)
    }

    /// It compares only the originals that [`Self::open`] has read, so that memory stays bounded.
    pub fn reuse(&self) -> Reuse {
        let compared = &self.held.originals[..self.end().min(self.wanted) as usize];
        let keys = |piece: &[Puzzle]| Comparison::BY_PUZZLE.keys(piece, false);
        let keys = self.pool.install(|| in_pieces(compared, keys));
        let twins = Finder::new(Comparison::BY_PUZZLE).sift(&keys, 0.., false);
        let repeats = twins.iter().flatten().count() as u64;
        Reuse { round: Arc::clone(&self.round), compared: compared.len() as u64, repeats }
    }

    /// The originals of the next puzzles.
    pub fn window(&mut self, numbers: &Range<u64>) -> Result<Window> {
        let used = numbers.start - self.held.first;
        if self.chunks.is_some() && used > HELD && !self.is_pipe {
            Arc::make_mut(&mut self.held.originals).drain(..used as usize);
            self.held.first = numbers.start;
        }
        self.read_up_to(numbers.end)?;
        let Window { originals, first } = &self.held;
        if self.chunks.is_none() {
            return Ok(Window { originals: Arc::clone(originals), first: *first });
        }
        let part = &originals[(numbers.start - first) as usize..(numbers.end - first) as usize];
        Ok(Window { originals: Arc::new(part.to_vec()), first: numbers.start })
    }

    /// The number of the first puzzle whose original has not been read.
    fn end(&self) -> u64 {
        self.held.first + self.held.originals.len() as u64
    }

    fn read_up_to(&mut self, number: u64) -> Result<()> {
        while self.end() < number
            && let Some(chunks) = &mut self.chunks
        {
            match chunks.next().transpose()? {
                Some(chunk) => self.hold(chunk)?,
                None => self.end_round()?,
            }
        }
        Ok(())
    }

    fn hold(&mut self, chunk: Chunk) -> Result<()> {
        let (origin, batch) = chunk.parse()?;
        refuse_marks(&origin)?;
        // An invalid record matters only if it comes before the last puzzle that is wanted.
        let sound = batch.records().take_while(|(_, puzzle)| puzzle.is_some()).count();
        let suitable = |piece: &[Puzzle]| self.series.suitable(self.workers.backend, piece);
        let found = self.pool.install(|| in_pieces(&batch.puzzles[..sound], suitable));
        self.passed_over += (sound - found.len()) as u64;
        let clear = |it: &[Puzzle]| self.series.references.sift(self.workers.backend, it.to_vec());
        let found = if self.series.references.are_given() {
            self.pool.install(|| in_pieces(&found, clear))
        } else {
            found
        };
        Arc::make_mut(&mut self.held.originals).extend(found);
        if let Some((line, cause)) = batch.faults().next().filter(|_| self.end() < self.wanted) {
            bail!("{}: invalid: {cause}", origin.place(line)?);
        }
        self.origin = Some(origin);
        Ok(())
    }

    fn end_round(&mut self) -> Result<()> {
        let what = match self.passed_over {
            0 if self.series.references.are_given() => "that --against does not rule out",
            0 => "in it",
            _ => "of that kind; widen the range, or try another file",
        };
        ensure!(self.end() > 0, "{}: found no puzzle {what}", self.source);
        self.round.get_or_init(|| self.end());
        let is_all_held = self.held.first == 0;
        self.chunks.take_if(|_| is_all_held);
        self.chunks.iter_mut().for_each(Inputs::rewind);
        Ok(())
    }
}
