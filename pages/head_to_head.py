"""Two ratings give one game's chances."""

import numpy as np
import streamlit as st

from core import limits
from core.odds import MODELS, Settings
from core.odds.formats.match import match_from_score
from core.odds.models.draw_odds import CURVES, WHITE_EDGE
from core.story import sentences
from core.tournament import Speed
from core.words import percent
from pages.components import frame
from pages.components.kit import charts, tables, text
from pages.components.kit.tables import Cell
from pages.components.odds import forecasts, format_views, odds_settings

OUTCOMES = {"White wins": charts.BLUE, "Draw": charts.GREY, "Black wins": charts.ORANGE}

frame.begin()
text.title("Head to head", "The chances in one game or a match, from two ratings")

with st.container(horizontal=True):
    white = st.number_input("White's rating", 100, 3000, 2795, 10, key="white", bind="query-params", width=160)
    black = st.number_input("Black's rating", 100, 3000, 2745, 10, key="black", bind="query-params", width=160)
answer = st.container()

with st.expander("Model settings", icon=":material/tune:"):
    name = st.radio(
        "Game model", MODELS, captions=list(odds_settings.MODEL_NOTES.values()), key="model", bind="query-params"
    )
    speed = Speed(
        st.radio("Speed (fitted only)", list(map(str, Speed)), horizontal=True, key="speed", bind="query-params")
    )
    edge = st.number_input("White's edge in rating points (draw-odds only)", -200.0, 200.0, WHITE_EDGE, 5.0, "%g")
    curve = st.radio("Rating curve (draw-odds only)", CURVES, horizontal=True)

models = {model: Settings(model, white_edge=edge, curve=curve).game_model for model in MODELS}
chances = {model: models[model].chances(np.array(white), np.array(black), speed).tolist() for model in MODELS}
win, draw, loss = chances[name]

with answer:
    sentence = f"White wins {percent(win)} of such games, {percent(draw)} are drawn, and Black wins {percent(loss)}."
    text.lead(sentence)
    rows = (
        [model, *(Cell(percent(p, 1), shade=p) for p in row), f"{row[0] + row[1] / 2:.3f}"]
        for model, row in chances.items()
    )
    tables.show("One game's chances under each model", ("Model", *OUTCOMES, "White scores"), rows)

    st.header(f"Against a player rated {black}", anchor=False)
    ratings = np.arange(max(min(white, black - 400), 100), min(max(white, black + 400), 3000) + 1, 5.0)
    curves = {model: models[model].chances(ratings, np.array(black), speed) for model in MODELS}
    lines = [
        charts.line(
            outcome,
            ratings,
            curves[model][:, index],
            colour,
            dash="solid" if model == name else "dot",
            showlegend=model == name,
            hovertemplate=f"%{{y:.1%}} ({model})",
        )
        for model in MODELS
        for index, (outcome, colour) in enumerate(OUTCOMES.items())
    ]
    chart = charts.figure(
        lines, {"title": "White's rating"}, {"tickformat": ".0%", "range": [0, 1]}, hovermode="x unified"
    )
    chart.add_vline(white, line={"color": charts.GREY, "width": 1})
    charts.show(chart, f"White's wins rise and Black's fall with White's rating. At {white}: {sentence}")
    text.aside(
        f"The rising line is White's wins, and the falling one Black's. Solid lines are {name}; "
        "dotted ones are the other model."
    )

st.header("Over a match", anchor=False)
with st.container(horizontal=True):
    games = st.number_input("Games in all", 1, limits.ROUNDS, 14, width=105)
    score = (
        st.number_input("White's points", 0.0, 100.0, 0.0, 0.5, "%g", width=105),
        st.number_input("Black's points", 0.0, 100.0, 0.0, 0.5, "%g", width=105),
    )
match = match_from_score((white, black), games, score, speed)
odds = forecasts.odds(match, Settings(name, white_edge=edge, curve=curve))
text.say(sentences.headline(match, odds))
format_views.final_scores(match, odds)
text.aside(f"“White” has White in the next game. Computed exactly: {match.rules.summary}.")
