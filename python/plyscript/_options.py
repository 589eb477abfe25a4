"""The sources of games, and the keywords that several calls share."""

import itertools
import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol, TypeAlias, TypedDict, runtime_checkable

from . import _native
from ._arguments import encoded, optional_text, optional_whole, seconds, texts, whole, wrong_type
from ._errors import ArgumentTypeError, ReadError, UsageError
from ._position import Position

TIME_LIMIT = 60.0
MOST_LISTED_GAMES = 1_000_000


@runtime_checkable
class Readable(Protocol):
    def read(self) -> str | bytes: ...


OneSource: TypeAlias = str | os.PathLike[str] | bytes | Readable
Source: TypeAlias = OneSource | Iterable[OneSource]
"""The path of a file or a folder, a file's bytes, an open file, or several of these."""


class ReadOptions(TypedDict, total=False):
    """The keywords that say how to read games, and which. Each is named after the command's option."""

    rules: str | None
    """The game of files that do not name theirs. The default is 8x8 Reversi."""
    format: str | None
    """Such as `pgn`, as `--from` takes it. Otherwise it is detected."""
    column: str | int | None
    """The heading, or the number from 1, of a table's column of moves."""
    encoding: str | None
    """Of text that has no byte order mark, such as `shift_jis`."""
    ply: int | None
    """Stops each game after so many plies."""
    empties: int | None
    """Stops each game when so many squares are empty."""
    game: int | Iterable[int] | None
    """Only these games of each file, from 1."""
    where: str | Iterable[str] | None
    """Only games whose tags meet all of these, as in `black=Tastet` or `date>=2000`."""
    player: str | Iterable[str] | None
    """Only games that all of these play in, by their whole names."""
    colour: str | None
    """Only games where the first `player` is `black`, or `white`."""
    through: str | Position | None
    """Only games that reach this position, or that of these moves, however the board is turned."""
    filter: str | None
    """Only games and cases whose title contains this."""


class Reading:
    """Sources and `ReadOptions` that have been checked, as the native module takes them."""

    def __init__(self, source: Source, options: ReadOptions) -> None:
        known = ReadOptions.__annotations__
        if unknown := options.keys() - known:
            raise ArgumentTypeError(
                f"there is no keyword {min(unknown)!r}; those for reading are {', '.join(known)}"
            )
        self.rules = optional_text("rules", options.get("rules"))
        self.format = optional_text("format", options.get("format"))
        column = options.get("column")
        self.column = optional_text("column", str(column) if isinstance(column, int) else column)
        self.encoding = optional_text("encoding", options.get("encoding"))
        self.ply = optional_whole("ply", options.get("ply"))
        self.empties = optional_whole("empties", options.get("empties"), most=2**32 - 1)
        self.numbers = _number_ranges(options.get("game"))
        self.conditions = texts("where", options.get("where"))
        self.players = texts("player", options.get("player"))
        self.colour = optional_text("colour", options.get("colour"))
        if self.colour is not None and not self.players:
            raise UsageError("colour is the side of a player, so it needs player")
        through = options.get("through")
        self.through: _native.Position | str | None = (
            through._native if isinstance(through, Position) else optional_text("through", through)
        )
        self.title = optional_text("filter", options.get("filter"))
        self.sources = _sources(source)


def _sources(source: object) -> list[str | tuple[str, bytes]]:
    if isinstance(source, str | os.PathLike | bytes | bytearray | Readable) or not isinstance(
        source, Iterable
    ):
        return [_one_source(source)]
    # A pattern that matches no file must not look like an archive with nothing wrong in it.
    if sources := [_one_source(each) for each in source]:
        return sources
    raise UsageError("the list of sources is empty")


def _one_source(source: object) -> str | tuple[str, bytes]:
    """A path, or a name and what is held under it."""
    if isinstance(source, str | os.PathLike):
        try:
            return os.fsdecode(os.fsencode(source))
        except UnicodeEncodeError:
            raise UsageError(f"{source!r} cannot be the name of a file") from None
    if isinstance(source, bytes | bytearray):
        return "<bytes>", bytes(source)
    if not isinstance(source, Readable):
        raise wrong_type("a source", "a path, bytes or an open file", source)
    # Its name may say what format it has.
    name = getattr(source, "name", None)
    name = name.encode(errors="replace").decode() if isinstance(name, str) and name else "<file>"
    try:
        held = source.read()
    except UnicodeDecodeError as error:
        raise ReadError(
            f'{name} is not {error.encoding} text; open it with "rb", or give its path'
        ) from error
    except (OSError, ValueError) as error:
        raise ReadError(f"cannot read {name}: {error}") from error
    if isinstance(held, str):
        # The byte order mark overrules an encoding that the text names, as it has been decoded already.
        return name, encoded(name, "\ufeff" + held.removeprefix("\ufeff"))
    return name, bytes(held)


def _number_ranges(game: object) -> list[tuple[int, int]]:
    """The first and the last of each run of wanted games."""
    if game is None:
        return []
    if isinstance(game, range) and game.step == 1 and game:
        return [(whole("game", game[0], 1), whole("game", game[-1], 1))]
    # An array with no dimensions claims to be iterable, and is one number.
    is_one = isinstance(game, str | bytes) or getattr(game, "ndim", None) == 0
    several = game if isinstance(game, Iterable) and not is_one else [game]
    listed = list(itertools.islice(several, MOST_LISTED_GAMES + 1))
    if len(listed) > MOST_LISTED_GAMES:
        raise UsageError(f"game may list {MOST_LISTED_GAMES:,} numbers; a range with no step may be longer")
    # To the library, no numbers at all would mean every game.
    if not (numbers := {whole("game", number, 1) for number in listed}):
        raise UsageError("game has no number in it; give None for every game")
    firsts = sorted(number for number in numbers if number - 1 not in numbers)
    lasts = sorted(number for number in numbers if number + 1 not in numbers)
    return list(zip(firsts, lasts, strict=True))


@dataclass(init=False)
class Limits:
    """What a call may spend, once that has been checked."""

    threads: int | None
    time_limit: float | None
    node_limit: int | None

    def __init__(
        self, threads: int | None, time_limit: float | None = TIME_LIMIT, node_limit: int | None = None
    ) -> None:
        self.threads = optional_whole("threads", threads, 1)
        self.time_limit = seconds("time_limit", time_limit)
        self.node_limit = optional_whole("node_limit", node_limit)
