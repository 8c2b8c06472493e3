"""Two ratings give one game's chances."""

import streamlit as st

from core.odds.formats.match import match_from_score
from core.story import sentences
from pages.components import frame
from pages.components.kit import text
from pages.components.odds import forecasts, match_view
from pages.components.odds import head_to_head_views as views

frame.begin()
own = views.choices()
text.title("Head to head", "The chances in one game or a match, from two ratings")

views.rating_inputs(own)
text.lead(views.sentence(own))
views.table(own)

st.header(f"Against a player rated {own.black}", anchor=False)
views.chart(own)
views.model_inputs(own)

st.header("Over a match", anchor=False)
views.match_inputs(own)
ratings = (own.white, own.black)
score = (own.white_points, own.black_points)
match = match_from_score(ratings, own.match_games, score, own.speed)
odds = forecasts.odds(match, own.settings(own.model))
text.say(sentences.headline(match, odds))
match_view.final_scores(match, odds)
text.aside(f"“White” has White in the next game. Computed exactly: {match.rules.summary}.")
