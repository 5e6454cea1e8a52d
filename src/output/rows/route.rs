//! Decides how one input's rows get to the output, and which columns they have there.

use anyhow::{Result, bail, ensure};

use super::field::{cannot_carry, free_name};
use crate::input::{Dialect, Framing, Plan};
use crate::ops::{ColumnType, Heading};
use crate::output::Format;
use crate::output::format::STATUS;
use crate::output::parquet::shape::Shape;
use crate::output::parquet::{Kind, RangeIndex, TableSchema};
use crate::text::quoted;

/// What a command wants of the original rows that it writes.
#[derive(Clone, Default)]
pub struct RowOptions {
    /// Without one, the rows keep their input's.
    pub format: Option<Format>,
    /// Whether only the output's name gave the format. Rows that suit the name then stay as they are.
    pub is_by_name: bool,
    /// Whether the output is a terminal or a `.txt` file, where Parquet would be of no use.
    pub needs_text: bool,
    /// Whether the rows are a shard's or a live pipe's, which cannot wait for all the others.
    pub is_partial: bool,
    /// The results to add to each row.
    pub added: Vec<Heading>,
    /// A column that bare grids get for what their records claim, even if their file has none.
    pub claims: Option<Claims>,
}

impl RowOptions {
    /// Whether more than the puzzles is wanted.
    pub fn keeps_fields(&self) -> bool {
        self.is_by_name || self.format.is_none_or(Format::has_named_columns)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claims {
    Solutions,
    /// From another file.
    Answers,
}

/// What a row holds.
pub enum Source {
    /// A puzzle and perhaps its solution, with no text that is worth keeping.
    Grids,
    Delimited(Dialect),
    Json,
    Parquet(Vec<(String, Shape)>, Option<RangeIndex>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The row's own text.
    Own,
    /// The grids between commas, where the text cannot be written back or added to.
    Lines,
    /// The puzzle alone.
    Grid(Format),
    /// Every field, in a format with named columns.
    Table(Format),
}

pub struct Route {
    pub source: Source,
    pub target: Target,
    /// The names of the row's own fields. JSON records bring theirs.
    pub names: Vec<String>,
    pub added: Vec<(String, Kind)>,
    /// For a Parquet input or output.
    pub schema: Option<TableSchema>,
    /// What the rows of two inputs must share to be written as one file.
    pub outline: String,
}

impl Route {
    pub fn new(plan: &Plan, options: &RowOptions) -> Result<Self> {
        let source = source_of(plan);
        let target = target_of(plan, &source, options);
        refuse_loss(plan, &source, target, options)?;
        Self::to(target, source, plan, options)
    }

    /// For taking rows apart without writing them, so that no field can be lost.
    pub fn for_reading(plan: &Plan) -> Result<Self> {
        Self::to(Target::Table(Format::Jsonl), source_of(plan), plan, &RowOptions::default())
    }

    fn to(target: Target, source: Source, plan: &Plan, options: &RowOptions) -> Result<Self> {
        let names = names_of(plan, &source, target, options);
        let mut route =
            Self { source, target, names, added: Vec::new(), schema: None, outline: String::new() };
        if let Target::Table(format) = target {
            route.describe_table(plan, format)?;
        }
        route.add_results(&options.added);
        route.outline = route.outline(plan);
        ensure!(
            !(options.is_partial && route.is_spooled()),
            "the columns of JSON records are known only after the last, so --shard and --line-buffered can write them only as jsonl"
        );
        Ok(route)
    }

    /// Whether the rows wait as JSON Lines until all their keys are known.
    pub fn is_spooled(&self) -> bool {
        matches!((&self.source, self.target), (Source::Json, Target::Table(it)) if !it.is_json())
    }

    /// Whether a row is made from its text, and not from its grids.
    pub fn uses_text(&self) -> bool {
        match self.target {
            Target::Table(_) => !matches!(self.source, Source::Grids),
            target => target == Target::Own,
        }
    }

    pub fn all_names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().chain(self.added.iter().map(|(name, _)| name)).map(String::as_str)
    }

    fn describe_table(&mut self, plan: &Plan, format: Format) -> Result<()> {
        let Some(columns) = &plan.table.typed_columns else {
            let fields = self.names.iter().map(|name| Kind::Text.column(name));
            let has_schema = format == Format::Parquet && !self.is_spooled();
            self.schema = has_schema.then(|| TableSchema::of_fields(fields.collect()));
            return Ok(());
        };
        let mut schema = TableSchema::of_input(columns)?;
        if format == Format::Parquet {
            schema.read_categories(columns)?;
        } else if let Some(name) = schema.names().find(|name| schema.has_durations(name)) {
            bail!("{}: only Parquet keeps the unit of a duration", cannot_carry(name));
        }
        let (shapes, names) = (schema.shapes(), Vec::from_iter(schema.names().map(String::from)));
        let index = schema
            .metadata
            .take_range_index(|name| free_name(name, |it| names.iter().any(|own| own == it)));
        index.iter().for_each(|(name, _)| schema.add(name, Kind::Integer));
        self.names = schema.names().map(String::from).collect();
        self.source = Source::Parquet(shapes, index.map(|(_, index)| index));
        self.schema = Some(schema);
        Ok(())
    }

    fn add_results(&mut self, results: &[Heading]) {
        // Elsewhere a failure is named in the first result's place.
        let is_typed = self.target == Target::Table(Format::Parquet);
        let needs_status =
            is_typed && results.first().is_some_and(|(_, kind)| *kind != ColumnType::Text);
        for &(result, kind) in results.iter().chain(needs_status.then_some(&STATUS)) {
            // A data set often has a column named `solution` already.
            let wanted = if result == "solution" { "result" } else { result };
            let name =
                free_name(wanted, |name| self.all_names().any(|it| it.eq_ignore_ascii_case(name)));
            let kind = Kind::of_result(kind);
            self.schema.iter_mut().for_each(|schema| schema.add(&name, kind));
            self.added.push((name, kind));
        }
    }

    fn outline(&self, plan: &Plan) -> String {
        let listed =
            |names: Vec<&str>| Vec::from_iter(names.iter().map(|it| format!("{it:?}"))).join(", ");
        let names = listed(self.all_names().collect());
        match (self.target, &self.source, plan.table.framing) {
            (Target::Grid(_), ..) => String::new(),
            (Target::Lines, ..) | (Target::Own, Source::Grids, Framing::Fields(_)) => {
                format!("lines of {names}")
            }
            (Target::Own, _, Framing::Fields(it)) => {
                format!("{names} split by {:?}", char::from(it))
            }
            (Target::Own, _, framing) => {
                format!("{} {}", framing.name(), shape_of(plan))
            }
            (Target::Table(format), Source::Json, _) => {
                let added = listed(self.added.iter().map(|(name, _)| &name[..]).collect());
                format!("{} from JSON {} {added}", format.name(), shape_of(plan))
            }
            (Target::Table(format), ..) => format!("{} of {names}", format.name()),
        }
    }
}

/// What the rows of two files must share to be written as one file.
fn shape_of(plan: &Plan) -> String {
    match plan.table.framing {
        Framing::Fields(_) => format!("{} of {}", plan.puzzle_place, plan.table.names.len()),
        _ => plan.puzzle_place.clone(),
    }
}

fn source_of(plan: &Plan) -> Source {
    match plan.table.framing {
        Framing::Packed => Source::Parquet(Vec::new(), None),
        Framing::Cells | Framing::Grids => Source::Grids,
        _ if plan.field_names.is_empty() => Source::Grids,
        Framing::Fields(separator) => Source::Delimited(Dialect { separator }),
        Framing::JsonLines | Framing::Values | Framing::Document => Source::Json,
    }
}

fn target_of(plan: &Plan, source: &Source, options: &RowOptions) -> Target {
    let (framing, adds) = (plan.table.framing, !options.added.is_empty());
    let suits_name = |format| match (format, framing, source) {
        (Format::Csv, Framing::Fields(b',' | b';'), Source::Delimited(_)) => true,
        (Format::Tsv, Framing::Fields(b'\t'), Source::Delimited(_)) => true,
        _ if adds => false,
        (Format::Jsonl | Format::Json, Framing::JsonLines, Source::Json) => true,
        (format, framing, _) => format == Format::Json && framing == Framing::Document,
    };
    match (options.format.filter(|&it| !(options.is_by_name && suits_name(it))), framing) {
        (Some(format), _) if format.has_named_columns() => Target::Table(format),
        (Some(format), _) => Target::Grid(format),
        (None, Framing::Packed) if options.needs_text => Target::Table(Format::Csv),
        (None, Framing::Packed) => Target::Table(Format::Parquet),
        (None, Framing::Fields(_)) => Target::Own,
        (None, Framing::Cells) => Target::Lines,
        (None, _) if !adds => Target::Own,
        (None, Framing::JsonLines) => Target::Table(Format::Jsonl),
        (None, _) if matches!(source, Source::Grids) => Target::Lines,
        (None, Framing::Document) => Target::Table(Format::Json),
        (None, _) => Target::Table(Format::Jsonl),
    }
}

/// Only a format that the user asked for by `--format` may drop a field.
fn refuse_loss(plan: &Plan, source: &Source, target: Target, options: &RowOptions) -> Result<()> {
    let is_from_grids = matches!(source, Source::Grids) && target != Target::Own;
    let (drops_others, drops_solutions) = match target {
        Target::Grid(_) if !options.is_by_name => return Ok(()),
        Target::Grid(_) => (true, true),
        _ => (is_from_grids, is_from_grids && options.claims == Some(Claims::Answers)),
    };
    let other = plan.other_fields.first().filter(|_| drops_others);
    let solutions = plan.answers_in().map(String::from).filter(|_| drops_solutions);
    let lost = other.map(|name| format!("field {}", quoted(name.as_bytes()))).or(solutions);
    let remedy: String = match target {
        _ if !options.added.is_empty() => {
            "--format csv writes the puzzles and results alone".into()
        }
        Target::Grid(format) => format!("--format {} writes the puzzles alone", format.name()),
        _ => "--format line writes the puzzles alone".into(),
    };
    lost.map_or(Ok(()), |lost| bail!("{lost} cannot be carried to this output; {remedy}"))
}

fn names_of(plan: &Plan, source: &Source, target: Target, options: &RowOptions) -> Vec<String> {
    if !matches!(source, Source::Grids) {
        let mut names = Vec::<String>::new();
        let mut taken = std::collections::HashSet::new();
        for name in &plan.field_names {
            names.push(free_name(name, |it| taken.contains(it)));
            taken.extend(names.last().cloned());
        }
        return names;
    }
    let claims = options.claims.filter(|_| matches!(target, Target::Table(_)));
    let second = match claims {
        Some(Claims::Answers) => Some("answer"),
        Some(Claims::Solutions) => Some("solution"),
        None => plan.answers_in().is_some().then_some("solution"),
    };
    ["puzzle"].into_iter().chain(second).map(String::from).collect()
}
