//! The `lanedoku` command, inside Python's process.

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

/// Runs the command and returns its exit status. `launcher` is the words that start it again.
#[pyfunction]
pub fn run_command(py: Python<'_>, arguments: Vec<OsString>, launcher: Vec<OsString>) -> u8 {
    py.detach(|| {
        let status = lanedoku::__private::main(arguments, Some(launcher));
        // Python's exit knows nothing of Rust's buffer.
        let _ = std::io::stdout().flush();
        status
    })
}
