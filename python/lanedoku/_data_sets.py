"""Reading, making and preparing data sets."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import (
    Errors,
    RatingRange,
    WholeRange,
    allows_damage,
    ends,
    names,
    seed_or_drawn,
    tenths,
    thread_count,
    whole,
)
from ._batch import Batch, Puzzles
from ._results import Loaded, Suite
from ._solving import solve


def load(
    path: str | os.PathLike[str],
    column: str | int | None = None,
    *,
    answer_column: str | int | None = None,
    errors: Errors = "raise",
) -> Loaded:
    """Reads any file that the command reads: lines, tables, grids, JSON, NumPy or Parquet.

    The fields of the puzzles and the solutions are detected, unless `column` and `answer_column`
    give them by name or by number from 1. Whatever is passed over gives a warning.
    """
    puzzles, solutions, status, notes = _native.load(
        os.fsdecode(path),
        _field("column", column),
        _field("answer_column", answer_column),
        allows_damage(errors),
    )
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return Loaded(
        puzzles if isinstance(puzzles, list) else puzzles.reshape(-1, 81),
        None if solutions is None else solutions.reshape(-1, 81),
        status,
    )


def _field(name: str, choice: str | int | None) -> str | None:
    return choice if choice is None or isinstance(choice, str) else str(whole(name, choice, 1))


def _name(option: str, name: object) -> str:
    if not isinstance(name, str):
        raise TypeError(f"{option} must be one name, not {name!r}")
    return name


def _names(option: str, given: object) -> list[str] | None:
    if given is None:
        return None
    return [_name(option, it) for it in (names(given) if isinstance(given, Iterable) else [given])]


def generate(
    n: int,
    seed: int | None = None,
    *,
    clues: WholeRange | None = None,
    level: str | Sequence[str] | None = None,
    technique: str | Sequence[str] | None = None,
    se: RatingRange | None = None,
    depth: WholeRange | None = None,
    search: WholeRange | None = None,
    kind: str | Sequence[str] = "unique",
    symmetry: Literal["rotational", "mirror", "diagonal"] | None = None,
    from_: Puzzles | None = None,
    climb: bool = False,
    against: Puzzles | None = None,
    threads: int | None = None,
) -> NDArray[np.uint8]:
    """Makes an (n, 81) array of puzzles, by default minimal ones with one solution.

    The seed and the options decide the puzzles, and a shorter run is the start of a longer one. No
    new puzzle is a symmetry of another, and none shares a puzzle or a solution with `against`. A
    range is one value, or `(low, high)` with both ends included and `None` for an open one.

    `clues` spreads the numbers of clues evenly over a range. `level`, `technique`, `se`, `depth`
    and `search` keep only puzzles that `rate` would rate so. `kind` is "unique", "multiple",
    "unsolvable" or "clash". A list of levels, techniques or kinds takes turns. `symmetry` makes the
    clues symmetric. `from_` is a batch to make random symmetries of instead, with clues added to
    reach `clues`.

    What is too rare to draw, such as 17 clues or depth 2, is found by a search among neighbouring
    puzzles. `climb` forces that search, which then starts from `from_` and gives only new puzzles.
    """
    n, kinds = whole("n", n), names(kind)
    if from_ is not None and (kinds != ["unique"] or symmetry is not None):
        raise ValueError("from_ cannot be used with kind or symmetry")
    ratings = {
        "se": ends("se", se, tenths),
        "depth": ends("depth", depth, whole),
        "search": ends("search", search, whole),
    }
    options = {
        "clues": ends("clues", clues, whole),
        "ratings": [(measure, pair) for measure, pair in ratings.items() if pair],
        "kinds": [_name("kind", name) for name in kinds],
        "symmetry": None if symmetry is None else _name("symmetry", symmetry),
        "levels": _names("level", level),
        "techniques": _names("technique", technique),
        "climb": climb,
    }
    source = None if from_ is None else Batch("from_", from_, allows_damage=False)
    others = None if against is None else Batch("against", against, allows_damage=False)
    puzzles, given = np.empty((n, 81), np.uint8), (source, others)
    _native.generate(n, seed_or_drawn(seed), options, given, thread_count(threads), puzzles)
    return puzzles


def suite(n: int, seed: int | None = None, *, threads: int | None = None) -> Suite:
    """Makes `n` of the cases that break solvers. Any 25 in a row hold every kind."""
    puzzles = np.empty((whole("n", n), 81), np.uint8)
    tests = _native.suite(len(puzzles), seed_or_drawn(seed), thread_count(threads), puzzles)
    solutions, status = solve(puzzles, threads=threads)
    return Suite(puzzles, solutions, status, tests)


def canon(puzzles: Puzzles, *, errors: Errors = "raise", threads: int | None = None) -> Any:
    """Gives each grid's canonical form: of all its symmetries, the smallest as a number."""
    batch = Batch("puzzles", puzzles, allows_damage(errors))
    forms = batch.new_grids(batch.length)
    _native.canon(batch, thread_count(threads), forms)
    return batch.result(forms)


def minimize(
    puzzles: Puzzles,
    seed: int | None = None,
    *,
    errors: Errors = "raise",
    threads: int | None = None,
) -> Any:
    """Drops each clue that uniqueness does not need, in row order or a seeded random one.

    A puzzle without exactly one solution gets zeros, or `None`.
    """
    batch = Batch("puzzles", puzzles, allows_damage(errors))
    minimal, order = batch.new_grids(batch.length), None if seed is None else seed_or_drawn(seed)
    _native.minimize(batch, order, thread_count(threads), minimal)
    return batch.result(minimal)


def duplicates(
    puzzles: Puzzles,
    against: Puzzles | None = None,
    exact: bool = False,
    *,
    by: Literal["puzzle", "solution"] | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
) -> Any:
    """Says for each puzzle whether it repeats an earlier one, or has leaked from `against`.

    A repeat is a symmetry of an earlier puzzle. A leak is a symmetry of a puzzle in `against`, or
    has a symmetry of its solution. `by="puzzle"` compares no solutions, and `by="solution"`
    compares those of earlier puzzles too. With `exact`, only the same cells match. Returns a
    boolean array that is true for the rows that `lanedoku dedup` drops, which a damaged puzzle
    never is.
    """
    if by not in (None, "puzzle", "solution"):
        raise ValueError(f"by must be one of 'puzzle', 'solution', not {by!r}")
    batch = Batch("puzzles", puzzles, allows_damage(errors))
    others = None if against is None else Batch("against", against, batch.allows_damage)
    repeats = np.empty(batch.length, np.bool_)
    by_solution = None if by is None else by == "solution"
    _native.duplicates(batch, others, exact, by_solution, thread_count(threads), repeats)
    return batch.result(repeats)


def split(
    puzzles: Puzzles,
    into: Mapping[str, float],
    seed: int = 0,
    *,
    errors: Errors = "raise",
    threads: int | None = None,
) -> Any:
    """Gives the name of each puzzle's part, for shares such as `{"train": 0.9, "test": 0.1}`.

    No two parts share a puzzle or a solution, even in disguise. A puzzle's part depends only on
    its solution, the shares in their order, and the seed. A damaged puzzle gets the first part.
    """
    if not isinstance(into, Mapping):
        raise TypeError(f"into must map each part's name to its share, not {into!r}")
    batch, seed = (
        Batch("puzzles", puzzles, allows_damage(errors)),
        whole("seed", seed, 0, 2**64 - 1),
    )
    parts = np.empty(batch.length, np.int64)
    _native.split(batch, list(into.values()), seed, thread_count(threads), parts)
    return batch.result(np.array(list(into), object)[parts])


def augment(
    puzzles: Puzzles,
    solutions: Puzzles | None = None,
    times: int = 1,
    seed: int | None = None,
    *,
    errors: Errors = "raise",
    threads: int | None = None,
) -> Any:
    """Gives each puzzle `times` times running, under random symmetries.

    With `solutions`, returns a pair of batches in which each solution has moved with its puzzle.
    A solution that does not keep its puzzle's clues counts as damaged.

    A symmetry depends on the seed and the puzzle's cells, not on its place in the batch, so use a
    new seed, or none, for each epoch. One puzzle gives a batch if `times` is above 1.
    """
    is_lenient, times = allows_damage(errors), whole("times", times, 1)
    seed, threads = seed_or_drawn(seed), thread_count(threads)
    if times == 1 and (lone := _native.augment_lone(puzzles, solutions, seed)) is not None:
        return lone
    first = Batch("puzzles", puzzles, is_lenient)
    batches = [first]
    if solutions is not None:
        batches.append(Batch("solutions", solutions, first.allows_damage))
        batches[1].check_paired_with(first)
    count = whole("the number of copies", first.length * times)
    parts = [(batch, batch.new_grids(count)) for batch in batches]
    blank = "0" if "0" in first.first_text and first.first_text.isdigit() else "."
    _native.augment(parts, times, seed, blank, threads)
    copies = [grids if times > 1 else first.result(grids) for _, grids in parts]
    return copies[0] if solutions is None else tuple(copies)
