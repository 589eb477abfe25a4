"""Long calls let other threads run, stop on Ctrl-C, and leave nothing running."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

# The signal comes from another thread of Python's, which can send it only if the call has released the GIL.
# It waits until the call's own thread shows. No call here would end within the timeout by itself.
INTERRUPTED = """
import os, pathlib, signal, threading, time
import numpy as np
import plyscript

def is_working():
    names = []
    for thread in pathlib.Path("/proc/self/task").iterdir():
        try:
            names.append((thread / "comm").read_text())
        except OSError:
            pass
    return "plyscript\\n" in names

def interrupt():
    while not is_working():
        time.sleep(0.01)
    time.sleep(0.1)
    os.kill(os.getpid(), signal.SIGINT)

def endless(request):
    while True:
        pass

start = plyscript.Position.start("reversi 10")
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=interrupt).start()
try:
    {call}
except KeyboardInterrupt:
    while {waits} and is_working():
        time.sleep(0.01)
    print("stopped", plyscript.solve(plyscript.Position.start("tictactoe")).value)
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the tests find threads under /proc")


def output_of(program: str) -> str:
    ran = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=False, timeout=50
    )
    assert (ran.returncode, ran.stderr) == (0, "")
    return ran.stdout


@pytest.mark.parametrize(
    "call",
    [
        "plyscript.solve(start, time_limit=None)",
        "plyscript.puzzle(start, time_limit=None)",
        "plyscript.check(b'game reversi 10; expect value win', time_limit=None)",
        "list(plyscript.read(b'game reversi 10; expect value win', time_limit=None))",
        "plyscript.hunt('tictactoe', against=endless)",
        "plyscript.random_games('renju 26', 1_500_000, threads=1)",
        "plyscript.solve_many('gomoku', np.zeros((9, 15, 15), int), [1] * 9, time_limit=None)",
    ],
)
def test_ctrl_c_stops_a_call_and_its_threads(call: str) -> None:
    assert output_of(INTERRUPTED.format(call=call, waits=True)) == "stopped draw\n"


def test_ctrl_c_stops_a_call_that_waits_for_its_input(tmp_path: Path) -> None:
    os.mkfifo(tmp_path / "pipe")
    call = f"plyscript.arrays({str(tmp_path / 'pipe')!r})"
    assert output_of(INTERRUPTED.format(call=call, waits=False)) == "stopped draw\n"


@pytest.mark.parametrize("call", ["read(path)", "batches(path, 10)"])
def test_an_endless_input_is_streamed_and_may_be_left(call: str, tmp_path: Path) -> None:
    os.mkfifo(tmp_path / "pipe")
    with subprocess.Popen(["sh", "-c", "exec yes f5d6c3 > pipe"], cwd=tmp_path) as writer:
        try:
            program = f"import plyscript; path = {str(tmp_path / 'pipe')!r}; stream = plyscript.{call}"
            assert output_of(f"{program}; print(len([next(stream) for _ in range(100)]))") == "100\n"
        finally:
            writer.kill()


def test_a_fork_can_read_but_not_go_on_with_its_parents_reading() -> None:
    program = """
import os, warnings, plyscript
warnings.simplefilter("ignore", DeprecationWarning)
games = plyscript.read(b"f5\\n" * 100)
if os.fork() == 0:
    try:
        next(games)
    except plyscript.UsageError:
        print(len(plyscript.arrays(b"f5d6")["move"]))
else:
    os.wait()
    print(len(list(games)))
"""
    assert output_of(program) == "2\n100\n"
