"""Finds out what form some puzzles have, and hands them over a block at a time."""

import numbers
import os
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._answers import plain_answer
from ._cells import GRID_SHAPES, Unfit, are_cells, as_array, as_native, is_missing, read_item
from ._columns import as_list, as_numbers, unwrapped

Puzzles: TypeAlias = ArrayLike | Sequence[Any]
"""A batch, or one puzzle."""

Grids: TypeAlias = NDArray[np.uint8] | list[str | None]

_EXPECTED = "an array of shape (N, 81) or (N, 9, 9), a sequence of strings, or one puzzle"

_ROWS_SAMPLED = 128


class Batch:
    """Some puzzles as the caller gave them. Nothing is converted until a block is asked for."""

    __slots__ = (
        "_is_answers",
        "_is_table",
        "_rows",
        "allows_damage",
        "cells",
        "first_text",
        "grid_shape",
        "is_single",
        "length",
        "name",
    )

    def __init__(
        self, name: str, given: Any, allows_damage: bool, is_answers: bool = False
    ) -> None:
        self.name, self.allows_damage, self.is_single = name, allows_damage, False
        self.cells: NDArray[np.uint8] | None = None
        """All the cells, if they need no conversion."""
        self.grid_shape: tuple[int, ...] | None = None
        """The shape of each grid, or `None` for strings."""
        self.first_text = ""
        self._is_table, self._is_answers = False, is_answers
        self._rows: Any = given
        if type(given) is np.ndarray and given.dtype == np.uint8 and given.shape[1:] in GRID_SHAPES:
            self.length, self.grid_shape = len(given), given.shape[1:]
            self._is_table, self.cells = True, given if given.flags.c_contiguous else None
        else:
            self._take_any(given)

    def _take_any(self, given: Any) -> None:
        if isinstance(given, str | bytes) or (self._is_answers and is_missing(given)):
            self._rows, self.length, self.is_single = [given], 1, True
            self.first_text = given if isinstance(given, str) else ""
            return
        given = self._sliceable(unwrapped(given))
        self._rows, self.length = getattr(given, "iloc", given), len(given)
        shape = tuple(getattr(given, "shape", (self.length,)))
        if len(shape) == 1:
            self._take_column()
        elif shape[1:] in GRID_SHAPES:
            self._is_table, self.grid_shape = True, shape[1:]
        elif shape == (9, 9):
            self._take_single(given, shape)
        else:
            hint = "; choose one column" if hasattr(given, "columns") else ""
            raise ValueError(f"{self.name} has shape {shape}, expected {_EXPECTED}{hint}")
        kind = getattr(getattr(given, "dtype", None), "kind", "O")
        if kind not in "iufOSUT":
            raise TypeError(f"{self.name} has dtype {given.dtype}, expected numbers or strings")

    def _sliceable(self, given: Any) -> Any:
        if isinstance(given, list | tuple):
            return given
        if isinstance(given, Sequence) and not isinstance(given, memoryview):
            return list(given)
        is_array = hasattr(given, "__len__") and hasattr(given, "__getitem__")
        if is_array and hasattr(given, "__array__") and getattr(given, "ndim", 1) > 0:
            return given
        array = None if isinstance(given, Mapping) else np.asarray(given)
        if array is None or array.ndim == 0:
            hint = "; load() reads a file" if isinstance(given, os.PathLike) else ""
            raise TypeError(f"{self.name} must be {_EXPECTED}, not {type(given).__name__}{hint}")
        return array

    def _take_single(self, grid: Any, shape: tuple[int, ...]) -> None:
        self._rows, self.length, self.is_single, self.grid_shape = [grid], 1, True, shape

    def _take_column(self) -> None:
        """The first items show whether these are puzzles, or the cells or rows of one."""
        for start in range(0, self.length, _ROWS_SAMPLED):
            items = self._items(start, start + _ROWS_SAMPLED)
            if present := [item for item in items if not is_missing(item)]:
                break
        else:
            return
        if self.length == 81 and are_cells(present):
            self._take_single(items, (81,))
        elif all(isinstance(item, numbers.Number) for item in present):
            raise ValueError(
                f"{self.name} is a column of {self.length} numbers, expected {_EXPECTED}. A data "
                "frame may have turned its strings into numbers, which loses digits: read it with "
                "dtype=str, or use load()"
            )
        elif isinstance(present[0], str | bytes):
            self.first_text = present[0] if isinstance(present[0], str) else ""
        elif hasattr(present[0], "__len__"):
            shape = as_array(present[0]).shape
            if self.length == 9 and shape == (9,):
                self._take_single(items, (9, 9))
            else:
                self.grid_shape = shape if shape in GRID_SHAPES else (81,)

    def _items(self, start: int, stop: int) -> list[Any]:
        items = as_list(self._rows[start:stop])
        if self._is_answers and not set(map(type, items)) <= {str}:
            return [plain_answer(item) for item in items]
        return items

    def read_block(self, start: int, stop: int) -> NDArray[Any] | list[Any]:
        """Some rows, as an array of numbers if they make one."""
        if self.grid_shape is None:
            return self._items(start, stop)
        if self._is_table:
            array = as_array(self._rows[start:stop])
            return as_native(array) if array.dtype.kind in "iuf" else list(array)
        if (cells := as_numbers(self._rows[start:stop], self.grid_shape)) is not None:
            return as_native(cells)
        items = self._items(start, stop)
        is_regular = all(_is_plain(item, self.grid_shape) for item in items)
        if is_regular and (array := np.array(items)).dtype.kind in "iuf":
            return as_native(array)
        return items

    def read_item(self, item: Any) -> NDArray[np.float64] | Unfit | None:
        return read_item(item, self._is_answers)

    def repeat(self, count: int) -> None:
        """Makes a batch of one puzzle."""
        self._rows, self.length, self.is_single = self._rows * count, count, False

    def check_paired_with(self, puzzles: "Batch") -> None:
        if self.length != puzzles.length:
            raise ValueError(f"there are {puzzles.length} puzzles but {self.length} {self.name}")

    def new_grids(self, count: int) -> Grids:
        """A place for results in this batch's form."""
        return [] if self.grid_shape is None else np.empty((count, *self.grid_shape), np.uint8)

    def result(self, values: Any) -> Any:
        """The values for a batch, or the only one for a single puzzle."""
        if not self.is_single:
            return values
        return values[0].item() if isinstance(values[0], np.generic) else values[0]


def _is_plain(item: Any, shape: tuple[int, ...]) -> bool:
    """Whether it is an ordinary array, or lists of ordinary numbers, of this shape."""
    if type(item) is np.ndarray:
        return item.shape == shape and item.dtype.kind in "iuf"
    if type(item) not in (list, tuple) or len(item) != shape[0]:
        return False
    if len(shape) > 1:
        return all(_is_plain(row, shape[1:]) for row in item)
    return set(map(type, item)) <= {int, float}
