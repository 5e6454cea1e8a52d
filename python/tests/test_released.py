"""What the released package offered and returned. `tests/released/` only ever grows."""

import inspect
import json
import math

import numpy as np
import pytest

import lanedoku
from support import REPOSITORY, array_of, texts_of

RELEASE = REPOSITORY / "tests" / "released" / "95bc65c"
INPUTS = RELEASE.parent / "inputs"
CALLS = [json.loads(line) for line in (RELEASE / "python.jsonl").read_text().splitlines()]

# A refusal is no promise that the job will never be done.
NOW_IN_REACH = {"generate(1, 9, clues=19)"}

# Calls in which "no" passed as a verdict, with the reasons that they now give.
NOW_WRONG = {
    "verify(mixed, ['no', None, 'unsolvable', 'invalid', 'multiple'], errors='status')": (
        "wrong-verdict missing right right wrong-verdict"
    )
}

# The options that now go into the seed of `generate`, which gives other puzzles for it.
SHAPING = ("clues=", "se=", "depth=", "kind=")

BATCH_OPTIONS = "errors='raise', threads=None"
SIGNATURES = {
    "augment": f"puzzles, solutions=None, times=1, seed=None, *, {BATCH_OPTIONS}",
    "canon": f"puzzles, *, {BATCH_OPTIONS}",
    "count": f"puzzles, limit=None, *, {BATCH_OPTIONS}",
    "duplicates": f"puzzles, against=None, exact=False, *, {BATCH_OPTIONS}",
    "generate": "n, seed=None, *, clues=None, se=None, depth=None, search=None, kind='unique', "
    "symmetry=None, from_=None, threads=None",
    "load": "path, column=None, *, answer_column=None, errors='raise'",
    "minimize": f"puzzles, seed=None, *, {BATCH_OPTIONS}",
    "rate": f"puzzles, by=('clues', 'se', 'depth', 'search'), *, {BATCH_OPTIONS}",
    "solutions": "puzzle, limit=1000",
    "solve": f"puzzles, solution='unique', *, {BATCH_OPTIONS}",
    "solve_board": "board",
    "verify": f"puzzles, answers, *, strict=False, unique=False, {BATCH_OPTIONS}",
}
FIELDS = {
    "Loaded": ("puzzles", "solutions", "status"),
    "Solved": ("solutions", "status"),
    "Verified": ("right", "reason", "blanks", "blanks_right", "cell_accuracy"),
}


def filled_board(text):
    board = [list(text[start : start + 9]) for start in range(0, 81, 9)]
    assert lanedoku.solve_board(board) is None
    return "".join(map("".join, board))


def names_for_calls():
    """The package's names, and the inputs that the pinned calls mention."""
    objects = [json.loads(line) for line in (INPUTS / "objects.jsonl").read_text().splitlines()]
    texts = [it["puzzle"] for it in objects]
    return {
        **{name: getattr(lanedoku, name) for name in lanedoku.__all__},
        "filled_board": filled_board,
        "inputs": INPUTS,
        "texts": texts,
        "array": array_of(texts),
        "answers": [it["solution"] for it in objects],
        "mixed": (INPUTS / "lines.txt").read_text().splitlines()[1:],
        "graded": (INPUTS / "graded.txt").read_text().split(),
        "marks": (INPUTS / "marks.txt").read_text().strip(),
    }


def described(value):
    """A result as JSON, with its types."""
    if isinstance(value, np.ndarray):
        is_grids = value.shape[-1] == 81 or value.shape[-2:] == (9, 9)
        items = texts_of(value) if is_grids else described(value.tolist())
        return {f"{value.dtype}{list(value.shape)}": items}
    if isinstance(value, tuple):
        name = type(value).__name__
        released_fields = value[: len(FIELDS.get(name, value))]
        return {name: described(list(released_fields))}
    if isinstance(value, list):
        return [described(item) for item in value]
    if isinstance(value, dict):
        return {key: described(item) for key, item in value.items()}
    if isinstance(value, lanedoku.Status):
        return f"Status.{value.name}"
    return "NaN" if isinstance(value, float) and math.isnan(value) else value


def outcome(call):
    names = names_for_calls()
    try:
        result = eval(call, names)
    except (OSError, TypeError, ValueError) as error:
        # The wording of an error is no promise.
        return {"raises": type(error).__name__}
    return described(result)


def test_every_name_stays():
    assert {*SIGNATURES, *FIELDS, "Status"} <= set(lanedoku.__all__)
    for name, fields in FIELDS.items():
        assert getattr(lanedoku, name)._fields[: len(fields)] == fields
    statuses = ["SOLVED", "MULTIPLE", "UNSOLVABLE", "INVALID"]
    assert [lanedoku.Status[name] for name in statuses] == [0, 1, 2, 3]
    assert isinstance(lanedoku.__version__, str)


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_function_gains_only_optional_parameters(name):
    released = inspect.signature(eval(f"lambda {SIGNATURES[name]}: None")).parameters
    current = inspect.signature(getattr(lanedoku, name)).parameters
    for old in released.values():
        assert current[old.name].replace(annotation=old.empty) == old
    positional = [old.name for old in released.values() if old.kind != old.KEYWORD_ONLY]
    assert list(current)[: len(positional)] == positional
    assert all(new.name in released or new.default is not new.empty for new in current.values())


def test_every_function_has_a_pinned_call():
    called = {released["call"].split("(")[0] for released in CALLS}
    assert called == {*SIGNATURES, "filled_board"}


@pytest.mark.parametrize("released", CALLS, ids=lambda released: released["call"])
def test_a_call_gives_what_it_did(released):
    if released["call"] in NOW_IN_REACH:
        assert released["result"] == {"raises": "ValueError"}
        assert "raises" not in outcome(released["call"])
        return
    if released["call"] in NOW_WRONG:
        reasons = eval(released["call"], names_for_calls()).reason
        assert " ".join(reasons) == NOW_WRONG[released["call"]]
        return
    call = released["call"]
    if call.startswith("generate") and any(option in call for option in SHAPING):
        # The key is the array's type and shape, or says that it raises.
        assert outcome(call).keys() == released["result"].keys()
        return
    # As text, so that 1, 1.0 and True differ, and so does the order of keys.
    assert json.dumps(outcome(released["call"])) == json.dumps(released["result"])
