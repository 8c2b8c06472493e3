"""Where did the game turn?"""

import streamlit as st

from core.pgn import Game
from core.review import engines, explain, win_model
from core.review.annotate import annotated
from core.review.judgement import LICHESS_K
from core.words import counted
from pages.components import frame
from pages.components.kit import downloads, jobs, text, widgets
from pages.components.odds import share
from pages.components.review import event_review, library, review_views

frame.begin()
text.title("Game review", "Where each game turned")
library.panel()
shelf, engine = library.current(), engines.find()
games, own_k = shelf.games, st.session_state.get("fitted k")


def k(game: Game) -> float:
    choice = st.session_state.get("win model")
    return win_model.k_for_players(game) if choice == "rating" else own_k if choice == "own" and own_k else LICHESS_K


if len(games) > 1:
    labels = [f"{number}. {review_views.label(game)}" for number, game in enumerate(games, 1)]
    st.selectbox(
        "Game",
        range(len(games)),
        format_func=labels.__getitem__,
        **widgets.bound("game", shelf.chosen, shelf.choose, "games"),
    )

waiting = shelf.waiting()
if st.session_state.pop("games are new", False) and engine and shelf.chosen in waiting:
    shelf.start([shelf.chosen], engine)
with st.container(horizontal=True, vertical_alignment="center"):
    if shelf.work:
        st.progress(shelf.share, jobs.status("The engine is thinking"))
        st.button("Stop", on_click=shelf.stop)
    elif waiting and not engine:
        st.info(engines.HOW_TO_GET_ONE)
    elif waiting:
        if shelf.chosen in waiting:
            st.button("Analyse this game", type="primary", on_click=shelf.start, args=([shelf.chosen], engine))
        if waiting != [shelf.chosen]:
            st.button(f"Analyse {counted(len(waiting), 'game')}", on_click=shelf.start, args=(waiting, engine))

review = shelf.review(shelf.chosen, k)
text.lead(explain.headline(review))
about = " · ".join(filter(None, (review_views.label(review.game), review.game.tags.get("Event", "").strip("?"))))
text.aside(f"An example: {about}" if shelf.example else about)
review_views.game_board(review, f"{id(shelf)} {shelf.chosen}", shelf.ply)
with st.container():
    if engine and review.errors and not any(review.game.lines) and not shelf.work:
        st.button("Find the better moves with the engine", on_click=shelf.start, args=([shelf.chosen], engine))
    if review.complete:
        st.header("Accuracy", anchor=False)
        review_views.accuracy(review)
    elif review.verdicts:
        text.aside("Accuracy is given once the whole game has been analysed.")
    review_views.clocks(review)

reviews = [shelf.review(place, k) for place in range(len(games))]
if len(games) > 1 and (judged := sum(each.complete for each in reviews)):
    st.header(
        f"All {len(games):,} games" if judged == len(games) else f"The {counted(judged, 'game')} analysed in full",
        anchor=False,
    )
    event_review.show(shelf, reviews)

downloads.button(
    "Annotated PGN",
    lambda: "".join(map(annotated, reviews)),
    "annotated.pgn",
    "application/x-chess-pgn",
    icon=":material/download:",
)
share.game_panel(review.game)
with st.expander("Review settings", icon=":material/tune:"):
    models = {"lichess": "Lichess's", "rating": "Fitted to the players' rating"} | (
        {"own": "My own fit"} if own_k else {}
    )
    st.radio("Win model", list(models), format_func=models.__getitem__, key="win model", persist_state="session")
    text.aside(
        f"This game uses k = {review.k:.5f}. A win chance counts a draw as half. "
        "Make your own fit on the Win model page."
    )
    if engine:
        st.button(
            "Analyse this game afresh", on_click=shelf.start, args=([shelf.chosen], engine), disabled=bool(shelf.work)
        )

if shelf.work:
    shelf.advance()
    st.rerun()
