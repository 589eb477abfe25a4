"""Games that have been read from a file."""

import json
from collections.abc import Generator, Iterable
from contextlib import closing
from functools import cached_property
from typing import Any, Unpack, final

from . import _native
from ._arguments import texts
from ._errors import Fault, NothingSelected, RemarkWarning, Status, faults_of, warn
from ._jobs import messages
from ._notebook import image
from ._options import TIME_LIMIT, Limits, Reading, ReadOptions, Source
from ._position import Position, Winner, wrapped


@final
class Game:
    """One game from `read`, which has been run.

    A game whose `status` is `invalid` could not be understood. It has `faults` and no moves, and
    asking for its rules, a position or a picture raises `InputError`.
    """

    def __init__(self, native: _native.Game) -> None:
        self._native = native

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return self.as_dict()

    def as_dict(self) -> dict[str, Any]:
        """All that `plyscript check --json` says of it, with its notes and cases."""
        fields: dict[str, Any] = json.loads(self._native.json())
        return fields

    @property
    def file(self) -> str:
        """The name of the file that it came from."""
        return str(self._fields["file"])

    @property
    def number(self) -> int:
        """Its place in that file, from 1."""
        return int(self._fields["game"])

    @property
    def title(self) -> str | None:
        """Its title, if it has one."""
        return self._fields.get("title")

    @property
    def rules(self) -> str:
        """The game with its size and options, such as `reversi 8`."""
        return self.position.rules

    @property
    def tags(self) -> dict[str, str]:
        """Such as `black`, `white`, `event` and `result`. The names are in lower case."""
        return dict(self._fields.get("tags", {}))

    @property
    def moves(self) -> list[str]:
        """The main line up to any illegal move, with every `pass`."""
        return list(self._fields.get("moves", []))

    @property
    def status(self) -> Status:
        """`ok`, `undecided`, `failed` or `invalid`, by the worst of its faults."""
        return self._native.status()

    @property
    def faults(self) -> list[Fault]:
        """What is wrong with it, in the order met."""
        return faults_of(self._native.faults())

    @property
    def position(self) -> Position:
        """Where the main line stopped."""
        return wrapped(self._native.position())

    @property
    def positions(self) -> list[Position]:
        """The start, then the position after each of `moves`."""
        return [wrapped(position) for position in self._native.positions()]

    @property
    def outcome(self) -> Winner | None:
        """Who won, counting komi: by the board if the game was played out, or else by its recorded result."""
        return self._native.outcome()

    def svg(self, *, numbers: bool = False, legal: bool = False) -> str:
        """A diagram of its last position, which may number the moves and mark the legal ones."""
        return self._native.svg(bool(numbers), bool(legal))

    def html(self) -> str:
        """A whole web page that replays it offline, with its notes and branches."""
        return self._native.html()

    # At `None`, a notebook falls back on the text.
    def _repr_svg_(self) -> str | None:
        return None if self.status == "invalid" else self.svg(numbers=True)

    def _repr_html_(self) -> str | None:
        svg = self._repr_svg_()
        return None if svg is None else image(svg, repr(self))

    def __repr__(self) -> str:
        return f"<Game {self.number} of {self.file!r}: {len(self.moves)} plies, {self.status}>"


def read(
    source: Source,
    *,
    skip: str | Iterable[str] = (),
    time_limit: float | None = TIME_LIMIT,
    node_limit: int | None = None,
    threads: int | None = None,
    **options: Unpack[ReadOptions],
) -> Generator[Game, None, None]:
    """Streams the games of a file or a folder in any format, in order and in bounded memory.

    A faulty game comes like any other, so look at its `status`. A file that cannot be read raises
    `ReadError`. Claims are judged, unless they need a search and `skip` is `"search"`. `ReadOptions`
    has the other keywords.

    >>> [(game.moves, game.status) for game in read(b"f5d6\\nf5a1")]
    [(['f5', 'd6'], 'ok'), (['f5'], 'failed')]
    """
    limits = Limits(threads, time_limit, node_limit)
    return _games_of(_native.read(Reading(source, options), limits, texts("skip", skip)))


def _games_of(job: _native.Job) -> Generator[Game, None, None]:
    try:
        with closing(messages(job)) as lists:
            for _, games in lists:
                yield from map(Game, games)
    except NothingSelected as error:
        # A loop over no games is sound, but the reason may show a slip in a name.
        warn(str(error), RemarkWarning)
