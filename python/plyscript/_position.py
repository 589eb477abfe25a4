"""One position of any game."""

from collections.abc import Callable, Iterable
from typing import Literal, SupportsIndex, TypeAlias, final

from . import _native
from ._arguments import MOST_IN_64_BITS, optional_text, text, texts, whole, wrong_type
from ._errors import IllegalMove, UsageError
from ._notebook import image

Side: TypeAlias = Literal["X", "O"]
Winner: TypeAlias = Literal["X", "O", "draw"]


@final
class Position:
    """A board and the side to move. It is immutable, hashable and picklable.

    >>> position = Position.start("tictactoe").play("b2")
    >>> position.board, position.turn
    (['...', '.X.', '...'], 'O')
    """

    __slots__ = ("_native",)
    _native: _native.Position

    def __init__(self, rules: str = "reversi") -> None:
        """The same as `Position.start`."""
        self._native = _native.Position.start(text("rules", rules))

    @staticmethod
    def start(rules: str = "reversi") -> "Position":
        """The usual start of a game, such as `reversi`, `reversi 6`, `connect4` or `gomoku 15 exact`."""
        return Position(rules)

    @staticmethod
    def from_board(rules: str, board: str | Iterable[str], turn: str | None = None) -> "Position":
        """The position with these rows of `X`, `O` and `.`, from the top.

        In one string, rows end at `/` or a line end. Reversi needs `turn`. In the other games the
        counts give it.

        >>> Position.from_board("tictactoe", "X.. / .O. / ..X").turn
        'O'
        """
        if turn is None and Position(rules).score is not None:
            raise UsageError('a Reversi position must say whose turn it is: give turn="X" or turn="O"')
        cells = "/".join(texts("board", board))
        return wrapped(_native.Position.from_cells(text("rules", rules), cells, optional_text("turn", turn)))

    def play(self, move: str | SupportsIndex) -> "Position":
        """The position after a move, or else it raises `IllegalMove`.

        A string is a move as a script writes it: `"f5"`, `"4,5"`, `"pass"`, or a Connect Four column from
        `"1"`. An integer is a move as arrays hold it. A forced pass is a move of its own.
        """
        written = text("move", move) if isinstance(move, str) else self._name_of(move)
        return wrapped(self._native.play(written))

    def _name_of(self, move: SupportsIndex) -> str:
        if not isinstance(move, SupportsIndex):
            raise wrong_type("move", "a string or an integer", move)
        number = whole("move", move, -MOST_IN_64_BITS)
        name = self._native.name_of(number) if abs(number) < 2**15 else None
        if name is None:
            rows, columns = self.shape
            raise IllegalMove(
                f"{number} is off the board; the squares are 0 to {rows * columns - 1}, and a pass is -1"
            )
        return name

    @property
    def rules(self) -> str:
        """The game with its size and options, such as `reversi 8`."""
        return self._native.rules()

    @property
    def shape(self) -> tuple[int, int]:
        """How many rows the board has, and how many columns."""
        return self._native.shape()

    @property
    def board(self) -> list[str]:
        """A string for each row from the top, of `X`, `O` and `.`."""
        return self._native.rows().split("\n")

    @property
    def turn(self) -> Side | None:
        """The side to move, or `None` once the game is over. X moves first."""
        return self._native.turn()

    @property
    def legal_moves(self) -> list[str]:
        """The moves in reading order: `["pass"]` when that is forced, and none at the end.

        Renju lists Black's fouls, which lose, and not the pass, which is always legal.
        """
        return self._native.legal_moves()

    @property
    def winner(self) -> Winner | None:
        """`X`, `O` or `draw`, or `None` while the game goes on."""
        return self._native.winner()

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.turn is None

    @property
    def count(self) -> dict[Side, int]:
        """How many pieces each side has on the board."""
        x, o = self._native.counts()
        return {"X": x, "O": o}

    @property
    def score(self) -> dict[Side, int] | None:
        """In Reversi, the counts with any empty squares shared out at the end. Otherwise `None`."""
        scores = self._native.scores()
        return None if scores is None else {"X": scores[0], "O": scores[1]}

    @property
    def key(self) -> int:
        """A number of 128 bits that, unlike `hash`, is the same on every machine and in every release."""
        return self._native.key()

    def canonical(self) -> "Position":
        """The one position that stands for this one and all its turned and mirrored twins."""
        return wrapped(self._native.canonical())

    def svg(self, *, legal: bool = False) -> str:
        """A diagram, which may mark the legal moves."""
        return self._native.svg(bool(legal))

    def _repr_svg_(self) -> str:
        return self.svg()

    def _repr_html_(self) -> str:
        return image(self.svg(), repr(self))

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._native)

    def __str__(self) -> str:
        return self._native.rows()

    def __repr__(self) -> str:
        state = {None: f"{self.turn} to move", "draw": "a draw"}.get(self.winner, f"{self.winner} has won")
        return f"<Position {self.rules}: {'/'.join(self.board)}, {state}>"

    # A script keeps a resignation or a foul, which a board cannot, and every later release reads it.
    def __getstate__(self) -> str:
        return self._native.to_script()

    def __setstate__(self, script: str) -> None:
        self._native = _native.Position.from_script(script)

    def __reduce__(self) -> tuple[Callable[[], "Position"], tuple[()], str]:
        return Position, (), self.__getstate__()


def wrapped(native: _native.Position) -> Position:
    position = object.__new__(Position)
    position._native = native
    return position
