"""Times plyscript beside OpenSpiel in one run, on one thread. docs/python.md has the figures.

python python/benches/open_spiel_ratios.py path/to/wthor
"""

import argparse
import os
import random
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyspiel
from numpy.typing import NDArray

import plyscript

OTHELLO = pyspiel.load_game("othello")
OPEN_SPIELS_PASS = 64
OBSERVATION = pyspiel._Observation(OTHELLO, OTHELLO.make_observer({}))
OBSERVED = np.frombuffer(OBSERVATION, np.float32)


@dataclass
class Trial:
    """Some work that gives back how many games it did."""

    name: str
    work: Callable[[], int]

    def measure(self) -> tuple[float, float]:
        """Games a second, and the share of the time that the system took, mostly to hand out memory."""
        # The CPU time of all the threads, which other programs on the machine hardly change.
        started, system_before = time.process_time(), os.times().system
        games = self.work()
        spent = time.process_time() - started
        return games / spent, (os.times().system - system_before) / spent


Observe = Callable[[pyspiel.State], NDArray[np.float32]]


def by_tensor(state: pyspiel.State) -> NDArray[np.float32]:
    """The usual call, which makes a list."""
    return np.array(state.observation_tensor(0), np.float32)


def by_observer(state: pyspiel.State) -> NDArray[np.float32]:
    """The quickest way that OpenSpiel has: it writes into a buffer that NumPy shares."""
    OBSERVATION.set_from(state, 0)
    return OBSERVED


def peer_arrays(games: list[list[int]], observe: Observe) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
    """Boards and legal moves. An observation has the empty squares, then Black's discs, then White's."""
    plies = sum(map(len, games))
    seen, legal = np.empty((plies, 128), np.int8), np.zeros((plies, OPEN_SPIELS_PASS + 1), np.bool_)
    ply = 0
    for actions in games:
        state = OTHELLO.new_initial_state()
        for action in actions:
            seen[ply] = observe(state)[64:]
            legal[ply, state.legal_actions()] = True
            state.apply_action(action)
            ply += 1
    return (seen[:, :64] - seen[:, 64:]).reshape(-1, 8, 8), legal[:, :64].reshape(-1, 8, 8)


def peer_games_from_python(count: int) -> int:
    choose = random.Random(0).choice
    for _ in range(count):
        state = OTHELLO.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choose(state.legal_actions()))
        state.history()
    return count


def peer_games_from_its_bots(count: int) -> int:
    """The whole game is played in C++."""
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(2)]
    for seed in range(count):
        state = OTHELLO.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        state.history()
    return count


def compare(ours: Trial, peers: list[Trial], rounds: int) -> None:
    """The trials take turns, so that a slow spell of the machine falls on all of them."""
    measured = [[trial.measure() for trial in [ours, *peers]] for _ in range(rounds)]
    speeds = [[speed for speed, _ in row] for row in measured]
    system_shares = [row[0][1] for row in measured]
    print(
        f"{ours.name}: {statistics.median(row[0] for row in speeds):,.0f} games a second;"
        f" from {min(system_shares):.0%} to {max(system_shares):.0%} of its time is the system's"
    )
    for index, peer in enumerate(peers, 1):
        ratios = [row[0] / row[index] for row in speeds]
        print(
            f"  {peer.name}: {statistics.median(row[index] for row in speeds):,.0f} games a second;"
            f" ratio {statistics.median(ratios):.0f} (from {min(ratios):.0f} to {max(ratios):.0f})"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Times plyscript beside OpenSpiel.")
    parser.add_argument("archive", type=Path, help="a file or a folder of 8x8 Reversi games")
    parser.add_argument(
        "--peer-games", type=int, default=2000, help="how many games OpenSpiel gets in a round"
    )
    parser.add_argument("--rounds", type=int, default=11)
    options = parser.parse_args()

    # The peer cannot read an archive, so it is handed the moves, and that is not timed.
    sample = next(plyscript.batches(options.archive, options.peer_games))
    actions = np.where(sample["move"] == plyscript.PASS, OPEN_SPIELS_PASS, sample["move"])
    games = [moves.tolist() for moves in np.split(actions, np.flatnonzero(np.diff(sample["game"])) + 1)]
    for observe in (by_tensor, by_observer):
        board, legal = peer_arrays(games, observe)
        if not (np.array_equal(board, sample["board"]) and np.array_equal(legal, sample["legal"])):
            raise SystemExit("OpenSpiel's arrays are not plyscript's, so their times cannot be compared.")

    def in_batches() -> int:
        return sum(len(batch["winner"]) for batch in plyscript.batches(options.archive, threads=1))

    def in_one() -> int:
        return len(plyscript.arrays(options.archive, threads=1)["winner"])

    def peers_sample(observe: Observe) -> int:
        peer_arrays(games, observe)
        return len(games)

    print(f"{in_batches():,} games in the archive")
    peers = [
        Trial("OpenSpiel's observation_tensor", lambda: peers_sample(by_tensor)),
        Trial("OpenSpiel's observer", lambda: peers_sample(by_observer)),
    ]
    compare(Trial("arrays", in_one), peers, options.rounds)
    compare(Trial("batches", in_batches), peers, options.rounds)
    compare(
        Trial("random_games", lambda: len(plyscript.random_games("reversi", 1_000_000, threads=1))),
        [
            Trial("OpenSpiel from Python", lambda: peer_games_from_python(options.peer_games)),
            Trial("OpenSpiel's own bots", lambda: peer_games_from_its_bots(options.peer_games)),
        ],
        options.rounds,
    )


if __name__ == "__main__":
    main()
