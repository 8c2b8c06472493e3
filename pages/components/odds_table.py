"""The forecast table, and the table of finishing places."""

from collections.abc import Sequence

import streamlit as st

from core.arrays import Floats
from core.odds import Odds, story
from core.tournament import Tournament
from core.words import ordinal, percent, points

from . import charts, tables
from .tables import Cell

_MOST_PLACES = 14


def forecast(tournament: Tournament, odds: Odds, before: Floats | None, top: int) -> None:
    st.html(forecast_markup(tournament, odds, tables.first(odds.order, "odds"), before, top))
    tables.more(odds.order, "odds")


def forecast_markup(tournament: Tournament, odds: Odds, shown: Sequence[int], before: Floats | None, top: int) -> str:
    """`before` is what the change is measured from."""
    colours, in_top = charts.player_colours(tournament), odds.top(top)
    rows = (
        (
            Cell(tournament.labels[player], str(tournament.players[player].rating or "unrated"), dot=colours[player]),
            points(tournament.scores[player]),
            Cell(
                story.chance(odds, player, 1).replace("eliminated", "out"), shade=float(odds.win[player]), strong=True
            ),
            _change(None if before is None else float(odds.win[player] - before[player])),
            f"{odds.expected_score[player]:.1f}",
            Cell("yes" if odds.champion == player else percent(float(in_top[player])), shade=float(in_top[player]) / 3),
        )
        for player in shown
    )
    return tables.markup(
        "Each player's chance to win", ("Player", "Score", "To win", "Change", "Final score", f"Top {top}"), rows
    )


def _change(change: float | None) -> str:
    return (
        "–"
        if change is None
        else "0"
        if abs(change) < 0.005
        else f"{'▲' if change > 0 else '▼'} {abs(change) * 100:.0f}"
    )


def places(tournament: Tournament, odds: Odds) -> None:
    count = min(len(odds.order), _MOST_PLACES)
    rows = (
        [
            tournament.labels[player],
            *(Cell(f"{100 * p:.0f}" if p >= 0.005 else "·", shade=p) for p in odds.places[player, :count].tolist()),
        ]
        for player in odds.order[: tables.SHORT_LIST]
    )
    header = [ordinal(place) if count <= 10 else str(place) for place in range(1, count + 1)]
    tables.show("The chance of each finishing place, in percent", ["Player", *header], rows, dense=True)
    st.caption("The chance of each place in percent, after tie-breaks. A dot is under half a percent.")
