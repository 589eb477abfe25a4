"""`check` and `hunt`, with a Python function as the program under test."""

import pickle
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from support import TicTacToe, random_game, script

import plyscript

GAMES = script("tictactoe", *(random_game("tictactoe", seed)[0] for seed in range(30)))


def without_line(index: int) -> TicTacToe:
    rules = TicTacToe()
    del rules.lines[index]
    return rules


def test_sound_rules_pass() -> None:
    report = plyscript.check(GAMES, against=TicTacToe(), symmetries=True)
    assert (report.passed, bool(report), report.faults, report.counts["games"]) == (True, True, [], 30)
    hunt = plyscript.hunt("tictactoe", against=TicTacToe())
    assert (hunt.status, hunt.scenario) == ("ok", None)


@pytest.mark.parametrize("line", range(8))
def test_a_hunt_finds_each_missing_line_and_its_scenario_shows_it(line: int) -> None:
    hunt = plyscript.hunt("tictactoe", against=without_line(line), seed=line)
    assert (hunt.status, bool(hunt)) == ("failed", False)
    assert hunt.scenario is not None
    assert hunt.scenario in hunt
    scenario = hunt.scenario.encode()
    assert plyscript.check(scenario, against=TicTacToe()).passed
    assert plyscript.check(scenario, against=without_line(line)).faults[0].code == "disagreement"


def test_a_known_bug_is_passed_over() -> None:
    def takes_anything(request: dict[str, Any]) -> dict[str, Any]:
        states = TicTacToe()(request)["states"]
        return {"states": (states + states[-1:])[: len(request["moves"]) + 1]}

    first = plyscript.hunt("tictactoe", against=takes_anything).scenario
    assert first is not None
    assert plyscript.hunt("tictactoe", against=takes_anything, known=first.encode()).scenario not in (
        None,
        first,
    )
    assert plyscript.hunt("tictactoe", against=takes_anything, skip="illegal").passed


def test_nothing_tested_is_no_pass(tmp_path: Path) -> None:
    assert plyscript.hunt("connect4 4x4", against=TicTacToe()).status == "undecided"
    assert plyscript.check(b"game reversi; f5", against=TicTacToe()).status == "undecided"
    assert plyscript.check(tmp_path / "gone.game").faults[0].code == "unreadable"
    assert plyscript.check(GAMES, game=99).status == "invalid"
    assert plyscript.check(GAMES, against=lambda _: {"states": [{"trun": "X"}]}).status == "invalid"


def test_a_reply_that_is_not_understood_is_quoted() -> None:
    report = plyscript.check(GAMES, against=lambda _: {"states": [{"board": ["é" * 40], "turn": 1}]})
    assert report.status == "invalid"
    assert '"turn": 1' in str(report.faults[0].help)


def test_the_function_runs_on_the_callers_thread_and_may_use_plyscript() -> None:
    threads = set()

    def answer(request: dict[str, Any]) -> dict[str, Any]:
        threads.add(threading.current_thread())
        assert plyscript.check(b"f5").passed
        return TicTacToe()(request)

    assert plyscript.check(GAMES, against=answer).passed
    assert threads == {threading.current_thread()}


def test_a_reply_may_hold_numpys_types_and_sets() -> None:
    def answer(request: dict[str, Any]) -> dict[str, Any]:
        states = TicTacToe()(request)["states"]
        moves = [{(np.int8(row), np.int64(column)) for row, column in state["moves"]} for state in states]
        return {
            "states": [
                {"moves": each, "board": np.array(state["board"])}
                for each, state in zip(moves, states, strict=True)
            ]
        }

    assert plyscript.check(GAMES, against=answer).passed


def test_an_exception_is_raised_again_with_its_place(tmp_path: Path) -> None:
    asked = []

    def answer(request: dict[str, Any]) -> dict[str, Any]:
        asked.append(request["moves"])
        if [1, 1] in request["moves"]:
            raise KeyError("centre")
        return TicTacToe()(request)

    path = tmp_path / "three.game"
    path.write_bytes(script("tictactoe", ["a1"], ["b2"], ["c3"]))
    with pytest.raises(
        plyscript.AnswerError, match=r"three\.game:2:\d+, game 2: .*KeyError: 'centre'"
    ) as raised:
        plyscript.check(path, against=answer)
    assert isinstance(raised.value.__cause__, KeyError)
    assert raised.value.request["moves"] == asked[-1] == [[1, 1]]
    with pytest.raises(plyscript.AnswerError, match="KeyError"):
        plyscript.hunt("tictactoe", against=answer)
    with pytest.raises(plyscript.AnswerError, match="KeyError"):
        plyscript.check(b"game tictactoe; xfail against; b2", against=answer)


@pytest.mark.parametrize("reply", [None, [], {"states": [object()]}, {"states": float("nan")}])
def test_what_is_no_reply_is_an_error(reply: Any) -> None:
    with pytest.raises(plyscript.AnswerError, match="game 1: your function failed"):
        plyscript.check(GAMES, against=lambda _: reply)


@pytest.mark.parametrize("exit_", [KeyboardInterrupt, SystemExit])
def test_an_order_to_stop_passes_through(exit_: type[BaseException]) -> None:
    def answer(_: dict[str, Any]) -> dict[str, Any]:
        raise exit_

    with pytest.raises(exit_):
        plyscript.hunt("tictactoe", against=answer)


def test_a_long_report_counts_what_it_does_not_show() -> None:
    report = plyscript.check(b"f5a1\n" * 25)
    assert (report.count("no-flips"), len(report.faults)) == (20, 25)
    assert "and 5 more" in report
    restored = pickle.loads(pickle.dumps(report))
    assert (restored, restored.status, restored.faults) == (report, "failed", report.faults)


def test_pytest_shows_the_whole_report(tmp_path: Path) -> None:
    test = """
import plyscript
def test_it():
    report = plyscript.check(b"f5a1\\n" * 3)
    assert report.passed, report
"""
    (tmp_path / "test_it.py").write_text(test)
    ran = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert all(line.strip() in ran.stdout for line in plyscript.check(b"f5a1\n" * 3).splitlines())
