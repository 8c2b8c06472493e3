"""The Head to head page's inputs, and its views of a single game."""

import numpy as np
import streamlit as st
from numpy.typing import ArrayLike

from core import limits
from core.arrays import Floats
from core.odds import MODELS
from core.odds.models.draw_odds import CURVES
from core.tournament import Speed
from core.words import percent

from .. import visitor
from ..kit import charts, query, tables, text, widgets
from ..kit.tables import Cell
from . import odds_settings
from .choices import HeadToHead

_LOWEST_RATING = 100  # US Chess's floor.
_HIGHEST_RATING = 3000  # Above any person's classical rating.
_MOST_POINTS = float(limits.ROUNDS)  # A win in every game of the longest match.
_CHART_REACH = 400  # Rating points on either side of Black's: by then the stronger player scores about 90%.
_CHART_STEP = 5.0  # Fine enough for a smooth line.
_OUTCOMES = {"White wins": charts.BLUE, "Draw": charts.GREY, "Black wins": charts.ORANGE}


def choices() -> HeadToHead:
    """The visitor's, with whatever a link brings. All are kept in the address."""
    own = visitor.current().odds.head_to_head
    usual = HeadToHead()
    rating = query.whole_number(_LOWEST_RATING, _HIGHEST_RATING)
    edge = query.number(-odds_settings.LARGEST_WHITE_EDGE, odds_settings.LARGEST_WHITE_EDGE)
    points = query.number(0, _MOST_POINTS)
    short = "{:g}".format

    own.white = query.keep("white", own.white, usual.white, rating)
    own.black = query.keep("black", own.black, usual.black, rating)
    own.model = query.keep("model", own.model, usual.model, query.one_of(MODELS))
    own.speed = query.keep("speed", own.speed, usual.speed, Speed)
    own.white_edge = query.keep("edge", own.white_edge, usual.white_edge, edge, short)
    own.curve = query.keep("rating_curve", own.curve, usual.curve, query.one_of(CURVES))
    own.match_games = query.keep("length", own.match_games, usual.match_games, query.whole_number(1, limits.ROUNDS))
    own.white_points = query.keep("white_points", own.white_points, usual.white_points, points, short)
    own.black_points = query.keep("black_points", own.black_points, usual.black_points, points, short)
    return own


def rating_inputs(own: HeadToHead) -> None:
    with st.container(horizontal=True):
        for label, name in (("White's rating", "white"), ("Black's rating", "black")):
            st.number_input(label, _LOWEST_RATING, _HIGHEST_RATING, step=10, width=160, **widgets.field(own, name))


def model_inputs(own: HeadToHead) -> None:
    with st.expander("Model settings", icon=":material/tune:"):
        notes = list(odds_settings.MODEL_NOTES.values())
        st.radio("Game model", MODELS, captions=notes, **widgets.field(own, "model"))
        st.radio("Speed (fitted only)", list(Speed), horizontal=True, **widgets.field(own, "speed"))
        odds_settings.white_edge_input(
            "White's edge in rating points (draw-odds only)", **widgets.field(own, "white_edge")
        )
        st.radio("Rating curve (draw-odds only)", CURVES, horizontal=True, **widgets.field(own, "curve"))


def match_inputs(own: HeadToHead) -> None:
    with st.container(horizontal=True):
        st.number_input("Games in all", 1, limits.ROUNDS, width=105, **widgets.field(own, "match_games"))
        for label, name in (("White's points", "white_points"), ("Black's points", "black_points")):
            st.number_input(label, 0.0, _MOST_POINTS, step=0.5, format="%g", width=105, **widgets.field(own, name))


def _chances(own: HeadToHead, model: str, white: ArrayLike) -> Floats:
    """Against the chosen Black. The last axis is White wins, draw, Black wins."""
    return own.settings(model).game_model.chances(np.array(white), np.array(own.black), own.speed)


def sentence(own: HeadToHead) -> str:
    win, draw, loss = _chances(own, own.model, own.white).tolist()
    return f"White wins {percent(win)} of such games, {percent(draw)} are drawn, and Black wins {percent(loss)}."


def table(own: HeadToHead) -> None:
    rows = []
    for model in MODELS:
        win, draw, loss = _chances(own, model, own.white).tolist()
        cells = [Cell(percent(chance, 1), shade=chance) for chance in (win, draw, loss)]
        rows.append([model, *cells, f"{win + draw / 2:.3f}"])
    tables.show("One game's chances under each model", ("Model", *_OUTCOMES, "White scores"), rows)


def chart(own: HeadToHead) -> None:
    ratings = _charted_ratings(own)
    lines = []
    for model in MODELS:
        is_chosen = model == own.model
        by_outcome = _chances(own, model, ratings).T
        for (outcome, colour), chances in zip(_OUTCOMES.items(), by_outcome, strict=True):
            line = charts.line(
                outcome,
                ratings,
                chances,
                colour,
                dash="solid" if is_chosen else "dot",
                showlegend=is_chosen,
                hovertemplate=f"%{{y:.1%}} ({model})",
            )
            lines.append(line)
    figure = charts.figure(
        lines, x={"title": "White's rating"}, y={"tickformat": ".0%", "range": [0, 1]}, hovermode="x unified"
    )
    figure.add_vline(own.white, line={"color": charts.GREY, "width": 1})
    charts.show(figure, f"White's wins rise and Black's fall with White's rating. At {own.white}: {sentence(own)}")
    text.aside(
        f"The rising line is White's wins, and the falling one Black's. Solid lines are {own.model}; "
        "dotted ones are the other model."
    )


def _charted_ratings(own: HeadToHead) -> Floats:
    """Around Black's rating, and far enough to take in White's."""
    lowest = min(own.white, own.black - _CHART_REACH)
    highest = max(own.white, own.black + _CHART_REACH)
    return np.arange(max(lowest, _LOWEST_RATING), min(highest, _HIGHEST_RATING) + 1, _CHART_STEP)
