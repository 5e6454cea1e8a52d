//! How one file is read: its layout, and which of its fields are what.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::columns::{self, Picked};
use super::patterns::{answer_paths, pattern, within};
use super::selection::Selection;
use super::series::Sequence;
use super::survey::Survey;
use super::tally::Column;
use crate::input::cells::{self, Board, Spelling, Watch};
use crate::input::names;
use crate::input::request::{Request, Role};
use crate::input::rows::{Framing, Layout, Table, Wanted};
use crate::packed;
use crate::text::quoted;

/// What the records hold, so that writing them back loses none of it unseen.
#[derive(Default)]
pub struct Fields {
    /// A name for each field of a record, or none if a record is just its puzzle.
    pub names: Vec<String>,
    /// Those that are neither the puzzle nor its solution.
    pub others: Vec<String>,
}

pub struct Plan {
    pub layout: Arc<dyn Layout>,
    pub framing: Framing,
    /// The layout and the puzzles' place in words, for the summary.
    pub description: String,
    /// The answers' place in words, if there are any.
    pub answers_in: Option<String>,
    /// The name of each field of answers that is read, the one that is checked first.
    pub answer_fields: Vec<String>,
    /// Whether the checked field is no model's reply, by its name.
    pub checks_truth: bool,
    /// What the rows of two files must share to be written as one file.
    pub columns: String,
    pub fields: Fields,
    /// Those of a Parquet file.
    pub typed_columns: Option<packed::Columns>,
    /// The text of its header, or nothing.
    pub header: Vec<u8>,
    /// Whether its puzzles are pencil marks.
    pub has_marks: bool,
    pub(super) selection: Arc<Selection>,
    pub(super) sequence: Sequence,
    pub(super) wanted: Wanted,
}

impl Survey {
    /// Whether solutions take turns with the puzzles, as rows of their own.
    pub fn has_solution_rows(&self, table: &Table) -> bool {
        let spelling = self.spelling();
        let columns = self.columns(&table.names, spelling, &Request::default());
        let boards = columns.iter().filter(|column| column.unsolved + column.full > 0).count();
        boards == 1 && self.sequence(columns::likeliest_puzzle(&columns), spelling).pairs > 0
    }
}

impl Plan {
    pub fn new(table: &Table, survey: &Survey, request: &Request) -> Result<Self> {
        let planner = Planner::new(table, survey, request)?;
        let mut picked = planner.pick()?;
        let selection = planner.selection(&mut picked);
        let (sequence, wanted) = (planner.sequence(&picked), planner.wanted(&picked, &selection));
        let (checked, place) = (picked.answers.first(), &picked.puzzle_place);
        let beside = (sequence.pairs > 0).then(|| "the grids beside the puzzles".into());
        Ok(Self {
            layout: Arc::clone(&table.layout),
            framing: match table.framing {
                Framing::Packed if !request.keeps_rows => Framing::Cells,
                framing => framing,
            },
            description: planner.description(place),
            answers_in: checked.map(|it| it.place.clone()).filter(|it| !it.is_empty()).or(beside),
            answer_fields: picked.answers.iter().map(|field| field.name.clone()).collect(),
            checks_truth: checked.is_none_or(|field| field.is_truth),
            columns: match planner.is_delimited() {
                true => format!("{place} of {}", table.names.len()),
                false => place.clone(),
            },
            fields: planner.fields(picked),
            typed_columns: table.typed_columns.clone(),
            header: table.header.clone(),
            has_marks: planner.spelling == Spelling::Marks,
            selection: Arc::new(selection),
            sequence,
            wanted,
        })
    }

    /// Every board in a sound record's original text.
    pub fn boards(&self, row: &[u8]) -> Vec<Board> {
        self.layout.boards(row, &self.selection.cells)
    }
}

struct Planner<'a> {
    table: &'a Table,
    survey: &'a Survey,
    /// Its choices are paths within a row.
    request: Request,
    is_chosen: bool,
    spelling: Spelling,
    columns: Vec<Column>,
}

impl<'a> Planner<'a> {
    fn new(table: &'a Table, survey: &'a Survey, request: &Request) -> Result<Self> {
        let is_chosen = request.column.is_some();
        ensure!(
            table.framing != Framing::Grids || !(is_chosen || request.answer_column.is_some()),
            "it holds grids, which have no column to choose"
        );
        let request = Request {
            column: within(&request.column, &table.chosen_keys),
            answer_column: within(&request.answer_column, &table.chosen_keys),
            ..request.clone()
        };
        let spelling = survey.spelling();
        let columns = survey.columns(&table.names, spelling, &request);
        Ok(Self { table, survey, request, is_chosen, spelling, columns })
    }

    fn is_delimited(&self) -> bool {
        matches!(self.table.framing, Framing::Fields(_))
    }

    fn is_array(&self) -> bool {
        self.table.framing == Framing::Cells && !self.table.names.is_empty()
    }

    fn path(&self, column: usize) -> Vec<u8> {
        self.survey.paths[column].clone()
    }

    /// A field in words, or nothing if it is its whole row.
    fn place(&self, at: usize) -> String {
        let name = &self.columns[at].name;
        let is_whole_row = match self.is_delimited() {
            true => self.table.names.len() == 1 && self.request.role != Role::Answers,
            false => self.columns.len() == 1 && name.is_empty(),
        };
        if is_whole_row { String::new() } else { (self.table.describe)(at, name) }
    }

    fn pick(&self) -> Result<Picked> {
        let columns = &self.columns;
        let mut picked =
            columns::pick(columns, &self.request, !self.is_array(), |at| self.place(at))?;
        if let (Some(at), Framing::Packed, false) =
            (picked.puzzle, self.table.framing, self.is_chosen)
        {
            let names = Vec::from_iter(columns.iter().take(20).map(|it| quoted(&it.name)));
            ensure!(
                columns[at].boards() > 0 || names::is_puzzle(&columns[at].name),
                "found no puzzle in its columns, {}; expected strings or lists of 81 cells",
                names.join(", ")
            );
        }
        // Only beside a copy of its puzzle does such an answer have a field of its own.
        if self.is_each_line_one_answer()
            && !picked.own_puzzle.is_some_and(|at| columns[at].is_bare())
        {
            picked.answers.clear();
        }
        Ok(picked)
    }

    /// Whether nothing names a field of answers among the fields of a line.
    fn is_unnamed(&self) -> bool {
        self.is_delimited() && self.table.header.is_empty() && self.request.answer_column.is_none()
    }

    /// It is so in an answer file with no header, unless its lines have several grids or a field for each cell.
    fn is_each_line_one_answer(&self) -> bool {
        let Table { layout, names, framing, .. } = self.table;
        let is_of_cells =
            || layout.column_names(vec![String::new(); names.len()]).len() > names.len();
        let has_bare_grids =
            |column: &&Column| column.full > 0 && column.exact * 2 > column.boards();
        let has_several = self.columns.iter().filter(has_bare_grids).count() > 1
            && *framing != Framing::Fields(b' ');
        self.request.role == Role::Answers && self.is_unnamed() && !has_several && !is_of_cells()
    }

    fn selection(&self, picked: &mut Picked) -> Selection {
        let (request @ Request { role, .. }, table) = (&self.request, self.table);
        let puzzle = picked.puzzle.map(|at| pattern(&request.column, &self.path(at)));
        let answers = answer_paths(picked, &self.survey.paths, puzzle.as_deref(), request);
        let mut known = Vec::from_iter(picked.known.iter().map(|&at| self.path(at)));
        known.sort_unstable();
        let mut seen = self.survey.paths.clone();
        seen.sort_unstable();
        let has_no_answer_field =
            self.is_delimited() && *role == Role::Answers && answers.is_empty();
        // In `puzzle:2:`, a solver gives only its count of solutions.
        let may_be_count =
            self.is_unnamed() && table.framing == Framing::Fields(b':') && answers.len() == 1;
        Selection {
            role: *role,
            cells: cells::Reader::new(self.spelling),
            // With no row to go by, it is the first field.
            puzzle: puzzle.or((*role != Role::Answers).then(|| b"0".to_vec())),
            puzzle_place: picked.puzzle_place.clone(),
            is_chosen: self.is_chosen,
            solution: picked.answer().map(|at| self.path(at)),
            line_stands_in: self.is_each_line_one_answer() || has_no_answer_field || may_be_count,
            tag: request.answer_tag.clone(),
            own_puzzle: picked.own_puzzle.map(|at| self.path(at)),
            known,
            seen,
            watch: Watch {
                puzzles: *role != Role::Answers && !self.is_chosen,
                answers: request.scores_fields && !answers.is_empty(),
            },
            answers: if *role == Role::Puzzles { Vec::new() } else { answers },
            framing: table.framing,
            names: table.names.clone(),
            describe: table.describe,
        }
    }

    /// Only rows that one thread finds in order can be joined.
    fn sequence(&self, picked: &Picked) -> Sequence {
        let framing = self.table.framing;
        let is_in_order = !(framing.is_by_line() || framing == Framing::Packed || self.is_array());
        let main = picked.puzzle.or(picked.answer()).filter(|_| is_in_order);
        main.map(|at| self.survey.sequence(at, self.spelling)).unwrap_or_default()
    }

    fn wanted(&self, picked: &Picked, selection: &Selection) -> Wanted {
        let is_named = picked.puzzle.is_some_and(|at| names::is_puzzle(&self.columns[at].name));
        Wanted {
            read: picked.read(self.request.role).into_iter().map(|at| self.path(at)).collect(),
            ignored: (selection.watch != Watch::NOTHING).then(|| selection.known.clone()),
            is_certain: self.is_chosen || is_named,
            whole_rows: self.request.keeps_rows,
        }
    }

    fn fields(&self, Picked { mut names, other_names, puzzle_place, .. }: Picked) -> Fields {
        if self.is_delimited() {
            names.truncate(self.table.names.len());
        } else if puzzle_place.is_empty() {
            names.clear();
        }
        Fields { names: self.table.layout.column_names(names), others: other_names }
    }

    fn description(&self, place: &str) -> String {
        const LINES: &str = "81-character lines";
        let lines = match (self.request.role, self.spelling) {
            (Role::Answers, _) => "an answer on each line",
            (_, Spelling::Marks) => "729-character lines",
            _ => LINES,
        };
        let layout = self.table.description.replace(LINES, lines);
        let place = if place.is_empty() { String::new() } else { format!(", puzzles in {place}") };
        format!("{layout}{place}{}{}", self.table.skipped, self.spelling.describe())
    }
}
