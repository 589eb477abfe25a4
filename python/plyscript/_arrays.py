"""Games and positions as NumPy arrays."""

from collections.abc import Generator
from contextlib import closing
from typing import Any, Final, NotRequired, TypedDict, TypeVar, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import text, whole
from ._errors import ArgumentTypeError, SkippedGamesWarning, UsageError, warn
from ._jobs import messages
from ._options import TIME_LIMIT, Limits, Reading, ReadOptions, Source
from ._position import Position

PASS: Final[int] = _native.PASS
"""A pass, in an array of moves."""
PADDING: Final[int] = _native.PADDING
"""What fills a row of moves after its game has ended."""

Integer = TypeVar("Integer", np.int8, np.int16)


class Arrays(TypedDict):
    """Games with a row for each ply, as it stands before the move. A pass is a ply."""

    board: NDArray[np.int8]
    """Plies by rows by columns, from the top left: 1 for X, -1 for O, and 0 for an empty square."""
    turn: NDArray[np.int8]
    """1 if X is to move, and -1 if O is."""
    legal: NDArray[np.bool_]
    """Plies by rows by columns. Where a pass is forced, none is true."""
    move: NDArray[np.int16]
    """The move played: `row * columns + column`, or `PASS`."""
    game: NDArray[np.int64]
    """The ply's game, as an index into `winner`."""
    winner: NDArray[np.int8]
    """For each game: 1 for X, -1 for O, 0 for a draw, and -2 if it is unknown."""
    skipped: NotRequired[NDArray[np.int64]]
    """Under `skip_invalid`, how many games were left out. It has no dimensions."""


def arrays(
    source: Source, *, skip_invalid: bool = False, threads: int | None = None, **options: Unpack[ReadOptions]
) -> Arrays:
    """The main lines of all the games in a file or a folder, as `Arrays`.

    A game with a fault, or with other rules than `rules` or than the first game, raises `InputError`.
    `skip_invalid` leaves such games out instead, counts them in `skipped`, and warns. Claims are not
    judged. `ReadOptions` has the other keywords.

    >>> data = arrays(b"f5d6c3")
    >>> data["board"].shape, data["move"].tolist()
    ((3, 8, 8), [37, 43, 18])
    """
    (only,) = _batches(Reading(source, options), Limits(threads), None, bool(skip_invalid))
    return only


def batches(
    source: Source,
    games: int = 1000,
    *,
    skip_invalid: bool = False,
    threads: int | None = None,
    **options: Unpack[ReadOptions],
) -> Generator[Arrays, None, None]:
    """The same as `arrays`, so many `games` at a time and in bounded memory.

    Each batch counts its own `game` from 0, and its own `skipped`.

    >>> [len(batch["winner"]) for batch in batches(b"f5\\nd3\\nc4", games=2)]
    [2, 1]
    """
    return _batches(Reading(source, options), Limits(threads), whole("games", games, 1), bool(skip_invalid))


def _batches(
    reading: Reading, limits: Limits, games: int | None, skip_invalid: bool
) -> Generator[Arrays, None, None]:
    # The job starts here and not in the generator, so that a bad keyword is refused at the call.
    job = _native.batches(reading, limits, games, skip_invalid)

    def each_batch() -> Generator[Arrays, None, None]:
        with closing(messages(job)) as all_messages:
            for _, batch in all_messages:
                yield _spread(batch, limits, skip_invalid)

    return each_batch()


def _spread(batch: _native.Batch, limits: Limits, skip_invalid: bool) -> Arrays:
    shape = batch.shape()
    try:
        board, legal = np.empty(shape, np.int8), np.empty(shape, np.bool_)
        turn, game = np.empty(shape[0], np.int8), np.empty(shape[0], np.int64)
    except MemoryError as error:
        error.add_note("plyscript.batches takes fewer games at a time")
        raise
    batch.write(limits, board.reshape(-1), legal.reshape(-1).view(np.uint8), turn, game)
    data = Arrays(board=board, turn=turn, legal=legal, move=batch.moves(), game=game, winner=batch.winners())
    if skip_invalid:
        count, first = batch.skipped()
        data["skipped"] = np.array(count, np.int64)
        if count > 0:
            left_out = "1 game:" if count == 1 else f"{count:,} games; the first is"
            warn(f"left out {left_out} {first}", SkippedGamesWarning)
    return data


def random_games(rules: str, count: int, seed: int = 0, *, threads: int | None = None) -> NDArray[np.int16]:
    """Whole games of random legal moves, a row for each, with every pass and filled up with `PADDING`.

    A game depends only on the rules, the seed and its row, so it is the same on every machine. The
    array is as wide as its longest game.

    >>> random_games("tictactoe", 1000).shape
    (1000, 9)
    """
    games = _native.random_games(
        text("rules", rules), Limits(threads), whole("count", count), whole("seed", seed)
    )
    moves = np.empty(games.shape(), np.int16)
    games.write(moves.reshape(-1))
    return moves


def first_illegal(rules: str, moves: ArrayLike, *, threads: int | None = None) -> NDArray[np.int64]:
    """For each row of moves from the start, the index of its first illegal entry, or -1 if it has none.

    A forced pass may be left out, and a game need not be finished. A row may end in `PADDING`. A move
    after that is illegal, and so is any number that is no square.

    >>> first_illegal("reversi", [[37, 43, PADDING], [37, 0, 43]]).tolist()
    [-1, 1]
    """
    rows = _integers("moves", moves, np.int16)
    if rows.ndim != 2:
        raise UsageError(f"moves must have the shape (games, plies), and has {rows.shape}")
    found = np.empty(len(rows), np.int64)
    _native.first_illegal(text("rules", rules), Limits(threads), rows.reshape(-1), rows.shape[1], found)
    return found


def solve_many(
    rules: str,
    board: ArrayLike,
    turn: ArrayLike,
    *,
    outcome_only: bool = False,
    time_limit: float | None = TIME_LIMIT,
    node_limit: int | None = None,
    threads: int | None = None,
) -> np.ma.MaskedArray[tuple[int], np.dtype[np.int16]]:
    """The exact value of each position for its side to move. `board` and `turn` are as in `Arrays`.

    In Reversi a value is the final margin. In the other games a win in `n` moves is `1000 - n`, a loss in
    `n` is `n - 1000`, and a draw is 0. Under `outcome_only`, which is much faster, it is 1, -1 or 0. Each
    position has the limits to itself, and one that they leave undecided is masked.

    >>> solve_many("tictactoe", [[[1, 1, 0], [-1, -1, 0], [0, 0, 0]]], [1]).tolist()
    [999]
    """
    rows, columns = Position.start(rules).shape
    boards, turns = _integers("board", board, np.int8), _integers("turn", turn, np.int8)
    if boards.shape[1:] != (rows, columns):
        raise UsageError(f"board must have the shape (positions, {rows}, {columns}), and has {boards.shape}")
    if turns.shape != (len(boards),):
        raise UsageError(f"turn must have the shape ({len(boards)},) to go with board, and has {turns.shape}")
    limits = Limits(threads, time_limit, node_limit)
    values, undecided = _native.solve_many(rules, limits, boards.reshape(-1), turns, bool(outcome_only))
    return np.ma.MaskedArray(values, mask=undecided, fill_value=np.iinfo(np.int16).min)


def _integers(name: str, given: ArrayLike, dtype: type[Integer]) -> NDArray[Integer]:
    """An array of any integers as one of `dtype`, laid out row after row."""
    if np.ma.is_masked(given):
        raise UsageError(f"{name} has masked entries; say what they stand for with .filled()")
    try:
        array: NDArray[Any] = np.asarray(given)
    except ValueError as error:
        raise UsageError(f"{name} must be an array whose rows are all as long") from error
    # NumPy takes an empty list to be of floats.
    if array.dtype.kind not in "iu" and array.size > 0:
        raise ArgumentTypeError(f"{name} must hold integers, not {array.dtype}")
    if array.size > 0 and not np.can_cast(array.dtype, dtype):
        # A number that is too large stays a wrong one, where a plain cast could wrap it onto the board.
        own, wanted = np.iinfo(array.dtype), np.iinfo(dtype)
        array = array.clip(max(own.min, wanted.min), min(own.max, wanted.max))
    return np.require(array, dtype, ["C_CONTIGUOUS", "ALIGNED"])
