"""Lets plyscript test the games of OpenSpiel. Put your own game in its place.

plyscript hunt --rules connect4 --against 'python3 examples/open_spiel_adapter.py'
"""

import json
import sys
from typing import Any

import pyspiel

GAMES = {
    ("reversi", 8, 8, None): "othello",
    ("tictactoe", 3, 3, 3): "tic_tac_toe",
    ("connect4", 7, 6, 4): "connect_four",
}
PASS = 64


def seen(state: Any, name: str, columns: int) -> dict[str, Any]:
    """What plyscript compares. Leave out any key that your game cannot give."""
    lines = str(state).upper().splitlines()
    if name == "othello":
        lines = [line[1:-1] for line in lines if line[:1].isdigit()]
    board = [line.replace(" ", "").replace("-", ".") for line in lines]

    def move(action: int) -> list[int] | str:
        if name == "connect_four":
            return [sum(row[action] == "." for row in board) - 1, action]
        return "pass" if action == PASS else list(divmod(action, columns))

    over = state.is_terminal()
    return {
        "board": board,
        "turn": None if over else "XO"[state.current_player()],
        "moves": [move(action) for action in state.legal_actions()],
        "winner": {1: "X", -1: "O", 0: "draw"}[state.returns()[0]] if over else None,
    }


def answer(request: dict[str, Any]) -> dict[str, Any]:
    columns = request["columns"]
    name = GAMES.get((request["game"], columns, request["rows"], request["line"]))
    if name is None or request["options"] or request["start"]:
        return {"unsupported": "only the usual rules, from the usual start"}
    state = pyspiel.load_game(name).new_initial_state()
    states = [seen(state, name, columns)]
    for move in request["moves"]:
        if move == "pass":
            action = PASS
        else:
            action = move[1] if name == "connect_four" else move[0] * columns + move[1]
        if action not in state.legal_actions():
            return {"states": states, "error": "not among its legal actions"}
        state.apply_action(action)
        states.append(seen(state, name, columns))
    return {"states": states}


for line in sys.stdin:
    print(json.dumps(answer(json.loads(line))), flush=True)
