"""The charts of the odds page. Figures are cached whole, as building one costs more than the rest of a view."""

from collections.abc import Callable
from functools import partial

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from core.odds import Odds, Settings
from core.odds.outlook import sampling_error
from core.story import sentences
from core.tournament import Format, Tournament
from core.words import percent, points

from ..kit import charts, tables, text
from . import forecasts, format_views, odds_table

_MOST_LINES = 8
_MARKED_RUNS = (5_000, 500_000)
_cached = st.cache_resource(max_entries=100, show_spinner=False, hash_funcs=forecasts.BY_CONTENT)


def views(tournament: Tournament, settings: Settings, odds: Odds) -> dict[str, Callable[[], None]]:
    """The tabs that suit the format."""
    shown: dict[str, Callable[[Tournament, Odds], None]]
    if odds.final_scores:
        shown = {"Final score": format_views.final_scores}
    elif tournament.format is Format.KNOCKOUT:
        shown = {"Bracket": format_views.knockout, "Convergence": convergence}
    else:
        shown = {"Places": odds_table.places, "Winning score": winning_score, "Convergence": convergence}
    return {"By round": partial(race, tournament, settings)} | {
        name: partial(view, tournament, odds) for name, view in shown.items()
    }


def race(tournament: Tournament, settings: Settings) -> None:
    charts.show(*_race(tournament, settings))


@_cached
def _race(tournament: Tournament, settings: Settings) -> tuple[go.Figure, str]:
    odds, (rounds, history) = forecasts.odds(tournament, settings), forecasts.history(tournament, settings)
    contenders = sorted(np.argsort(-history.max(axis=0))[:_MOST_LINES].tolist(), key=odds.order.index)
    colours = charts.told_apart(charts.odds_colours(tournament, odds), contenders)
    lines = [
        charts.line(tournament.labels[player], rounds, history[:, player], colours[player], index)
        for index, player in enumerate(contenders)
    ]
    x = {"title": "After round", "dtick": len(rounds) // 16 + 1 if rounds[-1] < 30 else 10}
    leader = odds.order[0]
    alt = (
        f"{tournament.labels[leader]}'s chance to win went from {percent(history[0, leader])} to "
        f"{percent(history[-1, leader])}."
    )
    return charts.figure(lines, x, {"tickformat": ".0%", "rangemode": "tozero"}, 400, hovermode="x unified"), alt


def winning_score(tournament: Tournament, odds: Odds) -> None:
    scores = {score: chance for score, chance in odds.winning_scores.items() if chance >= 0.001}
    sentence = sentences.finish(tournament, odds)
    text.say(sentence)
    bars = go.Bar(
        x=list(map(points, scores)),
        y=list(scores.values()),
        marker_color=charts.GREEN,
        text=list(map(percent, scores.values())),
        textangle=0,
        hoverinfo="x+text",
    )
    charts.show(
        charts.figure([bars], {"title": "The winner's score", "type": "category"}, {"tickformat": ".0%"}, 260), sentence
    )


def convergence(tournament: Tournament, odds: Odds) -> None:
    player = st.selectbox("Player", odds.order, format_func=tournament.labels.__getitem__)
    runs = list(odds.convergence)
    chances = np.array([wins[player] for wins in odds.convergence.values()])
    errors = np.array([2 * sampling_error(odds.win, count)[player] for count in runs])
    colour = charts.odds_colours(tournament, odds)[player]
    traces = [
        charts.band(runs, list(chances - errors), list(chances + errors), colour),
        charts.line("Estimate", runs, chances, colour, 0),
    ]
    chart = charts.figure(
        traces, {"title": "Simulated finishes", "type": "log", "dtick": 1}, {"tickformat": ".1%"}, 300, showlegend=False
    )
    margins = {count: 200 * sampling_error(odds.win, count)[player] for count in _MARKED_RUNS}
    for count in (count for count in _MARKED_RUNS if count <= odds.runs):
        chart.add_vline(count, line={"color": charts.GREY, "dash": "dot", "width": 1})
        chart.add_annotation(x=np.log10(count), y=1, yref="paper", text=f"{count:,}", showarrow=False, xanchor="right")
    sentence = (
        f"With 5,000 runs, {tournament.labels[player]}'s chance is good to ±{margins[5_000]:.2f} points, 19 times "
        "in 20; "
        f"with 500,000, to ±{margins[500_000]:.2f}. A hundred times the runs buys one more digit."
    )
    text.say(sentence)
    charts.show(chart, sentence)
    rows = ((tournament.labels[p], f"{odds.win[p]:.3%}", f"±{odds.win_error[p]:.3%}") for p in odds.order[:16])
    tables.show("Each chance with its sampling error", ("Player", "Wins", "Standard error"), rows)
