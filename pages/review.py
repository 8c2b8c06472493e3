"""Where did the game turn?"""

import streamlit as st

from core.review import engines, explain
from pages.components import frame, visitor
from pages.components.kit import text
from pages.components.odds import share
from pages.components.review import controls, event_review, game_loader, review_views

frame.begin()
choices = visitor.current().review
controls.keep_model(choices)
engine = engines.find()

text.title("Game review", "Where each game turned")
library = game_loader.panel()
if len(library.games) > 1:
    controls.game_picker(library)
controls.analyse_new_game(library, engine)
controls.engine_bar(library, engine)

review = library.review(library.chosen, choices.k_for)
text.lead(explain.headline(review))
about = review_views.about(review.game)
text.aside(f"An example: {about}" if library.example else about)
review_views.game_board(review, f"{library.identity} {library.chosen}", library.ply)
with st.container():
    controls.better_moves_button(library, review, engine)
    if review.complete:
        st.header("Accuracy", anchor=False)
        review_views.accuracy(review)
    elif review.verdicts:
        text.aside("Accuracy is given once the whole game has been analysed.")
    review_views.clocks(review)

reviews = library.reviews(choices.k_for)
if len(reviews) > 1:
    event_review.show(library, reviews)

event_review.download(reviews)
share.game_panel(review.game)
controls.settings(choices, library, review, engine)

if library.work:
    library.advance()
    st.rerun()
