"""`solve`, `puzzle` and `solve_many`."""

import functools
import json
from typing import Any

import numpy as np
import pytest
from support import ROOT, cells, command, random_game

import plyscript
from plyscript import Position


@functools.cache
def minimax(position: Position) -> int:
    """The value as `solve_many` writes it, by trying every move."""
    if position.turn is None:
        raise ValueError("the game is over")
    values = []
    for after in map(position.play, position.legal_moves):
        if after.is_over and after.score is not None:
            values.append(2 * after.score[position.turn] - sum(after.score.values()))
        elif after.is_over:
            values.append(0 if after.winner == "draw" else 999)
        else:
            # A win is one of the winner's own moves further away.
            values.append(-minimax(after) - (minimax(after) < -900))
    return max(values)


@pytest.mark.parametrize("rules", ["tictactoe", "reversi 4"])
def test_values_are_those_of_plain_minimax(rules: str) -> None:
    positions = [each for seed in range(20) for each in random_game(rules, seed)[1][3:-1]]
    board, turn = [cells(each) for each in positions], [1 if each.turn == "X" else -1 for each in positions]
    expected = [minimax(each) for each in positions]
    assert plyscript.solve_many(rules, board, turn).tolist() == expected
    assert plyscript.solve_many(rules, board, turn, outcome_only=True).tolist() == np.sign(expected).tolist()
    for position, value in list(zip(positions, expected, strict=True))[::5]:
        if position.score is not None:
            written = f"{value:+}" if value else "0"
        else:
            written = f"{'win' if value > 0 else 'loss'} in {1000 - abs(value)}" if value else "draw"
        assert plyscript.solve(position).value == written


def test_what_a_limit_leaves_open_has_no_value() -> None:
    positions = random_game("reversi 10", 0)[1]
    early, late = positions[4], positions[-3]
    solution = plyscript.solve(early, node_limit=1000)
    assert (solution.value, solution.outcome, solution.best) == (None, None, None)
    turn = [1 if each.turn == "X" else -1 for each in (early, late)]
    values = plyscript.solve_many("reversi 10", [cells(early), cells(late)], turn, node_limit=1000)
    assert values.tolist() == [None, minimax(late)]
    assert plyscript.puzzle(early, node_limit=1000, composed=True).verdict == "undecided"


def test_every_move_gets_its_value() -> None:
    position = Position.start("tictactoe").play("a1")
    values = plyscript.solve(position, every_move=True).values
    assert values == {move: "draw" if move == "b2" else "loss in 3" for move in position.legal_moves}


def test_a_game_is_solved_with_its_komi() -> None:
    (game,) = plyscript.read(b"game reversi 4; tag komi -12")
    assert (plyscript.solve(game).outcome, plyscript.solve(game.position).outcome) == ("win", "loss")


def test_a_game_that_an_illegal_move_stopped_is_not_searched() -> None:
    (game,) = plyscript.read(b"game tictactoe; a1 a1")
    for search in (plyscript.solve, plyscript.puzzle):
        with pytest.raises(plyscript.IllegalMove, match=":1:20: occupied"):
            search(game)


def test_a_puzzle_is_judged_as_by_the_command() -> None:
    path = ROOT / "games" / "puzzles" / "sound.game"
    said = json.loads(command("puzzle", "--json", "--tries", "--game", "1", path))
    judged = plyscript.puzzle(next(plyscript.read(path, game=1, skip="search")), tries=True)
    keys = ["verdict", "status", "goal", "value", "solutions", "choices", "reachable"]
    assert [getattr(judged, key) for key in keys] == [said[key] for key in keys]
    assert judged.tries is not None
    assert len(judged.tries) == judged.choices - 1


def test_a_puzzles_keywords_have_their_effect() -> None:
    lopsided = Position.from_board("tictactoe", "XX. / ... / ...", "X")
    assert plyscript.puzzle(lopsided).verdict == "impossible"
    assert plyscript.puzzle(lopsided, composed=True).verdict == "sound"
    assert plyscript.puzzle(lopsided, composed=True, goal="win").verdict == "cooked"
    cooked = plyscript.puzzle(Position.from_board("tictactoe", "X.. / ... / ..O"), mend=True)
    assert (cooked.verdict, cooked.status, bool(cooked.mends)) == ("cooked", "failed", True)
    with pytest.raises(plyscript.InputError):
        plyscript.puzzle(lopsided, goal="vcf")


@pytest.mark.parametrize(
    ("board", "turn", "error", "message"),
    [
        (np.zeros((6, 7), int), [1], plyscript.UsageError, r"\(positions, 6, 7\), and has \(6, 7\)"),
        (np.zeros((1, 7, 6), int), [1], plyscript.UsageError, r"\(positions, 6, 7\)"),
        (np.zeros((2, 6, 7), int), [1], plyscript.UsageError, r"turn must have the shape \(2,\)"),
        (np.zeros((1, 6, 7)), [1], TypeError, "integers, not float64"),
        (np.zeros((2, 6, 7), int), [1, 0], plyscript.InputError, "position 1: its turn"),
        (np.zeros((1, 6, 7), int), [257], plyscript.InputError, "position 0: its turn"),
        (np.full((1, 6, 7), 255, np.uint8), [1], plyscript.InputError, "position 0: the cell a6"),
        (np.eye(6, 7, dtype=int)[None], [1], plyscript.InputError, "a6 is floating"),
    ],
)
def test_a_bad_board_is_refused(board: Any, turn: Any, error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        plyscript.solve_many("connect4", board, turn)
