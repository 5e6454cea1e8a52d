"""Arrow, Polars and Hugging Face columns give what the same values in lists do."""

import datasets
import numpy as np
import polars as pl
import pyarrow as pa
import pytest

import lanedoku
from support import PUZZLES, SOLUTIONS, array_of

ROWS, SOLVED = array_of(PUZZLES[:300]), array_of(SOLUTIONS[:300])


def hugging_face(rows):
    return datasets.Dataset.from_dict({"puzzle": rows})["puzzle"]


ANY_LENGTH = {
    "arrow list": pa.array,
    "arrow chunks": lambda rows: pa.chunked_array([rows[:7], rows[7:]]),
    "arrow slice": lambda rows: pa.array(rows[-3:] + rows)[3:],
    "polars list": lambda rows: pl.Series(rows, dtype=pl.List(pl.Int64)),
    "hugging face": hugging_face,
}
ONE_LENGTH = {
    "arrow fixed": lambda rows: pa.array(rows, pa.list_(pa.uint8(), 81)),
    "polars array": lambda rows: pl.Series(rows, dtype=pl.Array(pl.UInt8, 81)),
}
FORMS = {**ANY_LENGTH, **ONE_LENGTH}


@pytest.mark.parametrize("form", FORMS)
def test_a_column_of_lists_is_solved(form):
    assert np.array_equal(lanedoku.solve(FORMS[form](ROWS.tolist())).solutions, SOLVED)


def assert_damaged(column, places):
    results = lanedoku.solve(column, errors="status")
    assert np.flatnonzero(results.status == lanedoku.Status.INVALID).tolist() == places
    assert np.array_equal(np.delete(results.solutions, places, 0), np.delete(SOLVED, places, 0))


@pytest.mark.parametrize("form", FORMS)
def test_a_null_damages_only_its_row(form):
    rows = ROWS.tolist()
    rows[200], rows[250][5] = None, None
    assert_damaged(FORMS[form](rows), [200, 250])


@pytest.mark.parametrize("form", ANY_LENGTH)
def test_a_cell_that_slipped_to_the_next_row_damages_both(form):
    rows = ROWS.tolist()
    rows[201].insert(0, rows[200].pop())
    assert_damaged(FORMS[form](rows), [200, 201])


def test_a_shuffled_data_set_keeps_its_order():
    table = datasets.Dataset.from_dict({"puzzle": ROWS.tolist(), "at": range(300)}).shuffle(seed=1)
    assert np.array_equal(lanedoku.solve(table["puzzle"]).solutions, SOLVED[list(table["at"])])
