//! The format that an output's name asks for.

use std::path::Path;

use anyhow::{Result, ensure};

use super::Format;
use crate::text::printable_path;

/// Programs that open these would fail on anything that we can write.
const FOREIGN_ENDINGS: [&str; 30] = [
    "7z",
    "arrow",
    "avro",
    "bz2",
    "db",
    "doc",
    "docx",
    "feather",
    "h5",
    "hdf5",
    "jpeg",
    "jpg",
    "npz",
    "ods",
    "orc",
    "pdf",
    "pickle",
    "pkl",
    "png",
    "pt",
    "safetensors",
    "sqlite",
    "svg",
    "tar",
    "xls",
    "xlsx",
    "xml",
    "xz",
    "yaml",
    "zip",
];

/// The last ending of a name, apart from one for compression, in lower case.
pub fn ending(name: &Path) -> String {
    let name = name.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = name.strip_suffix(".gz").or(name.strip_suffix(".zst")).unwrap_or(&name);
    name.rsplit_once('.').map_or("", |(_, ending)| ending).into()
}

/// Refuses the name of a format that we cannot write.
pub fn format_of(name: &Path) -> Result<Option<Format>> {
    let ending = ending(name);
    ensure!(
        !FOREIGN_ENDINGS.contains(&&ending[..]),
        "cannot write {}: lanedoku writes no .{ending} files; end the name in .txt, .csv, .tsv, .jsonl, .json, .parquet or .npy, and add .gz or .zst to compress it",
        printable_path(name)
    );
    Ok(match &ending[..] {
        "csv" => Some(Format::Csv),
        "tsv" => Some(Format::Tsv),
        "jsonl" | "ndjson" => Some(Format::Jsonl),
        "json" => Some(Format::Json),
        "parquet" | "pq" => Some(Format::Parquet),
        "html" | "htm" => Some(Format::Html),
        "npy" => Some(Format::Npy),
        _ => None,
    })
}
