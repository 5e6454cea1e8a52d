//! A short cut for one sound puzzle in a common form, as a data loader passes for every row.
//!
//! Each function gives `None` for anything else, which the batch functions then read or refuse.

use lanedoku::__private::keeps_clues;
use lanedoku::{Puzzle, SolveMode};
use numpy::ndarray::{ArrayD, IxDyn};
use numpy::{Element, IntoPyArray, PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString};

use crate::names::named;
use crate::sink::{Status, string_of};

/// How a grid was given, and so how its result is.
#[derive(Clone, Copy)]
enum Form {
    /// With its character for a blank.
    Text(u8),
    Flat,
    Square,
}

impl Form {
    fn write<'py>(self, py: Python<'py>, grid: &Puzzle) -> Bound<'py, PyAny> {
        let shape: &[usize] = match self {
            Self::Text(blank) => return string_of(py, grid, blank).into_any(),
            Self::Flat => &[81],
            Self::Square => &[9, 9],
        };
        let cells = ArrayD::from_shape_vec(IxDyn(shape), grid.digits().into());
        cells.expect("both shapes have 81 cells").into_pyarray(py).into_any()
    }
}

fn read(given: &Bound<'_, PyAny>) -> Option<(Puzzle, Form)> {
    if let Ok(text) = given.cast_exact::<PyString>() {
        let text = text.to_str().ok().filter(|text| text.len() == 81)?;
        let has_zeros = text.contains('0') && text.bytes().all(|byte| byte.is_ascii_digit());
        return Some((text.parse().ok()?, Form::Text(if has_zeros { b'0' } else { b'.' })));
    }
    let mut digits = Vec::with_capacity(81);
    let form = match given.cast_exact::<PyList>() {
        Ok(rows) if rows.len() == 9 => {
            rows.iter().try_for_each(|row| read_list(row.cast_exact().ok()?, 9, &mut digits))?;
            Form::Square
        }
        Ok(cells) => read_list(cells, 81, &mut digits).map(|()| Form::Flat)?,
        Err(_) => read_array::<u8>(given, &mut digits)
            .or_else(|| read_array::<i64>(given, &mut digits))?,
    };
    Some((<[u8; 81]>::try_from(digits).ok()?.try_into().ok()?, form))
}

fn read_list(cells: &Bound<'_, PyList>, length: usize, digits: &mut Vec<u8>) -> Option<()> {
    (cells.len() == length).then_some(())?;
    for cell in cells {
        digits.push(cell.cast_exact::<PyInt>().ok()?.extract().ok()?);
    }
    Some(())
}

fn read_array<T: Element + Copy + TryInto<u8>>(
    given: &Bound<'_, PyAny>,
    digits: &mut Vec<u8>,
) -> Option<Form> {
    let array = given.cast_exact::<PyArrayDyn<T>>().ok().filter(|it| it.is_c_contiguous())?;
    let form = match array.shape() {
        [81] => Form::Flat,
        [9, 9] => Form::Square,
        _ => return None,
    };
    for &cell in array.try_readonly().ok()?.as_slice().ok()? {
        digits.push(cell.try_into().ok()?);
    }
    Some(form)
}

/// The solution, or else zeros or `None`, and the status.
#[pyfunction]
pub fn solve_lone<'py>(
    puzzle: &Bound<'py, PyAny>,
    solution: &str,
) -> PyResult<Option<(Option<Bound<'py, PyAny>>, u8)>> {
    let (py, mode): (_, SolveMode) = (puzzle.py(), named("solution", solution)?);
    Ok(read(puzzle).map(|(puzzle, form)| {
        let outcome = py.detach(|| lanedoku::solve_with(&puzzle, mode));
        let none = (!matches!(form, Form::Text(_))).then_some(Puzzle::BLANK);
        let grid = outcome.solution().map(Puzzle::from).or(none);
        (grid.map(|grid| form.write(py, &grid)), Status::of(Some(&outcome)) as u8)
    }))
}

/// One copy of the puzzle, or with a solution a pair.
#[pyfunction]
pub fn augment_lone<'py>(
    puzzle: &Bound<'py, PyAny>,
    solution: Option<&Bound<'py, PyAny>>,
    seed: u64,
) -> Option<Bound<'py, PyAny>> {
    let (py, (puzzle, form)) = (puzzle.py(), read(puzzle)?);
    let (_, symmetry) = lanedoku::symmetries(&[puzzle], 1, seed).next()?;
    let copy = form.write(py, &symmetry.apply(&puzzle));
    let Some(solution) = solution else { return Some(copy) };
    // One with blanks would have to spell them as its puzzle does.
    let fits = |(grid, _): &(Puzzle, _)| grid.clues() == 81 && keeps_clues(&puzzle, grid);
    let (solution, form) = read(solution).filter(fits)?;
    Some((copy, form.write(py, &symmetry.apply(&solution))).into_pyobject(py).ok()?.into_any())
}
