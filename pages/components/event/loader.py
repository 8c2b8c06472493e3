"""The one way in for a tournament: uploads, pasted text or an example. A failure leaves the loaded one alone."""

import re
from dataclasses import replace

import streamlit as st

from core import examples
from core.errors import ChoiceNeeded, ColumnsNeeded, InputError
from core.odds.scenario import Scenario
from core.readers import Options, read_tournament
from core.services.lichess import reference
from core.sharing.content import Broadcast
from core.sources import Source
from core.tournament import Tournament

from ..kit import downloads, text, uploads, widgets
from . import address, questions, state

RATINGS_HINT = "If this is a crosstable from Chess-Results, load its starting-rank page too, which has the ratings."
# Notices that ask nothing of the visitor. Any other stays in sight.
_ROUTINE = re.compile(
    r"Proposed rules|Some ratings change|All \S+ scores agree|The file scores|The file's totals give|"
    r"The file gives no result for the byes|Ignored \S+ impossible|\S+ games? listed twice|.* colours are inferred\.$"
)


def panel() -> None:
    """Shows the loader and how the last file was read."""
    with st.container():
        address.status()
    event = state.event()
    with uploads.panel(
        "tournament",
        "Load your own tournament",
        "PGN, crosstable, FIDE report or spreadsheet",
        "Or paste it, a Lichess broadcast's address, or names and ratings",
        _take,
        "Caruana, Fabiano 2795\nNakamura, Hikaru 2810\nGiri, Anish 2753",
    ):
        st.selectbox(
            "Or open an example",
            list(examples.TOURNAMENTS),
            index=None,
            format_func=examples.TOURNAMENTS.__getitem__,
            **widgets.bound("example", event.example, _open_example),
        )
    if failure := st.session_state.get("failed load"):
        _explain(*failure)
    text.notices(*_by_urgency(event.notices))
    if "event" in st.session_state and not st.session_state["address"]:
        _offer_to_keep(event.tournament)
    if event.merged_names:
        st.button(
            "Keep those spellings apart", on_click=load, args=(event.sources, replace(event.options, merge_names=False))
        )
    elif not event.options.merge_names:
        st.button(
            "Merge spellings again", on_click=load, args=(event.sources, replace(event.options, merge_names=True))
        )
    widgets.show_error("page")


def _by_urgency(notices: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """The summary and whatever may need correcting; then the rest."""
    routine = [notice for notice in notices[1:] if _ROUTINE.match(notice)]
    return [notice for notice in notices if notice not in routine], routine


def _offer_to_keep(tournament: Tournament) -> None:
    with st.container(gap=None):
        text.aside("This event is too large for a link, so a reload loses it. Download or publish it to keep it.")
        with st.container(horizontal=True, vertical_alignment="center"):
            downloads.tournament(tournament, "Download", type="tertiary", icon=":material/download:")
            if st.session_state["page"] != "publish":
                st.page_link("pages/publish.py", label="Publish", icon=":material/campaign:")


def load(sources: tuple[Source, ...], options: Options) -> None:
    try:
        tournament, notices, merged = read_tournament(sources, options)
    except InputError as error:
        st.session_state["failed load"] = (error.with_traceback(None), sources, options)
        return
    _show(
        state.Event(
            Scenario(tournament, replace(state.event().scenario.settings, simulations=None)),
            notices,
            sources,
            options,
            merged,
        )
    )


def _show(event: state.Event) -> None:
    st.session_state.pop("failed load", None)
    uploads.clear("tournament")
    state.keep(event)


def _follow(pasted: str) -> None:
    address.follow(Broadcast(reference(pasted)))
    st.session_state.pop("failed load", None)
    uploads.clear("tournament")


def _open_example(name: str | None) -> None:
    if name:
        _show(state.example(name))


def _take(sources: tuple[Source, ...]) -> None:
    before, pasted = state.event(), sources[0].content
    if isinstance(pasted, bytes) and re.fullmatch(rb"\s*(https?://|lichess\.org/)\S*\s*", pasted[:2000]):
        _follow(pasted.decode(errors="replace"))
        return
    load(sources, Options())
    old, new = before.tournament, state.event().tournament
    if before.sources and "failed load" not in st.session_state and (_completes(old, new) or _completes(new, old)):
        load(before.sources + sources, before.options)


def _completes(players: Tournament, games: Tournament) -> bool:
    """Whether one load is a bare list of players, and the other games that lack ratings."""
    bare = [all(game.inferred for game in event.games) for event in (players, games)]
    return bare == [True, False] and not any(player.rating for player in games.players)


def _explain(error: InputError, sources: tuple[Source, ...], options: Options) -> None:
    if isinstance(error, ChoiceNeeded):
        questions.which_event(error.choices, lambda event: load(sources, replace(options, event=event)))
        return
    text.error(str(error))
    if isinstance(error, ColumnsNeeded) and error.rows:
        questions.which_columns(error.rows, lambda columns: load(sources, replace(options, columns=columns)))
