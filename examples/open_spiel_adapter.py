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


def board_of(state: Any, name: str) -> list[str]:
    lines = str(state).upper().splitlines()
    if name == "othello":
        lines = [line[1:-1] for line in lines if line[:1].isdigit()]
    return [line.replace(" ", "").replace("-", ".") for line in lines]


def move_of(action: int, board: list[str], name: str) -> list[int] | str:
    """One of the game's own actions, as plyscript writes it."""
    if name == "connect_four":
        return [sum(row[action] == "." for row in board) - 1, action]
    return "pass" if action == PASS else list(divmod(action, len(board[0])))


def seen(state: Any, name: str) -> dict[str, Any]:
    """What plyscript compares. Leave out any key that your game cannot give."""
    board = board_of(state, name)
    over = state.is_terminal()
    return {
        "board": board,
        "turn": None if over else "XO"[state.current_player()],
        "moves": [move_of(action, board, name) for action in state.legal_actions()],
        "winner": {1: "X", -1: "O", 0: "draw"}[state.returns()[0]] if over else None,
    }


def answer(request: dict[str, Any]) -> dict[str, Any]:
    game = (request["game"], request["columns"], request["rows"], request["line"])
    name = GAMES.get(game)
    if name is None or request["options"] or request["start"]:
        return {"unsupported": "only the usual rules, from the usual start"}
    state = pyspiel.load_game(name).new_initial_state()
    states = [seen(state, name)]
    for move in request["moves"]:
        # The last move may be illegal: occupied, floating, even off the board.
        # OpenSpiel says what is legal by a list, so the move is looked up there.
        # If your game's own method refuses a move, call that and pass its word on.
        legal = states[-1]["moves"]
        if move not in legal:
            return {"states": states, "error": "not among its legal actions"}
        state.apply_action(state.legal_actions()[legal.index(move)])
        states.append(seen(state, name))
    return {"states": states}


for line in sys.stdin:
    print(json.dumps(answer(json.loads(line))), flush=True)
