"""How hard puzzles are, and why."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Errors, allows_damage, names, tenths, thread_count, whole
from ._batch import Batch, Puzzles
from ._results import Status, Traced

_levels, _techniques = _native.difficulty_names()

TECHNIQUES: tuple[str, ...] = tuple(_techniques)
"""The techniques' names, by the codes that `trace` gives. Any new one will come last."""

_WORDS = {"level": _levels, "technique": _techniques}


def _limit(se_limit: float) -> int:
    return min(tenths("se_limit", se_limit), 255)


def rate(
    puzzles: Puzzles,
    by: str | Sequence[str] = ("clues", "se", "depth", "search"),
    *,
    se_limit: float = 9.5,
    errors: Errors = "raise",
    threads: int | None = None,
) -> dict[str, Any]:
    """Measures difficulty, giving an array for "status" and one for each measure in `by`.

    `se` is Sudoku Explainer's rating, and NaN above `se_limit`; 12 rates everything. `level` is its
    named range, and `technique` names the hardest step, or is `None` above the limit. `depth` is
    the depth of trial and error that singles need, and `search` the size of a plain search. A
    puzzle that is not `SOLVED` gets zeros, NaN for `se` and `None` for a name.
    """
    batch, measures = Batch("puzzles", puzzles, allows_damage(errors)), names(by)
    if not measures or len(set(measures)) < len(measures):
        raise ValueError(f"by must name at least one measure, and none twice, not {by!r}")
    status = np.empty(batch.length, np.uint8)
    columns = [(measure, np.empty(batch.length, np.int64)) for measure in measures]
    _native.rate(batch, _limit(se_limit), thread_count(threads), status, columns)
    figures = {name: batch.result(_figures(name, codes)) for name, codes in columns}
    return {"status": Status(status[0]) if batch.is_single else status, **figures}


def _figures(measure: str, codes: NDArray[np.int64]) -> Any:
    """A code of -1 stands for a figure that is not known."""
    if measure in _WORDS:
        return np.array([*_WORDS[measure], None], object)[codes]
    return np.where(codes < 0, np.nan, codes / 10) if measure == "se" else codes.clip(0)


def explain(
    puzzles: Puzzles,
    steps: int | None = None,
    *,
    se_limit: float = 9.5,
    errors: Errors = "raise",
    threads: int | None = None,
) -> Any:
    """Solves each puzzle as a person would, giving a dictionary for each.

    It has "status", "se" and "steps", as `lanedoku explain -f jsonl` writes them. Only the first
    `steps` are kept, and the very first is the easiest there is, so `steps=1` gives a hint. Above
    `se_limit`, "se" is `None` and the steps stop early.
    """
    batch, explanations = Batch("puzzles", puzzles, allows_damage(errors)), []
    most = 2**31 if steps is None else whole("steps", steps, 1, 2**31)

    def take(status: int, text: str | None) -> None:
        found = {"se": None, "steps": []} if text is None else json.loads(text)
        explanations.append({"status": Status(status), **found})

    _native.explain(batch, _limit(se_limit), most, thread_count(threads), take)
    return batch.result(explanations)


def trace(puzzles: Puzzles, *, errors: Errors = "raise", threads: int | None = None) -> Traced:
    """Gives the order in which `explain` fills each puzzle's blanks, whatever its rating.

    Both arrays are (N, 81) `int8`, padded with -1. That is all that a puzzle without exactly one
    solution gets.
    """
    batch = Batch("puzzles", puzzles, allows_damage(errors))
    cells, techniques = (np.full((batch.length, 81), -1, np.int8) for _ in range(2))
    _native.trace(batch, thread_count(threads), cells, techniques)
    return Traced(batch.result(cells), batch.result(techniques))
