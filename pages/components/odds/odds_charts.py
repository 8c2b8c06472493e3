"""The charts of the odds page. Figures are cached whole, as building one costs more than the rest of a view."""

from collections.abc import Callable
from functools import partial

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from core.odds import Odds, Settings
from core.odds.in_progress import in_progress
from core.odds.race import sampling_error
from core.odds.scenario import Scenario
from core.story import sentences, stakes
from core.tournament import Format, Tournament
from core.words import percent, points

from .. import visitor
from ..kit import charts, tables, text, widgets
from . import bracket_view, forecasts, match_view, odds_table

_MOST_LINES = 8  # A whole Candidates. More lines cannot be told apart on a phone.
_MOST_TICKS = 16  # As many round numbers as fit across a phone.
_LONG_EVENT_ROUNDS = 30  # From here on, every tenth round is numbered.
_LEAST_SCORE_CHANCE = 0.001  # A rarer winning score would have no bar to see.
_FEW_RUNS = 5_000
_MANY_RUNS = 100 * _FEW_RUNS  # For one more digit, as the error shrinks with the square root.
_ERRORS_IN_MARGIN = 2  # Two standard errors hold the truth 19 times in 20.
_CACHED_FIGURES = 100  # Each what-if makes a figure of its own, so the cache needs a bound.


def views(scenario: Scenario, odds: Odds) -> dict[str, Callable[[], None]]:
    """The tabs that suit the format."""
    tournament = scenario.supposed
    tabs: dict[str, Callable[[], None]] = {"By round": partial(race, scenario)}
    if odds.final_scores:  # A match is worked out exactly, so it has nothing to converge.
        tabs["Final score"] = partial(match_view.final_scores, tournament, odds)
        return tabs
    if tournament.format is Format.KNOCKOUT:
        tabs["Bracket"] = partial(bracket_view.show, tournament, odds)
    else:
        tabs["Places"] = partial(odds_table.places, tournament, odds)
        tabs["Winning score"] = partial(winning_score, tournament, odds)
    tabs["Convergence"] = partial(convergence, tournament, odds)
    return tabs


def race(scenario: Scenario) -> None:
    chart, description = _race(scenario.actual.before_play(), scenario.settings)
    charts.show(chart, description)
    if scenario.what_ifs:
        text.aside("The race shows the rounds as played, without the what-ifs.")
    elif in_progress(scenario.actual):
        text.aside("The race counts results, and leaves out the games in progress.")


@st.cache_resource(max_entries=_CACHED_FIGURES, show_spinner=False, hash_funcs=forecasts.BY_CONTENT)
def _race(tournament: Tournament, settings: Settings) -> tuple[go.Figure, str]:
    odds = forecasts.odds(tournament, settings)
    rounds, history = forecasts.history(tournament, settings)
    by_best_chance = np.argsort(-history.max(axis=0)).tolist()
    contenders = sorted(by_best_chance[:_MOST_LINES], key=odds.race.order.index)
    colours = charts.told_apart(charts.odds_colours(tournament, odds), contenders)
    lines = [
        charts.line(tournament.labels[player], rounds, history[:, player], colours[player], index)
        for index, player in enumerate(contenders)
    ]
    chart = charts.figure(
        lines,
        x={"title": "After round", "dtick": _rounds_per_tick(rounds)},
        y={"tickformat": ".0%", "rangemode": "tozero"},
        height=400,
        hovermode="x unified",
    )
    favourite = odds.race.order[0]
    chances = history[:, favourite]
    name = tournament.labels[favourite]
    return (
        chart,
        f"{name}'s chance to {stakes.goal(tournament)} went from {percent(chances[0])} to {percent(chances[-1])}.",
    )


def _rounds_per_tick(rounds: list[int]) -> int:
    if rounds[-1] >= _LONG_EVENT_ROUNDS:
        return 10
    return len(rounds) // _MOST_TICKS + 1


def winning_score(tournament: Tournament, odds: Odds) -> None:
    scores = {score: chance for score, chance in odds.winning_scores.items() if chance >= _LEAST_SCORE_CHANCE}
    sentence = sentences.finish(tournament, odds)
    text.say(sentence)
    bars = go.Bar(
        x=[points(score) for score in scores],
        y=list(scores.values()),
        marker_color=charts.GREEN,
        text=[percent(chance) for chance in scores.values()],
        textangle=0,
        hoverinfo="x+text",
    )
    chart = charts.figure(
        [bars], x={"title": "The winner's score", "type": "category"}, y={"tickformat": ".0%"}, height=260
    )
    charts.show(chart, sentence)


def convergence(tournament: Tournament, odds: Odds) -> None:
    names = {player: tournament.labels[player] for player in odds.order}
    player = widgets.select("Player", names, visitor.current().odds.picks, "convergence_player")
    rough = 100 * _margin(odds, player, _FEW_RUNS)
    fine = 100 * _margin(odds, player, _MANY_RUNS)
    sentence = (
        f"With {_FEW_RUNS:,} runs, the noise in {names[player]}'s chance to win stays within ±{rough:.2f} points, "
        f"19 times in 20; with {_MANY_RUNS:,}, within ±{fine:.2f}. A hundred times the runs buys one more digit."
    )
    text.say(sentence)
    charts.show(_convergence_chart(tournament, odds, player), sentence)
    rows = [
        (names[each], f"{odds.win[each]:.3%}", f"±{odds.win_error[each]:.3%}")
        for each in odds.order[: tables.SHORT_LIST]
    ]
    tables.show("Each chance with its sampling error", ("Player", "Wins", "Standard error"), rows)


def _margin(odds: Odds, player: int, runs: int) -> float:
    return _ERRORS_IN_MARGIN * float(sampling_error(odds.win, runs)[player])


def _convergence_chart(tournament: Tournament, odds: Odds, player: int) -> go.Figure:
    run_counts = list(odds.convergence)
    estimates = np.array([wins[player] for wins in odds.convergence.values()])
    margins = np.array([_margin(odds, player, runs) for runs in run_counts])
    colour = charts.odds_colours(tournament, odds)[player]
    band = charts.band(run_counts, list(estimates - margins), list(estimates + margins), colour)
    line = charts.line("Estimate", run_counts, estimates, colour, index=0)
    chart = charts.figure(
        [band, line],
        x={"title": "Simulated finishes", "type": "log", "dtick": 1},
        y={"tickformat": ".1%"},
        height=300,
        showlegend=False,
    )
    for runs in (_FEW_RUNS, _MANY_RUNS):
        if runs <= odds.runs:
            chart.add_vline(runs, line={"color": charts.GREY, "dash": "dot", "width": 1})
            # On a log axis Plotly places an annotation by its exponent.
            chart.add_annotation(
                x=np.log10(runs), y=1, yref="paper", text=f"{runs:,}", showarrow=False, xanchor="right"
            )
    return chart
