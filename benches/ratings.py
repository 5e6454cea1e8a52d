"""Times `rate` beside skfr, and Python's `trace`. See docs/performance.md."""

import argparse
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import lanedoku


def best_times(runs: int, *tasks: Callable[[], object]) -> list[float]:
    """Runs the tasks in turns."""
    best = [float("inf")] * len(tasks)
    for _ in range(runs):
        for index, task in enumerate(tasks):
            start = time.perf_counter()
            task()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def race(title: str, rows: list[tuple[str, str]], options: argparse.Namespace) -> None:
    """Each row is a puzzle and its published rating."""
    with tempfile.TemporaryDirectory() as folder:
        puzzles = lanedoku.augment([puzzle for puzzle, _ in rows], seed=1)
        Path(folder, "in.txt").write_text("".join(it.replace("0", ".") + "\n" for it in puzzles))
        run = partial(subprocess.run, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        rate = ["rate", "in.txt", "--by", "se", "--se-limit", "12", "-j1", "-q", "-o", "out.txt"]
        ours, theirs = best_times(
            options.runs,
            partial(run, [options.lanedoku.resolve(), *rate]),
            partial(run, [options.skfr.resolve(), "--input=in"]),
        )
        skfr_lines = Path(folder, "in_rat.txt").read_text().splitlines()
        answers = {
            "lanedoku": (ours, Path(folder, "out.txt").read_text().split()),
            "skfr": (theirs, [line.split("ED=")[1].split("/")[0] for line in skfr_lines]),
        }
    for name, (seconds, ratings) in answers.items():
        exact = sum(it == label for it, (_, label) in zip(ratings, rows, strict=True)) / len(rows)
        print(f"{title}, {name}: {seconds / len(rows) * 1e3:.3f} ms a puzzle, {exact:.1%} exact")
    print(f"{title}: {theirs / ours:.1f} times as fast", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="a folder with typical.txt and labels/")
    parser.add_argument("skfr", type=Path)
    parser.add_argument("--lanedoku", type=Path, default="target/release/lanedoku")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth puzzle")
    options = parser.parse_args()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    def table(name: str) -> list[list[str]]:
        lines = (options.corpora / "labels" / name).read_text().splitlines()
        return [line.split("\t") for line in lines[1:]]

    puzzles = (options.corpora / "typical.txt").read_text().split()
    typical = list(zip(puzzles, (row[0] for row in table("typical.tsv")), strict=True))
    hard = [(puzzle, label) for puzzle, label in table("se-hard.tsv")]
    for title, rows in {
        "typical": typical,
        "8.9 to 10.3": [row for row in hard if float(row[1]) < 10.5],
        "10.6 and up": [row for row in hard if float(row[1]) > 10.5],
    }.items():
        race(title, rows[:: options.every], options)

    grids = lanedoku.load(options.corpora / "typical.txt").puzzles
    easy = lanedoku.augment(grids[lanedoku.rate(grids, "depth")["depth"] == 0], times=20, seed=1)
    if ((lanedoku.trace(easy).cells >= 0).sum(1) != (easy == 0).sum(1)).any():
        raise SystemExit("a trace is not complete")
    [seconds] = best_times(options.runs, partial(lanedoku.trace, easy, threads=1))
    print(f"trace, where singles suffice: {len(easy) / seconds:.0f} puzzles a second")


if __name__ == "__main__":
    main()
