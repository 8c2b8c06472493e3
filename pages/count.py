"""How many chess games are there?"""

import streamlit as st

from core.counting.runs import Question
from pages.backend.workspaces.kit import Work
from pages.ui import frame
from pages.ui.counting import controls, count_views, many_games
from pages.ui.kit import text, visitor, workspace

frame.begin()
choices = visitor.workspace().counting
controls.keep_in_address(choices)
count = choices.count

text.title("How many chess games are there?", "After John Mount's “How Many Chess Games are Possible?”")
tally = many_games.own(count) if count else many_games.stored()
many_games.headline(tally)
controls.progress(choices)
many_games.convergence(tally)
controls.own_count(choices)
workspace.warn_if_lost(Work.COUNT)
with controls.redrawn():
    many_games.findings(tally)

st.header("1. A first guess", anchor=False)
controls.guess(choices)
count_views.guesses(choices.guessed_moves, choices.guessed_plies)

st.header("2. One random game", anchor=False)
text.say(
    "Play at random, and multiply the numbers of moves that you could have played. "
    "That product is how many games this one stands for."
)
count_views.one_game(count.question if count else Question(), choices.random_game)
controls.another_game(choices)

st.header("3. Many games", anchor=False)
with controls.redrawn():
    many_games.reasons(tally)

st.header("4. The check", anchor=False)
count_views.check()

if count and count.running:
    count.advance()
    st.rerun()
