"""`load`."""

import gzip

import numpy as np
import pytest

import lanedoku
from lanedoku import Status
from support import PUZZLES, SOLUTIONS, array_of, texts_of


@pytest.fixture
def file_of(tmp_path):
    def write(*lines):
        (tmp_path / "set.txt").write_text("".join(f"{line}\n" for line in lines))
        return tmp_path / "set.txt"

    return write


def rows(*columns):
    return [",".join(row) for row in zip(*columns, strict=True)]


def test_bare_lines_have_no_solutions(file_of):
    loaded = lanedoku.load(str(file_of(*PUZZLES)))
    assert np.array_equal(loaded.puzzles, array_of(PUZZLES))
    assert loaded.solutions is None
    assert loaded.puzzles.flags.writeable


def test_a_large_compressed_table(tmp_path):
    text = "\n".join(["solution,puzzle", *rows(SOLUTIONS, PUZZLES) * 20])
    (tmp_path / "set.csv.gz").write_bytes(gzip.compress(text.encode(), 1))
    puzzles, solutions, _ = lanedoku.load(tmp_path / "set.csv.gz")
    assert (texts_of(puzzles), texts_of(solutions)) == (PUZZLES * 20, SOLUTIONS * 20)


@pytest.mark.parametrize("column", ["b", 2])
def test_a_chosen_column(file_of, column):
    path = file_of("a,b", *rows(PUZZLES[:5], PUZZLES[5:10]))
    assert texts_of(lanedoku.load(path, column).puzzles) == PUZZLES[5:10]
    with pytest.raises(ValueError, match="nowhere"):
        lanedoku.load(path, "nowhere")


def test_a_damaged_record(file_of):
    path = file_of(*PUZZLES[:900], PUZZLES[0][:80], *PUZZLES[900:])
    with pytest.raises(ValueError, match=r"set\.txt:901: .*80"):
        lanedoku.load(path)
    puzzles, _, status = lanedoku.load(path, errors="status")
    assert texts_of(puzzles) == [*PUZZLES[:900], "." * 81, *PUZZLES[900:]]
    assert np.flatnonzero(status == Status.INVALID).tolist() == [900]


def test_what_is_passed_over_gives_a_warning(file_of):
    with pytest.warns(UserWarning, match=r"set\.txt:2: .* 1 row of empty fields"):
        assert len(lanedoku.load(file_of(f"{PUZZLES[0]},1", ",", f"{PUZZLES[2]},3")).puzzles) == 2


def test_a_damaged_solution_gives_a_warning(file_of):
    path = file_of(*rows(PUZZLES[:9], [*SOLUTIONS[:7], "", SOLUTIONS[8][:80]]))
    with pytest.warns(UserWarning, match=r"set\.txt:9: .* 1 damaged solution"):
        assert texts_of(lanedoku.load(path).solutions) == SOLUTIONS[:7] + ["." * 81] * 2


def test_pencil_marks_are_strings(file_of):
    marks = "".join(d if cell in (".", d) else "." for cell in PUZZLES[0] for d in "123456789")
    assert lanedoku.load(file_of(marks, marks)).puzzles == [marks, marks]


def test_an_empty_file(file_of):
    assert lanedoku.load(file_of()).puzzles.shape == (0, 81)


def test_an_absent_file(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"absent\.csv"):
        lanedoku.load(tmp_path / "absent.csv")


def test_the_clues_pair_an_archives_arrays(tmp_path):
    x, y = array_of(PUZZLES[:600]), array_of(SOLUTIONS[:600])
    np.savez(tmp_path / "set.npz", x_train=x[:300], y_train=y[:300], x_test=x[300:], y_test=y[300:])
    with pytest.raises(ValueError, match='both array "x_train" and array "x_test"'):
        lanedoku.load(tmp_path / "set.npz")
    train = lanedoku.load(tmp_path / "set.npz", column="x_train")
    assert texts_of(train.solutions) == SOLUTIONS[:300]
    test = lanedoku.load(tmp_path / "set.npz", column="x_test")
    assert texts_of(test.solutions) == SOLUTIONS[300:600]
