"""The closed panel of model settings."""

from dataclasses import replace
from typing import Any

import streamlit as st

from core.odds import MODELS
from core.odds.forecast import default_runs, most_runs
from core.odds.models.draw_odds import CURVES
from core.odds.scenario import Scenario

from ..event import state
from ..kit import widgets

MODEL_NOTES = {
    "fitted": (
        "Fitted to real games. It takes a rating as uncertain, and learns each player's form from the results so far."
    ),
    "draw-odds": "A published formula after François Labelle. It takes a rating as exact.",
}
_RUNS = (1_000, 5_000, 20_000, 100_000, 500_000, 1_000_000, 5_000_000)


def top_places(players: int) -> int:
    return max(1, min(int(st.session_state.get("top", 3)), players - 1))


def panel(scenario: Scenario) -> None:
    box = st.expander("Model settings", icon=":material/tune:", key="settings", on_change="rerun")
    if not box.open:
        return
    settings, tournament = scenario.settings, scenario.tournament

    def setting(name: str, value: object) -> dict[str, Any]:
        def change(new: Any) -> None:
            state.change(settings=replace(state.event().scenario.settings, **{name: new}))

        return widgets.bound(f"setting {name}", value, change)

    with box:
        st.radio("Game model", MODELS, captions=list(MODEL_NOTES.values()), **setting("model", settings.model))
        if settings.model == "draw-odds":
            st.number_input(
                "White's edge, in rating points",
                -200.0,
                200.0,
                step=5.0,
                format="%g",
                **setting("white_edge", float(settings.white_edge)),
            )
            st.radio("Rating curve", CURVES, horizontal=True, **setting("curve", settings.curve))
        runs, most = settings.simulations or default_runs(tournament), most_runs(tournament)
        choices = sorted({runs, default_runs(tournament), *(count for count in _RUNS if count <= most)})
        st.selectbox("Simulations", choices, format_func="{:,}".format, **setting("simulations", runs))
        st.number_input("Seed", 0, 999_999, **setting("seed", settings.seed))
        size = len(tournament.players)
        st.number_input(
            "Show the chance of finishing in the top",
            1,
            max(size - 1, 2),
            **widgets.bound("top input", top_places(size), lambda top: st.session_state.update(top=top)),
        )
