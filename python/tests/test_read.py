"""Streaming games, choosing them, and what happens to faulty ones."""

import gzip
import io
import json
from pathlib import Path
from typing import Any

import pytest
from support import RULES, command, random_game, script

import plyscript

CLUB = b"""black,white,date,moves
Ada Roe,Bea Lin,1999,f5d6c3
Bea Lin,Ada Roe,2001,d3c5
Cy Moss,Ada Roe,2005,f5f6
"""


@pytest.mark.parametrize("rules", RULES)
def test_a_game_is_read_as_it_was_played(rules: str) -> None:
    played = [random_game(rules, seed) for seed in range(10)]
    games = list(plyscript.read(script(rules, *(moves for moves, _ in played))))
    assert [(game.moves, game.positions) for game in games] == played
    assert [game.number for game in games] == list(range(1, 11))
    assert all((game.status, game.faults, game.outcome) == ("ok", [], game.position.winner) for game in games)


def test_every_kind_of_source_gives_the_same_games(tmp_path: Path) -> None:
    path = tmp_path / "club.csv"
    path.write_bytes(CLUB)
    expected = [json.loads(line) for line in command("check", "--json", path).splitlines()]
    assert [game.as_dict() for game in plyscript.read(path)] == expected
    with path.open("rb") as file:
        sources: list[Any] = [str(path), tmp_path, tmp_path.glob("*.csv"), CLUB, gzip.compress(CLUB), file]
        for source in [*sources, io.StringIO(CLUB.decode())]:
            games = [(game.tags, game.moves) for game in plyscript.read(source)]
            assert games == [(game["tags"], game["moves"]) for game in expected]


@pytest.mark.parametrize(
    ("options", "numbers"),
    [
        ({"game": 2}, [2]),
        ({"game": [3, 1]}, [1, 3]),
        ({"game": range(2, 10**15)}, [2, 3]),
        ({"where": "date>=2000"}, [2, 3]),
        ({"where": ["date>=2000", "black=moss"]}, [3]),
        ({"player": ["roe ada", "Bea Lin"]}, [1, 2]),
        ({"player": "Ada Roe", "colour": "white"}, [2, 3]),
        ({"through": "f5 d6"}, [1, 2]),
        ({"through": plyscript.Position.start().play("f5").play("f6")}, [3]),
    ],
)
def test_games_are_selected(options: plyscript.ReadOptions, numbers: list[int]) -> None:
    assert [game.number for game in plyscript.read(CLUB, **options)] == numbers


def test_the_other_keywords_have_their_effect() -> None:
    def first(source: bytes, **options: Any) -> plyscript.Game:
        return next(plyscript.read(source, **options))

    assert first(CLUB, ply=1).moves == first(CLUB, empties=59).moves == ["f5"]
    assert first(b"4453", rules="connect4", format="transcript").moves == ["d1", "d2", "e1", "c1"]
    assert first(b"one,two\nf5,d3", column="two", format="csv").moves == ["d3"]
    assert first("black,moves\nЮля,f5".encode("koi8-r"), encoding="koi8-r").tags["black"] == "Юля"
    assert first(b'game reversi "One"\ngame reversi "Two"', filter="two").title == "Two"
    false_claim = b"game tictactoe; expect value win"
    assert (first(false_claim).status, first(false_claim, skip="search").status) == ("failed", "ok")


def test_a_file_that_python_has_decoded_or_unpacked_is_taken_as_it_is(tmp_path: Path) -> None:
    path = tmp_path / "club.sgf.gz"
    path.write_bytes(gzip.compress("(;GM[2]CA[koi8-r]PB[Юля];B[fe])".encode("koi8-r")))
    with gzip.open(path, "rt", encoding="koi8-r") as text, gzip.open(path) as binary:
        assert [game.tags["black"] for game in plyscript.read([path, text, binary])] == ["Юля"] * 3


def test_a_faulty_game_comes_with_its_place(tmp_path: Path) -> None:
    path = tmp_path / "club.game"
    path.write_text("game reversi; f5 a1\ngame reversi; expct over\ngame reversi; d3\n")
    illegal, invalid, sound = plyscript.read(path)
    assert [game.status for game in (illegal, invalid, sound)] == ["failed", "invalid", "ok"]
    (fault,) = illegal.faults
    assert (fault.code, fault.file, fault.game, fault.line, fault.column) == ("no-flips", str(path), 1, 1, 18)
    assert (invalid.moves, invalid.faults[0].code) == ([], "syntax")
    with pytest.raises(plyscript.InputError, match=r"club\.game:2:15: syntax"):
        _ = invalid.position


def test_a_missing_file_raises_after_the_games_before_it(tmp_path: Path) -> None:
    games = plyscript.read([b"f5", tmp_path / "gone.pgn"])
    assert next(games).moves == ["f5"]
    with pytest.raises(OSError, match=r"gone\.pgn") as raised:
        next(games)
    assert isinstance(raised.value, plyscript.ReadError)


def test_what_is_passed_over_is_a_warning_at_the_users_line(tmp_path: Path) -> None:
    (tmp_path / "club.csv").write_bytes(CLUB)
    (tmp_path / "more.games").write_bytes(CLUB)
    with pytest.warns(plyscript.RemarkWarning, match="passed over 1 file") as caught:
        assert len(list(plyscript.read(tmp_path))) == 3
    assert caught[0].filename == __file__
    with pytest.warns(plyscript.RemarkWarning, match="Ada Roe"):
        assert list(plyscript.read(CLUB, player="Ada Row")) == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"plyer": "Ada"}, "no keyword 'plyer'"),
        ({"game": 0}, "game must be at least 1"),
        ({"game": []}, "no number"),
        ({"game": range(1, 10**15, 2)}, "may list 1,000,000 numbers"),
        ({"game": "2"}, "game must be an integer"),
        ({"ply": -1}, "ply must be at least 0"),
        ({"ply": 1.5}, "ply must be an integer"),
        ({"where": "black"}, "TAG=TEXT"),
        ({"where": {"black": "Ada"}}, "where must be a string"),
        ({"colour": "black"}, "needs player"),
        ({"format": "doc"}, "no format"),
        ({"encoding": "klingon"}, "no encoding"),
        ({"skip": "all"}, "cannot be skipped"),
        ({"threads": 0}, "threads must be at least 1"),
        ({"time_limit": float("nan")}, "above 0"),
    ],
)
def test_a_bad_keyword_is_refused_at_the_call(options: dict[str, Any], message: str) -> None:
    with pytest.raises(plyscript.UsageError, match=message):
        plyscript.read(CLUB, **options)


@pytest.mark.parametrize("source", [None, 7, [], [CLUB, 7]])
def test_what_is_no_source_is_refused(source: Any) -> None:
    with pytest.raises(plyscript.UsageError, match="source"):
        plyscript.read(source)


def test_an_open_file_that_cannot_be_read_raises_a_typed_error(tmp_path: Path) -> None:
    path = tmp_path / "club.pgn"
    path.write_bytes(b'[Black "Zo\xeb"]\n1. f5 *')
    with path.open(encoding="utf-8") as file, pytest.raises(plyscript.ReadError, match='"rb"'):
        plyscript.read(file)
    with pytest.raises(plyscript.ReadError, match="closed"):
        plyscript.read(file)


def test_a_column_may_be_named_by_its_number() -> None:
    (game,) = plyscript.read(b"first,second\nf5,d3\n", column=2)
    assert game.moves == ["d3"]
