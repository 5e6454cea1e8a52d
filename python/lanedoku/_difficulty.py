"""How hard puzzles are, and why."""

import json
from collections.abc import Mapping, Sequence, Set
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Errors, allows_damage, names, tenths, thread_count, whole
from ._batch import Batch, Puzzles
from ._results import Searched, Status, Traced

_levels, _techniques = _native.difficulty_names()

TECHNIQUES: tuple[str, ...] = tuple(_techniques)
"""The techniques' names, by the codes that `trace` gives. Any new one will come last."""

_WORDS = {"level": _levels, "technique": _techniques}
_RATINGS = ("se", "ep", "ed")
_POSITION = ("puzzle", "board", "marks")


def _limit(se_limit: float | None) -> int:
    return 255 if se_limit is None else min(tenths("se_limit", se_limit), 255)


def rate(
    puzzles: Puzzles,
    by: str | Sequence[str] = ("clues", "se", "depth", "search"),
    *,
    se_limit: float | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
) -> dict[str, Any]:
    """Measures difficulty, giving an array for "status" and one for each measure in `by`.

    `se` is Sudoku Explainer's rating, `ep` the highest up to the first digit, and `ed` the first
    step's. Each is NaN above any `se_limit`. `level` is the named range of `se`, and `technique`
    names the hardest step, or is `None` above the limit. `depth` is the depth of trial and error
    that singles need, and `search` the size of a plain search. A puzzle that is not `SOLVED` gets
    zeros, NaN for a rating and `None` for a name.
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
    return np.where(codes < 0, np.nan, codes / 10) if measure in _RATINGS else codes.clip(0)


def explain(
    puzzles: Puzzles,
    steps: int | None = None,
    *,
    se_limit: float | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
) -> Any:
    """Solves each puzzle as a person would, giving a dictionary for each.

    It has "status", "se" and "steps", as `lanedoku explain -f jsonl` writes them. Only the first
    `steps` are kept. Above any `se_limit` the status is `UNFINISHED`, "se" is `None` and the steps
    stop early. For a game in progress, use `hint`.
    """
    batch, explanations = Batch("puzzles", puzzles, allows_damage(errors)), []
    most = 2**31 if steps is None else whole("steps", steps, 1, 2**31)

    def take(status: int, text: str | None) -> None:
        found = {"se": None, "steps": []} if text is None else json.loads(text)
        if text is not None and found["se"] is None:
            status = Status.UNFINISHED
        explanations.append({"status": Status(status), **found})

    _native.explain(batch, _limit(se_limit), most, thread_count(threads), take)
    return batch.result(explanations)


def hint(
    puzzle: Any,
    board: Any = None,
    marks: Any = None,
    *,
    technique: str | None = None,
    all: bool = False,
) -> dict[str, Any]:
    """Says what a player should do next, as a dictionary of "status", "mistakes" and "steps".

    `puzzle` has the givens, and `board` those and the player's digits, each as a string, 81 numbers
    or 9 rows. `marks` is 81 lists or sets of digits, or 729 characters. `puzzle` may also be a
    dictionary with those three keys, or any text that `lanedoku hint` reads.

    The status is "mistake", "hint", "complete", "multiple" or "unsolvable". With marks a hint is
    one step, and without it is the steps that the next digit needs. `technique` asks for one
    technique, and `all` for every instance. A damaged position raises `ValueError`.
    """
    position = dict(puzzle) if isinstance(puzzle, Mapping) else {"puzzle": puzzle}
    position |= {key: it for key, it in (("board", board), ("marks", marks)) if it is not None}
    text = json.dumps({key: position.get(key) for key in _POSITION}, default=_as_list)
    status, mistakes, steps = json.loads(_native.hint(text, technique, all))
    return {"status": status, "mistakes": mistakes, "steps": steps}


def _as_list(value: Any) -> Any:
    """What JSON should hold for a set, an array or one of NumPy's numbers."""
    if isinstance(value, Set | range):
        return list(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a position holds strings, lists and arrays, not {type(value).__name__}")


@overload
def trace(
    puzzles: Puzzles,
    order: Literal["logic"] = "logic",
    *,
    errors: Errors = "raise",
    threads: int | None = None,
) -> Traced: ...
@overload
def trace(
    puzzles: Puzzles,
    order: Literal["search"],
    *,
    events: int | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
) -> Searched: ...
def trace(
    puzzles: Puzzles,
    order: str = "logic",
    *,
    events: int | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
) -> Traced | Searched:
    """Gives the order in which each puzzle is solved.

    "logic" is the order in which `explain` fills the blanks, whatever the rating. Both arrays are
    (N, 81) `int8`, padded with -1. That is all that a puzzle without exactly one solution gets.

    "search" is every single, guess and step back of a plain search, up to the first solution. A
    search of more than `events`, by default a million, is `TOO_LONG` and is left out.
    """
    if order not in ("logic", "search"):
        raise ValueError(f"order must be 'logic' or 'search', not {order!r}")
    batch = Batch("puzzles", puzzles, allows_damage(errors))
    if order == "search":
        most = 1_000_000 if events is None else whole("events", events, 1, 100_000_000)
        status, offsets = np.empty(batch.length, np.uint8), np.zeros(batch.length + 1, np.int64)
        codes = _native.search_trace(batch, most, thread_count(threads), status, offsets[1:])
        return Searched(codes, offsets, Status(status[0]) if batch.is_single else status)
    if events is not None:
        raise ValueError("events needs order='search'")
    cells, techniques = (np.full((batch.length, 81), -1, np.int8) for _ in range(2))
    _native.trace(batch, thread_count(threads), cells, techniques)
    return Traced(batch.result(cells), batch.result(techniques))
