"""Positions, against what the command says of the same games."""

import copy
import json
import pickle
import random
from typing import Any

import numpy as np
import pytest
from support import RULES, command, random_game, script

import plyscript
from plyscript import Position


@pytest.mark.parametrize("rules", RULES)
def test_each_position_is_as_the_json_has_it(rules: str) -> None:
    games = [random_game(rules, seed) for seed in range(5)]
    text = script(rules, *(moves for moves, _ in games)).decode()
    lines = command("run", "--steps", "--json", "-e", text).splitlines()
    for (_, positions), line in zip(games, lines, strict=True):
        said = json.loads(line)
        ours = [(each.board, each.turn, each.legal_moves, each.winner) for each in positions]
        assert ours == [
            (step["board"], step["turn"], step["moves"], step["winner"]) for step in said["steps"]
        ]
        end = positions[-1]
        assert (end.rules, end.count, end.score) == (said["rules"], said["count"], said["score"])


@pytest.mark.parametrize("rules", RULES)
def test_a_copy_is_the_same_position(rules: str) -> None:
    for seed in range(5):
        _, positions = random_game(rules, seed)
        assert len(set(positions)) == len({position.key for position in positions}) == len(positions)
        for position in positions:
            restored = pickle.loads(pickle.dumps(position))
            assert (restored, hash(restored), restored.winner) == (position, hash(position), position.winner)
        assert copy.deepcopy(positions) == positions


@pytest.mark.parametrize(
    "text",
    [
        b"game reversi; f5; O resigns",
        b"game renju; h8 pass",
        b"game renju; h8 pass pass",
        b"game renju; g8 a1 i8 a3 h7 a5 h9 a7 h8",
    ],
)
def test_a_pickle_keeps_what_the_board_cannot_show(text: bytes) -> None:
    (game,) = plyscript.read(text)
    assert game.status == "ok"
    position = game.position
    assert position != Position.from_board(position.rules, position.board, position.turn or "O")
    assert pickle.loads(pickle.dumps(position)) == position


def test_a_position_cannot_be_changed() -> None:
    start = Position.start()
    start.play("f5")
    start.board.clear()
    start.legal_moves.clear()
    with pytest.raises(AttributeError):
        start.turn = "O"  # type: ignore[misc]
    assert (start, len(start.board), len(start.legal_moves)) == (Position.start("othello 8"), 8, 4)


def test_a_move_has_several_spellings() -> None:
    moves: list[Any] = ["f5", "F5", "4,5", 37, np.int16(37)]
    assert len({Position.start().play(move) for move in moves}) == 1
    assert Position.start("connect4").play("4") == Position.start("connect4").play("d1")


def test_twins_share_a_canonical_position() -> None:
    start = Position.start()
    assert len({start.play(move).canonical() for move in start.legal_moves}) == 1
    assert start.play("f5").play("d6").canonical() != start.play("f5").play("f6").canonical()


@pytest.mark.parametrize(
    ("rules", "moves", "reason"),
    [
        ("reversi", ["a1"], "no-flips"),
        ("reversi", ["d4"], "occupied"),
        ("reversi", ["z9"], "off-board"),
        ("reversi", [64], "off-board"),
        ("reversi", [2**16 + 37], "off-board"),
        ("reversi", [-2], "off-board"),
        ("reversi", ["pass"], "must-move"),
        ("connect4", ["a2"], "floating"),
        ("connect4", ["1"] * 7, "column-full"),
        ("tictactoe", ["a1", "b1", "a2", "b2", "a3", "c3"], "game-over"),
    ],
)
def test_an_illegal_move_has_its_reason(rules: str, moves: list[str | int], reason: str) -> None:
    position = Position.start(rules)
    for move in moves[:-1]:
        position = position.play(move)
    with pytest.raises(plyscript.IllegalMove) as raised:
        position.play(moves[-1])
    carried = pickle.loads(pickle.dumps(raised.value))
    assert (raised.value.reason, carried.reason, str(carried)) == (reason, reason, str(raised.value))


def test_a_forced_pass_is_never_implied() -> None:
    positions = (each for seed in range(50) for each in random_game("reversi 4", seed)[1])
    stuck = next(each for each in positions if each.legal_moves == ["pass"])
    with pytest.raises(plyscript.IllegalMove):
        stuck.play(stuck.play("pass").legal_moves[0])


def test_any_text_is_a_move_or_a_typed_error() -> None:
    rng = random.Random(1)
    pieces = [
        "f5",
        "d",
        "4",
        "0",
        "999",
        ",",
        " ",
        "-",
        ".",
        "pass",
        "X",
        ";",
        "?",
        "é",
        "\0",
        "\n",
        "\ud800",
        "{",
        '"',
    ]
    outcomes = set()
    for _ in range(3000):
        position = Position.start(rng.choice(RULES))
        try:
            outcomes.add(position.play("".join(rng.choices(pieces, k=rng.randrange(4)))) != position)
        except (plyscript.InputError, plyscript.UsageError) as error:
            outcomes.add(len(str(error)) > 10)
    assert outcomes == {True}


def test_a_bad_game_or_board_is_refused() -> None:
    with pytest.raises(plyscript.InputError, match="reversi"):
        Position.start("reversy")
    with pytest.raises(plyscript.InputError, match="float"):
        Position.from_board("connect4 4x4", ["X...", "....", "....", "...."])
    with pytest.raises(plyscript.UsageError, match="whose turn"):
        Position.from_board("reversi 4", "." * 16)
    with pytest.raises(plyscript.UsageError, match="no side"):
        Position.from_board("tictactoe", "." * 9, "red")
