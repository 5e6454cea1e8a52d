"""Brings values of any type to the few that the native code reads, without changing any."""

import numbers
import reprlib
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

GRID_SHAPES = ((81,), (9, 9))

_DIGITS = {**{str(digit): digit for digit in range(10)}, **dict.fromkeys("._*-", 0)}


class Unfit(NamedTuple):
    """An item that is no grid."""

    cause: str


def is_missing(value: object) -> bool:
    """Whether it is None, NaN or pandas' NA."""
    is_nan = isinstance(value, float | np.floating) and value != value
    return bool(is_nan) or value is None or type(value).__name__ == "NAType"


def are_cells(values: list[Any]) -> bool:
    """Whether they look like the cells of one puzzle, rather than a puzzle each."""
    if all(isinstance(value, numbers.Real) for value in values):
        # 81 digits that were read as one number are far larger.
        return any(-1e9 < value < 1e9 for value in values)
    return all(isinstance(value, str | bytes) and len(value) == 1 for value in values)


def as_array(values: Any) -> NDArray[Any]:
    """An array in which masked values are NaN. Nested lists that are ragged give one of objects."""
    if isinstance(values, np.ndarray) and hasattr(values, "mask"):
        return np.where(values.mask, np.nan, np.asarray(values))
    if isinstance(values, np.ndarray) and values.dtype == object and values.shape == (9,):
        # pandas keeps a nested list as an array of arrays.
        values = values.tolist()
    if isinstance(values, list | tuple):
        return np.array(values, dtype=object)
    return np.asarray(values)


def as_native(array: NDArray[Any]) -> NDArray[Any]:
    """An array of integers or floats as contiguous and aligned `uint8`, `int64` or `float64`."""
    kind: type = np.float64
    if array.dtype == np.uint8:
        kind = np.uint8
    elif np.can_cast(array.dtype, np.int64):
        kind = np.int64
    elif array.itemsize > 8:
        # What `float64` would round to a whole number is not one.
        array = np.where(array == np.floor(array), array, np.nan)
    array = np.ascontiguousarray(array, kind)
    return array if array.flags.aligned else array.copy()


def read_item(item: Any, is_answer: bool) -> NDArray[np.float64] | Unfit | None:
    """The 81 values of a row that is not a string, or `None` if it is missing."""
    if is_missing(item):
        return None
    if isinstance(item, numbers.Number):
        return Unfit(f"found the number {_shown(item)}, expected a puzzle; read it as a string")
    try:
        array = as_array(item)
    except ValueError:
        array = np.empty(())
    if array.shape not in GRID_SHAPES:
        found = f"shape {array.shape}" if array.ndim else _shown(item)
        return Unfit(f"found {found}, expected 81 cells or 9 rows of 9")
    if array.dtype.kind in "iuf":
        return as_native(array).astype(np.float64, copy=False)
    cells = array.ravel().tolist()
    values = [_value_of(cell) for cell in cells]
    if None in values and not is_answer:
        at = values.index(None)
        place = f"r{at // 9 + 1}c{at % 9 + 1}"
        return Unfit(f"found {_shown(cells[at])} at {place}, expected a digit or a blank")
    return np.array(values, dtype=np.float64)


def _value_of(cell: Any) -> int | None:
    if isinstance(cell, str | bytes):
        return _DIGITS.get(cell if isinstance(cell, str) else cell.decode("latin-1"))
    if isinstance(cell, numbers.Real) and not isinstance(cell, bool) and cell in range(10):
        return int(float(cell))
    return None


def _shown(value: object) -> str:
    is_huge = isinstance(value, int) and value.bit_length() > 1000
    return "a huge integer" if is_huge else reprlib.repr(value)
