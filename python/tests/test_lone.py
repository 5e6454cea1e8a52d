"""One puzzle gives what it gives as a batch of one, whichever way the call takes."""

import numpy as np
import pytest

import lanedoku
from support import MIXED, PUZZLES, SOLUTIONS, array_of

FORMS = {
    "dots": lambda text: text,
    "zeros": lambda text: text.replace(".", "0"),
    "bytes": lambda text: array_of([text])[0],
    "integers": lambda text: array_of([text]).reshape(9, 9).astype(np.int64),
    "by columns": lambda text: np.asfortranarray(array_of([text]).reshape(9, 9)),
    "list": lambda text: array_of([text])[0].tolist(),
    "rows": lambda text: array_of([text]).reshape(9, 9).tolist(),
}


def assert_same(lone, of_batch):
    assert type(lone) is type(of_batch)
    assert np.asarray(lone).dtype == np.asarray(of_batch).dtype
    assert np.array_equal(lone, of_batch)


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_solve(form):
    for puzzle in map(form, MIXED[:6]):
        for mode in ["unique", "smallest"]:
            lone, batch = lanedoku.solve(puzzle, mode), lanedoku.solve([puzzle], mode)
            assert_same(lone.solutions, batch.solutions[0])
            assert lone.status is lanedoku.Status(batch.status[0])


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_augment(form):
    puzzle, solution = form(PUZZLES[0]), form(SOLUTIONS[0])
    batches = lanedoku.augment([puzzle], [solution], seed=3)
    for lone, batch in zip(lanedoku.augment(puzzle, solution, seed=3), batches, strict=True):
        assert_same(lone, batch[0])
    assert_same(lanedoku.augment(puzzle, seed=3), batches[0][0])
    with pytest.raises(ValueError, match="does not keep"):
        lanedoku.augment(puzzle, form(SOLUTIONS[1]))


@pytest.mark.parametrize("value", [10, 256, -1])
def test_a_value_that_is_no_digit_is_refused(value):
    for puzzle in [[value] + [0] * 80, np.array([value] + [0] * 80)]:
        with pytest.raises(ValueError, match=f"found {value} at r1c1"):
            lanedoku.solve(puzzle)
