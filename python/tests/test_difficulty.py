import json
import subprocess
import sys

import numpy as np
import pytest

import lanedoku
from lanedoku import Status

# Arto Inkala's AI Escargot, which rates 10.5 or 10.6, as it is turned.
ESCARGOT = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."

PUZZLES = lanedoku.generate(40, seed=18)
TEXTS = ["".join(map(str, row)) for row in PUZZLES]


def by_the_command(*arguments):
    command = [sys.executable, "-m", "lanedoku", *arguments, "-f", "jsonl", "-q"]
    lines = subprocess.check_output(command, input="\n".join(TEXTS), text=True).splitlines()
    return [json.loads(line) for line in lines]


def test_levels_and_techniques_are_the_command_s():
    rated = lanedoku.rate(PUZZLES, "se,ep,ed,level,technique")
    rows = by_the_command("rate", "--by", "se,ep,ed,level,technique")
    for measure in ("se", "ep", "ed", "level", "technique"):
        assert rated[measure].tolist() == [row[measure] for row in rows]


def test_a_rating_above_the_limit_is_unknown():
    rated = lanedoku.rate([ESCARGOT, "." * 81], ["se", "level", "technique"], se_limit=9.5)
    assert np.isnan(rated["se"]).all()
    assert rated["level"].tolist() == ["extreme", None]
    assert rated["technique"].tolist() == [None, None]
    assert lanedoku.rate(ESCARGOT, "se,technique") == {
        "status": Status.SOLVED,
        "se": 10.6,
        "technique": "nested-chains",
    }
    assert lanedoku.explain(ESCARGOT, se_limit=9.5)["status"] == Status.UNFINISHED
    with pytest.raises(ValueError, match="se_limit"):
        lanedoku.rate(ESCARGOT, se_limit=9.55)


def test_explanations_are_the_command_s():
    expected = [(row["se"], row["steps"]) for row in by_the_command("explain")]
    assert [(it["se"], it["steps"]) for it in lanedoku.explain(PUZZLES, threads=3)] == expected


def test_one_puzzle_gets_one_hint():
    hint, whole = lanedoku.explain(TEXTS[0], steps=1), lanedoku.explain(TEXTS[0])
    assert hint == {**whole, "steps": whole["steps"][:1]}


def test_a_puzzle_without_one_solution_has_no_steps_and_no_trace():
    puzzles = ["." * 81, "11" + "." * 79, "1.3", TEXTS[0]]
    explained = lanedoku.explain(puzzles, errors="status")
    assert [it["status"] for it in explained] == [1, 2, 3, 0]
    assert [bool(it["steps"]) for it in explained] == [False, False, False, True]
    cells, techniques = lanedoku.trace(puzzles, errors="status")
    assert (cells[:3] == -1).all()
    assert (techniques[:3] == -1).all()
    assert cells[3, 0] >= 0
    with pytest.raises(ValueError, match=r"puzzles\[2\]"):
        lanedoku.trace(puzzles)


def test_a_trace_fills_the_cells_as_the_steps_do():
    puzzles = [*TEXTS, ESCARGOT]
    traced, explained = lanedoku.trace(puzzles), lanedoku.explain(puzzles)
    for cells, techniques, explanation in zip(*traced, explained, strict=True):
        expected, since = [], []
        for step in explanation["steps"]:
            since.append(step)
            for row, column, _ in step["place"]:
                hardest = max(since, key=lambda step: step["se"])["technique"]
                expected.append((row * 9 + column - 10, lanedoku.TECHNIQUES.index(hardest)))
                since = []
        expected += [(-1, -1)] * (81 - len(expected))
        assert list(zip(cells, techniques, strict=True)) == expected


def test_the_codes_of_techniques_are_pinned():
    assert lanedoku.TECHNIQUES[:5] == (
        "full-house",
        "hidden-single",
        "direct-pointing",
        "direct-hidden-pair",
        "naked-single",
    )
    assert lanedoku.TECHNIQUES.index("nested-chains") == 34
