//! Joins the rows of all inputs into one file, or refuses those that do not belong together.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::OriginalRows;
use super::field::{Field, write_delimited_row};
use super::route::{Route, Source, Target};
use super::spool::Spool;
use crate::input::{Framing, Origin};
use crate::output::parquet::TableSchema;
use crate::output::{Format, Output};

pub struct RowWriter {
    /// Whether this is the whole output or its first shard, which has the header.
    is_first_part: bool,
    has_own_header: bool,
    /// The first input that had a record or columns, and the one at hand.
    first: Option<(Arc<Origin>, Arc<Route>)>,
    current: Option<Arc<Origin>>,
    /// Rows of an input with neither, which shape the output only if no others come.
    empty: Option<OriginalRows>,
    /// Where Parquet is written as text, the columns that later inputs must match.
    schema: Option<TableSchema>,
    spool: Option<Spool>,
}

impl RowWriter {
    pub fn new(is_first_part: bool) -> Self {
        Self {
            is_first_part,
            has_own_header: false,
            first: None,
            current: None,
            empty: None,
            schema: None,
            spool: None,
        }
    }

    pub fn write(&mut self, output: &mut Output, rows: OriginalRows) -> Result<()> {
        let OriginalRows { origin, route, bytes, header, lines, has_record } = &rows;
        if !has_record && matches!(route.source, Source::Grids) {
            // Comments, if anything.
            if !bytes.is_empty() {
                output.write(bytes)?;
            }
            self.empty = Some(rows);
            return Ok(());
        }
        if !self.current.as_ref().is_some_and(|current| Arc::ptr_eq(current, origin)) {
            self.admit(output, origin, route).with_context(|| origin.source.to_string())?;
        }
        if let Some(spool) = &mut self.spool {
            return spool.add(bytes, |at| origin.place(lines[at]).unwrap_or_default());
        }
        let Some((at, header)) = header.as_ref().filter(|_| !self.has_own_header) else {
            return output.write(bytes);
        };
        self.has_own_header = true;
        [&bytes[..*at], header, &bytes[*at..]].into_iter().try_for_each(|part| output.write(part))
    }

    fn admit(
        &mut self,
        output: &mut Output,
        origin: &Arc<Origin>,
        route: &Arc<Route>,
    ) -> Result<()> {
        self.current = Some(Arc::clone(origin));
        let Some((first, known)) = &self.first else {
            self.first = Some((Arc::clone(origin), Arc::clone(route)));
            return self.begin(output, origin.plan.table.framing, route);
        };
        // A live pipe's first lines come before its layout is known.
        let is_settling = first.index == origin.index && known.target == Target::Own;
        ensure!(
            route.outline == known.outline || is_settling,
            "its rows ({}) cannot share a file with those of {} ({})",
            route.outline.trim(),
            first.source,
            known.outline.trim()
        );
        match (output.table_schema().or(self.schema.as_mut()), &route.schema) {
            (Some(schema), Some(later)) => schema.merge(later),
            _ => Ok(()),
        }
    }

    fn begin(&mut self, output: &mut Output, framing: Framing, route: &Route) -> Result<()> {
        match (route.target, &route.schema) {
            (Target::Table(format), _) if route.is_spooled() => {
                self.spool = Some(Spool::new(format)?)
            }
            (Target::Table(Format::Parquet), Some(schema)) => output.begin_table(schema.clone())?,
            (Target::Table(format) | Target::Grid(format), _) => {
                self.schema.clone_from(&route.schema);
                output.begin(format, &[])?;
                if let Some(separator) = format.separator().filter(|_| self.is_first_part) {
                    let names = route.all_names().map(|name| Field::Text(name.as_bytes().into()));
                    let mut header = Vec::new();
                    write_delimited_row(&mut header, separator, &Vec::from_iter(names));
                    output.write(&header)?;
                }
            }
            (Target::Own, _) if framing == Framing::Document => output.begin(Format::Json, &[])?,
            _ => {}
        }
        Ok(())
    }

    pub fn finish(mut self, output: &mut Output) -> Result<()> {
        if let Some(rows) = self.empty.take().filter(|_| self.first.is_none()) {
            self.admit(output, &rows.origin, &rows.route)?;
        }
        match self.spool.zip(self.first) {
            Some((spool, (origin, route))) => {
                spool.finish(output, &route.added).with_context(|| origin.source.to_string())
            }
            None => Ok(()),
        }
    }
}
