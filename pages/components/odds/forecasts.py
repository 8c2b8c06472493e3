"""Cached forecasts. The key is the tournament's serialised form, so visitors share them."""

from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np
import streamlit as st

from core.arrays import Floats
from core.odds import Odds, Settings
from core.odds.forecast import forecasts
from core.odds.history import earlier_rounds, for_history
from core.odds.scenario import Scenario
from core.tournament import Tournament, dumps

from ..kit import jobs

LEAST_CHANGE = 0.005  # Anything less rounds to no points.
BY_CONTENT: dict[str | type, Callable[[Any], Any]] = {Tournament: dumps, Settings: repr}


def _simulate(tournament: Tournament, settings: Settings) -> Odds:
    return deque(jobs.in_turns(forecasts(tournament, settings)), maxlen=1)[0]


@st.cache_data(max_entries=500, max_size="150MB", show_spinner=False, hash_funcs=BY_CONTENT)
def odds(tournament: Tournament, settings: Settings) -> Odds:
    return _simulate(tournament, settings)


@st.cache_data(max_entries=2000, show_spinner=False, hash_funcs=BY_CONTENT)
def _chances(tournament: Tournament, settings: Settings) -> Floats:
    return np.array(_simulate(tournament, settings).win)


@st.cache_data(max_entries=2000, show_spinner=False, hash_funcs=BY_CONTENT)
def chances_after(tournament: Tournament, settings: Settings, round: int) -> Floats:
    """Cached twice: a new result leaves the earlier rounds as they were."""
    return _chances(tournament.after_round(round), for_history(tournament, settings))


def history(tournament: Tournament, settings: Settings) -> tuple[list[int], Floats]:
    """Some rounds, the current one last, and everyone's chance to win after each."""
    rounds = earlier_rounds(tournament)
    chances = [*(chances_after(tournament, settings, round) for round in rounds), odds(tournament, settings).win]
    return [*rounds, max(tournament.current_round, tournament.earliest_round)], np.array(chances)


def current(scenario: Scenario) -> tuple[Odds, Floats | None, str]:
    """The odds, the chances that a change is measured from, and a sentence that says which those are."""
    actual, settings = scenario.actual, scenario.settings
    now = odds(scenario.supposed, settings)
    if scenario.what_ifs:
        before, since = odds(actual, settings).win, "from your what-ifs"
    elif (round := actual.current_round) > actual.earliest_round:
        before, since = chances_after(actual, settings, round - 1), f"in round {round}"
    else:
        return now, None, ""
    if moved(now, before):
        return now, before, f"Change is in percentage points, {since}. "
    return now, before, "" if now.champion is not None else f"The odds barely moved {since}. "


def moved(now: Odds, before: Floats) -> bool:
    return bool(np.abs(now.win - before).max() >= LEAST_CHANGE)
