"""Whose moves are studied, and the engine's work on them."""

from functools import partial

import streamlit as st

from core.insights.names import folded, players
from core.insights.study import Study, study
from core.review import engines
from core.review.engines import Command
from core.words import counted

from ..kit import jobs, query, widgets
from ..review import controls
from ..review.library import Library
from .choices import MyGamesChoices


def player_picker(choices: MyGamesChoices, library: Library) -> str:
    """Only a file leaves any doubt about whose games they are."""
    counts = dict(library.memo("players", lambda: players(library.games)))
    names = {folded(name): name for name in counts}
    most_seen = next(iter(counts))
    if choices.account:
        return names.get(folded(choices.account.name), most_seen)

    chosen = names.get(folded(choices.player or ""), most_seen)
    choices.player = query.keep("me", chosen, most_seen, lambda name: names[folded(name)])
    st.selectbox(
        "Whose moves?",
        list(counts),
        format_func=lambda name: f"{name} ({counted(counts[name], 'game')})",
        **widgets.field(choices, "player", key=f"me {library.identity}"),
    )
    return choices.player


def engine_bar(library: Library, player: str, engine: Command | None) -> None:
    controls.progress(library)
    with st.container():
        if library.busy:
            return
        waiting = library.memo(("waiting", player), lambda: library.waiting(player))
        if not waiting or (library.job and waiting[0] in library.job.places_left):  # Resume offers those.
            return
        if engine:
            start = partial(Library.start, places=waiting, engine=engine, quick=True, player=player)
            label = f"Analyse {counted(len(waiting), 'more game')}"
            st.button(label, type="primary", on_click=controls.on_shelf, args=(library.identity, start))
        else:
            st.info(f"{counted(len(waiting), 'game')} came without evaluations. {engines.HOW_TO_GET_ONE}")


def of(library: Library, player: str) -> Study:
    return library.memo(("study", player), lambda: jobs.in_turn(lambda: study(library.reviews(), player)))
