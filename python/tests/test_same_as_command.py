"""Each function gives what the command gives, in every form and on any number of threads."""

import json
import pickle

import numpy as np
import pytest

import lanedoku
from lanedoku import Status
from support import (
    AMBIGUOUS,
    MIXED,
    PUZZLES,
    SOLUTIONS,
    UNSOLVABLE,
    array_of,
    run,
    sample,
    table,
    texts_of,
)

DAMAGED = [*MIXED[:700], PUZZLES[0][:80], *MIXED[700:]]

any_threads = pytest.mark.parametrize("threads", [1, 3])


def grids(output):
    return [line if len(line) == 81 else None for line in output.splitlines()]


def words(status):
    return [Status(code).name.lower() for code in status]


def as_marks(puzzle):
    return "".join(d if cell in (".", d) else "." for cell in puzzle for d in "123456789")


def test_solutions_are_the_known_ones():
    assert lanedoku.solve(PUZZLES).solutions == SOLUTIONS


@any_threads
@pytest.mark.parametrize("solution", ["unique", "smallest"])
def test_solve(solution, threads):
    expected = table("solve", "--solution", solution, lines=DAMAGED)
    result = lanedoku.solve(DAMAGED, solution, errors="status", threads=threads)
    assert result.solutions == [text or None for text in expected["solution"]]
    assert words(result.status) == expected["status"]


def test_any_solution_is_a_solution():
    solutions, status = lanedoku.solve(AMBIGUOUS, "any")
    assert set(status) == {Status.SOLVED}
    assert lanedoku.verify(AMBIGUOUS, solutions, strict=True).right.all()


@any_threads
@pytest.mark.parametrize("size", [0, 1, 64, 1024, 1025, 2048, 2049, 30_000])
def test_arrays_of_sizes_around_a_piece(size, threads):
    rows = np.arange(size) % len(MIXED)
    expected = array_of(grids(run("solve", lines=MIXED)))
    result = lanedoku.solve(array_of(MIXED)[rows], threads=threads)
    assert np.array_equal(result.solutions, expected[rows])
    assert np.array_equal(result.status, rows % 3)


@any_threads
@pytest.mark.parametrize("limit", [1, 2, 1000, 100_000])
def test_count(limit, threads):
    expected = table("count", "--limit", limit, lines=DAMAGED)["count"]
    counts = lanedoku.count(DAMAGED, limit, errors="status", threads=threads)
    assert counts.tolist() == [-1 if it == "invalid" else int(it) for it in expected]


@pytest.mark.parametrize("limit", [1000, 10_000_000])
def test_solutions(limit):
    expected = run("solutions", lines=AMBIGUOUS[:1]).split()[1::2]
    assert len(expected) > 1
    assert lanedoku.solutions(AMBIGUOUS[0], limit) == expected
    boards = lanedoku.solutions(array_of(AMBIGUOUS[:1]).reshape(9, 9), limit)
    assert (boards.shape[1:], texts_of(boards)) == ((9, 9), expected)
    assert lanedoku.solutions(UNSOLVABLE[0], limit) == []


def test_too_many_solutions_are_not_cut_short():
    with pytest.raises(ValueError, match="more than 5 solutions"):
        lanedoku.solutions("." * 81, 5)


def test_pencil_marks():
    marks = [as_marks(puzzle) for puzzle in MIXED[:30]]
    expected = grids(run("solve", lines=marks))
    assert lanedoku.solve(marks).solutions == expected
    mixed = [pair[at % 2] for at, pair in enumerate(zip(MIXED[:30], marks, strict=True))]
    assert lanedoku.solve(mixed).solutions == expected
    assert lanedoku.count(marks, 1000).tolist() == lanedoku.count(MIXED[:30], 1000).tolist()
    assert lanedoku.solutions(marks[1]) == lanedoku.solutions(MIXED[1])
    for function in (lanedoku.canon, lanedoku.rate, lanedoku.minimize, lanedoku.augment):
        with pytest.raises(ValueError, match=r"puzzles\[0\]: found 729 pencil marks"):
            function(marks, errors="status")


@any_threads
def test_canon(threads):
    forms = lanedoku.canon(DAMAGED, errors="status", threads=threads)
    assert forms == grids(run("canon", lines=DAMAGED))


@any_threads
@pytest.mark.parametrize("seed", [None, 0, 2**64 - 1])
def test_minimize(seed, threads):
    puzzles = sample("easy")[:200] + MIXED[:30]
    expected = grids(run("minimize", *([] if seed is None else ["--seed", seed]), lines=puzzles))
    assert lanedoku.minimize(puzzles, seed, threads=threads) == expected


@any_threads
@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("by", [None, "puzzle", "solution"])
def test_duplicates(by, exact, threads, tmp_path):
    puzzles = PUZZLES + lanedoku.augment(PUZZLES[:300], seed=1) + PUZZLES[::7]
    puzzles += [PUZZLES[0][:80]] * 2 + SOLUTIONS[:50] + MIXED[:30] * 2
    against = lanedoku.augment(PUZZLES[500:600], seed=2) + PUZZLES[900:]
    (tmp_path / "test.txt").write_text("\n".join(against))
    options = ["--against", tmp_path / "test.txt", *["--by", by] * bool(by), *["--exact"] * exact]
    repeats = lanedoku.duplicates(puzzles, against, exact, by=by, errors="status", threads=threads)
    assert np.array(puzzles)[~repeats].tolist() == run("dedup", *options, lines=puzzles).split()


@any_threads
def test_rate(threads):
    puzzles = DAMAGED[400:1000] + sample("hard")[:20]
    expected = table("rate", lines=puzzles)
    rated = lanedoku.rate(puzzles, errors="status", threads=threads)
    assert list(rated) == ["status", "clues", "se", "depth", "search"]
    assert words(rated["status"]) == expected["status"]
    np.testing.assert_array_equal(rated["se"], [float(it or "nan") for it in expected["se"]])
    for name in ("clues", "depth", "search"):
        assert rated[name].tolist() == [int(it or 0) for it in expected[name]]
    assert list(lanedoku.rate(puzzles[:3], by=["depth", "se"])) == ["status", "depth", "se"]


@any_threads
@pytest.mark.parametrize(("size", "times"), [(1000, 1), (1000, 7), (2, 3000)])
def test_augment(size, times, threads):
    puzzles, solutions = PUZZLES[:size], SOLUTIONS[:size]
    lines = map(",".join, zip(puzzles, solutions, strict=True))
    expected = table("augment", "--times", times, "--seed", 5, lines=lines)
    x, y = lanedoku.augment(array_of(puzzles), solutions, times, 5, threads=threads)
    assert (texts_of(x), y) == (expected["puzzle"], expected["solution"])
    assert lanedoku.augment(puzzles, times=times, seed=5, threads=threads) == expected["puzzle"]


def test_augment_keeps_zeros_as_blanks():
    zeros = [puzzle.replace(".", "0") for puzzle in PUZZLES[:5]]
    expected = run("augment", "--times", 2, "--seed", 1, lines=zeros).split()
    assert lanedoku.augment(zeros, times=2, seed=1) == expected


def test_augment_leaves_a_missing_solution_missing():
    x, y = lanedoku.augment(MIXED[:9], lanedoku.solve(MIXED[:9]).solutions, times=2)
    assert y == lanedoku.solve(x).solutions


def test_no_seed_gives_new_results():
    assert lanedoku.augment(PUZZLES[:3]) != lanedoku.augment(PUZZLES[:3])
    assert not np.array_equal(lanedoku.generate(2), lanedoku.generate(2))


@any_threads
@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, ""),
        ({"clues": (24, 36)}, "--clues 24..36"),
        ({"clues": 30, "symmetry": "mirror"}, "--clues 30 --symmetry mirror"),
        ({"kind": ["multiple", "clash", "unique"]}, "--kind multiple,clash,unique"),
        ({"se": (None, 2.3)}, "--se ..2.3"),
        ({"se": (4.5, None), "depth": 1, "search": (2, 9)}, "--se 4.5.. --depth 1 --search 2..9"),
        ({"from_": PUZZLES[:70]}, "--from -"),
        ({"from_": PUZZLES[:70], "clues": (25, 40)}, "--from - --clues 25..40"),
        ({"from_": PUZZLES[:70], "depth": 0}, "--from - --depth 0"),
        ({"level": "diabolical", "se": (None, 7.2)}, "--level diabolical --se ..7.2"),
        ({"technique": "pointing"}, "--technique pointing"),
        ({"clues": (18, 19)}, "--clues 18..19"),
        ({"depth": 2}, "--depth 2"),
        ({"kind": "multiple", "clues": (2, 6)}, "--kind multiple --clues 2..6"),
        ({"against": PUZZLES[:70]}, "--against -"),
        ({"from_": PUZZLES[:70], "climb": True}, "--from - --climb"),
        ({"clues": 20, "climb": True}, "--clues 20 --climb"),
        ({"from_": PUZZLES[:70], "clues": 21, "climb": True}, "--from - --clues 21 --climb"),
    ],
)
def test_generate(options, flags, threads):
    expected = run("generate", 200, "--seed", 3, *flags.split(), lines=PUZZLES[:70]).split()
    assert texts_of(lanedoku.generate(200, 3, threads=threads, **options)) == expected


def test_suite():
    expected, suite = table("generate", 530, "--suite", "--seed", 3), lanedoku.suite(530, 3)
    assert (texts_of(suite.puzzles), suite.tests) == (expected["puzzle"], expected["tests"])
    assert words(suite.status) == expected["status"]
    assert np.array_equal(suite.solutions, array_of(expected["solution"]))


def assert_same_marks(result, expected):
    assert result.reason.tolist() == expected["verdict"]
    assert result.right.tolist() == [it == "right" for it in expected["verdict"]]
    assert result.blanks.tolist() == [int(it or 0) for it in expected["blanks"]]
    assert result.blanks_right.tolist() == [int(it or 0) for it in expected["blanks_right"]]


@pytest.mark.parametrize("flags", [[], ["strict"], ["unique"]])
def test_verify_text(flags, tmp_path):
    puzzles = DAMAGED[650:750]
    right = [it or SOLUTIONS[0] for it in lanedoku.solve(puzzles, "any", errors="status")[0]]
    replies = [
        lambda it: it,
        lambda it: f"The answer is {it}.",
        lambda it: it[::-1],
        lambda it: it[:70] + "1" * 11,
        lambda it: "multiple",
        lambda it: "I think it is unsolvable really",
        lambda it: "no idea",
    ]
    answers = [replies[at % len(replies)](it) for at, it in enumerate(right)]
    path = tmp_path / "answers.jsonl"
    path.write_text("".join(json.dumps({"answer": it}) + "\n" for it in answers))
    expected = table("verify", "-", path, *(f"--{it}" for it in flags), lines=puzzles)
    result = lanedoku.verify(puzzles, answers, errors="status", **dict.fromkeys(flags, True))
    assert_same_marks(result, expected)


@any_threads
@pytest.mark.parametrize("stray", [np.uint8(200), np.int64(257), np.int64(-1), 0.5, np.nan])
def test_verify_any_numbers(stray, threads, tmp_path):
    answers = lanedoku.solve(array_of(MIXED), "any").solutions.astype(type(stray))
    answers[::5, 40] = stray
    np.save(tmp_path / "answers.npy", answers)
    stats = tmp_path / "stats.json"
    expected = table("verify", "-", tmp_path / "answers.npy", "--stats", stats, lines=MIXED)
    result = lanedoku.verify(MIXED, answers, threads=threads)
    assert_same_marks(result, expected)
    assert not result.right[::15].any()
    assert result.cell_accuracy == pytest.approx(json.loads(stats.read_text())["cell_accuracy"])


def test_an_answer_may_be_any_text_or_numbers():
    answers = [None, float("nan"), [1, 2], b"\xff", 5, [[1], []], "\ud800", SOLUTIONS[7]]
    result = lanedoku.verify(PUZZLES[:8], answers)
    assert result.reason.tolist() == ["missing"] * 2 + ["wrong-verdict"] * 5 + ["right"]
    assert lanedoku.verify(PUZZLES[0], None).reason == "missing"
    assert lanedoku.verify(PUZZLES[:2], ["", "?"]).right.tolist() == [False, False]


def test_results_can_be_pickled():
    for result in (lanedoku.solve(PUZZLES[0]), lanedoku.verify(PUZZLES[0], SOLUTIONS[0])):
        copy = pickle.loads(pickle.dumps(result))
        assert (type(copy), copy) == (type(result), result)
