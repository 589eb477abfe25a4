"""Board-game rules, archives and solvers, for Reversi, Connect Four, gomoku, renju and tic-tac-toe.

>>> import plyscript
>>> position = plyscript.Position.start("reversi").play("f5")
>>> position.turn, position.legal_moves
('O', ['f4', 'd6', 'f6'])

- `Position` plays by the rules, and `read` goes through an archive.
- `solve` and `puzzle` search a position.
- `check` and `hunt` test your own rules.
- `arrays`, `batches`, `random_games`, `first_illegal` and `solve_many` work with NumPy's arrays.
"""

from . import _native
from ._arrays import PADDING, PASS, Arrays, arrays, batches, first_illegal, random_games, solve_many
from ._errors import (
    AnswerError,
    ArgumentTypeError,
    Error,
    Fault,
    IllegalMove,
    InputError,
    NothingSelected,
    ReadError,
    RemarkWarning,
    SkippedGamesWarning,
    Status,
    UsageError,
)
from ._games import Game, read
from ._options import ReadOptions, Source
from ._position import Position, Side, Winner
from ._search import Puzzle, Solution, puzzle, solve
from ._testing import Answer, Report, check, hunt

__version__: str = _native.VERSION

__all__ = [
    "PADDING",
    "PASS",
    "Answer",
    "AnswerError",
    "ArgumentTypeError",
    "Arrays",
    "Error",
    "Fault",
    "Game",
    "IllegalMove",
    "InputError",
    "NothingSelected",
    "Position",
    "Puzzle",
    "ReadError",
    "ReadOptions",
    "RemarkWarning",
    "Report",
    "Side",
    "SkippedGamesWarning",
    "Solution",
    "Source",
    "Status",
    "UsageError",
    "Winner",
    "arrays",
    "batches",
    "check",
    "first_illegal",
    "hunt",
    "puzzle",
    "random_games",
    "read",
    "solve",
    "solve_many",
]

# Tracebacks and pickles then name the classes as users do, wherever they are defined.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
