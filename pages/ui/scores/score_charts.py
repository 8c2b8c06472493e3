"""The charts of the expected score page."""

import plotly.graph_objects as go

from core.ratings.performance import Performance
from core.tournament import Tournament
from pages.render import cells, palette

from ..kit import charts, text

_PLAYERS_AT_EACH_END = 5  # Ten bars leave room for the headline on a phone's first screen.
_AXIS_HEIGHT = 70
_BAR_HEIGHT = 28


def extremes(tournament: Tournament, results: list[Performance], best_first: list[int], alt: str) -> None:
    best = best_first[:_PLAYERS_AT_EACH_END]
    worst = [player for player in best_first[-_PLAYERS_AT_EACH_END:] if player not in best]
    players = best + worst
    differences = [results[player].difference or 0 for player in players]
    bars = go.Bar(
        x=differences,
        y=[text.plotly(tournament.labels[player]) for player in players],
        orientation="h",
        marker_color=[_colour(results[player]) for player in players],
        text=[cells.number(difference, "+.2f") for difference in differences],
        textangle=0,
        hoverinfo="skip",
    )
    x_axis = {"title": "Points above or below expectation"}
    y_axis = {"heading": "Player", "autorange": "reversed", "type": "category"}
    charts.show(charts.figure([bars], x_axis, y_axis, height=_AXIS_HEIGHT + _BAR_HEIGHT * len(players)), alt)


def field(tournament: Tournament, results: list[Performance], players: list[int]) -> None:
    shown = [results[player] for player in players]
    dots = go.Scatter(
        x=[result.expected for result in shown],
        y=[result.score for result in shown],
        text=[text.plotly(tournament.labels[player]) for player in players],
        mode="markers",
        marker={"color": [_colour(result) for result in shown], "size": 9, "opacity": 0.7},
        hovertemplate="%{text}: %{y} scored, %{x:.2f} expected<extra></extra>",
    )
    score_range = [0, max(result.games for result in shown)]
    par = charts.line("As expected", score_range, score_range, palette.GREY, dash="dot", hoverinfo="skip")
    above = [result for result in shown if _beat_rating(result)]
    verb = "is" if len(above) == 1 else "are"
    sentence = (
        f"{len(above)} of {len(players)} players {verb} above the dotted line, "
        "with more points than the ratings promised."
    )
    chart = charts.figure(
        [par, dots],
        {"title": "Expected score"},
        {"title": "Actual score"},
        showlegend=False,
        headings={"label": "Player"},
    )
    charts.show(chart, sentence)
    text.aside(sentence)


def _beat_rating(result: Performance) -> bool:
    return result.difference is not None and result.difference > 0


def _colour(result: Performance) -> str:
    return palette.GREEN if _beat_rating(result) else palette.RED
