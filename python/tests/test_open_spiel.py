"""The arrays against OpenSpiel's observations and legal moves."""

import numpy as np
import pyspiel
import pytest
from support import CORPUS, random_game, script

import plyscript

OPEN_SPIELS_PASS = 64


def assert_agrees(data: plyscript.Arrays) -> None:
    othello = pyspiel.load_game("othello")
    for game, winner in enumerate(data["winner"]):
        state = othello.new_initial_state()
        for ply in np.flatnonzero(data["game"] == game):
            # The planes are the empty squares, then the observer's discs, then the other side's.
            _, black, white = np.reshape(state.observation_tensor(0), (3, 8, 8))
            assert np.array_equal(data["board"][ply], black - white)
            assert data["turn"][ply] == 1 - 2 * state.current_player()
            assert (
                np.flatnonzero(data["legal"][ply]).tolist() or [OPEN_SPIELS_PASS]
            ) == state.legal_actions()
            move = int(data["move"][ply])
            state.apply_action(OPEN_SPIELS_PASS if move == plyscript.PASS else move)
        assert state.is_terminal()
        assert winner == state.returns()[0]


def test_random_games_agree() -> None:
    data = plyscript.arrays(script("reversi", *(random_game("reversi", seed)[0] for seed in range(50))))
    assert (data["move"] == plyscript.PASS).any()
    assert_agrees(data)


@pytest.mark.skipif(not CORPUS.is_dir(), reason="the real archives are not beside the checkout")
def test_a_thousand_real_games_agree() -> None:
    data = plyscript.arrays(CORPUS / "wthor" / "WTH_2005.wtb", game=range(1, 1001))
    assert len(data["winner"]) == 1000
    assert_agrees(data)
