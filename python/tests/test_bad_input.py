"""Bad input names its index and cause. Nothing is wrapped, rounded or skipped."""

import io
import random
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import lanedoku
from lanedoku import Status
from support import PUZZLES, SOLUTIONS, array_of

BATCH_FUNCTIONS = [
    lanedoku.solve,
    lanedoku.count,
    lanedoku.canon,
    lanedoku.minimize,
    lanedoku.duplicates,
    lanedoku.rate,
    lanedoku.augment,
]


def assert_only_damaged(puzzles, index, cause):
    with pytest.raises(ValueError, match=rf"^puzzles\[{index}\]: .*{cause}"):
        lanedoku.solve(puzzles)
    solutions, status = lanedoku.solve(puzzles, errors="status")
    assert status.tolist() == [Status.INVALID * (at == index) for at in range(len(puzzles))]
    assert solutions[index] is None or not solutions[index].any()


@pytest.mark.parametrize(
    ("dtype", "value", "shown"),
    [
        ("u1", 10, "10"),
        ("i1", -1, "-1"),
        ("i8", 256, "256"),
        ("i8", 2**32 + 1, "4294967297"),
        ("u8", 2**64 - 1, r"1844674407370955\d+"),
        ("f4", 0.5, "0.5"),
        ("f8", np.nan, "NaN"),
        ("f8", np.inf, "inf"),
        ("g", 1 + np.finfo("g").eps, r"\S+"),
        ("O", None, "None"),
        ("O", "12", "'12'"),
        ("O", True, "True"),
        ("O", 10**30, r"1000\d+"),
    ],
)
def test_a_bad_cell(dtype, value, shown):
    puzzles = array_of(PUZZLES * 3).astype(dtype)
    puzzles[2500, 11] = value
    assert_only_damaged(puzzles, 2500, f"found {shown} at r2c3")


def test_a_masked_cell():
    puzzles = np.ma.array(array_of(PUZZLES))
    puzzles[4, 0] = np.ma.masked
    assert_only_damaged(puzzles, 4, "r1c1")


@pytest.mark.parametrize("index", [0, 5])
@pytest.mark.parametrize(
    "column", [list, pd.Series, lambda it: pd.Series(it, dtype="string"), pl.Series, pa.array]
)
def test_a_missing_value(column, index):
    assert_only_damaged(column([*PUZZLES[:index], None, *PUZZLES[:5]]), index, "missing value")


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        (PUZZLES[0][:80], "80"),
        ("x" + PUZZLES[0][1:], "x"),
        ("", "found"),
        ("\ud800" * 81, "found"),
        ("1" * 2_000_000, "over 1 MiB"),
        (1234, "the number 1234"),
        ([0] * 80, r"shape \(80,\)"),
        ({}, "expected 81 cells"),
    ],
    ids=range(8),
)
def test_a_bad_item(item, cause):
    assert_only_damaged([*PUZZLES[:3], item], 3, cause)
    assert_only_damaged([*array_of(PUZZLES[:3]).tolist(), item], 3, cause)


@pytest.mark.parametrize("function", BATCH_FUNCTIONS)
def test_the_first_fault_is_the_one_named(function):
    puzzles = array_of(PUZZLES * 9)
    puzzles[[70, 71, 8000], 0] = 10
    with pytest.raises(ValueError, match=r"^puzzles\[70\]"):
        function(puzzles, threads=4)


def test_a_fault_names_its_argument():
    with pytest.raises(ValueError, match=r"^against\[1\]"):
        lanedoku.duplicates(PUZZLES, [PUZZLES[0], "?"])
    with pytest.raises(ValueError, match=r"^solutions\[1\]"):
        lanedoku.augment(PUZZLES[:2], [SOLUTIONS[0], "?"])
    with pytest.raises(ValueError, match=r"^puzzles: found 10 at r1c1"):
        lanedoku.solve([10] * 81)


@pytest.mark.parametrize("errors", ["raise", "status"])
def test_a_column_that_became_numbers(errors):
    text = "\n".join(["puzzle", *PUZZLES[:81]]).replace(".", "0")
    floats = pd.read_csv(io.StringIO(text), dtype=float)["puzzle"]
    integers = pd.Series([int(line) for line in text.split()[1:]], dtype=object)
    for column in (floats, floats[:5], floats.to_numpy(), integers):
        with pytest.raises(ValueError, match="dtype=str"):
            lanedoku.solve(column, errors=errors)


@pytest.mark.parametrize("shape", [(5, 80), (5, 9), (5, 9, 8), (2, 5, 81), (5, 81, 1), (0, 0)])
def test_a_wrong_shape(shape):
    with pytest.raises(ValueError, match=r"has shape .* expected an array of shape \(N, 81\)"):
        lanedoku.solve(np.zeros(shape, np.uint8), errors="status")


@pytest.mark.parametrize(
    "given",
    [
        None,
        5,
        {"puzzle": PUZZLES},
        set(PUZZLES),
        iter(PUZZLES),
        Path("puzzles.txt"),
        *(np.zeros((2, 81), dtype) for dtype in (bool, complex, "M8[s]")),
    ],
)
def test_a_wrong_type(given):
    with pytest.raises(TypeError, match=r"^puzzles"):
        lanedoku.solve(given)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: lanedoku.solve(PUZZLES, "first"), ValueError, "'unique', 'any', 'smallest'"),
        (lambda: lanedoku.solve(PUZZLES, errors="ignore"), ValueError, "errors must be"),
        (lambda: lanedoku.solve(PUZZLES, threads=0), ValueError, "threads must be at least 1"),
        (lambda: lanedoku.solve(pd.DataFrame({"a": PUZZLES})), ValueError, "choose one column"),
        (lambda: lanedoku.count(PUZZLES, 0), ValueError, "limit must be at least 1"),
        (lambda: lanedoku.count(PUZZLES, 1e6), TypeError, "limit must be an integer"),
        (lambda: lanedoku.solutions(PUZZLES), ValueError, "one puzzle"),
        (lambda: lanedoku.solutions(PUZZLES[0], 10**8), ValueError, "at most 10000000"),
        (lambda: lanedoku.rate(PUZZLES, "time"), ValueError, "by must be one of"),
        (lambda: lanedoku.rate(PUZZLES, "se,se"), ValueError, "twice"),
        (lambda: lanedoku.augment(PUZZLES, times=0), ValueError, "times"),
        (lambda: lanedoku.augment(PUZZLES, times=2**62), ValueError, "copies"),
        (lambda: lanedoku.augment(PUZZLES, SOLUTIONS[:3]), ValueError, "but 3 solutions"),
        (lambda: lanedoku.verify(PUZZLES, SOLUTIONS[:3]), ValueError, "but 3 answers"),
        (lambda: lanedoku.generate(-1), ValueError, "n must be at least 0"),
        (lambda: lanedoku.generate(2**55), MemoryError, "allocate"),
        (lambda: lanedoku.generate(1, seed=-1), ValueError, "seed"),
        (lambda: lanedoku.generate(1, clues=16), ValueError, "out of reach"),
        (lambda: lanedoku.generate(1, clues=(30, 25)), ValueError, "empty"),
        (lambda: lanedoku.generate(1, clues=range(24, 30)), TypeError, "clues"),
        (lambda: lanedoku.generate(1, se=2.35), ValueError, "2.35"),
        (lambda: lanedoku.generate(1, se=12), ValueError, "out of reach"),
        (lambda: lanedoku.generate(1, kind=[]), ValueError, "kind"),
        (lambda: lanedoku.generate(1, level="evil"), ValueError, "'diabolical'"),
        (lambda: lanedoku.generate(1, technique="guess"), ValueError, "'x-wing'"),
        (lambda: lanedoku.generate(1, depth=3), ValueError, "ask for a climb"),
        (lambda: lanedoku.generate(1, kind="clash", climb=True), ValueError, "no kind"),
        (lambda: lanedoku.duplicates(PUZZLES, by="answer"), ValueError, "'solution'"),
        (lambda: lanedoku.generate(1, from_=[]), ValueError, "no puzzle"),
        (lambda: lanedoku.generate(1, from_=PUZZLES, kind="clash"), ValueError, "cannot be used"),
    ],
)
def test_a_bad_option(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_mangled_text_never_panics():
    draw, texts = random.Random(1), []
    for _ in range(5000):
        cells = list(draw.choice([PUZZLES[0], SOLUTIONS[0], str(array_of(PUZZLES[:1]).tolist())]))
        for _ in range(draw.randrange(4)):
            at = draw.randrange(len(cells))
            cells[at : at + draw.randrange(3)] = draw.choices('0.,[]"\\\n\0 é😀u-', k=at % 4)
        texts.append("".join(cells))
    assert {Status.SOLVED, Status.INVALID} <= set(lanedoku.solve(texts, errors="status").status)
    assert 0 < lanedoku.verify([PUZZLES[0]] * len(texts), texts).right.sum() < len(texts)
