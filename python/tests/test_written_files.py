"""Files written by real pandas, Polars, PyArrow and NumPy give exactly their records."""

import functools

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import lanedoku
from support import PUZZLES, SOLUTIONS, array_of, run, texts_of

# Even at 81 bytes a row, the larger is past 1 MiB.
SIZES = [5, 14_000]


class Records:
    """Distinct puzzles with their solutions, of which the second and a late one may be missing."""

    def __init__(self, size, has_gaps=False):
        x, y = lanedoku.augment(array_of(PUZZLES), array_of(SOLUTIONS), times=14, seed=1)
        self.x, self.y = x[:size], y[:size]
        self.columns = functools.cache(self.columns)
        self.gaps = {1, size - 2} if has_gaps else set()

    def with_gaps(self, values, gap=None):
        return [gap if at in self.gaps else value for at, value in enumerate(values)]

    def columns(self, form):
        puzzles, solutions = (FORMS[form](grids) for grids in (self.x, self.y))
        return {
            "id": list(range(len(self.x))),
            "puzzle": self.with_gaps(puzzles),
            "solution": solutions,
        }

    def check(self, path, has_solutions=True):
        expected = self.with_gaps(texts_of(self.y), "invalid")
        assert_same(run("solve", path).split(), expected)
        loaded = lanedoku.load(path, errors="status")
        assert_same(texts_of(loaded.puzzles), self.with_gaps(texts_of(self.x), "." * 81))
        if has_solutions:
            assert_same(self.with_gaps(texts_of(loaded.solutions), "invalid"), expected)
        else:
            assert loaded.solutions is None


def assert_same(actual, expected):
    """pytest would take minutes to show how two long lists differ."""
    pairs = enumerate(zip(actual, expected, strict=False))
    first_difference = next(((at, *pair) for at, pair in pairs if pair[0] != pair[1]), None)
    assert (len(actual), first_difference) == (len(expected), None)


FORMS = {
    "strings": texts_of,
    "lists": lambda grids: grids.tolist(),
    "boards": lambda grids: grids.reshape(-1, 9, 9).tolist(),
}


@pytest.fixture(
    scope="module",
    params=[(size, has_gaps) for size in SIZES for has_gaps in (False, True)],
    ids=lambda it: f"{it[0]}-{'gaps' if it[1] else 'whole'}",
)
def records(request):
    return Records(*request.param)


@pytest.fixture(scope="module", params=SIZES)
def whole(request):
    return Records(request.param)


@pytest.fixture
def path(tmp_path):
    """Its name gives no hint of its format."""
    return tmp_path / "data"


@pytest.mark.parametrize("indent", [0, 2])
@pytest.mark.parametrize("orient", ["split", "records", "index", "columns", "values", "table"])
def test_pandas_json(records, path, orient, indent):
    pd.DataFrame(records.columns("strings")).to_json(path, orient=orient, indent=indent)
    records.check(path)


@pytest.mark.parametrize("orient", ["split", "records", "index", "columns", "values", "table"])
def test_pandas_json_of_lists(records, path, orient):
    pd.DataFrame(records.columns("lists")).to_json(path, orient=orient)
    records.check(path)


@pytest.mark.parametrize(("form", "indent"), [*((form, 0) for form in FORMS), ("strings", 2)])
def test_pandas_json_lines(records, path, form, indent):
    pd.DataFrame(records.columns(form)).to_json(path, orient="records", lines=True, indent=indent)
    records.check(path)


@pytest.mark.parametrize("index", [False, True])
@pytest.mark.parametrize("form", ["strings", "lists"])
def test_pandas_csv(records, path, form, index):
    pd.DataFrame(records.columns(form)).to_csv(path, index=index)
    records.check(path)


@pytest.mark.parametrize("index", [False, True])
def test_pandas_csv_of_one_column(records, path, index):
    pd.DataFrame(records.columns("strings"))["puzzle"].to_csv(path, index=index)
    records.check(path, has_solutions=False)


@pytest.mark.parametrize("header", [False, True])
@pytest.mark.parametrize("index", [False, True])
def test_pandas_csv_of_81_columns(whole, path, index, header):
    pd.DataFrame(whole.x).to_csv(path, index=index, header=header)
    whole.check(path, has_solutions=False)


@pytest.mark.parametrize("index", [False, True])
def test_pandas_text(records, path, index):
    pd.DataFrame(records.columns("strings")).to_string(path, index=index)
    records.check(path)


@pytest.mark.parametrize("form", ["strings", "lists"])
def test_pandas_parquet(records, path, form):
    pd.DataFrame(records.columns(form)).to_parquet(path)
    records.check(path)


@pytest.mark.parametrize(
    ("writer", "form"),
    [
        ("csv", "strings"),
        *((it, form) for it in ("json", "ndjson") for form in ("strings", "lists")),
    ],
)
def test_polars_text(records, path, writer, form):
    getattr(pl.DataFrame(records.columns(form)), f"write_{writer}")(path)
    records.check(path)


@pytest.mark.parametrize("compression", ["snappy", "zstd"])
@pytest.mark.parametrize("form", ["strings", "lists"])
def test_polars_parquet(records, path, form, compression):
    frame = pl.DataFrame(records.columns(form))
    frame.write_parquet(path, compression=compression, row_group_size=len(frame) // 3 + 1)
    assert pq.ParquetFile(path).num_row_groups > 1
    records.check(path)


@pytest.mark.parametrize(
    ("form", "kind", "options"),
    [
        ("strings", pa.large_string(), {"compression": "none", "use_dictionary": False}),
        ("strings", pa.binary(81), {"compression": "gzip"}),
        ("lists", pa.list_(pa.uint8()), {"compression": "zstd", "data_page_version": "2.0"}),
        ("lists", pa.list_(pa.float32()), {"compression": "lz4"}),
        ("lists", pa.list_(pa.decimal128(3, 1)), {}),
        ("boards", pa.list_(pa.list_(pa.int64())), {"compression": "snappy"}),
    ],
)
def test_arrow_parquet(records, path, form, kind, options):
    schema = pa.schema({"id": pa.int64(), "puzzle": kind, "solution": kind})
    pq.write_table(pa.table(records.columns(form), schema), path, row_group_size=3000, **options)
    records.check(path)


def test_arrow_parquet_of_half_floats(whole, path):
    cells = pa.array(whole.x.astype(np.float16).ravel())
    pq.write_table(pa.table({"puzzle": pa.FixedSizeListArray.from_arrays(cells, 81)}), path)
    whole.check(path, has_solutions=False)


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)], ids=["flat", "boards"])
@pytest.mark.parametrize("dtype", ["u1", ">i2", "i8", "f2", "f4"])
def test_numpy_save(whole, tmp_path, dtype, shape, order):
    np.save(tmp_path / "data.npy", whole.x.reshape(shape).astype(dtype, order=order))
    whole.check(tmp_path / "data.npy", has_solutions=False)


@pytest.mark.parametrize("dtype", ["U", "S"])
def test_numpy_save_of_strings(records, tmp_path, dtype):
    np.save(tmp_path / "data.npy", np.array(records.with_gaps(texts_of(records.x), ""), dtype))
    records.check(tmp_path / "data.npy", has_solutions=False)


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_numpy_archive(records, tmp_path, save, order):
    puzzles = np.array(records.with_gaps(records.x, [np.nan] * 81), "f2", order=order)
    save(tmp_path / "data.npz", ids=np.arange(len(puzzles)), y=records.y, x=puzzles)
    records.check(tmp_path / "data.npz")


@pytest.mark.parametrize(
    "options", [{}, {"fmt": "%d"}, {"fmt": "%d", "delimiter": ","}, {"fmt": "%d", "delimiter": ""}]
)
def test_numpy_savetxt(whole, path, options):
    np.savetxt(path, whole.x, **options)
    whole.check(path, has_solutions=False)


def test_numpy_reads_the_commands_array(records, path, tmp_path):
    pd.DataFrame(records.columns("strings")).to_csv(path)
    run("solve", path, "--format", "npy", "-o", tmp_path / "out.npy")
    array = np.load(tmp_path / "out.npy")
    assert (array.dtype, array.shape) == (np.uint8, records.y.shape)
    assert_same(texts_of(array), records.with_gaps(texts_of(records.y), "." * 81))


@pytest.mark.parametrize("name", ["rows.npy", "columns.npy", "groups.parquet"])
def test_shards_add_up_to_the_whole(whole, tmp_path, name):
    np.save(tmp_path / "rows.npy", whole.x)
    np.save(tmp_path / "columns.npy", np.asfortranarray(whole.x, "i4"))
    table = pa.table(whole.columns("strings"))
    pq.write_table(table, tmp_path / "groups.parquet", row_group_size=len(table) // 7 + 1)
    parts = [run("solve", tmp_path / name, "--shard", f"{it}/3").split() for it in (1, 2, 3)]
    assert max(map(len, parts)) < len(table)
    assert_same([line for part in parts for line in part], texts_of(whole.y))
