import numpy as np
import pytest

from benchmarks.odds import draw_odds
from core.errors import InputError
from core.odds import MODELS, game_chances
from core.odds.models.draw_odds import DrawOdds
from core.odds.models.fitted import stored
from core.odds.models.fitting import columns, fit_curves, log_loss, read_results
from core.tournament import Speed

RATINGS = np.arange(100.0, 3001, 20)


@pytest.mark.parametrize(("white", "black"), [(2750, 2750), (2830, 2700), (1500, 2100)])
def test_draw_odds_follows_its_formula(white, black):
    assert game_chances([white], [black], "draw-odds")[0, :2] == pytest.approx(draw_odds(white, black))


def test_the_cap_leaves_black_a_chance():
    expected = 1 / (1 + 10 ** (-165 / 400))
    assert game_chances([2830], [2700], "draw-odds")[0, 2] == pytest.approx(0.1 * (1 - expected))


def test_edge_and_curve_are_settings():
    win, draw, _ = DrawOdds(0, "normal").chances(np.array(2200), np.array(2000))
    assert win + draw / 2 == pytest.approx(0.76025, abs=1e-5)


@pytest.mark.parametrize("speed", Speed)
def test_fitted_is_sane_from_100_to_3000(speed):
    chances = stored().chances(RATINGS[:, None], RATINGS[None, :], speed)
    assert chances.min() > 0
    assert chances.sum(axis=-1) == pytest.approx(1)
    for axis, own, other in ((0, 0, 2), (1, 2, 0)):
        assert np.diff(chances[..., own], axis=axis).min() > 0
        assert np.diff(chances[..., other], axis=axis).max() < 0


@pytest.mark.parametrize("model", MODELS)
def test_shape_and_bad_ratings(model):
    assert game_chances([2700, 2000], [2600, 2100], model).shape == (2, 3)
    with pytest.raises(InputError, match="out of range"):
        game_chances([np.nan], [2000], model)


def test_fitted_beats_draw_odds_on_real_games(corpus):
    games = read_results(corpus / "data/results.csv.gz")
    white, black, outcomes = columns(games[games["speed"] == "classical"])
    losses = [log_loss(game_chances(white, black, model), outcomes) for model in MODELS]
    assert losses[1] - losses[0] > 0.018


def test_the_fit_recovers_the_chances_that_made_the_games():
    import pandas as pd

    rng = np.random.default_rng(0)
    white, black = rng.normal(2500, 150, (2, 6000))
    truth = game_chances(white, black)
    outcome = (rng.random(6000)[:, None] > truth.cumsum(axis=1)).sum(axis=1)
    names = {side: rng.integers(start, start + 300, 6000) for side, start in (("white", 0), ("black", 300))}
    games = pd.DataFrame(
        {"white_elo": white, "black_elo": black, "outcome": outcome, "edition": "E", "complete": False, **names}
    )
    assert np.abs(fit_curves(games).chances(white, black) - truth).mean() < 0.015
