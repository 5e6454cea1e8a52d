"""The command that the package installs."""

import importlib.metadata
import re
import signal
import subprocess
import sys

import pytest

import lanedoku
from support import COMMAND, PUZZLES, REPOSITORY, SOLUTIONS, UNSOLVABLE, python, run


def test_the_versions_agree():
    crate = re.search(r'^version = "(.*)"', (REPOSITORY / "Cargo.toml").read_text(), re.M)[1]
    assert lanedoku.__version__ == importlib.metadata.version("lanedoku") == crate
    assert run("--version") == f"lanedoku {crate}\n"


@pytest.mark.parametrize("launcher", [[COMMAND], [sys.executable, "-m", "lanedoku"]])
@pytest.mark.parametrize(
    ("arguments", "puzzle", "expected"),
    [
        (["solve"], PUZZLES[0], (0, SOLUTIONS[0] + "\n")),
        (["solve"], UNSOLVABLE[0], (1, "unsolvable\n")),
        (["solve", "--no-such-option"], "", (2, "")),
        (["solve", b"no-such-\xff"], "", (2, "")),
    ],
)
def test_output_and_exit_status(launcher, arguments, puzzle, expected):
    done = subprocess.run([*launcher, *arguments], input=puzzle.encode(), capture_output=True)
    assert (done.returncode, done.stdout.decode()) == expected
    assert b"Traceback" not in done.stderr


def test_it_starts_without_numpy():
    assert python("import sys, lanedoku.__main__; print('numpy' in sys.modules)") == "False\n"


def test_bench_can_start_it_again():
    peer = f"other={COMMAND} solve"
    assert "other" in run("bench", REPOSITORY / "data" / "easy.txt", "--runs", 1, "--peer", peer)


@pytest.mark.parametrize(("handler", "status"), [(signal.SIG_DFL, -2), (signal.SIG_IGN, 0)])
def test_ctrl_c_is_as_the_parent_left_it(handler, status):
    with subprocess.Popen(
        [COMMAND, "solve", "--line-buffered", "--quiet"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, handler),
    ) as child:
        print(PUZZLES[0], file=child.stdin, flush=True)
        assert child.stdout.readline().strip() == SOLUTIONS[0]
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=10) == ("", "")
        assert child.returncode == status
