"""Parquet and compressed outputs read whole in the libraries that people use."""

import datetime
import decimal
import subprocess

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from support import COMMAND, MIXED, PUZZLES, SOLUTIONS, array_of, run, table

WHOLE_NUMBERS = {"line", "count", "clues", "depth", "search", "guesses"}
WHOLE_NUMBERS |= {"blanks", "blanks_right", "blanks_wrong"}


def read_everywhere(path):
    """A Parquet file as PyArrow reads it, once Polars and DuckDB have agreed."""
    read = pq.read_table(path)
    rows = read.to_pylist()
    assert pl.read_parquet(path).to_dicts() == rows
    assert pa.table(duckdb.read_parquet(str(path))).to_pylist() == rows
    return read


def written(folder, *arguments):
    run(*arguments, "-f", "parquet", "-o", folder / "out.parquet")
    return folder / "out.parquet"


def complaint(*arguments):
    done = subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, timeout=120)
    return done.returncode, done.stderr.decode()


@pytest.mark.parametrize(
    "command",
    [
        "solve IN",
        "solve IN --guesses --engine backtrack --solution any",
        "solve IN --rate level",
        "count IN --limit 5",
        "solutions IN --limit 3",
        "canon IN",
        "minimize IN --seed 1",
        "rate IN --by clues,se,level,technique,depth,search --se-limit 6",
        "augment IN --times 2 --seed 1",
        "verify IN ANSWERS",
        "generate 30 --seed 1 --rate se",
        "generate 8 --seed 1 --suite",
    ],
)
def test_parquet_has_the_columns_of_csv_with_types(tmp_path, command):
    files = {"IN": tmp_path / "in.txt", "ANSWERS": tmp_path / "answers.txt"}
    files["IN"].write_text("\n".join([*MIXED[:30], PUZZLES[0][1:]]))
    files["ANSWERS"].write_text("\n".join(SOLUTIONS[:31]))
    arguments = [files.get(word, word) for word in command.split()]
    read, expected = read_everywhere(written(tmp_path, *arguments)), table(*arguments)
    assert read.column_names == list(expected)
    for name, texts in expected.items():
        kind = int if name in WHOLE_NUMBERS else float if name == "se" else str
        # Where CSV has no column for the word, Parquet has a null.
        nulls = {""} if name in ("status", "verdict") else {"", "invalid"}
        assert read[name].type == {int: pa.int64(), float: pa.float64(), str: pa.string()}[kind]
        assert read[name].to_pylist() == [None if it in nulls else kind(it) for it in texts]


def test_no_records_give_a_table_with_no_rows(tmp_path):
    read = read_everywhere(written(tmp_path, "generate", 0, "--seed", 1))
    assert (read.column_names, read.num_rows) == (["puzzle", "solution", "status"], 0)


def of_every_type(rows):
    """Columns that have nothing to do with Sudoku."""
    numbers = range(rows)
    day = datetime.datetime(2020, 1, 1)
    return {
        "id": pa.array([2**64 - 1 - at for at in numbers], pa.uint64()),
        "small": pa.array([None if at % 7 == 0 else at % 100 for at in numbers], pa.int8()),
        "rating": pa.array([at / 3 for at in numbers], pa.float32()),
        "flag": [at % 2 == 0 for at in numbers],
        "when": pa.array([day + datetime.timedelta(hours=at) for at in numbers]),
        "price": pa.array([decimal.Decimal(at) / 4 for at in numbers], pa.decimal128(20, 2)),
        "source": pa.array([f"set {at % 3}" for at in numbers]).dictionary_encode(),
        "blob": [bytes([at % 256]) * (at % 300) for at in numbers],
        "nested": [
            [None, {"tags": None}, {"tags": []}, {"tags": [[at, None], [], None]}][at % 4]
            for at in numbers
        ],
    }


@pytest.mark.parametrize("options", [{}, {"row_group_size": 700, "data_page_size": 999}])
def test_dedup_and_verify_keep_every_column_of_parquet(tmp_path, options):
    rows = 3000
    solutions = [SOLUTIONS[(at + (at % 5 == 0)) % 1000] for at in range(rows)]
    columns = {"puzzle": PUZZLES * 3, "solution": solutions, **of_every_type(rows)}
    source = tmp_path / "in.parquet"
    pq.write_table(pa.table(columns, metadata={"licence": "none"}), source, **options)
    original = pq.read_table(source)
    for arguments, kept in [
        (["dedup"], range(1000)),
        (["dedup", "--keep", "repeats"], range(1000, rows)),
        (["verify", "--keep", "wrong"], range(0, rows, 5)),
    ]:
        read = read_everywhere(written(tmp_path, *arguments, source))
        assert read.schema.equals(original.schema, check_metadata=True)
        assert read.to_pylist() == original.take(list(kept)).to_pylist()


def cells(texts):
    return array_of(texts).astype(np.int64)


def by_cell(name, texts):
    """A column for each cell. Some are floats, as in pandas."""
    columns = enumerate(cells(texts).T)
    return {f"{name}{at}": it.astype(float) if at % 2 else it for at, it in columns}


SPELLINGS = {
    "zeros": lambda name, texts: {name: [it.replace(".", "0") for it in texts]},
    "prose": lambda name, texts: {name: [f"The {name} is {it} as shown" for it in texts]},
    "lists": lambda name, texts: {name: cells(texts).tolist()},
    "nulls": lambda name, texts: {name: [[int(c) or None for c in it] for it in cells(texts)]},
    "squares": lambda name, texts: {name: (cells(texts).reshape(-1, 9, 9) * 1.0).tolist()},
    "rows": lambda name, texts: {
        name: [[it[at : at + 9] for at in range(0, 81, 9)] for it in texts]
    },
    "struct": lambda name, texts: {name: [{"grid": it, "n": 1} for it in texts]},
    "columns": by_cell,
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_augment_moves_the_boards_of_parquet_and_keeps_the_rest(tmp_path, spelling):
    def data_set(puzzles, solutions):
        spell = SPELLINGS[spelling]
        return pa.table({**spell("puzzle", puzzles), **spell("solution", solutions)})

    rows, source, plain = 300, tmp_path / "in.parquet", tmp_path / "in.csv"
    others, twice = pa.table(of_every_type(rows)), [at // 2 for at in range(2 * rows)]
    pd.DataFrame({"puzzle": PUZZLES, "solution": SOLUTIONS})[:rows].to_csv(plain, index=False)
    copies = table("augment", plain, "--times", 2, "--seed", 1)
    given, expected = data_set(PUZZLES[:rows], SOLUTIONS[:rows]), data_set(*copies.values())
    for name in others.column_names:
        given = given.append_column(name, others[name])
        expected = expected.append_column(name, others[name].take(twice))
    pq.write_table(given, source)
    read = read_everywhere(written(tmp_path, "augment", source, "--times", 2, "--seed", 1))
    assert read.schema == pq.read_schema(source)
    assert read.to_pylist() == expected.to_pylist()


def test_the_shards_of_parquet_keep_their_own_rows(tmp_path):
    source = tmp_path / "in.parquet"
    pq.write_table(pa.table({"puzzle": PUZZLES, **of_every_type(1000)}), source, row_group_size=400)

    def rows(*shard):
        path = written(tmp_path, "augment", source, "--times", 1, "--seed", 1, *shard)
        return pq.read_table(path).to_pylist()

    assert [row for at in (1, 2, 3) for row in rows("--shard", f"{at}/3")] == rows()


def test_inputs_of_other_types_are_refused(tmp_path):
    first, second, text = (tmp_path / name for name in ["a.parquet", "b.parquet", "c.csv"])
    pq.write_table(pa.table({"puzzle": PUZZLES[:5], "id": range(5)}), first)
    pq.write_table(pa.table({"puzzle": PUZZLES[5:9], "id": list("abcd")}), second)
    text.write_text(f"puzzle,id\n{PUZZLES[9]},7\n")
    out = tmp_path / "out.parquet"

    for other in [second, text]:
        status, said = complaint("dedup", first, other, "-o", out)
        assert (status, out.exists()) == (2, False)
        assert f'{other.name}: column "id" differs in its type' in said
    run("dedup", text, "--against", first, "-o", out)
    assert read_everywhere(out).to_pylist() == [{"puzzle": PUZZLES[9], "id": "7"}]


@pytest.mark.parametrize("name", ["out.csv.gz", "out.csv.zst", "out.parquet"])
def test_an_output_of_many_blocks_reads_whole(tmp_path, name):
    source, path, rounds = tmp_path / "in.txt", tmp_path / name, 70
    source.write_text("\n".join(PUZZLES * rounds))
    if name == "out.parquet":
        run("solve", source, "-f", "parquet", "-o", path, "-j", 3)
        frames = [read_everywhere(path).to_pandas(), pd.read_parquet(path)]
        assert pq.ParquetFile(path).num_row_groups > 1
    else:
        run("solve", source, "-f", "csv", "-o", path, "-j", 3)
        frames = [
            pd.read_csv(path, dtype=str),
            pl.read_csv(path, infer_schema=False),
            duckdb.read_csv(str(path), all_varchar=True).df(),
        ]
    for frame in frames:
        assert list(frame["solution"]) == SOLUTIONS * rounds
