//! Options that are given by name, as the command spells them.

use std::str::FromStr;

use lanedoku::ParseNameError;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pub fn named<T: FromStr<Err = ParseNameError>>(option: &str, given: &str) -> PyResult<T> {
    given.parse().map_err(|error| PyValueError::new_err(format!("{option} {error}")))
}

pub fn all_named<T: FromStr<Err = ParseNameError>>(
    option: &str,
    names: &[String],
) -> PyResult<Vec<T>> {
    names.iter().map(|name| named(option, name)).collect()
}
