//! Options that are given by name, as the command spells them.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// The one of `all` that is called `given`.
pub fn among<T: Copy>(
    option: &str,
    all: &[T],
    name: fn(T) -> &'static str,
    given: &str,
) -> PyResult<T> {
    all.iter().copied().find(|&it| name(it) == given).ok_or_else(|| {
        let names = Vec::from_iter(all.iter().map(|&it| format!("'{}'", name(it)))).join(", ");
        PyValueError::new_err(format!("{option} must be one of {names}, not '{given}'"))
    })
}
