"""Cached forecasts. The key is the tournament's serialised form, so visitors share them."""

from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np
import streamlit as st

from core.arrays import Floats
from core.odds import Odds, Settings
from core.odds.forecast import forecasts
from core.odds.history import for_history
from core.tournament import Tournament, dumps

from . import jobs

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
