"""An adapter for a Reversi that passes by itself, and raises an error at a bad move.

plyscript hunt --vary --against 'python3 examples/self_passing_adapter.py'

Put your own game in place of the class.
"""

import json
import sys
from typing import Any

Square = tuple[int, int]
STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
OTHER = {"X": "O", "O": "X"}


class Reversi:
    """It has no way to be told of a pass: a side with no move loses its turn."""

    def __init__(self, board: list[str], turn: str) -> None:
        self.cells = {
            (row, column): cell
            for row, line in enumerate(board)
            for column, cell in enumerate(line)
        }
        self.give_turn(turn)

    def give_turn(self, side: str) -> None:
        for self.turn in (side, OTHER[side]):
            self.moves = [square for square in self.cells if self.flips(square)]
            if self.moves:
                break

    def flips(self, square: Square) -> list[Square]:
        if self.cells.get(square) != ".":
            return []
        flipped = []
        for down, right in STEPS:
            run = []
            at = (square[0] + down, square[1] + right)
            while self.cells.get(at) == OTHER[self.turn]:
                run.append(at)
                at = (at[0] + down, at[1] + right)
            if run and self.cells.get(at) == self.turn:
                flipped += run
        return flipped

    def play(self, square: Square) -> None:
        if square not in self.moves:
            raise ValueError("not a legal move")
        for taken in [square, *self.flips(square)]:
            self.cells[taken] = self.turn
        self.give_turn(OTHER[self.turn])


def usual_start(rows: int, columns: int) -> list[str]:
    empty = ["." * columns] * (rows // 2 - 1)
    return [*empty, "OX".center(columns, "."), "XO".center(columns, "."), *empty]


def seen(game: Reversi, columns: int) -> dict[str, Any]:
    """Where a pass is forced, plyscript also takes the position after the pass."""
    cells = "".join(game.cells.values())
    lead = cells.count("X") - cells.count("O")
    winner = "X" if lead > 0 else "O" if lead < 0 else "draw"
    return {
        "board": [cells[at : at + columns] for at in range(0, len(cells), columns)],
        "turn": game.turn if game.moves else None,
        "moves": game.moves,
        "winner": None if game.moves else winner,
    }


def answer(request: dict[str, Any]) -> dict[str, Any]:
    rows, columns = request["rows"], request["columns"]
    if request["game"] != "reversi" or request["options"] or rows % 2 or columns % 2:
        return {"unsupported": "only plain Reversi, on a board with even sides"}
    start = request["start"] or {"board": usual_start(rows, columns), "turn": "X"}
    game = Reversi(start["board"], start["turn"])
    states = [seen(game, columns)]
    side = start["turn"]
    for move in request["moves"]:
        try:
            if move != "pass":
                game.play((move[0], move[1]))
            elif game.turn == side or not game.moves:
                # A pass is right only if the game has already made it.
                raise ValueError("no pass is forced")
        except ValueError as refusal:
            return {"states": states, "error": str(refusal)}
        side = OTHER[side]
        states.append(seen(game, columns))
    return {"states": states}


for line in sys.stdin:
    print(json.dumps(answer(json.loads(line))), flush=True)
