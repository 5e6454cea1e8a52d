"""Times whole commands in turns, after checking their answers. See docs/performance.md."""

import argparse
import json
import os
import shlex
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

# How many symmetries of each corpus make about a quarter of a second of work.
CORPORA = {
    "kaggle": 3_000_000,
    "typical": 1_000_000,
    "17-clue": 1_000_000,
    "top1465": 250_000,
    "hardest": 50_000,
    "multi": 600_000,
    "sparse-traps": 300_000,
    "slow-grids": 4_000,
}


def rows(puzzle: str) -> list[list[int]]:
    digits = [int(cell) for cell in puzzle.replace(".", "0")]
    return [digits[start : start + 9] for start in range(0, 81, 9)]


def grid(puzzle: str) -> str:
    return "".join(" ".join(puzzle[start : start + 9]) + "\n" for start in range(0, 81, 9))


def marks(puzzle: str) -> str:
    def cell(clue: str) -> str:
        return "".join(digit if clue in (".", digit) else "." for digit in "123456789")

    return "".join(map(cell, puzzle))


LAYOUTS: dict[str, Callable[[list[str]], str]] = {
    "csv": lambda puzzles: "id,puzzle\n" + "".join(f"7,{it}\n" for it in puzzles),
    "spaced grids": lambda puzzles: "\n".join(map(grid, puzzles)),
    "document": lambda puzzles: "[" + ", ".join(json.dumps(rows(it)) for it in puzzles) + "]",
    "json lines": lambda puzzles: "".join(f'{{"puzzle": {rows(it)}}}\n' for it in puzzles),
}


class Bench:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder
        self.new: str = options.lanedoku
        self.old: str = options.baseline

    def output(self, command: str) -> bytes:
        ran = subprocess.run(shlex.split(command), capture_output=True, check=False)
        if ran.returncode > 1:
            raise SystemExit(f"{command}: {ran.stderr.decode()}")
        return ran.stdout

    def grown(self, name: str, count: int) -> Path:
        path = self.folder / f"{name}-{count}"
        source = self.options.corpora / f"{name}.txt"
        self.output(f"{self.new} generate {count} --seed 1 --from {source} -o {path}")
        return path

    def race(self, title: str, commands: dict[str, str], *, agree: bool, pin: bool = True) -> None:
        """Prints each command's best time, and its ratio to the first's."""
        if agree and len({self.output(command) for command in commands.values()}) != 1:
            raise SystemExit(f"{title}: the answers differ")
        cores = os.sched_getaffinity(0)
        os.sched_setaffinity(0, {max(cores)} if pin else cores)
        best = dict.fromkeys(commands, float("inf"))
        for _ in range(self.options.runs):
            for name, command in commands.items():
                (self.folder / "out").unlink(missing_ok=True)
                words, quiet = shlex.split(command), subprocess.DEVNULL
                start = time.perf_counter()
                subprocess.run(words, stdout=quiet, stderr=quiet, check=False)
                best[name] = min(best[name], time.perf_counter() - start)
        os.sched_setaffinity(0, cores)
        first = next(iter(best.values()))
        figures = (f"{name} {it * 1e3:.1f} ms ({it / first:.2f})" for name, it in best.items())
        print(f"{title}: {', '.join(figures)}", flush=True)

    def against_baseline(self, title: str, arguments: str) -> None:
        commands = {"new": f"{self.new} {arguments} -j1", "old": f"{self.old} {arguments} -j1"}
        self.race(title, commands, agree=True)

    def solve(self) -> None:
        for name, count in CORPORA.items():
            path = self.grown(name, count)
            for engine in self.options.engines.split(","):
                self.against_baseline(
                    f"{name} x{count} {engine}", f"solve {path} --engine {engine}"
                )
        for name, count in [("typical", 200_000), ("hardest", 10_000)]:
            path = self.grown(name, count)
            path.write_text("".join(f"{marks(it)}\n" for it in path.read_text().split()))
            for engine in self.options.engines.split(","):
                title = f"{name} as pencil marks x{count} {engine}"
                self.against_baseline(title, f"solve {path} --engine {engine}")

    def waits(self) -> None:
        typical, hardest = self.grown("typical", 50_000), self.grown("hardest", 60)
        self.against_baseline("dedup by solution", f"dedup {typical} --by solution")
        rated = self.options.corpora / "typical.txt"
        commands = {name: f"{it} rate {rated} --by se -j1" for name, it in self.builds().items()}
        self.race("rate typical", commands, agree=False)
        self.against_baseline("rate hardest", f"rate {hardest} --by se --se-limit 12")

    def supply(self) -> None:
        """The two builds make other puzzles, so each one's are checked by their level."""
        for count, level, symmetry in [
            (3000, "easy", ""),
            (300, "extreme", ""),
            (150, "extreme", "--symmetry rotational"),
        ]:
            options = f"generate {count} --seed 1 --level {level} {symmetry}".strip()
            made = self.folder / "made.txt"
            self.output(f"{self.new} {options} -o {made}")
            levels = self.output(f"{self.old} rate {made} --by level").split()
            if levels != [level.encode()] * count or self.output(
                f"{self.new} dedup {made} --by solution --keep repeats"
            ):
                raise SystemExit(f"{options}: a puzzle has another level, or is a repeat")
            commands = {name: f"{it} {options} -j1" for name, it in self.builds().items()}
            self.race(options, commands, agree=False)

    def split(self) -> None:
        path, out = self.folder / "distinct.txt", self.folder / "out"
        self.output(f"{self.new} generate 300000 --seed 1 -o {path}")
        commands = {
            "dedup": f"{self.new} dedup {path} --by solution -j1 -o {out}",
            "split": f"{self.new} split {path} --into out=0.98,test=0.02 -j1 -o {self.folder}/{{}}",
        }
        self.race("split x300000", commands, agree=False)
        formats = ["jsonl", "parquet"]
        commands = {it: f"{self.new} trace {path} --order search -j1 -f {it}" for it in formats}
        self.race("trace x300000", commands, agree=False)

    def peers(self) -> None:
        for name, count in list(CORPORA.items())[:6]:
            path = self.grown(name, count // 3)
            engines = self.options.engines.split(",")
            ours = {it: f"{self.new} solve {path} -j1 --engine {it}" for it in engines}
            peers = {Path(it).name: f"{it} {path} /dev/stdout" for it in self.options.peer}
            self.race(f"{name} x{count // 3}", ours | peers, agree=True)

    def other(self) -> None:
        typical = self.grown("typical", 200_000)
        self.against_baseline("portable", f"solve {typical} --engine portable")
        self.against_baseline("generate", "generate 20000 --seed 1")
        sparse = self.grown("17-clue", 40)
        sparse.write_text(sparse.read_text().replace("1", "."))
        self.against_baseline("count", f"count {sparse} --limit 1000000")
        pairs = self.folder / "pairs.csv"
        self.output(f"{self.new} solve {typical} --format csv -o {pairs}")
        self.against_baseline("augment", f"augment {pairs} --times 1 --seed 1")
        self.against_baseline("augment ten times", f"augment {pairs} --times 10 --seed 1")
        kaggle, out = self.grown("kaggle", 1_000_000), self.folder / "out"
        commands = {"dd": f"dd if={kaggle} of={out} bs=1M"}
        commands |= {name: f"{it} solve {kaggle} -o {out}" for name, it in self.builds().items()}
        self.race("all cores", commands, agree=False, pin=False)

    def builds(self) -> dict[str, str]:
        return {"new": self.new, "old": self.old}

    def layouts(self) -> None:
        lines = self.grown("typical", 500_000)
        commands = {"lines": f"{self.new} solve {lines} -j1"}
        for name, write in LAYOUTS.items():
            path = self.folder / name.replace(" ", "-")
            path.write_text(write(lines.read_text().split()))
            commands[name] = f"{self.new} solve {path} -j1"
            commands[f"old {name}"] = f"{self.old} solve {path} -j1"
        self.race("layouts", commands, agree=True)

    def data_sets(self) -> None:
        path = self.options.corpora / "typical.txt"
        commands = {Path(it).name: f"{it} {path} /dev/null" for it in self.options.peer[:1]}
        for command in ["canon", "dedup", "rate", "minimize", "augment --times 1", "solutions"]:
            commands[command] = f"{self.new} {command} {path} -j1"
        self.race("typical", commands, agree=False)


def main() -> None:
    parts = ["solve", "waits", "supply", "split", "peers", "other", "layouts", "data_sets"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "corpora", type=Path, help="a folder with kaggle.txt, typical.txt and so on"
    )
    parser.add_argument("baseline", help="an earlier build of lanedoku")
    parser.add_argument("--lanedoku", default="target/release/lanedoku")
    parser.add_argument("--peer", action="append", default=[], help="run as PEER INPUT OUTPUT")
    parser.add_argument("--engines", default="avx512,avx2")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", action="append", choices=parts)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for part in options.only or parts:
            getattr(Bench(options, Path(folder)), part)()


if __name__ == "__main__":
    main()
