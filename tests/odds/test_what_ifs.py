from dataclasses import replace

import numpy as np
import pytest

from core.odds import Settings, forecast
from core.odds.batch import next_games
from core.odds.history import for_history
from core.odds.what_ifs import filtered, for_a_tap
from core.tournament import Format, Result, Stake
from core.tournament.schedule import with_schedule
from scripts.swiss_samples import made_up_swiss
from tests.helpers import games, round_robin

EVENTS = {
    "round robin": round_robin(8, rules="candidates", played=3),
    "top two": replace(round_robin(6, played=3), stake=Stake(2)),
    "armageddons": round_robin(4, rules="norway"),
    "swiss": made_up_swiss(16, 5, 4).after_round(3),
    "knockout": with_schedule(
        replace(round_robin(4, rules="world-cup"), games=games("1:0-3=* 1:1-2=* 1:3-0=* 1:2-1=*")), Format.KNOCKOUT, 2
    ),
}
ERRORS = 4  # Dozens of chances are compared.


@pytest.mark.parametrize("model", ["fitted", "draw-odds"])
@pytest.mark.parametrize("name", EVENTS)
def test_a_filter_agrees_with_a_fresh_forecast_within_its_stated_error(name, model):
    event = EVENTS[name]
    settings = Settings(model, 30_000)
    first, second, *_ = next_games(event)
    supposed = event.with_results({first: Result.WHITE_WINS, second: Result.DRAW})
    odds = filtered(forecast(event, settings), supposed, settings)
    fresh = forecast(supposed, replace(settings, seed=1))
    error = np.hypot(odds.race.error, fresh.race.error)
    assert (np.abs(odds.race.chances - fresh.race.chances) <= ERRORS * error + 1e-9).all()
    assert odds.runs < fresh.runs
    assert odds.race.alive.tolist() == fresh.race.alive.tolist()
    assert {swing.game for swing in odds.swings} == {swing.game for swing in fresh.swings}


def test_too_few_runs_give_no_answer():
    event = round_robin(8)
    settings = Settings(simulations=5_000)
    supposed = event.with_results(dict.fromkeys(range(4), Result.BLACK_WINS))
    assert filtered(forecast(event, settings), supposed, settings) is None
    assert for_a_tap(supposed, settings) == settings
    assert for_a_tap(supposed, Settings()).simulations == 50_000


def test_a_new_round_leaves_the_earlier_points_of_the_race_as_they_were():
    event = made_up_swiss(120, 9, 8)
    assert len({for_history(event.after_round(round), Settings()) for round in range(9)}) == 1
