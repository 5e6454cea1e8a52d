"""What may go in, and the form in which it comes back."""

import collections
import copy

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import lanedoku
from lanedoku import Status
from support import AMBIGUOUS, PUZZLES, SOLUTIONS, UNSOLVABLE, array_of

TEXTS, ANSWERS = PUZZLES * 3, SOLUTIONS * 3
FLAT, SOLVED = array_of(TEXTS), array_of(ANSWERS)
BOARDS = FLAT.reshape(-1, 9, 9)


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


def board_of(text):
    return [list(text[start : start + 9]) for start in range(0, 81, 9)]


class OnlyConvertible:
    def __array__(self, dtype=None, copy=None):
        return FLAT


DTYPES = ["u1", "i1", "u2", ">i2", "i4", "u4", "i8", ">i8", "u8", "f2", "f4", ">f8", "g", "O"]

FLAT_FORMS = {
    **{dtype: lambda dtype=dtype: FLAT.astype(dtype) for dtype in DTYPES},
    "fortran": lambda: np.asfortranarray(FLAT),
    "reversed": lambda: FLAT[::-1, ::-1].copy()[::-1, ::-1],
    "strided": lambda: np.repeat(FLAT.astype(int), 2, axis=1)[:, ::2],
    "unaligned": lambda: unaligned(FLAT.astype(int)),
    "read-only": lambda: unaligned(FLAT),
    "unmasked": lambda: np.ma.array(FLAT),
    "characters": lambda: np.array([list(text) for text in TEXTS]),
    "lists": FLAT.tolist,
    "arrays": lambda: list(FLAT),
    "buffer": lambda: memoryview(FLAT),
    "convertible": OnlyConvertible,
    "pandas frame": lambda: pd.DataFrame(FLAT),
    "pandas lists": lambda: pd.Series(FLAT.tolist()),
    "polars frame": lambda: pl.DataFrame(FLAT),
    "polars arrays": lambda: pl.Series(FLAT),
    "arrow lists": lambda: pa.array(FLAT.tolist()),
}

TEXT_FORMS = {
    "list": list,
    "tuple": tuple,
    "deque": collections.deque,
    "bytes": lambda texts: [text.encode() for text in texts],
    "zeros": lambda texts: [text.replace(".", "0") + "\n" for text in texts],
    "spaced": lambda texts: [" ".join(text) for text in texts],
    "numpy": np.array,
    "numpy bytes": lambda texts: np.array(texts, "S"),
    "pandas": lambda texts: pd.Series(texts, index=range(len(texts), 0, -1)),
    "pandas category": lambda texts: pd.Series(texts, dtype="category"),
    "polars": pl.Series,
    "arrow": pa.array,
    "arrow chunks": lambda texts: pa.chunked_array([texts[:7], texts[7:]]),
}


@pytest.mark.parametrize("form", FLAT_FORMS)
def test_numbers_come_back_as_bytes(form):
    solutions = lanedoku.solve(FLAT_FORMS[form]()).solutions
    assert solutions.dtype == np.uint8
    assert np.array_equal(solutions, SOLVED)


@pytest.mark.parametrize(
    "boards",
    [
        BOARDS,
        BOARDS.tolist(),
        pa.array(BOARDS.tolist()).to_pandas(),
        np.asfortranarray(BOARDS, float),
        list(map(board_of, TEXTS)),
    ],
)
def test_boards_keep_their_shape(boards):
    assert np.array_equal(lanedoku.solve(boards).solutions, SOLVED.reshape(-1, 9, 9))


@pytest.mark.parametrize("form", TEXT_FORMS)
def test_strings_come_back_as_a_list(form):
    assert lanedoku.solve(TEXT_FORMS[form](TEXTS)).solutions == ANSWERS


@pytest.mark.parametrize("size", [9, 81])
def test_a_batch_of_nine_or_81_is_no_single_puzzle(size):
    assert lanedoku.solve(TEXTS[:size]).solutions == ANSWERS[:size]
    assert np.array_equal(lanedoku.solve(FLAT[:size].tolist()).solutions, SOLVED[:size])


@pytest.mark.parametrize(
    ("puzzle", "shape"),
    [
        (FLAT[0], (81,)),
        (FLAT[0].tolist(), (81,)),
        (bytearray(FLAT[0]), (81,)),
        (list(TEXTS[0]), (81,)),
        (pd.DataFrame(FLAT).iloc[0], (81,)),
        (BOARDS[0].astype(float), (9, 9)),
        (BOARDS[0].tolist(), (9, 9)),
        (board_of(TEXTS[0]), (9, 9)),
        (np.array(board_of(TEXTS[0])), (9, 9)),
    ],
)
def test_one_grid_gives_one_grid(puzzle, shape):
    solution, status = lanedoku.solve(puzzle)
    assert status is Status.SOLVED
    assert np.array_equal(solution, SOLVED[0].reshape(shape))


def test_one_string_gives_plain_values():
    puzzle = PUZZLES[0]
    assert lanedoku.solve(puzzle) == (SOLUTIONS[0], Status.SOLVED)
    assert lanedoku.solve(AMBIGUOUS[0]) == (None, Status.MULTIPLE)
    assert lanedoku.solve("?", errors="status") == (None, Status.INVALID)
    assert repr(lanedoku.count(puzzle)) == "1"
    assert lanedoku.duplicates(puzzle, against=PUZZLES) is True
    assert lanedoku.canon(lanedoku.augment(puzzle)) == lanedoku.canon([puzzle])[0]
    assert len(lanedoku.augment(puzzle, times=3)) == 3
    assert lanedoku.minimize(puzzle) == puzzle
    blanks = puzzle.count(".")
    assert lanedoku.rate(puzzle, "clues") == {"status": Status.SOLVED, "clues": 81 - blanks}
    assert lanedoku.verify(puzzle, SOLUTIONS[0]) == (True, "right", blanks, blanks, 1.0, 0)


@pytest.mark.parametrize("empty", [[], np.empty((0, 81), int), pd.Series([], dtype=str)])
def test_an_empty_batch(empty):
    for function in (lanedoku.canon, lanedoku.count, lanedoku.duplicates, lanedoku.augment):
        assert len(function(empty)) == 0
    assert len(lanedoku.verify(empty, empty).right) == 0
    assert lanedoku.generate(0).shape == (0, 81)


def test_input_is_not_changed():
    puzzles = FLAT.copy()
    for function in (lanedoku.solve, lanedoku.canon, lanedoku.minimize, lanedoku.augment):
        function(puzzles)
    assert np.array_equal(puzzles, FLAT)


def test_results_fit_a_data_frame():
    frame = pd.DataFrame(lanedoku.rate(PUZZLES[:5]))
    frame["solution"] = lanedoku.solve(PUZZLES[:5]).solutions
    assert frame.shape == (5, 6)


def test_solve_board_fills_the_same_lists():
    board = board_of(PUZZLES[0])
    first_row = board[0]
    assert lanedoku.solve_board(board) is None
    assert board == board_of(SOLUTIONS[0])
    assert board[0] is first_row


@pytest.mark.parametrize(
    ("board", "error", "message"),
    [
        (board_of(AMBIGUOUS[0]), ValueError, "more than one solution"),
        (board_of(UNSOLVABLE[0]), ValueError, "no solution"),
        (board_of("é" + PUZZLES[0][1:]), ValueError, "r1c1"),
        (board_of(PUZZLES[0])[:8], ValueError, "8 rows"),
        (board_of(PUZZLES[0][:80]), ValueError, r"board\[8\] has 8 cells"),
        (BOARDS[0].tolist(), TypeError, r"board\[0\]\[0\]"),
        (["." * 9] * 9, TypeError, r"board\[0\] is of type str"),
    ],
)
def test_solve_board_leaves_what_it_cannot_solve(board, error, message):
    before = copy.deepcopy(board)
    with pytest.raises(error, match=message):
        lanedoku.solve_board(board)
    assert board == before
