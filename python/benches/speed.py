"""Times the package on one thread, beside the command, lib-sudoku and py-sudoku.

Every answer is checked first. The contestants then take turns, and each one's best time counts.
The exit status is 1 if a target is missed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import datasets
import lib_sudoku
import numpy as np
import polars as pl
import pyarrow as pa
import sudoku
from numpy.typing import NDArray

import lanedoku

Cells = NDArray[np.uint8]

SMALL_BATCH = 64

COLUMNS = ("Polars Array", "Arrow list", "Hugging Face")


class Contestant(NamedTuple):
    rows: int
    run: Callable[[], Any]
    is_right: Callable[[Any], bool]


def texts_of(cells: Cells) -> list[str]:
    text = (cells + np.uint8(ord("0"))).tobytes().decode().replace("0", ".")
    return [text[start : start + 81] for start in range(0, len(text), 81)]


def contestants(puzzles: Cells, command: str, folder: Path) -> dict[str, Contestant]:
    texts, integers, rows = texts_of(puzzles), puzzles.astype(np.int64), len(puzzles)
    (folder / "in.txt").write_text("\n".join(texts) + "\n")
    batches = np.split(puzzles, range(SMALL_BATCH, rows, SMALL_BATCH))
    in_polars = pl.Series(puzzles)
    in_arrow = pa.ListArray.from_arrays(np.arange(0, 81 * rows + 1, 81), puzzles.ravel())
    in_data_set = datasets.Dataset(pa.table({"puzzle": in_arrow}))["puzzle"]
    traced = puzzles[:100_000]
    flat = [bytearray(row.tobytes()) for row in puzzles[:2000]]
    boards = puzzles[:10].reshape(-1, 9, 9).tolist()
    solutions, forms = lanedoku.solve(puzzles).solutions, lanedoku.canon(puzzles[:10_000])

    def solves(answers: Any) -> bool:
        marks = lanedoku.verify(puzzles[: len(answers)], answers, strict=True)
        return len(answers) > 0 and bool(marks.right.all())

    def are_copies(copies: Cells) -> bool:
        return np.array_equal(lanedoku.canon(copies[: len(forms)]), forms)

    def are_pairs(pair: tuple[Cells, Cells]) -> bool:
        return are_copies(pair[0]) and bool(lanedoku.verify(*pair).right.all())

    def search() -> lanedoku.Searched:
        return lanedoku.trace(traced, "search", threads=1)

    def end_in_solutions(traces: lanedoku.Searched) -> bool:
        """The last digit that a trace puts in each cell must be the solution's."""
        owners = np.repeat(np.arange(len(traced)), np.diff(traces.offsets))
        grids, is_digit = traced.reshape(-1, 9, 9).copy(), traces.events < 2000
        codes = traces.events[is_digit]
        grids[owners[is_digit], codes // 100 % 10 - 1, codes // 10 % 10 - 1] = codes % 10
        return solves(grids)

    def run_command(output: str | Path) -> None:
        words = [command, "solve", "-q", "-j", "1", str(folder / "in.txt")]
        with open(output, "wb") as file:
            subprocess.run(words, stdout=file, check=True)

    def command_solves(_: None) -> bool:
        run_command(folder / "out.txt")
        return (folder / "out.txt").read_text().split() == texts_of(solutions)

    def solve(batch: Any) -> Any:
        return lanedoku.solve(batch, threads=1).solutions

    def augment(batch: Cells, answers: Cells | None = None) -> Any:
        return lanedoku.augment(batch, answers, seed=1, threads=1)

    return {
        "command, output discarded": Contestant(
            rows, lambda: run_command(os.devnull), command_solves
        ),
        "uint8 array": Contestant(rows, lambda: solve(puzzles), solves),
        "int64 array": Contestant(rows, lambda: solve(integers), solves),
        "Polars Array": Contestant(rows, lambda: solve(in_polars), solves),
        "Arrow list": Contestant(rows, lambda: solve(in_arrow), solves),
        "Hugging Face": Contestant(rows, lambda: solve(in_data_set), solves),
        "list of strings": Contestant(rows, lambda: solve(texts), solves),
        "batches of 64": Contestant(
            rows, lambda: [solve(it) for it in batches], lambda it: solves(np.vstack(it))
        ),
        "one string a call": Contestant(
            len(flat), lambda: [solve(it) for it in texts[: len(flat)]], solves
        ),
        "lib-sudoku": Contestant(
            len(flat),
            lambda: [lib_sudoku.solve(bytearray(it)) for it in flat],
            lambda answers: solves([list(it) for it in answers]),
        ),
        "py-sudoku": Contestant(
            len(boards), lambda: [sudoku.Sudoku(3, board=it).solve().board for it in boards], solves
        ),
        "search traces": Contestant(len(traced), search, end_in_solutions),
        "augment": Contestant(rows, lambda: augment(puzzles), are_copies),
        "augment, with solutions": Contestant(rows, lambda: augment(puzzles, solutions), are_pairs),
        "augment, batches of 64": Contestant(
            rows, lambda: [augment(it) for it in batches], lambda it: are_copies(np.vstack(it))
        ),
    }


def best_times(field: dict[str, Contestant], runs: int) -> dict[str, float]:
    """Microseconds for each row."""
    best = dict.fromkeys(field, float("inf"))
    for _ in range(runs):
        for name, contestant in field.items():
            start = time.perf_counter()
            result = contestant.run()
            best[name] = min(best[name], (time.perf_counter() - start) * 1e6 / contestant.rows)
            del result
    return best


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="puzzles with one solution each, repeated to make up the rows")
    parser.add_argument("--command", default="lanedoku", help="the executable to compare with")
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    puzzles = np.resize(lanedoku.load(options.file).puzzles, (options.rows, 81))
    with tempfile.TemporaryDirectory() as folder:
        field = contestants(puzzles, options.command, Path(folder))
        for name, contestant in field.items():
            if not contestant.is_right(contestant.run()):
                sys.exit(f"{name}: wrong answers")
        times = best_times(field, options.runs)

    print(f"{'':28}{'rows':>10}{'us a row':>12}")
    for name, each in times.items():
        print(f"{name:28}{field[name].rows:10}{each:12.3f}")
    command, array = times["command, output discarded"], times["uint8 array"]
    targets = [
        ("uint8 array / command", array / command, 1.0),
        ("list of strings / command", times["list of strings"] / command, 2.0),
        *((f"{name} / uint8 array", times[name] / array, 2.0) for name in COLUMNS),
        ("batches of 64 / uint8 array", times["batches of 64"] / array, 3.0),
        ("augment, us a row", times["augment"], 0.1),
        ("search traces, us a row", times["search traces"], 20.0),
    ]
    print()
    for name, value, most in targets:
        print(f"{name:28}{value:10.3f}  at most {most}: {'met' if value <= most else 'MISSED'}")
    return int(any(value > most for _, value, most in targets))


if __name__ == "__main__":
    sys.exit(main())
