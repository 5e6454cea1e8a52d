"""Solving and checking."""

import math
from collections.abc import Mapping, MutableSequence, Sequence
from typing import Any, Literal

import numpy as np

from . import _native
from ._answers import is_chat, plain_answer
from ._arguments import Errors, allows_damage, thread_count, whole
from ._batch import Batch, Puzzles
from ._results import Solved, Status, Verified

_MOST_COUNTED = 1000
_STATUSES = tuple(Status)


def solve(
    puzzles: Puzzles,
    solution: Literal["unique", "any", "smallest"] = "unique",
    *,
    errors: Errors = "raise",
    threads: int | None = None,
) -> Solved:
    """Gives each puzzle's solution and `Status`.

    A puzzle with several solutions is `MULTIPLE` and gets none, unless `solution` asks for "any"
    of them or the "smallest". Strings of 729 pencil marks are taken too.
    """
    is_lenient, threads = allows_damage(errors), thread_count(threads)
    if lone := _native.solve_lone(puzzles, solution):
        return Solved(lone[0], _STATUSES[lone[1]])
    batch = Batch("puzzles", puzzles, is_lenient)
    grids, status = batch.new_grids(batch.length), np.empty(batch.length, np.uint8)
    _native.solve(batch, solution, threads, status, grids)
    return Solved(grids[0], Status(status[0])) if batch.is_single else Solved(grids, status)


def solve_board(board: Sequence[MutableSequence[str]]) -> None:
    """Fills the blanks of nine lists of nine one-character strings, in place.

    Raises `ValueError`, and changes nothing, unless the board has exactly one solution.
    """
    expected = "board must be nine lists of nine one-character strings"
    if not isinstance(board, Sequence | np.ndarray) or isinstance(board, str):
        raise TypeError(f"{expected}, not {type(board).__name__}")
    if len(board) != 9:
        raise ValueError(f"{expected}, but it has {len(board)} rows")
    for at, row in enumerate(board):
        if not isinstance(row, MutableSequence | np.ndarray):
            raise TypeError(f"{expected}, but board[{at}] is of type {type(row).__name__}")
        if len(row) != 9:
            raise ValueError(f"{expected}, but board[{at}] has {len(row)} cells")
        for column, cell in enumerate(row):
            if not isinstance(cell, str) or len(cell) != 1:
                error = ValueError if isinstance(cell, str) else TypeError
                raise error(f"{expected}, but board[{at}][{column}] is {cell!r}")
    solution = _native.solve_board([list(row) for row in board])
    for row, digits in zip(board, solution, strict=True):
        for column, digit in enumerate(digits):
            row[column] = digit


def count(
    puzzles: Puzzles,
    limit: int | None = None,
    *,
    errors: Errors = "raise",
    threads: int | None = None,
) -> Any:
    """Counts each puzzle's solutions, stopping at `limit`.

    Returns an `int64` array, in which a damaged puzzle is -1 under `errors="status"`. Without a
    limit every count is exact, and a puzzle with over 1000 solutions raises `ValueError`.
    """
    batch = Batch("puzzles", puzzles, allows_damage(errors))
    counts = np.empty(batch.length, np.int64)
    most = _MOST_COUNTED + 1 if limit is None else whole("limit", limit, 1)
    _native.count(batch, most, thread_count(threads), counts)
    if limit is None and (counts == most).any():
        raise ValueError(
            f"puzzles[{counts.argmax()}] has more than {_MOST_COUNTED} solutions; "
            "give a limit at which to stop counting"
        )
    return batch.result(counts)


def solutions(puzzle: Puzzles, limit: int = 1000) -> Any:
    """Lists one puzzle's solutions in rising order, as a batch.

    Raises `ValueError` if there are more than `limit`, which may be up to ten million.
    """
    batch = Batch("puzzle", puzzle, allows_damage=False)
    if not batch.is_single:
        raise ValueError(f"solutions() takes one puzzle, not a batch of {batch.length}")
    return _native.solutions(batch, whole("limit", limit, 1, 10_000_000), batch.new_grids)


def verify(
    puzzles: Puzzles,
    answers: Puzzles | Mapping[str, Any] | None,
    *,
    strict: bool = False,
    unique: bool = False,
    tag: str | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
) -> Verified:
    """Judges an answer for each puzzle, or many for one, and counts the blanks filled rightly.

    An answer may be any numbers, any text, chat messages or `None`: what is not right is wrong.
    Only another type raises `TypeError`. Of a chat, the assistant's last message counts. Of text,
    reasoning in `<think>` never counts, and an `<answer>` is all that does if there is one; a `tag`
    must be there. An answer is right if its last grid is a solution, or if it truly says that the
    puzzle has several solutions or none. Under `strict` that must be the word "multiple" or
    "unsolvable". `unique` also fails a solution that is not the only one.
    """
    batch = Batch("puzzles", puzzles, allows_damage(errors))
    if hasattr(answers, "as_py") or (batch.is_single and is_chat(answers)):
        answers = plain_answer(answers)
    claims = Batch("answers", answers, allows_damage=True, is_answers=True)
    if batch.is_single and claims.length != 1:
        batch.repeat(claims.length)
    claims.check_paired_with(batch)
    verdicts = np.empty(batch.length, np.uint8)
    blanks, blanks_right, blanks_wrong = (np.empty(batch.length, np.int64) for _ in range(3))
    out = (verdicts, blanks, blanks_right, blanks_wrong)
    rules = (strict, unique, tag)
    names, counted = _native.verify(batch, claims, rules, thread_count(threads), out)
    right, reason = verdicts == 0, np.array(names, dtype=object)[verdicts]
    return Verified(
        batch.result(right),
        batch.result(reason),
        batch.result(blanks),
        batch.result(blanks_right),
        int(blanks_right.sum()) / counted if counted else math.nan,
        batch.result(blanks_wrong),
    )
