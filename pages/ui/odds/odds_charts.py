"""The tabs beside the table. The first needs no Plotly, which is most of a visit's download."""

from collections.abc import Callable
from functools import partial

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from core.odds import Odds
from core.odds.race import ERRORS_IN_MARGIN, sampling_error
from core.story import sentences
from core.story.view import EventView
from core.story.vocabulary import terms
from core.tournament import Tournament
from core.words import percent, points
from pages.backend.events import event_views
from pages.render import odds_table, palette, race_chart
from pages.render.cells import SHORT_LIST

from ..event.live import Draw, LiveView
from ..kit import charts, tables, text, visitor, widgets
from . import bracket_view, match_view

_LEAST_SCORE_CHANCE = 0.001  # A rarer winning score would have no bar to see.
_FEW_RUNS = 5_000
_MANY_RUNS = 100 * _FEW_RUNS  # For one more digit, as the error shrinks with the square root.


def views(live: LiveView) -> dict[str, Callable[[], None]]:
    """The tabs that suit the format. Each keeps up with the table."""
    tabs: dict[str, Draw] = {"By round": race}
    if live.view.odds.final_scores:  # A match is worked out exactly, so it has nothing to converge.
        tabs["Final score"] = lambda view: match_view.final_scores(view.tournament, view.odds)
    elif live.view.bracket:
        tabs |= {"Each round": bracket_view.reach_table, "Convergence": convergence}
    elif live.view.tournament.closing_knockout:  # The top score wins nothing.
        tabs |= {"Places": places, "Convergence": convergence}
    else:
        tabs |= {"Places": places, "Winning score": winning_score, "Convergence": convergence}
    return {name: partial(live.follow, draw) for name, draw in tabs.items()}


def race(view: EventView) -> None:
    with text.spinner("Replaying the earlier rounds"):
        view = event_views.with_race(view)
    assert view.race
    st.html(race_chart.markup(view, view.race))
    # Always said, since a line that came with a tap would move the buttons below it.
    text.aside("The race leaves out what-ifs.")


def places(view: EventView) -> None:
    st.html(odds_table.places(view))
    st.caption(f"The chance of each place in percent, after tie-breaks. {odds_table.PLACE_KEY}")


def winning_score(view: EventView) -> None:
    odds = view.odds
    scores = {score: chance for score, chance in odds.winning_scores.items() if chance >= _LEAST_SCORE_CHANCE}
    sentence = sentences.finish(view.tournament, odds)
    text.say(sentence)
    bars = go.Bar(
        x=[points(score) for score in scores],
        y=list(scores.values()),
        marker_color=palette.GREEN,
        text=[percent(chance) for chance in scores.values()],
        textangle=0,
        hoverinfo="x+text",
    )
    chart = charts.figure(
        [bars],
        x={"title": "The winner's score", "type": "category"},
        y={"heading": "Chance", "tickformat": ".0%"},
        height=260,
    )
    charts.show(chart, sentence)


def convergence(view: EventView) -> None:
    tournament = view.tournament
    odds = view.odds
    names = {player: tournament.labels[player] for player in odds.order}
    player = widgets.select(
        terms(tournament).player.capitalize(), names, visitor.workspace().odds.picks, "convergence_player"
    )
    rough = 100 * _margin(odds, player, _FEW_RUNS)
    fine = 100 * _margin(odds, player, _MANY_RUNS)
    sentence = (
        f"With {_FEW_RUNS:,} runs, the noise in {names[player]}'s chance to win stays within "
        f"±{rough:.2f} percentage points, 19 times in 20; with {_MANY_RUNS:,}, within ±{fine:.2f}. "
        "A hundred times the runs buys one more digit."
    )
    text.say(sentence)
    charts.show(_convergence_chart(tournament, odds, player), sentence)
    rows = [(names[each], f"{odds.win[each]:.3%}", f"±{odds.win_error[each]:.3%}") for each in odds.order[:SHORT_LIST]]
    header = (terms(tournament).player.capitalize(), "Wins", "Standard error")
    tables.show("Each chance with its sampling error", header, rows)


def _margin(odds: Odds, player: int, runs: int) -> float:
    return ERRORS_IN_MARGIN * float(sampling_error(odds.win, runs)[player])


def _convergence_chart(tournament: Tournament, odds: Odds, player: int) -> go.Figure:
    run_counts = list(odds.convergence)
    estimates = np.array([wins[player] for wins in odds.convergence.values()])
    margins = np.array([_margin(odds, player, runs) for runs in run_counts])
    colour = palette.odds_colours(tournament, odds)[player]
    band = charts.band(run_counts, list(estimates - margins), list(estimates + margins), colour)
    line = charts.line("Estimate", run_counts, estimates, colour, index=0)
    chart = charts.figure(
        [band, line],
        x={"title": "Simulated finishes", "type": "log", "dtick": 1},
        y={"heading": "Chance to win", "tickformat": ".1%"},
        height=300,
        showlegend=False,
    )
    for runs in (_FEW_RUNS, _MANY_RUNS):
        if runs <= odds.runs:
            chart.add_vline(runs, line={"color": palette.GREY, "dash": "dot", "width": 1})
            # On a log axis Plotly places an annotation by its exponent.
            chart.add_annotation(
                x=np.log10(runs), y=1, yref="paper", text=f"{runs:,}", showarrow=False, xanchor="right"
            )
    return chart
