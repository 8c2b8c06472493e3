"""Cached standings, performances and ratings."""

import numpy as np
import streamlit as st

from core.arrays import Floats
from core.odds.models import fitted
from core.ratings import performance, rate, systems
from core.tournament import Tournament
from core.tournament import standings as table

from ..odds.forecasts import BY_CONTENT

_cached = st.cache_data(max_entries=50, max_size="100MB", show_spinner=False, hash_funcs=BY_CONTENT)
standings = _cached(table.standings)
progression = _cached(rate)
official_system = _cached(systems.official_system)


@_cached
def performances(tournament: Tournament) -> list[performance.Performance]:
    return performance.performances(tournament, _draw_chances)


def _draw_chances(ratings: Floats, opponents: Floats) -> Floats:
    _wins, draws, _losses = fitted.stored().chances(ratings, opponents).T
    return np.asarray(draws)
