//! All that follows from one assumption, when each elimination is kept for the links after it.
//!
//! How long a proof is depends on the order of search, so the order is Explainer's: what is on
//! turns its rivals off at once, and what is off waits its turn to leave the board.

use super::{Argument, Links};
use crate::logic::board::{
    Board, CANDIDATES, Candidate, CandidateSet, Group, Literal, count, lowest,
};
use crate::logic::patterns::cover::Cover;

#[derive(Clone, Copy)]
pub enum Cause {
    Assumed,
    /// This rival is on.
    Rival(Candidate),
    /// The group's other members are off.
    LastIn(Group),
    /// A place in [`Trial::inner`].
    Inner(u16),
}

#[derive(Clone, Copy)]
pub struct Fact {
    pub literal: Literal,
    pub cause: Cause,
}

/// A step that a trial takes when its links lead no further.
#[derive(Clone, Copy)]
pub enum Inner {
    Cover(Cover),
    /// A forcing chain against this candidate.
    Chain(Candidate),
    /// Cell or region forcing chains against it.
    Forcing(Candidate),
    Dynamic(Argument),
}

pub struct InnerStep {
    pub inner: Inner,
    /// How many facts the trial knew by then.
    pub moment: usize,
    /// Worked out only if a proof uses the step.
    pub support: Option<Support>,
}

impl InnerStep {
    pub fn new(inner: Inner, moment: usize) -> Self {
        Self { inner, moment, support: None }
    }
}

/// What a step adds to a proof.
pub struct Support {
    /// The candidates that the trial had to turn off first.
    pub needs: Vec<Candidate>,
    /// The nodes of its own chains, and a number that is the same for the same chains.
    pub nodes: usize,
    pub fingerprint: u64,
}

pub struct Trial {
    /// Each follows from earlier ones. After a contradiction, the last denies one of them.
    pub facts: Vec<Fact>,
    pub off: CandidateSet,
    pub on: CandidateSet,
    pub has_failed: bool,
    /// For each candidate with a fact, a count of nodes that its proof has at least.
    pub least_nodes: [u8; CANDIDATES],
    pub inner: Vec<InnerStep>,
    /// The groups that have come down to two or three members, in that order.
    pub narrowed: Vec<Group>,
    /// The ancestry of each fact that turns a candidate off, so that the trial can go on later.
    ancestry: Vec<Ancestry>,
}

impl Trial {
    pub fn new() -> Self {
        Self {
            facts: Vec::with_capacity(64),
            off: CandidateSet::NONE,
            on: CandidateSet::NONE,
            has_failed: false,
            least_nodes: [0; _],
            inner: Vec::new(),
            narrowed: Vec::new(),
            ancestry: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn knows(&self, literal: Literal) -> bool {
        if literal.is_on() { &self.on } else { &self.off }.has(literal.candidate())
    }

    /// The statement whose opposite is known too.
    pub fn contradiction(&self) -> Option<Literal> {
        self.facts.last().filter(|_| self.has_failed).map(|fact| fact.literal)
    }

    /// The board as the trial had it when it knew its first `moment` facts.
    pub fn board_at(&self, start: &Board, moment: usize) -> Board {
        let mut board = start.clone();
        for fact in self.facts[..moment].iter().filter(|fact| !fact.literal.is_on()) {
            board.remove(fact.literal.candidate());
        }
        board
    }
}

/// The facts that a proof uses, with a bit for each. Late facts share bits with early ones.
type Ancestry = u128;

/// The memory that a trial needs only while it runs.
pub struct Workspace {
    ancestry: [Ancestry; CANDIDATES],
}

impl Workspace {
    pub fn new() -> Box<Self> {
        Box::new(Self { ancestry: [0; _] })
    }
}

/// A trial under way.
pub struct Run<'a> {
    pub trial: &'a mut Trial,
    workspace: &'a mut Workspace,
    links: Links,
    start: &'a Board,
    /// Without the candidates that have had their turn.
    pub board: Board,
    /// How many facts have had their turn.
    done: usize,
}

/// A statement and its opposite are both known.
pub struct Contradiction;

impl<'a> Run<'a> {
    pub fn new(
        trial: &'a mut Trial,
        workspace: &'a mut Workspace,
        links: Links,
        start: &'a Board,
    ) -> Self {
        trial.facts.clear();
        trial.inner.clear();
        (trial.off, trial.on) = (CandidateSet::NONE, CandidateSet::NONE);
        trial.narrowed.clear();
        trial.ancestry.clear();
        Self { trial, workspace, links, start, board: start.clone(), done: 0 }
    }

    /// Goes on with a trial that has ended on this board without failing.
    pub fn resume(trial: &'a mut Trial, workspace: &'a mut Workspace, start: &'a Board) -> Self {
        let (mut board, done) = (start.clone(), trial.facts.len());
        let removed = trial.facts.iter().filter(|fact| !fact.literal.is_on());
        for (fact, &ancestry) in removed.zip(&trial.ancestry) {
            board.remove(fact.literal.candidate());
            workspace.ancestry[fact.literal.candidate().index()] = ancestry;
        }
        Self { trial, workspace, links: Links::All, start, board, done }
    }

    pub fn assume(&mut self, literal: Literal) -> Result<(), Contradiction> {
        if literal.is_on() {
            self.turn_on(literal.candidate(), Cause::Assumed, 0)
        } else {
            self.turn_off(literal.candidate(), Cause::Assumed, 0, 1)
        }
    }

    /// Follows links until nothing more is known.
    pub fn follow_links(&mut self) -> Result<(), Contradiction> {
        while let Some(&Fact { literal, .. }) = self.trial.facts.get(self.done) {
            self.done += 1;
            if !literal.is_on() {
                self.take_off_the_board(literal.candidate())?;
            }
        }
        Ok(())
    }

    /// Adds what a step removes.
    pub fn take_step(
        &mut self,
        inner: Inner,
        removals: impl IntoIterator<Item = Candidate>,
    ) -> Result<(), Contradiction> {
        let cause = Cause::Inner(self.trial.inner.len() as u16);
        self.trial.inner.push(InnerStep::new(inner, self.done));
        // Its parents are worked out only if a proof needs them. The assumption counts as one.
        removals.into_iter().try_for_each(|removed| self.turn_off(removed, cause, 1, 2))
    }

    pub fn has_news(&self) -> bool {
        self.done < self.trial.facts.len()
    }

    #[inline(always)]
    fn groups(&self, candidate: Candidate) -> &'static [(Group, u16)] {
        &candidate.groups()[usize::from(self.links == Links::OneDigit)..]
    }

    #[inline(always)]
    fn take_off_the_board(&mut self, candidate: Candidate) -> Result<(), Contradiction> {
        self.board.remove(candidate);
        for &(group, _) in self.groups(candidate) {
            let left = self.board.mask(group);
            match count(left) {
                1 if !self.trial.on.has(group.member(lowest(left))) => {
                    let gone = group.members(self.start.mask(group) & !left);
                    let ancestry =
                        gone.fold(0, |all, it| all | self.workspace.ancestry[it.index()]);
                    self.turn_on(group.member(lowest(left)), Cause::LastIn(group), ancestry)?;
                }
                2 | 3 => self.trial.narrowed.push(group),
                _ => {}
            }
        }
        Ok(())
    }

    fn turn_on(
        &mut self,
        candidate: Candidate,
        cause: Cause,
        parents: Ancestry,
    ) -> Result<(), Contradiction> {
        let (ancestry, nodes) = (parents | self.next_bit(), parents.count_ones() as u8 + 1);
        self.trial.on.insert(candidate);
        self.learn(Fact { literal: candidate.on(), cause }, nodes)?;
        for &(group, bit) in self.groups(candidate) {
            for rival in group.members(self.board.mask(group) & !bit) {
                self.turn_off(rival, Cause::Rival(candidate), ancestry, nodes + 1)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn turn_off(
        &mut self,
        candidate: Candidate,
        cause: Cause,
        parents: Ancestry,
        nodes: u8,
    ) -> Result<(), Contradiction> {
        if self.trial.off.has(candidate) {
            return Ok(());
        }
        self.trial.off.insert(candidate);
        let ancestry = parents | self.next_bit();
        self.workspace.ancestry[candidate.index()] = ancestry;
        self.trial.ancestry.push(ancestry);
        self.learn(Fact { literal: candidate.off(), cause }, nodes)
    }

    #[inline(always)]
    fn next_bit(&self) -> Ancestry {
        1 << (self.trial.facts.len() % Ancestry::BITS as usize)
    }

    #[inline(always)]
    fn learn(&mut self, fact: Fact, nodes: u8) -> Result<(), Contradiction> {
        self.trial.facts.push(fact);
        let least = &mut self.trial.least_nodes[fact.literal.candidate().index()];
        let other = std::mem::replace(least, nodes);
        if self.trial.knows(!fact.literal) {
            self.trial.least_nodes[fact.literal.candidate().index()] = nodes.min(other);
            return Err(Contradiction);
        }
        Ok(())
    }
}
