from collections.abc import Callable, Sequence
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._batch import Batch

__all__ = [
    "VERSION",
    "augment",
    "augment_lone",
    "canon",
    "count",
    "difficulty_names",
    "duplicates",
    "explain",
    "generate",
    "hint",
    "load",
    "minimize",
    "rate",
    "run_command",
    "search_trace",
    "solutions",
    "solve",
    "solve_board",
    "solve_lone",
    "split",
    "suite",
    "trace",
    "verify",
]

_Bytes: TypeAlias = NDArray[np.uint8]
_Integers: TypeAlias = NDArray[np.int64]
_Grids: TypeAlias = _Bytes | list[str | None]

VERSION: Final[str]

def augment(
    parts: Sequence[tuple[Batch, _Grids]], times: int, seed: int, blank: str, threads: int | None
) -> None: ...
def augment_lone(puzzle: object, solution: object, seed: int) -> object: ...
def canon(batch: Batch, threads: int | None, out: _Grids) -> None: ...
def count(batch: Batch, limit: int, threads: int | None, out: _Integers) -> None: ...
def difficulty_names() -> tuple[list[str], list[str]]: ...
def duplicates(
    batch: Batch,
    against: Batch | None,
    exact: bool,
    by_solution: bool | None,
    threads: int | None,
    out: NDArray[np.bool_],
) -> None: ...
def explain(
    batch: Batch,
    se_limit: int,
    steps: int,
    threads: int | None,
    take: Callable[[int, str | None], None],
) -> None: ...
def generate(
    count: int,
    seed: int,
    options: dict[str, Any],
    given: tuple[Batch | None, Batch | None],
    threads: int | None,
    out: _Grids,
) -> None: ...
def hint(position: str, technique: str | None, all: bool) -> str: ...
def load(
    path: str, column: str | None, answer_column: str | None, allows_damage: bool
) -> tuple[_Grids, _Bytes | None, _Bytes, list[str]]: ...
def minimize(batch: Batch, seed: int | None, threads: int | None, out: _Grids) -> None: ...
def rate(
    batch: Batch,
    se_limit: int,
    threads: int | None,
    status: _Bytes,
    out: Sequence[tuple[str, _Integers]],
) -> None: ...
def run_command(arguments: Sequence[str], launcher: Sequence[str]) -> int: ...
def search_trace(
    batch: Batch, events: int, threads: int | None, status: _Bytes, ends: _Integers
) -> NDArray[np.int16]: ...
def solutions(batch: Batch, limit: int, allocate: Callable[[int], _Grids]) -> _Grids: ...
def solve(
    batch: Batch, solution: str, threads: int | None, status: _Bytes, out: _Grids
) -> None: ...
def solve_board(board: Sequence[Sequence[str]]) -> list[list[str]]: ...
def solve_lone(puzzle: object, solution: str) -> tuple[object, int] | None: ...
def split(
    batch: Batch, shares: Sequence[float], seed: int, threads: int | None, out: _Integers
) -> None: ...
def suite(count: int, seed: int, threads: int | None, out: _Grids) -> list[str]: ...
def trace(
    batch: Batch, threads: int | None, cells: NDArray[np.int8], techniques: NDArray[np.int8]
) -> None: ...
def verify(
    batch: Batch,
    answers: Batch,
    rules: tuple[bool, bool, str | None],
    threads: int | None,
    out: tuple[_Bytes, _Integers, _Integers, _Integers],
) -> tuple[list[str], int]: ...
