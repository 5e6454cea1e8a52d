"""A user's columns mean the same in pandas, Polars and `datasets` after a command."""

import io
import json

import datasets
import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import lanedoku
from support import PUZZLES, SOLUTIONS, run
from test_outputs import complaint, of_every_type, read_everywhere

LEVELS = ["easy", "medium", "hard", "unused"]
COMMANDS = [["dedup"], ["solve", "-f", "append"], ["verify", "--keep", "right"]]


def through(folder, command, *inputs):
    run(*command, *inputs, "-o", folder / "out.parquet")
    return folder / "out.parquet"


def columns(rows, **others):
    return {"puzzle": PUZZLES[rows], "solution": SOLUTIONS[rows], **others}


def load_dataset(path):
    return datasets.Dataset.from_parquet(str(path), cache_dir=str(path.parent / "cache"))


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("name", ["id", None])
def test_pandas_gets_its_categories_and_its_ids_back(tmp_path, command, name):
    level = pd.Categorical(["hard", None, "easy", "medium"] * 5, LEVELS, ordered=True)
    when = pd.date_range("2020-01-01", periods=20, tz="Asia/Tokyo")
    frame = pd.DataFrame(columns(slice(20), level=level, when=when))
    frame.index = pd.RangeIndex(500, 540, 2, name=name)
    frame.iloc[5, :2] = PUZZLES[0], SOLUTIONS[1]
    frame.to_parquet(tmp_path / "in.parquet")
    read = pd.read_parquet(through(tmp_path, command, tmp_path / "in.parquet"))
    if command[0] == "solve":
        assert list(read.pop("result"))[6:] == SOLUTIONS[6:20]
    else:
        frame = frame.drop(510)
    pd.testing.assert_frame_equal(read, frame, check_index_type=False)


def test_the_categories_of_several_files_are_joined(tmp_path):
    paths = [tmp_path / f"{at}.parquet" for at in range(3)]
    for at, path in enumerate(paths):
        source = pd.Categorical([f"set {row}" for row in range(at * 100, at * 100 + 100)])
        pd.DataFrame(columns(slice(at * 100, at * 100 + 100), source=source)).to_parquet(path)
    out, expected = through(tmp_path, ["dedup"], *paths), [f"set {row}" for row in range(300)]
    assert pd.read_parquet(out)["source"].dtype == "category"
    assert list(pd.read_parquet(out)["source"]) == expected
    assert list(pl.read_parquet(out)["source"]) == expected
    assert list(load_dataset(out)["source"]) == expected


@pytest.mark.parametrize("command", COMMANDS)
def test_polars_gets_its_enums_back(tmp_path, command):
    level = pl.Series(["hard", None, "easy"] * 3, dtype=pl.Enum(LEVELS))
    tags = pl.Series([["hard", "easy"], [], None] * 3, dtype=pl.List(pl.Enum(LEVELS)))
    source = pl.Series(list("aabbccdde"), dtype=pl.Categorical)
    frame = pl.DataFrame(columns(slice(9), level=level, tags=tags, source=source))
    frame.write_parquet(tmp_path / "in.parquet")
    read = pl.read_parquet(through(tmp_path, command, tmp_path / "in.parquet"))
    assert read.columns == frame.columns + ["result"] * (command[0] == "solve")
    assert read.select(frame.columns).schema == frame.schema
    assert read.select(frame.columns).to_dicts() == frame.to_dicts()


def with_labels(path, rows, names):
    data = datasets.Dataset.from_dict(columns(rows, label=[0, 1]))
    data.cast_column("label", datasets.ClassLabel(names=names)).to_parquet(path)


def with_enum(path, rows, names):
    pl.DataFrame(columns(rows, label=pl.Series(names, dtype=pl.Enum(names)))).write_parquet(path)


def with_order(path, rows, names):
    pd.DataFrame(columns(rows, label=pd.Categorical(names, names, ordered=True))).to_parquet(path)


@pytest.mark.parametrize("write", [with_labels, with_enum, with_order])
def test_files_whose_labels_differ_are_refused(tmp_path, write):
    first, same, other = (tmp_path / f"{name}.parquet" for name in "abc")
    write(first, slice(2), ["easy", "hard"])
    write(same, slice(2, 4), ["easy", "hard"])
    write(other, slice(4, 6), ["hard", "easy"])
    assert pq.read_table(through(tmp_path, ["dedup"], first, same)).num_rows == 4
    status, said = complaint("dedup", first, other, "-o", tmp_path / "mixed.parquet")
    assert (status, (tmp_path / "mixed.parquet").exists()) == (2, False)
    assert 'c.parquet: column "label" differs' in said


def test_datasets_gets_its_labels_back_beside_new_columns(tmp_path):
    with_labels(tmp_path / "in.parquet", slice(2), ["easy", "hard"])
    command = ["rate", "--by", "clues,se", "-f", "append"]
    read = load_dataset(through(tmp_path, command, tmp_path / "in.parquet"))
    assert read.features["label"].names == ["easy", "hard"]
    assert list(read["se"]) == list(lanedoku.rate(PUZZLES[:2])["se"])


def test_equal_columns_from_different_writers_share_a_file(tmp_path):
    table = pa.table(columns(slice(6), id=range(6), tags=[["a"], [], None] * 2))
    paths = [tmp_path / f"{name}.parquet" for name in ["pyarrow", "duckdb", "polars"]]
    pq.write_table(table[:2], paths[0])
    duckdb.from_arrow(table[2:4]).write_parquet(str(paths[1]))
    pl.DataFrame(table[4:]).write_parquet(paths[2])
    for first in range(3):
        read = read_everywhere(through(tmp_path, ["dedup"], *paths[first:], *paths[:first]))
        assert read.sort_by("id").to_pylist() == table.to_pylist()


def test_an_empty_shard_has_the_columns_of_the_others(tmp_path):
    source = tmp_path / "in.parquet"
    pq.write_table(pa.table(columns(slice(1), id=[7])), source)
    command = ["augment", "--times", 1, "--seed", 1, "--shard"]
    parts = [pq.read_table(through(tmp_path, [*command, f"{at}/3"], source)) for at in (1, 2, 3)]
    assert sorted(part.num_rows for part in parts) == [0, 0, 1]
    assert all(part.schema == pq.read_schema(source) for part in parts)


def test_parquet_of_every_type_becomes_json_and_csv(tmp_path):
    source, table = tmp_path / "in.parquet", pa.table(columns(slice(200), **of_every_type(200)))
    pq.write_table(table, source)
    status, said = complaint("dedup", source, "-f", "jsonl")
    assert status == 2
    assert 'in.parquet:129: column "blob" cannot be carried' in said

    table = table.drop_columns("blob")
    pq.write_table(table, source)
    records = [json.loads(line) for line in run("dedup", source, "-f", "jsonl").splitlines()]
    frame = pd.read_csv(io.StringIO(run("dedup", source, "-f", "csv")), dtype=str)
    for record, (_, row), expected in zip(
        records, frame.iterrows(), table.to_pylist(), strict=True
    ):
        expected |= {"when": expected["when"].isoformat(), "price": float(expected["price"])}
        assert record == expected | {"rating": pytest.approx(expected["rating"])}
        assert (row["id"], row["when"]) == (str(expected["id"]), expected["when"])
        assert json.loads(row.fillna("null")["nested"]) == expected["nested"]


def test_nested_json_becomes_parquet_that_others_read(tmp_path):
    chats = [[{"role": "user", "scores": [[0.5], [], None]}, None], [], None]
    records = [{"puzzle": PUZZLES[at], "id": at, "chat": chats[at % 3]} for at in range(30)]
    (tmp_path / "in.jsonl").write_text("".join(f"{json.dumps(it)}\n" for it in records))
    out = through(tmp_path, ["dedup"], tmp_path / "in.jsonl")
    assert read_everywhere(out).to_pylist() == records
    assert pq.read_table(out, page_checksum_verification=True).num_rows == 30


def test_augment_moves_a_mask_in_parquet(tmp_path):
    def masks(puzzles):
        return [[cell != "." for cell in puzzle] for puzzle in puzzles]

    source, command = tmp_path / "in.parquet", ["augment", "--times", 3]
    pq.write_table(pa.table(columns(slice(9), mask=masks(PUZZLES[:9]))), source)
    read = read_everywhere(through(tmp_path, command, source)).to_pydict()
    assert read["mask"] == masks(read["puzzle"])
    pq.write_table(pa.table(columns(slice(9), order=[list(range(81))] * 9)), source)
    status, said = complaint(*command, source)
    assert status == 2
    assert 'column "order" holds 81 values' in said


def test_an_empty_page_does_not_end_its_column(tmp_path):
    path = tmp_path / "in.parquet"
    table = pa.table({"puzzle": PUZZLES[:75], "steps": [[at] for at in range(75)]})
    # PyArrow writes an empty page before a last batch of one row.
    pq.write_table(table, path, data_page_size=1, write_batch_size=37)
    assert pq.read_table(through(tmp_path, ["dedup"], path)).equals(pq.read_table(path))


def test_count_without_a_limit_is_exact_or_raises():
    with pytest.raises(ValueError, match=r"puzzles\[1\] has more than 1000 solutions"):
        lanedoku.count([PUZZLES[0], "." * 81])
    assert list(lanedoku.count([PUZZLES[0], "." * 81], limit=1000)) == [1, 1000]
