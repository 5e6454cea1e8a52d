"""What the tests share: sample puzzles, and ways to run the command and other processes."""

import csv
import io
import subprocess
import sys
import sysconfig
from pathlib import Path

import numpy as np

REPOSITORY = Path(__file__).resolve().parents[2]
COMMAND = Path(sysconfig.get_path("scripts"), "lanedoku")


def sample(name):
    return (REPOSITORY / "data" / f"{name}.txt").read_text().split()


def array_of(texts):
    joined = "".join(text or "." * 81 for text in texts).replace(".", "0")
    return np.frombuffer(joined.encode(), np.uint8).reshape(-1, 81) - np.uint8(ord("0"))


def texts_of(array):
    text = (array.reshape(-1, 81) + np.uint8(ord("0"))).tobytes().decode().replace("0", ".")
    return [text[start : start + 81] for start in range(0, len(text), 81)]


def run(*arguments, lines=None):
    """The installed command's output. It may have records without a result, but must finish."""
    text = "".join(f"{line}\n" for line in lines or [])
    done = subprocess.run(
        [COMMAND, *map(str, arguments)], input=text, capture_output=True, text=True, timeout=120
    )
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def table(*arguments, lines=None):
    """The columns of the command's CSV."""
    rows = list(csv.DictReader(io.StringIO(run(*arguments, "--format", "csv", lines=lines))))
    return {name: [row[name] for row in rows] for name in rows[0]}


def python(code, **options):
    """What some code prints in a new interpreter, which must end well and silently."""
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, timeout=120, **options
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


PUZZLES, SOLUTIONS = sample("minimal"), sample("minimal.answers")
AMBIGUOUS, UNSOLVABLE = sample("ambiguous"), sample("unsolvable")
MIXED = [it for three in zip(PUZZLES, AMBIGUOUS, UNSOLVABLE, strict=True) for it in three]
