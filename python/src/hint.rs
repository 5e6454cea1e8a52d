//! Hints for a game in progress.

use lanedoku::{Hinter, Outcome, Position};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::names::named;

/// Takes a position and gives its hint, both as JSON. The hint is its status, mistakes and steps.
#[pyfunction]
pub fn hint(
    py: Python<'_>,
    position: &str,
    technique: Option<&str>,
    all: bool,
) -> PyResult<String> {
    let position = serde_json::from_str(position).and_then(serde_json::from_value::<Position>);
    let position = position.map_err(|error| PyValueError::new_err(error.to_string()))?;
    let mut hinter = if all { Hinter::default().all() } else { Hinter::default() };
    if let Some(name) = technique {
        hinter = hinter.technique(named("technique", name)?);
    }
    let result = py.detach(|| hinter.hint(&position));
    let (status, mistakes, steps) = match &result {
        Ok(hint) => (hint.status(), hint.mistakes(), hint.steps()),
        Err(Outcome::Multiple) => ("multiple", &[][..], &[][..]),
        Err(_) => ("unsolvable", &[][..], &[][..]),
    };
    serde_json::to_string(&(status, mistakes, steps))
        .map_err(|error| PyRuntimeError::new_err(error.to_string()))
}
