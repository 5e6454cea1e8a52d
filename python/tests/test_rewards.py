"""`verify` as a reward function, on what a model and its trainer hand over."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import lanedoku
from support import PUZZLES, SOLUTIONS, array_of

PUZZLE, SOLUTION, WRONG = PUZZLES[0], SOLUTIONS[0], SOLUTIONS[1]


def drawn(grid):
    return "\n".join(" ".join(grid[start : start + 9]) for start in range(0, 81, 9))


def chat(*contents):
    return [{"role": "assistant", "content": content} for content in contents]


def test_only_the_last_tag_counts():
    replies = [
        f"<answer>{WRONG}</answer> No: <answer>\n{drawn(SOLUTION)}\n</answer> Not {WRONG}.",
        f"<think>{SOLUTION}</think> <answer>{WRONG}</answer>",
        f"<think>{SOLUTION}</think> <answer>",
        SOLUTION,
    ]
    marks = lanedoku.verify([PUZZLE] * 4, replies, tag="answer")
    assert marks.right.tolist() == [True, False, False, False]
    assert marks.blanks_right[2:].tolist() == [0, 0]


@pytest.mark.parametrize(
    "puzzle", [PUZZLE, array_of([PUZZLE])[0], array_of([PUZZLE]).reshape(9, 9)]
)
@pytest.mark.parametrize("form", [list, array_of, lambda texts: [chat(it) for it in texts]])
def test_one_puzzle_takes_many_answers(puzzle, form):
    for answers in ([SOLUTION], [WRONG, SOLUTION, SOLUTION], [SOLUTION, WRONG] * 300):
        marks = lanedoku.verify(puzzle, form(answers))
        assert np.ravel(marks.right).tolist() == [it == SOLUTION for it in answers]


@pytest.mark.parametrize("column", [list, pd.Series])
def test_the_last_message_of_a_chat_counts(column):
    parts = [{"type": "text", "text": "It is"}, {"type": "text", "text": drawn(SOLUTION)}]
    chats = [chat(WRONG, SOLUTION), chat(SOLUTION, "I give up"), chat(parts), chat(None)]
    marks = lanedoku.verify([PUZZLE] * 4, column(chats))
    assert marks.reason.tolist() == ["right", "wrong-verdict", "right", "missing"]
    assert lanedoku.verify(PUZZLE, chat(WRONG, SOLUTION)).right is True
    assert lanedoku.verify(PUZZLE, chat(SOLUTION)[0]).right is True


def test_only_the_assistants_final_answer_counts():
    thinking = [{"type": "reasoning", "text": SOLUTION}, {"type": "text", "text": "No idea"}]
    replies = [
        chat(f"<think><answer>{SOLUTION}</answer></think> No idea"),
        chat(f"{SOLUTION} <answer>no idea</answer>"),
        [*chat("No idea"), {"role": "tool", "content": f"<answer>{SOLUTION}</answer>"}],
        chat(thinking),
        [{"role": "user", "content": f"<answer>{SOLUTION}</answer>"}],
        [*chat(SOLUTION), {"role": "assistant", "tool_calls": []}],
        [*chat(f"<answer>{SOLUTION}</answer>"), {"role": "user", "content": "Thanks"}],
    ]
    for tag in (None, "answer"):
        reasons = lanedoku.verify([PUZZLE] * 7, replies, tag=tag).reason.tolist()
        assert reasons == ["wrong-verdict"] * 4 + ["missing"] * 2 + ["right"]


def test_only_a_true_verdict_passes():
    replies = ["Segmentation fault", "", "0" * 81, "No solution", "Many solutions", "multiple"]
    for strict in (False, True):
        right = lanedoku.verify("." * 81, replies, strict=strict).right.tolist()
        assert right == [False] * 4 + [not strict, True]


def rewards(puzzle, grids):
    """What the manual's reward function pays for each grid."""
    manual = (Path(__file__).parents[2] / "docs" / "python.md").read_text()
    names = {"lanedoku": lanedoku, "np": np}
    exec(re.search(r"^def reward.*?\n\n\n", manual, re.DOTALL | re.MULTILINE)[0], names)
    texts = [f"<answer>{''.join(map(str, grid))}</answer>" for grid in grids]
    return np.array(names["reward"](texts, [puzzle] * len(texts)))


def test_guessing_cannot_beat_the_manuals_reward():
    random = np.random.default_rng(1)
    puzzle, solution = array_of([PUZZLE, SOLUTION])
    blanks = np.flatnonzero(puzzle == 0)
    for known in (0, 15):
        honest = puzzle.copy()
        honest[blanks[:known]] = solution[blanks[:known]]
        pay = rewards(PUZZLE, [honest])[0]
        assert pay == pytest.approx(0.2 * known / len(blanks))
        for guessed in (1, 5, 81):
            cells, grids = blanks[known:][:guessed], np.tile(honest, (300, 1))
            grids[:, cells] = random.integers(1, 10, (300, len(cells)))
            assert rewards(PUZZLE, grids).mean() < pay

    overwritten = solution.copy()
    clue = np.flatnonzero(puzzle)[0]
    overwritten[clue], overwritten[blanks[0]] = solution[clue] % 9 + 1, 0
    assert rewards(PUZZLE, [overwritten, solution]).tolist() == [-0.2, 1]
    assert rewards(SOLUTION, [solution, puzzle]).tolist() == [1, 0]


def test_an_unfinished_grid_in_prose_earns_its_cells():
    reply = f"Given:\n{drawn(PUZZLE)}\nI got as far as:\n{drawn(SOLUTION[:40] + PUZZLE[40:])}"
    marks = lanedoku.verify(PUZZLE, reply)
    assert (marks.right, marks.blanks_right) == (False, PUZZLE[:40].count("."))


@pytest.mark.parametrize(
    "answer", [object(), {SOLUTION}, {"text": SOLUTION}, [{"text": SOLUTION}], [SOLUTION, WRONG]]
)
def test_what_cannot_be_an_answer_raises(answer):
    for answers in ([answer, SOLUTION], [SOLUTION, answer]):
        with pytest.raises(TypeError):
            lanedoku.verify([PUZZLE] * 2, answers)
