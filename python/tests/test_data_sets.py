"""Levels in turn, `split` and the traces of a search, beside the command and real readers."""

import json

import numpy as np
import pyarrow.parquet as pq
import pytest

import lanedoku
from lanedoku import Status
from support import MIXED, PUZZLES, run, texts_of


def test_levels_take_turns_as_in_the_command():
    puzzles = lanedoku.generate(6, seed=1, level=["easy", "hard"])
    assert texts_of(puzzles) == run("generate", 6, "--seed", 1, "--level", "easy,hard").split()
    assert list(lanedoku.rate(puzzles, "level")["level"]) == ["easy", "hard"] * 3
    with pytest.raises(ValueError, match="a list is empty"):
        lanedoku.generate(1, technique=[])


def test_parts_are_the_commands(tmp_path):
    rows = [*MIXED[:600], "1.3"]
    run("split", "--into", "a=0.7,b=0.3", "--seed", 5, "-o", tmp_path / "{}.txt", lines=rows)
    parts = lanedoku.split(rows, {"a": 0.7, "b": 0.3}, 5, errors="status")
    for name in "ab":
        assert list(np.array(rows)[parts == name]) == (tmp_path / f"{name}.txt").read_text().split()
    assert lanedoku.split(rows[0], {"a": 0.7, "b": 0.3}, 5) == parts[0]


@pytest.mark.parametrize("into", [{}, {"a": 0.5}, {"a": 2, "b": -1}])
def test_shares_must_add_up(into):
    with pytest.raises(ValueError, match="share"):
        lanedoku.split([], into)


def test_search_traces_are_those_in_the_commands_parquet(tmp_path):
    rows, path = [*MIXED[:600], "1.3"], tmp_path / "traces.parquet"
    run("trace", "--order", "search", "--events", 100, "-o", path, lines=rows)
    written = pq.read_table(path).to_pydict()
    events, offsets, status = lanedoku.trace(rows, "search", events=100, errors="status")
    assert [part.tolist() for part in np.split(events, offsets[1:-1])] == written["events"]
    assert [Status(it).name.lower().replace("_", "-") for it in status] == written["status"]
    assert set(status) == {Status.SOLVED, Status.UNSOLVABLE, Status.INVALID, Status.TOO_LONG}


def test_logic_traces_are_those_in_the_commands_files(tmp_path):
    rows, path = PUZZLES[:20], tmp_path / "traces.parquet"
    run("trace", "-o", path, lines=rows)
    objects = [json.loads(line) for line in run("trace", lines=rows).splitlines()]
    for written in (objects, pq.read_table(path).to_pylist()):
        for row, cells, techniques in zip(written, *lanedoku.trace(rows), strict=True):
            assert row["cells"] == cells[cells >= 0].tolist()
            assert row["techniques"] == [lanedoku.TECHNIQUES[it] for it in techniques[cells >= 0]]


def test_a_wrong_order_or_limit_is_refused():
    for options in [{"order": "random"}, {"events": 5}, {"order": "search", "events": 0}]:
        with pytest.raises(ValueError, match=r"order|events"):
            lanedoku.trace(PUZZLES[:1], **options)
