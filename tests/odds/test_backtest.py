import numpy as np
import pytest

from core.odds.backtest import MODELS, Forecasts, replay, summarise
from core.odds.models.fitted import stored
from tests.helpers import round_robin


def test_a_replay_forecasts_each_round_before_it_is_played():
    event = round_robin(4, played=3, seed=2)
    found = replay(event, stored())
    assert (found["games", "fitted"].said.shape, found["winners", "fitted"].said.shape) == ((6, 3), (3, 4))
    assert found["winners", "equal"].said[0] == pytest.approx(0.25, abs=0.04)
    assert np.flatnonzero(found["winners", "fitted"].happened[0]).tolist() == [
        p for p in event.field if event.scores[p] == max(event.scores)
    ]


def test_an_overconfident_model_is_found_out():
    rng, replays = np.random.default_rng(0), []
    for _ in range(60):
        truth = rng.dirichlet([3] * 3, 40)
        happened, bold = rng.multinomial(1, truth), truth**1.6 / (truth**1.6).sum(axis=1, keepdims=True)
        replays.append(
            {
                (what, m): Forecasts(truth if m == "fitted" else bold, happened)
                for what in ("games", "winners")
                for m in MODELS
            }
        )
    honest, rash, _ = summarise(replays)["games"].values()
    assert honest["best_power"][1] < 1 < honest["best_power"][2]
    assert rash["best_power"][2] < 0.8 and rash["behind_fitted"][1] > 0
