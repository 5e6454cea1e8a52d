import json
import subprocess
import sys

import numpy as np
import pytest

import lanedoku
from support import REPOSITORY

GAME = (REPOSITORY / "tests" / "positions" / "marks-boxed.txt").read_text()
PUZZLES = lanedoku.generate(5, seed=27, level="diabolical")


@pytest.mark.parametrize(
    ("options", "words"),
    [({}, []), ({"technique": "W-Wing", "all": True}, ["--technique", "w-wing", "--all"])],
)
def test_a_hint_is_the_command_s(options, words):
    command = [sys.executable, "-m", "lanedoku", "hint", "-f", "jsonl", "-q", *words]
    row = json.loads(subprocess.check_output(command, input=GAME, text=True))
    assert row["steps"]
    assert {"line": row["line"], **lanedoku.hint(GAME, **options)} == row


def test_a_game_with_sets_of_marks_ends():
    for puzzle, solution in zip(PUZZLES, lanedoku.solve(PUZZLES).solutions, strict=True):
        board, marks = puzzle.reshape(9, 9).copy(), [set(range(1, 10)) for _ in range(81)]
        for _ in range(729):
            hint = lanedoku.hint(puzzle, board, marks)
            if hint["status"] != "hint":
                break
            [step] = hint["steps"]
            for row, column, digit in step["remove"]:
                marks[row * 9 + column - 10].remove(digit)
            for row, column, digit in step["place"]:
                board[row - 1, column - 1] = digit
        assert hint == {"status": "complete", "mistakes": [], "steps": []}
        assert (board.ravel() == solution).all()


def test_mistakes_come_first():
    puzzle = PUZZLES[0]
    solution, board = lanedoku.solve(puzzle).solutions, puzzle.copy()
    first, second = np.flatnonzero(puzzle == 0)[:2]
    board[first] = solution[first] % 9 + 1
    marks = [[] for _ in range(81)]
    marks[second] = [solution[second] % 9 + 1]
    hint = lanedoku.hint({"puzzle": puzzle, "board": board, "marks": marks, "id": object()})
    assert hint["status"] == "mistake"
    assert [(it["kind"], it["digit"]) for it in hint["mistakes"]] == [
        ("wrong-digit", board[first]),
        ("missing-mark", solution[second]),
    ]


def test_givens_without_one_solution_get_their_status():
    statuses = [lanedoku.hint(it)["status"] for it in ("." * 81, "11" + "." * 79)]
    assert statuses == ["multiple", "unsolvable"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"puzzle": "123"}, "puzzle: found 3 cells"),
        ({"puzzle": PUZZLES}, "puzzle: found 5 items"),
        ({"puzzle": PUZZLES[0], "board": "." * 81}, "lacks the given"),
        ({"puzzle": PUZZLES[0], "marks": [[10]] * 81}, "marks: found 10 at r1c1"),
        ({"puzzle": PUZZLES[0], "technique": "z-wing"}, "technique must be one of"),
    ],
)
def test_a_damaged_position_raises_with_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        lanedoku.hint(**arguments)
