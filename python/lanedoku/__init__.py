"""Solve, check, rate and make Sudoku puzzles by the million.

A *batch* is an array of shape (N, 81) or (N, 9, 9) with 0 for a blank, or a sequence of strings
such as a data frame's column. Grids come back as they went in, and one puzzle gives single results.

A damaged puzzle raises `ValueError` with its index and cause, unless `errors="status"`. `threads`
is one for each core by default.
"""

from typing import TYPE_CHECKING

from ._native import VERSION

__version__ = VERSION

__all__ = [
    "TECHNIQUES",
    "Loaded",
    "Searched",
    "Solved",
    "Status",
    "Suite",
    "Traced",
    "Verified",
    "augment",
    "canon",
    "count",
    "duplicates",
    "explain",
    "generate",
    "hint",
    "load",
    "minimize",
    "rate",
    "solutions",
    "solve",
    "solve_board",
    "split",
    "suite",
    "trace",
    "verify",
]

if TYPE_CHECKING:
    from ._data_sets import augment, canon, duplicates, generate, load, minimize, split, suite
    from ._difficulty import TECHNIQUES, explain, hint, rate, trace
    from ._results import Loaded, Searched, Solved, Status, Suite, Traced, Verified
    from ._solving import count, solutions, solve, solve_board, verify
else:
    # These are imported on first use, so that the command starts without NumPy.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'lanedoku' has no attribute {name!r}")
        from . import _data_sets, _difficulty, _results, _solving

        modules = (_results, _solving, _data_sets, _difficulty)
        home = next(module for module in modules if hasattr(module, name))
        return globals().setdefault(name, getattr(home, name))

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
