"""The charts of the expected score page."""

import plotly.graph_objects as go

from core.ratings.performance import Performance
from core.tournament import Tournament

from ..kit import charts, text


def extremes(tournament: Tournament, results: list[Performance], players: list[int], alt: str) -> None:
    differences = [results[player].difference or 0 for player in players]
    bars = go.Bar(
        x=differences,
        y=[text.plotly(tournament.labels[player]) for player in players],
        orientation="h",
        marker_color=[charts.GREEN if difference > 0 else charts.RED for difference in differences],
        text=[f"{difference:+.2f}" for difference in differences],
        textangle=0,
        hoverinfo="skip",
    )
    x = {"title": "Points above or below expectation"}
    charts.show(charts.figure([bars], x, {"autorange": "reversed", "type": "category"}, 70 + 28 * len(players)), alt)


def field(tournament: Tournament, results: list[Performance], players: list[int]) -> None:
    most = max(results[player].games for player in players)
    dots = go.Scatter(
        x=[results[player].expected for player in players],
        y=[results[player].score for player in players],
        text=[text.plotly(tournament.labels[player]) for player in players],
        mode="markers",
        marker={
            "color": [charts.GREEN if (results[p].difference or 0) > 0 else charts.RED for p in players],
            "size": 9,
            "opacity": 0.7,
        },
        hovertemplate="%{text}: %{y} scored, %{x:.2f} expected<extra></extra>",
    )
    par = charts.line("As expected", [0, most], [0, most], charts.GREY, dash="dot", hoverinfo="skip")
    above = sum((results[player].difference or 0) > 0 for player in players)
    alt = f"{above} of {len(players)} players are above the dotted line: they scored more than their rating promised."
    charts.show(
        charts.figure([par, dots], {"title": "Expected score"}, {"title": "Actual score"}, showlegend=False), alt
    )
    text.aside(alt)
