"""A small Connect Four with one bug, and its adapter. docs/guide.md finds the bug.

plyscript hunt --rules connect4 --against 'python3 games/guide/connect4.py'
"""

import json
import sys
from typing import Any

ROWS, COLUMNS = 6, 7
DIRECTIONS = [(0, 1), (1, 0), (1, 1)]


class ConnectFour:
    """The program under test. Row 0 is at the top."""

    def __init__(self) -> None:
        self.cells = {
            (row, column): "." for row in range(ROWS) for column in range(COLUMNS)
        }
        self.turn = "X"
        self.winner: str | None = None

    def play(self, row: int, column: int) -> None:
        if self.winner:
            raise ValueError("the game is over")
        if self.cells.get((row, column)) != ".":
            raise ValueError("no such empty square")
        if self.cells.get((row + 1, column)) == ".":
            raise ValueError("the disc would fall further")
        self.cells[row, column] = self.turn
        if self.has_four():
            self.winner = self.turn
        elif "." not in self.cells.values():
            self.winner = "draw"
        self.turn = "O" if self.turn == "X" else "X"

    def has_four(self) -> bool:
        own = {square for square, cell in self.cells.items() if cell == self.turn}
        return any(
            all((row + step * down, column + step * right) in own for step in (1, 2, 3))
            for row, column in own
            for down, right in DIRECTIONS
        )


# The rest is the adapter. It has no rules of its own.


def state(game: ConnectFour) -> dict[str, Any]:
    cells = "".join(game.cells.values())
    return {
        "board": [cells[at : at + COLUMNS] for at in range(0, len(cells), COLUMNS)],
        "turn": None if game.winner else game.turn,
        "winner": game.winner,
    }


def answer(request: dict[str, Any]) -> dict[str, Any]:
    asked = [request[key] for key in ("game", "rows", "columns", "line", "start")]
    if asked != ["connect4", ROWS, COLUMNS, 4, None]:
        return {"unsupported": "only the usual Connect Four, from the empty board"}
    game = ConnectFour()
    states = [state(game)]
    for move in request["moves"]:
        if move == "pass":
            return {"states": states, "error": "this game has no pass"}
        try:
            game.play(*move)
        except ValueError as refusal:
            return {"states": states, "error": str(refusal)}
        states.append(state(game))
    return {"states": states}


for line in sys.stdin:
    print(json.dumps(answer(json.loads(line))), flush=True)
