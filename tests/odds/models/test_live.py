import numpy as np
import pytest

from core.odds import MODELS, Settings, forecast, game_chances
from core.odds.models import live
from tests.helpers import pgn, read, round_robin


@pytest.mark.parametrize("ply", [10, 60, 200])
def test_a_better_evaluation_never_hurts(ply):
    evaluations = np.arange(-1000, 1001, 10)
    chances = live.chances(game_chances([2750] * len(evaluations), 2750), evaluations, np.full(len(evaluations), ply))
    assert (np.diff(chances[:, 0]) > 0).all() and (np.diff(chances[:, 2]) < 0).all()
    assert chances[-1, 0] > 0.95


def test_the_start_changes_nothing():
    before = game_chances([2750], [2700])
    assert live.chances(before, np.array([20]), np.array([0])) == pytest.approx(before)


@pytest.mark.parametrize("model", MODELS)
def test_an_unfinished_game_moves_the_title_odds(model):
    event = read(
        pgn(round_robin()).replace(" *\n", "1. e4 {[%eval 0.2]} e5 2. Ba6 {[%eval -4.5]} (2. d4 {[%eval 0.1]}) *\n", 1)
    ).tournament
    settings = Settings(model, 20_000)
    assert (event.games[0].evaluation, event.games[0].ply) == (-450, 3)
    assert forecast(event, settings).win[0] < forecast(event.after_round(0), settings).win[0] - 0.15
