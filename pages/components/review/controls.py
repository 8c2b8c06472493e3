"""The review page's controls: which game, the engine's buttons and the win model."""

import streamlit as st

from core.review import engines
from core.review.engines import Command
from core.review.verdicts import Review
from core.words import counted

from ..kit import jobs, query, text, widgets
from . import review_views
from .choices import ReviewChoices, WinModel
from .library import Library

_MODEL_NAMES = {
    WinModel.LICHESS: "Lichess's",
    WinModel.BY_RATING: "Fitted to the players' rating",
    WinModel.OWN: "My own fit",
}


def game_picker(library: Library) -> None:
    labels = [f"{number}. {review_views.label(game)}" for number, game in enumerate(library.games, 1)]
    st.selectbox(
        "Game",
        range(len(labels)),
        format_func=labels.__getitem__,
        **widgets.bound(f"game {library.identity}", library.chosen, library.choose, "games"),
    )


def analyse_new_game(library: Library, engine: Command | None) -> None:
    """An upload's first game goes to the engine unasked, but only once, so that Stop holds."""
    if library.just_uploaded and engine and library.chosen in library.waiting():
        library.start([library.chosen], engine)
    library.just_uploaded = False


def engine_bar(library: Library, engine: Command | None) -> None:
    waiting = library.waiting()
    with st.container(horizontal=True, vertical_alignment="center"):
        if library.work:
            st.progress(library.share, jobs.status("The engine is thinking"))
            st.button("Stop", on_click=library.stop)
        elif waiting and not engine:
            st.info(engines.HOW_TO_GET_ONE)
        elif waiting:
            if library.chosen in waiting:
                st.button("Analyse this game", type="primary", on_click=library.start, args=([library.chosen], engine))
            if waiting != [library.chosen]:
                st.button(f"Analyse {counted(len(waiting), 'game')}", on_click=library.start, args=(waiting, engine))


def better_moves_button(library: Library, review: Review, engine: Command | None) -> None:
    lacks_better_moves = review.errors and not any(review.game.lines)
    if engine and lacks_better_moves and not library.work:
        st.button("Find the better moves with the engine", on_click=library.start, args=([library.chosen], engine))


def keep_model(choices: ReviewChoices) -> None:
    """The visitor's own fit cannot be chosen while there is none, as after a reload."""
    offered = _offered_models(choices)
    if choices.model not in offered:
        choices.model = WinModel.LICHESS
    choices.model = query.keep("win_model", choices.model, WinModel.LICHESS, query.one_of(offered))


def settings(choices: ReviewChoices, library: Library, review: Review, engine: Command | None) -> None:
    with st.expander("Review settings", icon=":material/tune:"):
        st.radio(
            "Win model",
            _offered_models(choices),
            format_func=_MODEL_NAMES.__getitem__,
            **widgets.field(choices, "model"),
        )
        text.aside(
            f"This game uses k = {review.k:.5f}. A win chance counts a draw as half. "
            "Make your own fit on the Win model page."
        )
        if engine:
            st.button(
                "Analyse this game afresh",
                on_click=library.start,
                args=([library.chosen], engine),
                disabled=library.work is not None,
            )


def _offered_models(choices: ReviewChoices) -> list[WinModel]:
    if choices.own_k is None:
        return [WinModel.LICHESS, WinModel.BY_RATING]
    return list(WinModel)
