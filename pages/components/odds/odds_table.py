"""The forecast table, and the table of finishing places."""

from collections.abc import Callable, Sequence

import streamlit as st

from core.arrays import Floats
from core.odds import Odds
from core.story import sentences
from core.tournament import Format, Tournament
from core.words import ordinal, percent, points

from ..kit import charts, tables
from ..kit.tables import Cell
from . import forecasts

_MOST_PLACES = 14
_FINE_ERROR = 0.002  # Above this, a decimal would be noise.
_SETTLED: dict[float | None, str] = {0.0: "no", 1.0: "yes"}


def forecast(tournament: Tournament, odds: Odds, before: Floats | None, top: int) -> None:
    st.html(forecast_markup(tournament, odds, tables.first(odds.order, "odds"), before, top))
    tables.more(odds.order, "odds")


def forecast_markup(tournament: Tournament, odds: Odds, shown: Sequence[int], before: Floats | None, top: int) -> str:
    """`before` is what the change is measured from."""
    colours, digits = charts.odds_colours(tournament, odds), int(odds.win_error.max() < _FINE_ERROR)
    over = odds.over

    def within(places: int) -> Callable[[int], object]:
        chances = odds.top(places).tolist()
        return lambda p: Cell(
            "yes" if odds.champion == p else _SETTLED.get(chances[p] if over else None) or percent(chances[p]),
            shade=chances[p] / 3,
        )

    columns: dict[str, Callable[[int], object]] = {
        "Player": lambda p: Cell(tournament.labels[p], str(tournament.players[p].rating or "unrated"), dot=colours[p]),
        "Score": lambda p: points(tournament.scores[p]),
        "Won" if over else "To win": lambda p: Cell(
            _SETTLED[odds.champion == p] if over else sentences.chance(odds, p, digits).replace("eliminated", "out"),
            shade=float(odds.win[p]),
            strong=True,
        ),
    }
    if before is not None and forecasts.moved(odds, before):
        columns["Change"] = lambda p: _change(float(odds.win[p] - before[p]))
    if tournament.format is Format.KNOCKOUT:
        del columns["Score"]
        columns |= {"Final": within(2), "Semi-final": within(4)}
    else:
        columns |= {} if over else {"Final score": lambda p: f"{odds.expected_score[p]:.1f}"}
        columns |= {f"Top {top}": within(top)} if top > 1 else {}
    return tables.markup(
        "Each player's chance to win", list(columns), ([cell(p) for cell in columns.values()] for p in shown)
    )


def _change(change: float) -> str:
    return "0" if abs(change) < forecasts.LEAST_CHANGE else f"{'▲' if change > 0 else '▼'} {abs(change) * 100:.0f}"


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
