"""Every function takes an empty batch, and any array that pandas keeps a column in."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import lanedoku
from support import PUZZLES, array_of

TEXTS = PUZZLES[:5]
ROWS = array_of(TEXTS).tolist()

# Each gives one value for each puzzle.
CALLS = {
    "solve": lambda batch: lanedoku.solve(batch).solutions,
    "count": lanedoku.count,
    "verify": lambda batch: lanedoku.verify(batch, batch).reason,
    "canon": lanedoku.canon,
    "minimize": lanedoku.minimize,
    "duplicates": lambda batch: lanedoku.duplicates(batch, against=batch),
    "augment": lambda batch: lanedoku.augment(batch, seed=1),
    "rate": lambda batch: lanedoku.rate(batch, "level,se")["level"],
    "explain": lambda batch: lanedoku.explain(batch, steps=1),
    "trace": lambda batch: lanedoku.trace(batch).cells,
}

EMPTY = {
    "list": [],
    "array": np.empty((0, 81), np.uint8),
    "squares": np.empty((0, 9, 9), np.int64),
    "series": pd.Series([], dtype=object),
    "polars": pl.Series([], dtype=pl.String),
    "arrow": pa.chunked_array([], pa.string()),
}

COLUMNS = {
    "arrow text": (TEXTS, pd.ArrowDtype(pa.string())),
    "arrow dictionary": (TEXTS, pd.ArrowDtype(pa.dictionary(pa.int8(), pa.string()))),
    "arrow lists": (ROWS, pd.ArrowDtype(pa.list_(pa.int8()))),
    "string": (TEXTS, "string[python]"),
    "string in arrow": (TEXTS, "string[pyarrow]"),
    "category": (TEXTS, "category"),
    "sparse": (TEXTS, pd.SparseDtype(object)),
}


@pytest.mark.parametrize("form", EMPTY)
@pytest.mark.parametrize("call", CALLS)
def test_an_empty_batch_gives_an_empty_result(call, form):
    assert len(CALLS[call](EMPTY[form])) == 0


def test_an_empty_trace_has_the_shape_of_any_other():
    assert [part.shape for part in lanedoku.trace([])] == [(0, 81), (0, 81)]


@pytest.mark.parametrize("column", COLUMNS)
@pytest.mark.parametrize("call", CALLS)
def test_a_pandas_array_gives_what_a_list_does(call, column):
    items, dtype = COLUMNS[column]
    series = pd.Series(items, dtype=dtype)
    for batch in (series, series.values, series.array):
        assert np.array_equal(CALLS[call](batch), CALLS[call](items))
        assert len(CALLS[call](batch[:0])) == 0


@pytest.mark.parametrize("dtype", ["Int64", "Float64", "int8[pyarrow]"])
def test_a_pandas_array_of_81_numbers_is_one_puzzle(dtype):
    cells = pd.array(ROWS[0], dtype=dtype)
    assert np.array_equal(lanedoku.solve(cells).solutions, lanedoku.solve(ROWS[0]).solutions)
