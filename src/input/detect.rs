//! Picks a file's plan: each layout proposes some, the real readers try them, and one score chooses.

use std::cmp::Reverse;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::cells::{Spelling, foreign, shows_puzzle};
use super::layout::{Sequence, array, content_lines, grid, json, parquet, table, xml};
use super::names;
use super::plan::{Evidence, Framing, Plan, Probe, try_on};
use super::request::{Request, Role};
use super::source::Opened;
use super::syntax::lines::{RECORD_VIEW, lines, whole_lines};
use super::syntax::text::{is_separator, mostly, trim};
use crate::puzzle::check::has_clash;
use crate::record::{Batch, Content};
use crate::text::quoted;

type Propose = fn(&mut Probe<'_>) -> Vec<Result<Plan>>;

/// Each layout by its name for `--layout`. An earlier one wins a tie.
pub const LAYOUTS: [(&str, Propose); 7] = [
    ("npy", array::propose),
    ("parquet", parquet::propose),
    ("xml", xml::propose),
    ("jsonl", json::lines::propose),
    ("json", json::document::propose),
    ("table", table::propose),
    ("grid", grid::propose),
];

/// The sample grows through these sizes until it has shown enough.
const SAMPLE_SIZES: [usize; 3] = [24 << 10, 192 << 10, RECORD_VIEW];
const ENOUGH_RECORDS: usize = 8;

/// Compared in the order of its fields.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    is_structured: bool,
    has_sound_board: bool,
    syntax_holds: bool,
    /// Boards that are a record, its solution or another of its fields.
    explained: usize,
    exact: usize,
    leading: usize,
    /// Puzzles whose clues do not clash.
    plausible: usize,
    split: usize,
    /// Two for an invalid record, and one for a title.
    cost: Reverse<usize>,
}

/// A plan and how it fared.
struct Trial {
    score: Score,
    /// Its layout, its spelling, and its place among the proposals for those.
    origin: (usize, Spelling, usize),
    plan: Plan,
    sound: usize,
    unsolved: usize,
    invalid: usize,
    /// Whether it takes solutions for puzzles.
    misreads: bool,
}

impl Trial {
    /// As when numbers that have nothing to do with Sudoku are taken for cells.
    fn is_mostly_clashes(&self) -> bool {
        self.score.plausible * 2 <= self.sound
    }

    /// Whether each row is one record, with a puzzle that fills its field. No layout can do better.
    fn accounts_for_every_row(&self) -> bool {
        let Score { exact, leading, cost, .. } = self.score;
        matches!(self.plan.framing, Framing::Fields(_))
            && (self.unsolved, cost) == (self.sound, Reverse(0))
            && (exact > 0 && exact == leading)
    }

    /// Full grids alone may be the solutions of puzzles that are missing so far.
    fn shows_enough(&self, role: Role) -> bool {
        (if role == Role::Answers { self.sound } else { self.unsolved }) >= ENOUGH_RECORDS
    }

    fn new(plan: Plan, origin: (usize, Spelling, usize), probe: &Probe<'_>) -> Self {
        let Evidence { is_structured, beside, exact, leading, split, .. } = plan.evidence;
        let sample = plan.trial_text.as_deref().unwrap_or(probe.sample);
        let (batches, is_complete) = try_on(Arc::clone(&plan.layout), sample);
        let count = |count: &dyn Fn(&Batch) -> usize| batches.iter().map(count).sum::<usize>();
        let entries =
            |kind| count(&|batch| batch.entries.iter().filter(|it| it.content == kind).count());
        let (sound, invalid) = if probe.request.role == Role::Answers {
            let legible = count(&|batch| batch.claims.iter().filter(|it| it.is_legible()).count());
            (legible, entries(Content::Answer) - legible)
        } else {
            (count(&Batch::sound), count(&|batch| batch.faults().count()))
        };
        let unsolved =
            count(&|it| it.marks.len() + it.puzzles.iter().filter(|it| !it.is_full()).count());
        let misread = Sequence::of(&batches, probe.request.role).pairs;
        let score = Score {
            is_structured,
            has_sound_board: sound + beside > 0,
            syntax_holds: is_complete || !probe.is_whole,
            explained: sound - misread + beside,
            exact,
            leading,
            plausible: count(&|batch| batch.puzzles.iter().filter(|it| !has_clash(it)).count()),
            split,
            cost: Reverse(2 * invalid + entries(Content::Note)),
        };

        Self { score, origin, plan, sound, unsolved, invalid, misreads: misread > 0 }
    }
}

pub fn detect(input: &mut Opened, request: &Request) -> Result<Plan> {
    let plan = best_plan(input, request)?;
    // Where a row is written back from its grids, its solution must be read too.
    let has_rows =
        matches!(plan.framing, Framing::Fields(_) | Framing::JsonLines | Framing::Packed);
    if request.keeps_rows && request.role == Role::Puzzles && plan.answers_in.is_some() && !has_rows
    {
        return best_plan(input, &Request { role: Role::Pairs, ..request.clone() });
    }
    Ok(plan)
}

fn best_plan(input: &mut Opened, request: &Request) -> Result<Plan> {
    let (unchosen, mut abridged) = (request.without_choices(), None);
    for size in SAMPLE_SIZES {
        let mut sample = input.bytes.peek(size)?.to_vec();
        let is_whole = sample.len() < size;
        let is_last = is_whole || size == RECORD_VIEW;
        if !is_whole && (whole_lines(&sample) > size / 2 || !is_last) {
            sample.truncate(whole_lines(&sample).max(8));
        }
        let (sample, abridged) = (&sample[..], &mut abridged);
        let mut probe =
            Probe { sample, is_whole, spelling: Spelling::Common, request, input, abridged };
        if let Some(plan) = by_signature(&mut probe)? {
            return accepted(plan);
        } else if !is_last && lines(sample).nth(ENOUGH_RECORDS).is_none() {
            continue;
        }
        ensure!(
            !is_utf16(sample),
            "it seems to be UTF-16 text without a byte-order mark; save it as UTF-8"
        );
        probe.request = &unchosen;
        let best = match best_trial(&mut probe) {
            Ok(Some(best)) if best.shows_enough(request.role) => Some(best),
            _ if !is_last => continue,
            best => best?,
        };
        let Some(Trial { origin: (layout, spelling, place), mut plan, .. }) =
            without_foreign(best, &probe)?
        else {
            return nothing_found(&probe);
        };
        ensure!(
            plan.evidence.is_structured || !is_whole || !ends_in_lone_bracket(sample),
            "it ends with a closing bracket whose opening one is missing"
        );
        // A choice of fields changes what is read, but not how the file is written.
        if request.has_choice() {
            (probe.request, probe.spelling) = (request, spelling);
            let chosen = LAYOUTS[layout].1(&mut probe).into_iter().nth(place);
            plan =
                chosen.filter(|it| it.is_ok() || !request.may_lack_choice).unwrap_or(Ok(plan))?;
        }
        plan.description += &spelling.describe();
        return accepted(Plan { has_marks: spelling == Spelling::Marks, ..plan });
    }
    unreachable!("the largest sample settles the matter")
}

/// As a JSON list of strings does once it has lost its start.
fn ends_in_lone_bracket(text: &[u8]) -> bool {
    let count = |byte| memchr::memchr_iter(byte, text).count();
    trim(text).starts_with(b"\"") && trim(text).ends_with(b"]") && count(b'[') < count(b']')
}

fn is_utf16(sample: &[u8]) -> bool {
    let is_zeros = |half| mostly(sample.iter().take(400).skip(half).step_by(2), |&byte| byte == 0);
    sample.len() > 16 && is_zeros(0) != is_zeros(1)
}

fn accepted(plan: Plan) -> Result<Plan> {
    match &plan.objection {
        Some(objection) => bail!("{objection}"),
        None => Ok(plan),
    }
}

fn wanted_layouts(request: &Request) -> impl Iterator<Item = usize> + use<> {
    let wanted = request.layout.clone();
    (0..LAYOUTS.len()).filter(move |&at| wanted.as_ref().is_none_or(|name| name == LAYOUTS[at].0))
}

/// The plan of a binary format, which needs no trial.
fn by_signature(probe: &mut Probe<'_>) -> Result<Option<Plan>> {
    let mut layouts = wanted_layouts(probe.request).filter(|&at| at < BINARY_LAYOUTS);
    layouts.find_map(|layout| LAYOUTS[layout].1(probe).pop()).transpose()
}

const BINARY_LAYOUTS: usize = 2;

/// The best trial with the usual blanks, unless another spelling mends its flaws.
fn best_trial(probe: &mut Probe<'_>) -> Result<Option<Trial>> {
    let (mut best, mut failure) = (None::<Trial>, None);
    for spelling in Spelling::ALL {
        let is_flawless =
            |it: &Trial| it.unsolved > 0 && it.invalid == 0 && !it.is_mostly_clashes();
        if best.as_ref().is_some_and(is_flawless) {
            break;
        }
        probe.spelling = spelling;
        if !may_be_spelt_so(probe) {
            continue;
        }
        let Some(trial) = best_layout(probe, &mut failure) else { continue };
        let mends = |best: &Trial| best.is_mostly_clashes() && !trial.is_mostly_clashes();
        if best.as_ref().is_none_or(|best| trial.score > best.score || mends(best)) {
            best = Some(trial);
        }
    }
    match failure {
        Some(error)
            if best.as_ref().is_none_or(|it| it.unsolved == 0 || !it.score.is_structured) =>
        {
            Err(error)
        }
        _ => Ok(best),
    }
}

fn may_be_spelt_so(probe: &Probe<'_>) -> bool {
    // A document's puzzles may all lie beyond the sample.
    let seen = [probe.sample, probe.abridged.as_deref().unwrap_or_default()];
    match probe.spelling {
        Spelling::Common => true,
        _ if probe.request.role == Role::Answers => false,
        Spelling::Blank(blank) => {
            seen.iter().any(|text| memchr::memchr_iter(blank, text).nth(8).is_some())
        }
        Spelling::Marks => lines(probe.sample).any(|line| line.len() >= 729),
    }
}

/// The best trial in the probe's spelling. It stops at a layout that fails, and notes the first error.
fn best_layout(probe: &mut Probe<'_>, failure: &mut Option<anyhow::Error>) -> Option<Trial> {
    let (mut best, spelling) = (None::<Trial>, probe.spelling);
    for layout in wanted_layouts(probe.request).filter(|&at| at >= BINARY_LAYOUTS) {
        for (place, plan) in LAYOUTS[layout].1(probe).into_iter().enumerate() {
            let trial = match plan {
                Ok(plan) => Trial::new(plan, (layout, spelling, place), probe),
                Err(error) => {
                    failure.get_or_insert(error);
                    return best;
                }
            };
            // No later layout could explain the brackets as well.
            let is_unbeatable = trial.score.is_structured && !trial.misreads && trial.sound > 0;
            let counts = spelling == Spelling::Common || trial.unsolved > 0;
            if counts && best.as_ref().is_none_or(|best| trial.score > best.score) {
                best = Some(trial);
            }
            if is_unbeatable {
                return best;
            }
        }
        if best.as_ref().is_some_and(Trial::accounts_for_every_row) {
            break;
        }
    }
    best
}

/// Refuses a sample that has no sound record, and is mostly puzzles of another kind.
fn without_foreign(best: Option<Trial>, probe: &Probe<'_>) -> Result<Option<Trial>> {
    if probe.request.role == Role::Answers || best.as_ref().is_some_and(|it| it.sound > 0) {
        return Ok(best);
    }
    let has_digit = |line: &&[u8]| line.iter().any(u8::is_ascii_digit);
    let kinds: Vec<_> =
        content_lines(probe.sample).filter(has_digit).take(50).map(foreign::of_any_line).collect();
    let common = kinds
        .iter()
        .flatten()
        .copied()
        .find(|&kind| kinds.iter().filter(|&&it| it == Some(kind)).count() * 2 >= kinds.len());
    common.map_or(Ok(best), |kind| bail!(kind.refusal()))
}

/// An empty plan if the sample has nothing but comments; else says what it seems to be.
fn nothing_found(probe: &Probe<'_>) -> Result<Plan> {
    let Probe { sample, is_whole, request, .. } = *probe;
    let Some(first) = content_lines(sample).next() else {
        if is_whole && lines(sample).any(|line| line.split(|&byte| byte == b'#').any(shows_puzzle))
        {
            bail!("found no puzzle: every line that has one starts with `#`, as a comment does");
        }
        return Ok(table::bare(request.role));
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
