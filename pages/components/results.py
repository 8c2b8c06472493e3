"""Cached standings, performances and ratings."""

import numpy as np
import streamlit as st

from core.ratings import SYSTEMS, performance, rate
from core.tournament import Tournament
from core.tournament import standings as table

from .forecasts import BY_CONTENT

_cached = st.cache_data(max_entries=50, max_size="100MB", show_spinner=False, hash_funcs=BY_CONTENT)
standings = _cached(table.standings)
performances = _cached(performance.performances)
progression = _cached(rate)


@_cached
def official_system(tournament: Tournament) -> str | None:
    """The system that comes closest to the file's own post-event ratings, if it has any."""
    known = {seat: p.official_rating for seat, p in enumerate(tournament.players) if p.rating and p.official_rating}

    def miss(system: str) -> float:
        return float(np.abs(np.nan_to_num(rate(tournament, system).after[list(known)]) - list(known.values())).mean())

    return min(SYSTEMS, key=miss) if known else None
