"""What the functions return.

A field's type follows the input: an array or a list for a batch, and one value for one puzzle.
"""

import enum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Status(enum.IntEnum):
    """What became of a puzzle. A batch's statuses are a `uint8` array of these values."""

    SOLVED = 0
    MULTIPLE = 1
    UNSOLVABLE = 2
    INVALID = 3
    UNFINISHED = 4
    """Only from `explain`, whose steps `se_limit` has cut short."""
    TOO_LONG = 5
    """Only from `trace`, for a search with more than `events`."""


class Solved(NamedTuple):
    """The result of `solve`."""

    solutions: Any
    """Grids in the form of the puzzles, with zeros or `None` where there is no solution to give."""
    status: Any
    """Each puzzle's `Status`."""


class Verified(NamedTuple):
    """The result of `verify`."""

    right: Any
    """Whether each answer is right."""
    reason: Any
    """"right", "invalid", "clue-changed", "rule-broken", "not-unique", "wrong-verdict" or
    "missing"."""
    blanks: Any
    """Each puzzle's number of blanks."""
    blanks_right: Any
    """How many of those are filled as in the solution, or 0 if there is not exactly one."""
    cell_accuracy: float
    """The share of blanks filled rightly over all the puzzles with one solution, or NaN if none."""
    blanks_wrong: Any
    """How many blanks are filled with another digit, or 0 if there is not exactly one solution."""


class Traced(NamedTuple):
    """The result of `trace`."""

    cells: NDArray[np.int8]
    """The blanks in the order in which they are filled, each as its index from 0 to 80."""
    techniques: NDArray[np.int8]
    """For each, the hardest technique since the one before, as an index into `TECHNIQUES`."""


class Searched(NamedTuple):
    """The result of `trace` with `order="search"`."""

    events: NDArray[np.int16]
    """All puzzles' events. 472 places a 2 in row 4, column 7; 1472 guesses it; 2000 goes back."""
    offsets: NDArray[np.int64]
    """N + 1 places, so that puzzle `i` has `events[offsets[i]:offsets[i + 1]]`."""
    status: Any
    """Each puzzle's `Status`. One that is not `SOLVED` has no events."""


class Loaded(NamedTuple):
    """The result of `load`."""

    puzzles: Any
    """An (N, 81) `uint8` array, or a list of strings for a file of pencil marks."""
    solutions: NDArray[np.uint8] | None
    """The file's own solutions, unchecked, with zeros for a record that has none."""
    status: NDArray[np.uint8]
    """`Status.INVALID` for a damaged record, whose puzzle is zeros, and 0 for the others."""


class Suite(NamedTuple):
    """The result of `suite`."""

    puzzles: NDArray[np.uint8]
    """An (N, 81) array."""
    solutions: NDArray[np.uint8]
    """With zeros for a puzzle without exactly one."""
    status: NDArray[np.uint8]
    """Each puzzle's `Status`."""
    tests: list[str]
    """A few words on what each puzzle is for."""
