"""The counting page's controls: the guess, the random game, and the visitor's own count."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import streamlit as st

from core import limits
from core.counting.estimates import question
from core.words import counted
from pages.backend import jobs
from pages.backend.counter import Count
from pages.backend.workspaces.counting import CountChoices

from ..kit import query, text, widgets

# The sliders reach well to either side of a real game.
_GUESSED_MOVES = (2, 60)
_GUESSED_PLIES = (10, 200)
_FIELD_WIDTH = 130
_MOST_REDRAWN_ELEMENTS = 5


@contextmanager
def redrawn(horizontal: bool = False) -> Iterator[None]:
    """A container for a varying number of elements, which blanks those left from the run before.

    Streamlit removes them only when a script finishes, and during a count none does.
    """
    with st.container(horizontal=horizontal, vertical_alignment="center" if horizontal else "top"):
        yield
        for _ in range(_MOST_REDRAWN_ELEMENTS):
            st.empty()


def keep_in_address(choices: CountChoices) -> None:
    """Keeps the page's choices in the URL. A count is not among them: opening a link must not start one."""
    usual = CountChoices()
    moves = query.whole_number(*_GUESSED_MOVES)
    guessed_plies = query.whole_number(*_GUESSED_PLIES)
    plies = query.whole_number(1, limits.COUNTED_PLIES)
    seed = query.whole_number(0, limits.SEED)
    choices.guessed_moves = query.keep("guess_moves", choices.guessed_moves, usual.guessed_moves, moves)
    choices.guessed_plies = query.keep("guess_plies", choices.guessed_plies, usual.guessed_plies, guessed_plies)
    choices.random_game = query.keep("random_game", choices.random_game, usual.random_game, seed)
    choices.fen = query.keep("fen", choices.fen, usual.fen, lambda fen: fen[: limits.FEN_CHARACTERS])
    choices.plies = query.keep("plies", choices.plies, usual.plies, plies)
    choices.seed = query.keep("count_seed", choices.seed, usual.seed, seed)


def guess(choices: CountChoices) -> None:
    st.slider("Legal moves in a typical position", *_GUESSED_MOVES, **widgets.field(choices, "guessed_moves"))
    st.slider("Plies (half moves) in a game", *_GUESSED_PLIES, **widgets.field(choices, "guessed_plies"))


def another_game(choices: CountChoices) -> None:
    def draw() -> None:
        choices.random_game += 1

    st.button("Another game", on_click=draw)


def _start(choices: CountChoices) -> None:
    choices.count = Count(question(choices.fen, choices.plies), choices.seed)
    choices.count.carry_on()


def own_count(choices: CountChoices) -> None:
    with st.expander("Count from another position, or to another length", icon=":material/tune:"):
        st.text_input("From this position (FEN)", max_chars=limits.FEN_CHARACTERS, **widgets.field(choices, "fen"))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.number_input("Plies", 1, limits.COUNTED_PLIES, width=_FIELD_WIDTH, **widgets.field(choices, "plies"))
            st.number_input("Seed", 0, limits.SEED, width=_FIELD_WIDTH, **widgets.field(choices, "seed"))
            st.button("Start", type="primary", on_click=widgets.attempt, args=("count", partial(_start, choices)))
    with redrawn():
        widgets.show_error("count")


def progress(choices: CountChoices) -> None:
    def forget() -> None:
        choices.count = None

    count = choices.count
    with redrawn(horizontal=True):
        if count is None:
            start = partial(widgets.attempt, "count", partial(_start, choices))
            st.button("Watch your own run", type="primary", icon=":material/play_arrow:", on_click=start)
            return
        if count.running:
            st.progress(count.done / count.goal, jobs.status("Playing random games"))
            st.button("Stop", on_click=count.stop)
            return
        st.button("Continue", on_click=count.carry_on, disabled=count.spent)
        st.button("Back to the stored run", on_click=forget)
        if count.spent:
            allowance = counted(limits.VISITOR_COUNTING_SECONDS // 60, "minute")
            text.aside(f"That is the limit of {allowance}. The command line has none.")
