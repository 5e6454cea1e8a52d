//! Nishio and dynamic chains: arguments made of trials.
//!
//! A trial that fails refutes its assumption, and what all the trials of some cases find is true.

use super::inner::{InnerSearch, Progress};
use super::power::Power;
use super::proof::Proofs;
use super::trial::{Contradiction, Run, Trial, Workspace};
use super::{Argument, Cases, Links, Prover, easiest, grade, most_nodes, text};
use crate::logic::board::{Board, CandidateSet, Group, LITERALS, Literal, count};
use crate::logic::step::Step;

pub struct Dynamic {
    pub power: Power,
    /// The puzzle's solution, which spares the trials that cannot fail. A search inside another trial
    /// has none, since that trial's assumption may be false.
    solution: Option<CandidateSet>,
    /// The first `used` are for the present board, and `places` says which is for which assumption.
    trials: Vec<Trial>,
    used: usize,
    places: [u16; LITERALS],
    /// If every trial has just been run and none has proved anything, their board and power.
    exhausted: Option<(Board, Power)>,
    workspace: Box<Workspace>,
    inner: InnerSearch,
}

impl Dynamic {
    pub fn new(solution: Option<CandidateSet>) -> Self {
        Self {
            power: Power::LINKS,
            solution,
            trials: Vec::new(),
            used: 0,
            places: [0; _],
            exhausted: None,
            workspace: Workspace::new(),
            inner: InnerSearch::new(),
        }
    }

    fn start_on(&mut self, board: &Board) {
        (self.used, self.exhausted) = (0, None);
        self.inner.prepare(board, self.power, |power| Box::new(Self { power, ..Self::new(None) }));
    }

    /// Runs a trial, and returns whether it failed.
    fn try_out(&mut self, board: &Board, assumption: Literal) -> bool {
        if self.used == self.trials.len() {
            self.trials.push(Trial::new());
        }
        self.places[assumption.index()] = self.used as u16;
        let (trial, power) = (&mut self.trials[self.used], self.power);
        self.used += 1;
        let links = if power == Power::NISHIO { Links::OneDigit } else { Links::All };
        let mut run = Run::new(trial, &mut self.workspace, links, board);
        let outcome = run.assume(assumption);
        trial.has_failed = outcome
            .and_then(|()| pursue(&mut run, &mut self.inner, power, Progress::default()))
            .is_err();
        trial.has_failed
    }

    /// Resumes the next trial, which has been run with less power, and returns whether it failed. A
    /// step of more power is taken only when no other is left, so that run is the start of this one.
    fn go_on(&mut self, board: &Board, earlier: Power) -> bool {
        let (trial, power) = (&mut self.trials[self.used], self.power);
        self.used += 1;
        let mut run = Run::resume(trial, &mut self.workspace, board);
        let mut progress = Progress::after(earlier, &run);
        let outcome = self.inner.take_steps(&mut run, power, &mut progress);
        trial.has_failed =
            outcome.and_then(|()| pursue(&mut run, &mut self.inner, power, progress)).is_err();
        trial.has_failed
    }

    fn place_of(&self, assumption: Literal) -> usize {
        self.places[assumption.index()].into()
    }

    fn proofs<'a>(&'a mut self, board: &'a Board) -> Proofs<'a> {
        Proofs::new(board, &mut self.trials, &mut self.inner)
    }

    /// The argument, if its trials prove it in at most `most` nodes.
    fn argue(
        &mut self,
        board: &Board,
        (cases, conclusion): (Cases, Literal),
        most: usize,
    ) -> Option<Argument> {
        let ends = self.ends(board, cases, conclusion)?;
        let nodes = self.proofs(board).nodes(&ends, most)?;
        let grade = grade(self.power.technique(), self.power.base_rating(), nodes);
        Some(Argument { cases, conclusion, nodes, grade })
    }

    /// The facts that an argument needs, each with the place of its trial.
    fn ends(
        &self,
        board: &Board,
        cases: Cases,
        conclusion: Literal,
    ) -> Option<Vec<(usize, Literal)>> {
        if cases == Cases::Opposite {
            let place = self.place_of(!conclusion);
            let last = self.trials[place].contradiction()?;
            return Some(vec![(place, last), (place, !last)]);
        }
        let places = cases.assumptions(board, conclusion).into_iter().map(|it| self.place_of(it));
        places.map(|it| self.trials[it].knows(conclusion).then_some((it, conclusion))).collect()
    }

    /// Tries only the assumptions that may fail.
    fn seek_contradictions(&mut self, board: &Board, found: &mut Shortlist) {
        // An assumption cannot fail if it holds in the solution, or in a trial that survives.
        let (open, solution) = (board.candidates(), self.solution);
        let mut safe_on = solution.unwrap_or_default();
        let mut safe_off = solution.map(|solution| open - solution).unwrap_or_default();
        for candidate in open.to_vec() {
            for assumption in [candidate.on(), candidate.off()] {
                let safe = if assumption.is_on() { &safe_on } else { &safe_off };
                if safe.has(candidate) {
                    continue;
                }
                self.used = 0;
                if self.try_out(board, assumption) {
                    found.add(self.argue(board, (Cases::Opposite, !assumption), found.most));
                } else {
                    safe_on |= self.trials[0].on;
                    safe_off |= self.trials[0].off;
                }
            }
        }
    }

    /// Tries every assumption, and compares the trials of every set of cases. The trials may have
    /// been run with an `earlier` power.
    fn try_everything(&mut self, board: &Board, earlier: Option<Power>, found: &mut Shortlist) {
        let open = board.candidates().to_vec();
        for assumption in open.iter().flat_map(|candidate| [candidate.on(), candidate.off()]) {
            let has_failed = match earlier {
                Some(earlier) => self.go_on(board, earlier),
                None => self.try_out(board, assumption),
            };
            if has_failed {
                found.add(self.argue(board, (Cases::Opposite, !assumption), found.most));
            }
        }
        let mut places = Vec::new();
        for group in Group::all().filter(|&group| board.mask(group) != 0) {
            places.clear();
            places.extend(board.members(group).map(|member| self.place_of(member.on())));
            self.compare(board, Cases::Members(group), &places, found);
        }
        // In a cell of two candidates, "on or off" is the same as the cell's own cases above.
        for candidate in open.iter().filter(|it| count(board.digits(it.cell())) > 2) {
            let places = [candidate.on(), candidate.off()].map(|it| self.place_of(it));
            self.compare(board, Cases::Either(candidate.on()), &places, found);
        }
    }

    /// Adds to `found` what the trials of these assumptions all conclude.
    fn compare(&mut self, board: &Board, cases: Cases, places: &[usize], found: &mut Shortlist) {
        let (mut on, mut off) = (self.trials[places[0]].on, self.trials[places[0]].off);
        for &place in &places[1..] {
            on &= self.trials[place].on;
            off &= self.trials[place].off;
        }
        if (on | off).is_empty() {
            return;
        }
        for conclusion in on.iter().map(|it| it.on()).chain(off.iter().map(|it| it.off())) {
            let least_in =
                |&it: &usize| self.trials[it].least_nodes[conclusion.candidate().index()];
            if places.iter().map(least_in).map(usize::from).sum::<usize>() <= found.most {
                found.add(self.argue(board, (cases, conclusion), found.most));
            }
        }
    }
}

/// Runs a trial to its end.
fn pursue(
    run: &mut Run<'_>,
    inner: &mut InnerSearch,
    power: Power,
    mut progress: Progress,
) -> Result<(), Contradiction> {
    while run.has_news() {
        run.follow_links()?;
        if power >= Power::PATTERNS {
            inner.take_steps(run, power, &mut progress)?;
        }
    }
    Ok(())
}

/// The arguments that are of interest so far.
struct Shortlist {
    arguments: Vec<Argument>,
    base: u8,
    paid: u8,
    /// The most nodes that an argument may have, to be of interest.
    most: usize,
}

impl Shortlist {
    fn add(&mut self, argument: Option<Argument>) {
        if let Some(argument) = argument {
            self.most = most_nodes(self.base, argument.grade.rating.max(self.paid));
            self.arguments.push(argument);
        }
    }
}

impl Prover for Dynamic {
    fn survey(&mut self, board: &Board, paid: u8) -> Vec<Argument> {
        let base = self.power.base_rating();
        let mut found = Shortlist { arguments: Vec::new(), base, paid, most: usize::MAX };
        // Inner trials replace the inner chains, and do not add to them.
        let can_go_on = |(last, power): &(Board, Power)| {
            last == board && *power < self.power && self.power <= Power::FORCING
        };
        let earlier = self.exhausted.take().filter(can_go_on).map(|(_, power)| power);
        self.start_on(board);
        if self.power != Power::NISHIO && self.solution.is_some() {
            self.try_everything(board, earlier, &mut found);
            self.exhausted = found.arguments.is_empty().then(|| (board.clone(), self.power));
        } else {
            self.seek_contradictions(board, &mut found);
        }
        easiest(found.arguments, paid)
    }

    fn renew(&mut self, board: &Board, argument: Argument, paid: u8) -> Option<Argument> {
        let Argument { cases, conclusion, .. } = argument;
        let assumptions = cases.assumptions(board, conclusion);
        if assumptions.is_empty() || !assumptions.iter().all(|it| board.has(it.candidate())) {
            return None;
        }
        self.start_on(board);
        for assumption in assumptions {
            self.try_out(board, assumption);
        }
        self.argue(board, (cases, conclusion), most_nodes(self.power.base_rating(), paid))
    }

    fn step(&mut self, board: &Board, argument: Argument) -> Step {
        let ends = self.ends(board, argument.cases, argument.conclusion).expect("it was renewed");
        let chains = self.proofs(board).chains(&ends);
        let reason = if argument.cases == Cases::Opposite { text::refutation } else { text::cases };
        argument.step(board, chains, reason)
    }
}
