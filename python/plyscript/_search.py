"""Solving one position, and judging it as a puzzle."""

import dataclasses
import json
from dataclasses import dataclass, field
from typing import Any, Literal

from . import _native
from ._arguments import optional_text, seconds, wrong_type
from ._errors import RemarkWarning, Status, UsageError, warn
from ._games import Game
from ._options import TIME_LIMIT, Limits
from ._position import Position


@dataclass(frozen=True, kw_only=True)
class Solution:
    """What a search proved, for the side to move. It prints as the command does.

    What a limit left open is `None`. Only `estimate` is ever a guess.
    """

    value: str | None
    """As a script writes it: a margin such as `+4` in Reversi, and else `win in 3`, `loss in 2` or `draw`."""
    outcome: Literal["win", "draw", "loss"] | None
    """It may be known though the value is not."""
    bounds: list[str]
    """The least and the most that the value can be."""
    best: str | None
    line: list[str]
    """Perfect play from the best move, to the end or as far as there was time for."""
    winning_move: str | None
    """A move that is proved to win, which may be known though no best move is."""
    winning_line: list[str] = field(repr=False)
    values: dict[str, str | None] | None = None
    """Under `every_move`, the value of each legal move."""
    estimate: dict[str, str | None] | None = None
    """A guess at the `value` and the best `move`, for a Reversi position that was not solved."""
    nodes: int = field(repr=False, compare=False)
    seconds: float = field(repr=False, compare=False)
    text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """How a position fares as a puzzle. It prints as the command does, and has the fields of its JSON."""

    verdict: Literal["sound", "cooked", "dual", "no-solution", "over", "impossible", "undecided"]
    status: Status
    """`ok` only if it is sound and agrees with any solution that its game states."""
    goal: str | None
    value: str | None
    choices: int
    """How many legal moves there are."""
    solutions: list[str]
    """The first moves that are proved to meet the goal."""
    open: list[str]
    """The first moves that a limit left undecided."""
    line: list[str]
    winning_move: str | None = field(repr=False)
    winning_line: list[str] = field(repr=False)
    duals: list[dict[str, Any]]
    """Each later `ply` of the line where `others` do as well as its `move`."""
    reachable: bool | None
    """Whether a legal game reaches the position, if that was decided."""
    proof: list[str] | None = field(repr=False)
    """The moves of such a game."""
    reason: str | None
    """Why there is no such game."""
    tries: list[dict[str, Any]] | None = field(default=None, repr=False)
    """Under `tries`, each wrong first `move` with its `value` and `refutation`."""
    mends: list[dict[str, Any]] | None = field(default=None, repr=False)
    """Under `mend`, each `change` of one piece that makes it sound, with its `board` and `solutions`."""
    undecided_mends: int | None = field(default=None, repr=False)
    text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.text


def solve(
    position: Position | Game,
    *,
    every_move: bool = False,
    outcome_only: bool = False,
    time_limit: float | None = TIME_LIMIT,
    node_limit: int | None = None,
    threads: int | None = None,
) -> Solution:
    """The exact value of a position and a line of perfect play, as far as the limits allow.

    A game stands for its last position, with its komi. `every_move` adds each legal move's value.
    `outcome_only` asks only for win, draw or loss, which is much faster. The search stops after
    `time_limit` seconds or about `node_limit` positions, and `None` is no limit. It uses every core
    unless `threads` gives another number.

    >>> solve(Position.start("reversi 4")).value
    '-10'
    """
    if every_move and outcome_only:
        raise UsageError("every_move and outcome_only do not go together")
    limits = Limits(threads, time_limit, node_limit)
    fields, text = _native.solve(_searched(position), limits, bool(every_move), bool(outcome_only))
    return Solution(text=text, **_fields_for(Solution, fields))


def puzzle(
    position: Position | Game,
    *,
    goal: str | None = None,
    strict: bool = False,
    composed: bool = False,
    tries: bool = False,
    mend: bool = False,
    reach_limit: float | None = 2.0,
    time_limit: float | None = TIME_LIMIT,
    node_limit: int | None = None,
    threads: int | None = None,
) -> Puzzle:
    """Judges whether exactly one first move meets a goal, in a position that a legal game reaches.

    `goal` is `win`, `win in 3`, `draw`, `best`, `vcf` or `vcf in 3`. The default is the one that a game
    claims, or else a win in Reversi and the fastest win in the other games. `strict` also refuses a
    second way later in the line. `composed` does not look for a game that reaches the position, and
    `reach_limit` is the time for that. `tries` refutes each wrong first move, and `mend` lists the
    changes that make an unsound puzzle sound.

    >>> judged = puzzle(Position.from_board("tictactoe", "X.. / .O. / O.X"))
    >>> judged.verdict, judged.solutions
    ('sound', ['c3'])
    """
    keywords = {
        "goal": optional_text("goal", goal),
        "strict": bool(strict),
        "composed": bool(composed),
        "tries": bool(tries),
        "mend": bool(mend),
        "reach_limit": seconds("reach_limit", reach_limit),
    }
    limits = Limits(threads, time_limit, node_limit)
    fields, text, status, remarks = _native.puzzle(_searched(position), limits, keywords)
    for remark in remarks:
        warn(remark, RemarkWarning)
    return Puzzle(text=text, status=status, **_fields_for(Puzzle, fields))


def _searched(position: object) -> _native.Position | _native.Game:
    if not isinstance(position, Position | Game):
        raise wrong_type("position", "a Position or a Game", position)
    return position._native


def _fields_for(result: type[Solution | Puzzle], written: str) -> dict[str, Any]:
    """The command's JSON may gain a key before the class does."""
    names = {each.name for each in dataclasses.fields(result)}
    return {name: value for name, value in json.loads(written).items() if name in names}
