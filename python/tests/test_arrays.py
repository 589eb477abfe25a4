"""`arrays`, `batches`, `random_games` and `first_illegal`, against single positions."""

import random
import warnings
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from support import RULES, cells, command, random_game, script

import plyscript
from plyscript import PADDING, PASS, Position


@pytest.mark.parametrize("rules", RULES)
def test_each_row_is_the_position_before_its_move(rules: str) -> None:
    games = [random_game(rules, seed) for seed in range(4)]
    data = plyscript.arrays(script(rules, *(moves for moves, _ in games)))
    plies = [(index, *pair) for index, (_, all_) in enumerate(games) for pair in pairwise(all_)]
    assert data["game"].tolist() == [index for index, _, _ in plies]
    assert data["board"].tolist() == [cells(before) for _, before, _ in plies]
    assert data["turn"].tolist() == [1 if before.turn == "X" else -1 for _, before, _ in plies]
    for (_, before, after), move, legal in zip(plies, data["move"], data["legal"], strict=True):
        assert before.play(move) == after
        marked = np.flatnonzero(legal).tolist() or [PASS]
        assert list(map(before.play, marked)) == list(map(before.play, before.legal_moves))
    winners = [{"X": 1, "O": -1, "draw": 0, None: -2}[all_[-1].winner] for _, all_ in games]
    assert data["winner"].tolist() == winners


def test_the_arrays_have_the_documented_types() -> None:
    data: Any = plyscript.arrays(b"game connect4")
    assert {key: (str(array.dtype), array.shape) for key, array in data.items()} == {
        "board": ("int8", (0, 6, 7)),
        "turn": ("int8", (0,)),
        "legal": ("bool", (0, 6, 7)),
        "move": ("int16", (0,)),
        "game": ("int64", (0,)),
        "winner": ("int8", (1,)),
    }


def test_only_the_main_line_counts_from_wherever_it_starts() -> None:
    data = plyscript.arrays(
        b"game tictactoe; position { X.. / .O. / ... }; branch { c1 }; a1; expect over\n"
        b"game tictactoe; b2; O resigns"
    )
    assert data["board"][0].tolist() == [[1, 0, 0], [0, -1, 0], [0, 0, 0]]
    assert (data["move"].tolist(), data["winner"].tolist()) == ([6, 4], [-2, 1])


@pytest.mark.parametrize("size", [1, 7, 150, 300, 301])
def test_batches_add_up_to_the_arrays(size: int) -> None:
    text = script("reversi 4", *(random_game("reversi 4", seed)[0] for seed in range(300)))
    whole: Any = plyscript.arrays(text, threads=1)
    parts: list[Any] = list(plyscript.batches(text, games=size, threads=3))
    assert [len(part["winner"]) for part in parts] == [min(size, 300 - at) for at in range(0, 300, size)]
    for index, part in enumerate(parts):
        part["game"] += index * size
    assert all(np.array_equal(whole[key], np.concatenate([part[key] for part in parts])) for key in whole)


@pytest.mark.parametrize(
    ("faulty", "message"),
    [
        ("game reversi; f5 a1", ":2:18: no-flips"),
        ("game reversi; expct", ":2:15: syntax"),
        ("game reversi; tag result 0-64; e6 f4 e3 f6 g5 d6 e7 f5 c5", "result-mismatch"),
        ("game reversi 6; c2", "game 2 is reversi 6, but the arrays are for reversi 8"),
    ],
)
def test_a_faulty_game_raises_or_is_counted(faulty: str, message: str) -> None:
    text = f"game reversi; f5\n{faulty}\ngame reversi; d3\n{faulty}\n".encode()
    with pytest.raises(plyscript.InputError, match=message):
        plyscript.arrays(text)
    with pytest.warns(plyscript.SkippedGamesWarning, match=f"left out 2 games.*{message}"):
        data = plyscript.arrays(text, skip_invalid=True)
    assert (data["move"].tolist(), data["game"].tolist(), int(data["skipped"])) == ([37, 19], [0, 1], 2)
    with pytest.warns(plyscript.SkippedGamesWarning):
        assert [batch["skipped"] for batch in plyscript.batches(text, 1, skip_invalid=True)] == [1, 1]


def test_bad_bytes_spoil_only_their_own_game() -> None:
    text = b'game reversi "Zo\xc3\xab"; f5\ngame reversi "\xff"; c4\ngame reversi; d3\n'
    assert [game.status for game in plyscript.read(text, encoding="utf-8")] == ["ok", "invalid", "ok"]
    with pytest.warns(plyscript.SkippedGamesWarning):
        assert plyscript.arrays(text, encoding="utf-8", skip_invalid=True)["move"].tolist() == [37, 19]


def test_a_missing_file_or_an_empty_selection_is_never_skipped(tmp_path: Path) -> None:
    with pytest.raises(plyscript.ReadError, match=r"gone\.wtb"):
        plyscript.arrays([b"f5", tmp_path / "gone.wtb"], skip_invalid=True)
    with pytest.raises(plyscript.NothingSelected):
        plyscript.arrays(b"f5", game=2, skip_invalid=True)


@pytest.mark.parametrize("rules", RULES)
def test_random_games_are_whole_and_depend_only_on_seed_and_row(rules: str) -> None:
    games = plyscript.random_games(rules, 200, seed=5)
    assert (games[:, -1] != PADDING).any()
    for row in games[::10]:
        position = Position.start(rules)
        for move in row[row != PADDING]:
            position = position.play(move)
        assert position.is_over
    fewer = plyscript.random_games(rules, 130, seed=5, threads=1)
    assert np.array_equal(fewer, games[:130, : fewer.shape[1]])
    assert not np.array_equal(fewer[:, :4], plyscript.random_games(rules, 130, seed=6)[:, :4])


def test_a_seed_gives_the_same_games_in_every_release() -> None:
    assert plyscript.random_games("reversi", 2)[:, :8].tolist() == [
        [19, 34, 44, 11, 10, 29, 33, 45],
        [44, 29, 20, 43, 38, 13, 42, 47],
    ]
    assert plyscript.random_games("connect4", 1, 2**64 - 1)[0, :8].tolist() == [
        35,
        39,
        37,
        32,
        40,
        33,
        26,
        25,
    ]


def test_random_tictactoe_ends_as_often_in_each_way_as_it_should() -> None:
    """Of uniformly random games, 2/21 end at the fifth move: 1,440 of the 15,120 ways to get there."""
    games = plyscript.random_games("tictactoe", 20_000)
    assert np.mean(games[:, 5] == PADDING) == pytest.approx(2 / 21, abs=0.01)
    assert np.bincount(games[:, 0]) / len(games) == pytest.approx([1 / 9] * 9, abs=0.01)


@pytest.mark.parametrize("rules", RULES)
def test_the_first_illegal_entry_is_the_one_that_a_position_refuses(rules: str) -> None:
    def refused_at(row: list[int]) -> int:
        position = Position.start(rules)
        for index, move in enumerate(row):
            if move == PADDING:
                return next((at for at in range(index, len(row)) if row[at] != PADDING), -1)
            try:
                implies_pass = move != PASS and position.legal_moves == ["pass"]
                position = (position.play("pass") if implies_pass else position).play(move)
            except plyscript.IllegalMove:
                return index
        return -1

    rng = random.Random(rules)
    games = plyscript.random_games(rules, 40)
    assert (plyscript.first_illegal(rules, games) == -1).all()
    rows = [
        sorted(row, key=lambda move: move < 0) for row in np.where(games == PASS, PADDING, games).tolist()
    ]
    assert (plyscript.first_illegal(rules, rows) == -1).all()
    for row in rows:
        row[rng.randrange(len(row))] = rng.randrange(-3, games.max() + 3)
    assert plyscript.first_illegal(rules, rows).tolist() == list(map(refused_at, rows))


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", ">i2", "u2", "i4", "u4", "i8", "u8"])
def test_any_integers_in_any_layout_will_do_and_none_wraps(dtype: str) -> None:
    limits = np.iinfo(np.dtype(dtype))
    moves = np.array([[37, 43], [37, limits.max], [37, min(2**16 + 43, limits.max)], [limits.min, 43]], dtype)
    for layout in (moves, np.asfortranarray(moves), moves.repeat(2, axis=1)[:, ::2]):
        assert plyscript.first_illegal("reversi", layout).tolist() == [-1, 1, 1, 0]


def test_no_games_are_no_error() -> None:
    assert plyscript.first_illegal("reversi", plyscript.random_games("reversi", 0)).shape == (0,)
    assert plyscript.first_illegal("reversi", [[], []]).tolist() == [-1, -1]
    assert plyscript.solve_many("reversi", np.zeros((0, 8, 8), int), []).shape == (0,)


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ([37, 43], r"\(games, plies\), and has \(2,\)"),
        ([[37], [37, 43]], "rows are all as long"),
        ([[37.0]], "integers, not float64"),
        ([[True]], "integers, not bool"),
        ([["f5"]], "integers"),
        (None, "integers, not object"),
        (np.ma.MaskedArray([[37]], mask=True), "masked"),
    ],
)
def test_a_wrong_shape_or_type_is_refused(moves: Any, message: str) -> None:
    with pytest.raises(plyscript.UsageError, match=message):
        plyscript.first_illegal("reversi", moves)


@pytest.mark.parametrize(
    ("count", "seed"), [(-1, 0), (2**24 + 1, 0), (10**30, 0), (1.0, 0), (1, -1), (1, None)]
)
def test_an_absurd_count_or_seed_is_refused(count: Any, seed: Any) -> None:
    with pytest.raises(plyscript.UsageError):
        plyscript.random_games("reversi", count, seed)


@pytest.mark.parametrize("kept", [16 + 68, 16 + 68 + 30])
def test_an_archive_that_is_cut_off_is_never_skipped(tmp_path: Path, kept: int) -> None:
    path = tmp_path / "club.wtb"
    command("convert", "-e", "game reversi; e6f4e3f6g5d6e7f5c5\n" * 3, "-o", str(path))
    cut = tmp_path / "cut.wtb"
    cut.write_bytes(path.read_bytes()[:kept])
    with warnings.catch_warnings(action="ignore"), pytest.raises(plyscript.ReadError, match="cut off"):
        plyscript.arrays(cut, skip_invalid=True)
