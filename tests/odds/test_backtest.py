from dataclasses import replace

import numpy as np
import pytest

from core.odds.backtest import MODELS, Forecasts, replay, summarise
from core.odds.models.fitted import stored
from core.tournament import Guess, Result
from tests.helpers import games, round_robin


def test_a_replay_forecasts_each_round_before_it_is_played():
    event = round_robin(4, played=3, seed=2)
    found = replay(event, stored())
    assert (found["games", "fitted"].said.shape, found["winners", "fitted"].said.shape) == ((6, 3), (3, 4))
    assert found["winners", "equal"].said[0] == pytest.approx(0.25, abs=0.04)
    assert np.flatnonzero(found["winners", "fitted"].happened[0]).tolist() == [
        p for p in event.field if event.scores[p] == max(event.scores)
    ]


@pytest.mark.parametrize(("subject", "per_round"), [("games", 2), ("winners", 1)])
def test_a_forecast_sees_the_rounds_before_it_and_no_other(subject, per_round):
    event = round_robin(4, played=3)
    second_round = [index for index, game in enumerate(event.games) if game.round == 2]
    said, said_otherwise = (
        replay(event.with_results(dict.fromkeys(second_round, result)), stored())[subject, "fitted"].said
        for result in (Result.WHITE_WINS, Result.BLACK_WINS)
    )
    third_round = 2 * per_round
    assert said[:third_round].tolist() == said_otherwise[:third_round].tolist()
    assert said[third_round:] != pytest.approx(said_otherwise[third_round:])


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


@pytest.mark.parametrize("guess", [Guess.FORMAT, Guess.RULES])
def test_a_replay_takes_what_was_guessed_as_known(guess):
    # The first two finish on 2 points, and the first won their game.
    played = games("1:0-1=W 1:2-3=D 2:2-0=W 2:1-3=W 3:0-3=W 3:1-2=W")
    event = replace(round_robin(4, rules="candidates-2018"), games=played).with_guesses(guess)
    assert replay(event, stored())["winners", "fitted"].happened[0].tolist() == [1, 0, 0, 0]
