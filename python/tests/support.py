"""What several test files need."""

import random
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

import plyscript

ROOT = Path(__file__).resolve().parents[2]
CORPUS = ROOT.parent / "shared" / "corpus"
RULES = [
    "reversi",
    "reversi 4",
    "reversi 6x8 anti",
    "reversi 10",
    "tictactoe",
    "connect4",
    "gomoku 7",
    "renju 7",
]


def command(*arguments: str | Path) -> str:
    """The output of the `plyscript` that the wheel has installed."""
    program = Path(sysconfig.get_path("scripts")) / "plyscript"
    return subprocess.run(
        [program, *arguments], capture_output=True, text=True, check=True, timeout=60
    ).stdout


def random_game(rules: str, seed: int) -> tuple[list[str], list[plyscript.Position]]:
    """The moves of a whole game, and its positions from the start."""
    choose = random.Random(seed).choice
    moves, positions = [], [plyscript.Position.start(rules)]
    while not positions[-1].is_over:
        moves.append(choose(positions[-1].legal_moves))
        positions.append(positions[-1].play(moves[-1]))
    return moves, positions


def script(rules: str, *games: list[str]) -> bytes:
    return "".join(f"game {rules}; {' '.join(moves)}\n" for moves in games).encode()


def cells(position: plyscript.Position) -> list[list[int]]:
    return [[{"X": 1, "O": -1, ".": 0}[cell] for cell in row] for row in position.board]


class TicTacToe:
    """Rules that owe nothing to plyscript. A test may take some of the winning lines away."""

    def __init__(self) -> None:
        rows = [[(row, column) for column in range(3)] for row in range(3)]
        columns = [[(row, column) for row in range(3)] for column in range(3)]
        self.lines = [*rows, *columns, [(at, at) for at in range(3)], [(at, 2 - at) for at in range(3)]]

    def state(self, taken: dict[tuple[int, int], str]) -> dict[str, Any]:
        free = [(row, column) for row in range(3) for column in range(3) if (row, column) not in taken]
        winners = [side for side in "XO" for line in self.lines if all(taken.get(at) == side for at in line)]
        winner = winners[0] if winners else None if free else "draw"
        return {
            "board": ["".join(taken.get((row, column), ".") for column in range(3)) for row in range(3)],
            "turn": None if winner else "XO"[len(taken) % 2],
            "moves": [] if winner else free,
            "winner": winner,
        }

    def __call__(self, request: dict[str, Any]) -> dict[str, Any]:
        if (request["game"], request["rows"], request["columns"], request["start"]) != (
            "tictactoe",
            3,
            3,
            None,
        ):
            return {"unsupported": "only tic-tac-toe"}
        taken: dict[tuple[int, int], str] = {}
        states = [self.state(taken)]
        for move in request["moves"]:
            if tuple(move) not in states[-1]["moves"]:
                return {"states": states, "error": "illegal"}
            taken[move[0], move[1]] = states[-1]["turn"]
            states.append(self.state(taken))
        return {"states": states}
