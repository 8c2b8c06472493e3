"""Two players or two ratings give one game's chances."""

import streamlit as st

from core.odds.formats.match import match_from_score, with_players_of
from core.story import sentences
from core.tournament.team_edits import rated_field
from pages.backend.events.forecasts import forecaster
from pages.ui import frame
from pages.ui.event import state
from pages.ui.kit import text
from pages.ui.odds import head_to_head_views as views
from pages.ui.odds import match_view

frame.begin()
event = state.event().scenario.actual.before_play()
tournament = rated_field(event)
own = views.choices(tournament)
seats = views.seats(own, tournament)
white, black = views.names(own, tournament)
text.title("Head to head", "The chances in one game or a match, from two players or two ratings")

if tournament.squads:
    text.aside("This event has match results but no players. Enter two ratings, or load its PGN.")
else:
    views.player_inputs(own, tournament)
    views.speed_input(own, tournament)
views.rating_inputs(own)
game = views.game(own, event, seats)
text.lead(views.sentence(own, game, white, black))
views.basis(own, tournament)
views.table(own, game)

opponent = "a player" if black == "Black" else f"{black},"
st.header(text.markdown(f"Against {opponent} rated {own.black}"), anchor=False)
views.chart(own, game)

st.header("Over a match", anchor=False)
views.match_inputs(own)
ratings = (own.white, own.black)
score = (own.white_points, own.black_points)
match = with_players_of(match_from_score(ratings, own.match_games, score, own.speed), tournament, seats)
odds = forecaster.odds(match, own.settings(own.model))
text.say(sentences.headline(match, odds))
match_view.final_scores(match, odds)
to_move = "The player called White" if white == "White" else match.labels[0]
afresh = "" if seats == (None, None) else f" Form in {tournament.name} does not carry over."
text.aside(f"{to_move} moves first in the next game. Computed exactly: {match.rules.summary}.{afresh}")
views.model_inputs(own)
