//! Reads a file of answers in step with its puzzles.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::asides::Asides;
use super::cells::{claim_of, is_comment};
use super::chunk::Origin;
use super::inputs::{Inputs, ReadOptions};
use super::names;
use super::pairing::{Aligner, Answer, Kind, LOOKED_AHEAD};
use super::request::{Request, Role};
use super::rows::{Framing, Place};
use super::source::Source;
use super::syntax::text::{is_count, is_separator, trim};
use crate::puzzle::Puzzle;
use crate::puzzle::check::keeps_clues;
use crate::puzzle::claim::Claim;
use crate::record::{Answers, Batch, Content, FurtherClaim};

/// Some records of the puzzles' file, and their share of its progress.
pub type Puzzles = (Arc<Origin>, Batch, u64);

pub struct AnswerFile {
    source: Source,
    chunks: Inputs,
    answers: VecDeque<Answer>,
    has_answered: bool,
    has_legible_answer: bool,
    aligner: Aligner,
    /// The puzzles after those that are being answered.
    upcoming: VecDeque<Puzzles>,
    /// Known once something has been read.
    pub origin: Option<Arc<Origin>>,
    pub asides: Asides,
}

impl AnswerFile {
    pub fn open(source: &Source, mut options: ReadOptions) -> Result<Self> {
        let (role, scores_fields) = (Role::Answers, true);
        options.request =
            Request { role, scores_fields, column: None, layout: None, ..options.request };
        Ok(Self {
            source: source.clone(),
            chunks: Inputs::new(vec![source.clone()], options, 1)?,
            answers: VecDeque::new(),
            has_answered: false,
            has_legible_answer: false,
            aligner: Aligner::default(),
            upcoming: VecDeque::new(),
            origin: None,
            asides: Asides::default(),
        })
    }

    /// Reads until this many lines wait, or the file ends.
    fn read_ahead(&mut self, count: usize) -> Result<()> {
        while self.answers.len() < count
            && let Some(chunk) = self.chunks.next().transpose()?
        {
            let (origin, batch) = chunk.parse()?;
            self.asides.add(&Asides::of(&batch));
            self.queue(batch, origin.plan.table.framing);
            self.origin = Some(origin);
        }
        Ok(())
    }

    fn queue(&mut self, mut batch: Batch, framing: Framing) {
        let mut all_claims = batch.take_answers();
        for (entry, place) in batch.indexed() {
            let (line, text) = (batch.line_of(entry), batch.text_of(entry));
            let claims = match entry.is_record().then(|| all_claims.next()).flatten() {
                Some(claims) => claims,
                // In quotes it is no comment, but a reply that starts with a heading.
                None if is_comment(text) && !text.starts_with(b"\"") => continue,
                None => Answers { first: claim_of(text), further: Vec::new() },
            };
            let own_puzzle = place.and_then(|at| batch.puzzles.get(at)).filter(|it| !it.is_full());
            let kind = self.kind_of(&entry.content, Place::on(line, text), &claims.first, framing);
            self.has_legible_answer |= claims.first.is_legible();
            let text = if claims.first.grid().is_some() { Vec::new() } else { text.to_vec() };
            self.answers.push_back(Answer {
                line,
                claims,
                kind,
                text,
                own_puzzle: own_puzzle.copied(),
            });
        }
    }

    fn kind_of(
        &self,
        content: &Content,
        place: Place<'_>,
        claim: &Claim,
        framing: Framing,
    ) -> Kind {
        let Place { line, text, .. } = place;
        let is_named = || names::mentions_answer(text) || names::mentions_puzzle(text);
        let may_be_header = || {
            matches!(framing, Framing::Fields(_))
                && !text.iter().any(u8::is_ascii_digit)
                && (is_named() || !self.has_legible_answer)
        };
        // `0` could be a count of solutions.
        let is_preamble =
            || (is_count(trim(text)) && trim(text) != b"0") || text.starts_with(b"sep=");
        // Between grids, one answer may take several lines.
        let goes_on =
            || self.answers.back().is_some_and(|it| it.kind != Kind::Sure && it.line + 1 == line);
        match content {
            Content::Header => Kind::Heading,
            _ if claim.is_legible() => Kind::Sure,
            Content::Note if text.is_empty() => Kind::Blank,
            Content::Note if line == 1 && is_preamble() => Kind::Heading,
            Content::Note if framing.is_by_line() => Kind::Words,
            Content::Note if is_named() || goes_on() => Kind::Heading,
            Content::Note => Kind::Title,
            _ if may_be_header() => Kind::Words,
            _ => Kind::Sure,
        }
    }

    /// Makes the first line a sure answer, unless none is left. `puzzles` start with the one that it is for.
    fn settle(&mut self, puzzles: &[Option<&Puzzle>]) -> Result<()> {
        loop {
            self.read_ahead(1)?;
            if self.answers.front().is_none_or(|answer| answer.kind == Kind::Sure) {
                return Ok(());
            }
            // A live pipe is waited for only while it has sent nothing but blank lines.
            for count in 2..=LOOKED_AHEAD {
                if self.chunks.is_live() && self.answers.iter().any(|it| it.kind != Kind::Blank) {
                    break;
                }
                self.read_ahead(count)?;
            }
            self.aligner.settle(&mut self.answers, puzzles);
        }
    }

    /// The next answer, for a caller that has no more puzzles, or none to compare it with.
    pub fn next_answer(&mut self) -> Result<Option<Answer>> {
        self.aligner.skips_blanks = true;
        let guessed = self.aligner.guessed;
        self.settle(&[])?;
        self.aligner.guessed = guessed;
        let answer = self.answers.pop_front();
        answer.as_ref().map_or(Ok(()), |_| self.refuse_guess("more")).map(|()| answer)
    }

    fn refuse_guess(&self, count: &str) -> Result<()> {
        let Some(line) = self.aligner.guessed else { return Ok(()) };
        bail!(
            "{}:{line}: cannot tell whether this blank line is an empty answer, and there are {count} answers than puzzles; delete it, or write null in it",
            self.source
        )
    }

    /// The next records of `puzzles`, each with its claims.
    pub fn next_batch(&mut self, puzzles: &mut Inputs) -> Result<Option<Puzzles>> {
        let wanted = if puzzles.is_live() { 0 } else { LOOKED_AHEAD };
        while (self.upcoming.is_empty()
            || self.upcoming.iter().skip(1).map(|it| it.1.entries.len()).sum::<usize>() < wanted)
            && let Some(chunk) = puzzles.next().transpose()?
        {
            let progress = chunk.progress;
            let (origin, batch) = chunk.parse()?;
            self.upcoming.push_back((origin, batch, progress));
        }
        let Some((origin, mut batch, progress)) = self.upcoming.pop_front() else {
            return Ok(None);
        };
        let later = self.upcoming.iter().flat_map(|(_, batch, _)| batch.records());
        let later = Vec::from_iter(later.take(LOOKED_AHEAD).map(|(_, puzzle)| puzzle.copied()));
        self.answer(&mut batch, &later, &origin)?;
        Ok(Some((origin, batch, progress)))
    }

    fn answer(
        &mut self,
        batch: &mut Batch,
        later: &[Option<Puzzle>],
        origin: &Origin,
    ) -> Result<()> {
        let own = batch.records().map(|(_, puzzle)| puzzle);
        let puzzles = Vec::from_iter(own.chain(later.iter().map(Option::as_ref)));
        let (mut claims, mut further_claims) = (Vec::with_capacity(puzzles.len()), Vec::new());
        for entry in &batch.entries {
            if !entry.is_record() {
                self.skip_copy_of(batch.text_of(entry))?;
                continue;
            }
            let record = claims.len();
            self.settle(&puzzles[record..])?;
            let Some(answer) = self.answers.pop_front() else {
                ensure!(self.has_answered, "{}: found no answer", self.source);
                self.refuse_guess("fewer")?;
                claims.push(Claim::Missing);
                continue;
            };
            if let Some(puzzle) = puzzles[record] {
                let (source, line) = (&self.source, answer.line);
                ensure!(
                    answer.own_puzzle.is_none_or(|own| keeps_clues(puzzle, &own)),
                    "{source}:{line}: this row's puzzle is not the one at {}; to score each row by its own puzzle, give verify only {source}",
                    origin.place(batch.line_of(entry))?
                );
                self.aligner.confirm(&answer, puzzle);
            }
            let Answers { first, further } = answer.claims;
            self.has_answered = true;
            claims.push(first);
            further_claims.extend(further.into_iter().map(|(field, claim)| FurtherClaim {
                record,
                field,
                claim,
            }));
        }
        (batch.claims, batch.further_claims) = (claims, further_claims);
        Ok(())
    }

    /// The `append` format copies titles and headers.
    fn skip_copy_of(&mut self, title: &[u8]) -> Result<()> {
        let is_copy = |answer: &mut Answer| {
            let rest = answer.text.strip_prefix(title);
            rest.is_some_and(|rest| rest.first().is_none_or(|&byte| is_separator(byte)))
        };
        if !self.chunks.is_live() {
            self.read_ahead(1)?;
            self.answers.pop_front_if(is_copy);
        }
        Ok(())
    }
}
