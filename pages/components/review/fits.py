"""The win model page's cached fit, its filters and its charts."""

from collections import deque
from dataclasses import asdict

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from core.review.dumps import scan
from core.review.judgement import LICHESS_K
from core.review.sampling import WIDE, Filters, Sample
from core.review.win_model import ALL, Estimate, Fit
from core.sources import Source

from ..kit import charts, jobs, tables


@st.cache_data(max_entries=6, show_spinner=False, hash_funcs={Source: hash, Filters: repr})
def sample(sources: tuple[Source, ...], filters: Filters) -> tuple[Sample, list[str]]:
    notices: list[str] = []
    return deque(jobs.in_turns(scan(sources, [filters], notices)), maxlen=1)[0][0], notices


def filters() -> Filters:
    for name, value in asdict(Filters()).items():
        st.session_state.setdefault(name, value)
    with st.expander("Filters", icon=":material/tune:"), st.container(horizontal=True, vertical_alignment="bottom"):
        return Filters(
            st.number_input("Lowest rating", 0, 3000, step=100, key="min_rating", width=150),
            st.number_input("Fewest minutes", 0, 180, key="min_minutes", width=150),
            st.number_input("Fewest plies", 0, 100, key="min_plies", width=150),
            st.checkbox("Keep games lost on time", key="time_forfeits"),
        )


def widen() -> None:
    st.session_state.update(asdict(WIDE))


def score(pawns: float, k: float) -> float:
    return float(0.5 + 0.5 * np.tanh(k * 50 * pawns))


def curve(fit: Fit, alt: str) -> None:
    leads, results, _ = np.array(fit.observed).reshape(-1, 3).T
    x = np.linspace(0, 12, 61).tolist()
    low, high = ([score(lead, k) for lead in x] for k in fit.overall.interval)
    traces = [
        charts.band(x, low, high, charts.GREEN),
        charts.line("Fitted", x, [score(lead, fit.overall.k) for lead in x], charts.GREEN),
        charts.line("Lichess", x, [score(lead, LICHESS_K) for lead in x], charts.ORANGE, dash="dash"),
        go.Scatter(
            name="Real results",
            x=leads / 100,
            y=0.5 + results / 2,
            mode="markers",
            marker={"color": charts.BLUE, "size": 8},
        ),
    ]
    charts.show(
        charts.figure(traces, {"title": "Lead in pawns"}, {"tickformat": ".0%", "title": "The leader's score"}), alt
    )


def blocks(title: str, estimates: list[Estimate]) -> None:
    rows = (
        (
            ", ".join(name for name in (e.band, e.speed) if name != ALL).capitalize(),
            f"{e.games:,}",
            f"{e.k:.4f}",
            "{:.4f}–{:.4f}".format(*e.interval),
            f"{score(2, e.k):.0%}",
        )
        for e in estimates
    )
    if estimates:
        tables.show(f"k by {title.lower()}", (title, "Games", "k", "95% interval", "Two pawns up"), rows)
