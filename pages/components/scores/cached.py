"""Cached standings, performances and ratings."""

import streamlit as st

from core.ratings import performance, rate, systems
from core.tournament import standings as table

from ..odds.forecasts import BY_CONTENT

_cached = st.cache_data(max_entries=50, max_size="100MB", show_spinner=False, hash_funcs=BY_CONTENT)
standings = _cached(table.standings)
performances = _cached(performance.performances)
progression = _cached(rate)
official_system = _cached(systems.official_system)
