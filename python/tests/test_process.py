"""Life in a process: fork, threads, Ctrl-C and memory."""

import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import lanedoku
from support import PUZZLES, SOLUTIONS, array_of, python, sample

PRELUDE = f"""
import lanedoku, numpy as np
easy, hard = {PUZZLES[0]!r}, {sample("hard")[0]!r}
cells = np.array([int(cell) for cell in hard.replace(".", "0")], np.uint8)
def many(rows): return np.broadcast_to(cells, (rows, 81))
"""


def test_a_fork_after_use_and_during_it():
    code = """
import multiprocessing, threading, warnings
warnings.simplefilter("ignore", DeprecationWarning)
def work(seed):
    puzzles = lanedoku.generate(1500, seed, threads=2)
    return int(lanedoku.solve(puzzles, threads=2).status.sum()), lanedoku.augment(easy)
work(0)
threading.Thread(target=lanedoku.count, args=("." * 81, 10**18), daemon=True).start()
with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
    unsolved, copies = zip(*pool.map(work, range(4), chunksize=1))
print(sum(unsolved), len(set(copies)))
"""
    assert python(PRELUDE + code) == "0 4\n"


def test_calls_from_several_threads_share_their_input():
    forms = [(PUZZLES * 5, SOLUTIONS * 5), (array_of(PUZZLES * 5), array_of(SOLUTIONS * 5))]

    def is_right(number):
        puzzles, solutions = forms[number % 2]
        return np.array_equal(lanedoku.solve(puzzles, threads=number % 3 + 1)[0], solutions)

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(is_right, range(48)))


def test_other_threads_run_meanwhile():
    puzzles, ticks = array_of(sample("hard") * 1000), 0
    solver = threading.Thread(target=lanedoku.solve, args=(puzzles,), kwargs={"threads": 1})
    solver.start()
    while solver.is_alive():
        time.sleep(0.001)
        ticks += 1
    assert ticks >= 10


@pytest.mark.parametrize(
    "call",
    [
        "solve(many(5 * 10**6), threads=1)",
        "solve([hard] * 5 * 10**6, threads=2)",
        "count('.' * 81, limit=10**18)",
        "count(['.' * 81] * 10**6, threads=1)",
        "rate(many(10**6), threads=1)",
        "rate(many(10**5), se_limit=12, threads=1)",
        "explain(many(10**4), threads=2)",
        "trace(many(10**4), threads=1)",
        "canon(many(10**7), threads=1)",
        "minimize(many(10**6), threads=1)",
        "generate(10**5, clues=21, se=4.4, threads=1)",
        "generate(10, depth=3, climb=True)",
        "suite(10**5)",
        "load('silent')",
    ],
)
def test_ctrl_c_stops_a_call_within_a_second(call, tmp_path):
    os.mkfifo(tmp_path / "silent")
    code = f"""
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
lanedoku.solve(easy)
try:
    print("started", flush=True)
    lanedoku.{call}
except KeyboardInterrupt:
    print(lanedoku.solve(easy).solutions, flush=True)
"""
    arguments = [sys.executable, "-c", PRELUDE + code]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, cwd=tmp_path) as child:
        watchdog = threading.Timer(30, child.kill)
        watchdog.start()
        try:
            assert child.stdout.readline() == "started\n"
            time.sleep(0.3)
            sent = time.monotonic()
            child.send_signal(signal.SIGINT)
            assert child.stdout.readline().strip() == SOLUTIONS[0]
            assert time.monotonic() - sent < 1
            assert child.wait() == 0
        finally:
            watchdog.cancel()
            child.kill()


@pytest.mark.parametrize(
    "puzzles",
    [
        "np.tile(cells, (ROWS, 1))",
        "np.tile(cells.astype('i8'), (ROWS, 1))",
        "np.tile(cells.astype('f4'), (ROWS, 1))",
        "many(ROWS)",
        "[hard] * ROWS",
    ],
)
def test_extra_memory_is_the_result_and_a_constant(puzzles):
    """The batch is 81 MB even as bytes, and the result 1 MB."""
    code = f"""
import resource
def peak(): return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
ROWS = 10**6
puzzles = {puzzles}
lanedoku.solve(easy)
before = peak()
assert lanedoku.duplicates(puzzles, exact=True, threads=2).sum() == ROWS - 1
print(peak() - before)
"""
    # A process inherits its parent's peak through exec, but not through fork.
    forked = f"import os\nif os.fork() == 0: exec({PRELUDE + code!r})\nelse: os.wait()"
    bytes_in_unit = 1 if sys.platform == "darwin" else 1024
    assert int(python(forked)) * bytes_in_unit < 20e6
