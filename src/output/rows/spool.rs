//! Turns JSON records into a table. Any record may bring a new key or a wider type, so they wait in
//! a temporary file until the last has come.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek, Write};

use anyhow::{Context, Result};

use super::field::{Field, write_delimited_row};
use super::json::field_of;
use super::shredding::{Depth, JsonType, Keys};
use crate::output::parquet::{Kind, TableSchema};
use crate::output::{Format, Output};
use crate::packed::push_row;

const BLOCK: usize = 1 << 20;

pub struct Spool {
    /// A format with a separator, or else Parquet.
    format: Format,
    records: File,
    keys: Keys,
}

impl Spool {
    pub fn new(format: Format) -> Result<Self> {
        let records = tempfile::tempfile().context("cannot make a temporary file")?;
        Ok(Self { format, records, keys: Keys::default() })
    }

    /// Takes lines of strict JSON. `place` names one by its index, for a message.
    pub fn add(&mut self, lines: &[u8], place: impl Fn(usize) -> String) -> Result<()> {
        for (at, record) in lines.split_inclusive(|&byte| byte == b'\n').enumerate() {
            match self.format {
                Format::Parquet => self.keys.admit(record),
                _ => self.keys.values(record).map(drop),
            }
            .with_context(|| place(at))?;
        }
        self.records.write_all(lines).context("cannot write a temporary file")
    }

    /// `added` are our own columns, whose types are known even if they hold only nulls.
    pub fn finish(mut self, output: &mut Output, added: &[(String, Kind)]) -> Result<()> {
        for (name, kind) in added {
            let place = self.keys.place_of(name.as_bytes(), 0)?;
            self.keys.0[place].1 = JsonType::from(*kind);
        }
        if self.keys.0.is_empty() {
            self.keys.place_of(b"puzzle", 0)?;
        }
        let (mut block, mut leaves) = (Vec::new(), vec![Vec::new(); self.keys.leaves()]);
        match self.format.separator() {
            Some(separator) => {
                let names = self.keys.0.iter().map(|(name, _)| Field::Text(name.as_bytes().into()));
                write_delimited_row(&mut block, separator, &Vec::from_iter(names));
            }
            None => output.begin_table(TableSchema::of_fields(self.keys.columns()?))?,
        }
        self.records.rewind()?;
        for record in BufReader::with_capacity(BLOCK, &self.records).split(b'\n') {
            let record = record.context("cannot read a temporary file")?;
            if let Some(separator) = self.format.separator() {
                let fields = self.keys.values(&record)?.into_iter().map(field_of);
                write_delimited_row(&mut block, separator, &fields.collect::<Result<Vec<_>>>()?);
            } else {
                self.keys.shred(&record, &mut leaves, Depth::default())?;
                push_row(&mut block, |out| leaves.iter_mut().for_each(|leaf| out.append(leaf)));
            }
            if block.len() >= BLOCK {
                output.write(&block)?;
                block.clear();
            }
        }
        output.write(&block)
    }
}
