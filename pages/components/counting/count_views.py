"""The board, the charts and the table of the counting page."""

import math
from collections.abc import Mapping, Sequence

import chess
import numpy as np
import plotly.graph_objects as go
import streamlit as st

from core.counting import known, showcase
from core.counting.estimates import Sums, estimate, power_of_ten, scientific
from core.counting.runs import Question

from ..kit import board, charts, tables, text
from ..kit.board import Frame

NAMES = {"knuth": "Knuth's", "resampled": "Resampled"}
_STYLES = {"knuth": (charts.ORANGE, "dash"), "resampled": (charts.GREEN, "solid")}
_POINTS = 60


def one_game(question: Question, seed: int) -> None:
    position, played = chess.Board(question.fen), showcase.random_game(question, seed)
    frames, so_far = [Frame(position.board_fen(), caption="Before any move, the product is 1.", height=0)], 0.0
    total = sum(math.log10(choices) for _, choices in played)
    for move, choices in played:
        label, so_far = position.variation_san([move]), so_far + math.log10(choices)
        position.push(move)
        caption = f"{label} was drawn from {choices} legal moves. The product is now {scientific(so_far)}."
        frames.append(Frame(position.board_fen(), label, caption, so_far / max(total, 1), board.squares(move)))
    board.show(
        f"{question} {seed}",
        frames,
        "The product's number of digits, move by move.",
        min(10, len(played)),
        errors=False,
    )


def products(games: Mapping[int, int], average: float | None) -> None:
    if not games or average is None:
        return
    alt = (
        f"Random games that ended in time have products from {power_of_ten(min(games))} to "
        f"{power_of_ten(max(games))}. The few largest decide the average."
    )
    bars = go.Bar(
        x=list(games),
        y=list(games.values()),
        marker_color=charts.ORANGE,
        hovertemplate="10^%{x}: %{y} games<extra></extra>",
    )
    chart = charts.figure(
        [bars],
        {"title": "Product, as a power of ten"},
        {"title": "Games"},
        240,
        margin={"l": 4, "r": 8, "t": 24, "b": 4},
    )
    chart.add_vline(
        average,
        line={"color": charts.GREY, "dash": "dot"},
        annotation={"text": "average", "xanchor": "right", "yanchor": "bottom"},
    )
    text.say(alt)
    charts.show(chart, alt, "products")


def convergence(runs: Mapping[str, Sequence[Sums]], alt: str) -> None:
    means, spreads = [], []
    for method, own in runs.items():
        counts = np.unique(np.geomspace(1, len(own), _POINTS).round().astype(int))
        points = [(sum(run.games for run in own[:count]), estimate(own[:count])) for count in counts]
        colour, dash = _STYLES[method]
        banded = [(games, found.interval) for games, found in points if found.interval and found.runs > 3]
        means.append(
            charts.band(
                [games for games, _ in banded],
                [low for _, (low, _) in banded],
                [high for _, (_, high) in banded],
                colour,
            )
        )
        x = [games for games, _ in points]
        means.append(
            charts.line(
                NAMES[method],
                x,
                np.array([found.log10 for _, found in points], float),
                colour,
                dash=dash,
                showlegend=True,
            )
        )
        spreads.append(
            charts.line(NAMES[method], x, np.array([found.error for _, found in points], float), colour, dash=dash)
        )
    x_axis = {"title": "Games played", "type": "log", "dtick": "D2"}
    charts.show(charts.figure(means, x_axis, {"title": "Estimate, as a power of ten"}), alt, "means")
    text.aside(
        "Bands are 95% intervals. Below is each estimate's coefficient of variation: "
        "its standard error as a share of itself."
    )
    charts.show(
        charts.figure(spreads, x_axis, {"tickformat": ".0%", "rangemode": "tozero"}, 230),
        "The coefficient of variation of each estimate, as games are added.",
        "spreads",
    )


@st.cache_resource(max_entries=1, show_spinner=False)
def _check() -> tuple[go.Figure, list[tuple[object, ...]], str]:
    stored, exact = showcase.stored(), np.array(known.REACHING, float)
    sampled, fitted = np.array(stored.check) / exact - 1, known.best_exponential() / exact - 1
    plies = list(range(1, len(exact)))
    lines = [
        charts.line("Knuth's estimate", plies, sampled[1:], charts.ORANGE, 0),
        charts.line("Best exponential", plies, fitted[1:], charts.BLUE, 1),
    ]
    rows: list[tuple[object, ...]] = [
        (ply, scientific(math.log10(exact[ply])), f"{sampled[ply]:+.2%}", f"{fitted[ply]:+.0%}") for ply in plies
    ]
    sentence = (
        f"The first 15 plies have been counted exactly. From {stored.check_games:,} random games, Knuth's "
        "estimate is never off by more "
        f"than {np.abs(sampled).max():.1%}. The best exponential is off by up to {np.abs(fitted[1:]).max():.0%}."
    )
    return charts.figure(lines, {"title": "Ply"}, {"title": "Error", "tickformat": "+.0%"}, 280), rows, sentence


def check() -> None:
    chart, rows, sentence = _check()
    text.say(sentence)
    charts.show(chart, sentence)
    with st.expander("The figures"):
        tables.show("Errors against the exact counts", ("Ply", "Exact count", "Knuth", "Exponential"), rows)
        text.aside("Exact counts: OEIS A048987.")
